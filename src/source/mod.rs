//! Files of text, and spans and lines in them.

mod encoding;
mod file;
mod span;

pub(crate) use encoding::decoded;
pub(crate) use file::{Position, SourceFile, Sources, plain_lines};
pub(crate) use span::{FileId, Span};
