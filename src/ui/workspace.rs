//! What every view is given: the model being edited, what is known about it, and ways to reach the user.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::checks::Problem;
use crate::diagnostic::{Message, Place};
use crate::drawing::Theme;
use crate::editor::Editor;
use crate::i18n::Locale;
use crate::language::CommandKind;
use crate::model::Document;
use crate::platform::desktop::dialogs::{Dialogs, FileRequest, Purpose};
use crate::platform::desktop::recent::RecentFiles;
use crate::platform::desktop::{Job, JobState};
use crate::platform::{self, ModelFolder};
use crate::ui::analysis::{Analyser, Analysis};
use crate::ui::command::Command;
use crate::ui::notices::{Notice, Notices};
use crate::ui::path_question::{Outcome, PathQuestion};
use crate::ui::settings::Settings;
use crate::ui::style;
use crate::{message, tr};

type WithPath = Box<dyn FnOnce(&mut Workspace, PathBuf)>;

pub struct Workspace {
    /// The only way to change the document.
    pub editor: Editor,
    pub locale: Locale,
    pub settings: Settings,
    pub recent_files: RecentFiles,
    /// Whether the window is in the dark theme now.
    pub(super) dark: bool,
    /// The file that the model was opened from or last saved to.
    pub(super) path: Option<PathBuf>,
    /// What to call a model that has no file.
    pub(super) title: Option<String>,
    pub(super) disabled: Vec<Command>,
    pub(super) notices: Notices,
    folder: ModelFolder,
    analyser: Analyser,
    commands: Vec<Command>,
    pasted: Option<String>,
    dialogs: Arc<dyn Dialogs>,
    question: Option<(PathQuestion, WithPath)>,
    exports: Vec<(PathBuf, Job<Result<(), Message>>)>,
}

impl Workspace {
    pub fn new(settings: Settings, recent_files: RecentFiles, locale: Locale, dialogs: Arc<dyn Dialogs>) -> Self {
        Self {
            editor: Editor::new(Document::default()),
            locale,
            settings,
            recent_files,
            dark: false,
            path: None,
            title: None,
            disabled: Vec::new(),
            notices: Notices::default(),
            folder: ModelFolder::default(),
            analyser: Analyser::default(),
            commands: Vec::new(),
            pasted: None,
            dialogs,
            question: None,
            exports: Vec::new(),
        }
    }

    pub fn document(&self) -> &Document {
        self.editor.document()
    }

    pub fn theme(&self) -> &'static Theme {
        style::theme(self.dark)
    }

    /// The file that the model was opened from or last saved to.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The model's name for titles and file names, with no extension.
    pub fn name(&self) -> String {
        let stem = self.path().and_then(Path::file_stem).map(|stem| stem.to_string_lossy().into_owned());
        stem.or_else(|| self.title.clone()).unwrap_or_else(|| tr!(self.locale, "ui-untitled"))
    }

    /// The files that the model may reach: its INCLUDE source, and the engine's host.
    pub fn folder(&self) -> &ModelFolder {
        &self.folder
    }

    pub(super) fn set_folder(&mut self, folder: ModelFolder) {
        self.folder = folder;
        self.analyser.forget();
    }

    /// The model as it is now, compiled and checked. This may take some frames' time on a big model.
    pub fn analysis(&mut self) -> Arc<Analysis> {
        self.reread_included_files();
        self.analyser.current(&self.editor, &self.folder)
    }

    /// An included file can change with no edit of the model.
    pub(super) fn reread_included_files(&mut self) {
        if self.document().entries().iter().any(|entry| entry.is_command(CommandKind::Include)) {
            self.analyser.forget();
        }
    }

    /// The latest known problems, at once. On a big model they lag a moment behind an edit.
    pub fn problems(&self) -> Arc<[Problem]> {
        self.analyser.latest().map_or_default(|analysis| analysis.problems.clone())
    }

    /// Has the command offered to every view, before the next frame is drawn.
    pub fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    pub fn is_enabled(&self, command: Command) -> bool {
        !self.disabled.contains(&command)
    }

    pub(super) fn take_commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.commands)
    }

    pub(super) fn paste(&mut self, text: String) {
        self.pasted = Some(text);
        self.send(Command::Paste);
    }

    /// The text that came with [`Command::Paste`].
    pub fn take_pasted(&mut self) -> Option<String> {
        self.pasted.take()
    }

    pub(super) fn has_pasted(&self) -> bool {
        self.pasted.is_some()
    }

    /// Selects a statement and brings it into view.
    pub fn reveal(&mut self, place: Place) {
        self.editor.select([place.statement]);
        self.send(Command::RevealSelection);
    }

    /// Whether keys such as the arrows are the canvas's: no text is being typed, and no dialog or menu is open.
    pub fn keys_are_free(&self, ctx: &egui::Context) -> bool {
        let in_dialog = ctx.memory(|memory| memory.top_modal_layer().is_some());
        !(ctx.text_edit_focused() || in_dialog || egui::Popup::is_any_open(ctx))
    }

    pub fn notify(&mut self, notice: Notice) {
        self.notices.push(notice);
    }

    /// Asks the user for a path. `then` is called on a later frame, unless they cancel.
    pub fn ask_path(&mut self, mut request: FileRequest, then: impl FnOnce(&mut Self, PathBuf) + 'static) {
        let nearby = self.path().or(self.recent_files.paths().first().map(PathBuf::as_path));
        request.folder = request.folder.or_else(|| nearby.and_then(Path::parent).map(Path::to_owned));
        if request.purpose == Purpose::Save {
            let usual = request.extensions.first().map(|extension| format!("{}.{extension}", self.name()));
            request.file_name = request.file_name.or(usual);
        }
        self.question = Some((PathQuestion::ask(self.dialogs.clone(), request), Box::new(then)));
    }

    /// Asks where to export, then calls [`Self::export_to`].
    pub fn export(&mut self, request: FileRequest, make: impl FnOnce() -> Result<Vec<u8>, Message> + Send + 'static) {
        self.ask_path(request, |workspace, path| workspace.export_to(path, make));
    }

    /// Makes the bytes on another thread, writes them whole or not at all, and tells the user how it went.
    pub fn export_to(&mut self, path: PathBuf, make: impl FnOnce() -> Result<Vec<u8>, Message> + Send + 'static) {
        let target = path.clone();
        self.exports.push((path, Job::spawn(move || platform::save(&target, &make()?))));
    }

    /// Whether another thread is still at work for the user: on a file dialog, an export or the checks.
    pub fn is_busy(&self) -> bool {
        let asking = self.question.as_ref().is_some_and(|(question, _)| question.waits_for_system());
        asking || !self.exports.is_empty() || self.analyser.is_working()
    }

    /// Moves on whatever is under way. Called once a frame.
    pub(super) fn update(&mut self, ctx: &egui::Context) {
        if let Some((mut question, then)) = self.question.take() {
            match question.show(ctx, self.locale) {
                Outcome::Pending => self.question = Some((question, then)),
                Outcome::Chosen(path) => then(self, path),
                Outcome::Cancelled => {}
            }
            // A system dialog's answer is no input of ours, so nothing else would redraw the window without it.
            if self.question.is_none() {
                ctx.request_repaint();
            }
        }
        self.exports.retain(|(path, job)| {
            let file = path.display().to_string();
            self.notices.push(match job.poll() {
                JobState::Working => return true,
                JobState::Done(Ok(())) => Notice::info(message!("ui-exported", file = file)),
                JobState::Done(Err(fault)) => Notice::error(fault),
                JobState::Lost => Notice::error(message!("ui-export-lost", file = file)),
            });
            false
        });
        self.analyser.update(&self.editor, &self.folder);
        if self.is_busy() {
            ctx.request_repaint_after_secs(0.03);
        }
    }

    /// Lets exports that are under way reach the disk before the program ends.
    pub(super) fn finish_exports(&mut self) {
        for (_, job) in self.exports.drain(..) {
            job.wait();
        }
    }
}
