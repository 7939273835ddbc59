//! Reading and saving through the file system.

use std::fs;

use gpss_canvas::i18n::Locale;
use gpss_canvas::platform::{self, MAX_FILE_BYTES};

#[test]
fn a_file_past_the_size_limit_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.gps");
    fs::File::create(&path).unwrap().set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
    let said = Locale::English.text(&platform::open(&path).err().unwrap());
    assert!(said.contains("huge.gps") && said.contains("128 MiB"), "{said}");
    assert!(platform::open_input(std::io::repeat(b' '), &path).is_err());
}

#[test]
fn saving_replaces_a_file_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.gpsd");
    platform::save(&path, b"a long first text").unwrap();
    platform::save(&path, b"second").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"second");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_read_only_file_is_left_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.gpsd");
    fs::write(&path, "old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(Locale::English.text(&platform::save(&path, b"new").unwrap_err()).contains("read-only"));
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_keeps_the_link() {
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.gpsd"), folder.path().join("link.gpsd"));
    fs::write(&real, "old").unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    platform::save(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&real).unwrap(), b"new");
}

#[test]
fn the_diagram_of_the_largest_listing_is_small_enough_to_open() {
    use gpss_canvas::formats::{self, Kind, MAX_LINES, MAX_LISTING_BYTES};
    use gpss_canvas::geometry::Point;
    use gpss_canvas::model::Document;

    let saved_size = |listing: &str| {
        let (mut document, _) = Document::from_text(listing);
        let first = document.entries()[0].id;
        document.set_position(first, Some(Point::new(-99_999_990.0, -99_999_990.0)));
        formats::write(&document, Kind::Diagram).len() - formats::write(&Document::default(), Kind::Diagram).len()
    };
    // A line costs most with every field given, and a byte costs most among the points of a FUNCTION.
    let points = "1,1/".repeat(1000);
    let for_lines = saved_size("A TEST E 1;x\n???") * MAX_LINES;
    let for_bytes = saved_size(&format!("F FUNCTION\n{points}")) * (MAX_LISTING_BYTES / points.len());
    assert!(for_lines + for_bytes < MAX_FILE_BYTES, "{for_lines} + {for_bytes}");
}
