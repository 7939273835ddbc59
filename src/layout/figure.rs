//! A block with all that belongs to it: symbol, outlets, label, comment, shelf, and lanes kept free for the run.
//!
//! Everything is measured from the block's entry, so a figure is the same wherever the block stands.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::geometry::{GRID, Point, Rect};
use crate::language::{BlockKind, TransferMode};
use crate::layout::symbol::is_destination;
use crate::layout::{Align, Font, Symbol, Text};
use crate::model::Port;
use crate::syntax::{Block, Statement};

/// The gap above a block, which holds the arrow into it and the transacts that it refuses.
pub const ROW_GAP: f32 = 32.0;

/// The gap above a block that is labelled or jumped to, which also holds the label and the joining wires.
pub const JOIN_GAP: f32 = 48.0;

/// The size of the shelf of a user chain.
const SHELF: Point = Point::new(240.0, 68.0);

const LANE_WIDTH: f32 = 152.0;
const COUNT_WIDTH: f32 = 36.0;
const COMMENT_LEFT: f32 = 312.0;
const COMMENT_BRACKET: f32 = 14.0;
const COMMENT_WIDTH: f32 = 208.0;
const COMMENT_SIZE: f32 = 11.0;
const COMMENT_LEADING: f32 = 14.0;

/// Half the length of the bar across the entry of a block that refuses.
pub const BAR_REACH: f32 = 18.0;

/// Where on a symbol a wire leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Bottom,
    Left,
    Right,
}

impl Side {
    /// One unit outward.
    pub fn direction(self) -> Point {
        match self {
            Self::Bottom => Point::new(0.0, 1.0),
            Self::Left => Point::new(-1.0, 0.0),
            Self::Right => Point::new(1.0, 0.0),
        }
    }
}

/// What is plugged into a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plug {
    /// It leads to one block or more.
    Wired,
    /// It leads to a block that is known only during the run.
    Computed,
    /// It need not lead anywhere, and does not.
    Spare,
    /// It must lead somewhere, and does not.
    Missing,
}

/// A port at its place on the symbol.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlet {
    pub port: Port,
    pub side: Side,
    pub plug: Plug,
    /// On the outline of the symbol.
    pub at: Point,
    /// The end of the straight stub that takes the wire clear of the symbol and its captions.
    pub clear: Point,
}

/// What a figure depends on besides its statement.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Plan {
    pub ports: SmallVec<(Port, Side, Plug), 3>,
    pub is_jumped_to: bool,
    pub has_shelf: bool,
}

/// A block with all that belongs to it, measured from its entry.
#[derive(Clone, Debug)]
pub struct Figure {
    pub statement: Arc<Statement>,
    pub(super) plan: Plan,
    pub symbol: Arc<Symbol>,
    pub outlets: Vec<Outlet>,
    pub label: Option<Text>,
    /// Beside the wires: where each leads, and for whom.
    pub captions: Vec<Text>,
    /// Line by line.
    pub comment: Vec<Text>,
    /// Whether a bar lies across its entry: it is a TEST or GATE with no other exit.
    pub has_bar: bool,
    pub(super) shelf: Option<Rect>,
    pub(super) count: Rect,
    pub(super) inside: Rect,
    pub(super) waiting: Rect,
    /// Round the symbol, with the captions and connectors that it may have on either side.
    pub(super) room: Rect,
    /// Round all that is drawn before the run.
    pub(super) ink: Rect,
    /// Round all of it, lanes included.
    pub(super) footprint: Rect,
}

pub(super) fn symbol_of(statement: &Statement) -> Arc<Symbol> {
    Arc::new(statement.block().map_or_default(Symbol::of))
}

impl Figure {
    pub(super) fn new(statement: Arc<Statement>, symbol: Arc<Symbol>, plan: Plan) -> Self {
        let Rect { min, max } = symbol.bounds;
        let block = statement.block();
        let (outlets, captions) = lay_outlets(block, &symbol, &plan);
        let is_used = |side| outlets.iter().any(|outlet| outlet.side == side && outlet.plug != Plug::Spare);
        let has_bar = block.is_some_and(|block| matches!(block.kind, BlockKind::Test | BlockKind::Gate))
            && outlets.iter().any(|outlet| outlet.plug == Plug::Spare);

        let label = statement.label.as_ref().map(|label| {
            let text = Text::new(format!("({label})"), Point::ZERO, Align::Right, Font::Bold, 11.0);
            let limit = if has_bar { -BAR_REACH - 4.0 } else { -10.0 };
            text.moved(Point::new((symbol.body.min.x.min(-60.0) + text.width()).min(limit), -10.0))
        });

        let middle = symbol.body.center().y;
        // The count gives way to the caption of a wire on the left.
        let (count_x, count_y) = match (is_used(Side::Left), symbol.is_small()) {
            (true, true) => (symbol.body.min.x, symbol.side_y + 12.0),
            (true, false) => (symbol.edges_at(10.0).0.min(-16.0), 2.0),
            (false, _) => (symbol.edges_at(middle).0.min(symbol.body.min.x), middle),
        };
        let count = Rect::new(count_x - 8.0 - COUNT_WIDTH, count_y - 16.0, count_x - 8.0, count_y + 16.0);

        let shelf =
            plan.has_shelf.then(|| Rect::from_size(Point::new(up_to_grid(max.x + 40.0), -4.0), SHELF.x, SHELF.y));
        let inside = match outlets.iter().find(|outlet| outlet.side == Side::Right && outlet.plug != Plug::Spare) {
            Some(outlet) => {
                Rect::from_size(Point::new(outlet.clear.x.max(max.x) + 4.0, outlet.at.y - 30.0), LANE_WIDTH, 26.0)
            }
            None => Rect::from_size(Point::new(max.x + 10.0, middle - 14.0), LANE_WIDTH, 28.0),
        };
        let waiting = Rect::from_size(Point::new(BAR_REACH + 6.0, -26.0), LANE_WIDTH, 20.0);

        let room = room_of(&symbol, &outlets, &captions);
        let comment_left = COMMENT_LEFT
            .max(shelf.map_or(max.x + 10.0 + LANE_WIDTH, |shelf| shelf.max.x).max(room.max.x + 56.0) + 24.0);
        let may_exit_right = |outlet: &Outlet| outlet.port != Port::Down && outlet.plug != Plug::Spare;
        let wire_y =
            (!symbol.exits_left && !symbol.is_small() && outlets.iter().any(may_exit_right)).then_some(symbol.side_y);
        let comment = lay_comment(statement.comment.as_deref().unwrap_or_default(), comment_left, middle, wire_y);

        let stubs = outlets
            .iter()
            .filter(|outlet| outlet.plug != Plug::Spare)
            .map(|outlet| Rect::spanning(outlet.at, outlet.clear));
        let texts = label.iter().chain(&captions).map(Text::bounds).chain(bounds_of_comment(&comment));
        let ink = texts.chain(stubs).chain(shelf).fold(Rect { min, max }, Rect::union);
        let mut figure = Self {
            statement,
            plan,
            symbol,
            outlets,
            label,
            captions,
            comment,
            has_bar,
            shelf,
            count,
            inside,
            waiting,
            room,
            ink,
            footprint: ink,
        };
        // Any block may hold a transact or two, and some hold crowds.
        let least_lane = Rect::from_size(inside.min, 56.0, inside.height());
        figure.footprint = figure.busy_lanes().fold(ink.union(least_lane), Rect::union);
        figure
    }

    pub fn kind(&self) -> BlockKind {
        self.statement.block().expect("only blocks have figures").kind
    }

    /// The gap that it needs above itself.
    pub(super) fn gap_above(&self) -> f32 {
        if self.plan.is_jumped_to || self.label.is_some() { JOIN_GAP } else { ROW_GAP }
    }

    /// How far below its entry the gap above the next block starts.
    pub(super) fn depth(&self) -> f32 {
        // A shelf or comment may hang into that gap, beside the lane of waiting transacts.
        let hanging = self.shelf.into_iter().chain(self.comment_bounds()).map(|rect| rect.max.y - 16.0);
        up_to_grid(hanging.fold(self.symbol.height(), f32::max))
    }

    pub(super) fn comment_bounds(&self) -> Option<Rect> {
        bounds_of_comment(&self.comment)
    }

    /// All that no wire may cross and no other block may cover.
    pub(super) fn solids(&self) -> impl Iterator<Item = Rect> {
        let texts = self.label.iter().chain(&self.captions).map(Text::bounds);
        texts.chain([self.symbol.bounds]).chain(self.comment_bounds()).chain(self.shelf)
    }

    /// The lanes that a run is likely to draw in, which wires go round where they can.
    pub(super) fn busy_lanes(&self) -> impl Iterator<Item = Rect> {
        use BlockKind::*;
        let kind = self.kind();
        let refuses = self.has_bar || matches!(kind, Seize | Enter | Preempt);
        let shows = matches!(
            kind,
            Generate | Advance | Seize | Enter | Preempt | Queue | Logic | Savevalue | Assemble | Gather | Match
        );
        [self.count].into_iter().chain(refuses.then_some(self.waiting)).chain(shows.then_some(self.inside))
    }
}

/// Round the lines of a comment and the bracket on their left.
fn bounds_of_comment(lines: &[Text]) -> Option<Rect> {
    let bounds = lines.iter().map(Text::bounds).reduce(Rect::union)?;
    Some(Rect { min: bounds.min - Point::new(COMMENT_BRACKET, 0.0), ..bounds })
}

pub(super) fn up_to_grid(length: f32) -> f32 {
    (length / GRID).ceil() * GRID
}

/// The same whichever way the ports face, so that it holds when neighbours move.
fn room_of(symbol: &Symbol, outlets: &[Outlet], captions: &[Text]) -> Rect {
    let Rect { min, max } = symbol.bounds.union(Rect::new(-40.0, 0.0, 40.0, 0.0));
    let stubs = outlets.iter().filter(|outlet| outlet.port != Port::Down && outlet.plug != Plug::Spare).count() as f32;
    let widest = captions.iter().map(Text::width).fold(0.0, f32::max);
    let beyond =
        |edge: f32, body: f32| if stubs == 0.0 { edge } else { edge.max(body + widest + 6.0) + 16.0 + stubs * 22.0 };
    let left = beyond(-min.x, -symbol.edges_at(symbol.side_y).0.min(symbol.body.min.x));
    Rect::new(-left, min.y, if symbol.exits_left { max.x } else { beyond(max.x, symbol.body.max.x) }, max.y)
}

fn lay_outlets(block: Option<&Block>, symbol: &Symbol, plan: &Plan) -> (Vec<Outlet>, Vec<Text>) {
    let (mut outlets, mut captions) = (Vec::<Outlet>::new(), Vec::new());
    let on_side = |side| plan.ports.iter().filter(move |outlet| outlet.1 == side).count();
    let (mut left, mut right) = (symbol.bounds.min.x, symbol.bounds.max.x);
    for &(port, side, plug) in &plan.ports {
        let caption = block
            .filter(|_| plug != Plug::Spare)
            .map_or_default(|block| caption(block, port, side != Side::Bottom || symbol.is_small()));
        let (at, caption_at, align) = if side == Side::Bottom && symbol.is_small() {
            (Point::new(0.0, symbol.height()), Point::new(symbol.body.max.x + 6.0, symbol.side_y), Align::Left)
        } else if side == Side::Bottom {
            (Point::new(0.0, symbol.height()), Point::new(-20.0, symbol.height() - 4.0), Align::Right)
        } else {
            let earlier = outlets.iter().filter(|outlet| outlet.side == side).count() as f32;
            let y = if on_side(side) == 1 { symbol.side_y } else { 24.0 + 16.0 * earlier };
            let ((left_edge, right_edge), body) = (symbol.edges_at(y), symbol.body);
            match side {
                Side::Left => {
                    (Point::new(left_edge, y), Point::new(left_edge.min(body.min.x) - 6.0, y - 8.0), Align::Right)
                }
                _ => (Point::new(right_edge, y), Point::new(right_edge + 6.0, y - 8.0), Align::Left),
            }
        };
        if !caption.is_empty() {
            let caption = Text::new(caption, caption_at, align, Font::Sans, 10.0);
            (left, right) = (left.min(caption.bounds().min.x), right.max(caption.bounds().max.x));
            captions.push(caption);
        }
        outlets.push(Outlet { port, side, plug, at, clear: at });
    }
    for outlet in &mut outlets {
        match outlet.side {
            Side::Bottom => outlet.clear.y = up_to_grid(outlet.at.y + 12.0),
            Side::Left => outlet.clear.x = -up_to_grid(10.0 - left),
            Side::Right => outlet.clear.x = up_to_grid(right + 10.0),
        }
    }
    (outlets, captions)
}

/// Who takes a wire, and the label that it jumps to if there is room for that.
fn caption(block: &Block, port: Port, has_room: bool) -> String {
    // The way down of a TRANSFER stands for the first of its destinations that is left out.
    let index = match port {
        Port::Side(index) => index,
        _ if block.operands.get(1).is_empty() => 1,
        _ => 2,
    };
    let note = match (block.transfer_mode(), index) {
        (Some(TransferMode::Fractional), 1) => remainder(block.operands.get(0)),
        (Some(TransferMode::Fractional), _) => block.operands.get(0).to_owned(),
        (Some(TransferMode::Both), _) => index.to_string(),
        _ => String::new(),
    };
    let destination = block.operands.get(index);
    let is_shown = has_room
        && port != Port::Down
        && block.kind != BlockKind::Match
        && is_destination(block, index)
        && !destination.is_empty();
    match (is_shown, note.is_empty()) {
        (true, true) => format!("({destination})"),
        (true, false) => format!("{note} ({destination})"),
        _ => note,
    }
}

/// What a fraction such as `.25` leaves of the whole, written alike. Empty for anything but such a literal.
fn remainder(fraction: &str) -> String {
    let Some((whole @ ("" | "0"), digits)) = fraction.split_once('.') else { return String::new() };
    let places = digits.len();
    match (digits.parse::<u64>(), 10_u64.checked_pow(places as u32)) {
        (Ok(share), Some(one)) if share > 0 => format!("{whole}.{:0places$}", one - share),
        _ => String::new(),
    }
}

/// Level with the middle of the symbol, or else over or under the wire that may leave it at `wire_y`.
fn lay_comment(comment: &str, left: f32, middle: f32, wire_y: Option<f32>) -> Vec<Text> {
    let lines = Font::Sans.wrap(comment, COMMENT_SIZE, COMMENT_WIDTH);
    let drop = (lines.len() as f32 - 1.0) * COMMENT_LEADING;
    let first = match wire_y {
        Some(y) if y - 16.0 - drop >= 0.0 => y - 16.0 - drop,
        Some(y) => y + 16.0,
        None => (middle - drop / 2.0).max(4.0),
    };
    let at = |line: usize| Point::new(left, first + line as f32 * COMMENT_LEADING);
    lines
        .into_iter()
        .enumerate()
        .map(|(line, text)| Text::new(text, at(line), Align::Left, Font::Sans, COMMENT_SIZE))
        .collect()
}
