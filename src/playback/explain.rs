//! "Why is it waiting?": one plain answer for a transact, from the live state of the run.

use super::{Listing, Standing, datum_text, figure_text};
use crate::diagnostic::Message;
use crate::engine::{TransactView, View, Whereabouts};
use crate::language::{BlockKind, EntityKind, Operator};
use crate::message;
use crate::syntax::{Block, Expr, parse_expression};

/// The most transacts, entities or blocks that one answer names in a row.
const MOST_NAMED: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub standing: Standing,
    /// The block that it waits at or in.
    pub block: u32,
    /// The answer, a sentence each, the most important first.
    pub lines: Vec<Message>,
    /// The blocks that could end the wait.
    pub helpers: Vec<Helper>,
    /// Transacts that are known to keep it waiting: holders of its resource, or its missing relatives.
    pub waits_for: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Helper {
    pub block: u32,
    /// The transact that is due at that block soonest, and when.
    pub due: Option<(u64, f64)>,
}

pub fn explain<'a>(view: View<'a>, listing: &'a Listing, transact: TransactView<'a>) -> Explanation {
    let whereabouts = transact.whereabouts();
    let block = super::Spot::of(transact).block();
    let answer = Explanation {
        standing: Standing::of(whereabouts),
        block,
        lines: Vec::new(),
        helpers: Vec::new(),
        waits_for: Vec::new(),
    };
    let mut inquiry = Inquiry { view, listing, transact, answer };
    match whereabouts {
        Whereabouts::Ready => inquiry.ready(),
        Whereabouts::Future { due } => inquiry.future(due),
        Whereabouts::DelayedAtFacility(facility) => inquiry.at_facility(facility, false),
        Whereabouts::Pending(facility) => inquiry.at_facility(facility, true),
        Whereabouts::DelayedAtStorage { storage, demand } => inquiry.at_storage(storage, demand),
        Whereabouts::Retrying => inquiry.blocked(),
        Whereabouts::OnUserChain(chain) => inquiry.parked(chain),
        Whereabouts::AwaitingFamily { missing } => inquiry.awaiting_family(missing),
        Whereabouts::Preempted { remaining } => inquiry.preempted(remaining),
    }
    inquiry.finish()
}

/// In a few words, why the TEST or GATE before a transact refuses it.
pub(super) fn refusal(view: View<'_>, listing: &Listing, transact: TransactView<'_>) -> Option<Message> {
    let block = listing.block(transact.next_block())?;
    if block.kind != BlockKind::Test {
        let (kind, number) = listing.entity(view, transact.next_block())?;
        return entity_state(view, listing, kind, number);
    }
    let (left, relation, right) = (block.operands.get(0), block.operator?, block.operands.get(1));
    // The side that changes is told first: `TEST G 3,Q$Line` reads "Q$Line = 5, needs < 3".
    let (left, relation, right) =
        if is_number(left) { (right, mirrored(relation), left) } else { (left, relation, right) };
    let [left, right] = [left, right].map(|operand| valued(view, listing, operand, transact));
    Some(message!("why-test", left = left, sign = relation.sign()?, right = right))
}

/// The state of an entity in a few words, such as "Door is reset".
fn entity_state(view: View<'_>, listing: &Listing, kind: EntityKind, number: u32) -> Option<Message> {
    let name = listing.name(view, kind, number);
    Some(match kind {
        EntityKind::Facility => match view.facility(number).map(|it| (it.is_available(), it.owner())) {
            Some((false, _)) => message!("why-unavailable", name = name),
            Some((true, Some(owner))) => message!("why-held", name = name, owner = owner.number()),
            _ => message!("why-idle", name = name),
        },
        EntityKind::Storage => match view.storage(number)? {
            storage if !storage.is_available() => message!("why-unavailable", name = name),
            storage => message!("why-in-use", name = name, used = storage.used(), capacity = storage.capacity()),
        },
        EntityKind::LogicSwitch if view.switch(number) == Some(true) => message!("why-set", name = name),
        EntityKind::LogicSwitch => message!("why-reset", name = name),
        EntityKind::Queue => message!("why-length", name = name, count = view.queue_content(number).unwrap_or(0)),
        EntityKind::UserChain => {
            message!("why-length", name = name, count = view.user_chain(number).map_or(0, |chain| chain.size()))
        }
        EntityKind::Savevalue => {
            let value = view.savevalue(number).map_or("0".to_owned(), |value| datum_text(&value));
            message!("why-value", name = name, value = value)
        }
        EntityKind::Block => {
            message!("why-length", name = listing.text(number), count = view.block_counts(number).current)
        }
        _ => return None,
    })
}

struct Inquiry<'a> {
    view: View<'a>,
    listing: &'a Listing,
    transact: TransactView<'a>,
    answer: Explanation,
}

impl<'a> Inquiry<'a> {
    fn ready(&mut self) {
        let block = self.listing.text(self.answer.block);
        let ready = self.view.current_events().take_while(|other| other.number() != self.transact.number());
        self.say(message!("why-ready", block = block, ahead = ready.count()));
    }

    fn future(&mut self, due: f64) {
        let key = if self.transact.current_block() == 0 { "why-unborn" } else { "why-advancing" };
        let (block, left) = (self.listing.text(self.answer.block), figure_text(due - self.view.clock()));
        self.say(message!(key, block = block, left = left, due = figure_text(due)));
    }

    fn at_facility(&mut self, number: u32, is_pending: bool) {
        let Some(facility) = self.view.facility(number) else { return };
        self.say_state(EntityKind::Facility, number);
        if let Some(owner) = facility.owner() {
            self.say_where(owner);
            self.answer.waits_for.extend(facility.is_available().then_some(owner.number()));
        }
        if is_pending {
            self.say(message!("why-pending"));
        }
        self.say_place(facility.pending().chain(facility.delayed()));
        let freeing: &[BlockKind] =
            if facility.is_available() { &[BlockKind::Release, BlockKind::Return] } else { &[BlockKind::Favail] };
        self.add_helpers(EntityKind::Facility, number, |block| freeing.contains(&block.kind));
    }

    fn at_storage(&mut self, number: u32, demand: Option<u64>) {
        let Some(storage) = self.view.storage(number) else { return };
        let name = self.listing.name(self.view, EntityKind::Storage, number);
        let written = self.listing.block(self.answer.block).map_or("", |enter| enter.operands.get(1));
        let needed =
            demand.map(|units| units.to_string()).or_else(|| self.listing.value(self.view, written, self.transact));
        let (needed, free) = (needed.unwrap_or(written.to_owned()), storage.capacity().saturating_sub(storage.used()));
        self.say(message!("why-storage", name = name, needed = needed, free = free));
        if !storage.is_available() {
            self.say_state(EntityKind::Storage, number);
        }

        let holding = self.listing.using_storage(self.view, number);
        let holds = |other: &TransactView<'_>| holding.contains(&other.current_block());
        let mut holders: Vec<u64> = self.view.transacts().filter(holds).map(|holder| holder.number()).collect();
        holders.sort_unstable();
        if !holders.is_empty() && storage.used() > 0 {
            self.say(message!("why-holders", count = holders.len(), holders = list(holders.iter().copied())));
            self.answer.waits_for.extend(holders.into_iter().take(MOST_NAMED));
        }
        self.say_place(storage.delayed());
        let freeing = if storage.is_available() { BlockKind::Leave } else { BlockKind::Savail };
        self.add_helpers(EntityKind::Storage, number, |block| block.kind == freeing);
    }

    fn blocked(&mut self) {
        let (number, text) = (self.answer.block, self.listing.text(self.answer.block));
        let block = self.listing.block(number);
        let mut shows_entities = true;
        match block.map(|block| (block, block.kind, block.operator)) {
            Some((test, BlockKind::Test, _)) => {
                self.answer.lines.extend(refusal(self.view, self.listing, self.transact));
                shows_entities = test.operands.iter().any(hides_entities);
            }
            Some((_, BlockKind::Gate, Some(condition))) => {
                let key = format!("why-needs-{}", <&str>::from(condition));
                self.say(message!("why-gate", block = text, needs = message!(key)));
            }
            Some((_, BlockKind::Transfer, _)) => self.say(message!("why-transfer", block = text)),
            _ => self.say(message!("why-refused", block = text)),
        }
        let awaited = self.transact.awaited_entities();
        for &(kind, entity) in awaited.iter().take(MOST_NAMED).filter(|_| shows_entities) {
            self.say_state(kind, entity);
        }
        if self.view.current_events().any(|woken| woken.number() == self.transact.number()) {
            self.say(message!("why-woken"));
        }

        let is_here =
            |other: &TransactView<'_>| other.whereabouts() == Whereabouts::Retrying && other.next_block() == number;
        let arrival = |transact: TransactView<'_>| (transact.since(), transact.number());
        let (count, ahead) = self.view.transacts().filter(is_here).fold((0_u64, 0_u64), |(count, ahead), other| {
            (count + 1, ahead + u64::from(arrival(other) < arrival(self.transact)))
        });
        self.say(message!("why-place", waited = self.waited(), place = ahead + 1, count = count));

        let condition = block.and_then(|block| block.operator).filter(|operator| operator.sign().is_none());
        let is_transfer = self.listing.kind(number) == Some(BlockKind::Transfer);
        for (kind, entity) in awaited {
            if kind == EntityKind::Block {
                self.answer.helpers.push(Helper { block: entity, due: None });
            }
            self.add_helpers(kind, entity, |block| match condition {
                Some(condition) => fulfils(block, condition),
                None if is_transfer => changes_entity(block) && !takes(block),
                None => changes_entity(block),
            });
        }
    }

    fn parked(&mut self, number: u32) {
        let Some(chain) = self.view.user_chain(number) else { return };
        let name = self.listing.name(self.view, EntityKind::UserChain, number);
        let place = chain.members().take_while(|other| other.number() != self.transact.number()).count() + 1;
        self.say(message!("why-parked", name = name, place = place, count = chain.size()));
        let link = self.transact.current_block();
        let order = self.listing.block(link).map(|link| link.operands.get(1).to_uppercase());
        let key = self.listing.chain_key(link).map(|key| valued(self.view, self.listing, key, self.transact));
        match (key, order.as_deref()) {
            (Some(key), Some("PR")) => self.say(message!("why-by-priority", key = key)),
            (Some(key), _) => self.say(message!("why-by-key", key = key)),
            (None, Some("FIFO")) => self.say(message!("why-fifo")),
            (None, Some("LIFO")) => self.say(message!("why-lifo")),
            _ => {}
        }
        self.say(message!("why-waited", waited = self.waited()));
        self.add_helpers(EntityKind::UserChain, number, |block| block.kind == BlockKind::Unlink);
    }

    fn awaiting_family(&mut self, missing: u64) {
        let (block, family) = (self.answer.block, self.transact.family());
        match self.listing.block(block).filter(|written| written.kind == BlockKind::Match) {
            Some(written) => self.say(message!("why-match", family = family, partner = written.operands.get(0))),
            None => {
                self.say(message!("why-family", block = self.listing.text(block), missing = missing, family = family))
            }
        }
        let waits_here = |other: &TransactView<'_>| {
            other.current_block() == block && matches!(other.whereabouts(), Whereabouts::AwaitingFamily { .. })
        };
        let mut away: Vec<_> = self.view.transacts().filter(|it| it.family() == family && !waits_here(it)).collect();
        away.sort_unstable_by_key(|relative| relative.number());
        for &relative in away.iter().take(MOST_NAMED) {
            self.say_where(relative);
            self.answer.waits_for.push(relative.number());
        }
        match away.len() {
            0 => self.say(message!("why-no-relatives")),
            count if count > MOST_NAMED => self.say(message!("why-more-relatives", count = count - MOST_NAMED)),
            _ => {}
        }
        self.say(message!("why-waited", waited = self.waited()));
    }

    fn preempted(&mut self, remaining: Option<f64>) {
        for number in self.transact.interrupted_at() {
            let name = self.listing.name(self.view, EntityKind::Facility, number);
            let facility = self.view.facility(number).filter(|facility| facility.is_available());
            match facility.and_then(|facility| facility.owner()) {
                Some(owner) => {
                    self.say(message!("why-preempted", name = name, owner = owner.number()));
                    self.say_where(owner);
                    self.answer.waits_for.push(owner.number());
                }
                None => self.say(message!("why-interrupted", name = name)),
            }
            let freeing: &[BlockKind] = if facility.is_some() { &[BlockKind::Return] } else { &[BlockKind::Favail] };
            self.add_helpers(EntityKind::Facility, number, |block| freeing.contains(&block.kind));
        }
        if let Some(remaining) = remaining {
            self.say(message!("why-remaining", left = figure_text(remaining)));
        }
    }

    /// Notes who is due at each helper, or says that there is none.
    fn finish(mut self) -> Explanation {
        let helpers = &mut self.answer.helpers;
        helpers.sort_by_key(|helper| helper.block);
        helpers.dedup();
        helpers.truncate(4 * MOST_NAMED);
        if !helpers.is_empty() {
            for other in self.view.transacts() {
                if let Whereabouts::Future { due } = other.whereabouts()
                    && let Ok(index) = helpers.binary_search_by_key(&other.next_block(), |helper| helper.block)
                    && helpers[index].due.is_none_or(|(_, soonest)| due < soonest)
                {
                    helpers[index].due = Some((other.number(), due));
                }
            }
        } else if matches!(self.answer.standing, Standing::Waiting | Standing::Parked) {
            self.say(message!("why-no-helper"));
        }
        self.answer
    }

    fn say(&mut self, line: Message) {
        self.answer.lines.push(line);
    }

    fn say_state(&mut self, kind: EntityKind, number: u32) {
        let state = entity_state(self.view, self.listing, kind, number);
        self.answer.lines.extend(state.map(|state| message!("why-sentence", text = state)));
    }

    fn say_where(&mut self, other: TransactView<'_>) {
        let block = self.listing.text(super::Spot::of(other).block());
        let transact = other.number();
        self.say(match other.whereabouts() {
            _ if transact == self.transact.number() => message!("why-itself"),
            Whereabouts::Future { due } => {
                message!("why-other-advancing", transact = transact, block = block, due = figure_text(due))
            }
            Whereabouts::Ready => message!("why-other-moving", transact = transact, block = block),
            _ => message!("why-other-waiting", transact = transact, block = block),
        });
    }

    fn say_place(&mut self, line: impl Iterator<Item = TransactView<'a>>) {
        let line: Vec<u64> = line.map(|waiter| waiter.number()).collect();
        let ahead = line.iter().take_while(|&&number| number != self.transact.number()).count();
        self.say(message!("why-place", waited = self.waited(), place = ahead + 1, count = line.len()));
        if ahead > 0 {
            self.say(message!("why-ahead", ahead = list(line[..ahead].iter().copied())));
        }
    }

    fn add_helpers(&mut self, kind: EntityKind, number: u32, helps: impl Fn(&Block) -> bool) {
        let users = self.listing.users(self.view, kind, number);
        let helping = users.filter(|&block| self.listing.block(block).is_some_and(&helps));
        self.answer.helpers.extend(helping.map(|block| Helper { block, due: None }));
    }

    /// How long it has been since it last moved or came out of an ADVANCE.
    fn waited(&self) -> String {
        figure_text(self.view.clock() - self.transact.since())
    }
}

/// An operand with its value now, such as `Q$Line = 5`. A number, or a value that cannot be read, stands alone.
fn valued(view: View<'_>, listing: &Listing, operand: &str, transact: TransactView<'_>) -> String {
    match listing.value(view, operand, transact).filter(|_| !is_number(operand)) {
        Some(value) => format!("{operand} = {value}"),
        None => operand.to_owned(),
    }
}

fn list(numbers: impl ExactSizeIterator<Item = u64>) -> String {
    let more = (numbers.len() > MOST_NAMED).then(|| "…".to_owned());
    numbers.take(MOST_NAMED).map(|number| number.to_string()).chain(more).collect::<Vec<_>>().join(", ")
}

fn is_number(operand: &str) -> bool {
    operand.parse::<f64>().is_ok_and(f64::is_finite)
}

/// Whether an operand reads entities that its text does not show with their values.
fn hides_entities(operand: &str) -> bool {
    use crate::language::Sna::{Bv, Fn, V};
    matches!(parse_expression(operand), Ok(Expr::Group(_) | Expr::Sna(V | Bv | Fn, _)))
}

fn mirrored(relation: Operator) -> Operator {
    match relation {
        Operator::Less => Operator::Greater,
        Operator::LessOrEqual => Operator::GreaterOrEqual,
        Operator::Greater => Operator::Less,
        Operator::GreaterOrEqual => Operator::LessOrEqual,
        same => same,
    }
}

/// Whether a block changes the entity in its operand A, rather than only looking at it.
fn changes_entity(block: &Block) -> bool {
    !matches!(block.kind, BlockKind::Gate | BlockKind::Examine | BlockKind::Scan | BlockKind::Match)
}

fn takes(block: &Block) -> bool {
    use BlockKind::*;
    matches!(block.kind, Seize | Preempt | Enter | Funavail | Sunavail)
}

/// Whether a block can make a GATE's condition on the same entity true.
fn fulfils(block: &Block, condition: Operator) -> bool {
    use BlockKind::*;
    match condition {
        Operator::Used => matches!(block.kind, Seize | Preempt),
        Operator::NotUsed | Operator::NotInterrupted => matches!(block.kind, Release | Return),
        Operator::Interrupted => block.kind == Preempt,
        Operator::FacilityAvailable => block.kind == Favail,
        Operator::FacilityUnavailable => block.kind == Funavail,
        Operator::StorageEmpty | Operator::StorageNotFull => block.kind == Leave,
        Operator::StorageNotEmpty | Operator::StorageFull => block.kind == Enter,
        Operator::StorageAvailable => block.kind == Savail,
        Operator::StorageUnavailable => block.kind == Sunavail,
        Operator::SwitchSet => block.kind == Logic && block.operator != Some(Operator::Reset),
        Operator::SwitchReset => block.kind == Logic && block.operator != Some(Operator::Set),
        _ => false,
    }
}
