//! Saved bytes as text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// The text, its encoding, and whether it is damaged. A byte order mark overrules the encoding that is asked for.
/// Windows-1252 is there because scenarios saved in it must go on compiling.
pub(crate) fn decoded(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding, bool) {
    if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }.decode(bytes)
}
