//! The command line.

fn main() -> std::process::ExitCode {
    gpss_canvas::cli::main()
}
