//! The fonts and the look of egui's controls, in the colours of the drawing's [`Theme`].

use std::sync::Arc;

use egui::style::{HandleShape, WidgetVisuals};
use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, RichText, Shadow, Stroke, Style,
    TextStyle, Visuals, vec2,
};

use crate::drawing::{Color, Theme};
use crate::layout::Font;

const BODY_SIZE: f32 = 13.0;
const ICONS: &[u8] = include_bytes!("../../assets/fonts/Phosphor.ttf");

pub fn theme(dark: bool) -> &'static Theme {
    if dark { &Theme::DARK } else { &Theme::LIGHT }
}

pub fn color(color: Color) -> Color32 {
    Color32::from_rgba_unmultiplied(color.r, color.g, color.b, color.a)
}

/// What egui calls one of the built-in fonts.
pub fn family(font: Font) -> FontFamily {
    match font {
        Font::Sans => FontFamily::Proportional,
        Font::Bold => FontFamily::Name("semibold".into()),
        Font::Mono => FontFamily::Monospace,
    }
}

pub fn semibold(text: impl Into<String>) -> RichText {
    RichText::new(text).family(family(Font::Bold))
}

/// Sets the fonts and both themes. They apply from the next frame.
pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.style_mut_of(egui::Theme::Light, |style| dress(style, theme(false)));
    ctx.style_mut_of(egui::Theme::Dark, |style| dress(style, theme(true)));
    ctx.options_mut(|options| {
        options.fallback_theme = egui::Theme::Light;
        // Ctrl with plus and minus zooms the diagram.
        options.zoom_with_keyboard = false;
        // As on Windows. egui times clicks by their frames, so a slow frame alone can use up its shorter default.
        options.input_options.max_double_click_delay = 0.5;
    });
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let spare: Vec<String> = fonts.families.values().flatten().cloned().collect();
    // Centres the icons on the capitals beside them.
    let lowered = egui::FontTweak { y_offset_factor: 0.09, ..Default::default() };
    fonts.font_data.insert("icons".into(), Arc::new(FontData::from_static(ICONS).tweak(lowered)));
    for font in Font::ALL {
        fonts.font_data.insert(format!("{font:?}"), Arc::new(FontData::from_static(font.data())));
        let own = [format!("{font:?}"), "icons".into(), format!("{:?}", Font::Sans)];
        fonts.families.insert(family(font), own.into_iter().chain(spare.iter().cloned()).collect());
    }
    fonts
}

fn dress(style: &mut Style, theme: &Theme) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Body, FontId::proportional(BODY_SIZE)),
        (TextStyle::Button, FontId::proportional(BODY_SIZE)),
        (TextStyle::Heading, FontId::new(16.0, family(Font::Bold))),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 5.0);
    spacing.button_padding = vec2(10.0, 4.0);
    spacing.interact_size = vec2(32.0, 24.0);
    spacing.window_margin = Margin::same(12);
    spacing.menu_margin = Margin::same(6);
    spacing.slider_rail_height = 4.0;
    spacing.icon_width = 16.0;
    spacing.icon_spacing = 6.0;
    spacing.tooltip_width = 380.0;
    spacing.combo_height = 340.0;
    // A bar that waits for the pointer would not tell that there is more to see.
    spacing.scroll.dormant_handle_opacity = 0.3;
    paint(&mut style.visuals, theme);
}

fn paint(visuals: &mut Visuals, theme: &Theme) {
    let line = |of| Stroke::new(1.0, color(of));
    let control = |fill, track, outline| WidgetVisuals {
        weak_bg_fill: color(fill),
        bg_fill: color(track),
        bg_stroke: line(outline),
        fg_stroke: Stroke::new(1.3, color(theme.text)),
        corner_radius: CornerRadius::same(6),
        expansion: 0.0,
    };
    let firm_border = theme.border.mix(theme.muted, 0.45);
    let widgets = &mut visuals.widgets;
    widgets.noninteractive = control(theme.surface, theme.surface, theme.border);
    widgets.inactive = control(theme.surface, theme.inset, theme.border);
    widgets.hovered = control(theme.inset, theme.border, firm_border);
    widgets.active = control(theme.selection, theme.selection, theme.accent);
    widgets.open = control(theme.inset, theme.inset, firm_border);

    visuals.weak_text_color = Some(color(theme.muted));
    visuals.selection.bg_fill = color(theme.surface.mix(theme.accent, 0.25));
    visuals.selection.stroke = line(theme.accent);
    visuals.text_cursor.stroke = Stroke::new(1.5, color(theme.accent));
    visuals.hyperlink_color = color(theme.accent);
    visuals.warn_fg_color = color(theme.warning);
    visuals.error_fg_color = color(theme.error);
    visuals.panel_fill = color(theme.surface);
    visuals.window_fill = color(theme.surface);
    visuals.faint_bg_color = color(theme.surface.mix(theme.inset, 0.5));
    visuals.extreme_bg_color = color(theme.surface);
    visuals.text_edit_bg_color = Some(color(theme.canvas));
    visuals.window_stroke = line(theme.border);
    visuals.window_corner_radius = CornerRadius::same(12);
    visuals.menu_corner_radius = CornerRadius::same(9);
    visuals.window_highlight_topmost = false;
    let shade = Color32::from_black_alpha(if theme.is_dark { 110 } else { 30 });
    visuals.window_shadow = Shadow { offset: [0, 10], blur: 32, spread: 0, color: shade };
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color: shade };
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Circle;
    visuals.indent_has_left_vline = false;
}
