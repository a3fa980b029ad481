//! `sandtable brief`: the handouts for a scenario, or for a folder of them.

mod scale;
mod watch;

use std::ffi::OsStr;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::paths::PathArgs;
use super::scenario::SelectionArgs;
use super::scenario::{ScenarioArgs, show_errors};
use super::{Failure, files, output, playtest};
use crate::briefing::{Briefing, BriefingError, BriefingFormat, BriefingOptions, Foreword, Paper, Subject};
use crate::compile::{Compilation, Compiler};
use crate::draft;
use crate::english::counted;
use crate::load::{Disk, Files, Loader};
use crate::setup::Setup;
use crate::syntax::tree::FileKind;

const DEFAULT_FOLDER: &str = "briefings";

/// Print the handouts: a sheet for each side and for the umpire, and the map
#[derive(Args)]
#[command(after_help = "Examples:
  sandtable brief raid.sand
  sandtable brief raid.sand --paper letter --mono --out handouts
  sandtable brief raid.sand --scale 2/3 --measure cm
  sandtable brief scenarios --format html")]
pub(crate) struct Brief {
    /// A scenario (.sand), a setup that `compile` made (.yaml or .json), or a folder of scenarios
    #[arg(value_name = "PATH")]
    path: PathBuf,

    /// The folder to write to [default: briefings/NAME or briefings/NAME-VARIANT for a scenario, briefings for a folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The format of the sheets
    #[arg(long, value_enum, default_value_t = Format::Pdf)]
    format: Format,

    /// The size of the pages
    #[arg(long, value_enum, default_value_t = PageSize::A4, ignore_case = true)]
    paper: PageSize,

    /// Black and white, with patterns in place of colours, for a photocopier
    #[arg(long)]
    mono: bool,

    #[command(flatten)]
    scale: scale::ScaleArgs,

    /// Print a scenario that has errors as well as may be, with the faults marked on its map
    #[arg(long)]
    draft: bool,

    /// Play this many games between bots, and put what they show on the umpire's sheet
    #[arg(long, value_name = "N", value_parser = playtest::game_count(), conflicts_with = "draft")]
    playtest: Option<u64>,

    /// How many of those games to play at once (default: one for each core)
    #[arg(long, value_name = "N", requires = "playtest")]
    jobs: Option<NonZeroUsize>,
    /// Print again whenever the scenario, or a file that it uses, is saved
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    selection: SelectionArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Pdf,
    Html,
    #[value(alias = "markdown")]
    Md,
}

#[derive(Clone, Copy, ValueEnum)]
enum PageSize {
    A4,
    Letter,
}

/// A scenario that can be printed.
enum Printable {
    Stored(Box<Setup>),
    Source(Box<Compilation>),
}

impl Printable {
    fn subject(&self) -> Option<Subject<'_>> {
        match self {
            Self::Stored(setup) => Some(Subject::new(setup)),
            Self::Source(compilation) => Some(Subject {
                faults: draft::faults(compilation),
                ..Subject::new(compilation.draft.as_ref()?)
            }),
        }
    }
}

impl Brief {
    pub(super) fn run(&self) -> Result<(), Failure> {
        if self.watch { watch::run(&self.path, || self.print()) } else { self.print() }
    }

    fn print(&self) -> Result<(), Failure> {
        let (briefing, folder) = if self.path.is_dir() {
            (self.pack()?, PathBuf::from(DEFAULT_FOLDER))
        } else {
            let scenario = self.load(&self.path, &Compiler::disk())?;
            let subject = self.subject(&scenario)?;
            let mut name = stem(&self.path).to_owned();
            // One variant's sheets do not replace another's.
            if let Some(variant) = subject.setup.variant.as_ref().filter(|_| self.selection.variant.is_some())
            {
                name.push(format!("-{}", variant.name));
            }
            (Briefing::of(&subject, &self.options())?, Path::new(DEFAULT_FOLDER).join(name))
        };
        let folder = self.out.as_ref().unwrap_or(&folder);
        files::write_sheets(&briefing, self.options().format.extension(), folder, &self.path)?;
        briefing.warnings().iter().for_each(|warning| output::remark(&format!("warning: {warning}\n")));
        let names: Vec<&str> = briefing.files().map(|(name, _)| name).collect();
        let written = if self.path.is_dir() { counted(names.len() as u32, "file") } else { names.join(", ") };
        output::remark(&format!("Wrote {written} to {}\n", folder.display()));
        Ok(())
    }

    fn subject<'a>(&self, scenario: &'a Printable) -> Result<Subject<'a>, Failure> {
        let subject = scenario.subject().ok_or(Failure::Reported)?;
        let play = |games| playtest::pool(self.jobs)?.install(|| playtest::for_umpire(subject.setup, games));
        let findings = self.playtest.map(play).transpose()?;
        Ok(Subject { findings: findings.unwrap_or_default(), ..subject })
    }

    fn options(&self) -> BriefingOptions {
        let format = match self.format {
            Format::Pdf => BriefingFormat::Pdf,
            Format::Html => BriefingFormat::Html,
            Format::Md => BriefingFormat::Markdown,
        };
        let paper = match self.paper {
            PageSize::A4 => Paper::A4,
            PageSize::Letter => Paper::Letter,
        };
        BriefingOptions { format, paper, mono: self.mono }
    }

    /// Shows the errors, if there are any.
    fn load(&self, file: &Path, compiler: &Compiler) -> Result<Printable, Failure> {
        let scenario = ScenarioArgs { file: file.to_owned(), selection: self.selection.clone() };
        if !self.draft || scenario.is_stored() {
            let mut setup = scenario.load_with(compiler)?;
            self.scale.apply(&mut setup);
            return Ok(Printable::Stored(Box::new(setup)));
        }
        let mut compilation = scenario.compile(compiler)?;
        compilation.draft.iter_mut().for_each(|setup| self.scale.apply(setup));
        show_errors(&compilation);
        if compilation.draft.is_none() {
            let message =
                format!("even a draft of {} cannot be drawn until these errors are mended", file.display());
            return Err(Failure::Input(message));
        }
        Ok(Printable::Source(Box::new(compilation)))
    }

    fn pack(&self) -> Result<Briefing, Failure> {
        let listing = PathArgs { paths: vec![self.path.clone()] }.list()?;
        // A file that does not say what it is may be a scenario gone wrong, so its errors are wanted.
        let loader = Loader::disk();
        let kind = |file: &Path| loader.document(file).ok().and_then(|document| document.tree.kind());
        let mut files: Vec<_> = listing
            .files
            .iter()
            .filter(|file| kind(file).is_none_or(|it| it == FileKind::Scenario))
            .collect();
        if files.is_empty() {
            return Err(Failure::Call(format!("there is no scenario in {}", self.path.display())));
        }
        let pack = &listing.pack;
        files.sort_by_cached_key(|file| {
            let identity = Disk.identity(file);
            pack.order.iter().position(|chosen| *chosen == identity).unwrap_or(usize::MAX)
        });
        let compiler = Compiler::disk();
        let loaded: Vec<_> = files.iter().map(|file| self.load(file, &compiler)).collect();
        let loaded = loaded.into_iter().collect::<Result<Vec<_>, _>>()?;
        let subjects = files
            .iter()
            .zip(&loaded)
            .map(|(file, scenario)| Ok((folder_name(file, &files), self.subject(scenario)?)));
        let foreword = Foreword {
            title: pack.title.clone().unwrap_or_else(|| "Scenarios".to_owned()),
            subtitle: pack.subtitle.clone(),
            author: pack.author.clone(),
            cover: pack.cover.clone(),
            introduction: pack.introduction.clone(),
            images: pack.images.clone(),
        };
        Ok(Briefing::of_pack(&foreword, &subjects.collect::<Result<Vec<_>, Failure>>()?, &self.options())?)
    }
}

fn stem(path: &Path) -> &OsStr {
    path.file_stem().unwrap_or_default()
}

/// The file's name, after its folder's where another of the files has the same.
fn folder_name(file: &Path, files: &[&PathBuf]) -> String {
    let name = stem(file).to_string_lossy();
    let is_shared = files.iter().filter(|other| stem(other) == stem(file)).count() > 1;
    match file.parent().and_then(Path::file_name).filter(|_| is_shared) {
        Some(folder) => format!("{}-{name}", folder.to_string_lossy()),
        None => name.into_owned(),
    }
}

impl From<BriefingError> for Failure {
    fn from(error: BriefingError) -> Self {
        match error {
            BriefingError::NoPdf => Self::Call(format!("{error}\n  help: add `--format html`")),
            BriefingError::Layout(_) | BriefingError::TooLarge(_) => Self::Input(error.to_string()),
        }
    }
}
