//! `docs/blocks.md` is made from the catalogue. Run with `UPDATE_DOCS=1` to rewrite it.

use std::fmt::Write;
use std::path::Path;

use gpss_canvas::i18n::Locale;
use gpss_canvas::language::{
    BlockKind, Builtin, CommandKind, Distribution, Family, OperandSpec, Operator, Sna, TransferMode, operand_letter,
};
use gpss_canvas::message;
use strum::IntoEnumIterator;

#[test]
fn the_block_reference_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/blocks.md");
    let page = reference(Locale::English);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap() == page;
    assert!(is_current, "run `UPDATE_DOCS=1 cargo test --test core checks::reference`");
}

#[test]
fn the_whole_catalogue_is_worded_in_russian() {
    assert!(reference(Locale::Russian).contains("Создаёт транзакты"));
}

struct Page {
    locale: Locale,
    text: String,
}

fn reference(locale: Locale) -> String {
    let mut page = Page { locale, text: String::new() };
    page.line("# Blocks, commands and SNAs\n");
    page.line("<!-- Made from the catalogue by tests/core/checks/reference.rs. -->\n");
    page.line("Operands in brackets may be left out, keeping their commas. `O` is an operator.\n");
    page.line("| Family | Blocks |\n|---|---|");
    let members = |family| BlockKind::all().filter(move |kind| kind.spec().family == family);
    for family in Family::iter() {
        let link = |kind: BlockKind| format!("[{}](#{})", kind.word(), kind.word().to_lowercase());
        page.row([page.words(family.name_key()), members(family).map(link).collect::<Vec<_>>().join(", ")]);
    }
    page.line("\nAfter the blocks come the [commands](#commands), [SNAs](#snas), [distributions](#distributions) and");
    page.line("[library procedures](#library-procedures).");
    for family in Family::iter() {
        page.line(&format!("\n## {}", page.words(family.name_key())));
        members(family).for_each(|kind| page.block(kind));
    }
    page.line("\n## Commands");
    for kind in CommandKind::all() {
        let label = if kind.defines().is_some() { "Name " } else { "" };
        page.entry(kind.word(), &form(&format!("{label}{}", kind.word()), kind.operands(), 0), kind.help_key());
        page.operands(kind.operands(), 0);
    }
    page.line("\n## SNAs\n");
    page.line("An SNA of an entity takes its number (`Q3`), its name (`Q$Line`), or the parameter that holds its");
    page.line("number (`Q*Kind`). `MX` also takes a row and a column: `MX$Grid(2,3)`.\n");
    page.line("| SNA | Of | Value |\n|---|---|---|");
    for sna in Sna::all() {
        let entity = sna.entity().map_or_default(|kind| page.words(kind.name_key()));
        page.row([format!("`{}`", sna.word()), entity, page.words(sna.name_key())]);
    }
    page.line("\n## Distributions\n");
    page.line("In an operand, a call needs parentheses of its own: `ADVANCE (Exponential(1,0,5))`.\n");
    page.calls(Distribution::all().map(|law| (law.word(), law.arguments(), law.help_key())));
    page.line("\n## Library procedures\n");
    page.calls(Builtin::all().map(|builtin| (builtin.word(), builtin.arguments(), builtin.help_key())));
    page.text
}

/// Such as `ADVANCE A,[B]`, with the operands from `first` on.
fn form(head: &str, specs: &[OperandSpec], first: usize) -> String {
    let spell = |(index, spec): (usize, &OperandSpec)| match spec.required {
        true => operand_letter(index).to_string(),
        false => format!("[{}]", operand_letter(index)),
    };
    let operands: Vec<_> = specs.iter().enumerate().skip(first).map(spell).collect();
    format!("`{}`", format!("{head}{}{}", if first == 0 { " " } else { "," }, operands.join(",")).trim_end())
}

impl Page {
    fn words(&self, key: String) -> String {
        assert!(self.locale.has(&key), "{key} has no wording in {:?}", self.locale);
        self.locale.text(&message!(key)).replace('$', "\\$")
    }

    fn line(&mut self, line: &str) {
        writeln!(self.text, "{line}").unwrap();
    }

    fn row<const N: usize>(&mut self, cells: [String; N]) {
        self.line(&format!("| {} |", cells.join(" | ")));
    }

    fn entry(&mut self, verb: &str, form: &str, help_key: String) {
        self.line(&format!("\n### {verb}\n\n{form}\n\n{}", self.words(help_key)));
    }

    fn block(&mut self, kind: BlockKind) {
        let spec = kind.spec();
        let operator = match (spec.operators, spec.needs_operator) {
            ([], _) => "",
            (_, true) => " O",
            (_, false) => " [O]",
        };
        self.entry(kind.word(), &form(&format!("{}{operator}", kind.word()), spec.operands, 0), kind.help_key());
        if !spec.operators.is_empty() {
            let explain = |operator: &Operator| format!("`{}` {}", operator.word(), self.words(operator.name_key()));
            self.line(&format!("\nOperators: {}.", spec.operators.iter().map(explain).collect::<Vec<_>>().join(", ")));
        }
        if kind != BlockKind::Transfer {
            return self.operands(spec.operands, 0);
        }
        for mode in TransferMode::iter() {
            let word = mode.word().unwrap_or("share");
            let specs = kind.operands(None, word);
            self.line(&format!("\n{}: {}.", form(&format!("TRANSFER {word}"), specs, 1), self.words(mode.name_key())));
            self.operands(specs, 1);
        }
    }

    fn operands(&mut self, specs: &[OperandSpec], first: usize) {
        if !specs.is_empty() {
            self.line("\n| | Operand | Meaning | Default |\n|---|---|---|---|");
        }
        for (index, spec) in specs.iter().enumerate().skip(first) {
            let (name, hint) = (self.words(spec.name_key()), self.words(spec.hint_key()));
            self.row([operand_letter(index).into(), name, hint, spec.default.unwrap_or_default().into()]);
        }
    }

    fn calls(&mut self, calls: impl Iterator<Item = (&'static str, &'static [&'static str], String)>) {
        self.line("| Call | Result |\n|---|---|");
        for (name, arguments, key) in calls {
            self.row([format!("`{name}({})`", arguments.join(",")), self.words(key)]);
        }
    }
}
