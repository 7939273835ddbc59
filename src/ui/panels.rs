//! Divides the window into the top bar, the panels and the canvas.

use egui::{Align, CentralPanel, Frame, Layout, Margin, Panel, Rect, RichText, ScrollArea, Ui};

use crate::tr;
use crate::ui::files::Files;
use crate::ui::settings::{BOTTOM_TABS, BottomTab, SIDE_TABS, SideTab};
use crate::ui::views::Views;
use crate::ui::workspace::Workspace;
use crate::ui::{icons, problems, style, top_bar, widgets};

const LEAST_CANVAS_WIDTH: f32 = 400.0;
const INSPECTOR_HEIGHT: f32 = 380.0;
const REPORT_HEIGHT: f32 = 380.0;
const PRESENTED_PANEL_WIDTH: f32 = 428.0;

/// Returns the place of the canvas.
pub fn show(ui: &mut Ui, workspace: &mut Workspace, views: &mut Views, files: &Files) -> Rect {
    let frame = |x, y| Frame::NONE.fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(x, y));
    let (bar, padded, plain) = (frame(8, 7), frame(10, 4), frame(0, 0));
    let window = ui.available_size();
    if views.runner.is_presenting() {
        Panel::bottom("presentation").frame(bar).show(ui, |ui| views.runner.presentation_bar(ui, workspace));
        if views.runner.has_presentation_panel() {
            let width = PRESENTED_PANEL_WIDTH.min(window.x / 2.0);
            let panel = Panel::right("presented").resizable(false).exact_size(width).frame(plain.inner_margin(14));
            panel.show(ui, |ui| filled(ui, |ui| views.runner.presentation_panel(ui, workspace)));
        }
    } else {
        Panel::top("top bar").frame(bar).show(ui, |ui| top_bar::show(ui, workspace, views, files));
        if workspace.settings.palette {
            let panel = Panel::left("palette").default_size(208.0).size_range(120.0..=(window.x * 0.25).max(120.0));
            panel.frame(plain.inner_margin(8)).show(ui, |ui| filled(ui, |ui| views.palette(ui, workspace)));
        }
        if workspace.settings.side_panel {
            let panel = Panel::right("side")
                .default_size(340.0)
                .size_range(200.0..=(ui.available_width() - LEAST_CANVAS_WIDTH).max(260.0));
            panel.frame(plain).show(ui, |ui| filled(ui, |ui| side_panel(ui, workspace, views, padded)));
        }
        let resizable = |name, share: f32| {
            let panel = Panel::bottom(name).resizable(true).default_size(window.y * share);
            panel.size_range(110.0..=(window.y * 0.85).max(110.0))
        };
        let bottom = match (workspace.settings.bottom_panel, workspace.settings.bottom_panel_is_tall) {
            (true, false) if views.report.is_being_read() => resizable("report", (REPORT_HEIGHT / window.y).min(0.5)),
            (true, false) => resizable("bottom", 0.27),
            (true, true) => resizable("tall bottom", 0.7),
            (false, _) => Panel::bottom("folded bottom"),
        };
        bottom.frame(padded).show(ui, |ui| bottom_panel(ui, workspace, views));
    }
    let backdrop = Frame::NONE.fill(style::color(workspace.theme().canvas));
    CentralPanel::no_frame().frame(backdrop).show(ui, |ui| views.canvas(ui, workspace)).response.rect
}

/// Takes exactly the room that is left, so that a panel neither shrinks to its contents nor grows with them.
fn filled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    widgets::fixed(ui, ui.available_size_before_wrap(), contents);
}

fn side_panel(ui: &mut Ui, workspace: &mut Workspace, views: &mut Views, padded: Frame) {
    let tab = workspace.settings.side_tab;
    Panel::top("side tabs").frame(padded.inner_margin(Margin { left: 6, right: 6, top: 4, bottom: 0 })).show(
        ui,
        |ui| {
            ui.horizontal(|ui| {
                for (each, command) in SIDE_TABS {
                    if widgets::tab(ui, each == tab, &command.text(workspace.locale)).clicked() {
                        workspace.send(command);
                    }
                }
            });
        },
    );
    let scrolled = |ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui)| {
        let margin = Frame::NONE.inner_margin(Margin::symmetric(12, 10));
        ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false).show(ui, |ui| margin.show(ui, contents));
    };
    let mark = views.runner.transact_mark(workspace.theme());
    match tab {
        SideTab::Listing => views.listing.show(ui, workspace, mark),
        SideTab::Definitions => scrolled(ui, &mut |ui| views.definitions.show(ui, workspace)),
        SideTab::Inspector => {
            let height = ui.available_height();
            let panel = Panel::top("inspector").resizable(true).default_size(INSPECTOR_HEIGHT);
            let panel = panel.size_range(40.0..=(height * 0.7).max(40.0)).frame(padded.inner_margin(0));
            panel.show(ui, |ui| filled(ui, |ui| scrolled(ui, &mut |ui| views.inspector(ui, workspace))));
            views.listing.show(ui, workspace, mark);
        }
    }
}

fn bottom_panel(ui: &mut Ui, workspace: &mut Workspace, views: &mut Views) {
    let (open, tab) = (workspace.settings.bottom_panel, workspace.settings.bottom_tab);
    let mut contents = |ui: &mut Ui| {
        views.runner.timeline(ui, workspace);
        ui.horizontal(|ui| {
            let room = ui.available_width() - 2.0 * (ui.spacing().interact_size.y + ui.spacing().item_spacing.x);
            ScrollArea::horizontal().max_width(room.max(0.0)).show(ui, |ui| bottom_tabs(ui, workspace));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| height_buttons(ui, workspace));
        });
        if open {
            ui.push_id(tab as u8, |ui| views.bottom_tab(tab, ui, workspace));
        }
    };
    if open { filled(ui, contents) } else { contents(ui) }
}

fn bottom_tabs(ui: &mut Ui, workspace: &mut Workspace) {
    for (tab, command) in BOTTOM_TABS {
        let selected = workspace.settings.bottom_panel && workspace.settings.bottom_tab == tab;
        if widgets::tab(ui, selected, &command.text(workspace.locale)).clicked() {
            workspace.send(command);
        }
        if tab == BottomTab::Problems {
            problem_count(ui, workspace);
        }
    }
}

/// The bottom panel has three heights: folded, usual and tall.
fn height_buttons(ui: &mut Ui, workspace: &mut Workspace) {
    let (locale, settings) = (workspace.locale, &mut workspace.settings);
    let (open, tall) = (settings.bottom_panel, settings.bottom_panel && settings.bottom_panel_is_tall);
    let mut button =
        |enabled, icon, key| ui.add_enabled_ui(enabled, |ui| widgets::icon_button(ui, icon, &tr!(locale, key))).inner;
    if button(open, icons::DOWN, "ui-lower-panel").clicked() {
        (settings.bottom_panel, settings.bottom_panel_is_tall) = (tall, false);
    }
    if button(!tall, icons::UP, "ui-raise-panel").clicked() {
        (settings.bottom_panel, settings.bottom_panel_is_tall) = (true, open);
    }
}

fn problem_count(ui: &mut Ui, workspace: &Workspace) {
    let problems = workspace.problems();
    let Some(worst) = problems.first() else { return };
    let (_, colour) = problems::mark(ui, &worst.diagnostic);
    ui.add_space(-8.0);
    ui.label(
        RichText::new(format!(" {} ", problems.len()))
            .small()
            .color(colour)
            .background_color(colour.gamma_multiply(0.15)),
    );
}
