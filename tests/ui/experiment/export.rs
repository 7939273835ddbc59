//! The Export commands.

use gpss_canvas::drawing::{Color, Theme};
use gpss_canvas::formats::{self, Kind, Opened};
use gpss_canvas::ui::command::Command;

use crate::driver::Driver;

const MODEL: &str = " GENERATE 10\n SEIZE Касса\n RELEASE Касса\n TERMINATE 1\n START 3\n";

fn exported(driver: &mut Driver, command: Command, name: &str) -> Vec<u8> {
    let path = driver.will_choose(name);
    driver.command(command);
    std::fs::read(path).unwrap()
}

#[test]
fn the_model_is_exported_in_each_form() {
    let mut driver = Driver::with_listing(MODEL);
    for (command, kind) in [(Command::ExportListing, Kind::Listing), (Command::ExportWorld, Kind::World)] {
        let Ok(Opened::Model(model)) = formats::open(&exported(&mut driver, command, "out.gps")) else {
            panic!("no model")
        };
        assert_eq!((model.kind, model.document.to_text().0), (kind, driver.document().to_text().0));
    }
    assert!(matches!(formats::open(&exported(&mut driver, Command::ExportProgram, "out.ron")), Ok(Opened::Program(_))));
}

#[test]
fn a_faulty_model_has_no_program() {
    let mut driver = Driver::with_listing(" GENERATE 10\n TRANSFER ,Nowhere\n");
    let path = driver.will_choose("out.ron");
    driver.command(Command::ExportProgram);
    assert!(driver.shows("has no program") && !path.exists());
}

#[test]
fn a_picture_is_in_the_chosen_format_and_colours() {
    let mut driver = Driver::with_listing(MODEL);
    let mut is_all_grey = |colours: &str| {
        let path = driver.will_choose("out.svg");
        driver.command(Command::ExportPicture);
        driver.click("SVG, which stays sharp at any size");
        driver.click(colours);
        driver.click("Export…");
        let svg = std::fs::read_to_string(path).unwrap();
        assert!(roxmltree::Document::parse(&svg).unwrap().descendants().any(|node| node.text() == Some("Касса")));
        svg.split("\"#").skip(1).all(|colour| colour[..2] == colour[2..4] && colour[..2] == colour[4..6])
    };
    assert!(!is_all_grey("Colour"));
    assert!(is_all_grey("Black on white"));
}

#[test]
fn the_diagram_is_copied_as_a_picture() {
    let mut driver = Driver::with_listing(MODEL);
    driver.workspace().send(Command::CopyPicture);
    driver.wait_until(|driver| {
        let commands = &driver.harness.output().platform_output.commands;
        commands.iter().any(|command| matches!(command, egui::OutputCommand::CopyImage(image) if image.width() > 200))
    });
}

#[test]
fn an_export_that_cannot_be_written_says_so_and_leaves_nothing() {
    let mut driver = Driver::with_listing(MODEL);
    std::fs::create_dir_all(driver.path("only/taken.gps")).unwrap();
    driver.will_choose("only/taken.gps");
    driver.command(Command::ExportListing);
    assert!(driver.shows("taken.gps"));
    assert_eq!(std::fs::read_dir(driver.path("only")).unwrap().count(), 1);
}

#[test]
fn a_picture_can_be_dark() {
    let mut driver = Driver::with_listing(MODEL);
    let path = driver.will_choose("out.svg");
    driver.command(Command::ExportPicture);
    driver.click("SVG, which stays sharp at any size");
    driver.click("Colour on dark");
    driver.click("Export…");
    let Color { r, g, b, .. } = Theme::DARK.text;
    assert!(std::fs::read_to_string(path).unwrap().contains(&format!("#{r:02x}{g:02x}{b:02x}")));
}
