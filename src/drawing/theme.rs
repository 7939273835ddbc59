//! The one table of colours, for the canvas, the window round it and exported pictures.

use crate::drawing::Color;
use crate::language::{BlockKind, Family};

/// A colour for lines and text, with a pale one to fill the same shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    pub line: Color,
    pub fill: Color,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    pub is_dark: bool,
    /// Black on white: everything must be told apart by its shape.
    pub is_monochrome: bool,

    /// Behind the diagram.
    pub canvas: Color,
    /// The dots of the canvas's grid.
    pub grid: Color,
    /// Panels, segment frames and paper.
    pub surface: Color,
    /// Text fields, striped rows and the tracks of gauges.
    pub inset: Color,
    pub border: Color,
    pub text: Color,
    /// Comments, counts and captions.
    pub muted: Color,
    /// Text on the accent colour, or on the colour of a transact.
    pub on_color: Color,
    /// Main buttons, block labels and the selection's outline.
    pub accent: Color,
    /// Behind selected text, rows and blocks.
    pub selection: Color,
    /// Alignment guides.
    pub guide: Color,
    pub wire: Color,
    pub error: Color,
    pub warning: Color,
    pub success: Color,

    /// A transact on a wire.
    pub moving: Color,
    /// A transact in an ADVANCE.
    pub advancing: Color,
    /// A transact refused by a TEST or GATE.
    pub blocked: Color,
    /// A transact that waits for a facility or a storage.
    pub waiting: Color,
    /// A transact on a user chain.
    pub parked: Color,
    /// A transact that waits for its relatives.
    pub assembling: Color,
    pub preempted: Color,

    /// Colours that are easy to tell apart, for the lines of a plot and for classes of transacts.
    pub series: [Color; 8],
    hues: Hues,
}

/// The colours of block symbols.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Hues {
    blue: Color,
    amber: Color,
    green: Color,
    violet: Color,
    teal: Color,
    pink: Color,
    slate: Color,
    orange: Color,
    olive: Color,
}

impl Theme {
    pub const LIGHT: Self = Self {
        is_dark: false,
        is_monochrome: false,
        canvas: Color::hex(0xf5f6f8),
        grid: Color::hex(0xd3d7de),
        surface: Color::WHITE,
        inset: Color::hex(0xeef0f4),
        border: Color::hex(0xdfe3e9),
        text: Color::hex(0x1c2330),
        muted: Color::hex(0x646d7d),
        on_color: Color::WHITE,
        accent: Color::hex(0x2563eb),
        selection: Color::hex(0xdbe7fd),
        guide: Color::hex(0xec4899),
        wire: Color::hex(0x7d8696),
        error: Color::hex(0xdc2626),
        warning: Color::hex(0xb96a06),
        success: Color::hex(0x15803d),
        moving: Color::hex(0x2563eb),
        advancing: Color::hex(0x05875f),
        blocked: Color::hex(0xdc2626),
        waiting: Color::hex(0xc76a05),
        parked: Color::hex(0x7c3aed),
        assembling: Color::hex(0x0e8494),
        preempted: Color::hex(0xc72a7c),
        series: colors([0x2563eb, 0xe0620d, 0x05875f, 0x7c3aed, 0xdc2626, 0x0e8494, 0xc72a7c, 0x64748b]),
        hues: Hues::new([0x2b68c9, 0xad7205, 0x22864d, 0x7450d6, 0x15808c, 0xbd3a7e, 0x5b6a80, 0xc2571a, 0x68791c]),
    };

    pub const DARK: Self = Self {
        is_dark: true,
        is_monochrome: false,
        canvas: Color::hex(0x13161c),
        grid: Color::hex(0x2f3541),
        surface: Color::hex(0x1c2028),
        inset: Color::hex(0x282d38),
        border: Color::hex(0x333a47),
        text: Color::hex(0xe5e9f0),
        muted: Color::hex(0x9aa4b5),
        on_color: Color::hex(0x10131a),
        accent: Color::hex(0x6ea3ff),
        selection: Color::hex(0x263b61),
        guide: Color::hex(0xf472b6),
        wire: Color::hex(0x828da0),
        error: Color::hex(0xf87171),
        warning: Color::hex(0xf5b53d),
        success: Color::hex(0x56cf87),
        moving: Color::hex(0x6ea3ff),
        advancing: Color::hex(0x3dd39b),
        blocked: Color::hex(0xf87171),
        waiting: Color::hex(0xf5b53d),
        parked: Color::hex(0xb196fb),
        assembling: Color::hex(0x45cddd),
        preempted: Color::hex(0xf483bf),
        series: colors([0x6ea3ff, 0xfb9a4b, 0x3dd39b, 0xb196fb, 0xf87171, 0x45cddd, 0xf483bf, 0xa3afc2]),
        hues: Hues::new([0x74a9f7, 0xe5b04a, 0x5fca8c, 0xad93f5, 0x52c3cf, 0xee88bb, 0xa0adc1, 0xf29a63, 0xb2c45c]),
    };

    /// Black on white.
    pub const PRINT: Self = Self {
        is_dark: false,
        is_monochrome: true,
        canvas: Color::WHITE,
        grid: Color::hex(0xcccccc),
        surface: Color::WHITE,
        inset: Color::hex(0xeeeeee),
        border: Color::hex(0xbbbbbb),
        text: Color::BLACK,
        muted: Color::BLACK,
        on_color: Color::WHITE,
        accent: Color::BLACK,
        selection: Color::hex(0xdddddd),
        guide: Color::BLACK,
        wire: Color::BLACK,
        error: Color::BLACK,
        warning: Color::BLACK,
        success: Color::BLACK,
        moving: Color::BLACK,
        advancing: Color::BLACK,
        blocked: Color::BLACK,
        waiting: Color::BLACK,
        parked: Color::BLACK,
        assembling: Color::BLACK,
        preempted: Color::BLACK,
        series: colors([0x000000, 0x777777, 0x333333, 0x999999, 0x111111, 0x666666, 0x444444, 0x888888]),
        hues: Hues::new([0; 9]),
    };

    /// A colour with the tint of it that fills shapes in this theme.
    pub fn ink(&self, line: Color) -> Ink {
        let share = match (self.is_monochrome, self.is_dark) {
            (true, _) => 0.0,
            (false, true) => 0.16,
            (false, false) => 0.11,
        };
        Ink { line, fill: self.surface.mix(line, share) }
    }

    /// The colour of a plot's line or a class of transacts. They repeat after the eighth.
    pub fn series(&self, index: usize) -> Color {
        self.series[index % self.series.len()]
    }

    /// The colours of a family of blocks.
    pub fn family(&self, family: Family) -> Ink {
        self.ink(match family {
            Family::Flow => self.hues.green,
            Family::Routing => self.hues.amber,
            Family::UserChains => self.hues.violet,
            Family::Resources => self.hues.blue,
            Family::Statistics => self.hues.orange,
            Family::Values => self.hues.teal,
            Family::Families => self.hues.pink,
            Family::Groups => self.hues.olive,
            Family::Data => self.hues.slate,
        })
    }

    /// The colours of a block: those of its family, except that ADVANCE is set apart from the two ends of the flow.
    pub fn block(&self, kind: BlockKind) -> Ink {
        if kind == BlockKind::Advance { self.ink(self.hues.slate) } else { self.family(kind.spec().family) }
    }
}

impl Hues {
    const fn new(hex: [u32; 9]) -> Self {
        let [blue, amber, green, violet, teal, pink, slate, orange, olive] = colors(hex);
        Self { blue, amber, green, violet, teal, pink, slate, orange, olive }
    }
}

const fn colors<const N: usize>(hex: [u32; N]) -> [Color; N] {
    let mut colors = [Color::BLACK; N];
    let mut index = 0;
    while index < N {
        colors[index] = Color::hex(hex[index]);
        index += 1;
    }
    colors
}
