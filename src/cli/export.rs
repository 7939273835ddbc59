//! `gpss export`: the model in another form.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;
use super::model::{ModelArguments, Source};
use super::progress::with_progress;
use super::terminal::Terminal;
use crate::diagnostic::{Diagnostic, Message};
use crate::drawing::Theme;
use crate::formats::{self, Kind, animation, picture, word};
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
    #[arg(long, value_name = "TIME")]
    from: Option<f64>,
    #[arg(long, value_name = "TIME")]
    until: Option<f64>,
    #[arg(long, value_name = "N")]
    seconds: Option<f32>,
    #[arg(long, value_name = "N")]
    speed: Option<f32>,
    #[arg(long, value_name = "N")]
    scale: Option<f32>,
}

impl Arguments {
    fn has_film_options(&self) -> bool {
        self.from.or(self.until).is_some() || self.seconds.or(self.speed).or(self.scale).is_some()
    }

    fn film_options(&self, terminal: &Terminal) -> animation::Options {
        let usual = animation::Options::default();
        animation::Options {
            from: self.from.unwrap_or(usual.from),
            until: self.until,
            seconds: self.seconds.unwrap_or(usual.seconds),
            blocks_per_second: self.speed.unwrap_or(usual.blocks_per_second),
            scale: self.scale.unwrap_or(usual.scale),
            theme: *self.theme.theme(),
            locale: terminal.locale,
        }
    }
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
    Gif,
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
        matches!(self, Self::Program | Self::Gif | Self::Docx)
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
        Form::Gif => film(&source, &laid_out()?, &arguments.film_options(terminal), terminal)?,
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

fn film(
    source: &Source,
    document: &Document,
    options: &animation::Options,
    terminal: &Terminal,
) -> Result<Vec<u8>, Failure> {
    options.check().map_err(Failure::WrongCall)?;
    let (program, host) = (source.program()?, source.folder.clone().cancelled_by(terminal.interrupt().clone()));
    let style = ProgressStyle::with_template("{wide_bar} {percent}%").expect("the template is well formed");
    let bar = ProgressBar::new(100).with_style(style);
    let filmed = animation::gif(document, &program, host, options, |share| {
        bar.set_position((share * 100.0) as u64);
        !terminal.interrupted()
    });
    bar.finish_and_clear();
    filmed.map_err(|fault| failure(fault, terminal))
}

fn hand_in(source: &Source, document: &Document, theme: &Theme, terminal: &Terminal) -> Result<Vec<u8>, Failure> {
    let (name, locale, surroundings) = (&source.title, terminal.locale, source.surroundings());
    let hand_in = word::HandIn { document, name, locale, theme, surroundings, outcome: None };
    let written = with_progress(terminal, |progress| word::write(&hand_in, progress))
        .map_err(|fault| failure(fault, terminal))?;
    source.show(&written.omissions.into_iter().map(Diagnostic::warning).collect::<Vec<_>>());
    Ok(written.bytes)
}

fn failure(fault: Message, terminal: &Terminal) -> Failure {
    if terminal.interrupted() { Failure::Interrupted(message!("cli-export-interrupted")) } else { fault.into() }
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
        _ if arguments.has_film_options() && arguments.to != Form::Gif => message!("cli-form-is-not-gif"),
        _ => return Ok(()),
    };
    Err(Failure::WrongCall(complaint))
}
