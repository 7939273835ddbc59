//! A4 pages of headings, paragraphs, tables, listings and pictures, packed as a Word file.
//!
//! It knows nothing of models. All text goes in through [`run`], which keeps it plain text.

use std::io::Cursor;

use docx_rs::{
    AlignmentType, Docx, Footer, LineSpacing, PageMargin, PageNum, Paragraph, Pic, Run, RunFonts, Shading, Style,
    StyleType, Table, TableCell, TableCellMargins, TableLayoutType, TableRow, WidthType,
};

use crate::diagnostic::Message;
use crate::drawing::Picture;
use crate::experiment::Sheet;
use crate::formats::picture;
use crate::layout::{Font, printable};
use crate::message;

// Word measures pages in twentieths of a point, letters in half points, and pictures in EMU.
const PAGE: (u32, u32) = (11_906, 16_838);
const MARGIN: u32 = 1_134;
const TEXT_WIDTH: f32 = (PAGE.0 - 2 * MARGIN) as f32;
/// Leaves room on the page for a heading above and a caption below.
const PICTURE_HEIGHT: f32 = (PAGE.1 - 2 * MARGIN - 2_200) as f32;
const EMU_PER_TWIP: f32 = 635.0;
/// A unit of a drawing is a ninety-sixth of an inch.
const TWIPS_PER_UNIT: f32 = 15.0;
/// Pictures get 200 dots to the inch.
const TWIPS_PER_PIXEL: f32 = 7.2;
const CELL_PADDING: usize = 60;
/// A table with no more rows than this is kept on one page.
const SHORT_TABLE: usize = 12;

pub(super) struct Pages {
    docx: Docx,
}

impl Pages {
    pub fn new() -> Self {
        let margin = MARGIN as i32;
        let margins = PageMargin {
            top: margin,
            left: margin,
            bottom: margin,
            right: margin,
            header: 567,
            footer: 567,
            gutter: 0,
        };
        let style = |id: &str, name: &str, half_points: usize, before: u32, after: u32| {
            let spacing = LineSpacing::new().before(before).after(after);
            Style::new(id, StyleType::Paragraph).name(name).size(half_points).line_spacing(spacing).q_format(true)
        };
        let page_number = Paragraph::new().align(AlignmentType::Center).add_page_num(PageNum::new());
        let docx = Docx::new()
            .page_size(PAGE.0, PAGE.1)
            .page_margin(margins)
            .default_fonts(fonts("Times New Roman"))
            .default_size(24)
            .footer(Footer::new().add_paragraph(page_number))
            .add_style(style("Title", "Title", 40, 0, 200).bold())
            .add_style(style("Heading1", "heading 1", 30, 360, 120).bold().outline_lvl(0))
            .add_style(style("Heading2", "heading 2", 26, 260, 100).bold().outline_lvl(1))
            .add_style(style("BodyText", "Body Text", 24, 100, 100))
            .add_style(style("Caption", "caption", 22, 160, 80))
            .add_style(style("Note", "Note", 18, 80, 120))
            .add_style(style("Listing", "Listing", 18, 0, 0).fonts(fonts("Courier New")));
        Self { docx }
    }

    fn add(&mut self, paragraph: Paragraph) {
        self.docx.document = std::mem::take(&mut self.docx.document).add_paragraph(paragraph);
    }

    pub fn title(&mut self, text: &str) {
        self.add(styled("Title", text));
    }

    pub fn heading(&mut self, text: &str) {
        self.add(styled("Heading1", text).keep_next(true));
    }

    pub fn subheading(&mut self, text: &str) {
        self.add(styled("Heading2", text).keep_next(true));
    }

    pub fn paragraph(&mut self, text: &str) {
        self.add(styled("BodyText", text));
    }

    /// Small print.
    pub fn note(&mut self, text: &str) {
        self.add(styled("Note", text));
    }

    pub fn listing(&mut self, text: &str) {
        text.lines().for_each(|line| self.add(styled("Listing", line)));
    }

    pub fn picture(&mut self, drawn: &Picture, caption: &str) -> Result<(), Message> {
        let (width, height) = (drawn.view.width(), drawn.view.height());
        let twips = TWIPS_PER_UNIT.min(TEXT_WIDTH / width).min(PICTURE_HEIGHT / height);
        let png = picture::png(drawn, twips / TWIPS_PER_PIXEL)?;
        let emu = |length: f32| (length * twips * EMU_PER_TWIP) as u32;
        let image = Pic::new_with_dimensions(png, 1, 1).size(emu(width), emu(height));
        let paragraph = Paragraph::new().style("Caption").add_run(Run::new().add_image(image));
        self.add(paragraph.align(AlignmentType::Center).keep_next(true));
        self.add(styled("Caption", caption).align(AlignmentType::Center));
        Ok(())
    }

    pub fn table(&mut self, sheet: &Sheet, caption: &str) {
        self.add(styled("Caption", caption).keep_next(true));
        let (widths, half_points) = fit(sheet);
        let row = |(index, texts): (usize, &Vec<String>)| {
            let stays_with_next = index < sheet.rows.len() && (index == 0 || sheet.rows.len() <= SHORT_TABLE);
            let cells = texts.iter().zip(&widths).zip(&sheet.is_numeric).map(|((text, &width), &is_numeric)| {
                let text = run(text).size(half_points);
                let paragraph = Paragraph::new()
                    .add_run(if index == 0 { text.bold() } else { text })
                    .size(half_points)
                    .align(if is_numeric { AlignmentType::Right } else { AlignmentType::Left })
                    .keep_next(stays_with_next);
                let cell = TableCell::new().width(width, WidthType::Dxa).add_paragraph(paragraph);
                if index == 0 { cell.shading(Shading::new().fill("EDEDED")) } else { cell }
            });
            let row = TableRow::new(cells.collect());
            if index == 0 { row.cant_split() } else { row }
        };
        let table = Table::new(lines(sheet).enumerate().map(row).collect())
            .width(widths.iter().sum(), WidthType::Dxa)
            .layout(TableLayoutType::Fixed)
            .margins(TableCellMargins::new().margin(25, CELL_PADDING, 25, CELL_PADDING))
            .set_grid(widths);
        self.docx.document = std::mem::take(&mut self.docx.document).add_table(table);
    }

    pub fn pack(mut self) -> Result<Vec<u8>, Message> {
        // Word wants a paragraph after a table that ends the document.
        self.note("");
        let mut parts = self.docx.build();
        // The library cannot make a heading row repeat on each page. Only those rows are marked as unsplittable.
        let repeating = "<w:cantSplit /><w:tblHeader />";
        parts.document = String::from_utf8_lossy(&parts.document).replace("<w:cantSplit />", repeating).into_bytes();
        let mut bytes = Cursor::new(Vec::new());
        parts.pack(&mut bytes).map_err(|error| message!("word-failed", cause = error.to_string()))?;
        Ok(bytes.into_inner())
    }
}

fn lines(sheet: &Sheet) -> impl Iterator<Item = &Vec<String>> {
    [&sheet.headings].into_iter().chain(&sheet.rows)
}

fn fonts(name: &str) -> RunFonts {
    RunFonts::new().ascii(name).hi_ansi(name).cs(name)
}

fn styled(style: &str, text: &str) -> Paragraph {
    Paragraph::new().style(style).add_run(run(text))
}

/// XML cannot hold control characters even when they are escaped.
fn run(text: &str) -> Run {
    Run::new().add_text(printable(text.to_owned()))
}

/// Column widths that fill the line, and the largest size of letters at which no word has to be broken.
fn fit(sheet: &Sheet) -> (Vec<usize>, usize) {
    // Wider than Times, to allow for the font that stands in for it where it is not installed.
    let ems = |text: &str| 1.15 * Font::Bold.width(text, 1.0);
    let (mut words, mut texts) = (vec![1.0f32; sheet.is_numeric.len()], vec![1.0f32; sheet.is_numeric.len()]);
    for (index, row) in lines(sheet).enumerate() {
        for (column, text) in row.iter().enumerate() {
            // A figure stays on one line with its interval.
            let may_wrap = index == 0 || !sheet.is_numeric[column];
            words[column] = text.split(|c| may_wrap && c == ' ').map(ems).fold(words[column], f32::max).min(20.0);
            texts[column] = texts[column].max(ems(text)).min(40.0);
        }
    }
    let padding = 2.0 * CELL_PADDING as f32;
    let room = (TEXT_WIDTH - padding * words.len() as f32).max(TEXT_WIDTH / 4.0);
    let (least, most) = (words.iter().sum::<f32>(), texts.iter().sum::<f32>());
    let half_points = (room / least / 10.0).clamp(13.0, 20.0).floor();
    let ems_across = room / (half_points * 10.0);
    // What the longest words leave over goes to the columns whose lines would wrap.
    let unwrapped = ((ems_across - least) / (most - least).max(f32::EPSILON)).clamp(0.0, 1.0);
    let shares: Vec<f32> = words.iter().zip(&texts).map(|(word, line)| word + (line - word) * unwrapped).collect();
    let whole: f32 = shares.iter().sum();
    (shares.iter().map(|share| (padding + room * share / whole) as usize).collect(), half_points as usize)
}
