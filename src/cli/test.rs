//! `sandtable test`

use std::path::PathBuf;

use clap::Args;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::paths::PathArgs;
use super::progress::Progress;
use super::{Failure, output};
use crate::compile::{Compilation, Compiler};
use crate::diagnostic::Diagnostic;
use crate::english::counted;
use crate::report::{example, harmless};
use crate::source::Sources;
use crate::syntax::tree::{self, Statement};

/// Run the `example` blocks in rules and scenarios
#[derive(Args)]
#[command(after_help = "\
Examples:
  sandtable test club_rules.sand
  sandtable test scenarios --verbose")]
pub(super) struct Test {
    #[command(flatten)]
    paths: PathArgs,

    /// Also list the examples that pass
    #[arg(long, short)]
    verbose: bool,
}

/// What came of one file.
#[derive(Default)]
struct Outcome {
    passed: u32,
    failed: u32,
    told: String,
    notes: String,
    errors: Vec<Diagnostic>,
    sources: Sources,
}

impl Test {
    pub(super) fn run(self) -> Result<(), Failure> {
        let files = self.paths.list()?.files;
        let (compiler, progress) = (Compiler::disk(), Progress::new(files.len() as u64, "files"));
        let try_file = |path: &PathBuf| {
            let compilation = compiler.file(path).map_err(|error| Failure::file("read", path, &error));
            progress.advance(1);
            compilation.map(|compilation| self.try_out(compilation))
        };
        let outcomes: Vec<_> = files.par_iter().map(try_file).collect();
        drop(progress);

        let (mut all, mut faulty) = (Outcome::default(), 0);
        for outcome in outcomes {
            let outcome = outcome?;
            (all.passed, all.failed) = (all.passed + outcome.passed, all.failed + outcome.failed);
            all.told += &outcome.told;
            all.notes += &outcome.notes;
            faulty += u32::from(!outcome.errors.is_empty());
            // A library's faults come with every file that uses it.
            let is_news = |error: &Diagnostic| {
                all.sources.get(error.span().file).is_none() || !all.errors.contains(error)
            };
            all.errors.extend(outcome.errors.into_iter().filter(is_news).collect::<Vec<_>>());
            all.sources.merge(outcome.sources);
        }
        output::show(&all.errors, &all.sources);
        output::remark(&all.notes);
        if all.passed + all.failed + faulty == 0 {
            let help = "write one as in `example \"What it shows\" { … }`; docs/house-rules.md shows how";
            return Err(Failure::Input(format!("there are no examples to run\n  help: {help}")));
        }
        let untried = if faulty == 0 {
            String::new()
        } else {
            format!("; {} with errors not run", counted(faulty, "file"))
        };
        let printed =
            output::print(&format!("{}{} passed, {} failed{untried}\n", all.told, all.passed, all.failed));
        if all.failed + faulty > 0 { Err(Failure::Reported) } else { printed }
    }

    fn try_out(&self, compilation: Compilation) -> Outcome {
        if compilation.has_errors() {
            let errors = compilation.diagnostics.into_iter().filter(Diagnostic::is_error).collect();
            return Outcome { errors, sources: compilation.files.sources, ..Outcome::default() };
        }
        let written = compilation.files.root.tree.body.lines.iter().filter_map(|line| match &line.kind {
            Statement::Example(example) => Some(example),
            _ => None,
        });
        let mut outcome = Outcome::default();
        for (written, checked) in written.zip(&compilation.examples) {
            match example::run(checked) {
                Err(failure) => {
                    outcome.failed += 1;
                    let heading =
                        told("FAILED", written, failure.line, &failure.message, compilation.sources());
                    outcome.told += &(heading + &account(&failure) + "\n");
                }
                Ok(caveat) => {
                    outcome.passed += 1;
                    if self.verbose {
                        outcome.told += &format!("ok: {}\n", harmless(&written.title.value));
                    }
                    let note = |it: example::Caveat| {
                        told("note", written, it.line, &it.message, compilation.sources())
                    };
                    outcome.notes.extend(caveat.map(note));
                }
            }
        }
        outcome
    }
}

fn told(verdict: &str, example: &tree::Example, line: usize, message: &str, sources: &Sources) -> String {
    let span = example.script.get(line).map_or(example.title.span, |line| line.span);
    let (file, start, _) = sources.locate(span);
    let (title, line) = (&example.title.value, sources.slice(span));
    harmless(&format!("{verdict}: {title}\n  {file}:{}:{}: {line}\n  {message}\n", start.line, start.column))
}

fn account(failure: &example::Failure) -> String {
    let heading = if failure.account.is_empty() { "" } else { "  What had happened:\n" };
    failure.account.lines().fold(heading.to_owned(), |text, line| text + "    " + line + "\n")
}
