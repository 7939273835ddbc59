//! Opens the window: with wgpu, else with OpenGL, else with a message that says why not.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use eframe::{NativeOptions, Renderer};
use egui::ViewportBuilder;

use crate::i18n::Locale;
use crate::platform::desktop::dialogs::{SystemDialogs, show_fatal_error};
use crate::tr;
use crate::ui::app::{App, PRODUCT, Surroundings};

const APP_ID: &str = "gpss-canvas";
const ICON: &[u8] = include_bytes!("../../icons/gpss-canvas.png");
const USAGE_FAULT: u8 = 2;

/// The whole of the `gpss-canvas` program.
pub fn main() -> ExitCode {
    let locale = Locale::from_tag(&sys_locale::get_locale().unwrap_or_default());
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let words: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    match words.iter().map(AsRef::as_ref).collect::<Vec<&str>>()[..] {
        ["-V" | "--version"] => _ = writeln!(io::stdout(), "{APP_ID} {}", env!("CARGO_PKG_VERSION")),
        ["-h" | "--help"] => _ = writeln!(io::stdout(), "{}", tr!(locale, "ui-usage")),
        [] => return open_window(locale, None),
        [file] if !file.starts_with('-') => return open_window(locale, arguments.first()),
        _ => {
            eprintln!("{}", tr!(locale, "ui-usage"));
            return ExitCode::from(USAGE_FAULT);
        }
    }
    ExitCode::SUCCESS
}

fn open_window(locale: Locale, file: Option<&PathBuf>) -> ExitCode {
    let run = |renderer| {
        let surroundings = Surroundings {
            system_locale: locale,
            dialogs: Arc::new(SystemDialogs),
            data_folder: eframe::storage_dir(APP_ID),
            file: file.cloned(),
        };
        let options = NativeOptions { viewport: viewport(), renderer, ..NativeOptions::default() };
        eframe::run_native(APP_ID, options, Box::new(|creation| Ok(Box::new(App::new(creation, surroundings)))))
    };
    let complaint = match run(Renderer::Wgpu) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(error @ (eframe::Error::WinitEventLoop(_) | eframe::Error::Winit(_))) => {
            eprintln!("{}", tr!(locale, "ui-no-display", error = cause(&error)));
            return ExitCode::FAILURE;
        }
        Err(first) => match run(Renderer::Glow) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(second) => tr!(locale, "ui-no-graphics", first = cause(&first), second = cause(&second)),
        },
    };
    eprintln!("{complaint}");
    show_fatal_error(PRODUCT, &complaint);
    ExitCode::FAILURE
}

/// The last clause of an error; those before it name source files of the windowing library.
fn cause(error: &eframe::Error) -> String {
    error.to_string().rsplit(": ").next().unwrap_or_default().to_owned()
}

fn viewport() -> ViewportBuilder {
    ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_title(PRODUCT)
        .with_icon(eframe::icon_data::from_png_bytes(ICON).unwrap_or_default())
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([800.0, 500.0])
        .with_clamp_size_to_monitor_size(true)
}
