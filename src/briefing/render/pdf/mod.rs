//! PDF, through Typst. The template reads the sheet as JSON, so no text is ever taken as markup.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde_json::{Value, json};
use typst::diag::{FileError, FileResult, SourceDiagnostic, SourceResult};
use typst::engine::Engine;
use typst::foundations::{Bytes, Content, Datetime, Duration, Output, Smart, StyleChain, Target};
use typst::introspection::{EmptyIntrospector, Introspector};
use typst::layout::Point;
use typst::model::Document;
use typst::syntax::{FileId, Source};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World};
use typst_layout::PagedDocument;
use typst_pdf::PdfOptions;

use super::Volume;
use crate::briefing::fonts::Style;
use crate::briefing::sheet::Sheet;
use crate::document::{Block, Picture};

/// The regular, bold, italic and bold italic of Libertinus Serif come first among Typst's own fonts.
const SERIF_FACES: usize = 4;

/// Typst forgets what so many volumes in a row have not used, which bounds the memory of a long run.
const REMEMBERED_VOLUMES: usize = 4;

static LIBRARY: LazyLock<LazyHash<Library>> = LazyLock::new(|| LazyHash::new(Library::default()));
static TEMPLATE: LazyLock<Source> = LazyLock::new(|| {
    Source::detached(concat!(
        include_str!("blocks.typ"),
        include_str!("pages.typ"),
        include_str!("volume.typ")
    ))
});
static FONTS: LazyLock<(Vec<Font>, LazyHash<FontBook>)> = LazyLock::new(|| {
    let files = typst_assets::fonts().take(SERIF_FACES).chain(Style::ALL.map(Style::data));
    let fonts: Vec<Font> = files.filter_map(|data| Font::new(Bytes::new(data), 0)).collect();
    let book = LazyHash::new(FontBook::from_fonts(&fonts));
    (fonts, book)
});

/// The only files that the template can read.
struct Press<'a> {
    data: Bytes,
    maps: &'a [Bytes],
    images: &'a BTreeMap<String, Bytes>,
}

/// Pages that ask nothing of where anything fell, so that Typst need not lay them out again to see it settle.
struct FirstPass(PagedDocument);

impl Output for FirstPass {
    fn introspector(&self) -> &dyn Introspector {
        &EmptyIntrospector
    }

    fn target() -> Target {
        Target::Paged
    }

    fn create(engine: &mut Engine, content: &Content, styles: StyleChain) -> SourceResult<Self> {
        PagedDocument::create(engine, content, styles).map(Self)
    }
}

/// The file, and the characters in it that no font has.
pub(crate) fn render(volume: &Volume) -> Result<(Vec<u8>, BTreeSet<char>), String> {
    let data = json!(volume).to_string();
    let cover = volume.front.as_ref().and_then(|front| match &front.cover {
        Some(Block::Map(map)) => Some(map),
        _ => None,
    });
    let maps: Vec<Option<&Picture>> = volume.sheets.iter().map(|sheet| sheet.map()).chain([cover]).collect();
    let letters = data
        .chars()
        .chain(maps.iter().flatten().flat_map(|map| map.svg.chars()))
        .filter(|letter| !letter.is_ascii());
    let mut missing: BTreeSet<char> = letters.collect();
    missing.retain(|&letter| {
        !is_invisible(letter) && !FONTS.0.iter().any(|font| font.info().coverage.contains(letter.into()))
    });

    let maps: Vec<Bytes> = maps
        .iter()
        .map(|map| Bytes::from_string(map.map(|it| it.svg.to_string()).unwrap_or_default()))
        .collect();
    let images = volume
        .images()
        .into_iter()
        .map(|(file, it)| (file.to_owned(), Bytes::new(it.bytes.clone())))
        .collect();
    let press = Press { data: Bytes::from_string(data), maps: &maps, images: &images };
    let pages = match (&volume.front, volume.sheets) {
        (None, [sheet]) => loose_sheet(volume, sheet, &press),
        _ => typst::compile::<PagedDocument>(&press).output,
    };
    let pages = pages.map_err(|faults| first_of(&faults))?;
    typst::comemo::evict(if volume.is_large { 0 } else { REMEMBERED_VOLUMES });
    let options = PdfOptions {
        creator: Smart::Custom(Some("Sandtable".to_owned())),
        tagged: true,
        ..PdfOptions::default()
    };
    Ok((typst_pdf::pdf(&pages, &options).map_err(|faults| first_of(&faults))?, missing))
}

/// Lays out an annex that several sheets have. Typst remembers it, so that none of them need do so again.
pub(crate) fn prepare(volume: &Volume, annex: &[Block]) {
    let press = Press { data: Bytes::from_string(String::new()), maps: &[], images: &BTreeMap::new() };
    // Any fault is met again, and told, when a sheet is printed.
    _ = press.part(volume, "", 0, json!({ "blocks": [], "annexes": annex, "livery": null }));
}

/// The sheet and each of its annexes are laid out apart and with no footers, so that an annex is the same work
/// whoever it is for. The footers are then laid over them.
fn loose_sheet(volume: &Volume, sheet: &Sheet, press: &Press) -> SourceResult<PagedDocument> {
    let own = json!({ "blocks": sheet.blocks, "annexes": [], "livery": sheet.livery });
    let annexes = sheet.annexes.split(|block| *block == Block::PageBreak).filter(|annex| !annex.is_empty());
    let annexes = annexes.map(|annex| json!({ "blocks": [], "annexes": annex, "livery": null }));
    let mut pages = Vec::new();
    for part in [own].into_iter().chain(annexes) {
        pages.extend_from_slice(press.part(volume, "", 0, part)?.pages());
    }
    let names = json!({ "title": sheet.title, "reader": sheet.reader });
    let footers = press.part(volume, &volume.title, pages.len(), names)?;
    for (page, footer) in pages.iter_mut().zip(footers.pages()) {
        page.frame.push_frame(Point::zero(), footer.frame.clone());
        page.number = footer.number;
    }
    Ok(PagedDocument::new(pages.into(), footers.info().clone()))
}

impl Press<'_> {
    /// Some of a sheet or, if `footers` is not 0, that many pages with nothing else on them.
    fn part(
        &self,
        volume: &Volume,
        title: &str,
        footers: usize,
        sheet: Value,
    ) -> SourceResult<PagedDocument> {
        let data = json!({
            "title": title, "front": null, "sheets": [sheet], "footers": footers,
            "paper": volume.paper, "mono": volume.mono, "is_large": volume.is_large,
        });
        let press = Press { data: Bytes::from_string(data.to_string()), ..*self };
        typst::compile::<FirstPass>(&press).output.map(|pass| pass.0)
    }
}

/// Spaces, joiners, marks of direction and selectors of variants need no glyph.
fn is_invisible(letter: char) -> bool {
    letter.is_whitespace()
        || letter.is_control()
        || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

fn first_of(faults: &[SourceDiagnostic]) -> String {
    faults.first().map(|fault| fault.message.to_string()).unwrap_or_default()
}

impl World for Press<'_> {
    fn library(&self) -> &LazyHash<Library> {
        &LIBRARY
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &FONTS.1
    }

    fn main(&self) -> FileId {
        TEMPLATE.id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        if id == TEMPLATE.id() { Ok(TEMPLATE.clone()) } else { Err(FileError::AccessDenied) }
    }

    /// `volume.json`, a picture, or the map of a sheet by its place in the volume: `0.svg`. The cover's is last.
    fn file(&self, id: FileId) -> FileResult<Bytes> {
        let file = match id.get().vpath().file_stem() {
            Some("volume") => Some(&self.data),
            Some(stem) if stem.starts_with("picture") => {
                id.get().vpath().file_name().and_then(|name| self.images.get(name))
            }
            stem => stem.and_then(|stem| self.maps.get(stem.parse::<usize>().ok()?)),
        };
        file.cloned().ok_or(FileError::AccessDenied)
    }

    fn font(&self, index: usize) -> Option<Font> {
        FONTS.0.get(index).cloned()
    }

    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}
