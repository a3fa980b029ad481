//! The statements of a scenario, checked and made into a setup.
//!
//! Every part goes on past a fault, so that one run finds them all, and gives `None` for what it
//! could not make out. The setup is put together only if nothing was lost.

mod arrival;
pub(super) mod clock;
mod decisions;
mod declare;
mod groups;
mod heading;
mod home;
mod lots;
mod once;
mod placement;
mod places;
mod roster;
mod rules_source;
mod shapes;
mod specials;
mod squares;
#[cfg(test)]
mod tests;
mod texts;
mod top_level;
mod units;
mod values;
mod victory;
mod ways;

pub(super) use decisions::{Decisions, OpenNumber};
use roster::Roster;
pub(super) use roster::title_of;
pub(crate) use rules_source::{is_of_rules, spelt_out};
use top_level::TopLevel;

use super::{Context, SpanMap};
use crate::geometry::Edge;
use crate::rules::SideId;
use crate::setup::{Heading, Knowledge, NamedValue, Setup, Side};
use crate::source::Span;
use crate::syntax::tree::{Block, Statement};

/// A setup whose names and types are sound. Only the units with an `at` have positions yet.
pub(crate) struct Checked {
    pub(crate) setup: Setup,
    pub(crate) spans: SpanMap,
}

/// Checks `body`, with the scenario statements of every used library. `head` is its first line.
pub(crate) fn check<'a>(
    cx: &mut Context<'a>,
    title: &str,
    head: Span,
    body: &'a Block<Statement>,
) -> Option<Checked> {
    let top_level = TopLevel::gather(cx, head, body);
    let mut roster = Roster::gather(cx, &top_level)?;
    let written_decisions = decisions::written(&top_level, &roster);
    declare::names(cx, &top_level, &roster);
    let clock = clock::settle(cx, &top_level);
    roster.check_sides(cx, &top_level);
    cx.load_rules(head, &top_level.bodies);
    roster.number_units(cx);
    decisions::check(cx, &written_decisions, top_level.places().len());
    cx.check_rules();

    heading::check_title(cx, title, head);
    let params = params(cx);
    let table = heading::table(cx, &top_level);
    let grid = heading::grid(cx, &top_level, table);
    let turns = heading::turns(cx, &top_level);
    let first = heading::first(cx, &top_level);
    let facts = heading::facts(cx, &top_level);
    let places = places::check(cx, &top_level, shapes::Surface { table, grid });
    let (groups, group_spans) = groups::check(cx, &roster);
    let homes = home::written(cx, &roster);
    let units = units::check(cx, &roster);
    placement::check(cx, &roster);
    let scores = victory::scores(cx, &top_level);
    let victory = victory::lines(cx, &top_level);
    let heading = Heading { clock, ..heading::prose(cx, &top_level) };
    let (specials, special_spans) = specials::gather(&top_level, &roster);

    let (mut units, unit_spans) = units.unwrap_or_default();
    let rules = cx.finish_rules(&mut units);
    if let Some(turns) = &turns {
        clock::refuse_times_before_start(cx, turns.rule.last_possible());
    }
    if !cx.is_sound() {
        return None;
    }
    let (mut places, mut place_spans) = places?;
    decisions::add_places(&cx.decisions, &mut places, &mut place_spans);
    let sides = roster.sides()?;
    let mut setup = Setup {
        title: title.to_owned(),
        variant: None,
        heading,
        table: table?,
        measuring: cx.measuring(),
        base_width: cx.base_width(),
        rescaling: None,
        grid: grid?,
        turns: turns?,
        first,
        params: params?,
        facts,
        decisions: cx.decisions.all.clone(),
        specials,
        places,
        sides: SideId::BOTH.map(|side| Side { group: sides[side], home: Edge::South }),
        groups,
        units,
        forces: cx.names.forces.clone(),
        scores: scores.0,
        victory: victory.0,
        rules_source: rules_source::gather(cx, &top_level, &rules),
        rules,
        knowledge: Knowledge::default(),
    };
    let spans = SpanMap {
        turns: top_level.once("turns")?.head,
        decisions: cx.decisions.spans.clone(),
        decision_reads: cx.decisions.reads.clone(),
        places: place_spans,
        groups: group_spans,
        units: unit_spans,
        scores: scores.1,
        victory: top_level.once("victory")?.head,
        victory_lines: victory.1,
        specials: special_spans,
    };
    home::settle(&mut setup, homes);
    units::settle_positions(&mut setup);
    units::check_attachments(cx, &setup, &spans);
    decisions::check_timing(cx, &setup, &spans);
    cx.is_sound().then_some(Checked { setup, spans })
}

/// Declares the names of a library that is checked by itself, where there is no table to lay it on.
pub(crate) fn declare_library<'a>(cx: &mut Context<'a>, head: Span, body: &'a Block<Statement>) {
    let top_level = TopLevel::gather(cx, head, body);
    let roster = Roster::gather(cx, &top_level).unwrap_or_default();
    declare::names(cx, &top_level, &roster);
}

fn params(cx: &mut Context) -> Option<Vec<NamedValue>> {
    let indices = 0..cx.params.len();
    let named = |index: usize| {
        Some(NamedValue { value: cx.param_value(index)?, name: cx.params[index].0.key.clone() })
    };
    all(indices.map(named))
}

/// Like collecting into an `Option`, but goes on to the end so that every fault is reported.
fn all<T, Items: FromIterator<T>>(items: impl Iterator<Item = Option<T>>) -> Option<Items> {
    let mut is_whole = true;
    let items = items.inspect(|item| is_whole &= item.is_some()).flatten().collect();
    is_whole.then_some(items)
}
