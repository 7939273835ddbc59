//! What each block does. A rule evaluates the operands, changes the state and says how the transact goes on; the
//! scheduler keeps the blocks' counts.

mod data;
mod families;
mod groups;
mod resources;
mod routing;
mod searching;
mod timing;
mod user_chains;

pub(super) use data::adjusted;
pub(super) use routing::{compares, count_down, per_thousand, takes_share};
pub(super) use timing::{LONGEST_INTERVAL, enters_generate, priority, spread};

use super::chains::NONE;
use super::evaluate::{Dependence, Mover};
use super::fault::{Outcome, fault};
use super::program::Block;
use crate::language::BlockKind;

/// A transact's attempt to enter a block.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    pub transact: u32,
    /// The block in which it will count, and after which it goes on.
    pub here: u32,
    /// If it is refused, it must not wait: only what it would wait for is recorded.
    pub is_probe: bool,
}

impl Attempt {
    #[inline(always)]
    pub fn next(self) -> u32 {
        self.here + 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flow {
    /// It entered and moves on to the next block.
    Onward,
    /// It entered and moves on to this block.
    To(u32),
    /// It entered and is on some chain. It will go on to the next block.
    Rest,
    /// It entered, and is on the current events chain with a destination of its own.
    Sent,
    /// It entered and was destroyed.
    Gone,
    Refused,
}

impl<'a> Mover<'a> {
    /// Carries out a block for the subject.
    #[inline(always)]
    pub(super) fn perform(&mut self, block: &Block, attempt: Attempt) -> Outcome<Flow> {
        let rule: fn(&mut Self, &Block, Attempt) -> Outcome<Flow> = match block.kind {
            BlockKind::Generate => Self::generate_block,
            BlockKind::Advance => Self::advance_block,
            BlockKind::Terminate => Self::terminate_block,
            BlockKind::Transfer => Self::transfer_block,
            BlockKind::Test => Self::test_block,
            BlockKind::Gate => Self::gate_block,
            BlockKind::Loop => Self::loop_block,
            BlockKind::Select | BlockKind::Count => Self::search_block,
            BlockKind::Displace => Self::displace_block,
            BlockKind::Execute => Self::execute_block,
            BlockKind::Link => Self::link_block,
            BlockKind::Unlink => Self::unlink_block,
            BlockKind::Seize => Self::seize_block,
            BlockKind::Release | BlockKind::Return => Self::release_block,
            BlockKind::Enter => Self::enter_block,
            BlockKind::Leave => Self::leave_block,
            BlockKind::Preempt => Self::preempt_block,
            BlockKind::Funavail => Self::funavail_block,
            BlockKind::Favail => Self::favail_block,
            BlockKind::Sunavail | BlockKind::Savail => Self::storage_availability_block,
            BlockKind::Queue => Self::queue_block,
            BlockKind::Depart => Self::depart_block,
            BlockKind::Tabulate => Self::tabulate_block,
            BlockKind::Mark => Self::mark_block,
            BlockKind::Assign => Self::assign_block,
            BlockKind::Logic => Self::logic_block,
            BlockKind::Savevalue => Self::savevalue_block,
            BlockKind::Priority | BlockKind::Buffer => Self::priority_block,
            BlockKind::Msavevalue => Self::msavevalue_block,
            BlockKind::Index => Self::index_block,
            BlockKind::Plus => Self::plus_block,
            BlockKind::Integration => Self::integration_block,
            BlockKind::Split => Self::split_block,
            BlockKind::Assemble => Self::assemble_block,
            BlockKind::Gather => Self::gather_block,
            BlockKind::Match => Self::match_block,
            BlockKind::Adopt => Self::adopt_block,
            BlockKind::Join => Self::join_block,
            BlockKind::Remove => Self::remove_block,
            BlockKind::Examine => Self::examine_block,
            BlockKind::Scan => Self::scan_block,
            BlockKind::Alter => Self::alter_block,
            BlockKind::Open | BlockKind::Close | BlockKind::Read | BlockKind::Write | BlockKind::Seek => {
                Self::data_stream_block
            }
            BlockKind::Trace | BlockKind::Untrace => Self::trace_block,
        };
        rule(self, block, attempt)
    }

    #[inline(always)]
    pub(super) fn block_at(&self, number: u32) -> Outcome<&'a Block> {
        self.code.program.block(number).ok_or_else(|| fault!("run-past-the-end"; "falls-off-the-end-hint"))
    }

    /// Puts a refused transact on the retry chains of all that has been recorded.
    fn wait_for_reads(&mut self, attempt: Attempt, dependence: Dependence) -> Outcome<Flow> {
        if attempt.is_probe {
            return Ok(Flow::Refused);
        }
        let mut chains = std::mem::take(&mut self.scratch);
        chains.extend(self.reads.drain(..).map(|subject| self.state.retry_chain(subject)));
        if chains.len() > 1 {
            chains.sort_unstable();
            chains.dedup();
        }
        let is_executed = self.code.program.block_kind(attempt.here) == Some(BlockKind::Execute);
        let condition = if dependence.is_common() && !is_executed { attempt.here } else { NONE };
        self.state.audit.growth += 64 + 32 * chains.len();
        self.state.floor().put_to_sleep(&self.code.program, attempt.transact, &chains, condition);
        chains.clear();
        self.scratch = chains;
        Ok(Flow::Refused)
    }

    /// The flow of a block that may have given the entering transact itself a new destination.
    fn unless_sent(&self, attempt: Attempt) -> Outcome<Flow> {
        let is_moving = self.state.transacts[attempt.transact].place == super::state::Place::Moving;
        if is_moving { Ok(Flow::Onward) } else { Ok(Flow::Sent) }
    }

    /// On to the next block if `succeeded`, and otherwise to the alternative exit if there is one.
    #[inline(always)]
    fn branch(&mut self, attempt: Attempt, succeeded: bool, exit: &super::program::Expr) -> Outcome<Flow> {
        if succeeded { Ok(Flow::Onward) } else { self.destination(exit, attempt.next()).map(Flow::To) }
    }
}
