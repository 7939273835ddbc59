//! A run as a drawing list over its diagram: transacts, counts, gauges and traffic. The screen and the GIF share it.

mod captions;
mod gauges;
mod heading;
mod marks;
mod stage;
mod token;
mod trips;

pub use heading::draw_heading;
pub use token::{TOKEN_RADIUS, Token, draw_token, standing_color};

use crate::drawing::{Detail, Drawing, Theme};
use crate::geometry::{Point, Rect};
use crate::i18n::Locale;
use crate::layout::{Diagram, Node};
use crate::playback::{Playback, Wait};
use stage::Stage;

/// A run and how it is to be looked at.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub playback: &'a Playback,
    pub diagram: &'a Diagram,
    pub theme: &'a Theme,
    pub locale: Locale,
    pub visible: Rect,
    pub detail: Detail,
    pub selected: Option<u64>,
    /// The circle of waits, if nothing can move.
    pub circle: &'a [Wait],
}

/// One frame of a run.
#[derive(Clone, Debug, Default)]
pub struct RunDrawing {
    /// Goes under the blocks and wires.
    pub under: Drawing,
    pub over: Drawing,
    /// The live transacts that are drawn one by one.
    pub tokens: Vec<Token>,
    /// How many more are drawn as counts. With the tokens these are all the live transacts that are in view.
    pub counted: u64,
    /// Where the selected transact is, even out of view.
    pub selected_at: Option<Point>,
}

impl<'a> Scene<'a> {
    pub fn draw(&self) -> RunDrawing {
        let mut frame = RunDrawing::default();
        let stage = Stage::new(self, self.playback.census());
        let beat = self.playback.beat().filter(|beat| beat.progress < 1.0 && self.detail == Detail::Full);
        let before = beat.map(|beat| (beat, Stage::new(self, &beat.before)));

        marks::draw_under(self, &mut frame.under);
        if self.playback.traffic().is_some() {
            marks::draw_tints(self, &stage, &mut frame.over);
        }
        if self.detail == Detail::Full {
            gauges::draw(self, &mut frame.over);
            captions::draw(self, &stage, before.as_ref().map(|(beat, before)| (*beat, before)), &mut frame.over);
        }
        marks::draw_circle(self, &stage, &mut frame.over);
        for group in stage.groups.iter().filter(|group| group.hidden > 0 && self.sees(group.badge())) {
            token::draw_count(self, group, &mut frame.over);
            frame.counted += group.hidden;
        }

        let mut figures = match &before {
            Some((beat, before)) => trips::under_way(self, beat, before, &stage),
            None => trips::at_rest(self, &stage),
        };
        let selected = figures.iter().find(|figure| Some(figure.token.transact) == self.selected);
        frame.selected_at = selected.map(|figure| figure.token.at);
        figures.retain(|figure| self.sees(figure.token.at));
        // Those under way pass over those that stand.
        figures.sort_by_key(|figure| (figure.token.is_travelling, Some(figure.token.transact) == self.selected));
        for figure in figures {
            token::draw(self, &figure, &mut frame.over);
            frame.tokens.extend(figure.is_live.then_some(figure.token));
        }
        marks::draw_over(self, &mut frame.over);
        frame
    }

    fn node(&self, block: u32) -> Option<&'a Node> {
        self.diagram.node(self.playback.listing().id(block)?)
    }

    fn sees(&self, point: Point) -> bool {
        self.visible.expanded(2.0 * TOKEN_RADIUS).contains(point)
    }
}
