//! SVG, PNG and PDF, and the split into pages.

use std::collections::BTreeMap;

use gpss_canvas::drawing::{self, Color, Drawing, PAGE_AREA, Paint, Picture, Shape, Theme};
use gpss_canvas::formats::picture::{self, Format, MAX_PIXELS, MAX_SIDE, Raster};
use gpss_canvas::geometry::{Point, Rect};
use gpss_canvas::i18n::Locale;
use gpss_canvas::layout::{Align, Font, Text};
use proptest::prelude::*;

use super::models::{WORKSHOP, listings, strand};
use super::{placed, texts};
use crate::support::seeded;

fn export(listing: &str, format: Format, theme: &Theme) -> Vec<u8> {
    picture::export(&placed(listing), format, theme, Locale::Russian).unwrap()
}

fn svg_texts(svg: Vec<u8>) -> Vec<String> {
    let svg = String::from_utf8(svg).unwrap();
    let tree = roxmltree::Document::parse(&svg).unwrap();
    tree.descendants().filter(|node| node.has_tag_name("text")).map(|node| node.text().unwrap().to_owned()).collect()
}

fn count_of(part: &str, bytes: &[u8]) -> usize {
    bytes.windows(part.len()).filter(|window| *window == part.as_bytes()).count()
}

#[test]
fn svg_is_xml_whose_text_is_what_was_typed() {
    let texts = svg_texts(export(WORKSHOP, Format::Svg, &Theme::LIGHT));
    for text in ["Jobs", "Таймер", "(Serve)", "CH$Line", "Ждём <мастера> & \"ключи\""] {
        assert!(texts.contains(&text.to_owned()), "{text} is not among {texts:?}");
    }
    let texts = svg_texts(export(" WRITE (\"]]></text>\u{1}<b>\")", Format::Svg, &Theme::LIGHT));
    assert_eq!(texts, ["WRITE", "(\"]]></text> <b>\")"]);
}

#[test]
fn print_is_black_on_white() {
    let svg = String::from_utf8(export(WORKSHOP, Format::Svg, &Theme::PRINT)).unwrap();
    let colors: Vec<&str> = svg.split("=\"#").skip(1).map(|rest| &rest[..6]).collect();
    assert!(colors.len() > 50 && colors.iter().all(|color| ["000000", "ffffff"].contains(color)));
}

#[test]
fn a_raster_shows_its_view_at_its_scale() {
    let red = Color::hex(0xff0000);
    let mut drawing = Drawing::new();
    drawing.rect(Rect::new(-10.0, 100.0, 0.0, 105.0), 0.0, Paint::fill(red));
    let base = Raster::new(Rect::new(-10.0, 100.0, 10.0, 110.0), 2.0, Color::WHITE).unwrap();
    let mut frame = base.clone();
    frame.paint(&drawing);
    assert_eq!((frame.width(), frame.height()), (40, 20));
    for (index, pixel) in frame.rgba().chunks(4).enumerate() {
        assert_eq!(pixel, if index % 40 < 20 && index / 40 < 10 { [255, 0, 0, 255] } else { [255; 4] });
    }
    assert!(base.rgba().iter().all(|byte| *byte == 255));
    assert!(frame.png().unwrap().starts_with(b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\0\x28\0\0\0\x14"));
}

#[test]
fn text_is_painted_where_it_was_measured() {
    let level = Text::new("ЖДЁМ HERE", Point::new(100.0, 100.0), Align::Right, Font::Bold, 16.0);
    for text in [level.clone(), level.turned_upward()] {
        let mut drawing = Drawing::new();
        drawing.write(text.clone(), Color::BLACK);
        let view = Rect::new(0.0, 0.0, 200.0, 200.0);
        let raster = Raster::of(&Picture { drawing, view, background: Color::WHITE }, 1.0).unwrap();
        let dark = raster.rgba().chunks(4).enumerate().filter(|(_, pixel)| pixel[0] < 128);
        let ink = Rect::around(dark.map(|(index, _)| Point::new((index % 200) as f32, (index / 200) as f32))).unwrap();
        assert!(ink.min.distance(text.bounds().min) < 5.0 && ink.max.distance(text.bounds().max) < 5.0, "{ink:?}");
    }
}

#[test]
fn a_picture_of_too_many_pixels_is_refused() {
    let refusal = |width: u64, height: u64| {
        Raster::new(Rect::new(0.0, 0.0, width as f32, height as f32), 1.0, Color::WHITE)
            .err()
            .map(|message| message.key)
    };
    assert_eq!(refusal(MAX_SIDE, 1), None);
    assert_eq!(refusal(MAX_SIDE + 1, 1).unwrap(), "picture-too-large");
    assert_eq!(refusal(8_000, MAX_PIXELS / 8_000 + 1).unwrap(), "picture-too-large");
    assert_eq!(refusal(u64::MAX, u64::MAX).unwrap(), "picture-too-large");
    let refusal = picture::export(&placed(&strand(600)), Format::Png, &Theme::LIGHT, Locale::English).unwrap_err();
    assert!(Locale::English.text(&refusal).contains("PDF or SVG"));
}

#[test]
fn a_pdf_has_a4_pages_and_carries_its_fonts_with_their_letters() {
    let listing = format!("{WORKSHOP}{}", strand(60));
    let pages = drawing::pages(&placed(&listing), &Theme::PRINT, Locale::Russian).len();
    let pdf = export(&listing, Format::Pdf, &Theme::PRINT);
    assert!(pages > 1 && pdf.starts_with(b"%PDF"));
    assert_eq!(count_of("[0 0 595.2", &pdf), pages);
    assert_eq!([count_of("/FontFile", &pdf), count_of("/ToUnicode", &pdf)], [3, 3]);
}

#[test]
fn a_model_with_no_blocks_exports_too() {
    for format in [Format::Svg, Format::Png, Format::Pdf] {
        assert!(export("; nothing yet", format, &Theme::LIGHT).len() > 50);
    }
}

#[test]
fn a_small_model_takes_one_page_and_is_not_cut() {
    let pages = drawing::pages(&placed(&strand(5)), &Theme::PRINT, Locale::English);
    assert_eq!(pages.len(), 1);
    assert!(!pages[0].drawing.shapes.iter().any(|shape| matches!(shape, Shape::Circle { .. })));
}

/// For each connector's name, the numbers of the pages that it is on.
fn connectors(pages: &[Picture]) -> BTreeMap<&str, Vec<usize>> {
    let mut connectors = BTreeMap::<_, Vec<_>>::new();
    for (index, page) in pages.iter().enumerate() {
        for pair in page.drawing.shapes.windows(2) {
            if let [Shape::Circle { center, .. }, Shape::Text { text, .. }] = pair
                && text.at == *center
            {
                connectors.entry(text.content.as_str()).or_default().push(index + 1);
            }
        }
    }
    connectors
}

#[test]
fn a_tall_strand_goes_on_in_the_next_column_and_on_the_next_page() {
    let pages = drawing::pages(&placed(&format!("* Line\n{}", strand(100))), &Theme::PRINT, Locale::English);
    assert!((2..=3).contains(&pages.len()));
    assert!(texts(&pages[1].drawing).contains(&"Line (continued)"));
    let connectors = connectors(&pages);
    assert_eq!((&connectors["1a"], &connectors["2a"]), (&vec![1, 1], &vec![1, 2]));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn pages_hold_every_block_once_and_every_connector_leads_to_its_page(listing in listings(60)) {
        let document = placed(&listing);
        let pages = drawing::pages(&document, &Theme::PRINT, Locale::English);
        for page in &pages {
            prop_assert!(page.view.width() <= PAGE_AREA.x && page.view.height() <= PAGE_AREA.y);
            prop_assert_eq!(page.view.expanded(0.1).union(page.drawing.bounds().unwrap()), page.view.expanded(0.1));
        }
        let drawn: Vec<&str> = pages.iter().flat_map(|page| texts(&page.drawing)).collect();
        for verb in ["GENERATE", "ADVANCE", "TEST", "UNLINK", "TERMINATE"] {
            let count = document.blocks().filter(|(_, block)| block.kind.word() == verb).count();
            prop_assert_eq!(drawn.iter().filter(|text| **text == verb).count(), count);
        }
        for (name, places) in connectors(&pages) {
            prop_assert!(places.len() >= 2, "{} has no partner", name);
            let page = name.trim_end_matches(char::is_alphabetic);
            prop_assert!(page == name || places.contains(&page.parse().unwrap()));
        }
    }
}
