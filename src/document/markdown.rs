//! An author's Markdown as blocks. Raw HTML and code are only text.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::vec::IntoIter;

use pulldown_cmark::{Alignment, Event, HeadingLevel, Tag, TagEnd};

use super::{Align, Block, Column, Figure, Item, Row, Span, Table, Text};
use crate::prose::{self, Image};

/// Whatever is nested deeper is set as plain words.
const DEEPEST: usize = 12;
/// A column with a longer cell than this shares the width of the page.
const NARROW_CELL: usize = 24;
/// A PDF cannot link to one much longer.
const LONGEST_ADDRESS: usize = 2000;

impl Block {
    /// A picture that `images` lacks, as in a draft, leaves only its caption.
    pub(crate) fn markdown(text: &str, images: &BTreeMap<String, Image>) -> Vec<Self> {
        let events = prose::events(text);
        let levels = events.iter().filter_map(|event| match event {
            Event::Start(Tag::Heading { level, .. }) => Some(*level),
            _ => None,
        });
        let top_level = levels.min().unwrap_or(HeadingLevel::H1);
        Reader { events: events.into_iter().peekable(), images, top_level, figures: Vec::new() }.blocks(0)
    }
}

struct Reader<'a> {
    events: Peekable<IntoIter<Event<'static>>>,
    images: &'a BTreeMap<String, Image>,
    top_level: HeadingLevel,
    /// Met among words, and waiting for the end of their block.
    figures: Vec<Block>,
}

#[derive(Clone, Copy, Default)]
struct Style {
    strong: bool,
    emphasis: bool,
    keeps_lines: bool,
    depth: usize,
}

fn is_inline(event: &Event) -> bool {
    match event {
        Event::Start(tag) => {
            matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. })
        }
        Event::End(_) | Event::Rule => false,
        _ => true,
    }
}

impl Reader<'_> {
    /// To the end of whatever holds them.
    fn blocks(&mut self, depth: usize) -> Vec<Block> {
        let mut blocks = Vec::new();
        loop {
            // The words of a short list item stand in no paragraph.
            self.paragraphs(&mut blocks, Style::default());
            match self.events.next() {
                None | Some(Event::End(_)) => return blocks,
                Some(Event::Start(_)) if depth >= DEEPEST => blocks.push(Block::paragraph(self.bare_words())),
                Some(Event::Start(Tag::Heading { level, .. })) => {
                    let words = self.words(Style { emphasis: level > self.top_level, ..Style::default() });
                    blocks.extend((!words.is_empty()).then_some(Block::Subheading(words)));
                }
                Some(Event::Start(Tag::BlockQuote(_))) => blocks.push(Block::Panel(self.blocks(depth + 1))),
                Some(Event::Start(Tag::List(first))) => blocks.push(self.list(first, depth + 1)),
                Some(Event::Start(Tag::Table(alignments))) => {
                    blocks.push(Block::Table(self.table(&alignments)))
                }
                Some(Event::Start(tag)) => {
                    self.paragraphs(
                        &mut blocks,
                        Style { keeps_lines: tag != Tag::Paragraph, ..Style::default() },
                    );
                    self.events.next();
                }
                Some(_) => blocks.push(Block::note("* * *")),
            }
            blocks.append(&mut self.figures);
        }
    }

    /// One run of words, which each picture in it parts.
    fn paragraphs(&mut self, blocks: &mut Vec<Block>, style: Style) {
        while self.events.peek().is_some_and(is_inline) {
            let mut words = Text::new();
            while self.figures.is_empty() && self.add_inline(&mut words, style) {}
            while words.0.last() == Some(&Span::LineBreak) {
                words.0.pop();
            }
            blocks.extend((!words.to_plain().trim().is_empty()).then_some(Block::Paragraph(words)));
            blocks.append(&mut self.figures);
        }
    }

    /// To the end of whatever holds them.
    fn words(&mut self, style: Style) -> Text {
        if style.depth >= DEEPEST {
            return self.bare_words().into();
        }
        let mut words = Text::new();
        while self.add_inline(&mut words, style) {}
        self.events.next();
        words
    }

    fn bare_words(&mut self) -> String {
        let (mut words, mut open) = (String::new(), 1);
        while open > 0 {
            match self.events.next() {
                Some(Event::Start(_)) => open += 1,
                Some(Event::End(_)) | None => open -= 1,
                Some(Event::Text(it) | Event::Code(it) | Event::Html(it) | Event::InlineHtml(it)) => {
                    words.extend([&it, " "])
                }
                Some(_) => {}
            }
        }
        words
    }

    /// False if the words have come to an end.
    fn add_inline(&mut self, words: &mut Text, style: Style) -> bool {
        let Some(event) = self.events.next_if(is_inline) else { return false };
        let inner = Style { depth: style.depth + 1, ..style };
        match event {
            Event::Start(Tag::Strong) => words.0.extend(self.words(Style { strong: true, ..inner }).0),
            Event::Start(Tag::Emphasis) => words.0.extend(self.words(Style { emphasis: true, ..inner }).0),
            Event::Start(Tag::Link { dest_url, .. }) => {
                let text = self.words(inner);
                let is_web = ["http://", "https://", "mailto:"]
                    .iter()
                    .any(|start| dest_url.to_lowercase().starts_with(start));
                let is_link = is_web && !text.is_empty() && dest_url.len() <= LONGEST_ADDRESS;
                words.0.extend(if is_link {
                    vec![Span::Link { text, address: dest_url.to_string() }]
                } else {
                    text.0
                });
            }
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                let alternative = self.words(Style { depth: inner.depth, ..Style::default() });
                let description = alternative.to_plain();
                let caption = if title.is_empty() { alternative } else { Text::from(&*title) };
                self.figures.push(match self.images.get(&prose::path_of(&dest_url)) {
                    Some(image) => Block::Figure(Figure { image: image.clone(), caption, description }),
                    None => Block::Note(Text::from("Missing picture: ").then(caption)),
                });
            }
            Event::Text(it) | Event::Code(it) | Event::Html(it) | Event::InlineHtml(it) => {
                for (index, line) in it.split('\n').enumerate() {
                    match index {
                        0 => {}
                        _ if style.keeps_lines => words.0.push(Span::LineBreak),
                        _ => add(words, " ", style),
                    }
                    add(words, line, style);
                }
            }
            Event::HardBreak => words.0.push(Span::LineBreak),
            _ => add(words, " ", style),
        }
        true
    }

    fn list(&mut self, first: Option<u64>, depth: usize) -> Block {
        let mut items = Vec::new();
        while let Some(Event::Start(_)) = self.events.next() {
            let mut inner = self.blocks(depth + 1).into_iter().peekable();
            let text = match inner.next_if(|block| matches!(block, Block::Paragraph(_))) {
                Some(Block::Paragraph(text)) => text,
                _ => Text::new(),
            };
            items.push(Item { text, inner: inner.collect() });
        }
        match first {
            Some(first) => Block::steps_from(first as u32, items),
            None => Block::Bullets(items),
        }
    }

    fn table(&mut self, alignments: &[Alignment]) -> Table {
        let mut rows = Vec::new();
        while let Some(Event::Start(_)) = self.events.next() {
            let mut cells = Vec::new();
            while !matches!(self.events.next(), Some(Event::End(TagEnd::TableHead | TagEnd::TableRow)) | None)
            {
                let known = self.figures.len();
                let words = self.words(Style::default());
                // A picture goes below the table, under the name of its row if it has no other.
                for figure in &mut self.figures[known..] {
                    if let (Block::Figure(figure), Some(row)) = (figure, cells.first())
                        && figure.caption.is_empty()
                    {
                        figure.caption = Text::clone(row);
                    }
                }
                cells.push(if words.is_empty() && self.figures.len() > known {
                    "See below".into()
                } else {
                    words
                });
            }
            cells.resize(alignments.len(), Text::new());
            rows.push(cells);
        }
        let columns = alignments.iter().enumerate().map(|(index, alignment)| {
            let align = match alignment {
                Alignment::None | Alignment::Left => Align::Left,
                Alignment::Center => Align::Centre,
                Alignment::Right => Align::Right,
            };
            let longest = rows.iter().map(|row| row[index].to_plain().chars().count()).max().unwrap_or(0);
            let share = if longest > NARROW_CELL { longest.isqrt() as u32 } else { 0 };
            Column::new(rows.first().map(|row| row[index].clone()).unwrap_or_default(), align, share)
        });
        Table { columns: columns.collect(), rows: rows.into_iter().skip(1).map(Row::Cells).collect() }
    }
}

fn add(text: &mut Text, words: &str, style: Style) {
    let words = &*text.curled(words);
    match (text.0.last_mut(), style.strong, style.emphasis) {
        (_, false, false) => text.push_plain(words),
        (Some(Span::Strong(last)), true, false)
        | (Some(Span::Emphasis(last)), false, true)
        | (Some(Span::StrongEmphasis(last)), true, true) => last.push_str(words),
        (_, true, false) => text.0.push(Span::Strong(words.to_owned())),
        (_, false, true) => text.0.push(Span::Emphasis(words.to_owned())),
        (_, true, true) => text.0.push(Span::StrongEmphasis(words.to_owned())),
    }
}
