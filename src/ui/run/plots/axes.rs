//! The look that the plots of a run share.

use egui::{Ui, vec2};
use egui_plot::{AxisHints, GridMark, Plot};

use crate::drawing::chart;

/// Room at either end, so that a label on the last mark is not cut.
const HALF_A_LABEL: f32 = 18.0;

pub(super) fn plain_plot<'a>(ui: &Ui, id: &str) -> Plot<'a> {
    let axis = |axis: AxisHints<'a>| {
        let font = egui::TextStyle::Small.resolve(ui.style());
        let axis = axis.formatter(|mark, _| {
            format!("{:.*}", (-mark.step_size.log10().floor()).clamp(0.0, 12.0) as usize, mark.value)
        });
        vec![axis.label_spacing(0.0..=1.0).tick_label_font(font).tick_label_color(ui.visuals().weak_text_color())]
    };
    let (across, up) = (ui.available_width() / 90.0, ui.available_height() / 26.0);
    Plot::new(id)
        .min_size(vec2(40.0, 30.0))
        .show_background(false)
        .include_y(0.0)
        .custom_x_axes(axis(AxisHints::new_x()))
        .custom_y_axes(axis(AxisHints::new_y().min_thickness(28.0)))
        .x_grid_spacer(move |input| round_marks(input.bounds, across))
        .y_grid_spacer(move |input| round_marks(input.bounds, up))
        .grid_color(ui.visuals().widgets.noninteractive.bg_stroke.color)
        .show_grid([false, true])
        .grid_spacing(1.0..=2.0)
        .allow_boxed_zoom(false)
        .set_margin_fraction(vec2(HALF_A_LABEL / ui.available_width().max(200.0), 0.07))
}

/// At most about `room` marks, at round values.
fn round_marks((low, high): (f64, f64), room: f32) -> Vec<GridMark> {
    let step_size = chart::round_step((high - low) / f64::from(room.max(2.0)));
    let values =
        (0..=room.max(2.0) as u32).map(|index| ((low / step_size).ceil() + f64::from(index)) * step_size + 0.0);
    values.take_while(|&value| value <= high).map(|value| GridMark { value, step_size }).collect()
}
