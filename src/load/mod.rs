//! Reading files, decoding and parsing them, and following `use`.

mod decode;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is the seam to the disk")]
mod disk;
mod document;
mod files;
mod loader;
mod neighbours;
mod pictures;
mod rewrite;
pub(crate) mod stdlib;
#[cfg(test)]
mod tests;

pub(crate) use decode::{MOST_BYTES, decode};
#[cfg(not(target_family = "wasm"))]
pub(crate) use disk::Disk;
pub(crate) use document::Document;
pub(crate) use files::{Files, Overlay, tidy};
pub(crate) use loader::{Loaded, Loader, MOST_FILES};
pub(crate) use pictures::Pictures;
pub(crate) use rewrite::rewrite;
