//! GENERATE, ADVANCE and TERMINATE.

use std::hint::cold_path;

use super::{Attempt, Flow};
use crate::engine::chains::NONE;
use crate::engine::evaluate::Mover;
use crate::engine::fault::{Fault, Outcome, fault};
use crate::engine::program::{Block, Expr};
use crate::engine::random::Stream;
use crate::engine::state::{Floor, Place, Subject, Transact};
use crate::language::{BlockKind, EntityKind, Sna};

/// Longer intervals count as an overflow, so that the clock stays finite.
pub(in crate::engine) const LONGEST_INTERVAL: f64 = 1e100;

/// The interval of `A,B`, which draws even when the half-range is 0.
#[inline(always)]
pub(in crate::engine) fn spread(mean: f64, half_range: f64, stream: &mut Stream) -> f64 {
    mean - half_range + 2.0 * half_range * stream.fraction()
}

/// The lowest and the highest value are kept for the scheduler's own use.
pub(in crate::engine) fn priority(value: f64) -> i32 {
    (value as i32).clamp(i32::MIN + 1, i32::MAX - 1)
}

impl Floor<'_> {
    /// Makes the next transact of a GENERATE. There must be a vacancy.
    #[inline(always)]
    pub(in crate::engine) fn generate(&mut self, here: u32, interval: f64, priority: i32) {
        let (since, due) = (*self.clock, *self.clock + interval);
        let slot = self.create_transact(None, |number| Transact {
            since,
            mark_time: due,
            place: Place::Future,
            key: due,
            ..Transact::new(number, here, priority)
        });
        if interval > 0.0 {
            self.future_events.push(due, slot, since);
        } else {
            cold_path();
            self.make_ready(slot);
        }
    }

    #[inline(always)]
    pub(in crate::engine) fn advance(&mut self, attempt: Attempt, interval: f64) -> Flow {
        if interval <= 0.0 {
            cold_path();
            return Flow::Onward;
        }
        let transact = self.transact(attempt.transact);
        if transact.preemptions > 0 {
            cold_path();
            if !attempt.is_probe {
                transact.place = Place::Held;
            }
            return Flow::Refused;
        }
        self.schedule(attempt.transact, *self.clock + interval);
        Flow::Rest
    }

    /// The transact must be bare.
    #[inline(always)]
    pub(in crate::engine) fn terminate(&mut self, attempt: Attempt, count: u32) -> Flow {
        self.destroy_transact(attempt.transact, attempt.here);
        let left = self.termination_count.wrapping_sub(count.into());
        *self.termination_count = left;
        if left <= 0 {
            cold_path();
            if left + i64::from(count) > 0 {
                *self.run_has_ended = true;
                self.call_for_attention();
            }
        }
        Flow::Gone
    }
}

impl Mover<'_> {
    /// Each GENERATE makes its first transact.
    pub(in crate::engine) fn prime(&mut self) -> Outcome {
        self.state.is_primed = true;
        for (number, block) in (1..).zip(&self.code.program.0.blocks) {
            if block.kind == BlockKind::Generate {
                self.block = number;
                self.generate_by_operands(block, number, true)?;
            }
        }
        Ok(())
    }

    pub(super) fn generate_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        if !self.state.transacts[attempt.transact].is_unborn_at(attempt.here) {
            return Err(enters_generate());
        }
        self.generate_by_operands(block, attempt.here, false)?;
        Ok(Flow::Onward)
    }

    fn generate_by_operands(&mut self, block: &Block, here: u32, is_first: bool) -> Outcome {
        let [mean, modifier, offset, limit, level] = block.operands.first();
        self.as_subject(NONE, |mover| {
            if mover.state.blocks[here].created >= mover.number_or(limit, f64::MAX)? as u64 {
                return Ok(());
            }
            let interval = if is_first && offset.is_given() {
                (mover.number(offset)?, None)
            } else {
                mover.interval_operands(mean, modifier)?
            };
            let level = priority(mover.number_or(level, 0.0)?);
            let interval = mover.draw_interval(interval)?;
            mover.state.blocks[here].created += 1;
            mover.state.make_vacancy()?;
            mover.state.floor().generate(here, interval, level);
            Ok(())
        })
    }

    /// The mean, and the half-range if one is still to be drawn.
    #[inline(always)]
    fn interval_operands(&mut self, mean: &Expr, modifier: &Expr) -> Outcome<(f64, Option<f64>)> {
        let mean = self.number_or(mean, 0.0)?;
        Ok(match modifier {
            Expr::Empty => (mean, None),
            Expr::Sna(Sna::Fn, _) => (mean * self.number(modifier)?, None),
            _ => (mean, Some(self.number(modifier)?)),
        })
    }

    #[inline(always)]
    fn draw_interval(&mut self, (mean, half_range): (f64, Option<f64>)) -> Outcome<f64> {
        let interval = half_range.map_or(mean, |half_range| spread(mean, half_range, self.state.streams.stream(1)));
        if (0.0..=LONGEST_INTERVAL).contains(&interval) { Ok(interval) } else { Err(bad_interval(interval)) }
    }

    pub(super) fn advance_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let operands = self.interval_operands(&block.operands[0], &block.operands[1])?;
        let interval = self.draw_interval(operands)?;
        let flow = self.state.floor().advance(attempt, interval);
        if flow == Flow::Refused && attempt.is_probe {
            self.dependence.has_effects = true;
            for facility in self.state.interrupting_facilities(attempt.transact) {
                self.record(Subject::Entity(EntityKind::Facility, facility));
            }
        }
        Ok(flow)
    }

    pub(super) fn terminate_block(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let count = self.count(&block.operands[0], 0)?;
        self.make_bare(attempt.transact)?;
        Ok(self.state.floor().terminate(attempt, count))
    }

    /// Before a transact is destroyed.
    pub(super) fn make_bare(&mut self, slot: u32) -> Outcome {
        if self.state.transacts[slot].has_claims() {
            return Err(self.still_holds(slot));
        }
        self.state.strip(slot);
        Ok(())
    }

    #[cold]
    fn still_holds(&self, slot: u32) -> Fault {
        let held = self.state.owned_facilities(slot).into_iter().chain(self.state.interrupting_facilities(slot)).next();
        let name = self.label(EntityKind::Facility, held.unwrap_or(NONE));
        fault!("run-dies-holding", name = name; "run-dies-holding-hint")
    }
}

#[cold]
pub(in crate::engine) fn enters_generate() -> Fault {
    fault!("run-enters-generate"; "flows-into-generate-hint")
}

#[cold]
fn bad_interval(interval: f64) -> Fault {
    if interval < 0.0 && interval.is_finite() {
        fault!("run-negative-interval", value = (interval * 1e6).floor() / 1e6; "run-negative-interval-hint")
    } else {
        fault!("run-overflow")
    }
}
