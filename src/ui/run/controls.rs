//! The run's buttons, speed and clock in the top bar, and the timeline under the canvas.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, Label, PopupCloseBehavior, Rect, Response, RichText, Slider, SliderClamping, TextEdit, Ui, vec2};

use super::live::LiveRun;
use super::{Errand, Runner};
use crate::i18n::Locale;
use crate::playback::{Colouring, Speed, clock_text};
use crate::tr;
use crate::ui::command::Command;
use crate::ui::workspace::Workspace;
use crate::ui::{icons, style, widgets};

/// Widths in ems, which stay the same whatever is shown so that nothing jumps during a run.
const MAIN_BUTTON_EMS: f32 = 6.6;
const SPEED_EMS: f32 = 6.4;
const CLOCK_EMS: f32 = 7.0;

/// Room for any one character of the time at the end of the timeline.
const FIGURE_WIDTH: f32 = 7.2;

impl Runner {
    pub fn controls(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let (locale, em) = (workspace.locale, egui::TextStyle::Body.resolve(ui.style()).size);
        ui.spacing_mut().item_spacing.x = 5.0;
        let is_going = self.run.as_ref().is_some_and(|run| run.summary.is_going);
        let (icon, key) = if is_going { (icons::PAUSE, "run-pause") } else { (icons::PLAY, "run-run") };
        let accent = ui.visuals().hyperlink_color;
        let text = style::semibold(format!("{icon}  {}", tr!(locale, key))).color(ui.visuals().panel_fill);
        let main = Button::new(text).fill(accent).stroke((1.0, accent)).min_size(vec2(MAIN_BUTTON_EMS * em, 0.0));
        command_button(ui, workspace, main, key, Command::Run);
        for (key, command) in [
            ("run-back", Command::StepBack),
            ("run-step", Command::Step),
            ("run-to-end", Command::RunToEnd),
            ("run-reset", Command::Reset),
        ] {
            command_button(ui, workspace, Button::new(tr!(locale, key)), key, command);
        }
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let menu = MenuButton::from_button(Button::new(icons::MORE)).config(config);
        let (more, _) = menu.ui(ui, |ui| self.more_menu(ui, workspace));
        more.on_hover_text(tr!(locale, "run-more")).accessible_name(tr!(locale, "run-more"));

        ui.add_space(6.0);
        ui.weak(tr!(locale, "run-speed"));
        let mut notch = self.speed.notch();
        ui.spacing_mut().slider_width = SPEED_EMS * em;
        let slider = ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 18.0;
            ui.add(Slider::new(&mut notch, 0..=Speed::FULL.notch()).show_value(false))
        });
        let tapped = tapped_share(&slider.inner).map(|share| (share * Speed::FULL.notch() as f32).round() as usize);
        self.speed = Speed::from_notch(tapped.unwrap_or(notch));
        let slider = slider.inner.accessible_name(tr!(locale, "run-speed"));
        if slider.hovered() || slider.dragged() {
            slider.show_tooltip_ui(|ui| drop(ui.add(Label::new(speed_text(self.speed, locale)).extend())));
        }

        ui.add_space(6.0);
        ui.weak(tr!(locale, "run-clock"));
        let clock = clock_text(self.run.as_ref().map_or(0.0, |run| run.summary.clock));
        let size = (1.6 * CLOCK_EMS * em / clock.len() as f32).min(1.2 * em);
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        ui.allocate_ui_with_layout(vec2(CLOCK_EMS * em, ui.available_height()), layout, |ui| {
            ui.set_min_width(CLOCK_EMS * em);
            ui.add(Label::new(RichText::new(clock).monospace().size(size)).extend());
        });
    }

    fn more_menu(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        use Command::*;
        let locale = workspace.locale;
        widgets::menu_spacing(ui);
        for group in [&[StepTransact, StepTransactBack, StepClock, StepClockBack][..], &[Present, ExportAnimation]] {
            group.iter().for_each(|&command| drop(widgets::command_item(ui, workspace, command)));
            ui.separator();
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.weak(tr!(locale, "run-colour-by"));
        let colouring = &mut self.focus.colouring;
        for (choice, key) in [
            (Colouring::Standing, "run-colour-standing"),
            (Colouring::Origin, "run-colour-origin"),
            (Colouring::Priority, "run-colour-priority"),
            (Colouring::Family, "run-colour-family"),
        ] {
            ui.radio_value(colouring, choice, tr!(locale, key));
        }
        ui.horizontal(|ui| {
            let name = tr!(locale, "run-colour-parameter");
            let is_chosen = matches!(colouring, Colouring::Parameter(_));
            if ui.radio(is_chosen, &name).clicked() && !is_chosen {
                *colouring = Colouring::Parameter("1".to_owned());
            }
            if let Colouring::Parameter(parameter) = colouring {
                let field = TextEdit::singleline(parameter).desired_width(80.0).margin(widgets::FIELD_MARGIN);
                ui.add(field).accessible_name(tr!(locale, "run-parameter-name"));
            }
        });
    }

    /// A slider over all the model time that the run has been through, and the bookmarks.
    pub fn timeline(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let summary = self.run.as_ref().map(|run| run.summary.clone());
        let times = summary.as_ref().map_or(0.0..=0.0, |summary| summary.times.clone());
        let (start, end) = (*times.start(), *times.end());
        let layout = egui::Layout::right_to_left(egui::Align::Center);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 24.0), layout, |ui| {
            self.bookmarks_menu(ui, workspace);
            let length = clock_text(end);
            let width = FIGURE_WIDTH * length.len().max(9) as f32;
            ui.add_sized([width, 20.0], Label::new(RichText::new(length).weak().small()).truncate());
            ui.spacing_mut().slider_width = ui.available_width().max(20.0);
            ui.spacing_mut().interact_size.y = 18.0;
            let mut time = summary.as_ref().map_or(0.0, |summary| summary.time);
            let range = if end > start { times } else { start..=start + 1.0 };
            let slider = Slider::new(&mut time, range).show_value(false).smart_aim(false);
            let slider = ui.add_enabled(end > start, slider.clamping(SliderClamping::Edits));
            let slider = slider.accessible_name(tr!(workspace.locale, "run-timeline"));

            let rail = rail_of(&slider);
            for bookmark in workspace.document().bookmarks.iter().filter(|it| it.time >= start && it.time < end) {
                let x = egui::lerp(rail.x_range(), ((bookmark.time - start) / (end - start)) as f32);
                let stroke = (2.0, ui.visuals().warn_fg_color);
                ui.painter().vline(x, rail.center().y - 6.0..=rail.center().y + 6.0, stroke);
            }
            // A pointer that is held still asks for the same time in every frame.
            let is_held_still = slider.dragged() && !slider.drag_started() && slider.drag_delta().x == 0.0;
            if slider.changed() && !is_held_still {
                self.jump(time, workspace);
            } else if let Some(share) = tapped_share(&slider) {
                self.jump(egui::lerp(start..=end, f64::from(share)), workspace);
            }
        });
    }

    /// Goes to a model time that the run has been through, or to the nearer end of those.
    pub(super) fn jump(&mut self, time: f64, workspace: &mut Workspace) {
        let Some(playback) = self.run.as_mut().and_then(|run| run.playback.get_mut()) else { return };
        if time >= *playback.timeline().times().end() {
            playback.jump_to(playback.timeline().frontier());
        } else if time <= *playback.timeline().times().start() {
            playback.jump_to(playback.timeline().start());
        } else {
            return self.go(Errand::JumpToTime(time), workspace);
        }
        self.run.iter_mut().for_each(LiveRun::hurry);
    }
}

fn rail_of(slider: &Response) -> Rect {
    slider.rect.shrink2(vec2(slider.rect.height() / 2.5, 0.0))
}

/// Where a slider was tapped. It only senses drags, so it misses a press and release that fall within one frame.
fn tapped_share(slider: &Response) -> Option<f32> {
    let is_tap = slider.ctx.input(|input| input.pointer.primary_pressed() && input.pointer.primary_clicked());
    let at = slider.ctx.pointer_interact_pos().filter(|_| is_tap && slider.enabled() && slider.contains_pointer())?;
    Some(egui::remap_clamp(at.x, rail_of(slider).x_range(), 0.0..=1.0))
}

fn command_button(ui: &mut Ui, workspace: &mut Workspace, button: Button<'_>, key: &'static str, command: Command) {
    let response = ui.add_enabled(workspace.is_enabled(command), button);
    let response = response.on_hover_text(widgets::command_hint(ui, workspace, command));
    if response.accessible_name(tr!(workspace.locale, key)).clicked() {
        workspace.send(command);
    }
}

pub(super) fn speed_text(speed: Speed, locale: Locale) -> String {
    match speed.blocks_per_second() {
        Some(rate) => tr!(locale, "run-blocks-a-second", count = rate),
        None => tr!(locale, "run-full-speed"),
    }
}
