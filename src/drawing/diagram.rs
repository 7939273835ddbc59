//! A diagram as a drawing list.

use crate::diagnostic::StatementId;
use crate::drawing::{Color, Drawing, Ink, Paint, Stroke, Theme};
use crate::geometry::{GRID, Point, Rect};
use crate::language::BlockKind;
use crate::layout::{
    Align, BAR_REACH, CONNECTOR_RADIUS, Diagram, Font, JOIN_GAP, Node, Outlet, Part, Plug, Symbol, WireKind,
};
use crate::syntax::Block;

/// The width of outlines and wires.
const LINE: f32 = 1.5;

/// Of the blocks that stand after the END.
const LEFT_OUT_OPACITY: f32 = 0.35;

/// How much of a diagram is worth drawing at some zoom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// A patch of colour for each block, and only the wires that turn.
    Patches,
    /// Symbols and wires, with no text.
    Outlines,
    Full,
}

impl Detail {
    /// What can be made out when a design unit is `zoom` pixels long.
    pub fn at_zoom(zoom: f32) -> Self {
        match zoom {
            0.36.. => Self::Full,
            0.18.. => Self::Outlines,
            _ => Self::Patches,
        }
    }
}

/// Draws the frames and titles of the segments that reach into `visible`. They go under everything else.
pub fn frames(diagram: &Diagram, theme: &Theme, visible: Rect, detail: Detail) -> Drawing {
    let mut drawing = Drawing::new();
    let seen = || diagram.frames().iter().filter(|frame| frame.rect.intersects(visible));
    for frame in seen().filter(|_| !theme.is_monochrome) {
        match detail {
            Detail::Patches => drawing.rect(frame.rect, 0.0, Paint::fill(theme.surface)),
            _ => {
                drawing.rect(frame.rect, 10.0, Paint::new(theme.surface.faded(0.72), Stroke::solid(theme.border, 1.0)))
            }
        }
    }
    for frame in seen().filter(|_| detail == Detail::Full) {
        drawing.write(frame.set_title(frame.title.as_deref().unwrap_or_default()), theme.muted);
    }
    drawing
}

/// Draws all of a diagram that reaches into `visible`: frames, then wires, then blocks.
pub fn diagram(diagram: &Diagram, theme: &Theme, visible: Rect, detail: Detail) -> Drawing {
    let mut drawing = frames(diagram, theme, visible, detail);
    drawing.append(contents(diagram, theme, visible, detail));
    drawing
}

/// Draws the wires and blocks that reach into `visible`, without the frames.
pub fn contents(diagram: &Diagram, theme: &Theme, visible: Rect, detail: Detail) -> Drawing {
    let number = |id| diagram.connector_number(id).map_or_default(|number| number.to_string());
    excerpt(diagram, diagram.nodes_seen_in(visible), theme, visible, detail, number)
}

/// Draws some blocks of a diagram, and what shows of their wires in `visible`.
///
/// `name` gives the name in the connectors that lead to a block.
pub(super) fn excerpt<'a>(
    diagram: &'a Diagram,
    nodes: impl Iterator<Item = &'a Node> + Clone,
    theme: &Theme,
    visible: Rect,
    detail: Detail,
    name: impl Fn(StatementId) -> String,
) -> Drawing {
    let mut drawing = Drawing::new();
    let is_seen =
        |run: &[Point]| run.windows(2).any(|pair| Rect::spanning(pair[0], pair[1]).expanded(LINE).intersects(visible));
    let fade_if_left_out = |drawing: &mut Drawing, node: &Node, first: usize| {
        if diagram.is_left_out(node.id) {
            drawing.shapes[first..].iter_mut().for_each(|shape| shape.fade(LEFT_OUT_OPACITY));
        }
    };
    for node in nodes.clone() {
        let first = drawing.shapes.len();
        let runs = node.wires.iter().map(|wire| (wire.first_run(), wire.kind, (!wire.is_broken).then_some(wire.to)));
        let landing = node.landing();
        for (run, kind, to) in runs.chain(landing.as_ref().map(|(run, kind)| (&run[..], *kind, Some(node.id)))) {
            match detail {
                Detail::Patches
                    if run.len() <= 2
                        && run.first().zip(run.last()).is_none_or(|(a, b)| a.distance(*b) <= JOIN_GAP + GRID) => {}
                _ if !is_seen(run) => {}
                Detail::Full => {
                    let target = to.filter(|_| kind.carries_transacts()).and_then(|to| diagram.node(to));
                    draw_wire(&mut drawing, run, kind, target, theme);
                }
                // Dashes this small would blur, and each is a line of its own to paint.
                _ => drawing.line(run, Stroke::solid(wire_stroke(kind, theme).color, 2.0 * LINE)),
            }
        }
        fade_if_left_out(&mut drawing, node, first);
    }
    for node in nodes {
        let first = drawing.shapes.len();
        if node.footprint().intersects(visible) {
            draw_node(&mut drawing, node, theme, detail);
        }
        if detail > Detail::Patches {
            draw_connectors(&mut drawing, node, theme, (detail == Detail::Full).then_some(&name));
        }
        fade_if_left_out(&mut drawing, node, first);
    }
    drawing
}

/// Draws the symbol of a block that is in no diagram, with its entry at `position`.
pub fn symbol(block: &Block, position: Point, theme: &Theme) -> Drawing {
    let mut drawing = Drawing::new();
    draw_symbol(&mut drawing, &Symbol::of(block), position, theme.block(block.kind), Some(theme.text));
    drawing
}

/// Draws the bare shape of a kind of block, small and centred in `rect`. All kinds come out at the same scale.
pub fn palette_symbol(kind: BlockKind, rect: Rect, theme: &Theme) -> Drawing {
    const LARGEST: Point = Point::new(176.0, 68.0);
    // With no mode, a TRANSFER would be the small diamond.
    let symbol = Symbol::of(&Block::new(kind, if kind == BlockKind::Transfer { &["P"] } else { &[] }));
    let scale = (rect.width() / LARGEST.x).min(rect.height() / LARGEST.y);
    let mut drawing = Drawing::new();
    draw_parts(
        &mut drawing,
        &symbol,
        |point| (point - symbol.bounds.center()) * scale + rect.center(),
        theme.block(kind),
        1.2,
    );
    drawing
}

/// The pen that draws a kind of wire.
pub fn wire_stroke(kind: WireKind, theme: &Theme) -> Stroke {
    let pale = |kind| if theme.is_monochrome { theme.wire } else { theme.block(kind).line.mix(theme.surface, 0.3) };
    match kind {
        WireKind::Own => Stroke::solid(theme.wire, LINE),
        WireKind::Others => Stroke::dashed(theme.wire, LINE),
        WireKind::Computed => Stroke::dotted(theme.wire, LINE),
        WireKind::Partner => Stroke::dashed(pale(BlockKind::Match), LINE),
        WireKind::Tie => Stroke::dotted(pale(BlockKind::Link), LINE),
    }
}

/// Draws a line, with an arrow if it leads into a block.
fn draw_wire(drawing: &mut Drawing, run: &[Point], kind: WireKind, target: Option<&Node>, theme: &Theme) {
    let stroke = wire_stroke(kind, theme);
    let mut points = run.to_vec();
    if let (Some(target), [.., before, end]) = (target, &mut points[..]) {
        let tip = *end - Point::new(0.0, if target.figure.has_bar { 5.0 } else { 0.0 });
        drawing.arrowhead(tip - Point::new(0.0, 1.0), tip, stroke.color);
        // A line that ran on to the tip would blunt it.
        end.y = (tip.y - 4.0).max(before.y);
        if let [.., from, join, _] = *run
            && target.is_joined_at(join.y)
            && from.y == join.y
        {
            drawing.arrowhead(from, join, stroke.color);
        }
    }
    // Wires that run together are drawn from the end that they share, so that their dashes fall on each other.
    if kind != WireKind::Computed {
        points.reverse();
    }
    drawing.line(points, stroke);
}

fn draw_connectors(drawing: &mut Drawing, node: &Node, theme: &Theme, name: Option<impl Fn(StatementId) -> String>) {
    let starts = node.wires.iter().filter_map(|wire| Some((wire.connector()?, wire.to)));
    let circles: Vec<_> = starts.chain(node.landing().map(|([center, ..], _)| (center, node.id))).collect();
    for shared in circles.chunk_by(|a, b| a.0 == b.0) {
        let (center, to) = shared[0];
        let name = name.as_ref().map_or_default(|name| if shared.len() == 1 { name(to) } else { "…".to_owned() });
        let size = (1.6 * CONNECTOR_RADIUS / Font::Bold.width(&name, 1.0)).min(10.5);
        drawing.circle(center, CONNECTOR_RADIUS, Paint::new(theme.surface, Stroke::solid(theme.wire, LINE)));
        drawing.text(name, center, Align::Center, Font::Bold, size, theme.text);
    }
}

fn draw_node(drawing: &mut Drawing, node: &Node, theme: &Theme, detail: Detail) {
    let (figure, at) = (&node.figure, node.position);
    let ink = theme.block(figure.kind());
    if detail == Detail::Patches {
        return drawing.rect(node.body(), 0.0, Paint::fill(ink.line.mix(ink.fill, 0.35)));
    }
    let text_color = (detail == Detail::Full).then_some(theme.text);
    if let Some(shelf) = node.shelf() {
        let chain = figure.statement.operands().map_or("", |operands| operands.get(0));
        draw_shelf(drawing, shelf, text_color.map(|_| chain), theme);
    }
    node.outlets().for_each(|outlet| draw_loose_end(drawing, outlet, theme, detail));
    draw_symbol(drawing, &figure.symbol, at, ink, text_color);
    if figure.has_bar {
        let bar = Rect::new(-BAR_REACH, -5.0, BAR_REACH, -1.0).translated(at);
        drawing.rect(bar, 1.5, Paint::fill(theme.blocked));
    }
    if detail == Detail::Full {
        if let Some(Rect { min, max }) = node.comment() {
            // The bracket of a flowchart's annotation, which points to its block.
            let (x, y) = (min.x + 8.0, min.y.midpoint(max.y));
            let stroke =
                Stroke::solid(theme.muted.mix(theme.surface, if theme.is_monochrome { 0.0 } else { 0.5 }), 1.0);
            drawing.line(
                [Point::new(x + 3.0, min.y), Point::new(x, min.y), Point::new(x, max.y), Point::new(x + 3.0, max.y)],
                stroke,
            );
            drawing.line([Point::new(min.x, y), Point::new(x, y)], stroke);
        }
        figure.label.iter().for_each(|label| drawing.write(label.moved(at), theme.accent));
        figure.captions.iter().chain(&figure.comment).for_each(|text| drawing.write(text.moved(at), theme.muted));
    }
}

fn draw_shelf(drawing: &mut Drawing, shelf: Rect, chain: Option<&str>, theme: &Theme) {
    let ink = theme.block(BlockKind::Link);
    let rim = if theme.is_monochrome { ink.line } else { ink.line.mix(theme.surface, 0.55) };
    drawing.rect(shelf, 8.0, Paint::new(ink.fill.mix(theme.surface, 0.5), Stroke::solid(rim, 1.0)));
    if let Some(chain) = chain {
        let size = ((shelf.width() - 24.0) / Font::Bold.width(chain, 1.0)).min(12.0);
        drawing.text(chain, shelf.min + Point::new(12.0, 15.0), Align::Left, Font::Bold, size, ink.line);
    }
}

/// Marks an exit that has no wire though it leads, or must lead, somewhere.
fn draw_loose_end(drawing: &mut Drawing, outlet: Outlet, theme: &Theme, detail: Detail) {
    const RADIUS: f32 = 5.0;
    let end = outlet.clear;
    match outlet.plug {
        Plug::Missing => {
            let stroke = Stroke::solid(theme.error, LINE);
            drawing.line([outlet.at, end], stroke);
            drawing.circle(end, RADIUS, Paint::new(theme.surface, stroke));
        }
        Plug::Computed if detail == Detail::Full => {
            drawing.line([outlet.at, end], wire_stroke(WireKind::Computed, theme));
            drawing.arrowhead(outlet.at, end + outlet.side.direction() * 4.0, theme.wire);
        }
        _ => {}
    }
}

/// Leaves out all text if there is no colour for it.
fn draw_symbol(drawing: &mut Drawing, symbol: &Symbol, at: Point, ink: Ink, text_color: Option<Color>) {
    draw_parts(drawing, symbol, |point| point + at, ink, if text_color.is_some() { LINE } else { 2.0 * LINE });
    if let Some(color) = text_color {
        symbol.name.iter().for_each(|name| drawing.write(name.moved(at), ink.line));
        symbol.operands.iter().for_each(|operand| drawing.write(operand.moved(at), color));
    }
}

fn draw_parts(drawing: &mut Drawing, symbol: &Symbol, map: impl Fn(Point) -> Point, ink: Ink, width: f32) {
    let stroke = Stroke::solid(ink.line, width);
    for part in &symbol.parts {
        let points: Vec<Point> = part.points().iter().copied().map(&map).collect();
        match part {
            Part::Outline(_) => drawing.polygon(points, Paint::new(ink.fill, stroke)),
            Part::Tint(_) => drawing.polygon(points, Paint::fill(ink.fill)),
            Part::Line(_) => drawing.line(points, stroke),
        }
    }
}
