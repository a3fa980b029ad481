//! A renderer for each format.

pub(super) mod html;
pub(super) mod markdown;
#[cfg(feature = "pdf")]
pub(super) mod pdf;

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use super::sheet::Sheet;
use super::{BriefingFormat, BriefingOptions, Paper, limits};
use crate::document::Block;
use crate::prose::Image;

/// What goes into one file: a sheet, or a booklet of them.
#[derive(Serialize)]
pub(crate) struct Volume<'a> {
    pub title: String,
    /// Only a booklet has one.
    pub front: Option<Front>,
    pub sheets: &'a [Sheet],
    pub paper: Paper,
    pub mono: bool,
    /// If so, there is no memory to spare for setting a loose sheet in several ways.
    pub is_large: bool,
}

/// What a booklet has before its sheets.
#[derive(Serialize)]
pub(crate) struct Front {
    pub subtitle: String,
    pub author: String,
    /// A picture or a map.
    pub cover: Option<Block>,
    pub introduction: Vec<Block>,
    /// The scenarios are the first.
    pub parts: Vec<Part>,
}

#[derive(Serialize)]
pub(crate) struct Part {
    pub title: &'static str,
    pub note: &'static str,
    pub sheets: Range<usize>,
}

/// Does ahead of time the work on an annex that every sheet has.
#[cfg_attr(not(feature = "pdf"), expect(unused_variables))]
pub(super) fn prepare(annex: &[Block], options: &BriefingOptions) {
    #[cfg(feature = "pdf")]
    if options.format == BriefingFormat::Pdf && !annex.is_empty() && limits::size_of(&annex) <= limits::LARGE
    {
        pdf::prepare(&Volume::new("", &[], options), annex);
    }
}

impl<'a> Volume<'a> {
    pub(super) fn of_sheet(sheet: &'a Sheet, options: &BriefingOptions) -> Self {
        Self::new(&format!("{}: {}", sheet.title, sheet.reader), std::slice::from_ref(sheet), options)
    }

    pub(super) fn new(title: &str, sheets: &'a [Sheet], options: &BriefingOptions) -> Self {
        let is_large = options.format == BriefingFormat::Pdf && limits::size_of(&sheets) > limits::LARGE;
        Self {
            title: title.to_owned(),
            is_large,
            front: None,
            sheets,
            paper: options.paper,
            mono: options.mono,
        }
    }

    /// For a table of contents: the anchor, the title and the detail of the sheet at `index`.
    fn entry(&self, index: usize) -> (String, &str, &str) {
        let sheet = &self.sheets[index];
        match (&self.front, sheet.blocks.first()) {
            (Some(front), _) if !front.parts[0].sheets.contains(&index) => {
                (format!("sheet-{}", index + 1), &sheet.title, &sheet.reader)
            }
            (_, Some(Block::Masthead(head))) => {
                (format!("scenario-{}", index + 1), &sheet.title, &head.setting)
            }
            _ => (format!("scenario-{}", index + 1), &sheet.title, ""),
        }
    }

    /// Each once, by its file's name.
    pub(super) fn images(&self) -> BTreeMap<&str, &Image> {
        let mut images = Vec::new();
        let front = self.front.iter().flat_map(|front| front.cover.iter().chain(&front.introduction));
        for block in front.chain(self.sheets.iter().flat_map(Sheet::all_blocks)) {
            block.walk(&mut |block| match block {
                Block::Figure(figure) => images.push(&figure.image),
                Block::Masthead(head) => images.extend(&head.logo),
                _ => {}
            });
        }
        images.into_iter().map(|image| (image.file.as_str(), image)).collect()
    }
}

impl Sheet {
    fn all_blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().chain(&self.annexes)
    }
}
