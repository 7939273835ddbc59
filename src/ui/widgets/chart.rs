//! A chart in the window.

use egui::emath::TSTransform;
use egui::{Response, Role, Sense, Ui, Vec2, WidgetInfo};

use crate::drawing::Theme;
use crate::drawing::chart::Chart;
use crate::geometry::Point;
use crate::ui::paint::paint;

/// Paints a chart, and gives it back. `make` is not called while its place is scrolled out of sight.
pub fn show_chart(ui: &mut Ui, theme: &Theme, size: Vec2, make: impl FnOnce() -> Chart) -> (Response, Option<Chart>) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let chart = ui.is_rect_visible(rect).then(make);
    if let Some(chart) = &chart {
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &chart.title));
        let picture = chart.picture(Point::new(size.x, size.y), theme);
        paint(&ui.painter_at(rect), &picture.drawing, TSTransform::from_translation(rect.min.round().to_vec2()));
    }
    (response, chart)
}
