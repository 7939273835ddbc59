//! The Events chains tab: the current and the future events, live and in order.

use egui::{ScrollArea, Ui};

use super::Runner;
use crate::engine::{TransactView, Whereabouts};
use crate::i18n::Locale;
use crate::playback::{Playback, figure_text};
use crate::tr;
use crate::ui::widgets::{Grid, Heading};
use crate::ui::workspace::Workspace;
use crate::ui::{icons, style, widgets};

/// Only the front of a longer chain is listed.
const MOST_ROWS: usize = 200;

/// Flat out there is no time to sort the future events in every frame.
const ROWS_FLAT_OUT: usize = 12;

const COLUMNS: [(&str, bool); 5] = [
    ("run-column-transact", true),
    ("run-priority", true),
    ("run-column-due", true),
    ("run-column-in", false),
    ("run-column-next", false),
];

impl Runner {
    pub fn chains(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let locale = workspace.locale;
        let Some(playback) = self.playback() else {
            return widgets::empty_state(ui, icons::CLOCK, &tr!(locale, "run-chains-empty"));
        };
        let (view, rows) = (playback.view(), if playback.is_flat_out() { ROWS_FLAT_OUT } else { MOST_ROWS });
        let mut chains = vec![
            ("run-current-events", view.current_events().take(rows + 1).collect()),
            ("run-future-events", view.future_events(rows + 1)),
        ];
        // These are on no canvas, so there is nowhere else to click on them.
        if playback.listing().has_included_blocks() {
            chains.push(("run-included", playback.listing().included_transacts(view, rows + 1)));
        }
        let mut clicked = None;
        ui.columns(chains.len(), |columns| {
            for (ui, (key, mut chain)) in columns.iter_mut().zip(chains) {
                let count = if chain.len() > rows { format!("{rows}+") } else { chain.len().to_string() };
                chain.truncate(rows);
                ui.label(style::semibold(tr!(locale, key, count = count)));
                let area = ScrollArea::both().id_salt(key).auto_shrink(false);
                clicked = clicked.or(ui
                    .push_id(key, |ui| {
                        area.show(ui, |ui| table(ui, playback, &chain, self.focus.transact, locale)).inner
                    })
                    .inner);
            }
        });
        if clicked.is_some() {
            (self.focus.transact, self.is_selection_new) = (clicked, true);
        }
    }
}

/// Returns the transact that the user clicks on.
fn table(
    ui: &mut Ui,
    playback: &Playback,
    chain: &[TransactView<'_>],
    selected: Option<u64>,
    locale: Locale,
) -> Option<u64> {
    let heading = |(key, is_numeric)| Heading { title: tr!(locale, key), hint: None, is_numeric, sorted: None };
    let marked = chain.iter().position(|transact| Some(transact.number()) == selected);
    let block = |block| if block == 0 { "—".to_owned() } else { playback.listing().text(block) };
    let text = |row: usize, column: usize| match (chain[row], column) {
        (transact, 0) => transact.number().to_string(),
        (transact, 1) => transact.priority().to_string(),
        (transact, 2) => figure_text(match transact.whereabouts() {
            Whereabouts::Future { due } => due,
            _ => playback.view().clock(),
        }),
        (transact, 3) => block(transact.current_block()),
        (transact, _) => block(transact.next_block()),
    };
    let mut clicked = None;
    let grid = Grid { headings: COLUMNS.map(heading).into(), rows: chain.len(), marked };
    grid.show(ui, text, |row, _, response| clicked = clicked.or(response.clicked().then(|| chain[row].number())));
    clicked
}
