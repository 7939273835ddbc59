//! Leads from the report to the diagram: the busiest resource, the longest wait, and the blocks of any row.

use egui::Ui;

use crate::diagnostic::StatementId;
use crate::engine::results::Results;
use crate::language::BlockKind;
use crate::model::{Document, same_name};
use crate::report::{Cell, Section};
use crate::syntax::{Expr, parse_expression};
use crate::tr;
use crate::ui::command::Command;
use crate::ui::workspace::Workspace;

/// The row that has the most of something.
pub(super) struct Extreme {
    key: &'static str,
    section: Section,
    name: String,
    figure: f64,
}

/// Where to look for a bottleneck. Nothing is singled out unless it has rivals.
pub(super) fn extremes(results: &Results) -> Vec<Extreme> {
    let facilities = results.facilities.iter().map(|row| (Section::Facilities, &row.name, row.utilization));
    let storages = results.storages.iter().map(|row| (Section::Storages, &row.name, row.utilization));
    let queues = results.queues.iter().map(|row| (Section::Queues, &row.name, row.average_time));
    let chains = results.user_chains.iter().map(|row| (Section::UserChains, &row.name, row.average_time));
    let greatest = |key, rows: Vec<(Section, &String, f64)>| {
        let &(section, name, figure) = rows.iter().min_by(|a, b| b.2.total_cmp(&a.2))?;
        (rows.len() > 1 && figure > 0.0).then(|| Extreme { key, section, name: name.clone(), figure })
    };
    let busiest = greatest("report-tab-busiest", facilities.chain(storages).collect());
    busiest.into_iter().chain(greatest("report-tab-longest-wait", queues.chain(chains).collect())).collect()
}

pub(super) fn show_extremes(ui: &mut Ui, workspace: &mut Workspace, extremes: &[Extreme]) {
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing = egui::vec2(24.0, 0.0);
        for Extreme { key, section, name, figure } in extremes {
            let text = tr!(workspace.locale, *key, name = name, figure = Cell::Number(*figure).to_string());
            if ui.link(text).on_hover_text(tr!(workspace.locale, "report-tab-reveal")).clicked() {
                reveal(workspace, *section, name);
            }
        }
    });
}

/// The blocks at which transacts come to the entities of a section, if it is one that leads to the diagram.
pub(super) fn entrances(section: Section) -> Option<&'static [BlockKind]> {
    match section {
        Section::Facilities => Some(&[BlockKind::Seize, BlockKind::Preempt]),
        Section::Storages => Some(&[BlockKind::Enter]),
        Section::Queues => Some(&[BlockKind::Queue]),
        Section::UserChains => Some(&[BlockKind::Link]),
        _ => None,
    }
}

/// Selects the blocks of a row, and makes room to see them.
pub(super) fn reveal(workspace: &mut Workspace, section: Section, name: &str) {
    let blocks = blocks_of(workspace.document(), entrances(section).unwrap_or_default(), name);
    workspace.editor.select(blocks);
    workspace.settings.bottom_panel_is_tall = false;
    workspace.send(Command::RevealSelection);
}

/// Those that name the entity, or else those that work out which entity they mean, as `SEIZE P1` does.
fn blocks_of(document: &Document, kinds: &[BlockKind], name: &str) -> Vec<StatementId> {
    let having = |test: &dyn Fn(&str) -> bool| -> Vec<StatementId> {
        let blocks = document.blocks().filter(|(_, block)| kinds.contains(&block.kind) && test(block.operands.get(0)));
        blocks.map(|(entry, _)| entry.id).collect()
    };
    let named = having(&|operand| same_name(operand, name));
    let is_computed = |operand: &str| !matches!(parse_expression(operand), Ok(Expr::Name(_) | Expr::Number(_)));
    if named.is_empty() { having(&is_computed) } else { named }
}
