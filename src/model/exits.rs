//! Reads the exits of each block off its operands, with as much as is known of computed destinations.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Document, Exit, Port, Target};
use crate::language::{BlockKind, CommandKind, Jump, OperandKind, Sna, TransferMode};
use crate::syntax::{Address, Block, Command, Expr, Identifier, parse_expression};

/// A computed destination shows at most this many of its targets.
const MOST_COMPUTED_TARGETS: usize = 64;

pub(super) struct ExitFinder<'a> {
    blocks: &'a [&'a Block],
    labels: &'a FxHashMap<String, usize>,
    functions: FxHashMap<String, &'a Command>,
    user_variables: FxHashSet<String>,
    /// By parameter, the blocks whose labels ASSIGN stores in it.
    stored_labels: FxHashMap<Identifier, Vec<usize>>,
}

impl<'a> ExitFinder<'a> {
    pub fn new(document: &'a Document, blocks: &'a [&'a Block], labels: &'a FxHashMap<String, usize>) -> Self {
        let (functions, user_variables, stored_labels) = Default::default();
        let mut finder = Self { blocks, labels, functions, user_variables, stored_labels };
        for entry in document.entries() {
            let (Some(command), Some(label)) = (entry.statement.command(), &entry.statement.label) else { continue };
            match command.kind {
                CommandKind::Function => _ = finder.functions.insert(label.to_uppercase(), command),
                CommandKind::Equ => _ = finder.user_variables.insert(label.to_uppercase()),
                _ => {}
            }
        }
        for block in blocks.iter().filter(|block| block.kind == BlockKind::Assign) {
            let stored = labels.get(&block.operands.get(1).to_uppercase());
            if let Some((stored, parameter)) = stored.zip(identifier(block.operands.get(0))) {
                finder.stored_labels.entry(parameter).or_default().push(*stored);
            }
        }
        finder
    }

    pub fn exits(&self, index: usize) -> Vec<Exit> {
        let block = self.blocks[index];
        let mut exits = Vec::new();
        if block.passes_down() {
            let wired =
                !block.unwired && self.blocks.get(index + 1).is_some_and(|next| next.kind != BlockKind::Generate);
            let target = if wired { Target::Block(index + 1) } else { Target::Unwired };
            exits.push(Exit { port: Port::Down, jump: Jump::Own, target });
        }
        for (operand, spec) in block.operand_specs().iter().enumerate() {
            let OperandKind::Destination(jump) = spec.kind else { continue };
            let target = match block.operands.get(operand) {
                "" if spec.required => Target::Unwired,
                "" => Target::Unused,
                text => self.target(text),
            };
            exits.push(Exit { port: Port::Side(operand), jump, target });
        }
        if let Some((operand, blocks)) = self.computed_transfer(block, &exits) {
            exits.push(Exit { port: Port::Side(operand), jump: Jump::Own, target: self.computed(blocks) });
        }
        exits
    }

    /// The further exit of a TRANSFER whose mode computes its destination, and the operand that stands for it.
    fn computed_transfer(&self, block: &Block, named: &[Exit]) -> Option<(usize, Vec<usize>)> {
        let whole_number = |operand| block.operands.get(operand).parse::<usize>().ok();
        let shifted = |blocks: Vec<usize>| {
            let offset = if block.operands.get(2).is_empty() { Some(0) } else { whole_number(2) };
            blocks.into_iter().filter_map(|block| block.checked_add(offset?)).collect()
        };
        let source = || identifier(block.operands.get(1));
        match block.transfer_mode()? {
            TransferMode::Function => Some((1, shifted(source().map_or_default(|name| self.listed(&name))))),
            TransferMode::Parameter => Some((1, shifted(source().map_or_default(|name| self.stored(&name))))),
            TransferMode::All | TransferMode::Pick => {
                let [Target::Block(first), Target::Block(last)] = [&named.first()?.target, &named.get(1)?.target]
                else {
                    return None;
                };
                let step =
                    if block.operands.get(3).is_empty() { 1 } else { whole_number(3).filter(|step| *step > 0)? };
                let between: Vec<_> = (*first..*last).step_by(step).skip(1).take(MOST_COMPUTED_TARGETS).collect();
                (!between.is_empty()).then_some((3, between))
            }
            _ => None,
        }
    }

    fn target(&self, text: &str) -> Target {
        match parse_expression(text).as_ref().map(Expr::ungrouped) {
            Ok(Expr::Name(name)) => match self.labels.get(name) {
                Some(block) => Target::Block(*block),
                None if self.user_variables.contains(name) => Target::Computed(Vec::new()),
                None => Target::Unknown,
            },
            Ok(Expr::Number(number)) if (1.0..(self.blocks.len() + 1) as f64).contains(number) => {
                Target::Block(*number as usize - 1)
            }
            Ok(Expr::Number(_)) | Err(_) => Target::Unknown,
            Ok(Expr::Sna(Sna::Fn, Address::Direct(function))) => self.computed(self.listed(function)),
            Ok(Expr::Sna(Sna::P, Address::Direct(parameter))) => self.computed(self.stored(parameter)),
            Ok(_) => Target::Computed(Vec::new()),
        }
    }

    fn computed(&self, mut blocks: Vec<usize>) -> Target {
        blocks.retain(|block| *block < self.blocks.len());
        blocks.sort_unstable();
        blocks.dedup();
        Target::Computed(blocks)
    }

    /// The blocks that a function has among its values.
    fn listed(&self, function: &Identifier) -> Vec<usize> {
        let Identifier::Name(name) = function else { return Vec::new() };
        let points = self.functions.get(name).into_iter().flat_map(|command| &command.points);
        let block =
            |y: &str| self.labels.get(&y.to_uppercase()).copied().or_else(|| y.parse::<usize>().ok()?.checked_sub(1));
        points.take(MOST_COMPUTED_TARGETS).filter_map(|point| block(&point.y)).collect()
    }

    fn stored(&self, parameter: &Identifier) -> Vec<usize> {
        self.stored_labels.get(parameter).into_iter().flatten().take(MOST_COMPUTED_TARGETS).copied().collect()
    }
}

fn identifier(operand: &str) -> Option<Identifier> {
    match parse_expression(operand).ok()? {
        Expr::Name(name) => Some(Identifier::Name(name)),
        Expr::Number(number) => Some(Identifier::Number(number as u32)),
        _ => None,
    }
}
