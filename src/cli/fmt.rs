//! `sandtable fmt`

use std::io;
use std::path::Path;
use std::sync::Arc;

use clap::Args;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::paths::PathArgs;
use super::{Failure, files, output};
use crate::diagnostic::Edit;
use crate::english::counted;
use crate::load::{Disk, Document, Files, Loader, rewrite};
use crate::source::Sources;

/// Lay files out in one style, keeping their comments
#[derive(Args)]
#[command(after_help = "\
Examples:
  sandtable fmt danzig.sand
  sandtable fmt scenarios --check")]
pub(super) struct Fmt {
    #[command(flatten)]
    paths: PathArgs,

    /// Change nothing: list the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

enum Outcome {
    Tidy,
    Changed,
    /// It has errors of syntax, and is left as it is.
    Faulty(Box<Document>),
}

impl Fmt {
    pub(super) fn run(self) -> Result<(), Failure> {
        let files = self.paths.list()?.files;
        let outcomes: Vec<_> = files.par_iter().map(|path| self.lay_out(path)).collect();
        let (mut changed, mut faulty) = (String::new(), 0);
        let mut failures = Vec::new();
        for (path, outcome) in files.iter().zip(outcomes) {
            match outcome {
                Ok(Outcome::Tidy) => {}
                Ok(Outcome::Changed) => changed += &format!("{}\n", path.display()),
                Ok(Outcome::Faulty(document)) => {
                    faulty += 1;
                    show_faults(&document);
                }
                Err(failure) => failures.push(failure),
            }
        }
        // The exit status tells the truth even if nobody reads the list.
        failures
            .extend(output::print(&changed).err().filter(|failure| !matches!(failure, Failure::ClosedPipe)));
        let count = changed.lines().count();
        output::remark(&self.summary(files.len(), count, faulty));
        Failure::last_of(failures)?;
        if faulty > 0 || self.check && count > 0 { Err(Failure::Reported) } else { Ok(()) }
    }

    fn lay_out(&self, path: &Path) -> Result<Outcome, Failure> {
        let unreadable = |error: io::Error| Failure::file("read", path, &error);
        let document = Loader::disk().document(path).map_err(unreadable)?;
        let Some(text) = document.formatted() else {
            return Ok(Outcome::Faulty(Box::new(document)));
        };
        if text == document.source.text() {
            return Ok(Outcome::Tidy);
        }
        if !self.check {
            let saved = Disk.read(path, usize::MAX).map_err(unreadable)?;
            let content = rewrite(&saved, &document.source, &[&Edit { span: document.source.whole(), text }])
                .ok_or_else(|| {
                    Failure::Call(format!(
                        "cannot write {}: it changed while it was being read",
                        path.display()
                    ))
                })?;
            files::rewrite(path, &content)?;
        }
        Ok(Outcome::Changed)
    }

    fn summary(&self, files: usize, changed: usize, faulty: usize) -> String {
        let done = match (changed, self.check) {
            (0, _) => "none needed changing".to_owned(),
            (_, true) => format!("{changed} would change; `sandtable fmt` will do it"),
            (_, false) => format!("{changed} changed"),
        };
        let left = if faulty > 0 {
            format!(" Left {} with errors untouched.", counted(faulty as u32, "file"))
        } else {
            String::new()
        };
        format!("Looked at {}: {done}.{left}\n", counted(files as u32, "file"))
    }
}

fn show_faults(document: &Document) {
    let mut sources = Sources::default();
    sources.add(Arc::clone(&document.source));
    output::show(&document.faults, &sources);
}
