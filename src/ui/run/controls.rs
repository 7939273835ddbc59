//! The run's buttons, speed and clock.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, Label, PopupCloseBehavior, RichText, Slider, TextEdit, Ui, vec2};

use super::Runner;
use super::timeline::tapped_share;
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
        widgets::command_items(
            ui,
            workspace,
            &[&[StepTransact, StepTransactBack, StepClock, StepClockBack], &[Present, ExportAnimation]],
        );
        ui.separator();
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
