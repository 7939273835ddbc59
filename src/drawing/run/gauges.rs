//! What each block shows of the run: its count of entries, and the state of its facility, storage, switch or value.

use rustc_hash::FxHashMap;

use super::Scene;
use crate::diagnostic::Message;
use crate::drawing::{Color, Drawing, Paint, Stroke};
use crate::geometry::{Point, Rect};
use crate::language::{BlockKind, EntityKind};
use crate::layout::{Align, Font, Node, Text};
use crate::message;
use crate::playback::datum_text;

const SIZE: f32 = 11.0;
const BAR_WIDTH: f32 = 96.0;
const BAR_HEIGHT: f32 = 7.0;

/// A storage of up to this capacity shows each unit.
const MOST_UNITS_SHOWN: u64 = 16;

const MOST_QUEUES_SHOWN: usize = 6;

pub(super) fn draw(scene: &Scene<'_>, drawing: &mut Drawing) {
    let (view, listing) = (scene.playback.view(), scene.playback.listing());
    let mut computed = FxHashMap::default();
    for node in scene.diagram.nodes_seen_in(scene.visible) {
        let Some(block) = listing.number(node.id) else { continue };
        draw_count(scene, node, view.block_counts(block).entries, drawing);
        let mut gauge = Gauge { scene, node, drawing };
        // An entity whose name has no number yet has not been touched.
        let number = listing.entity(view, block).map(|(_, number)| number);
        let operator = node.figure.statement.block().and_then(|block| block.operator);
        let is_switch = operator.and_then(|operator| operator.entity()) == Some(EntityKind::LogicSwitch);
        match node.figure.kind() {
            kind if listing.has_computed_entity(block) => {
                let entity = match kind {
                    BlockKind::Seize | BlockKind::Preempt => EntityKind::Facility,
                    BlockKind::Enter => EntityKind::Storage,
                    BlockKind::Queue => EntityKind::Queue,
                    _ => continue,
                };
                gauge.several(
                    entity,
                    computed.entry(kind).or_insert_with(|| listing.computed_entities(view, kind, entity)),
                );
            }
            BlockKind::Seize | BlockKind::Preempt => gauge.facility(number),
            BlockKind::Enter => gauge.storage(number),
            BlockKind::Queue => {
                let count = number.and_then(|number| view.queue_content(number)).unwrap_or(0);
                gauge.words(0.0, 0.0, &message!("run-gauge-queue", count = count), scene.theme.muted);
            }
            BlockKind::Logic => gauge.lamp(number.and_then(|number| view.switch(number))),
            BlockKind::Gate if is_switch => gauge.lamp(number.and_then(|number| view.switch(number))),
            BlockKind::Savevalue => {
                let value = number.and_then(|number| view.savevalue(number));
                gauge.value(&value.map_or("0".to_owned(), |value| datum_text(&value)));
            }
            _ => {}
        }
    }
}

fn draw_count(scene: &Scene<'_>, node: &Node, entries: u64, drawing: &mut Drawing) {
    if entries == 0 {
        return;
    }
    // The layout leaves room for six digits.
    let text = match entries {
        ..1_000_000 => entries.to_string(),
        1_000_000..100_000_000 => format!("{}.{}M", entries / 1_000_000, entries / 100_000 % 10),
        _ => format!("{}M", entries / 1_000_000),
    };
    let count = Text::new(text, node.count_anchor(), Align::Right, Font::Sans, SIZE);
    // A long count can reach a wire that passes by.
    drawing.rect(count.bounds(), 2.0, Paint::fill(scene.theme.surface.faded(0.85)));
    drawing.write(count, scene.theme.muted);
}

struct Gauge<'a, 'b> {
    scene: &'a Scene<'b>,
    node: &'a Node,
    drawing: &'a mut Drawing,
}

impl Gauge<'_, '_> {
    fn facility(&mut self, number: Option<u32>) {
        let theme = self.scene.theme;
        let facility = number.and_then(|number| self.scene.playback.view().facility(number));
        let load = facility.map_or(0.0, |facility| facility.utilization());
        let is_available = facility.is_none_or(|facility| facility.is_available());
        let state = match facility.and_then(|facility| facility.owner()) {
            _ if !is_available => message!("run-gauge-unavailable"),
            Some(owner) => message!("run-gauge-held", owner = owner.number()),
            None => message!("run-gauge-idle"),
        };
        self.bar(0.0, BAR_WIDTH, load as f32, is_available);
        let words = message!("run-gauge-load", state = state, percent = (100.0 * load).round());
        self.words(0.0, 8.0, &words, if is_available { theme.muted } else { theme.error });
    }

    fn storage(&mut self, number: Option<u32>) {
        let Some(storage) = number.and_then(|number| self.scene.playback.view().storage(number)) else { return };
        let (used, capacity, is_available) = (storage.used(), storage.capacity(), storage.is_available());
        if capacity <= MOST_UNITS_SHOWN {
            let pitch = (BAR_WIDTH + 2.0) / capacity as f32;
            for unit in 0..capacity {
                self.bar(pitch * unit as f32, pitch - 2.0, f32::from(unit < used), is_available);
            }
        } else {
            self.bar(0.0, BAR_WIDTH, used as f32 / capacity as f32, is_available);
        }
        let state = match is_available {
            true => message!("run-gauge-units", used = used, capacity = capacity),
            false => message!("run-gauge-unavailable"),
        };
        let words = message!("run-gauge-load", state = state, percent = (100.0 * storage.utilization()).round());
        self.words(0.0, 8.0, &words, if is_available { self.scene.theme.muted } else { self.scene.theme.error });
    }

    /// A short bar of the load of each facility or storage, or the length of each queue.
    fn several(&mut self, kind: EntityKind, numbers: &[u32]) {
        let (view, muted) = (self.scene.playback.view(), self.scene.theme.muted);
        if numbers.is_empty() {
            return;
        }
        if kind == EntityKind::Queue {
            let lengths = numbers.iter().take(MOST_QUEUES_SHOWN).filter_map(|&number| view.queue_content(number));
            let more = (numbers.len() > MOST_QUEUES_SHOWN).then(|| "…".to_owned());
            let lengths: Vec<String> = lengths.map(|length| length.to_string()).chain(more).collect();
            return self.words(0.0, 0.0, &message!("run-gauge-queues", lengths = lengths.join(" · ")), muted);
        }
        let state = |&number: &u32| match kind {
            EntityKind::Facility => {
                view.facility(number).map(|it| (it.utilization(), it.owner().is_some(), it.is_available()))
            }
            _ => view.storage(number).map(|it| (it.utilization(), it.used() > 0, it.is_available())),
        };
        let states: Vec<_> = numbers.iter().filter_map(state).collect();
        let load = states.iter().map(|(load, ..)| load).sum::<f64>() / states.len() as f64;
        let bars = if states.len() as u64 <= MOST_UNITS_SHOWN { &states[..] } else { &[(load, true, true)] };
        let pitch = (BAR_WIDTH + 2.0) / bars.len() as f32;
        for (index, &(load, _, is_available)) in bars.iter().enumerate() {
            self.bar(pitch * index as f32, pitch - 2.0, load as f32, is_available);
        }
        let used = states.iter().filter(|(_, is_used, _)| *is_used).count();
        let state = message!("run-gauge-units", used = used, capacity = states.len());
        self.words(0.0, 8.0, &message!("run-gauge-load", state = state, percent = (100.0 * load).round()), muted);
    }

    fn lamp(&mut self, is_set: Option<bool>) {
        let (theme, center) = (self.scene.theme, self.at(11.0, 0.0));
        if is_set == Some(true) {
            self.drawing.circle(center, 11.0, Paint::fill(theme.success.faded(0.22)));
            self.drawing.circle(center, 7.0, Paint::fill(theme.success));
            self.words(26.0, 0.0, &message!("run-gauge-set"), theme.success);
        } else {
            self.drawing.circle(center, 6.5, Paint::new(theme.surface, Stroke::solid(theme.wire, 1.5)));
            self.words(26.0, 0.0, &message!("run-gauge-reset"), theme.muted);
        }
    }

    fn value(&mut self, value: &str) {
        let (theme, width) = (self.scene.theme, Font::Mono.width(value, 12.0) + 14.0);
        self.drawing.rect(Rect::from_size(self.at(0.0, -10.0), width, 20.0), 5.0, Paint::fill(theme.inset));
        self.drawing.text(value, self.at(7.0, 0.0), Align::Left, Font::Mono, 12.0, theme.text);
    }

    fn bar(&mut self, left: f32, width: f32, share: f32, is_available: bool) {
        let (theme, corner) = (self.scene.theme, self.at(left, -2.0 - BAR_HEIGHT));
        let color = if is_available { theme.block(BlockKind::Seize).line } else { theme.error };
        self.drawing.rect(Rect::from_size(corner, width, BAR_HEIGHT), 2.5, Paint::fill(theme.border));
        if share > 0.0 {
            self.drawing.rect(Rect::from_size(corner, width * share.min(1.0), BAR_HEIGHT), 2.5, Paint::fill(color));
        }
    }

    fn words(&mut self, x: f32, y: f32, words: &Message, color: Color) {
        self.drawing.text(self.scene.locale.text(words), self.at(x, y), Align::Left, Font::Sans, SIZE, color);
    }

    /// Measured from the middle of the left edge of the block's lane.
    fn at(&self, x: f32, y: f32) -> Point {
        let lane = self.node.inside_lane();
        Point::new(lane.min.x + x, lane.center().y + y)
    }
}
