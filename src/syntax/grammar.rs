//! The parser that pest makes of the grammar, and a handle on what it matches.

use std::ops::Range;
use std::rc::Rc;

use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pairs;
use pest::{Parser, Token};
use smallvec::SmallVec;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/sandtable.pest"]
#[grammar = "grammar/ground.pest"]
#[grammar = "grammar/forces.pest"]
#[grammar = "grammar/decisions.pest"]
#[grammar = "grammar/victory.pest"]
#[grammar = "grammar/rules.pest"]
#[grammar = "grammar/values.pest"]
#[grammar = "grammar/words.pest"]
struct Grammar;

/// What a rule matched, with offsets into the whole file.
#[derive(Clone)]
pub(super) struct Part<'a> {
    text: &'a str,
    /// Of its whole line, each before those inside it. They take a fraction of the room that pest's own record does.
    matches: Rc<[Match]>,
    index: usize,
}

#[derive(Clone, Copy)]
struct Match {
    rule: Rule,
    start: u32,
    /// Before any blanks that it ends in.
    end: u32,
    /// The index of the first match that is not inside it.
    next: u32,
}

/// The furthest that a rule got, and what would have fitted there.
pub(super) struct Mismatch {
    pub(super) at: usize,
    pub(super) expected: Vec<Rule>,
}

/// Matches `rule` at the start of `range`.
pub(super) fn parse(rule: Rule, text: &str, range: Range<usize>) -> Result<Part<'_>, Mismatch> {
    let base = range.start;
    match Grammar::parse(rule, &text[range]) {
        Ok(pairs) => {
            let matches = matches_of(pairs, text, base);
            let part = (!matches.is_empty()).then_some(Part { text, matches, index: 0 });
            part.ok_or(Mismatch { at: base, expected: Vec::new() })
        }
        Err(error) => {
            let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
            let expected = match error.variant {
                ErrorVariant::ParsingError { positives, .. } => positives,
                ErrorVariant::CustomError { .. } => Vec::new(),
            };
            Err(Mismatch { at: base + at, expected })
        }
    }
}

fn matches_of(pairs: Pairs<'_, Rule>, text: &str, base: usize) -> Rc<[Match]> {
    let (mut matches, mut open) = (SmallVec::<[Match; 64]>::new(), SmallVec::<[usize; 16]>::new());
    for token in pairs.tokens() {
        match token {
            Token::Start { rule, pos } => {
                open.push(matches.len());
                matches.push(Match { rule, start: (base + pos.pos()) as u32, end: 0, next: 0 });
            }
            Token::End { pos, .. } => {
                let next = matches.len() as u32;
                let Some(closed) = open.pop().map(|index| &mut matches[index]) else { continue };
                let length = text[closed.start as usize..base + pos.pos()].trim_end_matches(is_blank).len();
                (closed.end, closed.next) = (closed.start + length as u32, next);
            }
        }
    }
    matches[..].into()
}

/// Whether `rule` matches the whole of `text`.
pub(super) fn matches(rule: Rule, text: &str) -> bool {
    parse(rule, text, 0..text.len())
        .is_ok_and(|part| part.range().end == text.trim_end_matches(is_blank).len())
}

/// The grammar's `WHITESPACE`.
pub(super) fn is_blank(letter: char) -> bool {
    match letter {
        ' ' | '\t' | '\u{200B}' | '\u{FEFF}' => true,
        '\u{85}' | '\u{2028}' | '\u{2029}' => false,
        _ => !letter.is_ascii() && letter.is_whitespace(),
    }
}

pub(super) fn is_quote(letter: char) -> bool {
    matches!(letter, '"' | '“' | '”' | '„')
}

impl Rule {
    /// The word that it matches, if it is the rule of one word.
    pub(super) fn word(self) -> Option<String> {
        format!("{self:?}").strip_prefix("k_").map(str::to_owned)
    }
}

impl<'a> Part<'a> {
    pub(super) fn rule(&self) -> Rule {
        self.matches[self.index].rule
    }

    pub(super) fn text(&self) -> &'a str {
        &self.text[self.range()]
    }

    pub(super) fn range(&self) -> Range<usize> {
        let Match { start, end, .. } = self.matches[self.index];
        start as usize..end as usize
    }

    /// What it costs to parse and build, in the parser's own marks.
    pub(super) fn weight(&self) -> usize {
        const OF_A_LINE: usize = 16;
        OF_A_LINE + 2 * (self.matches[self.index].next as usize - self.index)
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = Self> + use<'a> {
        self.parts_where(|_| true)
    }

    pub(super) fn all(&self, rule: Rule) -> impl Iterator<Item = Self> + use<'a> {
        self.parts_where(move |own| own == rule)
    }

    fn parts_where<F: Fn(Rule) -> bool>(&self, is_wanted: F) -> impl Iterator<Item = Self> + use<'a, F> {
        let (whole, mut next) = (self.clone(), self.index + 1);
        std::iter::from_fn(move || {
            while next < whole.matches[whole.index].next as usize {
                let index = next;
                next = whole.matches[index].next as usize;
                if is_wanted(whole.matches[index].rule) {
                    return Some(Self { index, ..whole.clone() });
                }
            }
            None
        })
    }

    pub(super) fn find(&self, rule: Rule) -> Option<Self> {
        self.all(rule).next()
    }

    pub(super) fn has(&self, rule: Rule) -> bool {
        self.find(rule).is_some()
    }

    /// A part that the grammar requires.
    pub(super) fn the(&self, rule: Rule) -> Self {
        self.nth(rule, 0)
    }

    pub(super) fn nth(&self, rule: Rule, index: usize) -> Self {
        self.all(rule).nth(index).expect("the grammar requires this part")
    }

    /// The part that follows a word.
    pub(super) fn after(&self, word: Rule) -> Option<Self> {
        self.parts().skip_while(|part| part.rule() != word).nth(1)
    }
}
