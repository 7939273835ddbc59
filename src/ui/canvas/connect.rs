//! Wiring by keyboard: choose an exit of the selected block, and then the block that it leads to.

use egui::{Ui, vec2};

use super::gesture::Gesture;
use super::picker::{Picker, Row};
use super::{Camera, Canvas, one_line};
use crate::diagnostic::StatementId;
use crate::i18n::Locale;
use crate::language::operand_letter;
use crate::layout::Plug;
use crate::model::Port;
use crate::model::edit::{self, Source};
use crate::ui::notices::Notice;
use crate::ui::workspace::Workspace;
use crate::{message, tr};

/// Typing narrows a longer list.
const MOST_TARGETS: usize = 100;

#[derive(Clone, Copy)]
enum Choice {
    Exit(Source),
    Wire(Source, StatementId),
    Cut(Source),
}

pub(super) struct Connect {
    block: StatementId,
    source: Option<Source>,
    picker: Picker<Choice>,
}

pub(super) fn port_name(port: Port, locale: Locale) -> String {
    match port {
        Port::Down => tr!(locale, "canvas-port-down"),
        Port::Side(operand) => tr!(locale, "canvas-port-side", letter = operand_letter(operand)),
    }
}

/// What a side port is for, such as "If false".
pub(super) fn port_meaning(source: Source, workspace: &Workspace) -> Option<String> {
    let Port::Side(operand) = source.port else { return None };
    let spec = workspace.document().block(source.block)?.operand_specs().get(operand)?;
    Some(tr!(workspace.locale, spec.name_key()))
}

impl Canvas {
    pub(super) fn connect_by_keys(&mut self, workspace: &mut Workspace) {
        let Some(block) = workspace.editor.selected_blocks().pop() else { return };
        let source = match sources(block, workspace)[..] {
            [] => return workspace.notify(Notice::info(message!("canvas-no-exit"))),
            [only] => Some(only),
            _ => None,
        };
        self.reveal(&[block], workspace);
        self.begin(Gesture::Connecting(Connect { block, source, picker: Picker::new("") }), workspace);
    }
}

impl Connect {
    /// Returns whether it is done.
    pub(super) fn show(&mut self, ui: &Ui, workspace: &mut Workspace, camera: Camera) -> bool {
        let Some(node) = workspace.editor.diagram().node(self.block) else { return true };
        let corner = camera.rect_on_screen(node.bounds()).right_top() + vec2(24.0, 0.0);
        let keys = match self.source {
            Some(_) => ["canvas-connect", "canvas-connect-hint"],
            None => ["canvas-connect-port"; 2],
        };
        let list = |text: &str| {
            let text = text.trim().to_uppercase();
            self.source.map_or_else(|| exits(self.block, &text, workspace), |source| targets(source, &text, workspace))
        };
        let picked = self.picker.show(ui, corner, workspace.theme(), keys.map(|key| tr!(workspace.locale, key)), list);
        match picked.map(|picked| picked.choice) {
            Some(Choice::Wire(source, target)) => workspace.editor.connect(source, target),
            Some(Choice::Cut(source)) => workspace.editor.edit(|document| edit::cut(document, source)),
            Some(Choice::Exit(source)) => {
                (self.source, self.picker) = (Some(source), Picker::new(""));
                ui.request_repaint();
                return false;
            }
            None => return false,
        }
        true
    }
}

fn sources(block: StatementId, workspace: &Workspace) -> Vec<Source> {
    let editor = &workspace.editor;
    editor.diagram().node(block).into_iter().flat_map(|node| editor.sources(node)).map(|(source, _)| source).collect()
}

fn exits(block: StatementId, text: &str, workspace: &Workspace) -> Vec<Row<Choice>> {
    let row = |source: Source| Row {
        emblem: None,
        title: port_name(source.port, workspace.locale),
        detail: port_meaning(source, workspace).unwrap_or_default(),
        choice: Choice::Exit(source),
    };
    let matches = |row: &Row<Choice>| match text.chars().count() {
        1 => row.title.ends_with(&format!(" {text}")),
        _ => format!("{} {}", row.title, row.detail).to_uppercase().contains(text),
    };
    sources(block, workspace).into_iter().map(row).filter(matches).collect()
}

fn targets(source: Source, text: &str, workspace: &Workspace) -> Vec<Row<Choice>> {
    let document = workspace.document();
    let blocks = document.blocks().zip(1..).filter(|((entry, _), _)| edit::can_connect(document, source, entry.id));
    let mut found: Vec<_> = blocks
        .filter_map(|((entry, block), number): (_, usize)| {
            let title = one_line(&entry.statement);
            let upper = title.to_uppercase();
            let rank = [number.to_string() == text, upper.starts_with(text), upper.contains(text)]
                .iter()
                .position(|is| *is)?;
            let choice = Choice::Wire(source, entry.id);
            Some((rank, Row { emblem: Some(block.kind), title, detail: number.to_string(), choice }))
        })
        .collect();
    found.sort_by_key(|(rank, _)| *rank);
    let outlet = workspace.editor.diagram().node(source.block).and_then(|node| node.outlet(source.port));
    let cut = outlet.filter(|outlet| outlet.plug == Plug::Wired && text.is_empty()).map(|_| Row {
        emblem: None,
        title: tr!(workspace.locale, "canvas-cut-wire"),
        detail: String::new(),
        choice: Choice::Cut(source),
    });
    cut.into_iter().chain(found.into_iter().take(MOST_TARGETS).map(|(_, row)| row)).collect()
}
