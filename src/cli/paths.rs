//! The arguments of every command that takes files and folders.

use std::path::PathBuf;

use clap::Args;

use super::{Failure, output};
use crate::diagnostic::Diagnostic;
use crate::pack::Listing;

#[derive(Args)]
pub(crate) struct PathArgs {
    /// Files, and folders to search for .sand files
    #[arg(value_name = "PATH", default_value = ".")]
    pub(crate) paths: Vec<PathBuf>,
}

impl PathArgs {
    /// At least one file, or else why not. A fault in the pack's settings is shown, and stops the command.
    pub(crate) fn list(&self) -> Result<Listing, Failure> {
        let listing = Listing::of(&self.paths);
        let settings = &listing.settings;
        if settings.faults.iter().any(Diagnostic::is_error) {
            output::show(&settings.faults, &settings.sources);
            return Err(Failure::Reported);
        }
        match listing.unreadable.first() {
            Some((path, error)) => Err(Failure::file("read", path, error)),
            None if listing.files.is_empty() => Err(self.nothing_found()),
            None => Ok(listing),
        }
    }

    pub(super) fn nothing_found(&self) -> Failure {
        let places = match &self.paths[..] {
            [only] if only.as_os_str() == "." => "this folder".to_owned(),
            paths => paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", "),
        };
        Failure::Call(format!(
            "no .sand files were found in {places}\n  help: hidden files are passed over, and so is whatever \
             .gitignore or the `exclude` of sandtable.yaml names"
        ))
    }
}
