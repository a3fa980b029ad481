//! The one seam through which files are read.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

pub(crate) trait Files: Send + Sync {
    /// The file's first `most` bytes.
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>>;

    /// The names in a folder, spelt as they are stored.
    fn names_in(&self, folder: &Path) -> Vec<OsString>;

    /// The same for every path that leads to one file.
    fn identity(&self, path: &Path) -> PathBuf;
}

/// Files held in memory, which hide those of the same path beneath them. The default has nothing beneath it.
#[derive(Clone, Default)]
pub(crate) struct Overlay {
    held: BTreeMap<PathBuf, Arc<[u8]>>,
    beneath: Option<Arc<dyn Files>>,
}

impl Overlay {
    pub(crate) fn over(beneath: Arc<dyn Files>) -> Self {
        Self { held: BTreeMap::new(), beneath: Some(beneath) }
    }

    pub(crate) fn with(mut self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>) -> Self {
        self.held.insert(tidy(path.as_ref()), content.into().into());
        self
    }

    pub(crate) fn without(mut self, path: &Path) -> Self {
        self.held.remove(&tidy(path));
        self
    }
}

impl Files for Overlay {
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        match (self.held.get(&tidy(path)), &self.beneath) {
            (Some(bytes), _) => Ok(bytes[..bytes.len().min(most)].to_vec()),
            (None, Some(beneath)) => beneath.read(path, most),
            (None, None) => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        let tidied = tidy(folder);
        let held = self.held.keys().filter_map(|path| path.strip_prefix(&tidied).ok()?.iter().next());
        held.map(OsString::from).chain(self.beneath.iter().flat_map(|it| it.names_in(folder))).collect()
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.beneath.as_ref().map_or_else(|| tidy(path), |beneath| beneath.identity(path))
    }
}

/// `path` without the `.` and `..` that its own text can settle.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => drop(tidied.pop()),
            _ => tidied.push(part),
        }
    }
    tidied
}
