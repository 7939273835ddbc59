//! New, Open, Save and Quit, and the questions that keep them from losing anybody's work.

mod unsaved;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::ViewportCommand;
use serde::{Deserialize, Serialize};

use self::unsaved::{Abandoned, Recovery};
use crate::diagnostic::Message;
use crate::examples::Example;
use crate::formats::{self, Kind, Opened};
use crate::model::Document;
use crate::platform::desktop::dialogs::{FileRequest, Purpose};
use crate::platform::{self, ModelFolder};
use crate::ui::command::Command;
use crate::ui::notices::Notice;
use crate::ui::widgets;
use crate::ui::workspace::Workspace;
use crate::{message, tr};

const DIAGRAM_EXTENSION: &[&str] = &["gpsd"];
const MODEL_EXTENSIONS: &[&str] = &["gpsd", "gps", "gpss", "txt"];

/// What the user wants to leave the present model for.
pub enum Request {
    New,
    Open(PathBuf),
    Example(&'static Example),
    Restore(Box<Abandoned>),
    Quit,
}

/// What is still to be done, often after a dialog.
enum Step {
    Leave(Request),
    SaveTo(PathBuf, Option<Request>),
    Allow(PathBuf),
}

enum Question {
    Unsaved(Request),
    ChangedOnDisk(Option<Request>),
}

/// Where the model came from.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Origin {
    /// The hash of the diagram file as it was last read or written. With none, Save asks for a name.
    fingerprint: Option<u64>,
    /// The listing or GPSS World file that was opened, which saving must never replace.
    listing: Option<PathBuf>,
}

pub struct Files {
    origin: Origin,
    /// The document as its file has it; `None` for recovered work.
    saved: Option<Document>,
    /// The last revision compared with `saved`, and whether it differed.
    compared: Option<(u64, bool)>,
    allowed_folders: Vec<PathBuf>,
    /// Shared with the open file dialog.
    steps: Rc<RefCell<VecDeque<Step>>>,
    question: Option<Question>,
    recovery: Recovery,
    quitting: bool,
}

impl Files {
    pub fn new(recovery_folder: Option<PathBuf>) -> Self {
        Self {
            origin: Origin::default(),
            saved: Some(Document::default()),
            compared: None,
            allowed_folders: Vec::new(),
            steps: Rc::default(),
            question: None,
            recovery: Recovery::new(recovery_folder),
            quitting: false,
        }
    }

    /// Carries it out on the next frame, after asking about unsaved work.
    pub fn request(&self, request: Request) {
        self.steps.borrow_mut().push_back(Step::Leave(request));
    }

    /// Whether the next frame has something to do, even if the user does nothing.
    pub fn needs_a_frame(&self) -> bool {
        !self.steps.borrow().is_empty()
    }

    pub fn has_unsaved_work(&mut self, workspace: &Workspace) -> bool {
        let revision = workspace.editor.revision();
        let known = self.compared.filter(|(compared, _)| *compared == revision).map(|(_, differs)| differs);
        let differs = known.unwrap_or_else(|| self.saved.as_ref() != Some(workspace.document()));
        self.compared = Some((revision, differs));
        differs
    }

    /// Whether the recovery copy is behind the document.
    pub fn is_copying(&self) -> bool {
        self.recovery.is_behind()
    }

    pub fn perform(&mut self, command: Command, workspace: &mut Workspace) {
        let locale = workspace.locale;
        match command {
            Command::New => self.request(Request::New),
            Command::Quit => self.request(Request::Quit),
            Command::Open => {
                let request = FileRequest::new(Purpose::Open, tr!(locale, "ui-open-title"), MODEL_EXTENSIONS);
                self.ask_path(workspace, request, |path| Step::Leave(Request::Open(path)));
            }
            Command::Save => self.save(workspace, None),
            Command::SaveAs => self.save_as(workspace, None),
            Command::AllowFolder => {
                self.ask_path(
                    workspace,
                    FileRequest::new(Purpose::Folder, tr!(locale, "ui-allow-title"), &[]),
                    Step::Allow,
                );
            }
            Command::RecoverWork if !self.recovery.look_for_abandoned() => {
                workspace.notify(Notice::info(message!("ui-recovery-none")));
            }
            _ => {}
        }
    }

    /// The part of a frame's work that goes on while the window is hidden too.
    pub fn guard(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        if self.quitting {
            return;
        }
        let unsaved = self.has_unsaved_work(workspace);
        self.recovery.keep_up(ctx, workspace, unsaved.then_some(&self.origin));
        if ctx.input(|input| input.viewport().close_requested()) {
            if unsaved {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
                self.question = Some(Question::Unsaved(Request::Quit));
            } else {
                self.go(ctx, workspace, Request::Quit);
            }
        }
    }

    /// Takes dropped files and the answers of dialogs, and shows the open question.
    pub fn update(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        if let Some(path) = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            self.request(Request::Open(path));
        }
        if let Some(abandoned) = self.recovery.offer(ctx, workspace) {
            self.request(Request::Restore(Box::new(abandoned)));
        }
        for step in self.steps.take() {
            match step {
                Step::Leave(request) if self.has_unsaved_work(workspace) => {
                    self.question = Some(Question::Unsaved(request));
                }
                Step::Leave(request) => self.go(ctx, workspace, request),
                Step::SaveTo(path, then) => self.write(workspace, path, then),
                Step::Allow(folder) => self.allow(workspace, folder),
            }
            ctx.request_repaint();
        }
        match self.question.take() {
            Some(Question::Unsaved(request)) => self.ask_about_unsaved(ctx, workspace, request),
            Some(Question::ChangedOnDisk(then)) => self.ask_about_changed_file(ctx, workspace, then),
            None => {}
        }
    }

    fn ask_path(&self, workspace: &mut Workspace, request: FileRequest, step: impl FnOnce(PathBuf) -> Step + 'static) {
        let steps = self.steps.clone();
        workspace.ask_path(request, move |_, path| steps.borrow_mut().push_back(step(path)));
    }

    fn ask_about_unsaved(&mut self, ctx: &egui::Context, workspace: &mut Workspace, request: Request) {
        let text = tr!(workspace.locale, "ui-unsaved-question", name = workspace.name());
        let choices = [("action-save", Some(true)), ("ui-do-not-save", Some(false)), ("ui-cancel", None)];
        match widgets::question(ctx, workspace.locale, "ui-unsaved-title", &text, &choices) {
            Some(Some(true)) => self.save(workspace, Some(request)),
            Some(Some(false)) => self.go(ctx, workspace, request),
            Some(None) => {}
            None => self.question = Some(Question::Unsaved(request)),
        }
    }

    fn ask_about_changed_file(&mut self, ctx: &egui::Context, workspace: &mut Workspace, then: Option<Request>) {
        let Some(path) = workspace.path.clone() else { return };
        let text = tr!(workspace.locale, "ui-changed-question", file = path.display().to_string());
        let choices = [("action-save-as", Some(false)), ("ui-replace", Some(true)), ("ui-cancel", None)];
        match widgets::question(ctx, workspace.locale, "ui-changed-title", &text, &choices) {
            Some(Some(true)) => self.write(workspace, path, then),
            Some(Some(false)) => self.save_as(workspace, then),
            Some(None) => {}
            None => self.question = Some(Question::ChangedOnDisk(then)),
        }
    }

    /// Leaves the present model, saved or not. It stays if the other cannot be opened.
    pub fn go(&mut self, ctx: &egui::Context, workspace: &mut Workspace, request: Request) {
        match request {
            Request::New => self.start_on(workspace, Document::default(), None, None, Origin::default()),
            Request::Example(example) => {
                let (document, _) = Document::from_text(example.listing);
                let title = workspace.locale.text(&example.name());
                self.start_on(workspace, document, None, Some(title), Origin::default());
            }
            Request::Open(path) => {
                if let Err(fault) = self.open(workspace, std::path::absolute(&path).unwrap_or(path)) {
                    workspace.notify(Notice::error(fault));
                }
            }
            Request::Restore(abandoned) => match abandoned.document() {
                Ok(document) => {
                    let work = self.recovery.adopt(*abandoned);
                    self.start_on(workspace, document, work.path, Some(work.name), work.origin);
                    self.mark_saved(None);
                }
                Err(fault) => workspace.notify(Notice::error(fault)),
            },
            Request::Quit => {
                self.quitting = true;
                self.recovery.discard();
                workspace.finish_exports();
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn open(&mut self, workspace: &mut Workspace, path: PathBuf) -> Result<(), Message> {
        let bytes = platform::read(&path)?;
        let Opened::Model(model) = platform::open_input(bytes.as_slice(), &path)? else {
            return Err(message!("ui-open-program", file = path.display().to_string()));
        };
        let origin = match model.kind {
            Kind::Diagram => Origin { fingerprint: Some(fingerprint(&bytes)), listing: None },
            Kind::Listing | Kind::World => Origin { fingerprint: None, listing: path.canonicalize().ok() },
        };
        workspace.recent_files.remember(&path);
        self.start_on(workspace, model.document, Some(path), None, origin);
        Ok(())
    }

    fn start_on(
        &mut self,
        workspace: &mut Workspace,
        document: Document,
        path: Option<PathBuf>,
        title: Option<String>,
        origin: Origin,
    ) {
        workspace.editor.replace(document);
        (workspace.path, workspace.title, self.origin) = (path, title, origin);
        self.allowed_folders.clear();
        self.refresh_folder(workspace);
        self.mark_saved(Some(workspace.document().clone()));
        workspace.send(Command::DocumentReplaced);
    }

    fn mark_saved(&mut self, document: Option<Document>) {
        (self.saved, self.compared) = (document, None);
    }

    fn save(&mut self, workspace: &mut Workspace, then: Option<Request>) {
        let (Some(path), Some(known)) = (workspace.path.clone(), self.origin.fingerprint) else {
            return self.save_as(workspace, then);
        };
        if path.is_file() && platform::read(&path).map(|bytes| fingerprint(&bytes)) != Ok(known) {
            self.question = Some(Question::ChangedOnDisk(then));
        } else {
            self.write(workspace, path, then);
        }
    }

    fn save_as(&mut self, workspace: &mut Workspace, then: Option<Request>) {
        let request = FileRequest::save(tr!(workspace.locale, "ui-save-title"), DIAGRAM_EXTENSION);
        self.ask_path(workspace, request, |path| Step::SaveTo(path, then));
    }

    fn write(&mut self, workspace: &mut Workspace, path: PathBuf, then: Option<Request>) {
        let file = path.display().to_string();
        if self.origin.listing.is_some() && path.canonicalize().ok() == self.origin.listing {
            return workspace.notify(Notice::error(message!("ui-save-over-listing", file = file)));
        }
        let bytes = formats::write(workspace.document(), Kind::Diagram);
        if let Err(fault) = platform::save(&path, &bytes) {
            return workspace.notify(Notice::error(message!("ui-save-failed", reason = fault)));
        }
        self.origin.fingerprint = Some(fingerprint(&bytes));
        self.mark_saved(Some(workspace.document().clone()));
        workspace.recent_files.remember(&path);
        workspace.path = Some(path);
        self.refresh_folder(workspace);
        workspace.notify(Notice::info(message!("ui-saved", file = file)));
        if let Some(request) = then {
            self.request(request);
        }
    }

    fn allow(&mut self, workspace: &mut Workspace, folder: PathBuf) {
        let name = folder.display().to_string();
        if !folder.is_dir() {
            return workspace.notify(Notice::error(message!("ui-not-a-folder", folder = name)));
        }
        self.allowed_folders.push(folder);
        self.refresh_folder(workspace);
        workspace.notify(Notice::info(message!("ui-allowed", folder = name)));
    }

    fn refresh_folder(&self, workspace: &mut Workspace) {
        let mut folder = workspace.path().map_or_default(ModelFolder::of);
        self.allowed_folders.iter().map(Path::new).for_each(|allowed| folder.allow(allowed));
        workspace.set_folder(folder);
    }
}

fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}
