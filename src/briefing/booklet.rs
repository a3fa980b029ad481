//! A pack as one book: the scenarios, the players' sheets, and the rules.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::handout::map_name;
use super::render::{Front, Part};
use super::sheet::{Sheet, scale};
use super::{BriefingError, BriefingFormat, BriefingOptions, Subject, limits, map, reference};
use crate::document::{Block, Figure, Picture, Text};
use crate::english::{curled, listed};
use crate::prose::Image;
use crate::rules::BookKind;
use crate::setup::{Setup, Viewer};

/// What the pack's settings say of its booklet.
#[derive(Default)]
pub(crate) struct Foreword {
    pub title: String,
    pub subtitle: String,
    pub author: String,
    pub cover: Option<Image>,
    /// In Markdown.
    pub introduction: String,
    pub images: BTreeMap<String, Image>,
}

const SCENARIOS: (&str, &str) = ("The scenarios", "For the umpire: these give away every secret.");
const HANDOUTS: (&str, &str) =
    ("The players’ sheets", "To copy and hand out. Each tells only what its reader may know.");
const RULES: (&str, &str) = ("The rules", "Each set once, with the terrain that its scenarios need.");

/// Each subject comes with the name of its folder.
pub(super) fn gather(
    foreword: &Foreword,
    scenarios: &[(String, &Subject)],
    options: &BriefingOptions,
) -> Result<(Front, Vec<Sheet>), BriefingError> {
    let each = scenarios.par_iter().map(|(folder, subject)| {
        let sheets = subject.readers().into_iter();
        sheets
            .map(|(viewer, name)| {
                subject.sheet(viewer, options, format!("{folder}/{}", map_name(&name)), None)
            })
            .collect()
    });
    let (mut chapters, mut handouts) = (Vec::new(), Vec::new());
    for (index, sheets) in each.collect::<Vec<Vec<Sheet>>>().into_iter().enumerate() {
        let mut sheets = sheets.into_iter();
        chapters.extend(sheets.next().map(|umpires| as_chapter(umpires, index + 1)));
        handouts.extend(sheets);
    }
    let rules = appendix(scenarios);
    if options.format == BriefingFormat::Pdf {
        let size = |sheets: &[Sheet]| limits::size_of(&sheets);
        chapters
            .iter()
            .chain(&handouts)
            .try_for_each(|it| limits::check_pdfs(&it.title, &[limits::size_of(it)]))?;
        limits::check_booklet(&foreword.title, size(&chapters))?;
        if size(&chapters) + size(&handouts) + size(&rules) > limits::MOST_IN_A_BOOKLET {
            let note = "For the umpire. The book is too long to hold the players’ sheets and the rules, which are in each scenario’s folder.";
            return Ok(bound(foreword, scenarios, options, [((SCENARIOS.0, note), chapters)]));
        }
    }
    Ok(bound(foreword, scenarios, options, [(SCENARIOS, chapters), (HANDOUTS, handouts), (RULES, rules)]))
}

fn bound<const PARTS: usize>(
    foreword: &Foreword,
    scenarios: &[(String, &Subject)],
    options: &BriefingOptions,
    parts: [((&'static str, &'static str), Vec<Sheet>); PARTS],
) -> (Front, Vec<Sheet>) {
    let (mut contents, mut all) = (Vec::new(), Vec::new());
    for ((title, note), sheets) in parts.into_iter().filter(|(_, sheets)| !sheets.is_empty()) {
        contents.push(Part { title, note, sheets: all.len()..all.len() + sheets.len() });
        all.extend(sheets);
    }
    let own_cover = foreword.cover.clone().map(|image| {
        Block::Figure(Figure { image, caption: Text::new(), description: "Cover picture".to_owned() })
    });
    let richest_map = || {
        let ground = scenarios.iter().map(|(folder, it)| (folder, it.setup.known_to(Viewer::Ground)));
        let kinds = |setup: &Setup| BTreeSet::from_iter(setup.places.iter().filter_map(|it| it.kind())).len();
        let (folder, ground) = ground.min_by_key(|(_, ground)| Reverse(kinds(ground)))?;
        let drawn =
            map::draw(&ground, &map::Options { mono: options.mono, is_ornament: true, ..Default::default() });
        Some(Block::Map(Picture {
            svg: drawn.svg.into(),
            narrow: None,
            name: format!("{folder}/map.svg"),
            description: format!("The ground of {}", ground.title),
            height: drawn.height,
        }))
    };
    let front = Front {
        subtitle: curled("", &foreword.subtitle),
        author: curled("", &foreword.author),
        cover: own_cover.or_else(richest_map),
        introduction: Block::markdown(&foreword.introduction, &foreword.images),
        parts: contents,
    };
    (front, all)
}

fn as_chapter(mut sheet: Sheet, number: usize) -> Sheet {
    let name = format!("Scenario {number}");
    if let Some(Block::Masthead(head)) = sheet.blocks.first_mut() {
        head.reader = head.reader.replace(&sheet.reader, &name);
    }
    Sheet { reader: name, ..sheet }
}

/// A set of rules as one scenario plays it.
struct Played<'a> {
    number: usize,
    setup: &'a Setup,
    blocks: Vec<Block>,
}

impl Played<'_> {
    fn rules(&self) -> &[Block] {
        let rules =
            self.blocks.iter().find_map(|it| if let Block::Columns(rules) = it { Some(rules) } else { None });
        rules.map_or(&[], Vec::as_slice)
    }

    fn titles(&self, kind: BookKind) -> impl Iterator<Item = &str> {
        self.setup.rules.books.iter().filter(move |book| book.kind == kind).map(|book| book.title.as_str())
    }

    /// Whether its sheet serves the other too, since its further options only add sections at the end.
    fn covers(&self, other: &Self) -> bool {
        let more = self.rules().strip_prefix(other.rules());
        matches!(more, Some([] | [Block::Heading(_), ..]))
            && self.titles(BookKind::Ruleset).eq(other.titles(BookKind::Ruleset))
            && other.titles(BookKind::Option).all(|it| self.titles(BookKind::Option).any(|own| own == it))
    }
}

/// "scenarios 4, 5 and 6".
fn numbered(numbers: &[usize]) -> String {
    let noun = if numbers.len() > 1 { "scenarios" } else { "scenario" };
    format!("{noun} {}", listed(numbers.iter().map(usize::to_string), "and"))
}

/// Each set of rules once, however many scenarios play by it.
fn appendix(scenarios: &[(String, &Subject)]) -> Vec<Sheet> {
    let setups = (1..).zip(scenarios.iter().map(|(_, subject)| subject.setup));
    let setups: Vec<(usize, &Setup)> = setups.filter(|(_, setup)| setup.heading.system.is_none()).collect();
    let ruleset = |setup: &Setup| setup.rules.ruleset().map(|book| book.name.clone());
    let mut ground = BTreeMap::<_, BTreeSet<String>>::new();
    for (_, setup) in &setups {
        ground.entry(ruleset(setup)).or_default().extend(reference::standard_ground(setup));
    }
    let played = |(number, setup)| Played {
        number,
        setup,
        blocks: reference::standard(setup, &ground[&ruleset(setup)]),
    };
    let mut all: Vec<Played> = setups.into_iter().map(played).collect();
    all.sort_by_key(|it| Reverse(it.titles(BookKind::Option).count()));
    let mut sets = Vec::<Vec<Played>>::new();
    for played in all {
        match sets.iter_mut().find(|set| set[0].covers(&played)) {
            Some(set) => set.push(played),
            None => sets.push(vec![played]),
        }
    }
    sets.sort_by_key(|set| set.iter().map(|it| it.number).min());
    sets.iter().map(|set| rules_sheet(set)).collect()
}

/// The first has all the options that the others have.
fn rules_sheet(set: &[Played]) -> Sheet {
    let users = |option: Option<&str>| {
        let uses =
            |it: &&Played| option.is_none_or(|option| it.titles(BookKind::Option).any(|own| own == option));
        BTreeSet::from_iter(set.iter().filter(uses).map(|it| it.number)).into_iter().collect::<Vec<_>>()
    };
    let (mut title, everybody) = (set[0].titles(BookKind::Ruleset).collect::<String>(), users(None));
    let mut options = BTreeMap::<Vec<usize>, Vec<&str>>::new();
    for option in set[0].titles(BookKind::Option) {
        options.entry(users(Some(option))).or_default().push(option);
    }
    title.extend(options.remove(&everybody).map(|common| format!(", with {}", listed(common, "and"))));
    let notes = options.into_iter().map(|(users, options)| {
        Block::note(format!("Use {} only in {}.", listed(options, "and"), numbered(&users)))
    });
    let reader = format!("For {}", numbered(&everybody));
    let head = Block::Part(Text::from(title.as_str()).plain(" ").aside(reader.as_str()));
    let blocks = notes.chain(scale::blocks(set[0].setup)).chain(set[0].blocks.iter().cloned()).collect();
    let title = curled("", &title);
    Sheet { title, reader, livery: None, blocks: Vec::new(), annexes: vec![head, Block::Compact(blocks)] }
}
