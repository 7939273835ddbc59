//! The candidates of each kind, sifted by what has been typed.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Completion, MOST_COMPLETIONS, Word};
use crate::diagnostic::Message;
use crate::language::{
    BlockKind, Builtin, CommandKind, Distribution, EntityKind, OperandKind, OperandSpec, Operator, Sna, TransferMode,
    is_reserved,
};
use crate::message;
use crate::model::Document;
use crate::syntax::{Body, Statement, split_sign};

/// The SNAs that are offered for a name before their class has been typed.
const USUAL_SNAS: [Sna; 12] =
    [Sna::P, Sna::Fn, Sna::V, Sna::Bv, Sna::X, Sna::Q, Sna::Ch, Sna::S, Sna::R, Sna::F, Sna::Ls, Sna::Mx];

/// The model's names by class. Each is filed in upper case, and kept as first spelled.
type Vocabulary<'a> = BTreeMap<EntityKind, BTreeMap<String, &'a str>>;

pub(super) struct Offers<'a> {
    document: &'a Document,
    word: &'a Word<'a>,
    /// In upper case.
    typed: String,
    vocabulary: OnceCell<Rc<Vocabulary<'a>>>,
    found: Vec<Completion>,
}

impl<'a> Offers<'a> {
    pub fn new(document: &'a Document, word: &'a Word<'a>) -> Self {
        Self { document, word, typed: word.typed.to_uppercase(), vocabulary: OnceCell::new(), found: Vec::new() }
    }

    pub fn finish(mut self) -> Vec<Completion> {
        let is_typed = |completion: &Completion| completion.text.to_uppercase() == self.typed;
        if self.found.iter().all(is_typed) {
            return Vec::new();
        }
        self.found.sort_by_key(|completion| !is_typed(completion));
        self.found
    }

    pub fn is_untyped(&self) -> bool {
        self.typed.is_empty()
    }

    pub fn verbs(&mut self) {
        for kind in BlockKind::all() {
            self.offer_word(kind.word(), || message!(kind.summary_key()));
        }
        for kind in CommandKind::all() {
            self.offer_word(kind.word(), || message!(kind.summary_key()));
        }
    }

    pub fn operators(&mut self, operators: &[Operator]) {
        for operator in operators {
            self.offer_word(operator.word(), || message!(operator.name_key()));
        }
    }

    pub fn keywords(&mut self, spec: &OperandSpec) {
        let is_transfer_mode = spec == &BlockKind::Transfer.spec().operands[0];
        for keyword in spec.keywords {
            self.offer_word(keyword, || match is_transfer_mode {
                true => message!(TransferMode::of(keyword).name_key()),
                false => message!(format!("keyword-{}", keyword.to_lowercase())),
            });
        }
    }

    pub fn names(&mut self, kind: EntityKind) {
        for (upper, name) in self.vocabulary().get(&kind).into_iter().flatten() {
            if upper.starts_with(&self.typed) {
                self.offer(|| (name.to_string(), message!(kind.name_key())));
            }
        }
    }

    pub fn sna_classes(&mut self) {
        for class in Sna::all().filter(|class| class.entity().is_some() && *class != Sna::Mx) {
            self.offer_word(class.word(), || message!(class.name_key()));
        }
    }

    /// SNAs such as `Q$Line`, found by their class or by their name.
    pub fn named_snas(&mut self, classes: impl IntoIterator<Item = Sna>) {
        let vocabulary = self.vocabulary();
        let typed = self.typed.clone();
        for class in classes {
            let name_start = match typed.split_once('$') {
                Some((typed_class, name)) if typed_class == class.word() => name,
                Some(_) => continue,
                None if class.word().starts_with(&typed) => "",
                None if USUAL_SNAS.contains(&class) => &typed,
                None => continue,
            };
            let names = class.entity().and_then(|kind| vocabulary.get(&kind)).into_iter().flatten();
            for (_, name) in names.filter(|(upper, _)| upper.starts_with(name_start)) {
                let cell = if class == Sna::Mx { "(1,1)" } else { "" };
                self.offer(|| (format!("{}${name}{cell}", class.word()), message!(class.name_key())));
            }
        }
    }

    /// An entity's number may come from an SNA, but that is too rare to offer unasked.
    pub fn computed_entities(&mut self) {
        if self.typed.contains('$') {
            self.named_snas([Sna::P, Sna::Fn, Sna::V, Sna::X, Sna::Mx]);
        }
    }

    /// `enclosed` puts calls in the parentheses that an operand needs.
    pub fn values(&mut self, enclosed: bool) {
        self.names(EntityKind::UserVariable);
        self.named_snas(USUAL_SNAS);
        for sna in Sna::all().filter(|sna| sna.entity().is_none()) {
            self.offer_word(sna.word(), || message!(sna.name_key()));
        }
        self.offer_word("RN1", || message!(Sna::Rn.name_key()));
        // With nothing typed, the rarer SNAs and the library would crowd out the distributions.
        if !self.is_untyped() {
            self.named_snas(Sna::all().filter(|class| !USUAL_SNAS.contains(class)));
            let vocabulary = self.vocabulary();
            for class in Sna::all().filter(|class| class.entity().is_some_and(|kind| !vocabulary.contains_key(&kind))) {
                self.offer_word(&format!("{}$", class.word()), || message!(class.name_key()));
            }
        }
        self.own_procedures(enclosed);
        for law in Distribution::all() {
            let samples: Vec<_> = law.arguments().iter().map(|argument| sample(law, argument)).collect();
            self.offer_call(law.word(), &samples, enclosed, || signed(law.word(), law.arguments(), law.help_key()));
        }
        if !self.is_untyped() {
            for builtin in Builtin::all() {
                let (name, arguments) = (builtin.word(), builtin.arguments());
                self.offer_call(name, arguments, enclosed, || signed(name, arguments, builtin.help_key()));
            }
        }
    }

    pub fn own_procedures(&mut self, enclosed: bool) {
        for entry in self.document.entries() {
            let Body::Procedure(text) = &entry.statement.body else { continue };
            // Only the heading is read, so that a fault in the body does not hide the procedure.
            let heading = text.split(')').next().unwrap_or_default();
            let words: Vec<_> = words(heading).skip(1).collect();
            if let Some((name, arguments)) = words.split_first() {
                self.offer_call(name, arguments, enclosed, || message!("completion-own-procedure"));
            }
        }
    }

    fn offer_call(&mut self, name: &str, arguments: &[&str], enclosed: bool, detail: impl FnOnce() -> Message) {
        if name.to_uppercase().starts_with(&self.typed) {
            let call = format!("{name}({})", arguments.join(","));
            self.offer(|| (if enclosed { format!("({call})") } else { call }, detail()));
        }
    }

    fn offer_word(&mut self, upper: &str, detail: impl FnOnce() -> Message) {
        if upper.starts_with(&self.typed) {
            self.offer(|| (upper.to_owned(), detail()));
        }
    }

    fn offer(&mut self, make: impl FnOnce() -> (String, Message)) {
        if self.found.len() < MOST_COMPLETIONS {
            let (text, detail) = make();
            self.found.push(Completion { text, range: self.word.range.clone(), detail });
        }
    }

    fn vocabulary(&self) -> Rc<Vocabulary<'a>> {
        let gather = || {
            let mut vocabulary = Vocabulary::new();
            for entry in self.document.entries() {
                names_in(&entry.statement, &mut |kind, name| {
                    if is_name(name) {
                        vocabulary.entry(kind).or_default().entry(name.to_uppercase()).or_insert(name);
                    }
                });
            }
            Rc::new(vocabulary)
        };
        Rc::clone(self.vocabulary.get_or_init(gather))
    }
}

/// Visits what a statement defines or acts on. What it only reads may be misspelt, and is left out.
fn names_in<'a>(statement: &'a Statement, visit: &mut impl FnMut(EntityKind, &'a str)) {
    let defined = statement.command().map_or(Some(EntityKind::Block), |command| command.kind.defines());
    if let (Some(label), Some(kind)) = (&statement.label, defined) {
        visit(kind, label);
    }
    let Some(operands) = statement.operands() else { return };
    for (spec, text) in statement.operand_specs().iter().zip(operands.iter()) {
        match spec.kind {
            OperandKind::Entity(EntityKind::Block) => {}
            OperandKind::Entity(kind) => visit(kind, split_sign(text).0),
            _ => {}
        }
    }
    if statement.command().is_some_and(|command| command.kind == CommandKind::Initial)
        && let Some((class, name)) = operands.get(0).split_once('$')
        && let Some(kind) = Sna::from_word(class).and_then(Sna::entity)
    {
        visit(kind, name);
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !super::is_word_character(character)).filter(|word| !word.is_empty())
}

fn is_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.chars().all(|character| character.is_alphanumeric() || character == '_')
        && !is_reserved(text)
}

fn signed(name: &str, arguments: &[&str], help_key: String) -> Message {
    message!("completion-call", signature = format!("{name}({})", arguments.join(", ")), help = message!(help_key))
}

/// A value for a distribution's argument, such that the completed call runs as it stands.
fn sample(law: Distribution, argument: &str) -> &'static str {
    match argument {
        "stream" => "1",
        "locate" if law == Distribution::Pareto => "1",
        "locate" => "0",
        "min" | "scale" => "5",
        "max" => "15",
        "mean" | "mode" | "trials" => "10",
        "probability" => "0.5",
        _ => "2",
    }
}
