//! A scenario as a tree of forms. The page that shows them knows nothing of what they mean.

mod field;
mod forces;
mod heading;
mod lists;
mod place;
mod story;
mod terms;
mod unit;
mod victory;

use std::collections::BTreeMap;

use field::{Field, HOLE, Slot};
use lists::Lists;
pub(crate) use lists::name_and_title;
use serde::Serialize;

use super::writer::{after, replace};
use super::{Outcome, Scenario};
use crate::diagnostic::Edit;
use crate::rules::spaced;
use crate::source::Span;
use crate::syntax::tree::{Line, Name, Statement, Text};

/// How much of a line that no form shows is quoted.
const MOST_LETTERS: usize = 70;

#[derive(Serialize)]
pub(crate) struct Forms<'a> {
    nodes: Vec<Node<'a>>,
    lists: BTreeMap<String, Vec<(String, String)>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Node<'a> {
    /// It stays the same while the node's fields are edited.
    key: String,
    role: &'static str,
    title: String,
    /// A few words, for a list.
    summary: String,
    /// Its first and last lines, counting from 1. A page of the forms has none.
    lines: Option<[usize; 2]>,
    fields: Vec<Field<'a>>,
    children: Vec<Node<'a>>,
    /// What the text says here that no field can show: each line's number, and its words.
    untouched: Vec<(usize, String)>,
    #[serde(skip)]
    span: Option<Span>,
}

impl<'a> Forms<'a> {
    pub(crate) fn of(scenario: &'a Scenario<'a>) -> Self {
        let lists = Lists::of(scenario);
        let mut nodes = vec![
            heading::page(scenario, &lists),
            forces::page(scenario, &lists),
            victory::page(scenario, &lists),
            place::page(scenario, &lists),
        ];
        let shown: Vec<Span> = nodes.iter().flat_map(Node::shown).collect();
        let top_level = scenario.body.lines.iter().filter(|line| !matches!(line.kind, Statement::Terrain(_)));
        nodes[0].untouched = unshown(scenario, top_level.map(|line| line.span), shown);
        let line_of = |branch: Span| scenario.source.line_range(scenario.line_of(branch) - 1);
        let branches = scenario.branches().map(|branch| scenario.source.span(line_of(branch)));
        nodes[0].untouched.extend(unshown(scenario, branches, Vec::new()));
        nodes[0].untouched.sort();
        let mut forms = Self { nodes, lists: BTreeMap::new() };
        let mut lists = BTreeMap::new();
        for list in forms.all().iter().flat_map(|node| &node.fields).filter_map(|field| field.list.as_ref()) {
            lists.entry(list.key.clone()).or_insert_with(|| list.choices.clone());
        }
        forms.lists = lists;
        forms
    }

    fn all(&self) -> Vec<&Node<'a>> {
        let mut all: Vec<&Node> = self.nodes.iter().collect();
        let mut next = 0;
        while let Some(&node) = all.get(next) {
            all.extend(&node.children);
            next += 1;
        }
        all
    }

    pub(super) fn field(&self, node: &str, label: &str) -> Outcome<&Field<'a>> {
        let mut fields = self.all().into_iter().filter(|it| it.key == node).flat_map(|it| &it.fields);
        fields
            .find(|field| field.label == label)
            .ok_or_else(|| "That is no longer in the scenario.".to_owned())
    }
}

impl Node<'_> {
    fn page(key: &str, title: &str) -> Self {
        Self {
            key: key.to_owned(),
            role: "page",
            title: title.to_owned(),
            summary: String::new(),
            lines: None,
            fields: Vec::new(),
            children: Vec::new(),
            untouched: Vec::new(),
            span: None,
        }
    }

    fn new(scenario: &Scenario, role: &'static str, id: &str, title: &str, span: Span) -> Self {
        Self {
            role,
            lines: Some(scenario.lines_of(span)),
            span: Some(span),
            ..Self::page(&format!("{role}:{id}"), title)
        }
    }

    fn shown(&self) -> Vec<Span> {
        let inner = self
            .children
            .iter()
            .flat_map(|child| child.span.map_or_else(|| child.shown(), |span| vec![span]));
        self.fields.iter().filter_map(|field| field.span).chain(inner).collect()
    }

    /// Notes each of its lines or details that no field or child accounts for.
    fn noting(mut self, scenario: &Scenario, parts: impl IntoIterator<Item = Span>) -> Self {
        self.untouched = unshown(scenario, parts, self.shown());
        self
    }
}

fn unshown(
    scenario: &Scenario,
    parts: impl IntoIterator<Item = Span>,
    mut shown: Vec<Span>,
) -> Vec<(usize, String)> {
    shown.sort();
    let is_shown = |part: &Span| {
        shown.get(shown.partition_point(|it| it.start < part.start)).is_some_and(|&it| part.contains(it))
    };
    let quote = |part: Span| {
        let line =
            scenario.source.slice(part).lines().next().unwrap_or_default().trim_end_matches([' ', '{']);
        let words = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let more = if words.chars().count() > MOST_LETTERS { "…" } else { "" };
        (scenario.line_of(part), words.chars().take(MOST_LETTERS).collect::<String>() + more)
    };
    parts.into_iter().filter(|part| !is_shown(part)).map(quote).collect()
}

/// The value of a statement that may be left out. `add` writes the statement.
fn statement_slot<T>(
    scenario: &Scenario,
    found: Option<(&Line<T>, Span)>,
    add: impl FnOnce() -> Vec<Edit>,
) -> Slot {
    match found {
        Some((line, value)) => Slot::removable(value, vec![scenario.writer.remove_line(line.span)]),
        None => Slot::vacant(add()),
    }
}

/// The first statement of some sort, which `pick` takes apart.
fn statement<'a, S, T>(lines: &'a [Line<S>], pick: impl Fn(&'a S) -> Option<T>) -> Option<(T, &'a Line<S>)> {
    lines.iter().find_map(|line| Some((pick(&line.kind)?, line)))
}

/// The printed title that follows a name.
fn title_field<'a>(
    scenario: &'a Scenario<'a>,
    name: Option<&Name>,
    title: Option<&Text>,
) -> Option<Field<'a>> {
    let slot = match (name, title) {
        (Some(name), Some(title)) => {
            Slot::removable(title.span, vec![replace(Span { start: name.span.end, ..title.span }, "")])
        }
        (Some(name), None) => Slot::vacant(vec![after(name.span, format!(" {HOLE}"))]),
        (None, title) => Slot::fixed(title?.span),
    };
    let field = Field::text(scenario, "Name", field::Control::Words, title, slot);
    Some(match name {
        Some(name) => field.or_else(spaced(&name.key)),
        None => field,
    })
}

fn printed_title(name: Option<&Name>, title: Option<&Text>) -> String {
    title.map(|title| title.value.clone()).or(name.map(|name| spaced(&name.key))).unwrap_or_default()
}
