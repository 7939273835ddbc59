//! GPSS World's binary files: a header of settings, perhaps a list of translation errors, and then RTF.
//! All integers are little-endian, and the first one tells a model from a report or a saved simulation.

use super::rtf;
use crate::diagnostic::Message;
use crate::message;

const MODEL: [u8; 4] = 2003u32.to_le_bytes();
/// Some models have passed through a text encoder that turned the header's high bytes into `?`. Their RTF is whole.
const RECODED_MODEL: [u8; 4] = *b"?\x07\0\0";
const REPORT: [u8; 4] = 8003u32.to_le_bytes();
const SIMULATION: [u8; 4] = 7014u32.to_le_bytes();

const HEADER_LENGTH: usize = 9620;
/// Where the settings start.
const SETTINGS: usize = 6410;
const FUNCTION_KEYS: [&str; 7] = ["HELP", "CONTINUE", "EXIT", "HALT", "STEP 1", "STOP", "STOP ,,OFF"];

/// The listing in one of GPSS World's files, or `None` if `bytes` are not such a file.
pub(super) fn read(bytes: &[u8]) -> Option<Result<String, Message>> {
    Some(match *bytes.first_chunk()? {
        MODEL | RECODED_MODEL => match (0..bytes.len()).find(|&start| rtf::starts(&bytes[start..])) {
            Some(start) => rtf::read(&bytes[start..]),
            None => Err(message!("file-rtf-cut-short")),
        },
        REPORT => Err(message!("file-is-report")),
        SIMULATION => Err(message!("file-is-simulation")),
        _ => return None,
    })
}

/// A model file with GPSS World's default settings.
pub(super) fn write(listing: &str) -> Vec<u8> {
    let mut file = vec![0; HEADER_LENGTH];
    let mut put = |offset: usize, bytes: &[u8]| file[offset..][..bytes.len()].copy_from_slice(bytes);
    put(0, &MODEL);
    // The two experiment dialogs, each after its size, are empty but for a few flags.
    put(4, &2991u16.to_le_bytes());
    put(2997, &3367u16.to_le_bytes());
    for flag in [2989, 2993, 5905, 5909, 5913, 5917] {
        put(flag, &[1]);
    }

    let mut set = |offset: usize, bytes: &[u8]| put(SETTINGS + offset, bytes);
    let limits = [(2, 50), (6, 3), (14, 2000), (18, 1000), (22, 10_000), (26, 500_000), (30, 40_000)];
    let tab_stops = [(190, 10), (194, 20), (198, 37), (202, 44), (206, 50u32)];
    for (offset, value) in limits.into_iter().chain(tab_stops) {
        set(offset, &value.to_le_bytes());
    }
    // The integration tolerance; then the translation counter, the default streams and flags, all 1.
    set(46, &1e-6f64.to_le_bytes());
    for offset in [10, 54, 58, 62, 66, 70, 82, 86, 90, 118, 150, 154] {
        set(offset, &[1]);
    }
    let empty_strings = (0..10).map(|slot| (2782 + 42 * slot, 40));
    for (offset, size) in [(0, 3003), (258, 480), (740, 2040u16)].into_iter().chain(empty_strings) {
        set(offset, &size.to_le_bytes());
    }
    for (slot, command) in FUNCTION_KEYS.into_iter().enumerate() {
        set(260 + 40 * slot, command.as_bytes());
    }

    file.extend(rtf::write(listing).bytes().chain([0]));
    file
}
