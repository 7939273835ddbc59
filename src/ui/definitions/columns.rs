//! Reads the points of a FUNCTION from pasted text: columns of a spreadsheet, or a list as a listing has it.

use crate::syntax::parse_statement;

/// The rows of cells in `text`. `into_cell` tells that a lone column has somewhere to go, so that a line such as
/// `0,25` is one number and not a pair.
pub fn read_rows(text: &str, into_cell: bool) -> Vec<Vec<String>> {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let has = |mark: char| lines.iter().any(|line| line.contains(mark));
    let spaced = |line: &&str| line.split_whitespace().filter(|word| !word.ends_with(',')).count() == 2;
    let split =
        |mark: fn(char) -> bool| lines.iter().map(|line| line.split(mark).map(plain_number).collect()).collect();
    let mut rows: Vec<Vec<String>> = if has('\t') {
        split(|c| c == '\t')
    } else if has(';') && !has('/') {
        split(|c| c == ';')
    } else if lines.iter().all(spaced) && !has('/') && !(into_cell && lines.iter().all(|line| is_grouped(line))) {
        lines.iter().map(|line| line.split_whitespace().map(plain_number).collect()).collect()
    } else if has(',') && (has('/') || has('.') || !into_cell) {
        listed_points(&lines)
    } else {
        split(|_| false)
    };
    let has_number = |row: &Vec<String>| row.iter().any(|cell| cell.parse::<f64>().is_ok());
    if rows.len() > 1 && !has_number(&rows[0]) && has_number(&rows[1]) {
        rows.remove(0);
    }
    rows
}

fn listed_points(lines: &[&str]) -> Vec<Vec<String>> {
    let count: usize = lines.iter().map(|line| line.split('/').filter(|pair| pair.contains(',')).count()).sum();
    let statement = parse_statement(&format!("Pasted FUNCTION 1,E{count}\n{}", lines.join("\n")));
    statement
        .command()
        .into_iter()
        .flat_map(|command| &command.points)
        .map(|point| vec![point.x.clone(), point.y.clone()])
        .collect()
}

/// Whether it is one number with its thousands set apart by a no-break space, as spreadsheets do.
fn is_grouped(line: &str) -> bool {
    !line.trim().contains(' ')
}

/// A number as GPSS spells it, whether it came as `1 234,5`, `1,234.5` or `25%`. Other text is only trimmed.
pub fn plain_number(cell: &str) -> String {
    let cell = cell.trim();
    let joined: String = cell.chars().filter(|c| !c.is_whitespace()).map(|c| if c == '−' { '-' } else { c }).collect();
    let number = match (joined.rfind(','), joined.rfind('.')) {
        (Some(comma), Some(point)) if comma < point => joined.replace(',', ""),
        (Some(_), _) => joined.replace('.', "").replace(',', "."),
        (None, _) => joined,
    };
    // Read as a power of ten, the share has no rounding error to print.
    let share = number.strip_suffix('%').and_then(|percent| format!("{percent}e-2").parse::<f64>().ok());
    match share {
        Some(share) => share.to_string(),
        None if number.parse::<f64>().is_ok() => number,
        None => cell.to_owned(),
    }
}
