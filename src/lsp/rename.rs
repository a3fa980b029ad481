//! Giving a name another spelling everywhere, or saying why not.

use std::collections::{BTreeMap, HashMap};

use lsp_types::{
    Location, Position, PrepareRenameResponse, Range, RenameParams, TextDocumentPositionParams, TextEdit,
    Url, WorkspaceEdit,
};

use super::navigation::Target;
use super::workspace::Workspace;
use crate::check::{Definition, NameKind};
use crate::compile::Compilation;
use crate::load::Document;
use crate::source::{SourceFile, Span};
use crate::syntax::tree::{FileKind, key_of};
use crate::syntax::{Lexeme, is_name, lexemes};

fn target<'a>(
    workspace: &'a Workspace,
    at: &TextDocumentPositionParams,
) -> Result<Option<Target<'a>>, String> {
    match Target::at(workspace, at) {
        Some(target) if workspace.location(target.compilation, target.definition.span).is_none() => {
            Err(format!("`{}` belongs to the standard library, and cannot be renamed", target.definition.key))
        }
        target => Ok(target),
    }
}

pub(super) fn prepare(
    workspace: &Workspace,
    at: &TextDocumentPositionParams,
) -> Result<Option<PrepareRenameResponse>, String> {
    let location =
        target(workspace, at)?.and_then(|target| workspace.location(target.compilation, target.written));
    Ok(location.map(|location| PrepareRenameResponse::Range(location.range)))
}

pub(super) fn edits(workspace: &Workspace, asked: &RenameParams) -> Result<Option<WorkspaceEdit>, String> {
    let Some(target) = target(workspace, &asked.text_document_position)? else { return Ok(None) };
    let name = &asked.new_name;
    if !is_name(name) {
        return Err(format!(
            "`{name}` cannot be a name: use letters, digits and `_`, and start with a letter"
        ));
    }
    let key = key_of(name);
    if crate::check::builtin::CONSTANTS.iter().any(|(word, _)| *word == key) {
        return Err(format!("`{key}` has a meaning in the language already"));
    }
    let mut occurrences =
        Occurrences { workspace, target: &target, new_key: &key, words: BTreeMap::new(), refusal: None };
    if let Some(unreadable) = target.search(workspace, |compilation| occurrences.add(compilation)) {
        return Err(format!("{unreadable} cannot be read, and may use this name"));
    }
    let mut changes = HashMap::<Url, Vec<TextEdit>>::new();
    for (url, range) in occurrences.to_rename()? {
        changes.entry(url).or_default().push(TextEdit::new(range, name.clone()));
    }
    Ok(Some(WorkspaceEdit::new(changes)))
}

/// What each word that is spelt like the target means, in every file that was searched.
struct Occurrences<'a> {
    workspace: &'a Workspace,
    target: &'a Target<'a>,
    new_key: &'a str,
    words: BTreeMap<(Url, Position, Position), Word>,
    refusal: Option<String>,
}

/// A library's word may mean one thing in one scenario, and another in the next.
#[derive(Default)]
struct Word {
    /// Its file and line, for a message.
    place: String,
    means_target: bool,
    /// A scenario in which it means something else.
    differs_in: Option<String>,
    /// It stands where a name can, in a file that might see the target.
    may_mean_target: bool,
}

impl Occurrences<'_> {
    fn add(&mut self, compilation: &Compilation) {
        let Self { workspace, target, new_key, .. } = *self;
        let (names, old_key) = (&compilation.names, &target.definition.key);
        let declared = target.declared_in(workspace, compilation);
        let mentions = target.mentions(workspace, compilation, true);
        let clashes = |other: &&Definition| {
            other.key == new_key
                && declared.is_some_and(|declared| other.span != declared)
                && share_names(other.kind, target.definition.kind)
        };
        if let Some(other) = names.definitions.iter().find(clashes) {
            self.refusal = Some(format!("`{new_key}` is {} already", other.kind.in_words()));
        }
        if mentions.iter().any(|&span| workspace.location(compilation, span).is_none()) {
            self.refusal = Some(format!("the standard library uses `{old_key}`, so it cannot be renamed"));
        }
        // A `use` that leads nowhere may have been meant for the library that declares it.
        let is_shared = target.compilation.kind() != Some(FileKind::Scenario)
            || target.compilation.files.root.source.id() != target.definition.span.file;
        let may_see_target = declared.is_some() || (is_shared && !compilation.files.complete);
        for document in compilation.files.documents() {
            let source = &document.source;
            let words = lexemes(source).filter(|(lexeme, _)| *lexeme == Lexeme::Word).map(|(_, span)| span);
            for span in words.filter(|&span| key_of(source.slice(span)) == *old_key) {
                if may_see_target && document.has_errors() {
                    self.refusal = Some(format!("mend the syntax errors in {} first", source.name()));
                }
                let Some(Location { uri, range }) = workspace.location(compilation, span) else { continue };
                let word = self.words.entry((uri, range.start, range.end)).or_default();
                word.place = format!("line {} of {}", range.start.line + 1, source.name());
                if mentions.contains(&span) {
                    word.means_target = true;
                } else if names.uses.iter().any(|(at, _)| *at == span)
                    || names.definitions.iter().any(|it| it.span == span)
                {
                    word.differs_in = Some(compilation.files.root.source.name().to_owned());
                } else if may_see_target && self.refusal.is_none() {
                    word.may_mean_target |= stands_for_name(source, span);
                }
            }
        }
    }

    fn to_rename(&self) -> Result<Vec<(Url, Range)>, String> {
        self.refusal.clone().map_or(Ok(()), Err)?;
        let key = &self.target.definition.key;
        let mut found = Vec::new();
        for ((url, start, end), Word { place, means_target, differs_in, may_mean_target }) in &self.words {
            match (means_target, differs_in) {
                (true, Some(other)) => {
                    return Err(format!("`{key}` on {place} means something else in {other}"));
                }
                (true, None) => found.push((url.clone(), Range::new(*start, *end))),
                (false, None) if *may_mean_target => {
                    return Err(format!(
                        "it is not clear what `{key}` means on {place}: mend that file's errors, or change the name by hand"
                    ));
                }
                (false, _) => {}
            }
        }
        Ok(found)
    }
}

/// False for a keyword, in whose place no other word would parse.
fn stands_for_name(source: &SourceFile, span: Span) -> bool {
    let mut text = source.text().to_owned();
    text.replace_range(span.range(), "some_other_name");
    !Document::from_text("", &text).has_errors()
}

/// A scenario's names are apart from the words of the rules.
fn share_names(one: NameKind, other: NameKind) -> bool {
    let is_scenarios = |kind: NameKind| {
        kind.is_force() || kind.is_place() || matches!(kind, NameKind::Param | NameKind::Fact)
    };
    is_scenarios(one) == is_scenarios(other)
}
