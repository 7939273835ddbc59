//! Modules depend one way, as the table in `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};

use super::{files, words_after};

/// Each module with all that it may import. A row may name only modules above it, so there is no cycle.
fn allowed_imports() -> BTreeMap<String, BTreeSet<String>> {
    let (_, page) = files("docs/architecture.md", "md").remove(0);
    let table = page.split("| May import |").nth(1).unwrap().lines().skip(2).take_while(|line| line.starts_with('|'));
    let mut allowed: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for row in table {
        let cells: Vec<_> = row.split('|').collect();
        let direct = cells[3].split('`').skip(1).step_by(2);
        let imports = direct.flat_map(|module| allowed[module].iter().cloned().chain([module.to_owned()])).collect();
        allowed.insert(cells[1].trim().trim_matches('`').to_owned(), imports);
    }
    allowed
}

/// Each source file of a module, without its comments.
fn modules() -> impl Iterator<Item = (String, String, String)> {
    let sources =
        files("src", "rs").into_iter().filter(|(path, _)| path != "src/lib.rs" && !path.starts_with("src/bin"));
    sources.map(|(path, text)| {
        let module = path.split(['/', '.']).nth(1).unwrap().to_owned();
        (module, path, text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"))
    })
}

#[test]
fn modules_import_only_what_the_table_allows() {
    let allowed = allowed_imports();
    let mut faults = BTreeSet::new();
    for (module, path, code) in modules() {
        let groups = code.split("crate::{").skip(1).filter_map(|rest| rest.split('}').next());
        let grouped = groups.flat_map(|group| group.split([',', ':'])).map(str::trim);
        let imports = words_after(&code, "crate::").chain(grouped).filter(|word| allowed.contains_key(*word));
        let forbidden = imports.filter(|import| *import != module && !allowed[&module].contains(*import));
        faults.extend(forbidden.map(|import| format!("{path}: {import}")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_window_and_the_outside_world_stay_at_the_rim() {
    const RIM: &[&str] = &["platform", "cli", "ui"];
    let rules: [(&str, &[&str]); 9] = [
        ("egui", &["ui"]),
        ("eframe", &["ui"]),
        ("rfd::", &["platform"]),
        ("std::fs", RIM),
        ("std::env", RIM),
        ("Instant::now", RIM),
        ("Zoned::now", RIM),
        ("thread::spawn", &["platform"]),
        ("rayon::", &["experiment"]),
    ];
    let mut faults = Vec::new();
    for (module, path, code) in modules() {
        let broken = rules.iter().filter(|(word, owners)| code.contains(word) && !owners.contains(&module.as_str()));
        faults.extend(broken.map(|(word, _)| format!("{path}: {word}")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
