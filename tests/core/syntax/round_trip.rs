//! Text to document to text.

use gpss_canvas::diagnostic::{Field, Place};
use gpss_canvas::language::{BlockKind, OperandKind};
use gpss_canvas::model::{Document, Flow, Names};
use gpss_canvas::syntax::{Block, Body, Statement, highlight, parse_expression, parse_procedure, print_statement};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::seeded;

const VALUES: &[&str] =
    &["", "5", ".25", "-1", "Line", "Касса", "Q$Line", "X*2", "(Exponential(1, 0,5))", "\"a;b, c\""];
const OTHER_LINES: &[&str] = &[
    "",
    "* Заголовок",
    "; 2*3 is a remark",
    "what is this",
    "Pool      STORAGE   4",
    "Work      FUNCTION  RN1,D2\n.5,1/1,(6/2)",
    "PROCEDURE Half(Whole) BEGIN\n  RETURN Whole/2;\nEND;",
    "          START     100,NP",
];

fn block_line() -> impl Strategy<Value = String> {
    let label = proptest::option::of(select(&["Again", "out_1", "A_rather_long_label"][..]));
    let comment = proptest::option::of(select(&["приход; 6±3", "\"", "x"][..]));
    let kind = select(BlockKind::all().collect::<Vec<_>>());
    (kind, label, comment, any::<[Index; 9]>(), any::<bool>()).prop_map(|(kind, label, comment, picks, unwired)| {
        let mut block = Block::starter(kind);
        block.operator = block.operator.map(|_| *picks[8].get(kind.spec().operators));
        for (index, pick) in picks[..8].iter().enumerate() {
            let Some(spec) = block.operand_specs().get(index) else { break };
            let choices = if spec.kind == OperandKind::Keyword { &[""] } else { VALUES };
            let text = *pick.get(&[choices, spec.keywords].concat());
            // A lone foreign word is a remark.
            block.operands.set(index, if index == 0 && !spec.required && !text.is_ascii() { "1" } else { text });
        }
        block.unwired = unwired && block.passes_down();
        let (label, comment) = (label.map(str::to_owned), comment.map(str::to_owned));
        print_statement(&Statement { label, body: Body::Block(block), comment })
    })
}

fn scraps() -> impl Strategy<Value = String> {
    let scraps = "GENERATE|TEST|UNLINK|TRANSFER|ASSIGN|F FUNCTION|V VARIABLE|PROCEDURE |BEGIN|END|IF|/*|*/|???|\n|\n|\r| | |\t|,|;|(|)|[|\"|“|‘|'|„|*|#|+|-|/|$|.|1|E|P|MX|Я|ﬁ|\u{a0}|\u{feff}|≤|:|=";
    proptest::collection::vec(select(scraps.split('|').collect::<Vec<_>>()), 0..30).prop_map(|scraps| scraps.concat())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_printed_listing_comes_back_unchanged(
        lines in proptest::collection::vec(prop_oneof![3 => block_line(), 1 => select(OTHER_LINES).prop_map(str::to_owned)], 0..20)
    ) {
        let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
        let (document, _) = Document::from_text(&text);
        prop_assert_eq!(document.entries().len(), lines.len());
        prop_assert_eq!(document.to_text().0, text);
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_text_is_read_and_its_spans_fall_on_characters(text in scraps()) {
        let (document, map) = Document::from_text(&text);
        prop_assert_eq!(Flow::of(&document).blocks.len(), document.blocks().count());
        prop_assert!(!Names::of(&document).contains(""));
        for entry in document.entries() {
            let span = match &entry.statement.body {
                Body::Unparsed { fault, .. } => Some(fault.span.clone()),
                Body::Procedure(source) => parse_procedure(source).err().map(|fault| fault.span),
                _ => entry.statement.operands().and_then(|all| parse_expression(all.get(0)).err()).map(|fault| fault.span),
            };
            let place = Place { statement: entry.id, field: Field::Operand(0), span };
            prop_assert!(text.get(map.locate(&text, &document, &place).unwrap()).is_some());
        }
        for line in text.lines() {
            let spans = highlight(line);
            prop_assert!(spans.iter().all(|(span, _)| line.get(span.clone()).is_some()));
            prop_assert!(spans.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start));
        }
    }
}
