//! Paints the canvas: the grid, the diagram, the run, and the marks of the selection and the gesture.

use egui::emath::TSTransform;
use egui::{LayerId, Mesh, Order, Ui, Vec2};

use super::gesture::Gesture;
use super::marks::Marks;
use super::pointer::Hit;
use super::quick_add::QuickAdd;
use super::{Canvas, Overlay};
use crate::drawing::{self, Detail, Drawing, Paint, Stroke, Theme};
use crate::editor::Spot;
use crate::geometry::{GRID, Point, Rect};
use crate::model::edit;
use crate::tr;
use crate::ui::paint::paint;
use crate::ui::style::color;
use crate::ui::workspace::Workspace;

/// In points of the screen.
const LEAST_DOT_SPACING: f32 = 18.0;

impl Canvas {
    pub(super) fn paint_scene(&self, ui: &Ui, workspace: &Workspace, overlay: &mut dyn Overlay) {
        let (editor, theme) = (&workspace.editor, workspace.theme());
        let (diagram, visible, zoom) = (editor.diagram(), self.camera.visible(), self.camera.zoom());
        let detail = Detail::at_zoom(zoom);
        let layer = |drawing: &Drawing| paint(ui.painter(), drawing, self.camera.transform());
        let marks = || Marks { drawing: Drawing::new(), editor, theme, pixel: 1.0 / zoom, visible, detail };

        self.paint_grid(ui, theme);
        layer(&drawing::frames(diagram, theme, visible, detail));
        let [run_under, run_over] = overlay.draw(diagram, theme, visible, zoom);
        layer(run_under);
        let mut under = marks();
        if !self.is_read_only {
            let matches = self.find.iter().flat_map(|find| &find.matches).filter_map(|id| diagram.node(*id));
            matches.for_each(|node| under.glow(node));
            editor
                .selection()
                .iter()
                .filter_map(|id| diagram.node(*id))
                .for_each(|node| under.halo(node, theme.accent));
        }
        layer(&under.drawing);
        layer(&drawing::contents(diagram, theme, visible, detail));
        layer(run_over);
        let mut over = marks();
        over.breakpoints(&overlay.breakpoints());
        if !self.is_read_only {
            self.mark_gesture(ui, &mut over, workspace);
        }
        layer(&over.drawing);
        if let Gesture::Placing(placing) = &self.gesture {
            // Over the panels too, as the drag starts in the palette.
            let mut painter = ui.layer_painter(LayerId::new(Order::Tooltip, super::id()));
            painter.set_opacity(if placing.landing.source.is_some() { 0.6 } else { 0.85 });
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
                editor.selected_wire().into_iter().for_each(|wire| marks.wire(wire, theme.accent));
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
                target.into_iter().for_each(|target| marks.halo(target, ink));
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
                if let Some(frame) = editor.diagram().frame_of(first).filter(|frame| frame.title.is_none()) {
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
}
