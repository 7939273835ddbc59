//! The document to hand in: diagram, entities, listing, report, histograms, plots and experiment in one Word file.
//!
//! The model is run here, from the same document that is drawn and listed, so the parts cannot disagree.

mod entities;
mod pages;
mod record;

use pages::Pages;
use record::Record;

use crate::diagnostic::Message;
use crate::drawing::chart::{Chart, EXPORT_SIZE};
use crate::drawing::{self, Theme};
use crate::engine::results::Results;
use crate::experiment::{Outcome, Progress, Sheet, Study, Surroundings};
use crate::i18n::Locale;
use crate::model::Document;
use crate::report::{self, Section};
use crate::{message, tr};

/// The most rows of one table. Word slows to a crawl long before a report's tables reach their own limits.
pub const MAX_ROWS: usize = 1_000;
/// The most rows of the events chains and their parameters, which nobody reads to the end.
const MAX_TRANSACT_ROWS: usize = 30;
const MAX_HISTOGRAMS: usize = 24;
/// So many responses fit side by side in a table.
const RESPONSES_ACROSS: usize = 2;

/// What goes into the document.
pub struct HandIn<'a> {
    pub document: &'a Document,
    /// The model's name, for the title.
    pub name: &'a str,
    pub locale: Locale,
    pub theme: &'a Theme,
    pub surroundings: Surroundings<'a>,
    /// The outcome of this very model and plan, if there is one already. Otherwise the experiment is run.
    pub outcome: Option<&'a Outcome>,
}

pub struct Written {
    pub bytes: Vec<u8>,
    /// Why the report or the experiment is missing. The document says so too.
    pub omissions: Vec<Message>,
}

/// Fails if `progress` is cancelled meanwhile.
pub fn write(hand_in: &HandIn, progress: &Progress) -> Result<Written, Message> {
    let HandIn { document, locale, surroundings, .. } = *hand_in;
    let mut writer = Writer { hand_in, locale, pages: Pages::new(), figures: 0, tables: 0, omissions: Vec::new() };
    writer.pages.title(&tr!(locale, "word-title", name = hand_in.name));
    writer.diagram(progress)?;
    writer.entities();
    writer.listing();
    match Record::of(document, surroundings, progress) {
        Ok(record) => writer.run(&record)?,
        Err(fault) => writer.omit("word-report", message!("word-no-report", cause = fault.message)),
    }
    let plan = &document.experiment;
    if let Some(outcome) = hand_in.outcome {
        writer.experiment(outcome)?;
    } else if !plan.factors.is_empty() || !plan.responses.is_empty() {
        match Study::new(document, plan, surroundings).and_then(|study| study.run(None, progress)) {
            Ok(outcome) => writer.experiment(&outcome)?,
            Err(fault) => writer.omit("word-experiment", message!("word-no-experiment", cause = fault.message)),
        }
    }
    progress.check()?;
    Ok(Written { bytes: writer.pages.pack()?, omissions: writer.omissions })
}

struct Writer<'a> {
    hand_in: &'a HandIn<'a>,
    locale: Locale,
    pages: Pages,
    /// How many have been numbered so far.
    figures: usize,
    tables: usize,
    omissions: Vec<Message>,
}

impl Writer<'_> {
    fn diagram(&mut self, progress: &Progress) -> Result<(), Message> {
        let parts = drawing::pages(self.hand_in.document, self.hand_in.theme, self.locale);
        self.heading("word-diagram");
        for (index, part) in parts.iter().enumerate() {
            progress.check()?;
            let key = if parts.len() == 1 { "word-diagram" } else { "word-diagram-part" };
            self.figure(part, tr!(self.locale, key, part = index + 1, parts = parts.len()))?;
        }
        Ok(())
    }

    fn entities(&mut self) {
        let sheet = entities::sheet(self.hand_in.document, self.locale);
        if !sheet.rows.is_empty() {
            self.heading("word-entities");
            self.table(sheet);
        }
    }

    fn listing(&mut self) {
        self.heading("word-listing");
        self.pages.listing(&self.hand_in.document.to_text().0);
        let Surroundings { commands, settings, .. } = self.hand_in.surroundings;
        let settings = settings.iter().map(|(name, value)| format!("{name} = {value}"));
        let changes: Vec<String> = settings.chain(commands.iter().cloned()).collect();
        if !changes.is_empty() {
            self.pages.paragraph(&tr!(self.locale, "word-listing-changes", changes = changes.join("; ")));
        }
    }

    fn run(&mut self, record: &Record) -> Result<(), Message> {
        self.heading("word-report");
        if record.dropped_reports > 0 {
            self.pages.note(&tr!(self.locale, "word-reports-cut", count = record.reports.len()));
        }
        for (number, results) in (record.dropped_reports + 1..).zip(&record.reports) {
            if record.reports.len() > 1 {
                self.pages.subheading(&tr!(self.locale, "word-report-number", number = number));
            }
            for table in report::first_rows(results, MAX_ROWS) {
                let is_of_transacts =
                    matches!(table.section, Section::CurrentEvents | Section::FutureEvents | Section::Parameters);
                let mut sheet = Sheet::of_report(&table, self.locale);
                if is_of_transacts {
                    sheet.rows.truncate(MAX_TRANSACT_ROWS);
                }
                self.start_of_table(sheet, table.row_count);
            }
        }
        record.reports.back().map_or(Ok(()), |results| self.histograms(results))?;
        for (index, chart) in record.plots(self.locale).into_iter().enumerate() {
            if index == 0 {
                self.heading("word-plots");
            }
            self.chart(&chart, chart.title.clone())?;
        }
        let (plotted, count) = record.plotted();
        self.note_cut("word-lines-cut", plotted, count);
        Ok(())
    }

    fn histograms(&mut self, results: &Results) -> Result<(), Message> {
        let filled: Vec<_> =
            results.tables.iter().filter(|table| table.frequencies.iter().any(|&count| count > 0)).collect();
        if !filled.is_empty() {
            self.heading("word-histograms");
        }
        for table in filled.iter().take(MAX_HISTOGRAMS) {
            self.chart(&Chart::of_table(table, self.locale), tr!(self.locale, "word-histogram", name = &table.name))?;
        }
        self.note_cut("word-charts-cut", MAX_HISTOGRAMS, filled.len());
        Ok(())
    }

    fn experiment(&mut self, outcome: &Outcome) -> Result<(), Message> {
        let locale = self.locale;
        self.heading("word-experiment");
        for sentences in [outcome.method(), outcome.verdict()].into_iter().filter(|sentences| !sentences.is_empty()) {
            self.pages.paragraph(&sentences.iter().map(|sentence| locale.text(sentence)).collect::<Vec<_>>().join(" "));
        }
        let troubles = outcome.troubles();
        troubles.iter().take(MAX_ROWS).for_each(|trouble| self.pages.note(&locale.text(&trouble.message)));
        self.note_cut("word-troubles-cut", MAX_ROWS, troubles.len());
        let responses = outcome.plan.responses.len();
        for first in (0..responses).step_by(RESPONSES_ACROSS) {
            self.table(outcome.results_sheet(first..responses.min(first + RESPONSES_ACROSS), locale));
        }
        for response in 0..responses {
            let caption = outcome.caption(response, locale);
            self.pages.subheading(&caption);
            let mut slice = outcome.default_slice(response);
            for is_heat_map in [false, true].into_iter().take(1 + usize::from(slice.by.is_some())) {
                slice.is_heat_map = is_heat_map;
                self.chart(&outcome.chart(&slice, locale), caption.clone())?;
            }
            if let Ok(sheet) = outcome.anova_sheet(response, locale) {
                self.table(sheet);
                if response == 0 {
                    self.pages.note(&tr!(locale, "anova-sheet-note"));
                }
            }
        }
        Ok(())
    }

    fn omit(&mut self, heading: &'static str, reason: Message) {
        self.heading(heading);
        self.pages.paragraph(&self.locale.text(&reason));
        self.omissions.push(reason);
    }

    fn heading(&mut self, key: &'static str) {
        self.pages.heading(&tr!(self.locale, key));
    }

    fn chart(&mut self, chart: &Chart, caption: String) -> Result<(), Message> {
        self.figure(&chart.picture(EXPORT_SIZE, self.hand_in.theme), caption)
    }

    fn figure(&mut self, picture: &drawing::Picture, caption: String) -> Result<(), Message> {
        self.figures += 1;
        self.pages.picture(picture, &tr!(self.locale, "word-figure", number = self.figures, caption = caption))
    }

    fn table(&mut self, sheet: Sheet) {
        let count = sheet.rows.len();
        self.start_of_table(sheet, count);
    }

    /// `sheet` has the first rows of a table of `count`.
    fn start_of_table(&mut self, mut sheet: Sheet, count: usize) {
        self.tables += 1;
        sheet.rows.truncate(MAX_ROWS);
        self.pages.table(&sheet, &tr!(self.locale, "word-table", number = self.tables, caption = &sheet.title));
        self.note_cut("word-rows-cut", sheet.rows.len(), count);
    }

    fn note_cut(&mut self, key: &'static str, shown: usize, count: usize) {
        if count > shown {
            self.pages.note(&tr!(self.locale, key, shown = shown, count = count));
        }
    }
}
