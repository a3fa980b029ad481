//! Diagnostics, and the quick fixes that go with them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, CodeActionResponse,
    DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, NumberOrString,
    PublishDiagnosticsParams, Range, TextEdit, Url, WorkspaceEdit,
};

use super::places;
use super::workspace::Workspace;
use crate::compile::Compilation;
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Severity};

/// One diagnostic, with what is needed to place it.
struct Finding<'a> {
    diagnostic: &'a Diagnostic,
    compilation: &'a Compilation,
    range: Range,
}

/// By file, and each once however many open files use the one at fault.
fn findings(workspace: &Workspace) -> BTreeMap<Url, Vec<Finding<'_>>> {
    let mut by_file = BTreeMap::<Url, Vec<Finding>>::new();
    let mut seen = BTreeSet::new();
    for (url, compilation) in workspace.compilations() {
        by_file.entry(url.clone()).or_default();
        for diagnostic in &compilation.diagnostics {
            // A fault inside the standard library is shown at the top of the file that brought it out.
            let (url, range) = match workspace.location(compilation, diagnostic.span()) {
                Some(location) => (location.uri, location.range),
                None => (url.clone(), Range::default()),
            };
            if seen.insert((url.clone(), range.start, range.end, diagnostic.code, &diagnostic.message)) {
                by_file.entry(url).or_default().push(Finding { diagnostic, compilation, range });
            }
        }
    }
    by_file
}

/// Remembers which files have been told of, so that it can clear them.
#[derive(Default)]
pub(super) struct Publisher {
    told: BTreeMap<Url, (Option<i32>, Vec<lsp_types::Diagnostic>)>,
}

impl Publisher {
    pub(super) fn news(&mut self, workspace: &Workspace) -> Vec<PublishDiagnosticsParams> {
        let tell = |(url, found): (Url, Vec<Finding>)| {
            let entry = (
                workspace.version(&url),
                found.iter().map(|finding| finding.for_editor(workspace)).collect(),
            );
            (url, entry)
        };
        let before = std::mem::replace(&mut self.told, findings(workspace).into_iter().map(tell).collect());
        let changed = self.told.iter().filter(|&(url, entry)| before.get(url) != Some(entry));
        let changed = changed
            .map(|(url, (version, all))| PublishDiagnosticsParams::new(url.clone(), all.clone(), *version));
        let gone = before.keys().filter(|url| !self.told.contains_key(url));
        changed.chain(gone.map(|url| PublishDiagnosticsParams::new(url.clone(), Vec::new(), None))).collect()
    }
}

impl Finding<'_> {
    fn for_editor(&self, workspace: &Workspace) -> lsp_types::Diagnostic {
        let Diagnostic { code, severity, secondary, .. } = self.diagnostic;
        let related = secondary.iter().filter_map(|label| {
            let location = workspace.location(self.compilation, label.span)?;
            Some(DiagnosticRelatedInformation { location, message: label.text.clone()? })
        });
        lsp_types::Diagnostic {
            range: self.range,
            severity: Some(match severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
            }),
            code: Some(NumberOrString::String(code.name().to_owned())),
            source: Some("sandtable".to_owned()),
            message: self.diagnostic.with_help(),
            related_information: Some(related.collect::<Vec<_>>()).filter(|related| !related.is_empty()),
            tags: matches!(code, Code::Unused | Code::UnusedAllow).then(|| vec![DiagnosticTag::UNNECESSARY]),
            ..lsp_types::Diagnostic::default()
        }
    }

    fn guess(&self) -> Option<Fix> {
        let edit = self.diagnostic.guess.as_deref().filter(|_| self.diagnostic.fix.is_none())?;
        let title = match edit.text.trim() {
            "" => "Take it out".to_owned(),
            text => format!("Write `{text}`"),
        };
        Some(Fix { title, edits: vec![edit.clone()] })
    }

    /// A comment above the line that silences a warning.
    fn allowance(&self) -> Option<Fix> {
        let Diagnostic { code, .. } = self.diagnostic;
        let is_allowable = (code.severity() == Severity::Warning || !self.diagnostic.is_error())
            && *code != Code::UnusedAllow;
        let file = self.compilation.sources().get(self.diagnostic.span().file).filter(|_| is_allowable)?;
        let line = file.line_range(self.range.start.line as usize);
        let indent: String =
            file.text()[line.clone()].chars().take_while(|letter| letter.is_whitespace()).collect();
        let edit =
            Edit { span: file.span(line.start..line.start), text: format!("{indent}# allow: {code}\n") };
        Some(Fix { title: format!("Allow `{code}` here"), edits: vec![edit] })
    }

    fn action(&self, workspace: &Workspace, fix: &Fix, is_preferred: bool) -> Option<CodeActionOrCommand> {
        let mut changes = HashMap::<Url, Vec<TextEdit>>::new();
        for edit in &fix.edits {
            let file = self.compilation.sources().get(edit.span.file)?;
            changes
                .entry(workspace.url_of(file)?)
                .or_default()
                .push(TextEdit::new(places::range(file, edit.span), edit.text.clone()));
        }
        Some(CodeActionOrCommand::CodeAction(CodeAction {
            title: fix.title.clone(),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![self.for_editor(workspace)]),
            edit: Some(WorkspaceEdit::new(changes)),
            is_preferred: Some(is_preferred),
            ..CodeAction::default()
        }))
    }
}

/// Those for any diagnostic on the lines asked about, since the cursor is seldom right on the fault.
pub(super) fn fixes(workspace: &Workspace, asked: &CodeActionParams) -> Option<CodeActionResponse> {
    // A kind takes in those below it, and the empty kind is above them all.
    let takes_in_fixes =
        |kind: &CodeActionKind| [CodeActionKind::EMPTY, CodeActionKind::QUICKFIX].contains(kind);
    if asked.context.only.as_ref().is_some_and(|kinds| !kinds.iter().any(takes_in_fixes)) {
        return Some(Vec::new());
    }
    let found = findings(workspace).remove(&asked.text_document.uri)?;
    let near = found.iter().filter(|it| {
        it.range.start.line <= asked.range.end.line && asked.range.start.line <= it.range.end.line
    });
    let actions = near.flat_map(|finding| {
        let sure = finding.diagnostic.fix.as_ref().and_then(|fix| finding.action(workspace, fix, true));
        let others = finding.guess().into_iter().chain(finding.allowance());
        sure.into_iter().chain(others.filter_map(|fix| finding.action(workspace, &fix, false)))
    });
    Some(actions.collect())
}
