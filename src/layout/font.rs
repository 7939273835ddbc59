//! The built-in fonts and the measure of text set in them.
//!
//! Text is set glyph by glyph with no kerning or ligatures, so that it has the same width in the layout and in every
//! picture format.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

/// The height of a line of text, as a share of the font size.
pub const LINE_HEIGHT: f32 = 1.25;

/// How far the baseline lies below the middle of a line, as a share of the font size: half a capital letter.
pub const BASELINE: f32 = 0.365;

/// One of the three built-in typefaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Font {
    /// Inter, for prose.
    Sans,
    /// Inter SemiBold, for names and titles.
    Bold,
    /// JetBrains Mono, for operands.
    Mono,
}

/// A character as a font draws it.
#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    /// Its number in the font; zero if the font lacks the character.
    pub id: u16,
    /// Its width, as a share of the font size.
    pub advance: f32,
}

struct Typeface {
    face: Face<'static>,
    /// The glyphs of all characters up to the end of Cyrillic, which are measured too often to be looked up.
    common: Vec<Glyph>,
}

impl Typeface {
    fn new(font: Font) -> Self {
        let face = Face::parse(font.data(), 0).expect("the built-in fonts are valid");
        let common = ('\0'..'\u{460}').map(|character| look_up(&face, character)).collect();
        Self { face, common }
    }
}

fn look_up(face: &Face, character: char) -> Glyph {
    let id = face.glyph_index(character).unwrap_or(GlyphId(0));
    let advance = f32::from(face.glyph_hor_advance(id).unwrap_or(0)) / f32::from(face.units_per_em());
    // A viewer that borrows a missing character from another font may give it a whole em.
    Glyph { id: id.0, advance: if id.0 == 0 { 1.0 } else { advance } }
}

impl Font {
    pub const ALL: [Self; 3] = [Self::Sans, Self::Bold, Self::Mono];

    /// The font file.
    pub fn data(self) -> &'static [u8] {
        static FILES: [&[u8]; 3] = [
            include_bytes!("../../assets/fonts/Inter-Regular.otf"),
            include_bytes!("../../assets/fonts/Inter-SemiBold.otf"),
            include_bytes!("../../assets/fonts/JetBrainsMono-Regular.ttf"),
        ];
        FILES[self as usize]
    }

    fn typeface(self) -> &'static Typeface {
        static TYPEFACES: LazyLock<[Typeface; 3]> = LazyLock::new(|| Font::ALL.map(Typeface::new));
        &TYPEFACES[self as usize]
    }

    /// The parsed font, for those who need outlines.
    pub fn face(self) -> &'static Face<'static> {
        &self.typeface().face
    }

    pub fn glyph(self, character: char) -> Glyph {
        let typeface = self.typeface();
        typeface.common.get(character as usize).copied().unwrap_or_else(|| look_up(&typeface.face, character))
    }

    /// The width of one line of text.
    pub fn width(self, text: &str, size: f32) -> f32 {
        text.chars().map(|character| self.glyph(character).advance).sum::<f32>() * size
    }

    /// Breaks text into lines no wider than `width`: between words, and inside a word that is wider by itself.
    pub fn wrap(self, text: &str, size: f32, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        let mut line = String::new();
        let mut used = 0.0;
        let space = self.width(" ", size);
        for word in text.split_whitespace() {
            if !line.is_empty() {
                if used + space + self.width(word, size) > width {
                    lines.push(std::mem::take(&mut line));
                    used = 0.0;
                } else {
                    line.push(' ');
                    used += space;
                }
            }
            for character in word.chars() {
                let advance = self.glyph(character).advance * size;
                if used + advance > width && !line.is_empty() {
                    lines.push(std::mem::take(&mut line));
                    used = 0.0;
                }
                line.push(character);
                used += advance;
            }
        }
        lines.extend((!line.is_empty()).then_some(line));
        lines
    }
}
