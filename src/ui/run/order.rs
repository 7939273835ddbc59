//! What the user tells a run to do. An order may call PLUS for any length of time, so the window never obeys one itself.

use crate::diagnostic::Diagnostic;
use crate::language::CommandKind;
use crate::playback::{Moment, Playback, Stride};
use crate::syntax::parse_statement;

/// A way to move the run.
#[derive(Clone, Copy)]
pub enum Errand {
    Play,
    RunToEnd,
    Step(Stride),
    StepBack(Stride),
    JumpTo(Moment),
    JumpToTime(f64),
}

pub enum Order {
    Go(Errand),
    /// A typed statement. The run goes on if it was going or is now told to.
    Send(String),
    /// A START with this count, for a model that has none, and then the errand.
    Start(i32, Errand),
}

/// Whether the user is to hear how the run comes to rest; or the statement that was refused, and why.
pub type Reply = Result<bool, (String, Diagnostic)>;

impl Order {
    pub fn obey(&self, playback: &mut Playback) -> Reply {
        let send = |playback: &mut Playback, text: &str| playback.send(text).map_err(|why| (text.to_owned(), why));
        match self {
            Self::Go(errand) => Ok(errand.begin(playback)),
            Self::Start(count, errand) => {
                send(playback, &format!("START {count}"))?;
                Ok(playback.timeline().is_at_end() || errand.begin(playback))
            }
            Self::Send(text) => {
                let (was_running, was_running_to_end) = (playback.is_running(), playback.is_running_to_end());
                send(playback, text)?;
                match parse_statement(text).command().map(|command| command.kind) {
                    _ if playback.timeline().is_at_end() => {}
                    Some(CommandKind::Conduct) => playback.run_to_end(),
                    _ if was_running_to_end => playback.run_to_end(),
                    Some(CommandKind::Start | CommandKind::Continue | CommandKind::Step) => playback.play(),
                    _ if was_running => playback.play(),
                    _ => {}
                }
                Ok(playback.is_running())
            }
        }
    }
}

impl Errand {
    /// Returns whether its outcome is worth telling.
    fn begin(self, playback: &mut Playback) -> bool {
        match self {
            Self::Play => playback.play(),
            Self::RunToEnd => playback.run_to_end(),
            Self::Step(Stride::Transact(Some(number))) if playback.view().transact(number).is_none() => {
                playback.step(Stride::Transact(None));
            }
            Self::Step(stride) => playback.step(stride),
            Self::StepBack(stride) => playback.step_back(stride),
            Self::JumpTo(moment) => playback.jump_to(moment),
            Self::JumpToTime(time) => playback.jump_to_time(time),
        }
        !matches!(self, Self::JumpTo(_) | Self::JumpToTime(_))
    }
}
