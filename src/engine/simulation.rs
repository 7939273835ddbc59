//! A run of a program: works through the commands, and drives the scheduler in slices.

use std::collections::VecDeque;
use std::sync::Arc;

use super::code::{Code, Definition};
use super::commands::{Directive, StopCondition};
use super::evaluate::{Mover, Pause, Stack};
use super::fault::{Fault, Outcome, Reason, fault};
use super::program::{Program, Source};
use super::state::{AUDIT_INTERVAL, State};
use super::translate::{Translated, Translator};
use super::value::shown_time;
use super::{ErrorStop, Host, Limits, Observer, Output, Status, View};
use crate::diagnostic::Diagnostic;
use crate::language::CommandKind;
use crate::{message, syntax};

/// With more outputs than this waiting to be taken, a run returns to its caller.
const MOST_WAITING_OUTPUTS: usize = 1000;

/// A run of a program: a plain value, whose clone goes on exactly as it would.
///
/// ```
/// use gpss_canvas::compile::{Options, compile};
/// use gpss_canvas::engine::{NoHost, Simulation, Status};
/// use gpss_canvas::model::Document;
///
/// let (document, _) = Document::from_text("GENERATE 5\nTERMINATE 1\nSTART 3");
/// let program = compile(&document, Options::default()).program.expect("the model has no errors");
/// let mut simulation = Simulation::new(&program, None);
/// assert_eq!(simulation.run_to_end(&mut NoHost), Status::Finished);
/// assert_eq!(simulation.view().clock(), 15.0);
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    code: Arc<Code>,
    state: State,
    /// The index of the program's next command.
    next_command: usize,
    /// Statements given by DoCommand or sent by the user, which go before the program's.
    urgent: VecDeque<Translated>,
    /// A suspended experiment.
    experiment: Option<Stack>,
    /// Transacts are to move until the termination count is used up, or until `steps` reaches this.
    run_until: Option<u64>,
    /// The latest START wants a report at its end.
    reports: bool,
    was_halted: bool,
    stops: Vec<StopCondition>,
    /// The count of steps at which a stop condition last fired, so that the run can go on past it.
    stopped_at: Option<u64>,
}

type Stopped<T = ()> = Result<T, Box<ErrorStop>>;

impl Simulation {
    /// With no seed, the random streams are GPSS World's own.
    pub fn new(program: &Program, seed: Option<u64>) -> Self {
        let (mut code, mut state) = (Code::new(program), State::new(program.block_count(), seed));
        state.cover_names(&code.names);
        state.update_horizon();
        for (number, block) in (1..=u32::MAX).zip(&program.0.blocks) {
            if let Some(label) = block.label {
                state.assign_name(label, super::value::Value::Number(number.into()), false);
            }
        }
        for routine in &program.0.routines {
            state.number_name(routine.name);
            code.define(Definition::Routine(routine.clone()));
        }
        Self {
            code: Arc::new(code),
            state,
            next_command: 0,
            urgent: VecDeque::new(),
            experiment: None,
            run_until: None,
            reports: false,
            was_halted: false,
            stops: Vec::new(),
            stopped_at: None,
        }
    }

    /// Lowers the limits of this run.
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.state.limits = Limits { transacts: limits.transacts.min(super::MAX_TRANSACTS), ..limits };
        self
    }

    /// The same run by the letter of the rules, and slower: every operand is evaluated each time, every waiter is
    /// retested and every chain is scanned. The results must not differ.
    pub fn without_shortcuts(mut self) -> Self {
        self.state.is_plain = true;
        self.state.forget_shortcuts();
        self.state.disband_cohorts();
        self
    }

    /// Makes no reports or journal lines from now on.
    pub fn mute(&mut self) {
        self.state.journal.is_muted = true;
    }

    /// Does a RESET when the clock reaches `time`, before anything due then.
    pub fn reset_at(&mut self, time: f64) {
        self.state.warm_up_end = Some(time);
        self.state.update_horizon();
    }

    /// Block entries made by moving transacts so far. CLEAR does not reset it.
    pub fn steps(&self) -> u64 {
        self.state.steps
    }

    /// Reports and journal lines made since the last call.
    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.state.journal.outputs)
    }

    /// About how many bytes a clone takes.
    pub fn size_in_bytes(&self) -> usize {
        self.state.size_in_bytes() + self.experiment.as_ref().map_or(0, Stack::size_in_bytes)
    }

    pub fn view(&self) -> View<'_> {
        View { state: &self.state, code: &self.code }
    }

    /// Runs until the status is no longer `Running`.
    pub fn run_to_end(&mut self, host: &mut dyn Host) -> Status {
        loop {
            match self.run(u64::MAX, None, host) {
                Status::Running => {}
                status => return status,
            }
        }
    }

    /// Works through the commands and returns right after `budget` steps, or sooner after as much other work.
    /// A budget of 0 carries out commands until a transact would have to move.
    pub fn run(&mut self, budget: u64, observer: Option<&mut dyn Observer>, host: &mut dyn Host) -> Status {
        let status = self.work(budget, observer, host);
        self.state.refresh_counts();
        status
    }

    fn work(&mut self, budget: u64, mut observer: Option<&mut dyn Observer>, host: &mut dyn Host) -> Status {
        let last_step = self.state.steps.saturating_add(budget);
        let last_work = self.state.audit.work.saturating_add(budget.max(AUDIT_INTERVAL));
        let most_outputs = self.state.journal.outputs.len() + MOST_WAITING_OUTPUTS;
        loop {
            let needs_turns = !self.stops.is_empty() || !self.code.integrals.is_empty();
            let state = &mut self.state;
            (state.journal.is_tracked, state.needs_attention) =
                (observer.is_some() || state.watches_blocks || needs_turns, false);
            // In a long call, counting the transacts in each block at its end is cheaper than counting each move.
            let is_long = budget / 8 > (state.transacts.items.len() + state.blocks.len()) as u64;
            if is_long
                && self.run_until.is_some()
                && !(state.journal.is_tracked || state.reads_counts || state.is_plain)
            {
                state.has_stale_counts = true;
            } else {
                state.refresh_counts();
            }
            let is_spent = state.steps == last_step;
            let outcome = match self.run_until {
                _ if state.has_exited => return Status::Exited,
                _ if is_spent && budget > 0 => return Status::Running,
                _ if state.audit.work >= last_work || state.journal.outputs.len() > most_outputs => {
                    return Status::Running;
                }
                Some(until) if state.run_has_ended || state.steps >= until => {
                    self.end_run();
                    Ok(())
                }
                Some(_) if !state.is_primed => self.operate(host, None, |mover| mover.prime()),
                Some(_) if is_spent => return Status::Running,
                Some(until) => match self.move_transacts(until.min(last_step), &mut observer, host) {
                    Ok(true) => return Status::Paused,
                    outcome => outcome.map(|_| ()),
                },
                None => match self.next_order() {
                    Some(order) => self.obey(&order, host).or_else(|stop| self.pass_over_show(&order, stop)),
                    None if self.experiment.is_some() => self.resume_experiment(host),
                    None => return if self.was_halted { Status::Halted } else { Status::Finished },
                },
            };
            notify(&mut self.state, &self.code, &mut observer);
            if let Err(stop) = outcome {
                self.drop_commands();
                return Status::Failed(stop);
            }
        }
    }

    /// Takes statements as typed. They act at once, even in the middle of a run, except that whatever follows a
    /// START, STEP, CONTINUE or CONDUCT waits for its end. During an experiment only HALT and SHOW are taken.
    pub fn send(&mut self, text: &str, host: &mut dyn Host) -> Result<(), Diagnostic> {
        let mut orders = self.translate(text)?;
        let is_of = |order: &Translated, kinds: &[CommandKind]| matches!(order, Translated::Command(own) if kinds.contains(&own.kind));
        if self.experiment.is_some()
            && !orders.iter().all(|order| is_of(order, &[CommandKind::Halt, CommandKind::Show]))
        {
            return Err(Diagnostic::error(message!("run-experiment-in-progress")));
        }
        self.state.audit.progress = None;
        while let Some(order) = orders.pop_front() {
            self.obey(&order, host)
                .map_err(|stop| Diagnostic { hint: stop.hint, ..Diagnostic::error(stop.message) })?;
            if is_of(&order, &[CommandKind::Start, CommandKind::Step, CommandKind::Continue, CommandKind::Conduct]) {
                break;
            }
        }
        if self.experiment.is_some() && !orders.is_empty() && self.run_until.is_none() {
            return Err(Diagnostic::error(message!("run-experiment-in-progress")));
        }
        orders.append(&mut self.urgent);
        self.urgent = orders;
        Ok(())
    }

    fn translate(&mut self, text: &str) -> Result<VecDeque<Translated>, Diagnostic> {
        let (mut orders, mut faults) = (VecDeque::new(), Vec::new());
        let names = &mut Arc::make_mut(&mut self.code).names;
        for (statement, _) in syntax::parse_listing(text) {
            orders.extend(Translator::new(names, &mut faults, None).statement(&statement));
        }
        self.state.cover_names(names);
        faults.into_iter().next().map_or(Ok(orders), Err)
    }

    fn next_order(&mut self) -> Option<Translated> {
        self.urgent.pop_front().or_else(|| {
            let command = self.code.program.0.commands.get(self.next_command).filter(|_| self.experiment.is_none())?;
            self.next_command += 1;
            Some(command.manual.clone().map_or_else(|| Translated::Command(command.clone()), Translated::Block))
        })
    }

    /// A SHOW of a run's results is carried out before that run, where it may well fail. That must not cancel the run.
    fn pass_over_show(&mut self, order: &Translated, stop: Box<ErrorStop>) -> Stopped {
        let is_show = matches!(order, Translated::Command(command) if command.kind == CommandKind::Show);
        if !is_show || self.experiment.is_some() || self.next_command == self.code.program.0.commands.len() {
            return Err(stop);
        }
        self.state.output(Output::Journal(stop.message));
        Ok(())
    }

    fn drop_commands(&mut self) {
        self.urgent.clear();
        self.next_command = self.code.program.0.commands.len();
        (self.experiment, self.run_until, self.was_halted) = (None, None, true);
    }

    fn obey(&mut self, order: &Translated, host: &mut dyn Host) -> Stopped {
        let command = match order {
            Translated::Command(command) => command,
            Translated::Block(block) => {
                return self.operate(host, Some(&block.source), |mover| mover.perform_manually(block));
            }
            Translated::Routine(routine) => {
                self.state.number_name(routine.name);
                self.define(Definition::Routine(routine.clone()));
                return Ok(());
            }
        };
        let in_experiment = self.experiment.is_some();
        let (directive, stack) = self.operate(host, Some(&command.source), |mover| {
            if in_experiment && command.kind == CommandKind::Conduct {
                return Err(fault!("run-experiment-in-progress"));
            }
            mover.spend(64)?;
            Ok((mover.carry_out(command)?, std::mem::take(&mut mover.stack)))
        })?;
        match directive {
            Directive::Done => {}
            Directive::Define(definition) => self.define(definition),
            Directive::Start { count, reports } => {
                (self.state.termination_count, self.reports) = (count, reports);
                self.begin_run(u64::MAX);
            }
            Directive::Step(steps) => self.begin_run(self.state.steps.saturating_add(steps)),
            Directive::Continue if self.state.termination_count > 0 => self.begin_run(u64::MAX),
            Directive::Continue => {}
            Directive::Halt => self.drop_commands(),
            Directive::Report => self.report(),
            Directive::Stop(condition, arms) => {
                let covers = |own: &StopCondition| {
                    condition.transact.is_none_or(|transact| own.transact == Some(transact))
                        && condition.block.is_none_or(|block| own.block == Some(block))
                };
                self.stops.retain(|own| if arms { *own != condition } else { !covers(own) });
                self.stops.extend(arms.then_some(condition));
            }
            Directive::Conduct => (self.experiment, self.run_until, self.was_halted) = (Some(stack), None, false),
        }
        Ok(())
    }

    fn define(&mut self, definition: Definition) {
        if Arc::make_mut(&mut self.code).define(definition) {
            self.state.forget_shortcuts();
        }
    }

    fn begin_run(&mut self, until: u64) {
        (self.run_until, self.was_halted) = (Some(until), false);
        (self.state.run_has_ended, self.state.audit.progress) = (false, None);
    }

    fn end_run(&mut self) {
        let was_stepping = self.run_until.take() != Some(u64::MAX);
        self.was_halted = !std::mem::take(&mut self.state.run_has_ended);
        if self.reports && !was_stepping {
            self.report();
        }
    }

    fn report(&mut self) {
        self.state.refresh_counts();
        if !self.state.journal.is_muted {
            let results = Box::new(self.view().results());
            self.state.output(Output::Report(results));
        }
        // Reports are large, so they are handed over soon.
        self.state.audit.work += 1024 + self.state.blocks.len() as u64 + self.state.transacts.count() as u64;
    }

    fn resume_experiment(&mut self, host: &mut dyn Host) -> Stopped {
        let stack = self.experiment.take().unwrap_or_default();
        let (pause, stack) = self.operate(host, None, |mover| {
            mover.stack = stack;
            Ok((mover.resume_experiment()?, std::mem::take(&mut mover.stack)))
        })?;
        match pause {
            Pause::Returned(_) => return Ok(()),
            Pause::Breath => {}
            Pause::Command(text) => {
                self.urgent = self.translate(&text).or_else(|diagnostic| {
                    self.operate(host, None, |mover| {
                        mover.stack = stack.clone();
                        Err(fault!("run-bad-command", text = text.as_str(), reason = diagnostic.message))
                    })
                })?;
            }
        }
        self.experiment = Some(stack);
        Ok(())
    }

    /// Moves transacts until `last_step`, or until something needs attention. Tells whether the observer asked to pause.
    fn move_transacts(
        &mut self,
        last_step: u64,
        observer: &mut Option<&mut dyn Observer>,
        host: &mut dyn Host,
    ) -> Stopped<bool> {
        let first_step = self.state.steps;
        let next_audit = (first_step + 1).next_multiple_of(AUDIT_INTERVAL);
        let last_step = last_step.min(next_audit);
        let (stops, stopped_at) = (std::mem::take(&mut self.stops), self.stopped_at);
        let mut has_stopped = false;
        let outcome = self.operate(host, None, |mover| {
            let mut pauses = false;
            if !mover.state.journal.is_tracked {
                mover.run_freely((last_step - first_step) as u32)?;
            }
            while mover.state.journal.is_tracked
                && mover.state.steps < last_step
                && !mover.state.needs_attention
                && !pauses
            {
                has_stopped = stopped_at != Some(mover.state.steps) && announce_stop(&mut mover.state, &stops);
                if has_stopped {
                    break;
                }
                mover.take_turn()?;
                notify(&mut mover.state, mover.code, observer);
                pauses = observer.as_mut().is_some_and(|observer| observer.wants_pause());
            }
            if mover.state.steps == next_audit || mover.state.needs_attention {
                mover.blame_front();
                mover.spend(0)?;
            }
            if mover.state.steps == next_audit {
                mover.state.check_limits(AUDIT_INTERVAL, || 0)?;
            }
            Ok(pauses)
        });
        self.stops = stops;
        if has_stopped {
            (self.run_until, self.was_halted, self.stopped_at) = (None, true, Some(self.state.steps));
        }
        outcome
    }

    /// Lends the state to a machine. A fault is blamed on the block being tried, else on the running procedure, else
    /// on `source`.
    fn operate<T>(
        &mut self,
        host: &mut dyn Host,
        source: Option<&Source>,
        operation: impl FnOnce(&mut Mover) -> Outcome<T>,
    ) -> Stopped<T> {
        let mut mover = Mover::new(std::mem::take(&mut self.state), &self.code, host);
        let outcome = operation(&mut mover).map_err(|fault| error_stop(&mover, source, fault));
        self.state = mover.state;
        outcome
    }
}

fn notify(state: &mut State, code: &Code, observer: &mut Option<&mut dyn Observer>) {
    if let Some(observer) = observer {
        state.journal.events.iter().for_each(|&event| observer.notify(event, View { state, code }));
    }
    state.journal.events.clear();
}

/// Whether the transact that is next to move meets a stop condition, which the journal is then told.
fn announce_stop(state: &mut State, stops: &[StopCondition]) -> bool {
    let next = state.transacts.items.get(state.current_events.head() as usize).filter(|next| !next.is_choosing);
    let Some((transact, block)) = next.map(|next| (next.number, next.next)) else { return false };
    let matches = |stop: &StopCondition| {
        stop.transact.is_none_or(|own| own == transact) && stop.block.is_none_or(|own| own == block)
    };
    let fires = stops.iter().any(matches);
    if fires {
        let clock = shown_time(state.clock);
        state.output(Output::Journal(message!("journal-stop", transact = transact, block = block, clock = clock)));
    }
    fires
}

#[cold]
fn error_stop(mover: &Mover, source: Option<&Source>, fault: Fault) -> Box<ErrorStop> {
    let Reason { cause, mut message, hint } = *fault.0;
    let (state, code) = (&mover.state, mover.code);
    let block = code.program.block(mover.block);
    let routine = mover.stack.routine().map(|index| &code.routines[index as usize]);
    let source = block.map(|block| &block.source).or(source);
    if let (Some(routine), Some(_)) = (routine, source) {
        message = message!("stop-in-procedure", reason = message, name = code.names.text(routine.name));
    }
    let source = source.or(routine.map(|routine| &routine.source));
    Box::new(ErrorStop {
        cause,
        message,
        hint,
        clock: state.clock,
        transact: state.transacts.items.get(mover.subject as usize).map(|transact| transact.number),
        block: block.map(|_| mover.block),
        statement: source.and_then(|source| source.statement),
        source: source.map_or_default(|source| source.text.clone()),
    })
}
