//! PDF, through Typst. The template reads the sheet as JSON, so no text is ever taken as markup.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Duration, Smart};
use typst::syntax::{FileId, Source};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World};
use typst_layout::PagedDocument;
use typst_pdf::PdfOptions;

use super::Volume;
use crate::briefing::fonts::Style;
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
struct Press {
    data: Bytes,
    maps: Vec<Bytes>,
    images: BTreeMap<String, Bytes>,
}

/// The file, and the characters in it that no font has.
pub(crate) fn render(volume: &Volume) -> Result<(Vec<u8>, BTreeSet<char>), String> {
    let data = serde_json::json!(volume).to_string();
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

    let maps = maps
        .iter()
        .map(|map| Bytes::from_string(map.map(|it| it.svg.to_string()).unwrap_or_default()))
        .collect();
    let images = volume
        .images()
        .into_iter()
        .map(|(file, it)| (file.to_owned(), Bytes::new(it.bytes.clone())))
        .collect();
    let press = Press { data: Bytes::from_string(data), maps, images };
    let pages = typst::compile::<PagedDocument>(&press).output.map_err(|faults| first_of(&faults))?;
    typst::comemo::evict(if volume.is_large { 0 } else { REMEMBERED_VOLUMES });
    let options = PdfOptions {
        creator: Smart::Custom(Some("Sandtable".to_owned())),
        tagged: true,
        ..PdfOptions::default()
    };
    Ok((typst_pdf::pdf(&pages, &options).map_err(|faults| first_of(&faults))?, missing))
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

impl World for Press {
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
