//! Reading a file and all that it uses.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::decode::{MOST_BYTES, decode};
use super::files::tidy;
use super::neighbours::Library;
use super::{Document, Files, Pictures};
use crate::diagnostic::{Code, Diagnostic, nearest};
use crate::source::{FileId, SourceFile, Sources, Span};
use crate::syntax::tree::{FileKind, Statement, Text, key_of};

pub(crate) const MOST_FILES: usize = 256;

/// A file, with all that it uses.
#[derive(Clone, Debug)]
pub(crate) struct Loaded {
    pub(crate) root: Arc<Document>,
    /// Each used file once, after those that it uses itself. None is a scenario.
    pub(crate) used: Vec<Arc<Document>>,
    /// Each `use` that led to one of `used`.
    pub(crate) imports: Vec<Import>,
    /// False if a used file could not be had, so that an unknown name may be no fault of its own.
    pub(crate) complete: bool,
    /// The faults of decoding, parsing and `use` in all of these files.
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) sources: Sources,
    pub(crate) pictures: Pictures,
}

impl Loaded {
    /// The file itself, and then those that it uses.
    pub(crate) fn documents(&self) -> impl Iterator<Item = &Arc<Document>> {
        [&self.root].into_iter().chain(&self.used)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Import {
    pub(crate) statement: Span,
    pub(crate) file: FileId,
}

/// What a path is meant to lead to, for the messages about it.
pub(super) struct Sought {
    code: Code,
    keyword: &'static str,
    example: &'static str,
}

const USED_FILE: Sought =
    Sought { code: Code::ImportNotFound, keyword: "use ", example: "../armies/french.sand" };
pub(super) const PICTURE: Sought = Sought { code: Code::BadPicture, keyword: "", example: "art/flag.png" };

type Slot = Arc<OnceLock<Result<Arc<Document>, io::ErrorKind>>>;

/// The names in a folder, each after its key, in order.
pub(super) type Names = [(String, String)];

/// Reads and parses each used file once, however many threads ask for it.
pub(crate) struct Loader {
    files: Box<dyn Files>,
    used: Mutex<FxHashMap<PathBuf, Slot>>,
    folders: Mutex<FxHashMap<PathBuf, Arc<Names>>>,
    libraries: Mutex<FxHashMap<PathBuf, Arc<[Library]>>>,
}

impl Loader {
    pub(crate) fn new(files: impl Files + 'static) -> Self {
        Self {
            files: Box::new(files),
            used: Mutex::default(),
            folders: Mutex::default(),
            libraries: Mutex::default(),
        }
    }

    /// A browser has no disk, and so finds no file.
    pub(crate) fn disk() -> Self {
        #[cfg(not(target_family = "wasm"))]
        let files = super::Disk;
        #[cfg(target_family = "wasm")]
        let files = super::Overlay::default();
        Self::new(files)
    }

    /// One file alone.
    pub(crate) fn document(&self, path: &Path) -> io::Result<Document> {
        Ok(Document::from_bytes(path, &self.files.read(path, MOST_BYTES + 1)?))
    }

    pub(crate) fn load(&self, path: &Path) -> io::Result<Loaded> {
        // A second try gives the whole cause, of which the first kept only the kind.
        let root = self.shared(path).or_else(|_| self.document(path).map(Arc::new))?;
        if root.tree.kind() == Some(FileKind::Scenario) {
            // Nothing can use it, so a large pack need not keep it.
            self.used.lock().unwrap_or_else(PoisonError::into_inner).remove(path);
        }
        Ok(self.follow(root))
    }

    /// A file that is not in the language, with any doubt about how it was saved.
    pub(crate) fn text(&self, path: &Path) -> io::Result<(SourceFile, Option<Diagnostic>)> {
        Ok(decode(&self.files.read(path, MOST_BYTES + 1)?, |text| SourceFile::at(path, text)))
    }

    /// Text that lies in no file; what it uses is looked for from the working folder.
    pub(crate) fn load_text(&self, name: &str, text: &str) -> Loaded {
        self.follow(Arc::new(Document::from_text(name, text)))
    }

    /// Follows each `use` of a file that has been read.
    pub(crate) fn follow(&self, root: Arc<Document>) -> Loaded {
        let loaded = Loaded {
            root: Arc::clone(&root),
            used: Vec::new(),
            imports: Vec::new(),
            complete: true,
            diagnostics: Vec::new(),
            sources: Sources::with_embedded(super::stdlib::source),
            pictures: Pictures::default(),
        };
        let mut walk = Walk {
            loader: self,
            loaded,
            open: Vec::new(),
            seen: FxHashMap::default(),
            missing: 0,
            full: false,
        };
        walk.visit(&root);
        if root.tree.kind() == Some(FileKind::Scenario) {
            let libraries = walk.loaded.used.iter().filter(|it| it.tree.kind() == Some(FileKind::Library));
            walk.loaded.pictures = self.pictures(&root, &libraries.map(|it| &**it).collect::<Vec<_>>());
        }
        walk.loaded
    }

    pub(super) fn bytes(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        self.files.read(path, most)
    }

    fn shared(&self, path: &Path) -> Result<Arc<Document>, io::ErrorKind> {
        let mut used = self.used.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(used.entry(path.to_owned()).or_default());
        drop(used);
        slot.get_or_init(|| self.document(path).map(Arc::new).map_err(|error| error.kind())).clone()
    }

    /// None for a file that is plainly something else, which is not worth parsing.
    pub(super) fn may_be_library(&self, path: &Path) -> Option<Arc<Document>> {
        const OPENING: usize = 4096;
        let opening = self.files.read(path, OPENING).ok()?;
        let has_keyword = opening.windows("library".len()).any(|it| it.eq_ignore_ascii_case(b"library"));
        has_keyword.then(|| self.shared(path).ok())?
    }

    pub(super) fn libraries_near(&self, folder: &Path) -> Arc<[Library]> {
        let mut known = self.libraries.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(known.entry(folder.to_owned()).or_insert_with(|| self.find_libraries(folder).into()))
    }

    pub(super) fn names_in(&self, folder: &Path) -> Arc<Names> {
        let mut folders = self.folders.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(folders.entry(folder.to_owned()).or_insert_with(|| {
            let names = self.files.names_in(folder).into_iter().filter_map(|name| name.into_string().ok());
            let mut names: Vec<_> = names.map(|name| (key_of(&name), name)).collect();
            names.sort();
            names.into()
        }))
    }

    /// Walks the path a name at a time, since some systems would forgive the wrong letter case.
    pub(super) fn find(
        &self,
        folder: &Path,
        written: &Text,
        sought: &Sought,
    ) -> Result<PathBuf, Box<Diagnostic>> {
        let wanted = &written.value;
        let fault = |message: String| Diagnostic::new(sought.code, written.span, message);
        let respell = |fault: Diagnostic, path: String| {
            fault.help(format!("write `{}\"{path}\"`", sought.keyword)).fix(
                format!("Write \"{path}\""),
                written.span,
                format!("\"{path}\""),
            )
        };
        if wanted.starts_with(['/', '\\', '~']) || wanted.get(1..2) == Some(":") {
            let help = format!(
                "give the way from this file's folder, as in `{}\"{}\"`",
                sought.keyword, sought.example
            );
            return Err(fault("this path would work on one computer only".into()).help(help).into());
        }
        if wanted.contains('\\') {
            let message = "the folders in a path are parted by `/`, on every system";
            return Err(respell(fault(message.into()), wanted.replace('\\', "/")).into());
        }
        if sought.code == Code::ImportNotFound && !wanted.to_lowercase().ends_with(".sand") {
            let message = format!("the name of a used file ends in `.sand`, and \"{wanted}\" does not");
            return Err(fault(message).help("give the whole name, as in `use \"french.sand\"`").into());
        }

        let mut path = folder.to_owned();
        let mut stored = Vec::new();
        for part in wanted.split('/') {
            let mut spelling = part.to_owned();
            if !matches!(part, "" | "." | "..") {
                let (names, key) = (self.names_in(&path), key_of(part));
                let from_key = names[names.partition_point(|(other, _)| *other < key)..].iter();
                let alike = from_key.take_while(|(other, _)| *other == key);
                let Some((_, name)) = alike.min_by_key(|(_, name)| name != part) else {
                    let near = nearest(&key, names.iter().map(|(key, _)| key.as_str()));
                    let help = match names.iter().find(|(key, _)| Some(key.as_str()) == near) {
                        Some((_, name)) => format!("did you mean `{name}`?"),
                        None => "the path starts from the folder that this file is in".to_owned(),
                    };
                    return Err(fault(format!("there is no file \"{wanted}\"")).help(help).into());
                };
                spelling.clone_from(name);
            }
            path.push(&spelling);
            stored.push(spelling);
        }
        let stored = stored.join("/");
        if !stored.nfc().eq(wanted.nfc()) {
            let message = format!("\"{wanted}\" is spelt with other capitals, which matters on some systems");
            return Err(respell(fault(message), stored).into());
        }
        // Past a linked folder, `..` does not undo the name before it.
        let tidied = tidy(&path);
        Ok(if tidied == path || self.files.identity(&tidied) == self.files.identity(&path) {
            tidied
        } else {
            path
        })
    }
}

/// A file whose `use` lines are being followed.
struct Open {
    identity: PathBuf,
    document: Arc<Document>,
    statement: Span,
}

struct Walk<'a> {
    loader: &'a Loader,
    loaded: Loaded,
    /// Outermost first.
    open: Vec<Open>,
    seen: FxHashMap<PathBuf, FileId>,
    /// How many `use` lines have led nowhere.
    missing: usize,
    full: bool,
}

impl Walk<'_> {
    fn visit(&mut self, document: &Arc<Document>) {
        self.loaded.sources.add(Arc::clone(&document.source));
        self.loaded.diagnostics.extend_from_slice(&document.faults);
        let body = &document.tree.body;
        self.loaded.complete &= body.broken.iter().all(|broken| broken.keyword.as_deref() != Some("use"));
        if !body.lines.iter().any(|line| matches!(line.kind, Statement::Use(_))) {
            return;
        }
        let path = document.source.path();
        let identity = path.map(|path| self.loader.files.identity(path)).unwrap_or_default();
        for line in &body.lines {
            if let Statement::Use(written) = &line.kind
                && !self.full
            {
                self.open.push(Open {
                    identity: identity.clone(),
                    document: Arc::clone(document),
                    statement: line.span,
                });
                if let Err(fault) =
                    self.import(path.and_then(Path::parent).unwrap_or(Path::new("")), written, line.span)
                {
                    self.loaded.complete &= fault.code == Code::ImportCycle;
                    self.loaded.diagnostics.push(*fault);
                }
                self.open.pop();
            }
        }
    }

    fn too_many(&mut self, statement: Span) -> Box<Diagnostic> {
        self.full = true;
        let message = format!("more than {MOST_FILES} files are used");
        Diagnostic::new(Code::TooLarge, statement, message).help("join some of the libraries").into()
    }

    fn import(&mut self, folder: &Path, written: &Text, statement: Span) -> Result<(), Box<Diagnostic>> {
        if self.missing > MOST_FILES {
            return Err(self.too_many(statement));
        }
        let path = self.loader.find(folder, written, &USED_FILE).inspect_err(|_| self.missing += 1)?;
        let identity = self.loader.files.identity(&path);
        if let Some(first) = self.open.iter().position(|open| open.identity == identity) {
            return Err(cycle(&self.open[first..]).into());
        }
        if let Some(&file) = self.seen.get(&identity) {
            self.loaded.imports.push(Import { statement, file });
            return Ok(());
        }
        if self.seen.len() == MOST_FILES {
            return Err(self.too_many(statement));
        }
        let wanted = &written.value;
        let document = self.loader.shared(&path).map_err(|cause| {
            Diagnostic::new(
                Code::ImportNotFound,
                written.span,
                format!("\"{wanted}\" cannot be read: {cause}"),
            )
            .help("check that it is a file, and that you may open it")
        })?;
        if document.tree.kind() == Some(FileKind::Scenario) {
            let message =
                format!("\"{wanted}\" is a scenario, and only a library, option or ruleset can be used");
            let help = "move what the two share to a file that starts with `library`, and `use` that in both";
            return Err(Diagnostic::new(Code::TypeMismatch, written.span, message).help(help).into());
        }
        self.seen.insert(identity, document.source.id());
        self.loaded.imports.push(Import { statement, file: document.source.id() });
        self.loaded.complete &= document.tree.heading.is_some();
        self.visit(&document);
        self.loaded.used.push(document);
        Ok(())
    }
}

/// Told the same way wherever the ring was entered, so that a pack reports it once.
fn cycle(ring: &[Open]) -> Diagnostic {
    let last = (0..ring.len()).max_by_key(|&index| &ring[index].identity).unwrap_or(0);
    let in_order = ring[last + 1..].iter().chain(&ring[..=last]);
    let names: Vec<_> = in_order.map(|open| open.document.source.name()).collect();
    let message = match names[..] {
        [_] => "this file uses itself".to_owned(),
        _ => format!("these files use each other: {} → {}", names.join(" → "), names[0]),
    };
    Diagnostic::new(Code::ImportCycle, ring[last].statement, message)
        .help("take this line out; what two files share can go in a third")
}
