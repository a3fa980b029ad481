//! The scenario that is being edited: its text, its tree, and what the compiler made of them.

use std::collections::BTreeSet;

use super::ruler::Ruler;
use super::writer::Writer;
use super::{Change, Outcome};
use crate::check::SpanMap;
use crate::compile::Compilation;
use crate::diagnostic::Edit;
use crate::setup::{Measuring, Setup};
use crate::source::{SourceFile, Span};
use crate::syntax::keywords::Keyword;
use crate::syntax::tree::{
    Block, ExprKind, FileKind, Heading, Line, Measure, Name, Place, Statement, Titled, Unit, key_of,
};
use crate::syntax::{Lexeme, lexemes};

pub(crate) struct Scenario<'a> {
    pub(super) compilation: &'a Compilation,
    pub(super) source: &'a SourceFile,
    pub(super) heading: &'a Line<Heading>,
    pub(super) body: &'a Block<Statement>,
    pub(super) writer: Writer<'a>,
    pub(crate) ruler: Ruler<'a>,
    /// Those of the file, at any depth.
    pub(super) places: Vec<WrittenPlace<'a>>,
    pub(super) units: Vec<(Span, &'a Unit)>,
}

#[derive(Clone, Copy)]
pub(super) struct WrittenPlace<'a> {
    pub(super) line: Span,
    /// `None` for a zone or a marker.
    pub(super) kind: Option<&'a Name>,
    pub(super) is_marker: bool,
    pub(super) place: &'a Place,
}

/// The title if there is one, or else the name: what a colon would follow.
pub(super) fn end_of(id: &Titled) -> Span {
    id.title.as_ref().map_or(id.name.span, |title| title.span)
}

pub(super) fn end_of_unit(line: Span, unit: &Unit) -> Span {
    unit.title.as_ref().map(|title| title.span).or(unit.name.as_ref().map(|name| name.span)).unwrap_or(line)
}

impl<'a> Scenario<'a> {
    pub(crate) fn new(compilation: &'a Compilation) -> Outcome<Self> {
        let root = &compilation.files.root;
        let heading = root.tree.heading.as_ref().filter(|heading| heading.kind.file == FileKind::Scenario);
        let heading = heading.ok_or("This text does not start with `scenario` and a title.")?;
        let (source, body) = (&*root.source, &root.tree.body);
        let mut scenario = Self {
            compilation,
            source,
            heading,
            body,
            writer: Writer(source),
            ruler: ruler(compilation),
            places: Vec::new(),
            units: Vec::new(),
        };
        scenario.gather(body);
        Ok(scenario)
    }

    fn gather(&mut self, block: &'a Block<Statement>) {
        for Line { kind, span, .. } in &block.lines {
            match kind {
                Statement::Terrain(pieces) => {
                    self.places.extend(pieces.lines.iter().map(|piece| WrittenPlace {
                        line: piece.span,
                        kind: Some(&piece.kind.kind),
                        is_marker: false,
                        place: &piece.kind.place,
                    }))
                }
                Statement::Zone(place) | Statement::Marker(place) => {
                    let is_marker = matches!(kind, Statement::Marker(_));
                    self.places.push(WrittenPlace { line: *span, kind: None, is_marker, place });
                }
                Statement::Side(group) | Statement::Group(group) => self.gather(&group.body),
                Statement::Unit(unit) | Statement::Leader(unit) => self.units.push((*span, unit)),
                _ => {}
            }
        }
    }

    /// Refused while a line does not parse, since an edit might then write a second of it.
    pub(crate) fn whole(&self) -> Outcome<&Self> {
        match self.compilation.files.root.faults.iter().find(|fault| fault.is_error()) {
            Some(fault) => Err(format!(
                "Line {} of the text cannot be read. Mend it, or undo the last change.",
                self.line_of(fault.span())
            )),
            None => Ok(self),
        }
    }

    pub(crate) fn setup(&self) -> Outcome<(&'a Setup, &'a SpanMap)> {
        let draft = self.compilation.draft.as_ref().zip(self.compilation.spans.as_ref());
        draft.ok_or_else(|| {
            "The map is out of date. Mend the mistakes first, or undo the last change.".to_owned()
        })
    }

    pub(super) fn line_of(&self, span: Span) -> usize {
        self.lines_of(span)[0]
    }

    pub(super) fn lines_of(&self, span: Span) -> [usize; 2] {
        [span.start, span.end].map(|offset| self.source.line_index(offset as usize) + 1)
    }

    /// Names that no word of the scenario or its libraries has.
    pub(super) fn new_names(&self) -> NewNames {
        let words = lexemes(self.source).filter(|(lexeme, _)| *lexeme == Lexeme::Word);
        let declared = self.compilation.names.definitions.iter().map(|it| it.key.clone());
        NewNames(words.map(|(_, span)| key_of(self.source.slice(span))).chain(declared).collect())
    }

    /// The block of each `if` and `else`. The compiler's tree keeps no trace of them.
    pub(super) fn branches(&self) -> impl Iterator<Item = Span> {
        self.compilation.branches.blocks.iter().copied().filter(|block| block.file == self.source.id())
    }

    /// The last line that is `wanted`, of those that hold in every variant.
    pub(super) fn last_line<T>(&self, block: &Block<T>, wanted: impl Fn(&Line<T>) -> bool) -> Option<Span> {
        let is_in_branch = |line: Span| self.branches().any(|branch| branch.contains(line));
        block.lines.iter().rfind(|line| wanted(line) && !is_in_branch(line.span)).map(|line| line.span)
    }

    /// The last statement with the first of these keywords that the top level has.
    pub(super) fn last_of(&self, keywords: &[&str]) -> Option<Span> {
        keywords
            .iter()
            .find_map(|word| self.last_line(self.body, |line| Keyword::of(&line.kind).word == *word))
    }

    /// New lines at the top level, below the first of these keywords that the file has.
    pub(super) fn add(&self, below: &[&str], lines: &str) -> Vec<Edit> {
        self.writer.add_below(self.last_of(below).unwrap_or(self.heading.span), lines)
    }

    /// Refused while any other line uses a name that the statement declares.
    pub(super) fn delete(&self, statement: Span) -> Outcome {
        let uses = self.compilation.names.uses.iter();
        let outside = uses.filter(|&&(at, meant)| statement.contains(meant) && !statement.contains(at)).min();
        match outside {
            None => Ok(Change::from(vec![self.writer.remove_line(statement)])),
            Some(&(at, meant)) => {
                let (file, start, _) = self.compilation.sources().locate(at);
                let file = if at.file == self.source.id() { String::new() } else { format!(" of {file}") };
                let line = self
                    .compilation
                    .sources()
                    .get(at.file)
                    .map(|it| it.text()[it.line_range(start.line - 1)].trim());
                Err(format!(
                    "`{}` is still needed by line {}{file}, `{}`. Change that first.",
                    self.source.slice(meant),
                    start.line,
                    line.unwrap_or_default()
                ))
            }
        }
    }
}

pub(super) struct NewNames(pub(super) BTreeSet<String>);

impl NewNames {
    /// `woods_1` for `woods`, and `woods_2` for `woods_1`.
    pub(super) fn numbered(&mut self, like: &str) -> String {
        let stem = like.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end_matches('_');
        (1..)
            .map(|number| format!("{stem}_{number}"))
            .find(|name| self.0.insert(key_of(name)))
            .unwrap_or_default()
    }
}

/// The scenario's `measure`, or else the one that its table is given in.
fn ruler(compilation: &Compilation) -> Ruler<'_> {
    let root = &compilation.files.root;
    let statements = || root.tree.body.lines.iter().map(|line| &line.kind);
    let stated =
        statements().find_map(|it| if let Statement::Measure(given) = it { Some(given.kind) } else { None });
    let of_table = statements().find_map(|it| match it {
        Statement::Table { width, .. } => match width.kind {
            ExprKind::Length(_, Measure::Inches | Measure::Feet) => Some(Measure::Inches),
            ExprKind::Length(_, Measure::BaseWidths) => Some(Measure::BaseWidths),
            ExprKind::Length(..) => Some(Measure::Centimetres),
            _ => None,
        },
        _ => None,
    });
    let printed = compilation.draft.as_ref().map(|setup| match setup.measuring {
        Measuring::Inches => Measure::Inches,
        Measuring::Centimetres => Measure::Centimetres,
        Measuring::BaseWidths => Measure::BaseWidths,
    });
    Ruler {
        source: &root.source,
        measure: stated.or(of_table).or(printed).unwrap_or(Measure::Inches),
        base_width: compilation.draft.as_ref().map_or(1.0, |setup| setup.base_width),
        has_bare_points: stated.is_some(),
    }
}
