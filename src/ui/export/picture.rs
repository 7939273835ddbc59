//! The diagram or a chart as a picture file, or on the clipboard.

use egui::{ColorImage, Id, Ui};

use super::{Colours, request};
use crate::diagnostic::Message;
use crate::drawing::chart::{Chart, EXPORT_SIZE};
use crate::drawing::{self, Picture, Theme};
use crate::formats::picture::{self, Format};
use crate::platform::desktop::{Job, JobState};
use crate::ui::command::Command;
use crate::ui::notices::Notice;
use crate::ui::widgets;
use crate::ui::workspace::Workspace;
use crate::{message, tr};

#[derive(Clone)]
pub(super) enum Subject {
    Diagram,
    Chart(Chart),
}

/// What a chart's menu asks for. Any view may have such a menu, so the wish waits in egui's memory.
#[derive(Clone)]
struct Wish {
    chart: Chart,
    is_copy: bool,
}

pub(super) struct Pictures {
    colours: Colours,
    format: Format,
    /// What the open dialog is about.
    asked: Option<Subject>,
    copying: Option<Job<Result<ColorImage, Message>>>,
}

/// Adds the items that export and copy a chart to a menu, or to a row of buttons.
pub fn chart_menu(ui: &mut Ui, workspace: &Workspace, chart: impl FnOnce() -> Chart) {
    let is_export = ui.button(tr!(workspace.locale, "export-picture-command")).clicked();
    let is_copy = ui.button(tr!(workspace.locale, "export-copy-picture")).clicked();
    if is_export || is_copy {
        let wish = Some(Wish { chart: chart(), is_copy });
        ui.data_mut(|data| data.insert_temp(wish_id(), wish));
        ui.request_repaint();
    }
}

fn wish_id() -> Id {
    Id::unique("chart to export")
}

impl Default for Pictures {
    fn default() -> Self {
        Self { colours: Colours::default(), format: Format::Png, asked: None, copying: None }
    }
}

impl Pictures {
    pub fn ask(&mut self, subject: Subject) {
        self.asked = Some(subject);
    }

    pub fn is_busy(&self) -> bool {
        self.copying.is_some()
    }

    pub fn copy(&mut self, subject: Subject, workspace: &Workspace) {
        let (document, locale, theme) = (workspace.document().clone(), workspace.locale, self.colours.theme());
        self.copying = Some(Job::spawn(move || {
            let raster = picture::sharpest_raster(&match subject {
                Subject::Diagram => drawing::picture(&document, theme, locale),
                Subject::Chart(chart) => drawn(&chart, theme),
            })?;
            Ok(ColorImage::from_rgba_unmultiplied([raster.width() as usize, raster.height() as usize], raster.rgba()))
        }));
    }

    pub fn show(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        match ctx.data_mut(|data| data.remove_temp::<Option<Wish>>(wish_id())).flatten() {
            Some(Wish { chart, is_copy: true }) => self.copy(Subject::Chart(chart), workspace),
            Some(Wish { chart, is_copy: false }) => self.ask(Subject::Chart(chart)),
            None => {}
        }
        self.dialog(ctx, workspace);
        let Some(job) = self.copying.take() else { return };
        match job.poll() {
            JobState::Working => {
                self.copying = Some(job);
                ctx.request_repaint_after_secs(0.03);
            }
            JobState::Done(Ok(image)) => {
                ctx.copy_image(image);
                workspace.notify(Notice::info(message!("export-picture-copied")));
            }
            JobState::Done(Err(fault)) => workspace.notify(Notice::error(fault)),
            JobState::Lost => workspace.notify(Notice::error(message!("lab-lost"))),
        }
    }

    fn dialog(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        let Some(subject) = self.asked.take() else { return };
        let locale = workspace.locale;
        let shown = widgets::dialog(ctx, &tr!(locale, "export-picture-title"), 440.0, |ui| {
            widgets::section(ui, &tr!(locale, "export-format"));
            for format in [Format::Png, Format::Svg, Format::Pdf] {
                ui.radio_value(&mut self.format, format, tr!(locale, format!("export-as-{}", format.extension())));
            }
            self.colours.choose(ui, locale, Colours::ALL);
            widgets::dialog_buttons(ui, |ui| {
                let export = widgets::primary_button(ui, tr!(locale, "export-go"));
                widgets::focus_by_default(&export);
                let copy = ui.button(tr!(locale, "export-copy-picture"));
                [export, copy, ui.button(tr!(locale, "ui-cancel"))].map(|button| button.clicked())
            })
        });
        match shown.inner {
            [true, _, _] => self.export(subject, workspace),
            [_, true, _] => self.copy(subject, workspace),
            [_, _, false] if !shown.should_close() => self.asked = Some(subject),
            _ => {}
        }
    }

    fn export(&self, subject: Subject, workspace: &mut Workspace) {
        let (document, locale) = (workspace.document().clone(), workspace.locale);
        let (format, theme) = (self.format, self.colours.theme());
        let extensions: &[&str] = match format {
            Format::Svg => &["svg"],
            Format::Png => &["png"],
            Format::Pdf => &["pdf"],
        };
        let mut request = request(workspace, Command::ExportPicture, extensions);
        if let Subject::Chart(_) = subject {
            request.file_name = Some(format!("{}-plot.{}", workspace.name(), format.extension()));
        }
        workspace.export(request, move || match subject {
            Subject::Diagram => picture::export(&document, format, theme, locale),
            Subject::Chart(chart) if format == Format::Pdf => {
                picture::encode(&drawing::on_a4(drawn(&chart, theme)), format)
            }
            Subject::Chart(chart) => picture::encode(&drawn(&chart, theme), format),
        });
    }
}

fn drawn(chart: &Chart, theme: &Theme) -> Picture {
    chart.picture(EXPORT_SIZE, theme)
}
