//! Changing a file's text while keeping the way that it was saved.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::diagnostic::Edit;

use crate::source::{SourceFile, decoded, plain_lines};

/// `saved` with the edits made, in its own encoding and with its own line endings. The edits are in order and
/// do not overlap. `None` if `saved` is no longer the text of `source`, or its encoding lacks a letter.
pub(crate) fn rewrite(saved: &[u8], source: &SourceFile, edits: &[&Edit]) -> Option<Vec<u8>> {
    let (raw, encoding, is_damaged) = decoded(saved);
    if is_damaged || plain_lines(&raw) != source.text() {
        return None;
    }
    let ending = match raw.find(['\r', '\n']).map(|at| &raw[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    };

    let mut rest = raw.trim_start_matches('\u{FEFF}');
    let mut text = raw[..raw.len() - rest.len()].to_owned();
    let mut done = 0;
    for edit in edits {
        let range = edit.span.range();
        text.push_str(take(&mut rest, range.start.checked_sub(done)?)?);
        take(&mut rest, range.len())?;
        text.push_str(&edit.text.replace('\n', ending));
        done = range.end;
    }
    text.push_str(rest);
    let mark = Encoding::for_bom(saved).map_or(0, |(_, length)| length);
    Some([&saved[..mark], &encode(&text, encoding)?].concat())
}

/// Splits off the saved text that stands for `length` bytes of decoded text.
fn take<'a>(rest: &mut &'a str, length: usize) -> Option<&'a str> {
    let end = (0..length)
        .fold(0, |at, _| at + if rest.as_bytes().get(at..at + 2) == Some(b"\r\n") { 2 } else { 1 });
    let (taken, left) = rest.split_at_checked(end)?;
    *rest = left;
    Some(taken)
}

fn encode(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    if encoding == UTF_16LE {
        Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
    } else if encoding == UTF_16BE {
        Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect())
    } else {
        let (bytes, _, lacks_a_letter) = encoding.encode(text);
        (!lacks_a_letter).then(|| bytes.into_owned())
    }
}
