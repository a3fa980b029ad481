//! From a name to where it is declared, and to where it is used.

use std::collections::BTreeSet;
use std::path::Path;

use lsp_types::{
    DocumentSymbol, DocumentSymbolResponse, GotoDefinitionResponse, Location, ReferenceParams, SymbolKind,
    TextDocumentPositionParams, Url,
};

use super::places;
use super::workspace::Workspace;
use crate::check::{Definition, NameKind};
use crate::compile::Compilation;
use crate::source::Span;
use crate::syntax::tree::FileKind;

/// The name under the cursor.
pub(super) struct Target<'a> {
    pub(super) compilation: &'a Compilation,
    pub(super) written: Span,
    pub(super) definition: &'a Definition,
}

impl<'a> Target<'a> {
    pub(super) fn at(workspace: &'a Workspace, at: &TextDocumentPositionParams) -> Option<Self> {
        let (own, offset) = workspace.cursor(at)?;
        // A library's names may have a meaning only in a scenario that uses it.
        let mut compilations = std::iter::once(own).chain(workspace.compilations().map(|(_, other)| other));
        compilations.find_map(|compilation| {
            let file = compilation
                .files
                .documents()
                .find(|document| workspace.url_of(&document.source).as_ref() == Some(&at.text_document.uri))?
                .source
                .id();
            let names = &compilation.names;
            let declared = names.definitions.iter().map(|definition| (definition.span, definition.span));
            let (written, span) = declared
                .chain(names.uses.iter().copied())
                .find(|(name, _)| name.file == file && name.touches(offset))?;
            let definition = names.definitions.iter().find(|definition| definition.span == span)?;
            Some(Self { compilation, written, definition })
        })
    }

    /// The definition's span in another compilation, if that holds it too.
    pub(super) fn declared_in(&self, workspace: &Workspace, other: &Compilation) -> Option<Span> {
        let place = |compilation: &Compilation, span| workspace.location(compilation, span).ok_or(span);
        let home = place(self.compilation, self.definition.span);
        let same = other.names.definitions.iter().filter(|it| it.key == self.definition.key);
        same.map(|it| it.span).find(|&span| place(other, span) == home)
    }

    /// Hands over the compilation of each open file and, unless the name is one scenario's alone, of each file
    /// in the workspace or beside the definition. Gives the name of a file or folder that could not be read.
    pub(super) fn search(
        &self,
        workspace: &Workspace,
        mut visit: impl FnMut(&Compilation),
    ) -> Option<String> {
        workspace.compilations().for_each(|(_, compilation)| visit(compilation));
        let (root, declared) = (&self.compilation.files.root, self.definition.span);
        let mut uses = self.compilation.names.uses.iter().filter(|(_, meant)| *meant == declared);
        if root.tree.kind() == Some(FileKind::Scenario)
            && declared.file == root.source.id()
            && uses.all(|(at, _)| at.file == declared.file)
        {
            return None;
        }
        let home = self.compilation.sources().get(declared.file)?.path()?;
        let beside = [Some(home), root.source.path()].into_iter().flatten().filter_map(Path::parent);
        let beside = beside.filter(|near| !workspace.folders.iter().any(|folder| near.starts_with(folder)));
        let (mut paths, mut unreadable) = (BTreeSet::new(), None);
        for folder in workspace.folders.iter().map(AsRef::as_ref).chain(beside) {
            let (found, failed) = workspace.host.sand_files_in(folder);
            paths.extend(found);
            unreadable = unreadable.or(failed);
        }
        let compiler = workspace.compiler();
        for path in paths {
            match compiler.file(&path) {
                Ok(compilation) => visit(&compilation),
                Err(_) => unreadable = Some(path),
            }
        }
        unreadable.map(|path| path.display().to_string())
    }

    /// Each use in one compilation, and the declaration too if it is wanted.
    pub(super) fn mentions(
        &self,
        workspace: &Workspace,
        within: &Compilation,
        with_declaration: bool,
    ) -> Vec<Span> {
        let Some(declared) = self.declared_in(workspace, within) else { return Vec::new() };
        let uses = within.names.uses.iter().filter(|(at, meant)| *meant == declared && *at != declared);
        uses.map(|(at, _)| *at).chain(with_declaration.then_some(declared)).collect()
    }
}

pub(super) fn definition(
    workspace: &Workspace,
    at: &TextDocumentPositionParams,
) -> Option<GotoDefinitionResponse> {
    let (compilation, span) = match Target::at(workspace, at) {
        Some(target) => (target.compilation, target.definition.span),
        None => {
            let (compilation, offset) = workspace.cursor(at)?;
            let root = compilation.files.root.source.id();
            let import = compilation
                .files
                .imports
                .iter()
                .find(|it| it.statement.file == root && it.statement.touches(offset))?;
            (compilation, Span::new(import.file, 0..0))
        }
    };
    let file = compilation.sources().get(span.file)?;
    let url = workspace.url_of(file).or_else(|| workspace.host.copy_for_reading(file))?;
    Some(Location::new(url, places::range(file, span)).into())
}

pub(super) fn references(workspace: &Workspace, asked: &ReferenceParams) -> Option<Vec<Location>> {
    let target = Target::at(workspace, &asked.text_document_position)?;
    let mut found = Vec::new();
    target.search(workspace, |compilation| {
        let spans = target.mentions(workspace, compilation, asked.context.include_declaration);
        found.extend(spans.into_iter().filter_map(|span| workspace.location(compilation, span)));
    });
    found.sort_by(|a, b| (&a.uri, a.range.start).cmp(&(&b.uri, b.range.start)));
    found.dedup();
    Some(found)
}

pub(super) fn symbols(workspace: &Workspace, url: &Url) -> Option<DocumentSymbolResponse> {
    let compilation = workspace.compilation(url)?;
    let file = &compilation.files.root.source;
    let mut own: Vec<_> =
        compilation.names.definitions.iter().filter(|definition| definition.span.file == file.id()).collect();
    own.sort_by_key(|definition| definition.span);
    own.dedup_by_key(|definition| definition.span);
    let symbols = own.into_iter().map(|definition| {
        let range = places::range(file, definition.span);
        #[expect(deprecated, reason = "the field `deprecated` has to be given")]
        DocumentSymbol {
            name: file.slice(definition.span).to_owned(),
            detail: Some(definition.kind.in_words().to_owned()),
            kind: match definition.kind {
                NameKind::Side | NameKind::Group | NameKind::Book => SymbolKind::NAMESPACE,
                NameKind::Troop | NameKind::Kind | NameKind::Choice => SymbolKind::CLASS,
                NameKind::Action | NameKind::Effect | NameKind::Phase => SymbolKind::FUNCTION,
                kind if kind.is_force() || kind.is_place() => SymbolKind::OBJECT,
                _ => SymbolKind::CONSTANT,
            },
            tags: None,
            deprecated: None,
            range,
            selection_range: range,
            children: None,
        }
    });
    Some(DocumentSymbolResponse::Nested(symbols.collect()))
}
