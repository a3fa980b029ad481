//! `sandtable check`

use std::io;

use clap::{Args, ValueEnum};

use super::paths::PathArgs;
use super::progress::Progress;
use super::scenario::SelectionArgs;
use super::{Failure, files, output};
use crate::compile::Selection;
use crate::diagnostic::render;
use crate::english::counted;
use crate::pack::{Listing, Report, fixed_files};

/// One fix may bring another fault to light, and so on; no real file goes this deep.
const MOST_PASSES: usize = 32;

/// Find the mistakes in scenarios, rules and whole packs
#[derive(Args)]
#[command(after_help = "\
Examples:
  sandtable check danzig.sand
  sandtable check scenarios --deny-warnings --format github")]
pub(super) struct Check {
    #[command(flatten)]
    paths: PathArgs,

    /// How to print what is found
    #[arg(long, value_enum, default_value_t = Format::Pretty)]
    format: Format,

    /// Fail on a warning as well as on an error
    #[arg(long)]
    deny_warnings: bool,

    /// Mend the mistakes that have one sure fix, then report the rest
    #[arg(long, conflicts_with_all = ["settings", "variant"])]
    fix: bool,

    #[command(flatten)]
    selection: SelectionArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Each message beside the text at fault
    Pretty,
    /// One line for each message
    Short,
    /// For scripts
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning tools
    Sarif,
}

impl Check {
    pub(super) fn run(self) -> Result<(), Failure> {
        let mut listing = Listing::of(&self.paths.paths);
        let selection = self.selection.get();
        let mut report = check(&mut listing, &selection);
        let mut failures = Vec::new();
        if self.fix {
            report = fix(&mut listing, report, &mut failures);
        }
        let unreadable = listing.unreadable.iter().chain(&report.unreadable);
        failures.extend(unreadable.map(|(path, error)| Failure::file("read", path, error)));
        let refused = report.refused.iter().map(|(path, why)| format!("{}: {why}", path.display()));
        failures.extend(refused.map(Failure::Call));
        if report.files == 0 && failures.is_empty() {
            failures.push(self.paths.nothing_found());
        }
        if let Some(flag) = selection.flag()
            && !report.has_scenario
            && report.errors() == 0
            && failures.is_empty()
        {
            failures.push(Failure::Call(format!("{flag} changes a scenario, and none was given")));
        }

        // Whether or not anybody reads to the end, the exit status tells the truth.
        let is_heard = match output::print(&self.render(&report, &failures)) {
            Err(Failure::ClosedPipe) => false,
            printed => printed.map(|()| true)?,
        };
        if is_heard && report.files > 0 && !matches!(self.format, Format::Json | Format::Sarif) {
            output::remark(&self.summary(&report));
        }
        Failure::last_of(failures)?;
        let has_failed = report.errors() > 0 || (self.deny_warnings && !report.diagnostics.is_empty());
        if has_failed { Err(Failure::Reported) } else { Ok(()) }
    }

    fn render(&self, report: &Report, failures: &[Failure]) -> String {
        let Report { diagnostics, sources, .. } = report;
        match self.format {
            Format::Pretty => render::pretty(diagnostics, sources, output::wants_colour(&io::stdout())),
            Format::Short => render::short(diagnostics, sources),
            Format::Json => {
                let failures: Vec<_> =
                    failures.iter().filter_map(Failure::message).map(str::to_owned).collect();
                render::json(report.files, diagnostics, sources, &failures)
            }
            Format::Github => render::github(diagnostics, sources),
            Format::Sarif => render::sarif(diagnostics, sources, failures.is_empty()),
        }
    }

    fn summary(&self, report: &Report) -> String {
        let errors = report.errors();
        let found = match (errors, report.diagnostics.len() - errors) {
            (0, 0) => "no problems".to_owned(),
            (0, warnings) if self.deny_warnings => {
                format!("{}, which --deny-warnings does not let pass", counted(warnings as u32, "warning"))
            }
            (0, warnings) => counted(warnings as u32, "warning"),
            (_, 0) => counted(errors as u32, "error"),
            (_, warnings) => {
                format!("{} and {}", counted(errors as u32, "error"), counted(warnings as u32, "warning"))
            }
        };
        let mut summary = format!("Checked {}: {found}.\n", counted(report.files as u32, "file"));
        let fixable = report.diagnostics.iter().filter(|diagnostic| diagnostic.fix.is_some()).count();
        if fixable > 0 && !self.fix {
            summary += &format!("`sandtable check --fix` can mend {}.\n", counted(fixable as u32, "mistake"));
        }
        if let Some(first) = report.diagnostics.first().filter(|_| self.format == Format::Pretty) {
            summary += &format!("To learn more about a message, try `sandtable explain {}`.\n", first.code);
        }
        summary
    }
}

fn check(listing: &mut Listing, selection: &Selection) -> Report {
    let progress = Progress::new(listing.files.len() as u64, "files");
    Report::of(listing, selection, || progress.advance(1))
}

/// Mends and checks again until nothing changes, and gives the last report.
fn fix(listing: &mut Listing, mut report: Report, failures: &mut Vec<Failure>) -> Report {
    let mut writable = listing.files.clone();
    let mut mended = std::collections::BTreeMap::<_, usize>::new();
    for _ in 0..MOST_PASSES {
        let files = fixed_files(&report, &writable);
        if files.is_empty() {
            break;
        }
        for file in files {
            match files::rewrite(&file.path, &file.content) {
                Ok(()) => *mended.entry(file.path).or_default() += file.fixes,
                Err(failure) => {
                    failures.push(failure);
                    writable.retain(|path| *path != file.path);
                }
            }
        }
        report = check(listing, &Selection::default());
    }
    for (path, fixes) in mended {
        output::remark(&format!("Mended {} in {}.\n", counted(fixes as u32, "mistake"), path.display()));
    }
    report
}
