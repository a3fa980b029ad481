//! The computer's own files.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Files, tidy};

pub(crate) struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        // Opening a pipe waits for a writer. One such as /dev/stdin is meant; one among the files is not.
        if path.extension().is_some() && fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let file = fs::File::open(path)?;
        let expected = file.metadata().map_or(0, |found| found.len()).min(most as u64);
        let mut bytes = Vec::with_capacity(expected as usize + 1);
        file.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name()).collect()
    }

    fn identity(&self, path: &Path) -> PathBuf {
        fs::canonicalize(path).unwrap_or_else(|_| tidy(path))
    }
}
