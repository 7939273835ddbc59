//! One run of the model, with its reports and the course of its queues and storages.

use std::collections::{BTreeMap, VecDeque};

use crate::diagnostic::Diagnostic;
use crate::drawing::chart::{Chart, Lines, Mark, Plot, Series, Style};
use crate::engine::results::Results;
use crate::engine::{Output, Simulation, View};
use crate::experiment::{Progress, Surroundings, single_run};
use crate::i18n::Locale;
use crate::language::EntityKind;
use crate::model::Document;
use crate::tr;

const MAX_REPORTS: usize = 12;
/// Past this many looks at the run, every other one is dropped and they are taken half as often.
const MAX_LOOKS: usize = 8_000;
/// The most entities of one kind that are plotted.
const MAX_LINES: usize = 5;
const PLOTTED: [EntityKind; 3] = [EntityKind::Queue, EntityKind::UserChain, EntityKind::Storage];

#[derive(Default)]
pub(super) struct Record {
    pub reports: VecDeque<Results>,
    pub dropped_reports: usize,
    /// The clock at each look.
    times: Vec<f64>,
    /// Each entity's name, and its content at each look.
    contents: BTreeMap<(EntityKind, u32), (String, Vec<u64>)>,
    /// There are two to this power block entries between looks.
    halvings: u32,
    next_look: u64,
}

impl Record {
    pub fn of(document: &Document, surroundings: Surroundings, progress: &Progress) -> Result<Self, Diagnostic> {
        let mut record = Self::default();
        let mut simulation = single_run(document, surroundings, progress, |simulation| {
            record.take_reports(simulation);
            if simulation.steps() >= record.next_look {
                record.look(simulation.view());
                record.next_look = simulation.steps() + (1 << record.halvings);
            }
            record.next_look - simulation.steps()
        })?;
        record.take_reports(&mut simulation);
        record.look(simulation.view());
        if record.reports.is_empty() {
            record.reports.push_back(simulation.view().results());
        }
        Ok(record)
    }

    fn take_reports(&mut self, simulation: &mut Simulation) {
        for output in simulation.take_outputs() {
            if let Output::Report(results) = output {
                self.reports.push_back(*results);
            }
            if self.reports.len() > MAX_REPORTS {
                self.reports.pop_front();
                self.dropped_reports += 1;
            }
        }
    }

    fn look(&mut self, view: View) {
        let clock = view.clock();
        // Only the last state of an instant lasts, and a CLEAR starts the plot anew.
        let kept = match self.times.last() {
            Some(&last) if last > clock => {
                self.halvings = 0;
                0
            }
            Some(&last) if last == clock => self.times.len() - 1,
            _ => self.times.len(),
        };
        self.times.truncate(kept);
        self.times.push(clock);
        for kind in PLOTTED {
            let known = |contents: &BTreeMap<_, _>| contents.range((kind, 0)..=(kind, u32::MAX)).count();
            if known(&self.contents) < MAX_LINES {
                for number in view.entities(kind).into_iter().take(MAX_LINES) {
                    if known(&self.contents) < MAX_LINES {
                        self.contents.entry((kind, number)).or_insert_with(|| (view.label(kind, number), Vec::new()));
                    }
                }
            }
        }
        for (&(kind, number), (_, contents)) in &mut self.contents {
            let content = match kind {
                EntityKind::Queue => view.queue_content(number),
                EntityKind::UserChain => view.user_chain(number).map(|chain| chain.size()),
                _ => view.storage(number).map(|storage| storage.used()),
            };
            contents.resize(kept, 0);
            contents.push(content.unwrap_or(0));
        }
        if self.times.len() > MAX_LOOKS {
            self.halvings += 1;
            halve(&mut self.times);
            self.contents.values_mut().for_each(|(_, contents)| halve(contents));
        }
    }

    /// The charts that have anything to show, each with its caption.
    pub fn plots(&self, locale: Locale) -> Vec<(Chart, String)> {
        let plot = |(key, of_storages): (&'static str, bool)| {
            let wanted = self.contents.iter().filter(|((kind, _), _)| (*kind == EntityKind::Storage) == of_storages);
            let series = wanted.enumerate().map(|(group, (_, (name, contents)))| {
                let marks = self.times.iter().zip(contents).map(|(&time, &content)| Mark::exact(time, content as f64));
                Series { name: name.clone(), style: Style::Steps, group, marks: marks.collect() }
            });
            let lines = Lines { series: series.collect(), ..Lines::default() };
            let title = tr!(locale, key);
            let caption =
                if self.halvings > 0 { tr!(locale, "word-plot-sampled", title = &title) } else { title.clone() };
            let (x_title, y_title) = (tr!(locale, "chart-time"), tr!(locale, "chart-content"));
            let has_course = self.times.len() > 1 && !lines.series.is_empty();
            has_course.then_some((Chart { title, x_title, y_title, plot: Plot::Lines(lines) }, caption))
        };
        [("chart-queues", false), ("chart-storages", true)].into_iter().filter_map(plot).collect()
    }
}

fn halve<T: Copy>(values: &mut Vec<T>) {
    *values = values.iter().copied().step_by(2).collect();
}
