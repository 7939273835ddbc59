//! Everything that the user can ask for by name. Menus, the toolbar, shortcuts and the command search all read this.

use egui::{Key, KeyboardShortcut, ModifierNames, Modifiers};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::i18n::Locale;
use crate::tr;
use crate::ui::icons;

/// A request that any view may send and every view is offered. Its words are the key `action-<kebab-case-name>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Command {
    New,
    Open,
    Save,
    SaveAs,
    AllowFolder,
    /// Offers the unsaved work of windows that were not closed properly.
    RecoverWork,
    Quit,

    ExportListing,
    ExportWorld,
    ExportProgram,
    ExportPicture,
    CopyPicture,
    ExportAnimation,
    ExportReportText,
    ExportReportCsv,
    ExportReportJson,
    ExportDocument,

    Undo,
    Redo,
    Cut,
    Copy,
    /// The text is in `Workspace::take_pasted`.
    Paste,
    Duplicate,
    Delete,
    DeleteLeavingGap,
    SelectAll,
    QuickAdd,
    EditInPlace,
    Connect,
    /// Renames a name that the selected statement uses.
    Rename,
    Tidy,
    Find,

    ZoomToFit,
    ZoomIn,
    ZoomOut,
    ZoomReset,
    TogglePalette,
    ToggleSidePanel,
    ToggleBottomPanel,
    ToggleMinimap,
    ShowInspector,
    ShowDefinitions,
    ShowListing,
    ShowPlots,
    ShowReport,
    ShowChains,
    ShowWatches,
    ShowProblems,
    ShowJournal,
    ThemeSystem,
    ThemeLight,
    ThemeDark,
    LanguageEnglish,
    LanguageRussian,
    InterfaceLarger,
    InterfaceSmaller,
    InterfaceReset,

    /// Runs, or pauses a run.
    Run,
    RunToEnd,
    Step,
    StepBack,
    StepTransact,
    StepTransactBack,
    StepClock,
    StepClockBack,
    Reset,
    Faster,
    Slower,
    /// On the selected blocks.
    ToggleBreakpoint,
    AddBookmark,
    Present,
    Experiment,

    SearchCommands,
    /// Help on the selected block, or the list of blocks.
    BlockHelp,
    ShowKeys,
    About,

    /// Brings the selection into view.
    #[strum(disabled)]
    RevealSelection,
    /// Another model was opened: views forget what they knew of the last one.
    #[strum(disabled)]
    DocumentReplaced,
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

/// Cmd on macOS.
const fn control(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn control_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

/// A command's first row is the one that menus show.
pub const SHORTCUTS: &[(Command, KeyboardShortcut)] = &[
    (Command::New, control(Key::N)),
    (Command::Open, control(Key::O)),
    (Command::Save, control(Key::S)),
    (Command::SaveAs, control_shift(Key::S)),
    (Command::Quit, control(Key::Q)),
    (Command::ExportListing, control(Key::E)),
    (Command::Undo, control(Key::Z)),
    (Command::Redo, control_shift(Key::Z)),
    (Command::Redo, control(Key::Y)),
    (Command::Cut, control(Key::X)),
    (Command::Copy, control(Key::C)),
    (Command::Paste, control(Key::V)),
    (Command::Duplicate, control(Key::D)),
    (Command::Delete, plain(Key::Delete)),
    (Command::Delete, plain(Key::Backspace)),
    (Command::DeleteLeavingGap, shift(Key::Delete)),
    (Command::SelectAll, control(Key::A)),
    (Command::QuickAdd, plain(Key::Insert)),
    (Command::EditInPlace, plain(Key::F2)),
    (Command::Connect, control(Key::J)),
    (Command::Rename, control(Key::R)),
    (Command::Tidy, control(Key::T)),
    (Command::Find, control(Key::F)),
    (Command::ZoomToFit, plain(Key::Home)),
    (Command::ZoomIn, control(Key::Equals)),
    (Command::ZoomIn, control(Key::Plus)),
    (Command::ZoomOut, control(Key::Minus)),
    (Command::ZoomReset, control(Key::Num0)),
    (Command::ShowInspector, control(Key::I)),
    (Command::ShowListing, control(Key::L)),
    (Command::InterfaceLarger, control_shift(Key::Equals)),
    (Command::InterfaceSmaller, control_shift(Key::Minus)),
    (Command::InterfaceReset, control_shift(Key::Num0)),
    (Command::Run, plain(Key::F5)),
    (Command::RunToEnd, control(Key::F5)),
    (Command::Reset, shift(Key::F5)),
    (Command::Step, plain(Key::F10)),
    (Command::StepBack, shift(Key::F10)),
    (Command::StepTransact, plain(Key::F7)),
    (Command::StepTransactBack, shift(Key::F7)),
    (Command::StepClock, plain(Key::F8)),
    (Command::StepClockBack, shift(Key::F8)),
    (Command::ToggleBreakpoint, plain(Key::F9)),
    (Command::AddBookmark, control(Key::B)),
    (Command::Present, plain(Key::F11)),
    (Command::SearchCommands, control(Key::K)),
    (Command::BlockHelp, plain(Key::F1)),
];

/// As a keyboard spells it, such as `Ctrl+=`.
pub fn shortcut_text(ctx: &egui::Context, shortcut: KeyboardShortcut) -> String {
    let text = shortcut.format(&ModifierNames::NAMES, ctx.os().is_mac());
    text.replace(Key::Equals.name(), "=").replace(Key::Minus.name(), "-")
}

impl Command {
    /// The commands that users can ask for by name.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    pub fn text(self, locale: Locale) -> String {
        let name: &'static str = match self {
            Self::RevealSelection => "reveal-selection",
            Self::DocumentReplaced => "open",
            named => named.into(),
        };
        tr!(locale, format!("action-{name}"))
    }

    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        SHORTCUTS.iter().find(|(command, _)| *command == self).map(|(_, shortcut)| *shortcut)
    }

    /// Whether the command's key means something else while text is being typed.
    pub fn yields_to_typing(self) -> bool {
        use Command::*;
        matches!(
            self,
            Undo | Redo | Cut | Copy | Paste | Delete | DeleteLeavingGap | SelectAll | ZoomToFit | QuickAdd | Duplicate
        )
    }

    pub fn icon(self) -> Option<&'static str> {
        Some(match self {
            Self::New => icons::NEW,
            Self::Open => icons::OPEN,
            Self::Save => icons::SAVE,
            Self::AllowFolder => icons::FOLDER,
            Self::Quit => icons::QUIT,
            Self::ExportListing => icons::FILE,
            Self::ExportPicture => icons::IMAGE,
            Self::ExportAnimation => icons::FILM,
            Self::ExportReportCsv => icons::TABLE,
            Self::ExportDocument => icons::DOCUMENT,
            Self::Undo => icons::UNDO,
            Self::Redo => icons::REDO,
            Self::Cut => icons::CUT,
            Self::Copy | Self::CopyPicture => icons::COPY,
            Self::Paste => icons::PASTE,
            Self::Duplicate => icons::DUPLICATE,
            Self::Delete => icons::DELETE,
            Self::QuickAdd => icons::ADD,
            Self::EditInPlace => icons::EDIT,
            Self::Connect => icons::CONNECT,
            Self::Rename => icons::RENAME,
            Self::Tidy => icons::TIDY,
            Self::Find => icons::SEARCH,
            Self::ZoomToFit => icons::FIT,
            Self::ZoomIn => icons::ZOOM_IN,
            Self::ZoomOut => icons::ZOOM_OUT,
            Self::Run => icons::PLAY,
            Self::RunToEnd => icons::TO_END,
            Self::Step => icons::STEP,
            Self::StepBack => icons::STEP_BACK,
            Self::Reset => icons::RESET,
            Self::ToggleBreakpoint => icons::BREAKPOINT,
            Self::AddBookmark => icons::BOOKMARK,
            Self::Present => icons::PRESENT,
            Self::Experiment => icons::EXPERIMENT,
            Self::SearchCommands => icons::COMMAND,
            Self::BlockHelp => icons::HELP,
            Self::ShowKeys => icons::KEYBOARD,
            Self::About => icons::INFO,
            _ => return None,
        })
    }
}
