//! `gpss export`: the model in another form.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::Failure;
use super::model::{ModelArguments, Source};
use super::sweep::with_progress;
use super::terminal::Terminal;
use crate::diagnostic::Diagnostic;
use crate::drawing::Theme;
use crate::formats::{self, Kind, picture, word};
use crate::model::Document;
use crate::{layout, message, platform};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[arg(long, value_enum, value_name = "FORM")]
    to: Form,
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    theme: Colours,
    #[command(flatten)]
    model: ModelArguments,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Form {
    Listing,
    World,
    Diagram,
    Program,
    Svg,
    Png,
    Pdf,
    Docx,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Colours {
    #[default]
    Light,
    Dark,
    Print,
}

impl Colours {
    fn theme(self) -> &'static Theme {
        match self {
            Self::Light => &Theme::LIGHT,
            Self::Dark => &Theme::DARK,
            Self::Print => &Theme::PRINT,
        }
    }
}

impl Form {
    fn is_text(self) -> bool {
        matches!(self, Self::Listing | Self::Diagram | Self::Program | Self::Svg)
    }

    /// Whether it comes from the compiled model, and not from the document as it stands.
    fn is_compiled(self) -> bool {
        matches!(self, Self::Program | Self::Docx)
    }
}

pub(super) fn run(arguments: &Arguments, terminal: &Terminal) -> Result<(), Failure> {
    check_call(arguments)?;
    let source = Source::open(&arguments.model.file, &arguments.model.changes, terminal)?;
    let laid_out = || {
        let mut document = source.document()?.clone();
        layout::place(&mut document);
        Ok::<_, Failure>(document)
    };
    let draw =
        |format| Ok::<_, Failure>(picture::export(&laid_out()?, format, arguments.theme.theme(), terminal.locale)?);
    let bytes = match arguments.to {
        Form::Listing => formats::write(source.document()?, Kind::Listing),
        Form::World => formats::write(source.document()?, Kind::World),
        Form::Diagram => formats::write(&laid_out()?, Kind::Diagram),
        Form::Program => formats::write_program(&source.program()?),
        Form::Svg => draw(picture::Format::Svg)?,
        Form::Png => draw(picture::Format::Png)?,
        Form::Pdf => draw(picture::Format::Pdf)?,
        Form::Docx => hand_in(&source, &laid_out()?, arguments.theme.theme(), terminal)?,
    };
    // An unfinished model can be converted and drawn.
    if !arguments.to.is_compiled() && source.compile(source.document()?).program.is_none() {
        source.show(&[Diagnostic::warning(message!("cli-exported-with-errors", file = &source.file))]);
    }
    match &arguments.output {
        Some(path) if path != Path::new("-") => Ok(platform::save(path, &bytes)?),
        _ => terminal.print(&bytes),
    }
}

fn hand_in(source: &Source, document: &Document, theme: &Theme, terminal: &Terminal) -> Result<Vec<u8>, Failure> {
    let (name, locale, surroundings) = (&source.title, terminal.locale, source.surroundings());
    let hand_in = word::HandIn { document, name, locale, theme, surroundings, outcome: None };
    let written = with_progress(terminal, |progress| word::write(&hand_in, progress))
        .map_err(|fault| if terminal.interrupted() { Failure::Interrupted(fault) } else { fault.into() })?;
    source.show(&written.omissions.into_iter().map(Diagnostic::warning).collect::<Vec<_>>());
    Ok(written.bytes)
}

fn check_call(arguments: &Arguments) -> Result<(), Failure> {
    let is_the_model =
        |path: &Path| path.canonicalize().is_ok_and(|real| arguments.model.file.canonicalize().ok() == Some(real));
    let complaint = match &arguments.output {
        None if !arguments.to.is_text() => message!("cli-needs-output"),
        Some(path) if is_the_model(path) => message!("cli-output-is-the-model"),
        _ if arguments.model.changes.alter_the_model() && !arguments.to.is_compiled() => {
            message!("cli-form-has-no-run")
        }
        _ => return Ok(()),
    };
    Err(Failure::WrongCall(complaint))
}
