//! A file as lines and blocks. A line that does not parse is reported, and reading goes on after it.

use std::ops::Range;

use super::faults::{self, Fault};
use super::grammar::{Part, Rule};
use super::heading;
use super::keywords::{Context, Keyword};
use super::limits::{self, MOST_FAULTS, MOST_NESTING, MOST_WEIGHT};
use super::line::{self, Extent};
use super::tokens::{end_of_line, skip_blanks, word_at};
use super::tree::FileKind;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::SourceFile;

pub(super) struct Outline<'a> {
    pub(super) heading: Option<(FileKind, Node<'a>)>,
    pub(super) body: Body<'a>,
    pub(super) faults: Vec<Diagnostic>,
}

pub(super) struct Body<'a> {
    pub(super) context: Context,
    pub(super) nodes: Vec<Node<'a>>,
    /// With its braces.
    pub(super) range: Range<usize>,
    pub(super) is_opened: bool,
    pub(super) is_closed: bool,
}

pub(super) struct Node<'a> {
    /// The line, or the keyword that a line at fault was meant to have.
    pub(super) line: Result<Part<'a>, Option<&'static str>>,
    pub(super) body: Option<Body<'a>>,
    /// Notes that follow its `}`.
    pub(super) tail: Option<Part<'a>>,
    pub(super) range: Range<usize>,
}

/// By how many braces a file fails to balance.
#[derive(Clone, Copy, Default, PartialEq)]
struct Imbalance {
    unclosed: usize,
    stray: usize,
}

impl<'a> Outline<'a> {
    pub(super) fn of(source: &'a SourceFile) -> Self {
        let (outline, imbalance) = Reader::read(source, Imbalance::default());
        if imbalance == Imbalance::default() {
            return outline;
        }
        // Now that braces are known to be wrong, the indentation can be trusted to say which.
        Reader::read(source, imbalance).0
    }
}

/// The line that opened a block.
struct Opener {
    head: Range<usize>,
    indent: usize,
    /// Its `{` is missing or may be a slip, so it needs no `}`.
    doubtful: bool,
    /// Whether its lines are set in, so that one which is not stands out.
    set_in: bool,
}

struct Reader<'a> {
    source: &'a SourceFile,
    text: &'a str,
    at: usize,
    indent: usize,
    starts_line: bool,
    outer: Vec<Context>,
    to_place: Imbalance,
    found: Imbalance,
    gave_up: bool,
    /// Of all the sound lines so far.
    weight: usize,
    faults: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    fn read(source: &'a SourceFile, to_place: Imbalance) -> (Outline<'a>, Imbalance) {
        let start = heading::find(source);
        let mut reader = Self {
            source,
            text: source.text(),
            at: start.body,
            indent: 0,
            starts_line: true,
            outer: Vec::new(),
            to_place,
            found: Imbalance::default(),
            gave_up: false,
            weight: 0,
            faults: start.faults,
        };
        let about_heading = reader.faults.len();
        let mut body = reader.body(Context::of(start.heading.as_ref().map(|(kind, _)| *kind)), None);
        body.nodes.splice(0..0, start.above);
        body.range = 0..reader.text.len();
        if reader.weight > MOST_WEIGHT {
            // A part of a file would only be found to lack what the rest of it has.
            body.nodes = vec![Node { line: Err(None), body: None, tail: None, range: 0..0 }];
            let faults = reader.faults.into_iter().filter(|fault| fault.code == Code::TooLarge).collect();
            return (Outline { heading: start.heading, body, faults }, Imbalance::default());
        }
        let broken = body.nodes.iter().filter(|node| node.line.is_err()).count();
        if start.heading.is_none() && broken * 2 > body.nodes.len() {
            // It is some other kind of text altogether, and has been called so.
            reader.faults.truncate(about_heading);
        }
        (Outline { heading: start.heading, body, faults: reader.faults }, reader.found)
    }

    /// Moves to the next thing written, and gives its first letter.
    fn advance(&mut self) -> Option<char> {
        loop {
            self.at = skip_blanks(self.text, self.at);
            match self.text[self.at..].chars().next()? {
                '#' => self.at = end_of_line(self.text, self.at),
                '\n' => {
                    let line = self.at + 1;
                    self.at = skip_blanks(self.text, line);
                    self.indent =
                        self.text[line..self.at].chars().map(|blank| if blank == '\t' { 4 } else { 1 }).sum();
                    self.starts_line = true;
                }
                letter => return Some(letter),
            }
        }
    }

    fn body(&mut self, context: Context, mut opener: Option<Opener>) -> Body<'a> {
        let start = self.text.floor_char_boundary(self.at.saturating_sub(1));
        let mut nodes: Vec<Node<'a>> = Vec::new();
        let is_opened = self.text[..self.at].ends_with('{');
        let mut closed = false;
        while let Some(letter) = self.advance() {
            if self.faults.len() >= MOST_FAULTS {
                self.faults.push(limits::too_many_faults(self.source.span(self.at..self.at)));
                self.give_up();
                break;
            }
            let here =
                if context == Context::ChartHead && !nodes.is_empty() { Context::Chart } else { context };
            if opener.as_mut().is_some_and(|opener| self.has_left(opener, letter, here)) {
                break;
            }
            if letter != '}' {
                nodes.push(self.node(here));
            } else if opener.as_ref().is_some_and(|opener| !self.is_stray(opener)) {
                self.at += 1;
                self.starts_line = false;
                closed = true;
                break;
            } else {
                self.pass_stray_braces();
            }
        }
        if let Some(opener) = opener.filter(|opener| !closed && !opener.doubtful && !self.gave_up) {
            self.found.unclosed += 1;
            self.to_place.unclosed = self.to_place.unclosed.saturating_sub(1);
            self.faults.push(faults::unclosed_block(self.source, opener.head, self.at));
        }
        Body { context, nodes, range: start..self.at, is_opened, is_closed: closed }
    }

    /// Whether the line ahead shows that the block should have been closed by now.
    fn has_left(&mut self, opener: &mut Opener, letter: char, context: Context) -> bool {
        if !self.starts_line || self.indent > opener.indent {
            opener.set_in = true;
            return false;
        }
        let would_be_stray = !opener.set_in || letter == '}' && self.indent < opener.indent;
        if opener.doubtful && would_be_stray && self.to_place.stray > 0 {
            self.to_place.stray -= 1;
            opener.doubtful = false;
        }
        if !opener.doubtful && self.to_place.unclosed == 0 {
            return false;
        }
        if letter == '}' {
            return self.indent < opener.indent;
        }
        let belongs_outside = || {
            let keyword = Keyword::find(word_at(self.text, self.at));
            keyword.is_some_and(|keyword| self.outer.iter().any(|&outer| keyword.stands_in(outer)))
                && !line::is_sound(self.text, self.at, context)
        };
        opener.doubtful || opener.set_in || belongs_outside()
    }

    fn is_stray(&self, opener: &Opener) -> bool {
        let stands_out = self.starts_line || self.text[..self.at].ends_with('}');
        self.to_place.stray > 0 && stands_out && self.indent > opener.indent
    }

    fn pass_stray_braces(&mut self) {
        let rest = &self.text[self.at..];
        let length = if self.outer.is_empty() { rest.len() - rest.trim_start_matches('}').len() } else { 1 };
        self.found.stray += length;
        self.to_place.stray = self.to_place.stray.saturating_sub(length);
        self.faults.push(faults::stray_brace(self.source.span(self.at..self.at + length)));
        self.at += length;
    }

    fn give_up(&mut self) {
        self.gave_up = true;
        self.at = self.text.len();
    }

    fn node(&mut self, context: Context) -> Node<'a> {
        let (start, indent) = (self.at, self.indent);
        let (line, opens) = self.line(context);
        self.starts_line = false;
        let braced = !self.gave_up && self.text[start..self.at].ends_with('{');
        let mut node = Node { range: start..self.at, line, body: None, tail: None };
        if !braced && (node.line.is_ok() || opens.is_none()) {
            return node;
        }
        if self.outer.len() == MOST_NESTING {
            self.faults.push(limits::too_deep(self.source.span(node.range.clone())));
            match end_of_deep_block(self.text, self.at) {
                Some(end) => self.at = end,
                None => self.give_up(),
            }
            return Node { line: Err(None), range: start..self.at, ..node };
        }
        let opener =
            Opener { head: start..self.at, indent, doubtful: !braced || opens.is_none(), set_in: false };
        self.outer.push(context);
        let body = self.body(opens.unwrap_or(Context::Unknown), Some(opener));
        self.outer.pop();
        node.range.end =
            if self.starts_line { body.nodes.last().unwrap_or(&node).range.end } else { self.at };
        node.body = Some(body);
        if !self.starts_line && context != Context::Unknown {
            node.tail = self.tail(context);
            node.range.end = node.tail.as_ref().map_or(node.range.end, |tail| tail.range().end);
        }
        node
    }

    /// Reads a line, and says what the lines of its block would stand in.
    fn line(&mut self, context: Context) -> (Result<Part<'a>, Option<&'static str>>, Option<Context>) {
        let start = self.at;
        if context == Context::Unknown {
            self.at = Extent::at(self.source, start).range.end;
            return (Err(None), None);
        }
        let form = line::form_at(self.text, start, context);
        match faults::read(self.source, start, context, form) {
            Ok(part) if self.weight + part.weight() > MOST_WEIGHT => {
                self.weight += part.weight();
                self.faults.push(limits::too_much(self.source.span(start..start)));
                self.give_up();
                (Err(None), None)
            }
            Ok(part) => {
                self.weight += part.weight();
                self.at = part.range().end;
                (Ok(part), form.and_then(|form| form.opens_in(context)))
            }
            Err(fault) => {
                let Fault { diagnostic, keyword, resume } = *fault;
                self.faults.push(diagnostic);
                self.at = resume;
                let opens = keyword.and_then(|keyword| keyword.form.opens_in(context));
                // A `repeat` among steps was meant to hold steps.
                let is_among_steps = context == Context::Steps && opens == Some(Context::Sequence);
                (Err(keyword.map(|keyword| keyword.word)), if is_among_steps { Some(context) } else { opens })
            }
        }
    }

    /// What follows a `}` on its line.
    fn tail(&mut self, context: Context) -> Option<Part<'a>> {
        let start = skip_blanks(self.text, self.at);
        let rest = &self.text[start..];
        let word = word_at(self.text, start);
        if rest.is_empty()
            || rest.starts_with(['\n', '#', '}'])
            || Keyword::find(word).is_some_and(|it| it.word == "else" && it.stands_in(context))
        {
            return None;
        }
        let fault = line::glance_or_fault(Rule::after_block, self.text, start).err().flatten();
        let extent = Extent::failing_at(self.source, start, fault);
        if let Ok(tail) = extent.parse(Rule::after_block, self.text) {
            self.at = tail.range().end;
            return Some(tail);
        }
        self.faults.push(faults::after_brace(self.source, &extent));
        if Keyword::find(word).is_none() {
            self.at = extent.range.end.min(end_of_line(self.text, start));
        }
        None
    }
}

/// Just past the `}` that closes a block, by counting alone.
fn end_of_deep_block(text: &str, from: usize) -> Option<usize> {
    let mut depth = 1;
    let close = text[from..].match_indices(['{', '}']).find(|(_, brace)| {
        depth += if *brace == "{" { 1 } else { -1 };
        depth == 0
    });
    close.map(|(at, _)| from + at + 1)
}

impl<'a> Node<'a> {
    /// The block of a line that ends in `{`.
    pub(super) fn opened(&self) -> &Body<'a> {
        self.body.as_ref().expect("a sound line that ends in a brace has a block")
    }
}
