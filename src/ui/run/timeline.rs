//! The slider over the model time that the run has been through.

use egui::{Label, Rect, Response, RichText, Slider, SliderClamping, Ui, vec2};

use super::live::Summary;
use super::{Errand, Runner};
use crate::playback::{Playback, clock_text};
use crate::tr;
use crate::ui::workspace::Workspace;

/// Room for any one character of the time at the end of the timeline.
const FIGURE_WIDTH: f32 = 7.2;

impl Runner {
    /// A slider over all the model time that the run has been through, and the bookmarks.
    pub fn timeline(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Summary { mut time, times: (start, end), .. } = self.run.as_ref().map_or_default(|run| run.summary);
        let layout = egui::Layout::right_to_left(egui::Align::Center);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 24.0), layout, |ui| {
            self.bookmarks_menu(ui, workspace);
            let length = clock_text(end);
            let width = FIGURE_WIDTH * length.len().max(9) as f32;
            ui.add_sized([width, 20.0], Label::new(RichText::new(length).weak().small()).truncate());
            ui.spacing_mut().slider_width = ui.available_width().max(20.0);
            ui.spacing_mut().interact_size.y = 18.0;

            let range = if end > start { start..=end } else { start..=start + 1.0 };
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
        let Some(timeline) = self.run.as_ref().and_then(|run| run.playback.get()).map(Playback::timeline) else {
            return;
        };
        let errand = match timeline.times() {
            times if time >= *times.end() => Errand::JumpTo(timeline.frontier()),
            times if time <= *times.start() => Errand::JumpTo(timeline.start()),
            _ => Errand::JumpToTime(time),
        };
        self.go(errand, workspace);
    }
}

fn rail_of(slider: &Response) -> Rect {
    slider.rect.shrink2(vec2(slider.rect.height() / 2.5, 0.0))
}

/// Where a slider was tapped. It only senses drags, so it misses a press and release that fall within one frame.
pub(super) fn tapped_share(slider: &Response) -> Option<f32> {
    let is_tap = slider.ctx.input(|input| input.pointer.primary_pressed() && input.pointer.primary_clicked());
    let at = slider.ctx.pointer_interact_pos().filter(|_| is_tap && slider.enabled() && slider.contains_pointer())?;
    Some(egui::remap_clamp(at.x, rail_of(slider).x_range(), 0.0..=1.0))
}
