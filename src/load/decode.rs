//! A source file from its bytes, or why they are not plain text.

use encoding_rs::{Encoding, WINDOWS_1252};

use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::source::{SourceFile, decoded, plain_lines};

pub(crate) const MOST_BYTES: usize = 8 * 1024 * 1024;

const SAVE_AS_TEXT: &str = "save it as plain text (UTF-8), with a name that ends in `.sand`";

/// How the files of other programs begin.
const SIGNATURES: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "a word-processor document or a zip archive"),
    (b"\xD0\xCF\x11\xE0", "a Word document"),
    (b"{\\rtf", "a word-processor document (Rich Text Format)"),
    (b"%PDF-", "a PDF"),
    (b"\x89PNG", "a picture"),
];

/// Decodes `bytes` and hands the text to `name`. After an error the text is not worth parsing.
pub(crate) fn decode(bytes: &[u8], name: impl Fn(&str) -> SourceFile) -> (SourceFile, Option<Diagnostic>) {
    let refuse = |code, message: String, help: &str| {
        let file = name("");
        let fault = Diagnostic::new(code, file.whole(), message).help(help);
        (file, Some(fault))
    };
    if bytes.len() > MOST_BYTES {
        let help = "check that this is the file you meant, or move part of it to a library and `use` that";
        return refuse(Code::TooLarge, "this file is over 8 MB".to_owned(), help);
    }
    if let Some((_, what)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return refuse(Code::Encoding, format!("this is {what}, not plain text"), SAVE_AS_TEXT);
    }

    let (text, encoding, is_damaged) = decoded(bytes);
    let (at, severity, message) = if let Some(at) = text.find('\0') {
        (at, Severity::Error, "this file is not plain text")
    } else if is_damaged {
        (text.find('\u{FFFD}').unwrap_or(0), Severity::Error, "this file's text is damaged here")
    } else if encoding == WINDOWS_1252 {
        // Each byte is one letter.
        let at = text.chars().take(Encoding::utf8_valid_up_to(bytes)).map(char::len_utf8).sum();
        (at, Severity::Warning, "this file is not UTF-8, so it was read as Windows-1252")
    } else {
        return (name(&text), None);
    };
    let file = name(&text);
    let start = plain_lines(&text[..at]).len();
    let span = file.span(start..file.text().ceil_char_boundary(start + 1));
    let help = match severity {
        Severity::Error => SAVE_AS_TEXT,
        Severity::Warning => "check that this letter is the one you typed, and save the file as UTF-8",
    };
    (file, Some(Diagnostic::new(Code::Encoding, span, message).severity(severity).help(help)))
}
