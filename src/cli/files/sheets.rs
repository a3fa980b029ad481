//! Writing a briefing as one set, and clearing away the sheets of an earlier one.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::changes::{self, Change, SCRATCH};
use super::lock::FolderLock;
use super::place::{self, Stream, folder_of};
use super::record::{self, Record, Written, fingerprint};
use crate::briefing::Briefing;
use crate::cli::{Failure, output};
use crate::english::listed;
use crate::load::{Disk, Files};
use crate::report::harmless;

/// How the names of the sheets start that one reader alone may see.
const SECRET_SHEETS: [&str; 2] = ["side-", "player-"];

/// The files for one folder, by name.
type Set<'a> = BTreeMap<&'a str, &'a [u8]>;

/// What earlier runs left that this one does not replace.
#[derive(Default)]
struct Leftovers {
    /// Sandtable wrote these, in this format, and they have not been changed.
    to_remove: Vec<PathBuf>,
    /// These could be handed out by mistake, but are not for this run to remove.
    to_mention: Vec<PathBuf>,
}

/// `format` is the ending of the sheets' names, and `input` what they were made from.
pub(in crate::cli) fn write_sheets(
    briefing: &Briefing,
    format: &str,
    out: &Path,
    input: &Path,
) -> Result<(), Failure> {
    fs::create_dir_all(out).map_err(|error| Failure::file("write", out, &error))?;
    let _lock = FolderLock::wait_for(out)?;
    let sheets = placed(briefing, out, input)?;

    let mut sets = BTreeMap::<PathBuf, Set>::new();
    for (path, content) in briefing.files() {
        let (folder, name) =
            path.rsplit_once('/').map_or((out.to_owned(), path), |(inner, name)| (out.join(inner), name));
        sets.entry(folder).or_default().insert(name, content);
    }
    let mut leftovers = Leftovers::default();
    // At the top of a pack there is only the booklet. The other folders there may be another pack's.
    if sets.len() > 1 {
        sets.remove(out);
        let folders = names_in(out).into_iter().map(|name| out.join(name));
        let others =
            folders.filter(|folder| !sets.contains_key(folder) && folder.join(record::FILE_NAME).exists());
        leftovers.to_mention.extend(others);
    }
    let mut records = Vec::new();
    for (folder, set) in &sets {
        let record = leftovers.survey(folder, set, format);
        records.push((folder.join(record::FILE_NAME), serde_json::to_string_pretty(&record)? + "\n"));
    }

    // Removals come first, since to Windows and macOS `side-Red` and `side-red` are one file.
    let removals = leftovers.to_remove.iter().map(|path| Change { target: path.clone(), content: None });
    let records =
        records.iter().map(|(path, text)| Change { target: path.clone(), content: Some(text.as_bytes()) });
    sets.keys().map(PathBuf::as_path).chain([out]).for_each(remove_scratch);
    changes::apply(&removals.chain(sheets).chain(records).collect::<Vec<_>>())?;
    leftovers.report();
    Ok(())
}

/// Each file, at the end of any link that stands in its place.
fn placed<'a>(briefing: &'a Briefing, out: &Path, input: &Path) -> Result<Vec<Change<'a>>, Failure> {
    let mut taken = BTreeMap::new();
    let mut changes = Vec::new();
    for (name, content) in briefing.files() {
        let path = out.join(name);
        let refusal = |why: String| Err(Failure::Call(format!("cannot write {}: {why}", path.display())));
        let target = place::for_result(&path, input)?;
        if Stream::at(&path).is_some() {
            return refusal("it is a pipe, a device or this command's own output".to_owned());
        }
        let folder =
            folder_of(&target).canonicalize().map_err(|error| Failure::file("write", &path, &error))?;
        if let Some(other) = taken.insert(folder.join(target.file_name().unwrap_or_default()), name) {
            return refusal(format!(
                "a link makes it the same file as {other}, and one reader would get both"
            ));
        }
        changes.push(Change { target, content: Some(content) });
    }
    Ok(changes)
}

impl Leftovers {
    /// Notes those in one folder, and gives the record that it will have once `set` is written.
    fn survey(&mut self, folder: &Path, set: &Set, format: &str) -> Record {
        let (mut earlier, mut record) = (Record::of(folder), Record::default());
        let stem = |name: &str| Path::new(name).file_stem().map(ToOwned::to_owned);
        let readers: BTreeSet<_> = set.keys().map(|name| stem(name)).collect();
        let linked: Vec<_> =
            set.keys().map(|name| folder.join(name)).filter(|path| path.is_symlink()).collect();
        // Only names that the folder itself gives are used, so no record can point outside it.
        for name in names_in(folder).into_iter().filter(|name| !set.contains_key(name.as_str())) {
            let (path, written) = (folder.join(&name), earlier.0.remove(&name));
            if linked.iter().any(|link| link.canonicalize().ok() == path.canonicalize().ok()) {
                continue;
            }
            let of_this_format = written.as_ref().filter(|written| written.format == format);
            if of_this_format.is_some_and(|written| written.is_unchanged(&path)) {
                self.to_remove.push(path);
                continue;
            }
            // A reader's sheet in another format, and the map and pictures beside it, are wanted as long as the reader is.
            let sheet = name.rsplit_once("-picture-").map_or(name.as_str(), |(sheet, _)| sheet);
            let has_reader = readers.contains(&stem(&sheet.replace("-map.", ".")));
            if of_this_format.is_some() || (is_secret_sheet(&name) && !has_reader) {
                self.to_mention.push(path);
            }
            record.0.extend(written.map(|written| (name, written)));
        }
        for (&name, content) in set {
            let written = Written { format: format.to_owned(), fingerprint: fingerprint(content) };
            record.0.insert(name.to_owned(), written);
        }
        record
    }

    fn report(&self) {
        let shown =
            |paths: &[PathBuf]| harmless(&listed(paths.iter().map(|it| it.display().to_string()), "and"));
        if !self.to_remove.is_empty() {
            output::remark(&format!("Removed {}, which an earlier run wrote.\n", shown(&self.to_remove)));
        }
        if !self.to_mention.is_empty() {
            output::remark(&format!(
                "warning: this briefing does not include {}\n  \
                 help: an old sheet may give a secret away; delete or move what you do not mean to hand out\n",
                shown(&self.to_mention)
            ));
        }
    }
}

fn is_secret_sheet(name: &str) -> bool {
    SECRET_SHEETS.iter().any(|start| name.starts_with(start))
        && [".pdf", ".html", ".md", ".svg", ".png", ".jpg"].iter().any(|ending| name.ends_with(ending))
}

/// With the folder locked, any such file is from a run that was killed.
fn remove_scratch(folder: &Path) {
    for name in names_in(folder).iter().filter(|name| name.starts_with(SCRATCH)) {
        let _ = fs::remove_file(folder.join(name));
    }
}

fn names_in(folder: &Path) -> BTreeSet<String> {
    Disk.names_in(folder).into_iter().filter_map(|name| name.into_string().ok()).collect()
}
