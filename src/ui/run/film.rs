//! The dialog that exports a stretch of the run as a GIF.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::sync_channel;

use egui::{DragValue, Grid, Slider, Ui};

use super::controls::speed_text;
use super::host::{Signals, WindowHost};
use super::live::Summary;
use super::program_to_run;
use crate::diagnostic::Message;
use crate::drawing::Theme;
use crate::formats::animation::{self, MOST_SECONDS, Options};
use crate::i18n::Locale;
use crate::platform::desktop::dialogs::FileRequest;
use crate::platform::desktop::{Job, JobState};
use crate::playback::Speed;
use crate::ui::export::Colours;
use crate::ui::notices::Notice;
use crate::ui::widgets;
use crate::ui::workspace::Workspace;
use crate::{message, tr};

/// Shared with the thread that makes the film.
#[derive(Default)]
struct Progress {
    percent: AtomicU32,
    signals: Arc<Signals>,
}

struct Filming {
    path: PathBuf,
    job: Job<Result<Vec<u8>, Message>>,
    progress: Arc<Progress>,
}

#[derive(Default)]
pub struct FilmDialog {
    is_open: bool,
    options: Options,
    colours: Colours,
    /// Filled in when the file dialog has been answered.
    filming: Rc<RefCell<Option<Filming>>>,
}

impl FilmDialog {
    /// Offers to begin where the run is paused, in the colours of the window.
    pub fn open(&mut self, run: Option<Summary>, theme: &Theme) {
        self.is_open = true;
        self.colours = if theme.is_dark { Colours::Dark } else { Colours::Light };
        self.options.from = run.filter(|run| !run.is_at_end).map_or(0.0, |run| run.time);
        self.options.until = self.options.until.filter(|&until| until > self.options.from);
    }

    pub fn show(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        let locale = workspace.locale;
        self.follow_filming(ctx, workspace);
        if !self.is_open {
            return;
        }
        let shown = widgets::dialog(ctx, &tr!(locale, "film-title"), 420.0, |ui| {
            self.fields(ui, locale);
            self.colours.choose(ui, locale, &[Colours::Light, Colours::Dark]);
            let fault = self.options.check().err();
            fault.iter().for_each(|fault| drop(ui.colored_label(ui.visuals().error_fg_color, locale.text(fault))));
            widgets::dialog_buttons(ui, |ui| {
                let export =
                    ui.add_enabled_ui(fault.is_none(), |ui| widgets::primary_button(ui, tr!(locale, "film-export")));
                widgets::focus_by_default(&export.inner);
                self.is_open = !widgets::cancel_button(ui, locale);
                export.inner.clicked()
            })
        });
        self.is_open &= !shown.should_close() && !shown.inner;
        if shown.inner {
            self.export(workspace);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.filming.borrow().is_some()
    }

    fn follow_filming(&self, ctx: &egui::Context, workspace: &mut Workspace) {
        let Some(filming) = self.filming.take() else { return };
        let locale = workspace.locale;
        match filming.job.poll() {
            JobState::Working => {
                let shown = widgets::dialog(ctx, &tr!(locale, "film-making"), 360.0, |ui| {
                    let share = filming.progress.percent.load(Ordering::Relaxed) as f32 / 100.0;
                    widgets::progress_bar(ui, share, ui.available_width());
                    widgets::dialog_buttons(ui, |ui| widgets::cancel_button(ui, locale))
                });
                filming.progress.signals.abandon.store(shown.inner, Ordering::Relaxed);
                self.filming.replace((!shown.inner).then_some(filming));
                ctx.request_repaint_after_secs(0.1);
            }
            JobState::Done(made) => workspace.export_to(filming.path, || made),
            JobState::Lost => {
                workspace.notify(Notice::error(message!("ui-export-lost", file = filming.path.display().to_string())))
            }
        }
    }

    fn fields(&mut self, ui: &mut Ui, locale: Locale) {
        let options = &mut self.options;
        Grid::new("film").num_columns(2).spacing([16.0, 8.0]).show(ui, |ui| {
            let field = |ui: &mut Ui, key: &'static str, value: DragValue<'_>| {
                let label = ui.label(tr!(locale, key));
                ui.add(value).labelled_by(label.id);
                ui.end_row();
            };
            field(ui, "film-from", DragValue::new(&mut options.from).range(0.0..=f64::MAX).max_decimals(2));
            let mut has_end = options.until.is_some();
            ui.checkbox(&mut has_end, tr!(locale, "film-until"));
            let mut until = options.until.unwrap_or(options.from + 100.0);
            ui.add_enabled(has_end, DragValue::new(&mut until).max_decimals(2))
                .accessible_name(tr!(locale, "film-end-time"));
            options.until = has_end.then_some(until);
            ui.end_row();
            field(ui, "film-seconds", DragValue::new(&mut options.seconds).range(1.0..=MOST_SECONDS).max_decimals(0));
            field(ui, "film-scale", DragValue::new(&mut options.scale).range(0.4..=3.0).speed(0.01).max_decimals(2));
            ui.label(tr!(locale, "run-speed"));
            ui.horizontal(|ui| {
                let mut notch = Speed::at_least(options.blocks_per_second).notch();
                let slider = Slider::new(&mut notch, 0..=Speed::FULL.slower().notch()).show_value(false);
                ui.add(slider).accessible_name(tr!(locale, "film-speed"));
                options.blocks_per_second = Speed::from_notch(notch).blocks_per_second().unwrap_or(1.0);
                ui.weak(speed_text(Speed::from_notch(notch), locale));
            });
        });
    }

    fn export(&mut self, workspace: &mut Workspace) {
        let Some(program) = program_to_run(workspace) else { return };
        let (document, folder) = (workspace.document().clone(), workspace.folder().clone());
        let options = Options { theme: *self.colours.theme(), locale: workspace.locale, ..self.options.clone() };
        let filming = self.filming.clone();
        workspace.ask_path(FileRequest::save(tr!(workspace.locale, "film-title"), &["gif"]), move |_, path| {
            let progress = Arc::new(Progress::default());
            let shared = progress.clone();
            // The host is what ends a long PLUS call when the film is cancelled.
            let host = WindowHost { folder, failures: sync_channel(0).0, signals: progress.signals.clone() };
            let job = Job::spawn(move || {
                animation::gif(&document, &program, host, &options, |share| {
                    shared.percent.store((100.0 * share) as u32, Ordering::Relaxed);
                    !shared.signals.abandon.load(Ordering::Relaxed)
                })
            });
            filming.replace(Some(Filming { path, job, progress }));
        });
    }
}
