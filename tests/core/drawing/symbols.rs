//! Each block's symbol and what is drawn round it.

use std::collections::BTreeSet;

use gpss_canvas::drawing::{self, Dash, Detail, Shape, Theme};
use gpss_canvas::geometry::{Point, Rect};
use gpss_canvas::language::BlockKind;
use gpss_canvas::layout::{Diagram, Part, Plug, Symbol, Text, WireKind};
use gpss_canvas::model::Port;
use gpss_canvas::syntax::{Block, parse_statement};

use super::models::{WORKSHOP, strand};
use super::{labelled, placed, texts};

fn symbol(line: &str) -> Symbol {
    Symbol::of(parse_statement(line).block().unwrap())
}

fn edges(points: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

fn encloses(outline: &[Point], point: Point) -> bool {
    let crosses = |(a, b): &(Point, Point)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.lerp(*b, (point.y - a.y) / (b.y - a.y)).x
    };
    edges(outline).filter(crosses).count() % 2 == 1
}

/// Whether the capital letters of a text lie within one filled part.
fn holds(symbol: &Symbol, text: &Text) -> bool {
    let (Rect { min, max }, half) = (text.bounds(), 0.365 * text.size);
    let corners = [min.x, max.x].map(|x| [text.at.y - half, text.at.y + half].map(|y| Point::new(x, y)));
    let mut filled = symbol.parts.iter().filter(|part| !matches!(part, Part::Line(_)));
    filled.any(|part| corners.as_flattened().iter().all(|corner| encloses(part.points(), *corner)))
}

#[test]
fn classic_symbols_have_their_classic_sizes() {
    for (line, bounds) in [
        (" ADVANCE 5", Rect::new(-60.0, 0.0, 60.0, 48.0)),
        (" GENERATE 5", Rect::new(-32.0, 0.0, 76.0, 64.0)),
        (" TERMINATE 1", Rect::new(-32.0, 0.0, 64.0, 64.0)),
        (" SEIZE 1", Rect::new(-60.0, 0.0, 112.0, 48.0)),
        (" GATE NU 1", Rect::new(-60.0, 0.0, 108.0, 64.0)),
        (" LOOP 1,Again", Rect::new(-92.0, 0.0, 60.0, 48.0)),
        (" ASSIGN 1,2", Rect::new(-60.0, 0.0, 60.0, 52.0)),
        (" TRANSFER ,Again", Rect::new(-16.0, 0.0, 16.0, 32.0)),
    ] {
        let drawn = symbol(line).bounds;
        assert!(drawn.min.distance(bounds.min) + drawn.max.distance(bounds.max) < 0.3, "{line}: {drawn:?}");
    }
}

#[test]
fn every_symbol_widens_to_hold_its_text() {
    for kind in BlockKind::all() {
        for operand in ["1", "Станок", "X$TheLongestNameThatAnybodyWouldEverGiveToASavevalue"] {
            let symbol = Symbol::of(&Block::new(kind, &[operand]));
            assert_eq!(symbol.name.as_ref().unwrap().content, kind.word());
            assert!(symbol.operands.iter().any(|text| text.content.contains(operand)), "{kind:?} leaves out {operand}");
            // The operands of a TEST stand at its corners.
            let inside = symbol.name.iter().chain(symbol.operands.iter().filter(|_| kind != BlockKind::Test));
            inside.for_each(|text| assert!(holds(&symbol, text), "{} sticks out of {kind:?}", text.content));
        }
    }
}

#[test]
fn no_outline_has_a_corner_so_sharp_that_the_window_would_draw_a_spike() {
    for (kind, operand) in BlockKind::all().flat_map(|kind| [(kind, "1"), (kind, "The_Longest_Name")]) {
        for part in Symbol::of(&Block::new(kind, &[operand])).parts.iter().filter(|part| !matches!(part, Part::Line(_)))
        {
            let sides: Vec<_> = edges(part.points()).filter(|(from, to)| from != to).collect();
            let heading = |(from, to): &(Point, Point)| (to.y - from.y).atan2(to.x - from.x);
            for (first, second) in sides.iter().zip(sides.iter().cycle().skip(1)) {
                let angle = (-(heading(second) - heading(first)).cos()).acos().to_degrees();
                assert!(angle > 15.0, "{kind:?} has {angle} degrees at {:?}", first.1);
            }
        }
    }
}

#[test]
fn every_operand_of_every_block_is_drawn_in_full() {
    for kind in BlockKind::all() {
        let count = if kind == BlockKind::Transfer { 3 } else { kind.spec().operands.len() };
        let operands: Vec<String> = (0..count).map(|index| format!("Operand{index}OfSomeLength")).collect();
        let operator = kind.spec().operators.first().map_or("", |operator| operator.word());
        let diagram = Diagram::new(&placed(&format!(" {} {operator} {}", kind.word(), operands.join(","))));
        let drawn =
            texts(&drawing::contents(&diagram, &Theme::PRINT, diagram.bounds().unwrap(), Detail::Full)).join(" ");
        assert!(
            drawn.contains(operator) && operands.iter().all(|operand| drawn.contains(operand)),
            "{kind:?}: {drawn}"
        );
    }
}

#[test]
fn a_fan_from_the_first_point_fills_every_outline_exactly() {
    for kind in BlockKind::all() {
        for part in Symbol::of(&Block::new(kind, &["Name"])).parts.iter().filter(|part| !matches!(part, Part::Line(_)))
        {
            let first = part.points()[0];
            let areas = || {
                edges(part.points()).map(|(a, b)| (a.x - first.x) * (b.y - first.y) - (b.x - first.x) * (a.y - first.y))
            };
            assert!(areas().map(f32::abs).sum::<f32>() - areas().sum::<f32>().abs() < 1.0, "{kind:?}");
        }
    }
}

#[test]
fn blocks_with_symbols_of_their_own_differ_in_shape() {
    use BlockKind::*;
    let kinds = [
        Generate, Terminate, Advance, Seize, Release, Preempt, Return, Enter, Leave, Queue, Depart, Transfer, Test,
        Gate, Logic, Loop, Split, Assemble, Gather, Match, Assign, Savevalue, Msavevalue, Priority, Buffer, Mark,
        Tabulate, Favail, Funavail, Savail, Sunavail, Link, Unlink, Select,
    ];
    let cell = Rect::new(0.0, 0.0, 56.0, 28.0);
    let drawings = kinds.map(|kind| drawing::palette_symbol(kind, cell, &Theme::PRINT));
    assert!(drawings.iter().all(|drawing| cell.expanded(0.1).union(drawing.bounds().unwrap()) == cell.expanded(0.1)));
    assert_eq!(drawings.iter().map(|drawing| format!("{drawing:?}")).collect::<BTreeSet<_>>().len(), kinds.len());
}

#[test]
fn only_a_test_or_gate_with_no_other_exit_has_a_bar() {
    let diagram = Diagram::new(&placed(WORKSHOP));
    let barred: Vec<_> = diagram.nodes().iter().filter(|node| node.figure.has_bar).map(|node| node.id).collect();
    assert_eq!(barred, [labelled(&diagram, "Door").id]);
}

#[test]
fn an_exit_that_leads_nowhere_is_marked_in_red() {
    let diagram = Diagram::new(&placed("Ask TEST E 1,2,Nowhere\nPark LINK Line,FIFO\nLast ADVANCE 1"));
    let plugs =
        |label| labelled(&diagram, label).outlets().map(|outlet| (outlet.port, outlet.plug)).collect::<Vec<_>>();
    assert_eq!(plugs("Ask"), [(Port::Down, Plug::Wired), (Port::Side(2), Plug::Missing)]);
    assert_eq!(plugs("Park"), [(Port::Side(2), Plug::Spare)]);
    assert_eq!(plugs("Last"), [(Port::Down, Plug::Missing)]);
    let drawing = drawing::diagram(&diagram, &Theme::LIGHT, diagram.bounds().unwrap(), Detail::Full);
    let is_mark = |shape: &&Shape| matches!(shape, Shape::Circle { paint, .. } if paint.stroke.unwrap().color == Theme::LIGHT.error);
    assert_eq!(drawing.shapes.iter().filter(is_mark).count(), 2);
}

#[test]
fn the_wires_of_a_transfer_say_who_takes_them() {
    let captions = |transfer: &str| {
        let diagram = Diagram::new(&placed(&format!(" {transfer}\nOne TERMINATE\nTwo TERMINATE")));
        diagram.nodes()[0].figure.captions.iter().map(|text| text.content.clone()).collect::<Vec<_>>()
    };
    assert_eq!(captions("TRANSFER .25,,Two"), [".75", ".25 (Two)"]);
    assert_eq!(captions("TRANSFER 0.995,One,Two"), ["0.005", "0.995 (Two)"]);
    assert_eq!(captions("TRANSFER BOTH,One,Two"), ["1", "2 (Two)"]);
    assert_eq!(captions("TRANSFER ,Two"), ["(Two)"]);
}

#[test]
fn a_wire_for_other_transacts_is_dashed_and_a_computed_one_dotted() {
    let listing = "Way FUNCTION RN1,D2\n.5,Here/1,There\nFork SPLIT 1,There\nPick TRANSFER FN,Way\n\
                   Here MATCH There\n TERMINATE\nThere MATCH Here\n TERMINATE";
    let diagram = Diagram::new(&placed(listing));
    let dashes = |label| {
        let drawn = labelled(&diagram, label).wires.iter().filter(|wire| !wire.points.is_empty());
        drawn.map(|wire| drawing::wire_stroke(wire.kind, &Theme::PRINT).dash).collect::<Vec<_>>()
    };
    assert_eq!(dashes("Fork"), [Dash::Solid, Dash::Dashed]);
    assert_eq!(dashes("Pick"), [Dash::Dotted, Dash::Dotted]);
    assert_eq!(dashes("Here"), [Dash::Solid, Dash::Dashed]);
    assert_eq!(dashes("There"), [Dash::Solid], "partners share one line");
}

#[test]
fn a_user_chain_has_one_shelf_tied_to_all_its_blocks() {
    let diagram = Diagram::new(&placed(&WORKSHOP.replace("UNLINK    Line", "UNLINK    LINE")));
    let keepers: Vec<_> = diagram.nodes().iter().filter_map(|node| Some((node, node.shelf()?))).collect();
    let [(keeper, shelf)] = keepers[..] else { panic!("not one shelf") };
    let blocks = ["Park", "Free"].map(|label| labelled(&diagram, label));
    let tied: Vec<_> = diagram.wires().filter(|wire| wire.kind == WireKind::Tie).map(|wire| wire.from).collect();
    assert_eq!(keeper.figure.statement.operands().unwrap().get(0), "Line");
    assert_eq!(tied, blocks.map(|node| node.id));
    for node in blocks {
        let tie = node.wires.iter().find(|wire| wire.kind == WireKind::Tie).unwrap();
        assert!(shelf.contains(*tie.points.last().unwrap()));
    }
}

#[test]
fn a_tie_that_goes_round_a_lane_enters_its_shelf_straight() {
    for desk in ["Desk", "Barber", "Cashier", "Reception"] {
        let listing = format!(
            "GENERATE 5\nLINK Line,FIFO,Go\nGo SEIZE {desk}\nADVANCE 4\nRELEASE {desk}\nFree UNLINK Line,Go,1\nTERMINATE"
        );
        let diagram = Diagram::new(&placed(&listing));
        let tie = labelled(&diagram, "Free").wires.iter().find(|wire| wire.kind == WireKind::Tie).unwrap();
        assert_eq!(tie.points.len(), 3, "{desk}: {:?}", tie.points);
    }
}

#[test]
fn only_what_is_in_view_is_drawn_and_text_only_where_it_can_be_read() {
    let diagram = Diagram::new(&placed(&strand(300)));
    let view = labelled(&diagram, "Step150").bounds();
    let draw = |view, zoom| drawing::diagram(&diagram, &Theme::DARK, view, Detail::at_zoom(zoom));
    assert_eq!(texts(&draw(view, 1.0)), ["ADVANCE", "150", "(Step150)"]);
    assert!(texts(&draw(view, 0.2)).is_empty());
    // A frame, and a patch for each block.
    assert_eq!(draw(diagram.bounds().unwrap(), 0.02).shapes.len(), 1 + 302);
}

#[test]
fn blocks_after_the_end_are_pale() {
    let diagram = Diagram::new(&placed("GENERATE 11\nTERMINATE 1\nEND\nGENERATE 22\nTERMINATE"));
    let drawing = drawing::diagram(&diagram, &Theme::LIGHT, diagram.bounds().unwrap(), Detail::Full);
    let is_pale = |operand: &str| {
        drawing.shapes.iter().find_map(|shape| match shape {
            Shape::Text { text, color } if text.content == operand => Some(color.opacity() < 0.5),
            _ => None,
        })
    };
    assert_eq!([is_pale("11"), is_pale("22")], [Some(false), Some(true)]);
}
