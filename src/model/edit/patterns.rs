//! What the palette offers: blocks in the order of their use, and groups of blocks that are wired already.

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::adding::{Piece, last_operand_a};
use crate::diagnostic::{Message, StatementId};
use crate::language::BlockKind;
use crate::message;
use crate::model::{Document, Names};

/// The blocks that most courses get by with, the most used first.
pub const COMMON_BLOCKS: [BlockKind; 16] = {
    use BlockKind::*;
    [
        Generate, Advance, Terminate, Seize, Release, Queue, Depart, Enter, Leave, Transfer, Test, Gate, Assign, Link,
        Unlink, Logic,
    ]
};

/// All blocks, the common ones first: the order in which an abbreviation is tried.
pub fn blocks_by_use() -> impl Iterator<Item = BlockKind> {
    COMMON_BLOCKS.into_iter().chain(BlockKind::all().filter(|kind| !COMMON_BLOCKS.contains(kind)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Pattern {
    Server,
    MultiChannel,
    Timer,
    WaitingRoom,
    UserChain,
    TryElsePark,
    Breakdown,
    ForkJoin,
}

impl Pattern {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    pub fn name(self) -> Message {
        message!(format!("pattern-{}", <&str>::from(self)))
    }

    pub fn summary(self) -> Message {
        message!(format!("pattern-{}-summary", <&str>::from(self)))
    }

    /// The block whose symbol stands for it.
    pub fn emblem(self) -> BlockKind {
        match self {
            Self::Server => BlockKind::Seize,
            Self::MultiChannel => BlockKind::Enter,
            Self::Timer => BlockKind::Generate,
            Self::WaitingRoom => BlockKind::Test,
            Self::UserChain => BlockKind::Link,
            Self::TryElsePark => BlockKind::Transfer,
            Self::Breakdown => BlockKind::Funavail,
            Self::ForkJoin => BlockKind::Split,
        }
    }

    /// Its statements, with names that `document` does not use. `title` heads a pattern that is a segment by itself.
    ///
    /// A breakdown is of no use to a new facility, so it takes the one last seized at or above `near`.
    pub fn piece(self, document: &Document, near: Option<StatementId>, title: &str) -> Piece {
        let (names, template) = (Names::of(document), self.template());
        // Each `#` ends a name, and all the names of a pattern get the same number.
        let stems = || template.rsplit('#').skip(1).filter_map(|text| text.rsplit(|c: char| !c.is_alphabetic()).next());
        let mut suffixes = std::iter::once(String::new()).chain((2_u32..).map(|number| number.to_string()));
        let suffix = suffixes.find(|suffix| !stems().any(|stem| names.contains(&format!("{stem}{suffix}"))));
        let facility = last_operand_a(document, BlockKind::Seize, near).unwrap_or("Server");
        let text = template.replace('#', &suffix.unwrap_or_default()).replace("{facility}", facility);
        Piece::from_text(&text.replace("{title}", title))
    }

    fn template(self) -> &'static str {
        match self {
            Self::Server => {
                "QUEUE Line#
                 SEIZE Server#
                 DEPART Line#
                 ADVANCE 8,3
                 RELEASE Server#"
            }
            Self::MultiChannel => {
                "Pool# STORAGE 3
                 QUEUE Line#
                 ENTER Pool#
                 DEPART Line#
                 ADVANCE 24,8
                 LEAVE Pool#"
            }
            Self::Timer => {
                "* {title}
                 GENERATE 480
                 TERMINATE 1
                 START 1"
            }
            Self::WaitingRoom => {
                "TEST L Q$Line#,5,Lost#
                 QUEUE Line#
                 SEIZE Server#
                 DEPART Line#
                 ADVANCE 12,4
                 RELEASE Server#
                 ???
                 Lost# TERMINATE"
            }
            Self::UserChain => {
                "ASSIGN Need#,(Uniform(1,2,16))
                 LINK Line#,P$Need#,Serve#
                 Serve# SEIZE Server#
                 ADVANCE P$Need#
                 RELEASE Server#
                 UNLINK Line#,Serve#,1"
            }
            Self::TryElsePark => {
                "Pool# STORAGE 2
                 TRANSFER BOTH,Serve#,Park#
                 Park# LINK Line#,FIFO
                 Serve# ENTER Pool#
                 ADVANCE 18,6
                 LEAVE Pool#
                 UNLINK Line#,Serve#,1"
            }
            Self::Breakdown => {
                "* {title}
                 GENERATE ,,,1
                 Works# ADVANCE (Exponential(2,0,120))
                 FUNAVAIL {facility}
                 ADVANCE 15,5
                 FAVAIL {facility}
                 TRANSFER ,Works#"
            }
            Self::ForkJoin => {
                "SPLIT 1,Branch#
                 ADVANCE 6,2
                 Meet# ASSEMBLE 2
                 ???
                 Branch# ADVANCE 4,3
                 TRANSFER ,Meet#"
            }
        }
    }
}
