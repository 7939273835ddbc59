//! Reasons to pause a run. They only look: a run with breakpoints makes the same moves as one without.

use super::Listing;
use super::stride::mover;
use crate::diagnostic::StatementId;
use crate::engine::{Event, View, Watch};

#[derive(Clone, Debug, PartialEq)]
pub enum Breakpoint {
    /// A transact has entered this block.
    Block(StatementId),
    /// This transact has moved.
    Transact(u64),
    /// The clock has reached this time.
    Time(f64),
    /// This expression, having been false, has become true.
    Condition(String),
}

enum Trigger {
    Transact(u64),
    Time(f64),
    Condition { watch: Watch, held: bool },
}

/// Breakpoints made ready for one run.
#[derive(Default)]
pub(super) struct Armed {
    all: Vec<Breakpoint>,
    /// By block number, an index into `all`. Empty if no block has a breakpoint.
    at_blocks: Vec<Option<usize>>,
    triggers: Vec<(usize, Trigger)>,
}

impl Armed {
    /// A condition that cannot be read, or a block that is gone, never fires.
    pub fn new(all: Vec<Breakpoint>, listing: &Listing, view: View<'_>) -> Self {
        let mut armed = Self::default();
        for (index, breakpoint) in all.iter().enumerate() {
            match breakpoint {
                Breakpoint::Block(statement) => {
                    if let Some(block) = listing.number(*statement) {
                        armed.at_blocks.resize(listing.block_count() as usize + 1, None);
                        armed.at_blocks[block as usize] = Some(index);
                    }
                }
                Breakpoint::Transact(transact) => armed.triggers.push((index, Trigger::Transact(*transact))),
                Breakpoint::Time(time) => armed.triggers.push((index, Trigger::Time(*time))),
                Breakpoint::Condition(text) => {
                    let trigger = view.prepare(text).map(|watch| (index, Trigger::Condition { watch, held: false }));
                    armed.triggers.extend(trigger);
                }
            }
        }
        armed.all = all;
        armed.start_from(view);
        armed
    }

    pub fn all(&self) -> &[Breakpoint] {
        &self.all
    }

    pub fn is_empty(&self) -> bool {
        self.at_blocks.is_empty() && self.triggers.is_empty()
    }

    /// Notes which conditions hold already, so that going on does not stop again at once.
    pub fn start_from(&mut self, view: View<'_>) {
        for (_, trigger) in &mut self.triggers {
            if let Trigger::Condition { watch, held } = trigger {
                *held = view.peek_number(watch, None).is_ok_and(|value| value != 0.0);
            }
        }
    }

    /// The breakpoint that an event sets off.
    pub fn check(&mut self, event: Event, view: View<'_>) -> Option<&Breakpoint> {
        let mut fired = match event {
            Event::Entered { block, .. } => self.at_blocks.get(block as usize).copied().flatten(),
            _ => None,
        };
        for (index, trigger) in &mut self.triggers {
            let fires = match trigger {
                Trigger::Transact(transact) => mover(event) == Some(*transact),
                Trigger::Time(time) => matches!(event, Event::ClockMoved { from, to } if from < *time && *time <= to),
                Trigger::Condition { watch, held } => {
                    let transact = mover(event).and_then(|number| view.transact(number));
                    let holds = view.peek_number(watch, transact).is_ok_and(|value| value != 0.0);
                    !std::mem::replace(held, holds) && holds
                }
            };
            fired = fired.or(fires.then_some(*index));
        }
        fired.map(|index| &self.all[index])
    }
}
