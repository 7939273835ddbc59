//! `--help` and shell completions, in the user's language.

use clap::{Arg, ArgAction, Command, CommandFactory};
use clap_complete::Shell;

use super::terminal::Terminal;
use super::{Call, Failure};
use crate::i18n::Locale;
use crate::tr;

/// The terminal in the language asked for by arguments that could not be parsed.
pub(super) fn terminal() -> Terminal {
    let words: Vec<String> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let asked = words.iter().flat_map(|word| word.split('=')).skip_while(|&word| word != "--lang").nth(1);
    Terminal::new(asked)
}

/// Shows the help, the version or what is wrong with the arguments.
pub(super) fn answer(unworded: clap::Error, terminal: &Terminal) -> Result<(), Failure> {
    let answer = command(terminal.locale).try_get_matches().err().unwrap_or(unworded);
    if answer.use_stderr() {
        answer.exit();
    }
    answer.print().map_err(|error| terminal.unprinted(&error))
}

pub(super) fn completions(shell: Shell, locale: Locale) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(locale), "gpss", &mut script);
    script
}

fn command(locale: Locale) -> Command {
    let flag = |name: &'static str, short, action| Arg::new(name).long(name).short(short).action(action);
    let command = Call::command()
        .disable_help_flag(true)
        .disable_version_flag(true)
        .arg(flag("help", 'h', ArgAction::Help).global(true).display_order(101))
        .arg(flag("version", 'V', ArgAction::Version).display_order(102));
    let mut command = worded(command, locale).mut_subcommands(|subcommand| worded(subcommand, locale));
    // Building adds the subcommand `help`.
    command.build();
    command.mut_subcommand("help", |help| help.about(tr!(locale, "help-help")))
}

fn worded(command: Command, locale: Locale) -> Command {
    let name = command.get_name().to_owned();
    let style = *command.get_styles().get_usage();
    let heading = |key: &'static str| format!("{style}{}{style:#}", tr!(locale, key));
    let mut template = format!("{{about}}\n\n{} {{usage}}\n\n", heading("help-heading-usage"));
    template += &match command.has_subcommands() {
        true => format!("{}\n{{subcommands}}\n\n", heading("help-heading-commands")),
        false => format!("{}\n{{positionals}}\n\n", heading("help-heading-arguments")),
    };
    template += &format!("{}\n{{options}}\n\n{}", heading("help-heading-options"), heading("help-heading-examples"));
    for example in tr!(locale, format!("help-{name}-examples")).lines() {
        template += &format!("\n  {example}");
    }
    let command = command.about(tr!(locale, format!("help-{name}"))).long_about(None).help_template(template);
    command.mut_args(|argument| {
        // An argument that means something else in one subcommand has words of its own there.
        let own_key = format!("help-{name}-{}", argument.get_id());
        let key = if locale.has(&own_key) { own_key } else { format!("help-{}", argument.get_id()) };
        // Our words name the choices and the default, which clap would add in English.
        let has_value = argument.get_action().takes_values();
        argument.help(tr!(locale, key)).long_help(None).hide_possible_values(has_value).hide_default_value(has_value)
    })
}
