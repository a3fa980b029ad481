//! The one driver: source, syntax, check, lint. Nothing else releases a setup.

mod every_result;
mod every_variant;
mod findings;
mod fixes;
mod selection;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use selection::{Selection, Setting};

use crate::check::scenario::Checked;
use crate::check::{self, Branches, Context, NameRecord, Override, SpanMap, deploy, variants};
use crate::diagnostic::{Code, Diagnostic};
use crate::lint;
use crate::lint::allow;
use crate::load::{Document, Files, Loaded, Loader, stdlib};
use crate::rules::Rules;
use crate::setup::{Example, Measuring, Position, Setup};
use crate::source::{SourceFile, Sources};
use crate::syntax;
use crate::syntax::tree::{FileKind, Variant};

/// Compiles files, on any number of threads, reading each library once.
pub(crate) struct Compiler {
    loader: Loader,
}

/// All that came of compiling one file of any kind.
pub(crate) struct Compilation {
    /// By file and position. Those of a used file are among them.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The file and those that it uses, with their trees and sources.
    pub(crate) files: Loaded,
    /// Present once names and types are sound, even if geometry or a lint has found an error.
    pub(crate) draft: Option<Setup>,
    /// Present when `draft` is.
    pub(crate) spans: Option<SpanMap>,
    /// The sound examples of the file itself.
    pub(crate) examples: Vec<Example>,
    pub(crate) names: NameRecord,
    pub(crate) branches: Branches,
}

/// Why a file was not compiled at all.
#[derive(Debug)]
pub(crate) enum Refusal {
    Unreadable(io::Error),
    /// A setting names no param, or gives it a value that it cannot take.
    Setting(String),
}

impl Compiler {
    pub(crate) fn new(files: impl Files + 'static) -> Self {
        Self { loader: Loader::new(files) }
    }

    pub(crate) fn disk() -> Self {
        Self { loader: Loader::disk() }
    }

    /// With every variant.
    pub(crate) fn file(&self, path: &Path) -> io::Result<Compilation> {
        Ok(self.every_variant(self.loader.load(path)?, &[]))
    }

    /// Text that lies in no file, with every variant. `name` is what diagnostics call it.
    pub(crate) fn text(&self, name: &str, text: &str) -> Compilation {
        self.every_variant(self.loader.load_text(name, text), &[])
    }

    /// One game: the variant that is selected, or else the plain scenario.
    pub(crate) fn game(&self, path: &Path, selection: &Selection) -> Result<Compilation, Refusal> {
        let mut files = self.loader.load(path).map_err(Refusal::Unreadable)?;
        let (overrides, root) = (selection.overrides(&mut files.sources)?, Arc::clone(&files.root));
        let extras = Extras { variant: selection.variant_in(&root)?, ..Extras::with(&overrides) };
        let compilation = self.with_help(files, |files| compile(files, extras));
        selection.fits(&compilation, &overrides).map(|()| compilation)
    }

    /// The variant that is selected, or else the plain scenario and every variant.
    pub(crate) fn check(&self, path: &Path, selection: &Selection) -> Result<Compilation, Refusal> {
        if selection.variant.is_some() {
            return self.game(path, selection);
        }
        let mut files = self.loader.load(path).map_err(Refusal::Unreadable)?;
        let overrides = selection.overrides(&mut files.sources)?;
        let compilation = self.every_variant(files, &overrides);
        selection.fits(&compilation, &overrides).map(|()| compilation)
    }

    fn every_variant(&self, files: Loaded, overrides: &[Override]) -> Compilation {
        self.with_help(files, |files| every_variant::compile_all(files, overrides))
    }

    /// Compiles, tries out the fixes, and suggests the `use` lines that may be missing.
    fn with_help(&self, files: Loaded, compile: impl Fn(Loaded) -> Compilation) -> Compilation {
        let mut compilation = compile(files);
        fixes::withdraw_unsure(&mut compilation, &self.loader, compile);
        self.loader.suggest_uses(&compilation.files, &mut compilation.diagnostics);
        compilation
    }
}

impl Compilation {
    pub(crate) fn kind(&self) -> Option<FileKind> {
        self.files.root.tree.kind()
    }

    pub(crate) fn sources(&self) -> &Sources {
        &self.files.sources
    }

    /// The files that were read from the disk, the file itself first.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        let texts = self.files.documents().filter_map(|document| document.source.path());
        texts.map(Path::to_owned).chain(self.files.pictures.paths.clone()).collect()
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The setup of a scenario with no error.
    #[cfg(test)]
    pub(crate) fn setup(&self) -> Option<&Setup> {
        self.draft.as_ref().filter(|_| !self.has_errors())
    }

    pub(crate) fn into_setup(self) -> Option<Setup> {
        if self.has_errors() { None } else { self.draft }
    }
}

/// Compiles the tree made from a stored setup. `found` has, for each unit, the position found for it before.
pub(crate) fn restored(
    files: Loaded,
    terrain: &Document,
    found: &[Option<Position>],
    overrides: &[Override],
) -> Compilation {
    compile(files, Extras { terrain, overrides, variant: None, found })
}

/// One file of the standard library by itself: its rules, and the measure and base width that they are printed in.
pub(crate) fn rules_of(entry: &stdlib::StandardFile) -> (Rules, Measuring, f64) {
    rules_of_document(Arc::clone(entry.document()))
}

pub(crate) fn rules_of_document(document: Arc<Document>) -> (Rules, Measuring, f64) {
    // An option has no measure of its own, so it is printed in one that it uses. Base widths suit any ruleset.
    let text = document.source.text().to_ascii_lowercase();
    let uses = |word: &str| {
        text.match_indices(word).any(|(at, _)| text[..at].trim_end().ends_with(char::is_numeric))
    };
    let own =
        [("bw", Measuring::BaseWidths), ("cm", Measuring::Centimetres)].into_iter().find(|it| uses(it.0));
    let own =
        (document.tree.kind() == Some(FileKind::Option)).then(|| own.map_or(Measuring::Inches, |it| it.1));
    let files = Loader::disk().follow(document);
    let mut context = Context::new(&files, stdlib::terrain(), &[]);
    let rules = context.check_alone(&files.root);
    (rules, own.unwrap_or(context.measuring()), context.base_width())
}

/// What goes into a compilation besides its files.
#[derive(Clone, Copy)]
struct Extras<'a> {
    terrain: &'a Document,
    overrides: &'a [Override],
    variant: Option<&'a Variant>,
    found: &'a [Option<Position>],
}

impl<'a> Extras<'a> {
    fn with(overrides: &'a [Override]) -> Self {
        Self { terrain: stdlib::terrain(), overrides, variant: None, found: &[] }
    }
}

fn compile(mut files: Loaded, extras: Extras) -> Compilation {
    let of_variant = extras.variant.into_iter().flat_map(variants::overrides);
    let overrides: Vec<_> = of_variant.chain(extras.overrides.iter().cloned()).collect();
    let branches = Branches::select(&mut files, extras.terrain, &overrides);
    let mut context = Context::new(&files, extras.terrain, &overrides);
    context.complete &= branches.is_sure();
    let mut checked = check_file(&mut context, &files.root);
    // A library's `if` may read the params of whichever scenario uses it.
    if files.root.tree.kind() == Some(FileKind::Scenario) {
        branches.check(&mut context);
        variants::check(&mut context, &files.root, extras.variant);
        checked = checked.filter(|_| context.is_sound());
    }
    let examples = if extras.variant.is_none() { check::examples(&mut context, &files) } else { Vec::new() };
    context.drop_echoes();
    let Context { mut diagnostics, record: names, .. } = context;
    let mut is_linted = false;
    if let Some(Checked { setup, spans }) = &mut checked {
        setup.variant = extras.variant.map(variants::name);
        put_back(setup, extras.found);
        is_linted = true;
        let mut check_game = |setup: &mut Setup| {
            let mut faults = deploy::place(setup, spans);
            // The lints would take a unit that is nowhere to be unable to do anything.
            is_linted &= faults.iter().all(|fault| fault.code != Code::Unplaced);
            if is_linted {
                faults.extend(lint::run(setup, spans, &names, &files));
            }
            faults
        };
        if setup.decisions.is_empty() {
            diagnostics.extend(check_game(setup));
        } else {
            diagnostics.extend(every_result::check_all(setup, spans, &files.sources, check_game));
            setup.set_positions(&crate::deploy::positions_anyhow(setup));
        }
    }
    diagnostics.extend_from_slice(&files.diagnostics);
    syntax::notation::explain(|file| files.sources.get(file), &mut diagnostics);
    // An error may stand in the way of a warning, so its `# allow:` may yet be needed.
    let is_complete = is_linted && !diagnostics.iter().any(Diagnostic::is_error);
    allow::apply(&mut diagnostics, &files, is_complete);
    diagnostics.retain(|it| it.code != Code::UnusedAllow || !branches.drops(it.span()));
    sort(&mut diagnostics, &files.sources);
    let (draft, spans) = checked.map(|checked| (checked.setup, checked.spans)).unzip();
    Compilation { diagnostics, files, draft, spans, examples, names, branches }
}

fn check_file<'a>(context: &mut Context<'a>, root: &'a Document) -> Option<Checked> {
    let (heading, body) = (root.tree.heading.as_ref()?, &root.tree.body);
    if heading.kind.file == FileKind::Scenario {
        let title = heading.kind.title.as_ref().map_or("", |title| &title.value);
        return check::scenario::check(context, title, heading.head, body);
    }
    if heading.kind.file == FileKind::Library {
        check::scenario::declare_library(context, heading.head, body);
    }
    context.check_alone(root);
    None
}

/// Deployment checks the positions that it finds already there, and leaves them as they are.
fn put_back(setup: &mut Setup, found: &[Option<Position>]) {
    for (unit, position) in setup.units.ids().zip(found) {
        if setup.units[unit].with.is_none()
            && setup.entry_of(unit).is_none()
            && setup.off_table(unit).is_none()
        {
            setup.units[unit].position = setup.units[unit].position.or(*position);
        }
    }
}

fn sort(diagnostics: &mut Vec<Diagnostic>, sources: &Sources) {
    diagnostics.sort_by_cached_key(|diagnostic| {
        let span = diagnostic.span();
        (sources.get(span.file).map(SourceFile::name), span.start, diagnostic.code)
    });
    diagnostics.dedup();
}
