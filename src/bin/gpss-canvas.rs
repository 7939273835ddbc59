//! The editor.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    gpss_canvas::ui::launch::main()
}
