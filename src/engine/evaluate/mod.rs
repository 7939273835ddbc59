//! Evaluates expressions, for a run or for a look that must leave no trace. Both use the same code.

mod addressing;
mod anova;
mod arithmetic;
mod attributes;
mod files;
mod function;
mod library;
mod plus;
mod strings;

pub(super) use arithmetic::apply;
pub(super) use plus::{Pause, Stack};

use super::Host;
use super::chains::NONE;
use super::code::{Code, Formula};
use super::fault::{Outcome, fault};
use super::limits::MAX_EVALUATION_DEPTH;
use super::program::{Expr, NameId};
use super::state::{State, Subject};
use super::value::Value;
use crate::language::{EntityKind, Sna};

/// The most work that one look may take.
const MOST_WORK_IN_A_LOOK: u64 = 1_000_000;

/// So many operators, or things that take as long, count as one unit of work. An ordinary statement has fewer.
const OPERATIONS_IN_A_UNIT: u64 = 8;

/// A state that is being run, or only looked at.
pub(super) trait Access {
    fn get(&self) -> &State;
    fn live(&mut self) -> Option<&mut State>;
}

impl Access for State {
    #[inline(always)]
    fn get(&self) -> &State {
        self
    }

    #[inline(always)]
    fn live(&mut self) -> Option<&mut State> {
        Some(self)
    }
}

impl Access for &State {
    fn get(&self) -> &State {
        self
    }

    fn live(&mut self) -> Option<&mut State> {
        None
    }
}

/// What a value turned out to depend on. Shortcuts are taken only where this shows them to be safe.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Dependence {
    /// The attributes of the transact.
    pub on_transact: bool,
    /// Anything else that can change: the clock, an entity, a user variable.
    pub on_world: bool,
    /// A random draw or a procedure, so that evaluating it again is not the same as evaluating it once.
    pub has_effects: bool,
}

impl Dependence {
    /// Every transact would get the same value now.
    pub fn is_common(self) -> bool {
        !self.on_transact && !self.has_effects
    }

    /// This transact will get the same value for as long as it waits.
    pub fn is_lasting(self) -> bool {
        !self.on_world && !self.has_effects
    }
}

pub(super) struct Machine<'a, S> {
    pub state: S,
    pub code: &'a Code,
    pub host: &'a mut dyn Host,
    /// The transact whose attributes are read, or `NONE`.
    pub subject: u32,
    /// The block being attempted, which gets the blame for a fault.
    pub block: u32,
    pub dependence: Dependence,
    /// While this is on, whatever is read is added to `reads`.
    pub is_recording: bool,
    pub reads: Vec<Subject>,
    /// Empty between uses; kept for its memory.
    pub scratch: Vec<u32>,
    pub stack: Stack,
    depth: u32,
    work_in_look: u64,
    /// Done since work was last accounted for.
    operations: u64,
}

/// The machine of a run. It owns the state meanwhile, so that no pointer lies between them.
pub(super) type Mover<'a> = Machine<'a, State>;

impl<'a, S: Access> Machine<'a, S> {
    pub fn new(state: S, code: &'a Code, host: &'a mut dyn Host) -> Self {
        Self {
            state,
            code,
            host,
            subject: NONE,
            block: 0,
            dependence: Dependence::default(),
            is_recording: false,
            reads: Vec::new(),
            scratch: Vec::new(),
            stack: Stack::default(),
            depth: 0,
            work_in_look: 0,
            operations: 0,
        }
    }

    #[inline(always)]
    pub fn number(&mut self, expression: &Expr) -> Outcome<f64> {
        match *expression {
            Expr::Number(number) => Ok(number),
            Expr::Parameter(parameter) => {
                let parameter = self.slot_by_id(EntityKind::Parameter, parameter)?;
                self.parameter_number(parameter)
            }
            _ => self.compute(expression),
        }
    }

    /// An operand that may be left out.
    #[inline(always)]
    pub fn number_or(&mut self, expression: &Expr, default: f64) -> Outcome<f64> {
        if expression.is_given() { self.number(expression) } else { Ok(default) }
    }

    fn compute(&mut self, expression: &Expr) -> Outcome<f64> {
        match expression {
            Expr::Sna(class, address) => self.entity_attribute(*class, *address),
            Expr::Attribute(attribute) => self.attribute(*attribute),
            Expr::Fold(first, others) => self.fold(first, others),
            Expr::Draw(distribution, arguments) => self.draw(*distribution, arguments),
            Expr::Local(index) => self.local(*index)?.number(),
            Expr::Name(name) => self.name(*name)?.number(),
            _ => self.compute_rare(expression),
        }
    }

    #[inline(never)]
    fn compute_rare(&mut self, expression: &Expr) -> Outcome<f64> {
        self.operations += 1;
        match expression {
            Expr::Negate(inner) => Ok(0.0 - self.number(inner)?),
            Expr::Not(inner) => Ok((self.number(inner)? == 0.0).into()),
            Expr::Library(builtin, arguments) => self.library(*builtin, arguments)?.number(),
            _ => self.value(expression)?.number(),
        }
    }

    /// A number or a string, or the lack of either in a matrix cell.
    pub fn value(&mut self, expression: &Expr) -> Outcome<Value> {
        match expression {
            Expr::Empty | Expr::Word(_) | Expr::Class(_) => Err(fault!("run-operand-has-no-value")),
            Expr::Text(text) => Ok(Value::Text(text.clone())),
            Expr::Symbol(name) => self.symbol(*name).cloned(),
            Expr::Name(name) => self.name(*name).cloned(),
            Expr::Local(index) => self.local(*index).cloned(),
            Expr::Parameter(parameter) => {
                let parameter = self.slot_by_id(EntityKind::Parameter, *parameter)?;
                self.parameter(parameter)
            }
            Expr::Sna(class @ (Sna::P | Sna::X | Sna::V), address) => self.held_value(*class, *address),
            Expr::MatrixSna(address, indices) => self.matrix_attribute(*address, indices),
            Expr::Cell(matrix, indices) => self.cell(*matrix, indices),
            Expr::Library(builtin, arguments) => self.library(*builtin, arguments),
            Expr::Call(routine, arguments) => self.call(*routine, arguments),
            _ => self.number(expression).map(Value::Number),
        }
    }

    /// Evaluates something as it is for another transact, or for none.
    #[inline(always)]
    pub fn as_subject<T>(&mut self, subject: u32, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(&mut self.subject, subject);
        let result = evaluate(self);
        self.subject = own;
        result
    }

    /// Evaluates something and tells what it depended on.
    #[inline(always)]
    pub fn traced<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<(T, Dependence)> {
        let outer = std::mem::take(&mut self.dependence);
        let result = evaluate(self)?;
        let inner = self.dependence;
        self.dependence = Dependence {
            on_transact: outer.on_transact | inner.on_transact,
            on_world: outer.on_world | inner.on_world,
            has_effects: outer.has_effects | inner.has_effects,
        };
        Ok((result, inner))
    }

    /// Evaluates a definition, which may refer to itself or to very many others.
    #[inline(always)]
    fn nested<T>(&mut self, depth: u32, evaluate: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth + depth >= MAX_EVALUATION_DEPTH {
            return Err(fault!("run-too-deep", limit = MAX_EVALUATION_DEPTH; "run-too-deep-hint"));
        }
        self.spend(1)?;
        self.depth += depth + 1;
        let result = evaluate(self);
        self.depth -= depth + 1;
        result
    }

    #[inline(always)]
    pub fn formula(&mut self, formula: &Formula) -> Outcome<f64> {
        self.nested(formula.depth, |machine| machine.number(&formula.expression))
    }

    /// Accounts for work other than block entries, so that no loop can go on for ever.
    #[inline(always)]
    pub fn spend(&mut self, work: u64) -> Outcome {
        let work = work + std::mem::take(&mut self.operations) / OPERATIONS_IN_A_UNIT;
        match self.state.live() {
            Some(state) => {
                state.audit.work += work;
                if state.audit.is_due() { self.check_limits() } else { Ok(()) }
            }
            None => {
                self.work_in_look += work;
                (self.work_in_look < MOST_WORK_IN_A_LOOK).ok_or_else(|| fault!("look-takes-too-long"))
            }
        }
    }

    /// Accounts for the operands of a block that has been carried out, which may have been long.
    #[inline(always)]
    pub fn spend_on_operands(&mut self) {
        let work = std::mem::take(&mut self.operations) / OPERATIONS_IN_A_UNIT;
        if let Some(state) = self.state.live().filter(|_| work > 0) {
            state.audit.work += work;
            state.needs_attention |= state.audit.is_due();
        }
    }

    #[cold]
    #[inline(never)]
    fn check_limits(&mut self) -> Outcome {
        let Some(state) = self.state.live() else { return Ok(()) };
        let work = state.audit.work - std::mem::replace(&mut state.audit.checked_work, state.audit.work);
        state.needs_attention = true;
        state.check_limits(work, || self.stack.size_in_bytes())?;
        // A call that has taken a whole interval by itself is long, and its caller may want to stop it.
        let is_long = self.depth > 0 && self.stack.note_audit();
        if is_long && self.host.is_cancelled() { Err(fault!("run-cancelled")) } else { Ok(()) }
    }

    /// Accounts for memory that is about to be taken.
    pub fn reserve(&mut self, bytes: usize) -> Outcome {
        if let Some(state) = self.state.live() {
            state.audit.growth += bytes;
        }
        self.spend(bytes as u64 / 64)
    }

    /// The state, for something that a look may not do.
    #[inline(always)]
    fn changing(&mut self) -> Outcome<&mut State> {
        self.dependence.has_effects = true;
        self.state.live().ok_or_else(|| fault!("look-would-change"))
    }

    /// Notes that a value depends on something that has a retry chain.
    #[inline(always)]
    fn read(&mut self, subject: Subject) {
        self.dependence.on_world = true;
        if self.is_recording {
            self.record(subject);
        }
    }

    pub fn record(&mut self, subject: Subject) {
        if self.reads.len() == self.reads.capacity() {
            self.reads.sort_unstable();
            self.reads.dedup();
            self.reads.reserve(self.reads.len());
        }
        self.reads.push(subject);
    }

    /// The value of a name that must have one.
    #[inline(always)]
    fn name(&mut self, name: NameId) -> Outcome<&Value> {
        if self.is_recording {
            self.record(Subject::Entity(EntityKind::UserVariable, name.0));
        }
        if self.subject != NONE
            && let Some(state) = self.state.live()
        {
            let entry = &mut state.names[name.index()];
            entry.is_relied_on = !entry.is_restless;
            self.dependence.on_world |= entry.is_restless;
        }
        match self.state.get().names.get(name.index()).map(|entry| &entry.value) {
            None | Some(Value::Unspecified) => {
                Err(fault!("run-name-has-no-value", name = self.code.names.text(name); "run-name-hint"))
            }
            Some(value) => Ok(value),
        }
    }

    /// The value of a name that gets a system number if it has none.
    fn symbol(&mut self, name: NameId) -> Outcome<&Value> {
        if let Some(state) = self.state.live() {
            state.number_name(name);
        }
        self.name(name)
    }

    pub fn label(&self, kind: EntityKind, slot: u32) -> String {
        if slot == NONE { "?".to_owned() } else { self.state.get().slot_label(&self.code.names, kind, slot) }
    }
}
