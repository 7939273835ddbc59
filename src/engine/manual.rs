//! Blocks that are given between runs, and are not in the model.

use super::blocks::{Attempt, Flow};
use super::chains::NONE;
use super::evaluate::Mover;
use super::fault::{Outcome, fault};
use super::program::{Block, Word};
use super::state::{Place, Turn};
use crate::language::BlockKind;

impl Mover<'_> {
    /// The transact that is next to move goes through a block that is not in the model, and then on its own way.
    pub(super) fn perform_manually(&mut self, block: &Block) -> Outcome {
        use BlockKind::{Assemble, Execute, Gather, Generate, Match};
        let chooses = [Word::Both, Word::All].map(|word| block.operands[0].is(word));
        if matches!(block.kind, Generate | Assemble | Gather | Match | Execute) || chooses.contains(&true) {
            return Err(fault!("run-cannot-be-manual", verb = block.kind.word()));
        }
        let Some(Turn { slot, next, .. }) = self.state.floor().take_ready() else {
            return self.perform_for_nobody(block);
        };
        let attempt = Attempt { transact: slot, here: next - 1, is_probe: true };
        self.subject = slot;
        let outcome = self.perform(block, attempt);
        let transact = &mut self.state.transacts[slot];
        if let Ok(Flow::To(next)) = outcome {
            transact.is_choosing &= next == transact.next;
            transact.next = next;
        }
        if transact.place == Place::Moving {
            self.state.make_ready_ahead(slot);
        }
        if outcome? == Flow::Refused { Err(fault!("run-manual-refused")) } else { Ok(()) }
    }

    /// Between runs nobody may be ready, and people still record results with blocks that leave the transact alone.
    fn perform_for_nobody(&mut self, block: &Block) -> Outcome {
        use BlockKind::{Close, Logic, Msavevalue, Open, Plus, Savevalue, Seek, Tabulate, Write};
        let closes = block.kind == Close && !block.operands[0].is_given();
        if !closes && !matches!(block.kind, Savevalue | Msavevalue | Logic | Tabulate | Plus | Open | Write | Seek) {
            return Err(fault!("run-nobody-is-ready"));
        }
        self.subject = NONE;
        self.perform(block, Attempt { transact: NONE, here: 0, is_probe: true }).map(|_| ())
    }
}
