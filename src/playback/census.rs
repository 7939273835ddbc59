//! Where every live transact stands at one moment: a few at each spot by name, and the rest as a count.

use rustc_hash::FxHashMap;

use super::Listing;
use super::explain::refusal;
use crate::diagnostic::Message;
use crate::engine::results::Datum;
use crate::engine::{TransactView, View, Whereabouts};
use crate::language::{BlockKind, EntityKind};

/// How many transacts are shown one by one before or in a block, and on the shelf of a user chain.
pub const SHOWN_IN_LANE: usize = 5;
pub const SHOWN_ON_SHELF: usize = 7;

/// A place where transacts stand, given by the number of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Spot {
    /// About to enter the block, or refused by it.
    Before(u32),
    /// Spending time or waiting in the block.
    Inside(u32),
    /// On a user chain, whose first member was put there by this LINK.
    Shelf { link: u32, chain: u32 },
    /// Due at this GENERATE later.
    Unborn(u32),
}

impl Spot {
    pub fn block(self) -> u32 {
        match self {
            Self::Before(block) | Self::Inside(block) | Self::Shelf { link: block, .. } | Self::Unborn(block) => block,
        }
    }

    /// Where a transact stands.
    pub fn of(transact: TransactView<'_>) -> Self {
        let (current, next) = (transact.current_block(), transact.next_block());
        match transact.whereabouts() {
            Whereabouts::OnUserChain(chain) => Self::Shelf { link: current, chain },
            Whereabouts::Future { .. } if current == 0 => Self::Unborn(next),
            Whereabouts::Future { .. } | Whereabouts::AwaitingFamily { .. } => Self::Inside(current),
            Whereabouts::Preempted { remaining: Some(_) } => Self::Inside(current),
            // TRANSFER BOTH and ALL hold a transact while they look for a way out.
            _ if next == current => Self::Inside(current),
            _ => Self::Before(next),
        }
    }
}

/// What a transact is doing. Each has its own shape and colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Standing {
    Moving,
    /// In an ADVANCE, or yet to be generated.
    Advancing,
    /// By a condition.
    Blocked,
    /// For a facility or a storage.
    Waiting,
    Parked,
    /// For its relatives.
    Assembling,
    Preempted,
}

impl Standing {
    pub fn of(whereabouts: Whereabouts) -> Self {
        match whereabouts {
            Whereabouts::Ready => Self::Moving,
            Whereabouts::Future { .. } => Self::Advancing,
            Whereabouts::Retrying => Self::Blocked,
            Whereabouts::DelayedAtFacility(_) | Whereabouts::Pending(_) | Whereabouts::DelayedAtStorage { .. } => {
                Self::Waiting
            }
            Whereabouts::OnUserChain(_) => Self::Parked,
            Whereabouts::AwaitingFamily { .. } => Self::Assembling,
            Whereabouts::Preempted { .. } => Self::Preempted,
        }
    }

    /// The key of its name, such as `run-standing-parked`.
    pub fn name_key(self) -> &'static str {
        match self {
            Self::Moving => "run-standing-moving",
            Self::Advancing => "run-standing-advancing",
            Self::Blocked => "run-standing-blocked",
            Self::Waiting => "run-standing-waiting",
            Self::Parked => "run-standing-parked",
            Self::Assembling => "run-standing-assembling",
            Self::Preempted => "run-standing-preempted",
        }
    }
}

/// What the colour of a transact tells.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Colouring {
    #[default]
    Standing,
    /// The GENERATE that it comes from.
    Origin,
    Priority,
    Family,
    /// The value of the parameter with this name or number.
    Parameter(String),
}

/// What the user is interested in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Focus {
    /// Never lost in a count.
    pub transact: Option<u64>,
    pub colouring: Colouring,
}

/// A transact that is shown by itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub number: u64,
    pub family: u64,
    pub standing: Standing,
    /// Transacts of one class have one colour. `None` when they are coloured by standing, or it has no such value.
    pub class: Option<i64>,
    /// When it came to its block, and when its time there ends.
    pub stay: Option<(f64, f64)>,
    /// The value that decided its place on a user chain.
    pub key: Option<String>,
}

/// The transacts at one spot.
#[derive(Clone, Debug, PartialEq)]
pub struct Crowd {
    pub spot: Spot,
    /// The first in line.
    pub shown: Vec<Member>,
    /// All of them, the shown included.
    pub count: u64,
    /// How many of them are ready to move. They stand first.
    pub ready: u64,
    /// In a few words, why the first that is blocked is.
    pub reason: Option<Message>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Census {
    /// By ascending spot.
    pub crowds: Vec<Crowd>,
}

impl Census {
    pub fn take(view: View<'_>, listing: &Listing, focus: &Focus) -> Self {
        let mut lines = Lines::new(listing.block_count());
        // Each chain is walked in its own order, so that the picture shows who goes first.
        view.current_events().filter(|it| it.whereabouts() == Whereabouts::Ready).for_each(|it| lines.append(it));
        for facility in view.entities(EntityKind::Facility).into_iter().filter_map(|number| view.facility(number)) {
            facility.pending().chain(facility.delayed()).for_each(|it| lines.append(it));
        }
        for storage in view.entities(EntityKind::Storage).into_iter().filter_map(|number| view.storage(number)) {
            storage.delayed().for_each(|it| lines.append(it));
        }
        for transact in view.transacts() {
            use Whereabouts::*;
            if matches!(transact.whereabouts(), Future { .. } | Retrying | AwaitingFamily { .. } | Preempted { .. }) {
                lines.insert_by_arrival(transact);
            }
        }
        let mut lines: Vec<Line<'_>> = lines.lines;
        lines.extend(view.entities(EntityKind::UserChain).into_iter().filter_map(|chain| shelf(view, chain)));
        if let Some(chosen) = focus.transact.and_then(|number| view.transact(number)) {
            show_in_its_line(&mut lines, chosen);
        }

        let classifier = Classifier::new(view, listing, &focus.colouring);
        let member = |transact: TransactView<'_>| {
            let whereabouts = transact.whereabouts();
            let key = listing.chain_key(transact.current_block());
            let key = key.filter(|_| matches!(whereabouts, Whereabouts::OnUserChain(_)));
            Member {
                number: transact.number(),
                family: transact.family(),
                standing: Standing::of(whereabouts),
                class: classifier.class(transact),
                stay: if let Whereabouts::Future { due } = whereabouts { Some((transact.since(), due)) } else { None },
                key: key.and_then(|key| listing.value(view, key, transact)),
            }
        };
        let is_blocked = |transact: &&TransactView<'_>| transact.whereabouts() == Whereabouts::Retrying;
        let crowd = |line: Line<'_>| Crowd {
            spot: line.spot,
            reason: line.first.iter().find(is_blocked).and_then(|&blocked| refusal(view, listing, blocked)),
            shown: line.first.into_iter().map(member).collect(),
            count: line.count,
            ready: line.ready,
        };
        let mut crowds: Vec<Crowd> = lines.into_iter().map(crowd).collect();
        crowds.sort_by_key(|crowd| crowd.spot);
        Self { crowds }
    }
}

struct Line<'a> {
    spot: Spot,
    first: Vec<TransactView<'a>>,
    /// How many of `first` have their places from a chain.
    fixed: usize,
    count: u64,
    ready: u64,
}

struct Lines<'a> {
    lines: Vec<Line<'a>>,
    /// For each block and kind of spot, an index into `lines`.
    indices: Vec<[Option<u32>; 3]>,
}

impl<'a> Lines<'a> {
    fn new(blocks: u32) -> Self {
        Self { lines: Vec::new(), indices: vec![[None; 3]; blocks as usize + 1] }
    }

    fn count_in(&mut self, transact: TransactView<'a>) -> &mut Line<'a> {
        let spot = Spot::of(transact);
        let kind = match spot {
            Spot::Before(_) => 0,
            Spot::Inside(_) => 1,
            _ => 2,
        };
        // A transact that has run off the end of the listing is counted at block 0.
        let block = Some(spot.block() as usize).filter(|&block| block < self.indices.len()).unwrap_or(0);
        let index = *self.indices[block][kind].get_or_insert_with(|| {
            self.lines.push(Line { spot, first: Vec::new(), fixed: 0, count: 0, ready: 0 });
            self.lines.len() as u32 - 1
        });
        let line = &mut self.lines[index as usize];
        line.count += 1;
        line
    }

    fn append(&mut self, transact: TransactView<'a>) {
        let line = self.count_in(transact);
        line.ready += u64::from(transact.whereabouts() == Whereabouts::Ready);
        if line.first.len() < SHOWN_IN_LANE {
            line.first.push(transact);
            line.fixed += 1;
        }
    }

    fn insert_by_arrival(&mut self, transact: TransactView<'a>) {
        let line = self.count_in(transact);
        let arrival = |transact: TransactView<'_>| (transact.since(), transact.number());
        let comes_before = |other: &TransactView<'_>| arrival(transact) < arrival(*other);
        let is_full = line.first.len() == SHOWN_IN_LANE;
        if is_full && !line.first[line.fixed..].last().is_some_and(comes_before) {
            return;
        }
        let place = line.fixed + line.first[line.fixed..].partition_point(|other| !comes_before(other));
        line.first.insert(place, transact);
        line.first.truncate(SHOWN_IN_LANE);
    }
}

fn shelf(view: View<'_>, chain: u32) -> Option<Line<'_>> {
    let members = view.user_chain(chain)?;
    let first: Vec<_> = members.members().take(SHOWN_ON_SHELF).collect();
    let spot = Spot::Shelf { link: first.first()?.current_block(), chain };
    Some(Line { spot, fixed: first.len(), first, count: members.size(), ready: 0 })
}

/// Gives a transact the last place in its line, if it would otherwise be only counted.
fn show_in_its_line<'a>(lines: &mut [Line<'a>], chosen: TransactView<'a>) {
    let is_its_line = |line: &&mut Line<'_>| match (line.spot, Spot::of(chosen)) {
        (Spot::Shelf { chain, .. }, Spot::Shelf { chain: its, .. }) => chain == its,
        (spot, its) => spot == its,
    };
    if let Some(line) = lines.iter_mut().find(is_its_line)
        && line.first.iter().all(|shown| shown.number() != chosen.number())
        && let Some(last) = line.first.last_mut()
    {
        *last = chosen;
    }
}

/// A colouring made ready for one census.
enum Classifier {
    None,
    /// The GENERATE blocks, counted from 0.
    Origin(FxHashMap<u32, i64>),
    Priority,
    Family,
    Parameter(u32),
}

impl Classifier {
    fn new(view: View<'_>, listing: &Listing, colouring: &Colouring) -> Self {
        match colouring {
            Colouring::Standing => Self::None,
            Colouring::Origin => {
                let blocks = 1..=listing.block_count();
                Self::Origin(
                    blocks.filter(|&block| listing.kind(block) == Some(BlockKind::Generate)).zip(0..).collect(),
                )
            }
            Colouring::Priority => Self::Priority,
            Colouring::Family => Self::Family,
            Colouring::Parameter(name) => {
                let name = name.trim();
                name.parse().ok().or_else(|| view.number_of(name)).map_or(Self::None, Self::Parameter)
            }
        }
    }

    fn class(&self, transact: TransactView<'_>) -> Option<i64> {
        match self {
            Self::None => None,
            Self::Origin(origins) => origins.get(&transact.origin()).copied(),
            Self::Priority => Some(transact.priority().into()),
            Self::Family => Some(transact.family() as i64),
            Self::Parameter(number) => match transact.parameter(*number)? {
                Datum::Number(value) => Some(value as i64),
                Datum::Text(text) => Some(text.bytes().map(i64::from).sum()),
                Datum::Unspecified => None,
            },
        }
    }
}
