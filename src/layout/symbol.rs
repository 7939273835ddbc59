//! The symbol of each block, widened to fit its text.
//!
//! A symbol's origin is where the flow enters it: at its top, on the axis. It knows nothing of wires or neighbours.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use crate::geometry::{Point, Rect};
use crate::language::{BlockKind, OperandKind, TransferMode};
use crate::layout::curve::{arc, circle, ellipse, rounded_rectangle};
use crate::layout::figure::up_to_grid;
use crate::layout::{Align, Font, Text};
use crate::syntax::Block;

const NAME_SIZE: f32 = 11.0;
const OPERAND_SIZE: f32 = 12.0;
const ENTITY_SIZE: f32 = 11.0;

/// Half the width of the box and of the diamond, unless their text needs more.
const HALF_WIDTH: f32 = 60.0;
const BOX_HEIGHT: f32 = 48.0;
const DIAMOND_HEIGHT: f32 = 64.0;

/// A piece of a symbol's line work.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// Filled and outlined. All of it can be seen from its first point.
    Outline(Vec<Point>),
    /// Filled, with no outline.
    Tint(Vec<Point>),
    /// An open line.
    Line(Vec<Point>),
}

impl Part {
    pub fn points(&self) -> &[Point] {
        let (Self::Outline(points) | Self::Tint(points) | Self::Line(points)) = self;
        points
    }
}

/// The shape and text of one block.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Symbol {
    /// In the order in which they are painted.
    pub parts: Vec<Part>,
    pub name: Option<Text>,
    pub operands: Vec<Text>,
    /// The part that the flow runs through, without attachments. Its bottom is where the flow leaves.
    pub body: Rect,
    /// All of it.
    pub bounds: Rect,
    /// The height at which the first side exit leaves.
    pub(super) side_y: f32,
    /// Whether side exits must all go to the left, as an attachment is in the way or the classic form says so.
    pub(super) exits_left: bool,
}

impl Symbol {
    pub fn of(block: &Block) -> Self {
        use BlockKind::*;
        let mut symbol = Self { side_y: 32.0, ..Self::default() };
        let (name, first) = (block.kind.word(), block.operands.get(0));
        let (all, rest) =
            (with_operator(block, operands_from(block, 0)), with_operator(block, operands_from(block, 1)));
        match block.kind {
            Generate => symbol.whistle(&all),
            Terminate => symbol.disc(&all),
            Seize | Release | Preempt | Return => symbol.boxed(name, &rest).triangle(block.kind, first),
            Enter | Leave => symbol.boxed(name, &rest).half_disc(block.kind == Enter, first),
            Queue | Depart => symbol.boxed(name, &rest).oval(block.kind == Queue, first),
            Link | Unlink => symbol.boxed(name, &rest).tray(block.kind == Link, first),
            Mark => symbol.boxed(name, &rest).tab(first, 24.0),
            Tabulate => symbol.boxed(name, &rest).step(first),
            Loop => symbol.boxed(name, &rest).point(first),
            Logic => symbol.boxed(name, &rest).nose(first),
            Favail => symbol.tent(first, &rest),
            Funavail => symbol.funnel(first, &rest),
            Savail | Sunavail => symbol.crowned(block.kind, first, &rest),
            Transfer if block.transfer_mode() == Some(TransferMode::Unconditional) => symbol.small_diamond(),
            Test => symbol.cut_diamond(block),
            Gate => symbol.diamond(name, &rest).tab(first, 48.0),
            Select | Count => symbol.hexagon(block),
            Split | Assemble | Gather => symbol.folded(block.kind, &all),
            Match => symbol.notched(first),
            Assign | Savevalue | Msavevalue => symbol.capsule(block.kind, &all),
            Priority => symbol.stacked(first, &rest),
            Buffer => symbol.ruled(&all),
            _ if (0..block.operand_specs().len()).any(|index| is_destination(block, index))
                || block.kind == Transfer =>
            {
                symbol.diamond(name, &all);
            }
            _ => {
                symbol.boxed(name, &all);
            }
        }
        symbol.measured()
    }

    /// How far below the entry the flow leaves.
    pub fn height(&self) -> f32 {
        self.body.max.y
    }

    /// Whether it is the small diamond of a plain jump.
    pub(super) fn is_small(&self) -> bool {
        self.name.is_none()
    }

    /// The leftmost and rightmost x of the outlines at the height `y`.
    pub(super) fn edges_at(&self, y: f32) -> (f32, f32) {
        let outlines = self.parts.iter().filter(|part| matches!(part, Part::Outline(_))).map(Part::points);
        outlines
            .flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)))
            .filter(|(a, b)| a.y != b.y && (a.y.min(b.y)..=a.y.max(b.y)).contains(&y))
            .map(|(a, b)| a.lerp(*b, (y - a.y) / (b.y - a.y)).x)
            .fold((0.0, 0.0), |(left, right), x| (x.min(left), x.max(right)))
    }

    fn measured(mut self) -> Self {
        let lines = Rect::around(self.parts.iter().flat_map(Part::points).copied());
        self.bounds = self.operands.iter().map(Text::bounds).chain(lines).fold(self.body, Rect::union);
        self
    }

    fn outline(&mut self, points: &[(f32, f32)]) {
        self.parts.push(Part::Outline(to_points(points)));
    }

    fn line(&mut self, points: &[(f32, f32)]) {
        self.parts.push(Part::Line(to_points(points)));
    }

    fn rectangle(&mut self, rect: Rect) {
        self.parts.push(Part::Outline(rounded_rectangle(rect, 0.0)));
    }

    fn set_name(&mut self, name: &str, x: f32, y: f32, size: f32) {
        self.name = Some(Text::new(name, Point::new(x, y), Align::Center, Font::Bold, size));
    }

    fn write(&mut self, text: &str, x: f32, y: f32, align: Align, size: f32) {
        if !text.is_empty() {
            self.operands.push(Text::new(text, Point::new(x, y), align, Font::Mono, size));
        }
    }

    /// Puts the name with the operands under it, both centred on `at`.
    fn inscribe(&mut self, name: &str, text: &str, at: Point) {
        self.set_name(name, at.x, at.y - if text.is_empty() { 0.0 } else { 8.0 }, NAME_SIZE);
        self.write(text, at.x, at.y + 8.0, Align::Center, OPERAND_SIZE);
    }

    /// Makes the body at least `width` wide, and returns half of what it came to.
    fn widen(&mut self, width: f32, height: f32) -> f32 {
        let half = (up_to_grid(width) / 2.0).max(HALF_WIDTH);
        self.body = Rect::new(-half, 0.0, half, height);
        half
    }

    fn boxed(&mut self, name: &str, text: &str) -> &mut Self {
        self.widen(operand_width(text) + 16.0, BOX_HEIGHT);
        self.rectangle(self.body);
        self.inscribe(name, text, self.body.center());
        self
    }

    fn diamond(&mut self, name: &str, text: &str) -> &mut Self {
        // At the foot of the operands a diamond has 0.58 of its full width.
        let half = self.widen(operand_width(text) / 0.58 + 8.0, DIAMOND_HEIGHT);
        self.outline(&[(0.0, 0.0), (half, 32.0), (0.0, 64.0), (-half, 32.0)]);
        self.inscribe(name, text, self.body.center());
        self
    }

    fn small_diamond(&mut self) {
        self.body = Rect::new(-16.0, 0.0, 16.0, 32.0);
        self.outline(&[(0.0, 0.0), (16.0, 16.0), (0.0, 32.0), (-16.0, 16.0)]);
        self.side_y = 16.0;
    }

    fn cut_diamond(&mut self, block: &Block) {
        self.diamond("", "");
        self.line(&[(-HALF_WIDTH, 32.0), (HALF_WIDTH, 32.0)]);
        self.set_name(block.kind.word(), 0.0, 22.0, NAME_SIZE);
        self.write(block.operands.get(0), -50.0, 47.0, Align::Right, OPERAND_SIZE);
        self.write(&with_operator(block, String::new()), 0.0, 44.0, Align::Center, OPERAND_SIZE);
        self.write(&operands_from(block, 1), 50.0, 47.0, Align::Left, OPERAND_SIZE);
    }

    fn whistle(&mut self, text: &str) {
        const TEXT_LEFT: f32 = -20.0;
        let right = (TEXT_LEFT + operand_width(text) + 8.0).max(76.0);
        // The outline starts in its one hollow corner, from which all of it can be seen.
        let mut points = to_points(&[(32.0, 32.0), (right, 32.0), (right, 64.0)]);
        points.extend(arc(Point::new(0.0, 32.0), Point::new(32.0, 32.0), FRAC_PI_2, TAU));
        points.pop();
        self.parts.push(Part::Outline(points));
        self.body = Rect::new(-32.0, 0.0, 32.0, 64.0);
        self.set_name("GENERATE", 0.0, 26.0, 10.0);
        self.write(text, (TEXT_LEFT + right - 8.0) / 2.0, 47.0, Align::Center, OPERAND_SIZE);
    }

    fn disc(&mut self, count: &str) {
        let right = (44.0 + operand_width(count)).max(64.0);
        self.rectangle(Rect::new(24.0, 20.0, right, 44.0));
        self.parts.push(Part::Outline(circle(Point::new(0.0, 32.0), 32.0)));
        self.body = Rect::new(-32.0, 0.0, 32.0, 64.0);
        self.set_name("TERMINATE", 0.0, 32.0, 9.4);
        self.write(count, (32.0 + right) / 2.0, 32.0, Align::Center, OPERAND_SIZE);
    }

    /// Starts an attachment on the right, with the entity's name at the height `y`. Gives its left, middle and right.
    fn attach(&mut self, entity: &str, width: f32, y: f32) -> [f32; 3] {
        let left = self.body.max.x;
        self.exits_left = true;
        self.write(entity, left + width / 2.0, y, Align::Center, ENTITY_SIZE);
        [left, left + width / 2.0, left + width]
    }

    fn triangle(&mut self, kind: BlockKind, facility: &str) {
        let taking = matches!(kind, BlockKind::Seize | BlockKind::Preempt);
        let (base, up) = if taking { (BOX_HEIGHT, -1.0) } else { (0.0, 1.0) };
        let height = if entity_width(facility) < 28.0 { 28.0 } else { 38.0 };
        let width = (entity_width(facility) / (1.0 - 13.0 / height) + 10.0).max(52.0);
        let [left, middle, right] = self.attach(facility, width, base + up * 8.0);
        let slopes = |lift: f32| [(left, base + lift), (middle, base + up * height + lift), (right, base + lift)];
        self.outline(&slopes(0.0));
        if matches!(kind, BlockKind::Preempt | BlockKind::Return) {
            self.line(&slopes(up * 6.0));
        }
    }

    /// Half an ellipse on the flat side centred at `base`, bulging up if `rise` is positive and else down.
    fn dome(&mut self, base: Point, width: f32, rise: f32) {
        self.parts.push(Part::Outline(arc(base, Point::new(width / 2.0, rise), PI, TAU)));
    }

    fn half_disc(&mut self, taking: bool, storage: &str) {
        let (base, rise) = if taking { (BOX_HEIGHT, 26.0_f32) } else { (0.0, -26.0) };
        let width = (entity_width(storage) / 0.84 + 8.0).max(52.0);
        let [_, middle, _] = self.attach(storage, width, base - rise.signum() * 9.0);
        self.dome(Point::new(middle, base), width, rise);
    }

    fn oval(&mut self, taking: bool, queue: &str) {
        let width = (entity_width(queue) + 26.0).max(48.0);
        let [_, middle, right] = self.attach(queue, width, 16.0);
        self.parts.push(Part::Outline(ellipse(Point::new(middle, 16.0), Point::new(width / 2.0, 14.0))));
        let (inner, outer) = if taking { (12.0, -2.0) } else { (20.0, 38.0) };
        self.line(&[(right - 10.0, inner), (right + 6.0, outer)]);
    }

    fn tray(&mut self, taking: bool, chain: &str) {
        let [left, middle, right] = self.attach(chain, (entity_width(chain) + 14.0).max(52.0), 36.0);
        let sides = [(left, 22.0), (left, BOX_HEIGHT), (right, BOX_HEIGHT), (right, 22.0)];
        self.parts.insert(0, Part::Tint(to_points(&sides)));
        self.line(&sides);
        let (tail, barbs, tip) = if taking { (2.0, 14.0, 20.0) } else { (20.0, 8.0, 2.0) };
        self.line(&[(middle, tail), (middle, tip)]);
        self.line(&[(middle - 5.0, barbs), (middle, tip), (middle + 5.0, barbs)]);
    }

    fn tab(&mut self, entity: &str, least_width: f32) {
        let y = self.body.center().y;
        let [left, _, right] = self.attach(entity, (entity_width(entity) + 12.0).max(least_width), y);
        self.rectangle(Rect::new(left, y - 12.0, right, y + 12.0));
    }

    fn step(&mut self, table: &str) {
        // The curve leaves the box at an angle: a cusp would be drawn with a spike.
        const SLANT: f32 = 0.5;
        let [left, _, right] = self.attach(table, (entity_width(table) + 14.0).max(56.0), 36.0);
        let mut points = vec![Point::new(left, BOX_HEIGHT)];
        points.extend(arc(Point::new(left + 18.0, 0.0), Point::new(18.0 / SLANT.cos(), 22.0), PI - SLANT, FRAC_PI_2));
        points.extend(to_points(&[(right, 22.0), (right, BOX_HEIGHT)]));
        self.parts.push(Part::Outline(points));
    }

    fn nose(&mut self, switch: &str) {
        let [left, _, right] = self.attach(switch, (entity_width(switch) + 12.0).max(44.0), 24.0);
        self.parts.clear();
        let (nose, back) = ([(left, 12.0), (right, 12.0), (right, 36.0), (left, 36.0)], -left);
        self.outline(&[nose, [(left, BOX_HEIGHT), (back, BOX_HEIGHT), (back, 0.0), (left, 0.0)]].concat());
    }

    fn point(&mut self, parameter: &str) {
        let base = self.body.min.x;
        let tip = base - ((entity_width(parameter) + 6.0) / 0.72).max(32.0);
        self.outline(&[(base, 0.0), (base, BOX_HEIGHT), (tip, 24.0)]);
        self.write(parameter, base - 4.0, 24.0, Align::Right, ENTITY_SIZE);
        (self.side_y, self.exits_left) = (24.0, true);
    }

    /// A half-disc on the axis, 20 high, with the entity's name in it. Gives its width.
    fn cap(&mut self, entity: &str, base: f32, rise: f32) -> f32 {
        let width = (entity_width(entity) / 0.74 + 8.0).max(48.0);
        self.dome(Point::new(0.0, base), width, rise);
        self.write(entity, 0.0, base - rise * 0.38, Align::Center, ENTITY_SIZE);
        width
    }

    fn tent(&mut self, facility: &str, text: &str) {
        let half = self.widen(0.0, 68.0);
        self.outline(&[(0.0, 0.0), (half, 48.0), (-half, 48.0)]);
        self.set_name("FAVAIL", 0.0, 37.0, NAME_SIZE);
        let width = self.cap(facility, 68.0, 20.0);
        self.write(text, width / 2.0 + 8.0, 59.0, Align::Left, OPERAND_SIZE);
    }

    fn funnel(&mut self, facility: &str, text: &str) {
        let half = self.widen(0.0, 68.0);
        self.outline(&[(-half, 20.0), (half, 20.0), (0.0, 68.0)]);
        self.set_name("FUNAVAIL", 0.0, 31.0, NAME_SIZE);
        let width = self.cap(facility, 0.0, -20.0);
        self.write(text, width / 2.0 + 8.0, 9.0, Align::Left, OPERAND_SIZE);
        self.exits_left = true;
    }

    fn crowned(&mut self, kind: BlockKind, storage: &str, text: &str) {
        let cap = if kind == BlockKind::Savail { self.cap(storage, 0.0, -20.0) } else { self.cap(storage, 20.0, 20.0) };
        let half = self.widen(cap.max(operand_width(text)) + 16.0, 68.0);
        self.rectangle(Rect::new(-half, 20.0, half, 68.0));
        self.inscribe(kind.word(), text, Point::new(0.0, 44.0));
    }

    fn hexagon(&mut self, block: &Block) {
        let given = |indices: [usize; 2]| {
            indices
                .map(|index| block.operands.get(index))
                .into_iter()
                .filter(|text| !text.is_empty())
                .collect::<Vec<_>>()
        };
        let mut text = with_operator(block, block.operands.get(0).to_owned());
        if !given([3, 4]).is_empty() {
            text += &format!(" ({})", given([3, 4]).join(","));
        }
        let half = self.widen(operand_width(&text) + 32.0, BOX_HEIGHT);
        let flat = half - 16.0;
        self.outline(&[(-flat, 0.0), (flat, 0.0), (half, 24.0), (flat, 48.0), (-flat, 48.0), (-half, 24.0)]);
        self.inscribe(block.kind.word(), &text, self.body.center());
        self.tab(&given([1, 2]).join(".."), 48.0);
        self.side_y = 24.0;
    }

    fn folded(&mut self, kind: BlockKind, count: &str) {
        // The count stands in a triangle that has 0.4 of the box's width where the text is widest against it.
        let half = self.widen(operand_width(count) / 0.4 + 8.0, BOX_HEIGHT);
        self.rectangle(self.body);
        let mut fold = |base: f32, apex: f32| self.line(&[(-half, base), (0.0, apex), (half, base)]);
        let (name_y, count_y) = match kind {
            BlockKind::Split => {
                fold(BOX_HEIGHT, 26.0);
                (14.0, 40.0)
            }
            BlockKind::Assemble => {
                fold(0.0, 22.0);
                (35.0, 9.0)
            }
            _ => {
                fold(0.0, 24.0);
                fold(BOX_HEIGHT, 24.0);
                (40.5, 8.5)
            }
        };
        self.set_name(kind.word(), 0.0, name_y, NAME_SIZE);
        self.write(count, 0.0, count_y, Align::Center, OPERAND_SIZE);
    }

    fn notched(&mut self, partner: &str) {
        const NOTCH: f32 = 44.0;
        let half = self.widen(operand_width(partner) + NOTCH + 12.0, BOX_HEIGHT);
        self.rectangle(self.body);
        self.line(&[(half, 0.0), (half - NOTCH, 24.0), (half, BOX_HEIGHT)]);
        self.inscribe("MATCH", partner, Point::new(-NOTCH / 2.0, 24.0));
        self.side_y = 24.0;
    }

    fn capsule(&mut self, kind: BlockKind, text: &str) {
        let grid = if kind == BlockKind::Msavevalue { 15.0 } else { 0.0 };
        let plate = ((operand_width(text) + 12.0 + grid) / 2.0).max(36.0);
        let half = self.widen(2.0 * plate + 32.0, 52.0);
        let (capsule_top, plate_top) = if kind == BlockKind::Assign { (20.0, 0.0) } else { (0.0, 32.0) };
        self.rectangle(Rect::new(-plate, plate_top, plate, plate_top + 20.0));
        self.parts
            .push(Part::Outline(rounded_rectangle(Rect::new(-half, capsule_top, half, capsule_top + 32.0), 16.0)));
        self.set_name(kind.word(), 0.0, capsule_top + 16.0, NAME_SIZE);
        self.write(text, -grid / 2.0, plate_top + 10.0, Align::Center, OPERAND_SIZE);
        if kind == BlockKind::Msavevalue {
            for inset in [5.0, 10.0, 15.0] {
                self.line(&[(plate - inset, 37.0), (plate - inset, 52.0)]);
                self.line(&[(plate - 15.0, 52.0 - inset), (plate, 52.0 - inset)]);
            }
        }
    }

    fn stacked(&mut self, priority: &str, option: &str) {
        let plate = (operand_width(priority) / 2.0 + 6.0).max(28.0);
        let half = self.widen((2.0 * plate).max(operand_width(option)) + 16.0, 64.0);
        self.rectangle(Rect::new(-plate, 0.0, plate, 16.0));
        self.rectangle(Rect::new(-half, 16.0, half, 64.0));
        let dash = (2.0 * half - 18.0) / 3.0;
        for start in [-half, -dash / 2.0, half - dash] {
            self.line(&[(start, 40.0), (start + dash, 40.0)]);
        }
        self.set_name("PRIORITY", 0.0, 28.0, NAME_SIZE);
        self.write(priority, 0.0, 8.0, Align::Center, OPERAND_SIZE);
        self.write(option, 0.0, 52.0, Align::Center, OPERAND_SIZE);
    }

    fn ruled(&mut self, text: &str) {
        let half = self.widen(operand_width(text) + 16.0, BOX_HEIGHT);
        self.rectangle(self.body);
        self.line(&[(-half, 28.0), (half, 28.0)]);
        self.set_name("BUFFER", 0.0, 14.0, NAME_SIZE);
        self.write(text, 0.0, 38.0, Align::Center, OPERAND_SIZE);
    }
}

fn to_points(pairs: &[(f32, f32)]) -> Vec<Point> {
    pairs.iter().map(|&(x, y)| Point::new(x, y)).collect()
}

fn operand_width(text: &str) -> f32 {
    Font::Mono.width(text, OPERAND_SIZE)
}

fn entity_width(text: &str) -> f32 {
    Font::Mono.width(text, ENTITY_SIZE)
}

pub(super) fn is_destination(block: &Block, index: usize) -> bool {
    block.operand_specs().get(index).is_some_and(|spec| matches!(spec.kind, OperandKind::Destination(_)))
}

/// The operands from `start` on, as a listing has them. Destinations at the end are left to their wires' captions.
fn operands_from(block: &Block, start: usize) -> String {
    let shown = |index: &usize| !is_destination(block, *index) && !block.operands.get(*index).is_empty();
    let end = (start..block.operands.len()).rfind(shown).map_or(start, |last| last + 1);
    (start..end).map(|index| block.operands.get(index)).collect::<Vec<_>>().join(",")
}

fn with_operator(block: &Block, text: String) -> String {
    match block.operator {
        Some(operator) if text.is_empty() => operator.word().to_owned(),
        Some(operator) => format!("{} {text}", operator.word()),
        None => text,
    }
}
