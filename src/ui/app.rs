//! The application: its state, and the order of a frame's work.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Event, ViewportCommand};

use crate::examples;
use crate::i18n::Locale;
use crate::platform::desktop::dialogs::Dialogs;
use crate::platform::desktop::recent::RecentFiles;
use crate::ui::command::Command;
use crate::ui::files::{Files, Request};
use crate::ui::settings::Settings;
use crate::ui::views::Views;
use crate::ui::workspace::Workspace;
use crate::ui::{keyboard, panels, style};

pub const PRODUCT: &str = "GPSS Canvas";

const INTERFACE_ZOOM_STEP: f32 = 0.1;
const INTERFACE_ZOOMS: (f32, f32) = (0.7, 2.5);

/// What the application takes from the system, which tests replace.
pub struct Surroundings {
    pub system_locale: Locale,
    pub dialogs: Arc<dyn Dialogs>,
    /// Where the list of recent files and the copies of unsaved work are kept.
    pub data_folder: Option<PathBuf>,
    /// The model to open in place of the first example.
    pub file: Option<PathBuf>,
}

pub struct App {
    pub workspace: Workspace,
    pub views: Views,
    files: Files,
    window_title: String,
    stored_settings: Settings,
}

impl App {
    pub fn new(creation: &eframe::CreationContext<'_>, surroundings: Surroundings) -> Self {
        let ctx = &creation.egui_ctx;
        style::install(ctx);
        let stored = creation.storage.and_then(|storage| eframe::get_value::<Settings>(storage, eframe::APP_KEY));
        let settings = stored.unwrap_or_default();
        ctx.set_theme(settings.theme);
        let locale = settings.language.unwrap_or(surroundings.system_locale);
        let recent_files = RecentFiles::kept_in(surroundings.data_folder.as_deref());
        let mut workspace = Workspace::new(settings.clone(), recent_files, locale, surroundings.dialogs);
        let mut files = Files::new(surroundings.data_folder.map(|folder| folder.join("recovery")));
        files.go(ctx, &mut workspace, surroundings.file.map_or(Request::Example(examples::first()), Request::Open));
        Self { workspace, views: Views::default(), files, window_title: String::new(), stored_settings: settings }
    }

    /// Whether something that the user did has yet to take its full effect.
    pub fn is_busy(&self) -> bool {
        let Self { workspace, views, files, .. } = self;
        workspace.is_busy()
            || views.listing.is_busy()
            || views.exports.is_busy()
            || views.runner.is_filming()
            || files.needs_a_frame()
    }

    /// Whether the recovery copy has yet to catch up with the document.
    pub fn is_copying(&self) -> bool {
        self.files.is_copying()
    }

    pub fn window_title(&self) -> &str {
        &self.window_title
    }

    fn perform_commands(&mut self, ctx: &egui::Context) {
        let commands = self.workspace.take_commands();
        for command in &commands {
            self.views.listing.catch_up(&mut self.workspace);
            if self.views.is_enabled(*command, &self.workspace) {
                self.perform(*command, ctx);
            }
        }
        if !commands.is_empty() {
            ctx.request_repaint();
        }
    }

    fn perform(&mut self, command: Command, ctx: &egui::Context) {
        let workspace = &mut self.workspace;
        let zoom_by = |step: f32| {
            ctx.set_zoom_factor((ctx.zoom_factor() + step).clamp(INTERFACE_ZOOMS.0, INTERFACE_ZOOMS.1));
        };
        match command {
            Command::Undo => workspace.editor.undo(),
            Command::Redo => workspace.editor.redo(),
            // Chosen from a menu: the system answers with the same event as for the key.
            Command::Paste if !workspace.has_pasted() => return ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::InterfaceLarger => zoom_by(INTERFACE_ZOOM_STEP),
            Command::InterfaceSmaller => zoom_by(-INTERFACE_ZOOM_STEP),
            Command::InterfaceReset => ctx.set_zoom_factor(1.0),
            _ => {}
        }
        workspace.settings.perform(command);
        workspace.locale = workspace.settings.language.unwrap_or(workspace.locale);
        ctx.set_theme(workspace.settings.theme);
        self.files.perform(command, workspace);
        self.views.perform(command, workspace, ctx);
    }

    /// By itself eframe stores them only now and then, which a crash would not wait for.
    fn store_changed_settings(&mut self, frame: &mut eframe::Frame) {
        if let Some(storage) = frame.storage_mut().filter(|_| self.stored_settings != self.workspace.settings) {
            self.stored_settings = self.workspace.settings.clone();
            eframe::App::save(self, storage);
            storage.flush();
        }
    }

    fn update_title(&mut self, ctx: &egui::Context) {
        let file_name = self.workspace.path().and_then(|path| path.file_name()).map(|name| name.display().to_string());
        let mark = if self.files.has_unsaved_work(&self.workspace) { "• " } else { "" };
        let title = format!("{mark}{} — {PRODUCT}", file_name.unwrap_or_else(|| self.workspace.name()));
        if title != self.window_title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().close_requested() || !input.raw.dropped_files.is_empty()) {
            self.views.listing.catch_up(&mut self.workspace);
        }
        self.files.guard(ctx, &mut self.workspace);
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        let revision = self.workspace.editor.revision();
        self.workspace.dark = ui.visuals().dark_mode;
        if ctx.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            self.workspace.reread_included_files();
            self.workspace.recent_files.reread();
        }
        keyboard::send_shortcuts(ctx, &mut self.workspace);
        self.files.update(ctx, &mut self.workspace);
        self.perform_commands(ctx);
        self.workspace.update(ctx);
        self.workspace.disabled =
            Command::all().filter(|each| !self.views.is_enabled(*each, &self.workspace)).collect();

        self.views.begin_frame(ctx, &mut self.workspace);
        let canvas = panels::show(ui, &mut self.workspace, &mut self.views, &self.files);
        self.views.dialogs(ctx, &mut self.workspace, &self.files);
        self.workspace.notices.show(ctx, canvas, self.workspace.locale);

        self.perform_commands(ctx);
        self.update_title(ctx);
        self.store_changed_settings(frame);
        if self.workspace.editor.revision() != revision || self.files.needs_a_frame() {
            // The views that were drawn before the change show it on the next frame.
            ctx.request_repaint();
        }
        self.views.runner.end_frame(ctx);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.workspace.settings);
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}
