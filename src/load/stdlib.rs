//! The standard library, embedded in the binary. Each file is parsed when first asked for.

use std::sync::{Arc, LazyLock, OnceLock};

use include_dir::{Dir, include_dir};

use super::Document;
use crate::source::{FileId, SourceFile};
use crate::syntax::{self, tree::FileKind};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/stdlib");

/// The comment after which a file holds nothing but examples.
const EXAMPLES: &str = "# Examples";

static ENTRIES: LazyLock<Vec<StandardFile>> = LazyLock::new(|| {
    let shelves = [
        (FileKind::Library, Some(&FOLDER)),
        (FileKind::Ruleset, FOLDER.get_dir("rules")),
        (FileKind::Option, FOLDER.get_dir("options")),
    ];
    let mut entries = Vec::new();
    for (kind, shelf) in shelves {
        let start = entries.len();
        entries.extend(shelf.into_iter().flat_map(Dir::files).filter_map(|file| {
            let path = file.path().to_str()?;
            let name = file.path().file_name()?.to_str()?.strip_suffix(".sand")?;
            Some(StandardFile { name, kind, path, text: file.contents_utf8()?, document: OnceLock::new() })
        }));
        entries[start..].sort_by_key(|entry| entry.name);
    }
    entries
});

pub(crate) struct StandardFile {
    /// The file's name without `.sand`, which is also the name in its heading.
    pub(crate) name: &'static str,
    pub(crate) kind: FileKind,
    pub(crate) text: &'static str,
    path: &'static str,
    document: OnceLock<Arc<Document>>,
}

impl StandardFile {
    /// Without its examples, which come last and which no scenario needs.
    pub(crate) fn document(&self) -> &Arc<Document> {
        self.document.get_or_init(|| {
            let rules = self.text.split_once(EXAMPLES).map_or(self.text, |(rules, _)| rules);
            let source = SourceFile::new(format!("stdlib/{}", self.path), rules);
            let tree = syntax::parse_sound(&source);
            Arc::new(Document::of_tree(source, tree))
        })
    }
}

/// The terrain library, then the rulesets, then the options, each in the order of their names.
pub(crate) fn entries() -> &'static [StandardFile] {
    &ENTRIES
}

pub(crate) fn find(key: &str) -> Option<&'static StandardFile> {
    entries().iter().find(|entry| entry.name == key)
}

pub(crate) fn terrain() -> &'static Arc<Document> {
    find("terrain").expect("the terrain kinds are embedded").document()
}

pub(crate) fn source(id: FileId) -> Option<&'static SourceFile> {
    entries().iter().filter_map(|entry| Some(&*entry.document.get()?.source)).find(|source| source.id() == id)
}

pub(crate) fn name_of(document: &Document) -> Option<&'static str> {
    let is_it = |entry: &&StandardFile| entry.document.get().is_some_and(|it| std::ptr::eq(&**it, document));
    entries().iter().find(is_it).map(|entry| entry.name)
}

#[cfg(test)]
mod tests {
    use super::{Document, entries};

    #[test]
    fn every_standard_file_is_sound() {
        for entry in entries() {
            let faults = Document::from_text(entry.path, entry.text).faults;
            assert!(faults.is_empty(), "{}: {faults:?}", entry.path);
        }
    }
}
