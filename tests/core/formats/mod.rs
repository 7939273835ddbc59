//! Files of every kind: opened by content, written, refused by name, and damaged.

mod diagram;
mod folder;
mod mangled;
mod refusals;
mod saving;
mod spellings;

use gpss_canvas::formats::{self, Kind, Model, Opened};
use gpss_canvas::i18n::Locale;
use gpss_canvas::model::Document;

/// One model with Russian comments, which the other fixtures hold in other forms.
const EXPECTED: &str = include_str!("fixtures/expected.gps");
const CONTAINER: &[u8] = include_bytes!("fixtures/container.gps");

#[track_caller]
fn model(bytes: impl AsRef<[u8]>) -> Model {
    match formats::open(bytes.as_ref()) {
        Ok(Opened::Model(model)) => *model,
        Ok(Opened::Program(_)) => panic!("it is a program"),
        Err(refusal) => panic!("{}", Locale::English.text(&refusal)),
    }
}

#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Locale::English.text(&formats::open(bytes.as_ref()).err().expect("a refusal"))
}

#[test]
fn every_form_of_a_model_gives_the_same_listing() {
    let forms: [(&[u8], Kind); 6] = [
        (CONTAINER, Kind::World),
        (include_bytes!("fixtures/container-saved-errors.gps"), Kind::World),
        (include_bytes!("fixtures/container-urtf.gps"), Kind::World),
        (include_bytes!("fixtures/bare.rtf"), Kind::World),
        (include_bytes!("fixtures/cp1251-crlf.txt"), Kind::Listing),
        (include_bytes!("fixtures/utf8-bom.gps"), Kind::Listing),
    ];
    for (bytes, kind) in forms {
        let model = model(bytes);
        assert_eq!((model.text.as_str(), model.kind), (EXPECTED, kind));
    }
}

#[test]
fn a_container_whose_header_went_through_a_text_encoder_opens() {
    let recoded: Vec<u8> = CONTAINER.iter().map(|&byte| if byte < 0x80 { byte } else { b'?' }).collect();
    assert_eq!(model(recoded).text, EXPECTED);
}

#[test]
fn a_written_container_has_the_usual_header_and_ending() {
    let written = formats::write(&model(EXPECTED).document, Kind::World);
    assert_eq!(written[..9620], CONTAINER[..9620]);
    assert!(written[9620..].starts_with(br"{\rtf1") && written.ends_with(b"}\r\n\0") && written[9620..].is_ascii());
}

#[test]
fn any_comment_survives_the_container() {
    let document = Document::from_text("GENERATE 1 ; {a}\\par Ёж ± Ąžuolas 待ち 🙂 ?\tend\nTERMINATE\n").0;
    assert_eq!(model(formats::write(&document, Kind::World)).text, document.to_text().0);
}

#[test]
fn rtf_is_decoded_by_the_font_of_each_stretch() {
    let fonts =
        r"{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}{\f2\fcharset238 C;}{\f3\fcharset1 D;}{\f4\fcharset128 E;}}";
    for (body, text) in [
        (r"\f0\'e8\f1\'e8\f2\'e8\f3\'e8", "èиčθ"),
        (r"\'e8{\f0\'e8}\'e8\f0\plain\'e8", "иèии"),
        (r"\f4\'91\'d2", "待"),
        (r"\u1046?\uc2\u1046\'3f\'3fa\uc0\u1046 b", "ЖЖaЖb"),
        (r"a{\*\unknown b\par}{\stylesheet{c}}\line\b d\b0\tab\lquote\{\\\}\~e", "a\nd\t‘{\\} e"),
    ] {
        assert_eq!(formats::read_text(format!(r"{{\rtf1\ansicpg1253\deff1{fonts}{body}}}").as_bytes()).unwrap(), text);
    }
}
