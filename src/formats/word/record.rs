//! One run of the model, with its reports and the course of its queues and storages.

use std::collections::VecDeque;

use crate::diagnostic::Diagnostic;
use crate::drawing::chart::{Chart, Lines, Mark, Plot, Series, Style};
use crate::engine::results::Results;
use crate::engine::{Event, Observer, Output, View};
use crate::experiment::{Progress, Surroundings, single_run};
use crate::i18n::Locale;
use crate::language::EntityKind;
use crate::model::Document;
use crate::{playback, tr};

const MAX_REPORTS: usize = 12;
/// The most entities of one kind that are plotted.
const MAX_LINES: usize = 4;
/// Enough for every column of a plot to keep its highest and lowest value.
const SAMPLES: usize = 8_000;

pub(super) struct Record {
    pub reports: VecDeque<Results>,
    pub dropped_reports: usize,
    courses: Courses,
}

struct Courses {
    all: Vec<Course>,
    /// How many entities could have had one.
    candidates: usize,
    end: f64,
}

struct Course {
    kind: EntityKind,
    number: u32,
    name: String,
    contents: playback::Series,
}

impl Record {
    /// Entities come into being during a run, so it is made once to find them and once more to watch them.
    pub fn of(document: &Document, surroundings: Surroundings, progress: &Progress) -> Result<Self, Diagnostic> {
        let (mut reports, mut dropped_reports) = (VecDeque::new(), 0);
        let simulation = single_run(document, surroundings, progress, None, |output| {
            if let Output::Report(results) = output {
                reports.push_back(*results);
            }
            if reports.len() > MAX_REPORTS {
                reports.pop_front();
                dropped_reports += 1;
            }
        })?;
        let view = simulation.view();
        if reports.is_empty() {
            reports.push_back(view.results());
        }
        let mut courses = Courses::of(view);
        if !courses.all.is_empty() {
            single_run(document, surroundings, progress, Some(&mut courses), drop)?;
        }
        Ok(Self { reports, dropped_reports, courses })
    }

    /// How many entities are plotted, and how many there are of their kinds.
    pub fn plotted(&self) -> (usize, usize) {
        (self.courses.all.len(), self.courses.candidates)
    }

    /// The charts that have anything to show.
    pub fn plots(&self, locale: Locale) -> Vec<Chart> {
        let plot = |(key, of_storages): (&'static str, bool)| {
            let wanted = self.courses.all.iter().filter(|course| (course.kind == EntityKind::Storage) == of_storages);
            let series = wanted.enumerate().filter_map(|(group, course)| {
                let samples = course.contents.samples();
                let end = Mark::exact(self.courses.end, samples.last()?.value);
                let marks = samples.iter().map(|sample| Mark::exact(sample.time, sample.value)).chain([end]).collect();
                Some(Series { name: course.name.clone(), style: Style::Steps, group, marks })
            });
            let lines = Lines { series: series.collect(), ..Lines::default() };
            let (x_title, y_title) = (tr!(locale, "chart-time"), tr!(locale, "chart-content"));
            (!lines.series.is_empty()).then(|| Chart {
                title: tr!(locale, key),
                x_title,
                y_title,
                plot: Plot::Lines(lines),
            })
        };
        [("chart-queues", false), ("chart-storages", true)].into_iter().filter_map(plot).collect()
    }
}

impl Courses {
    fn of(view: View) -> Self {
        let of_kind = |kind| {
            let course = move |number| Course {
                kind,
                number,
                name: view.label(kind, number),
                contents: playback::Series::new(SAMPLES),
            };
            view.entities(kind).into_iter().take(MAX_LINES).map(course)
        };
        let kinds = [EntityKind::Queue, EntityKind::UserChain, EntityKind::Storage];
        let candidates = kinds.into_iter().map(|kind| view.entities(kind).len()).sum();
        Self { all: kinds.into_iter().flat_map(of_kind).collect(), candidates, end: view.clock() }
    }
}

impl Observer for Courses {
    /// Only the content that an instant ends with lasts any time. A CLEAR starts the plot anew.
    fn notify(&mut self, event: Event, view: View<'_>) {
        match event {
            Event::ClockMoved { from, .. } => {
                for Course { kind, number, contents, .. } in &mut self.all {
                    let content = match kind {
                        EntityKind::Queue => view.queue_content(*number),
                        EntityKind::UserChain => view.user_chain(*number).map(|chain| chain.size()),
                        _ => view.storage(*number).map(|storage| storage.used()),
                    };
                    contents.push(from, content.unwrap_or(0) as f64);
                }
            }
            Event::Cleared => self.all.iter_mut().for_each(|course| course.contents = playback::Series::new(SAMPLES)),
            _ => {}
        }
    }
}
