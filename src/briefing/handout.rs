//! A scenario's sheets and maps as files.

use std::collections::BTreeSet;

use rayon::iter::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};

use super::file_names::FileNames;
use super::map::{self, Spot};
use super::render::{self, Volume, html, markdown};
use super::sheet::{self, Extras, Sheet};
use super::{BriefingFormat, BriefingOptions, Foreword, booklet, limits, reference};
use crate::document::{Block, Picture, Text};
use crate::rules::SideId;
use crate::setup::{Setup, Viewer};

/// The most characters that a warning lists.
const MOST_MISSING: usize = 12;

/// The files of a scenario's handout: a sheet for each reader, and the map.
///
/// Nothing is written to the disk. The same setup and options always give the same bytes.
///
/// ```
/// use sandtable::{Briefing, BriefingFormat, BriefingOptions};
///
/// let compiled = sandtable::compile(
///     r#"scenario "The Well"
///     rules generic
///     table 4ft x 3ft
///     turns 8
///     side red { unit rifles: infantry, at (24in, 4in) }
///     side blue { unit lancers: cavalry, at (24in, 32in) }
///     victory { draw otherwise }"#,
/// );
/// let mut options = BriefingOptions::default();
/// options.format = BriefingFormat::Html;
/// let briefing = Briefing::new(compiled.setup().expect("it has no error"), &options)?;
/// let names: Vec<&str> = briefing.files().map(|(name, _)| name).collect();
/// assert_eq!(names, ["umpire.html", "side-red.html", "side-blue.html", "map.svg"]);
/// # Ok::<(), sandtable::BriefingError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Briefing {
    files: Vec<(String, Vec<u8>)>,
    missing: BTreeSet<char>,
}

/// Why a [`Briefing`] could not be made.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum BriefingError {
    /// A PDF was asked for, and the crate was built without its `pdf` feature.
    #[error("this copy of Sandtable was built without its `pdf` feature, so it can print only html and md")]
    NoPdf,
    /// The pages could not be laid out, for this reason.
    #[error("the pages could not be laid out: {0}")]
    Layout(String),
    /// The scenario is past a limit on what can be printed. The message says which, and what to do.
    #[error("{0}")]
    TooLarge(String),
}

/// A scenario, with all that its umpire is told besides.
pub(crate) struct Subject<'a> {
    pub setup: &'a Setup,
    /// The errors of a draft, and where each lies on the table.
    pub faults: Vec<(Text, Option<Spot>)>,
    /// More for the umpire's sheet, such as what a playtest found.
    pub findings: Vec<Block>,
}

impl<'a> Subject<'a> {
    pub(crate) fn new(setup: &'a Setup) -> Self {
        Self { setup, faults: Vec::new(), findings: Vec::new() }
    }

    /// The name of each reader's file, without its ending. The umpire is first.
    pub(super) fn readers(&self) -> Vec<(Viewer, String)> {
        let setup = self.setup;
        let mut names = FileNames::default();
        let sides =
            SideId::BOTH.map(|side| (Viewer::Side(side), format!("side-{}", setup.side_group(side).name)));
        let players = sheet::players(setup)
            .map(|group| (Viewer::Player(group), format!("player-{}", setup.groups[group].name)));
        let readers = [(Viewer::Umpire, "umpire".to_owned())].into_iter().chain(sides).chain(players);
        readers.map(|(viewer, name)| (viewer, names.claim(&name))).collect()
    }

    /// Faults are kept off the players' maps, since one may lie with the enemy's hidden troops.
    pub(super) fn map(&self, known: &Setup, options: &BriefingOptions, name: String) -> Picture {
        let faults = self.faults.iter().enumerate().filter(|_| known.own_side().is_none());
        let faults: Vec<_> = faults
            .filter_map(|(index, (_, at))| {
                Some(map::Fault { number: index + 1, at: self.spot_in(known, (*at)?)? })
            })
            .collect();
        let draw = |narrow| {
            map::draw(
                known,
                &map::Options { mono: options.mono, faults: &faults, narrow, ..map::Options::default() },
            )
        };
        let drawn = draw(false);
        Picture {
            svg: drawn.svg.into(),
            narrow: (options.format == BriefingFormat::Html).then(|| draw(true).svg.into()),
            name,
            description: "Map of the table".to_owned(),
            height: drawn.height,
        }
    }

    /// The same spot by the ids of a reader's setup, if he knows of it.
    fn spot_in(&self, known: &Setup, spot: Spot) -> Option<Spot> {
        let whole = self.setup;
        match spot {
            _ if known.is_umpires() => Some(spot),
            Spot::Unit(id) => known.units.find(|it| it.name == whole.units[id].name).map(Spot::Unit),
            Spot::Place(id) => known.places.find(|it| it.name == whole.places[id].name).map(Spot::Place),
            Spot::Group(id) => known.groups.find(|it| it.name == whole.groups[id].name).map(Spot::Group),
        }
    }

    pub(super) fn sheet(
        &self,
        viewer: Viewer,
        options: &BriefingOptions,
        map_name: String,
        reference: Option<Vec<Block>>,
    ) -> Sheet {
        let known = &*self.setup.known_to(viewer);
        let faults =
            self.faults.iter().filter(|_| known.is_umpires()).map(|(fault, _)| fault.clone()).collect();
        let map = self.map(known, options, map_name);
        let findings = if known.is_umpires() { &self.findings[..] } else { &[] };
        Sheet::new(known, Extras { map, reference, is_draft: !self.faults.is_empty(), faults, findings })
    }
}

impl Briefing {
    /// Makes `umpire.EXT`, a `side-ID.EXT` for each side, a `player-ID.EXT` for each player who has a briefing
    /// or a goal, and `map.svg`. In Markdown each sheet also has its own map and pictures beside it.
    ///
    /// # Errors
    ///
    /// A PDF can fail, and so can a scenario that is far too large: see [`BriefingError`].
    pub fn new(setup: &Setup, options: &BriefingOptions) -> Result<Self, BriefingError> {
        Self::of(&Subject::new(setup), options)
    }

    /// Each file's name and content. A name is relative, and safe on every system.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(name, content)| (name.as_str(), content.as_slice()))
    }

    /// What will not print as the author meant, such as a character that no font has.
    pub fn warnings(&self) -> Vec<String> {
        let listed = self
            .missing
            .iter()
            .take(MOST_MISSING)
            .map(|&letter| format!("{letter} (U+{:04X})", u32::from(letter)));
        let more = self.missing.len().saturating_sub(MOST_MISSING);
        let listed: Vec<String> = listed.chain((more > 0).then(|| format!("and {more} more"))).collect();
        let warning = format!(
            "no font has these characters, so the PDF shows empty boxes for them: {}\n  \
             help: spell the words in Latin letters, or print the html format from a browser",
            listed.join(", ")
        );
        Vec::from_iter((!listed.is_empty()).then_some(warning))
    }

    pub(crate) fn of(subject: &Subject, options: &BriefingOptions) -> Result<Self, BriefingError> {
        let readers = subject.readers();
        limits::check_scenario(subject.setup, readers.len(), options.format)?;
        let reference = reference::blocks(subject.setup);
        let sheets = readers.par_iter().map(|(viewer, name)| {
            (name, subject.sheet(*viewer, options, map_name(name), Some(reference.clone())))
        });
        let prepare = || render::prepare(&sheet::reference_annex(subject.setup, &reference), options);
        let ((), sheets): (_, Vec<_>) = rayon::join(prepare, || sheets.collect());
        let pdfs = sheets.iter().filter(|_| options.format == BriefingFormat::Pdf);
        let sizes: Vec<usize> = pdfs.map(|(_, sheet)| limits::size_of(sheet)).collect();
        limits::check_pdfs(&subject.setup.title, &sizes)?;
        let at_least_together = if sizes.iter().any(|&size| size > limits::LARGE) { sheets.len() } else { 1 };
        let sheets = sheets.par_iter().with_min_len(at_least_together).map(|(name, sheet)| {
            let mut briefing = Self::printed(name, &Volume::of_sheet(sheet, options), options.format)?;
            if let Some(map) = sheet.map().filter(|_| options.format == BriefingFormat::Markdown) {
                briefing.files.push((map.name.clone(), map.svg.as_bytes().to_vec()));
            }
            Ok(briefing)
        });
        let ground = || subject.map(&subject.setup.known_to(Viewer::Ground), options, "map.svg".to_owned());
        let (sheets, ground) = rayon::join(|| sheets.collect::<Result<Vec<_>, _>>(), ground);
        let mut briefing = Self::gathered(sheets?);
        briefing.files.push((ground.name, ground.svg.as_bytes().to_vec()));
        Ok(briefing)
    }

    /// A folder for each scenario, named as near to its name as is safe, and a booklet of them all.
    pub(crate) fn of_pack(
        foreword: &Foreword,
        scenarios: &[(String, Subject)],
        options: &BriefingOptions,
    ) -> Result<Self, BriefingError> {
        for (_, subject) in scenarios {
            limits::check_scenario(subject.setup, subject.readers().len(), options.format)?;
        }
        let mut names = FileNames::default();
        names.claim(&format!("booklet.{}", options.format.extension()));
        let folders: Vec<_> = scenarios.iter().map(|(name, subject)| (names.claim(name), subject)).collect();
        let each = folders.par_iter().map(|(folder, subject)| {
            let mut briefing = Self::of(subject, options)?;
            briefing.files.iter_mut().for_each(|(name, _)| *name = format!("{folder}/{name}"));
            Ok(briefing)
        });
        let (front, sheets) = booklet::gather(foreword, &folders, options)?;
        let volume = Volume {
            front: Some(front),
            ..Volume::new(&crate::english::curled("", &foreword.title), &sheets, options)
        };
        let booklet = || Self::printed("booklet", &volume, options.format);
        let (booklet, each) = rayon::join(booklet, || each.collect::<Result<Vec<_>, _>>());
        Ok(Self::gathered(each?.into_iter().chain([booklet?])))
    }

    fn printed(name: &str, volume: &Volume, format: BriefingFormat) -> Result<Self, BriefingError> {
        let (content, missing) = match format {
            BriefingFormat::Html => (html::render(volume).into_bytes(), BTreeSet::new()),
            BriefingFormat::Markdown => (markdown::render(volume, name).into_bytes(), BTreeSet::new()),
            #[cfg(feature = "pdf")]
            BriefingFormat::Pdf => super::render::pdf::render(volume).map_err(BriefingError::Layout)?,
            #[cfg(not(feature = "pdf"))]
            BriefingFormat::Pdf => return Err(BriefingError::NoPdf),
        };
        let mut files = vec![(format!("{name}.{}", format.extension()), content)];
        let beside = volume.images().into_values().filter(|_| format == BriefingFormat::Markdown);
        files.extend(beside.map(|image| (markdown::picture_name(image, name), image.bytes.to_vec())));
        Ok(Self { files, missing })
    }

    fn gathered(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Self { files: Vec::new(), missing: BTreeSet::new() };
        for part in parts {
            all.files.extend(part.files);
            all.missing.extend(part.missing);
        }
        all
    }
}

pub(super) fn map_name(sheet: &str) -> String {
    format!("{sheet}-map.svg")
}
