//! Puts the run's drawing on the canvas, and takes the canvas's clicks on transacts.

use super::Runner;
use crate::diagnostic::StatementId;
use crate::drawing::run::{Scene, TOKEN_RADIUS, Token};
use crate::drawing::{Detail, Drawing, Theme};
use crate::geometry::{Point, Rect};
use crate::i18n::Locale;
use crate::layout::Diagram;
use crate::playback::Breakpoint;
use crate::tr;
use crate::ui::canvas::Overlay;
use crate::ui::workspace::Workspace;

/// No more transacts than this are given accessible names: a reader could not get through them.
const MOST_NAMED: usize = 200;

struct RunOverlay<'a> {
    runner: &'a mut Runner,
    locale: Locale,
}

impl Runner {
    pub fn overlay(&mut self, workspace: &mut Workspace) -> impl Overlay + use<'_> {
        // A panel that was drawn earlier in this frame may have edited the model.
        self.catch_up(workspace);
        RunOverlay { runner: self, locale: workspace.locale }
    }
}

impl Overlay for RunOverlay<'_> {
    fn draw(&mut self, diagram: &Diagram, theme: &Theme, visible: Rect, zoom: f32) -> [&Drawing; 2] {
        let runner = &mut *self.runner;
        if let Some(run) = &runner.run
            && let Some(playback) = run.shown()
        {
            let (locale, detail, selected) = (self.locale, Detail::at_zoom(zoom), runner.focus.transact);
            let scene = Scene { playback, diagram, theme, locale, visible, detail, selected, circle: &run.circle };
            runner.overlay = scene.draw();
        }
        [&runner.overlay.under, &runner.overlay.over]
    }

    fn tokens(&self) -> Vec<(Rect, String)> {
        let name = |token: &Token| {
            let standing = crate::message!(token.standing.name_key());
            tr!(self.locale, "run-token", number = token.transact, standing = standing)
        };
        let tokens = self.runner.tokens().iter().take(MOST_NAMED);
        tokens.map(|token| (Rect::spanning(token.at, token.at).expanded(TOKEN_RADIUS), name(token))).collect()
    }

    fn click(&mut self, at: Point) -> bool {
        let near = self.runner.tokens().iter().filter(|token| token.at.distance(at) <= TOKEN_RADIUS + 4.0);
        let nearest = near.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)));
        self.runner.focus.transact = nearest.map(|token| token.transact);
        self.runner.is_selection_new = self.runner.focus.transact.is_some();
        self.runner.is_selection_new
    }

    fn follow(&self) -> Option<Point> {
        self.runner.overlay.selected_at.filter(|_| self.runner.follows)
    }

    fn breakpoints(&self) -> Vec<StatementId> {
        let block = |breakpoint: &Breakpoint| if let Breakpoint::Block(id) = breakpoint { Some(*id) } else { None };
        self.runner.breakpoints.iter().filter_map(block).collect()
    }

    fn is_read_only(&self) -> bool {
        self.runner.is_presenting
    }
}
