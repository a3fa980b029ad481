//! An author's own words for his rules, with the figures filled in and any later changes set beside them.

use std::collections::BTreeSet;

use super::topic::Topic;
use super::words::{Parts, lowered};
use super::writer::Lines;
use super::{ReferenceWriter, bullet, merged};
use crate::document::{Block, Span, Text};
use crate::english::capitalised;
use crate::rules::{Ask, BookId, BookKind, Deed, Passage, PassageKind, Provenance, Quote, ValueId, spaced};

/// A passage, by its book and its place there.
pub(super) type PassageId = (BookId, usize);

impl<'a> ReferenceWriter<'a> {
    fn quote(&self, book: BookId, quoted: &str) -> Option<Quote> {
        self.rules.books[book].quotes.get(&Quote::key(quoted)).copied()
    }

    /// With what each quote stands for, as `spell` gives it.
    fn filled_with(&self, book: BookId, text: &str, spell: impl Fn(&str) -> String) -> String {
        let (mut filled, mut done) = (String::new(), 0);
        for range in Quote::all_in(text) {
            let words = match self.quote(book, &text[range.clone()]) {
                Some(Quote::Figure(figure)) => self.literal(figure),
                Some(Quote::Param(param)) => self.setting(param),
                Some(Quote::Value(value)) => self.in_passing(value, book),
                None if let Some(title) = self.title_in(&text[range.clone()]) => title,
                None => continue,
            };
            filled.extend([&text[done..range.start - 1], &spell(&words)]);
            done = range.end + 1;
        }
        filled + &text[done..]
    }

    /// What `title of discipline: a test` stands for, so that an option can use its ruleset's word for a value or an
    /// effect. What follows the colon serves where there is no ruleset.
    fn title_in(&self, quoted: &str) -> Option<String> {
        let (name, own) =
            quoted.split_once(':').map_or((quoted, None), |(name, own)| (name, Some(own.trim())));
        let name = Quote::key(name).strip_prefix("title of ")?.trim().to_owned();
        let value = self.rules.values.iter().find(|it| it.name == name).map(|it| it.printed());
        let effect = || self.rules.procedures.iter().find(|it| it.name == name).map(|it| it.title.clone());
        let own = own.filter(|_| self.rules.ruleset().is_none()).map(str::to_owned);
        own.or_else(|| Some(lowered(&value.or_else(effect)?)))
    }

    /// For words that are not Markdown.
    pub(super) fn filled(&self, book: Option<BookId>, text: &str) -> String {
        book.map_or_else(|| text.to_owned(), |book| self.filled_with(book, text, str::to_owned))
    }

    /// What the author calls a value's line or says of a phase.
    pub(super) fn label(&self, provenance: &Provenance) -> Option<String> {
        let label = self.filled(provenance.book, provenance.label.as_deref()?);
        Some(label.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// The value that a line names, if it has nothing else.
    fn tabled(&self, book: BookId, line: &str) -> Option<ValueId> {
        let quoted = line.trim().strip_prefix('{')?.strip_suffix('}')?;
        if let Quote::Value(value) = self.quote(book, quoted)? { Some(value) } else { None }
    }

    fn tables_in(&self, book: BookId, passage: &Passage) -> Vec<ValueId> {
        passage.text.lines().filter_map(|line| self.tabled(book, line)).collect()
    }

    /// The passages that this sheet has, in order.
    pub(super) fn passages(&self) -> impl Iterator<Item = (PassageId, &'a Passage)> {
        let books = self.rules.books.entries().filter(|&(id, _)| self.shows_book(Some(id)));
        books
            .flat_map(|(id, book)| book.passages.iter().enumerate().map(move |(index, it)| ((id, index), it)))
    }

    /// The values that some passage sets as a table.
    pub(super) fn all_tabled(&self) -> BTreeSet<ValueId> {
        self.passages().flat_map(|((book, _), passage)| self.tables_in(book, passage)).collect()
    }

    /// `tabled` is [`all_tabled`](Self::all_tabled).
    pub(super) fn passage(&self, id: PassageId, passage: &Passage, tabled: &BTreeSet<ValueId>) -> Vec<Block> {
        // An option's example is played by some one ruleset, which may not be this game's.
        let is_foreign = passage.kind == PassageKind::Example
            && self.voice.is_some()
            && self.rules.books[id.0].kind != BookKind::Ruleset;
        if is_foreign || self.is_idle(id) {
            return Vec::new();
        }
        let mut blocks = self.prose(id.0, &passage.text);
        blocks.iter_mut().for_each(set_marks);
        let is_marked = passage.text.contains(Span::ASSUMED);
        let is_assumed = passage.is_assumed && !is_marked && self.invented != Some(id.0);
        self.has_assumptions.set(self.has_assumptions.get() || is_marked || is_assumed && !blocks.is_empty());
        if let Some(last) = last_words(&mut blocks) {
            *last = self.credited(std::mem::take(last), &Provenance::of(id.0)).assumed_if(is_assumed);
        }
        match passage.kind {
            PassageKind::Example if self.is_changed() => lead(&mut blocks, "Example, by the standard rules"),
            PassageKind::Example => lead(&mut blocks, "Example"),
            PassageKind::Rule if !passage.title.is_empty() && !blocks.is_empty() => {
                lead(&mut blocks, &passage.title)
            }
            PassageKind::Rule | PassageKind::Section => {}
        }
        if passage.kind == PassageKind::Example {
            return vec![Block::Panel(blocks)];
        }
        if self.rules.sequence.provenance.worded_by() == Some(id) {
            blocks.push(self.phases());
        }
        blocks.extend(self.changes_to(id, passage, tabled));
        blocks
    }

    fn prose(&self, book: BookId, text: &str) -> Vec<Block> {
        let lines: Vec<&str> = text.lines().collect();
        let is_prose = |line: &str| self.tabled(book, line).is_none();
        let runs = lines.chunk_by(|a, b| is_prose(a) && is_prose(b)).flat_map(|run| {
            match self.tabled(book, run[0]) {
                Some(value) => {
                    let parts = Topic::of_value(value).map_or(Parts::PLAIN, Topic::parts);
                    self.showing(Lines::Tabled, || self.value(value, &parts))
                }
                None => {
                    Block::markdown(&self.filled_with(book, &run.join("\n"), escaped), &Default::default())
                }
            }
        });
        runs.collect()
    }

    /// Whether the game has house rules or settings that an example knows nothing of.
    fn is_changed(&self) -> bool {
        self.rules.books.iter().any(|book| book.kind == BookKind::HouseRule)
            || self.rules.params.iter().any(|param| param.common != param.default)
    }

    /// Whether it words only rules that are switched off in this game, or that nothing in it reads.
    fn is_idle(&self, id: PassageId) -> bool {
        let rules = self.rules;
        let conditions = (rules.triggers.iter().map(|it| (&it.provenance, it.condition.as_ref())))
            .chain(rules.actions.iter().map(|it| (&it.provenance, it.condition.as_ref())))
            .chain(rules.forbids.iter().map(|it| (&it.provenance, Some(&it.condition))));
        let own: Vec<_> = conditions.filter(|(provenance, _)| provenance.worded_by() == Some(id)).collect();
        let is_unread = |value| value == Ask::Worth.id() && self.voice.is_some() && !self.counts_worth();
        let values: Vec<ValueId> = rules.values.ids().filter(|&value| self.words_value(id, value)).collect();
        !(own.is_empty() && values.is_empty())
            && own.iter().all(|(_, condition)| self.live(*condition).is_none())
            && values.into_iter().all(is_unread)
    }

    fn words_value(&self, id: PassageId, value: ValueId) -> bool {
        let value = &self.rules.values[value];
        let lines = value.lines.iter().map(|line| &line.provenance);
        lines.chain([&value.provenance]).any(|provenance| provenance.worded_by() == Some(id))
    }

    /// What later books do to the rules that a passage words or quotes. A table shows its own changes.
    fn changes_to(&self, id: PassageId, passage: &Passage, tabled: &BTreeSet<ValueId>) -> Option<Block> {
        let quotes = Quote::all_in(&passage.text).filter_map(|range| self.quote(id.0, &passage.text[range]));
        let quoted: BTreeSet<ValueId> =
            quotes.filter_map(|it| if let Quote::Value(value) = it { Some(value) } else { None }).collect();
        let own_tables = self.tables_in(id.0, passage);
        let values = self.rules.values.ids().filter(|value| match quoted.contains(value) {
            true => !own_tables.contains(value) && self.figure_now(*value).is_none(),
            // Of several passages for one value, those that say nothing leave it to the value's own.
            false if passage.text.is_empty() => {
                !tabled.contains(value) && self.rules.values[*value].provenance.worded_by() == Some(id)
            }
            false => !tabled.contains(value) && self.words_value(id, *value),
        });
        let mut changes = Vec::new();
        for value in values {
            let parts = Topic::of_value(value).map_or(Parts::PLAIN, Topic::parts);
            changes.extend(self.showing(Lines::After(id.0), || self.value(value, &parts)));
        }
        for action in self.rules.actions.iter().filter(|it| it.provenance.worded_by() == Some(id)) {
            let later = self.rules.actions.iter().filter(|other| {
                other.prompt.is_some()
                    && (other.prompt, &other.name) == (action.prompt, &action.name)
                    && other.provenance.book > Some(id.0)
            });
            changes.extend(later.filter_map(|other| self.house_rule(&other.provenance)).map(|title| {
                bullet(
                    format!("The house rule “{title}” has its own “{}”.", capitalised(&action.title)).into(),
                )
            }));
        }
        changes.dedup();
        // A pointer to a house rule needs no frame.
        if let [only] = &changes[..]
            && let Some(text @ Text(spans)) = only.first_text()
            && matches!(spans[..], [Span::Emphasis(_)])
        {
            return self.only.is_none().then(|| Block::Paragraph(text.clone()));
        }
        let lead = Block::Paragraph(Text::new().strong("Changed for this game:"));
        (!changes.is_empty() && self.only.is_none())
            .then(|| Block::Panel(merged([lead].into_iter().chain(changes))))
    }

    /// The heading for a passage that has no `section` above it.
    pub(super) fn topic_of(&self, id: PassageId) -> Option<Topic> {
        let rules = self.rules;
        let asks =
            Ask::ALL.iter().filter(|ask| self.words_value(id, ask.id())).map(|&it| Topic::of_ask(it).topic);
        let of_deed = |deed| match deed {
            Deed::Fire => Topic::Fire,
            Deed::Charge | Deed::Capture => Topic::Charges,
            Deed::Move => Topic::Movement,
            Deed::Act => Topic::Actions,
        };
        let others = [(&rules.sequence.provenance, Topic::Turn)]
            .into_iter()
            .chain(rules.triggers.iter().map(|it| (&it.provenance, Topic::of_cue(it.cue).0)))
            .chain(rules.actions.iter().map(|it| (&it.provenance, Topic::of_prompt(it.prompt))))
            .chain(rules.forbids.iter().map(|it| (&it.provenance, of_deed(it.deed))));
        asks.chain(others.filter(|(it, _)| it.worded_by() == Some(id)).map(|(_, topic)| topic)).next()
    }

    /// A value inside a sentence: its figure in this game, or else its cases as the book itself has them.
    fn in_passing(&self, id: ValueId, book: BookId) -> String {
        let value = &self.rules.values[id];
        let own_cases = || self.showing(Lines::UpTo(book), || self.cases(id)).map(|(words, _)| words);
        self.figure_now(id).or_else(own_cases).unwrap_or_else(|| match value.chart {
            Some(_) => {
                self.mention_value(id);
                format!("the {}", lowered(&value.printed()))
            }
            // An option's need, with no ruleset in sight to meet it.
            None => format!("the {} of your rules", spaced(&value.name)),
        })
    }

    /// What a value comes to with all its amendments, if that is one figure. It names any house rule that gives it.
    fn figure_now(&self, id: ValueId) -> Option<String> {
        let is_hushed =
            self.showing(Lines::Tabled, || self.changed_elsewhere(&self.rules.values[id])).is_some();
        let (words, is_one) = self.showing(Lines::Tabled, || self.cases(id))?;
        (is_one && !is_hushed).then_some(words)
    }
}

/// So that Markdown leaves it as it is.
fn escaped(words: &str) -> String {
    let letters =
        words.chars().flat_map(|it| it.is_ascii_punctuation().then_some('\\').into_iter().chain([it]));
    letters.collect()
}

/// A dagger that the author typed is set as any other mark of an assumption.
fn set_marks(block: &mut Block) {
    let set = |text: &mut Text| {
        let spans = std::mem::take(&mut text.0).into_iter().map(|span| {
            let Span::Plain(words) = span else { return Text(vec![span]) };
            let runs = words.split(Span::ASSUMED).map(Text::from);
            runs.reduce(|all, next| all.with(Span::Assumed).then(next)).unwrap_or_default()
        });
        *text = spans.fold(Text::new(), Text::then);
    };
    if let Block::Paragraph(text) = block {
        set(text);
    } else if let Block::Bullets(items) | Block::Steps(items) = block {
        items.iter_mut().for_each(|item| set(&mut item.text));
    }
}

fn lead(blocks: &mut Vec<Block>, title: &str) {
    let title = capitalised(title);
    match blocks.first_mut() {
        Some(Block::Paragraph(first)) => {
            let stop = if title.ends_with(['.', '!', '?', ':']) { "" } else { "." };
            *first = Text::new().strong(title + stop).plain(" ").then(std::mem::take(first));
        }
        _ => blocks.insert(0, Block::Paragraph(Text::new().strong(title))),
    }
}

/// The end of the last paragraph or list.
fn last_words(blocks: &mut [Block]) -> Option<&mut Text> {
    blocks.iter_mut().rev().find_map(|block| {
        if let Block::Paragraph(text) = block {
            Some(text)
        } else if let Block::Bullets(items) | Block::Steps(items) = block {
            items.last_mut().map(|item| &mut item.text)
        } else {
            None
        }
    })
}
