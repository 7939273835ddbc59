//! Paints the canvas: the grid, the diagram, the run, and the marks of the selection and the gesture.

use egui::accesskit::Action;
use egui::emath::TSTransform;
use egui::{LayerId, Mesh, Order, Role, Sense, Ui, Vec2, WidgetInfo};

use super::connect::{port_meaning, port_name};
use super::gesture::Gesture;
use super::moving::Landing;
use super::paint::paint;
use super::pointer::{Hit, frame_of};
use super::quick_add::QuickAdd;
use super::{Canvas, Overlay, one_line};
use crate::drawing::{self, Color, Detail, Drawing, Paint, Stroke, Theme};
use crate::editor::{Editor, Spot};
use crate::geometry::{GRID, Point, Rect};
use crate::layout::{Node, Plug};
use crate::model::edit::{self, Source};
use crate::tr;
use crate::ui::style::color;
use crate::ui::workspace::Workspace;

/// In points of the screen.
const LEAST_DOT_SPACING: f32 = 18.0;
const PORT_RADIUS: f32 = 4.5;

impl Canvas {
    pub(super) fn paint_scene(&self, ui: &Ui, workspace: &Workspace, overlay: &mut dyn Overlay) {
        let (editor, theme) = (&workspace.editor, workspace.theme());
        let (diagram, visible, zoom) = (editor.diagram(), self.camera.visible(), self.camera.zoom());
        let detail = Detail::at_zoom(zoom);
        let layer = |drawing: &Drawing| paint(ui.painter(), drawing, self.camera.transform());
        let marks = || Marks { drawing: Drawing::new(), editor, theme, pixel: 1.0 / zoom, visible, detail };

        self.paint_grid(ui, theme);
        layer(&drawing::frames(diagram, theme, visible, detail));
        layer(&overlay.draw_under(diagram, theme, visible, zoom));
        let mut under = marks();
        if !self.is_read_only {
            let matches = self.find.iter().flat_map(|find| &find.matches).filter_map(|id| diagram.node(*id));
            matches.for_each(|node| under.halo(node, theme.warning, 10.0));
            editor
                .selection()
                .iter()
                .filter_map(|id| diagram.node(*id))
                .for_each(|node| under.halo(node, theme.accent, 6.0));
        }
        layer(&under.drawing);
        layer(&drawing::contents(diagram, theme, visible, detail));
        layer(&overlay.draw(diagram, theme, visible, zoom));
        let mut over = marks();
        over.breakpoints(overlay);
        if !self.is_read_only {
            self.mark_gesture(ui, &mut over, workspace);
        }
        layer(&over.drawing);
        if let Gesture::Placing(placing) = &self.gesture {
            // Over the panels too, as the drag starts in the palette.
            let mut painter = ui.layer_painter(LayerId::new(Order::Tooltip, super::id()));
            painter.set_opacity(0.8);
            paint(
                &painter,
                &placing.ghost,
                TSTransform::new(self.camera.to_screen(placing.landing.snap.at).to_vec2(), zoom),
            );
        }
    }

    fn paint_grid(&self, ui: &Ui, theme: &Theme) {
        let (viewport, zoom) = (self.camera.viewport, self.camera.zoom());
        let finest = 3.0 * GRID * zoom;
        let step = finest * (LEAST_DOT_SPACING / finest).log2().ceil().max(0.0).exp2();
        let origin = self.camera.to_screen(Point::ZERO) - viewport.min;
        let lines = |origin: f32, length: f32| {
            (0..=(length / step) as u32).map(move |nth| origin.rem_euclid(step) + nth as f32 * step)
        };
        let (mut mesh, pixels) = (Mesh::default(), ui.pixels_per_point());
        for y in lines(origin.y, viewport.height()) {
            for x in lines(origin.x, viewport.width()) {
                let corner = ((viewport.min + egui::vec2(x, y)) * pixels).round() / pixels;
                mesh.add_colored_rect(
                    egui::Rect::from_min_size(corner, Vec2::splat((1.5 * pixels).round() / pixels)),
                    color(theme.grid),
                );
            }
        }
        ui.painter().add(mesh);
    }

    fn mark_gesture(&self, ui: &Ui, marks: &mut Marks<'_>, workspace: &Workspace) {
        let (editor, theme) = (marks.editor, marks.theme);
        match (&self.gesture, self.pointer) {
            (Gesture::Idle, pointer) => {
                let hit = pointer.map_or(Hit::Nothing, |at| self.hit(editor, at));
                self.mark_hover(hit, ui.input(|input| input.modifiers.alt), marks, workspace);
            }
            (Gesture::Boxing { corner, .. }, Some(at)) => {
                let paint = Paint::new(theme.accent.faded(0.08), Stroke::solid(theme.accent, marks.pixel));
                marks.drawing.rect(Rect::spanning(*corner, at), 0.0, paint);
            }
            (Gesture::Moving(moving), _) => marks.landing(&moving.landing),
            (Gesture::Placing(placing), _) => marks.landing(&placing.landing),
            (Gesture::Wiring(source), Some(at)) => {
                let target = self.wire_target(editor, at).filter(|target| *target != source.block);
                let target = target.and_then(|target| editor.diagram().node(target));
                let is_refused = target.is_some_and(|target| !edit::can_connect(editor.document(), *source, target.id));
                let ink = if is_refused { theme.error } else { theme.accent };
                target.into_iter().for_each(|target| marks.halo(target, ink, 6.0));
                marks.loose_wire(*source, target.map_or(at, |target| target.position), ink);
            }
            (Gesture::Adding(QuickAdd { spot: Spot::Reaching(source, _), at, .. }), _) => {
                marks.loose_wire(*source, *at, theme.accent)
            }
            (Gesture::Adding(QuickAdd { spot: Spot::On(source), .. }), _) => marks.wire(*source, theme.accent),
            _ => {}
        }
    }

    fn mark_hover(&self, hit: Hit, cuts: bool, marks: &mut Marks<'_>, workspace: &Workspace) {
        let (editor, theme) = (marks.editor, marks.theme);
        let (mut block, mut port) = (None, None);
        match hit {
            Hit::Block(id, _) => block = Some(id),
            Hit::Port(source) => (block, port) = (Some(source.block), Some(source)),
            Hit::Wire(source) => marks.wire(source, if cuts { theme.error } else { theme.accent }),
            Hit::Title(first) => {
                if let Some(frame) = frame_of(editor, first).filter(|frame| frame.title.is_none()) {
                    marks
                        .drawing
                        .write(frame.set_title(&tr!(workspace.locale, "canvas-add-title")), theme.muted.faded(0.6));
                }
            }
            Hit::Nothing => {}
        }
        let blocks = block.into_iter().chain(editor.selected().filter(|selected| block != Some(*selected)));
        blocks.filter_map(|id| editor.diagram().node(id)).for_each(|node| marks.ports(node, port));
    }

    /// Gives screen readers the blocks, ports and transacts in view, and the ports their tooltips.
    pub(super) fn name_visible_things(&self, ui: &Ui, workspace: &mut Workspace, overlay: &dyn Overlay) {
        if Detail::at_zoom(self.camera.zoom()) < Detail::Full {
            return;
        }
        let (editor, locale) = (&workspace.editor, workspace.locale);
        let mut activated = None;
        for node in editor.diagram().nodes_in(self.camera.visible()) {
            let number = editor.diagram().connector_number(node.id).unwrap_or_default();
            let id = super::id().with(node.id);
            ui.interact(self.camera.rect_on_screen(node.body()), id, Sense::HOVER).widget_info(|| {
                let name = tr!(locale, "canvas-block-name", number = number, text = one_line(&node.figure.statement));
                WidgetInfo::selected(Role::GraphicsObject, true, editor.selection().contains(&node.id), name)
            });
            ui.accesskit_node_builder(id, |builder| builder.add_action(Action::Click));
            activated = activated
                .or(ui.input(|input| input.has_accesskit_action_request(id, Action::Click)).then_some(node.id));
            for (source, outlet) in editor.sources(node).filter(|_| !self.is_read_only) {
                let rect =
                    egui::Rect::from_center_size(self.camera.to_screen(outlet.at), Vec2::splat(3.0 * PORT_RADIUS));
                let response = ui.interact(rect, id.with(source.port), Sense::HOVER);
                let name = || port_name(source.port, locale);
                response.widget_info(|| {
                    WidgetInfo::labeled(
                        Role::GraphicsSymbol,
                        true,
                        tr!(locale, "canvas-port-name", port = name(), number = number),
                    )
                });
                response.on_hover_ui(|ui| {
                    ui.label(
                        port_meaning(source, workspace).map_or_else(name, |meaning| format!("{}: {meaning}", name())),
                    );
                    ui.weak(tr!(locale, "canvas-port-hint"));
                });
            }
        }
        for (nth, (rect, name)) in overlay.tokens().into_iter().enumerate() {
            let response =
                ui.interact(self.camera.rect_on_screen(rect), super::id().with(("token", nth)), Sense::HOVER);
            response.widget_info(|| WidgetInfo::labeled(Role::GraphicsSymbol, true, &name));
        }
        if let Some(block) = activated {
            workspace.editor.select([block]);
        }
    }
}

/// What the editor draws besides the diagram. Its lines are as wide at any zoom.
struct Marks<'a> {
    drawing: Drawing,
    editor: &'a Editor,
    theme: &'a Theme,
    /// A point of the screen, in the diagram's units.
    pixel: f32,
    visible: Rect,
    detail: Detail,
}

impl Marks<'_> {
    fn halo(&mut self, node: &Node, ink: Color, margin: f32) {
        let rect = node.bounds().expanded(margin.max(margin / 4.0 * self.pixel));
        match self.detail {
            _ if !rect.intersects(self.visible) => {}
            Detail::Patches => self.drawing.rect(rect, 0.0, Paint::fill(ink.faded(0.6))),
            _ => {
                self.drawing.rect(rect, margin + 2.0, Paint::new(ink.faded(0.12), Stroke::solid(ink, 1.5 * self.pixel)))
            }
        }
    }

    fn breakpoints(&mut self, overlay: &dyn Overlay) {
        for node in self.editor.diagram().nodes_in(self.visible).filter(|node| overlay.has_breakpoint(node.id)) {
            let paint = Paint::new(self.theme.error, Stroke::solid(self.theme.surface, 1.5));
            self.drawing.circle(
                Point::new(node.body().min.x, node.body().max.y - 2.0),
                6.0_f32.max(3.0 * self.pixel),
                paint,
            );
        }
    }

    fn ports(&mut self, node: &Node, hovered: Option<Source>) {
        for (source, outlet) in self.editor.sources(node).filter(|_| self.detail == Detail::Full) {
            let is_hovered = hovered == Some(source);
            let fill = if is_hovered || outlet.plug == Plug::Wired { self.theme.accent } else { self.theme.surface };
            let radius = PORT_RADIUS * self.pixel * if is_hovered { 1.4 } else { 1.0 };
            self.drawing.circle(
                outlet.at,
                radius,
                Paint::new(fill, Stroke::solid(self.theme.accent, 1.5 * self.pixel)),
            );
        }
    }

    /// Lights up the wire of a port, or its stub if it has none.
    fn wire(&mut self, source: Source, ink: Color) {
        let Some(node) = self.editor.diagram().node(source.block) else { return };
        let stroke = Stroke::solid(ink.faded(0.75), 3.5 * self.pixel);
        let wires = node.wires.iter().filter(|wire| wire.port == source.port);
        wires.flat_map(|wire| wire.runs()).for_each(|run| self.drawing.line(run, stroke));
        if let Some(outlet) = node.outlet(source.port).filter(|outlet| outlet.plug == Plug::Missing) {
            self.drawing.line([outlet.at, outlet.clear], stroke);
            self.drawing.circle(outlet.clear, 7.0, Paint::fill(ink));
        }
    }

    /// A wire on its way from a port to a point.
    fn loose_wire(&mut self, source: Source, to: Point, ink: Color) {
        let Some(outlet) = self.editor.diagram().node(source.block).and_then(|node| node.outlet(source.port)) else {
            return;
        };
        let (start, above) = (outlet.clear, to.y - 2.0 * GRID);
        let mut points = vec![outlet.at, start];
        if above < start.y {
            // It goes round, as a wire enters a block from above.
            let aside = if start.x == outlet.at.x { start.x.min(to.x) - 96.0 } else { start.x };
            points.extend([Point::new(aside, start.y), Point::new(aside, above), Point::new(to.x, above)]);
        } else {
            points.push(Point::new(to.x, start.y));
        }
        points.push(to - Point::new(0.0, 4.0));
        points.dedup();
        self.drawing.line(points, Stroke::solid(ink, 2.0 * self.pixel));
        self.drawing.arrowhead(Point::new(to.x, above), to, ink);
        self.drawing.circle(outlet.at, PORT_RADIUS * self.pixel, Paint::fill(ink));
    }

    fn landing(&mut self, landing: &Landing) {
        if let Some(source) = landing.source {
            return self.wire(source, self.theme.accent);
        }
        for [from, to] in &landing.snap.guides {
            let Rect { min, max } = Rect::spanning(*from, *to);
            let beyond = if min.x == max.x { Point::new(0.0, 72.0) } else { Point::new(96.0, 0.0) };
            self.drawing.line([min - beyond, max + beyond], Stroke::dashed(self.theme.guide, self.pixel));
        }
    }
}
