//! The Export commands. The bytes are made on another thread from a copy of the model, and written whole or not at all.

mod colours;
mod document;
mod picture;

use std::sync::Arc;

pub use colours::Colours;
pub use picture::chart_menu;

use crate::engine::results::Results;
use crate::experiment::Outcome;
use crate::formats::{self, Kind};
use crate::platform::desktop::dialogs::FileRequest;
use crate::report::DataFormat;
use crate::ui::command::Command;
use crate::ui::notices::Notice;
use crate::ui::workspace::Workspace;
use crate::{message, platform, report};

#[derive(Default)]
pub struct Exports {
    pictures: picture::Pictures,
    document: document::DocumentExport,
}

impl Exports {
    pub fn is_enabled(command: Command, reports: &[Arc<Results>]) -> bool {
        !reports.is_empty()
            || !matches!(command, Command::ExportReportText | Command::ExportReportCsv | Command::ExportReportJson)
    }

    /// `reports` are those of the present run, and `outcome` the experiment's if it is up to date.
    pub fn perform(
        &mut self,
        command: Command,
        workspace: &mut Workspace,
        reports: &[Arc<Results>],
        outcome: Option<Arc<Outcome>>,
    ) {
        match command {
            Command::ExportListing => export_model(workspace, command, Kind::Listing),
            Command::ExportWorld => export_model(workspace, command, Kind::World),
            Command::ExportProgram => match workspace.analysis().compiled.program.clone() {
                Some(program) => export(workspace, command, &["ron"], move || formats::write_program(&program)),
                None => workspace.notify(Notice::error(message!("export-needs-program"))),
            },
            Command::ExportReportText | Command::ExportReportCsv | Command::ExportReportJson => {
                export_reports(workspace, command, reports.to_vec());
            }
            Command::ExportPicture => self.pictures.ask(picture::Subject::Diagram),
            Command::CopyPicture => self.pictures.copy(picture::Subject::Diagram, workspace),
            Command::ExportDocument => self.document.ask(outcome),
            _ => {}
        }
    }

    pub fn show(&mut self, ctx: &egui::Context, workspace: &mut Workspace) {
        self.pictures.show(ctx, workspace);
        self.document.show(ctx, workspace);
    }

    /// Whether another thread is still at work for the user.
    pub fn is_busy(&self) -> bool {
        self.pictures.is_busy() || self.document.is_busy()
    }
}

/// What stands above the classic text of the report with this number.
pub fn report_heading(model: String, number: usize) -> report::Heading {
    report::Heading { model, number, date: platform::now() }
}

/// Asks for a file under the command's name.
fn request(workspace: &Workspace, command: Command, extensions: &'static [&'static str]) -> FileRequest {
    FileRequest::save(command.text(workspace.locale).trim_end_matches('…').to_owned(), extensions)
}

fn export(
    workspace: &mut Workspace,
    command: Command,
    extensions: &'static [&'static str],
    make: impl FnOnce() -> Vec<u8> + Send + 'static,
) {
    workspace.export(request(workspace, command, extensions), || Ok(make()));
}

fn export_model(workspace: &mut Workspace, command: Command, kind: Kind) {
    let document = workspace.document().clone();
    let extensions: &[&str] = if kind == Kind::World { &["gps"] } else { &["gps", "txt", "gpss"] };
    export(workspace, command, extensions, move || formats::write(&document, kind));
}

fn export_reports(workspace: &mut Workspace, command: Command, reports: Vec<Arc<Results>>) {
    let model = workspace.name();
    let extensions: &[&str] = match command {
        Command::ExportReportCsv => &["csv"],
        Command::ExportReportJson => &["json"],
        _ => &["txt"],
    };
    let mut request = request(workspace, command, extensions);
    // The model itself may be a .txt of the same name.
    request.file_name = Some(format!("{model}-report.{}", extensions[0]));
    workspace.export(request, move || {
        let reports = reports.iter().map(Arc::as_ref);
        Ok(match command {
            Command::ExportReportCsv => DataFormat::Csv.file(reports),
            Command::ExportReportJson => DataFormat::Json.file(reports),
            _ => reports
                .zip(1..)
                .flat_map(|(results, number)| {
                    report::classic(results, &report_heading(model.clone(), number)).into_bytes()
                })
                .collect(),
        })
    });
}
