//! Keeps a copy of unsaved work on disk as it changes, and offers the copies that a crash left behind.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align, Label, Layout, ScrollArea};
use serde::{Deserialize, Serialize};

use super::Origin;
use crate::diagnostic::Message;
use crate::formats::{self, Kind, Opened};
use crate::i18n::Locale;
use crate::model::Document;
use crate::platform::desktop::recovery::Slot;
use crate::platform::desktop::{Job, JobState};
use crate::ui::notices::Notice;
use crate::ui::workspace::Workspace;
use crate::ui::{style, widgets};
use crate::{message, tr};

/// The least time between two copies, and so about the most work that a crash can cost.
const SECONDS_BETWEEN_COPIES: f64 = 0.5;

/// What a copy holds.
#[derive(Serialize, Deserialize)]
pub(super) struct Work {
    pub name: String,
    pub path: Option<PathBuf>,
    pub origin: Origin,
    /// The text of a diagram file.
    diagram: String,
}

/// The work of a window that is gone. No other window is offered it while this value lives.
pub struct Abandoned {
    slot: Slot,
    work: Work,
}

impl Abandoned {
    pub(super) fn document(&self) -> Result<Document, Message> {
        match formats::open(self.work.diagram.as_bytes())? {
            Opened::Model(model) => Ok(model.document),
            Opened::Program(_) => Err(message!("ui-open-program", file = &self.work.name)),
        }
    }
}

#[derive(Default)]
pub(super) struct Recovery {
    folder: Option<PathBuf>,
    slot: Option<Arc<Slot>>,
    writing: Option<Job<io::Result<()>>>,
    /// The revision that the copy holds, or is about to.
    copied: Option<u64>,
    next_copy_time: f64,
    waiting: bool,
    has_complained: bool,
    offered: Vec<Abandoned>,
}

impl Recovery {
    pub fn new(folder: Option<PathBuf>) -> Self {
        let mut recovery = Self { folder, ..Self::default() };
        recovery.look_for_abandoned();
        recovery
    }

    /// Returns whether there is any to offer.
    pub fn look_for_abandoned(&mut self) -> bool {
        let slots = self.folder.as_deref().map_or_default(Slot::abandoned);
        let read = |slot: Slot| Some(Abandoned { work: serde_json::from_str(&slot.read().ok()?).ok()?, slot });
        self.offered.extend(slots.into_iter().filter_map(read));
        !self.offered.is_empty()
    }

    pub fn is_behind(&self) -> bool {
        self.waiting || self.writing.is_some()
    }

    /// `unsaved` is the model's origin if it has unsaved changes.
    pub fn keep_up(&mut self, ctx: &egui::Context, workspace: &mut Workspace, unsaved: Option<&Origin>) {
        let state = self.writing.as_ref().map(Job::poll);
        if let Some(JobState::Done(Err(error))) = &state {
            self.complain(workspace, error);
        }
        if !matches!(state, Some(JobState::Working)) {
            self.writing = None;
        }
        let (now, revision) = (ctx.input(|input| input.time), workspace.editor.revision());
        self.waiting = false;
        match unsaved {
            None => self.discard(),
            Some(_) if self.copied == Some(revision) => {}
            Some(_) if self.writing.is_some() || now < self.next_copy_time => self.waiting = true,
            Some(origin) => {
                (self.copied, self.next_copy_time) = (Some(revision), now + SECONDS_BETWEEN_COPIES);
                if let Err(error) = self.start_copy(workspace, origin.clone()) {
                    self.complain(workspace, &error);
                }
            }
        }
        if self.is_behind() {
            ctx.request_repaint_after_secs(SECONDS_BETWEEN_COPIES as f32 / 2.0);
        }
    }

    fn start_copy(&mut self, workspace: &Workspace, origin: Origin) -> io::Result<()> {
        let slot = match (&self.slot, &self.folder) {
            (Some(slot), _) => slot.clone(),
            (None, Some(folder)) => self.slot.insert(Arc::new(Slot::create(folder)?)).clone(),
            (None, None) => return Err(io::ErrorKind::NotFound.into()),
        };
        // A path that is not Unicode cannot be written down; the work is then restored without it.
        let is_text = |path: &PathBuf| path.to_str().is_some();
        let origin = Origin { listing: origin.listing.filter(is_text), ..origin };
        let (document, name, path) =
            (workspace.document().clone(), workspace.name(), workspace.path.clone().filter(is_text));
        self.writing = Some(Job::spawn(move || {
            let diagram = String::from_utf8_lossy_owned(formats::write(&document, Kind::Diagram));
            slot.write(&serde_json::to_string(&Work { name, path, origin, diagram })?)
        }));
        Ok(())
    }

    fn complain(&mut self, workspace: &mut Workspace, error: &io::Error) {
        if !std::mem::replace(&mut self.has_complained, true) {
            workspace.notify(Notice::error(message!("ui-recovery-failed", error = error.to_string())));
        }
    }

    /// Removes this window's copy: its work is saved, or was given up.
    pub fn discard(&mut self) {
        self.writing.take().and_then(Job::wait);
        self.copied = None;
        if let Some(slot) = self.slot.take() {
            slot.clear();
        }
    }

    /// Goes on with an abandoned copy as this window's own, so that it is on disk at every moment.
    pub fn adopt(&mut self, abandoned: Abandoned) -> Work {
        self.discard();
        self.slot = Some(Arc::new(abandoned.slot));
        abandoned.work
    }

    /// Shows the abandoned work, if any was found. What is not chosen stays on disk for another window.
    pub fn offer(&mut self, ctx: &egui::Context, workspace: &mut Workspace) -> Option<Abandoned> {
        let locale = workspace.locale;
        if self.offered.is_empty() {
            return None;
        }
        let mut choice = None;
        let shown = widgets::dialog(ctx, &tr!(locale, "ui-recovery-title"), 520.0, |ui| {
            ui.label(tr!(locale, "ui-recovery-text"));
            ui.add_space(4.0);
            ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                for (index, abandoned) in self.offered.iter().enumerate() {
                    let row = |ui: &mut egui::Ui| show_row(ui, abandoned, locale);
                    let restore = ui.push_id(index, |ui| widgets::card(ui, ui.visuals().weak_text_color(), row)).inner;
                    choice = choice.or(restore.map(|restore| (index, restore)));
                }
            });
            widgets::dialog_buttons(ui, |ui| ui.button(tr!(locale, "ui-recovery-later")).clicked())
        });
        match choice {
            Some((index, true)) => {
                if self.offered.len() > 1 {
                    workspace.notify(Notice::info(message!("ui-recovery-more")));
                }
                return std::mem::take(&mut self.offered).into_iter().nth(index);
            }
            Some((index, false)) => self.offered.remove(index).slot.clear(),
            None if shown.inner || shown.should_close() => self.offered.clear(),
            None => {}
        }
        None
    }
}

/// Returns whether to restore the work or to discard it, once the user has said.
fn show_row(ui: &mut egui::Ui, abandoned: &Abandoned, locale: Locale) -> Option<bool> {
    let written = abandoned.slot.written().and_then(|time| jiff::ZonedDateTime::try_from(time).ok());
    let when = written.map_or_default(|time| time.strftime("%Y-%m-%d %H:%M").to_string());
    let row = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 38.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let restore = widgets::primary_button(ui, tr!(locale, "ui-recovery-restore"));
            widgets::focus_by_default(&restore);
            let discard = ui.button(tr!(locale, "ui-recovery-discard"));
            ui.vertical(|ui| {
                let name = ui.add(Label::new(style::semibold(&abandoned.work.name)).truncate());
                if let Some(path) = &abandoned.work.path {
                    name.on_hover_text(path.display().to_string());
                }
                ui.weak(when);
            });
            (restore.clicked() || discard.clicked()).then_some(restore.clicked())
        },
    );
    row.inner
}
