//! The order of battle, with its stat lines and tick boxes.

use std::collections::BTreeMap;

use super::stat_line::{self, StatColumn};
use super::{break_point, nonempty, run_on};
use crate::briefing::reference;
use crate::document::{Align, Block, Column, Row, Span, Table, Text, kept_apart};
use crate::english::{capitalised, is_plural, listed, number, sentence};
use crate::rules::{
    ChoiceId, CounterId, Effect, Expr, Fight, GroupId, List, Role, Rules, SideId, Stat, Step, StepKind,
    UnitId, Word, WordId,
};
use crate::setup::Settles;
use crate::setup::{Setup, Unit};
use crate::wording::{Voice, stands_in};

/// More than this are a number to keep on paper.
const MOST_BOXES: u32 = 120;
/// With more labels than this, stats are run on after the unit rather than set in columns.
const MOST_STAT_COLUMNS: usize = 6;
const LONGEST_STAT_IN_A_COLUMN: usize = 14;
/// In tick boxes: the room that stats and boxes may take beside separate columns for title and type.
const MOST_WIDTH: u32 = 30;
/// In letters: the room that stats and boxes may take beside a title.
const MOST_BESIDE_TITLE: usize = 87;
/// Alike units past this many take another row, since a row is never split between pages.
const MOST_IN_A_ROW: usize = 8;

struct Roster<'a> {
    voice: &'a Voice<'a>,
    top: GroupId,
    /// What the rules give, for the units in the order of `places`.
    worked: Vec<StatColumn>,
    places: BTreeMap<UnitId, usize>,
    /// The labels of the stats that have columns.
    stats: Vec<&'a str>,
    counters: Vec<CounterId>,
    /// The word that heads the strength column.
    strength: Option<&'a str>,
    /// Whether so many columns leave little room, so that the type goes under the title.
    is_crowded: bool,
    /// For a line of up to twenty tick boxes.
    has_room_for_twenty: bool,
    takes_losses: bool,
}

/// The group `top` and all inside it.
pub(super) fn blocks(voice: &Voice, top: GroupId) -> Vec<Block> {
    let setup = voice.setup;
    let units: Vec<UnitId> = setup.units.ids().filter(|&unit| is_under(setup, unit, top)).collect();
    let roster = Roster::new(voice, top, &units);
    let mut by_group: List<GroupId, Vec<UnitId>> = setup.groups.iter().map(|_| Vec::new()).collect();
    units.iter().for_each(|&unit| by_group[setup.units[unit].group].push(unit));
    let mut rows = Vec::new();
    for group in setup.groups.ids().filter(|&group| setup.lineage(group).any(|outer| outer == top)) {
        by_group[group].sort_by_key(|&unit| !setup.units[unit].is_leader);
        rows.extend(roster.band(group));
        let alike = by_group[group].chunk_by(|&a, &b| roster.are_alike(a, b));
        rows.extend(alike.flat_map(|units| units.chunks(MOST_IN_A_ROW)).map(|units| roster.row(units)));
    }
    let remarks = Some(remarks(voice, top)).filter(|text| !text.is_empty()).map(Block::paragraph);
    let table = nonempty(rows).map(|rows| Block::Table(Table { columns: roster.columns(), rows }));
    // The umpire has two rosters, and one key does for both.
    let is_last = !setup.is_umpires() || setup.groups[top].side == SideId::Second;
    let key = (is_last && !roster.worked.is_empty()).then(|| {
        let spells = stat_line::plainest_turn(setup).map_or("", |_| ", nor for rules that hold only on some turns");
        Block::note(format!(
            "These scores allow for each unit’s quality and formation at the start, but not for leaders, ground or the \
             enemy{spells}."
        ))
    });
    let is_whole_side = setup.groups[top].parent.is_none();
    let break_point = is_whole_side.then(|| break_point::block(setup, setup.groups[top].side)).flatten();
    remarks.into_iter().chain(table).chain(break_point).chain(key).collect()
}

/// A leader's are only those that his type does not give him.
fn ratings(setup: &Setup, unit: &Unit) -> Vec<String> {
    let rules = &setup.rules;
    // The first word of a choice that is `printed ""` goes without saying.
    let is_understood = |id: WordId, choice: ChoiceId| {
        let passage =
            rules.words[id].provenance.worded_by().map(|(book, at)| &rules.books[book].passages[at]);
        rules.choices[choice].words.first() == Some(&id) && passage.is_some_and(|it| it.text.is_empty())
    };
    let is_rating = |&(id, word): &(WordId, &Word)| match word.stored() {
        _ if stands_in(setup, word.provenance.book) => false,
        Some(it) if unit.is_leader && rules.troops[unit.troop].words.meets(it.bit) => false,
        Some(it) if let Role::Choice(choice) = it.role => !is_understood(id, choice),
        _ => word.is_status(),
    };
    let titles = rules.words_in(unit.words).filter(is_rating).map(|(_, word)| word.printed());
    titles
        .map(|title| title.strip_prefix("a ").or(title.strip_prefix("an ")).unwrap_or(&title).to_owned())
        .collect()
}

/// For a player: the side's other troops, in brief.
pub(super) fn others(voice: &Voice, own: &[GroupId]) -> Option<Block> {
    let setup = voice.setup;
    let groups = setup.groups.entries().filter(|(_, group)| setup.commands(group.side));
    let lines = groups.filter_map(|(id, group)| {
        let units = setup.units.ids().filter(|&unit| {
            setup.units[unit].group == id && !own.iter().any(|&his| is_under(setup, unit, his))
        });
        let player = group.player.as_ref().map(|player| format!(" ({player})")).unwrap_or_default();
        let title = Text::new().strong(capitalised(&group.title));
        Some(title.plain(format!("{player}: {}.", summary(voice, &nonempty(units.collect())?))))
    });
    nonempty(lines.collect()).map(Block::bullets)
}

/// "Spearmen (20 figures) and 3 × Camel string".
pub(super) fn summary(voice: &Voice, units: &[UnitId]) -> String {
    let setup = voice.setup;
    let likeness = |id: UnitId| {
        let unit = &setup.units[id];
        (shared_title(unit), unit.strength)
    };
    let entries = units.chunk_by(|&a, &b| likeness(a) == likeness(b)).map(|alike| {
        let (title, strength) = likeness(alike[0]);
        let (count, each) = match alike.len() {
            1 => Default::default(),
            // "4 × Norsemen" could be four men.
            count if is_plural(title) && strength > 1 => (format!("{count} units of "), " each"),
            count => (format!("{count}\u{a0}× "), " each"),
        };
        let strength = (strength > 1).then(|| format!(" ({}{each})", voice.strength(alike[0])));
        let title = kept_apart(&capitalised(title));
        let title = match title.strip_prefix("The ") {
            Some(rest) if alike.len() > 1 => rest.to_owned(),
            Some(rest) if alike[0] != units[0] => format!("the {rest}"),
            _ => title,
        };
        format!("{count}{title}{}", strength.unwrap_or_default())
    });
    listed(entries, "and")
}

fn is_under(setup: &Setup, unit: UnitId, top: GroupId) -> bool {
    setup.lineage(setup.units[unit].group).any(|group| group == top)
}

/// The group's task and notes. A plan is for bots, so a player reads only the author's own words for one.
fn remarks(voice: &Voice, group: GroupId) -> Text {
    let notes = voice.setup.groups[group].notes.iter().map(|note| sentence(note).into());
    let is_worded = voice.setup.groups[group].plan.as_ref().is_some_and(|plan| plan.printed.is_some());
    run_on(voice.task(group).filter(|_| is_worded || voice.setup.is_umpires()).into_iter().chain(notes))
}

/// The unit's own, then those of its groups that it does not replace.
fn stats_of(setup: &Setup, unit: UnitId) -> Vec<&Stat> {
    let unit = &setup.units[unit];
    let inherited = setup.lineage(unit.group).flat_map(|group| &setup.groups[group].stats);
    let mut stats = Vec::<&Stat>::new();
    for stat in unit.stats.iter().chain(inherited) {
        if stats.iter().all(|earlier| earlier.label != stat.label) {
            stats.push(stat);
        }
    }
    stats
}

/// How many boxes the unit has for a counter, and how many are ticked: none, if it counts down from its start.
fn counter_boxes(setup: &Setup, unit: UnitId, id: CounterId) -> Option<(u32, u32)> {
    let &(_, start) = setup.units[unit].counters.iter().find(|(kept, _)| *kept == id)?;
    let boxes = setup.rules.counters[id]
        .boxes
        .as_ref()
        .filter(|_| !stands_in(setup, setup.rules.counters[id].provenance.book))?;
    let count = setup.roster_world().about(unit).number(boxes).round() as u32;
    let mut counts_down = false;
    boxes.walk(&mut |part| counts_down |= matches!(part, Expr::Counter(counter, _) if *counter == id));
    let ticked = if counts_down { 0 } else { start.max(0).unsigned_abs().min(count) };
    (1..=MOST_BOXES).contains(&count).then_some((count, ticked))
}

/// A long heading on two lines, so that its column stays narrow.
fn folded(heading: &str) -> Text {
    let spaces = heading.match_indices(' ').map(|(at, _)| at);
    match spaces.min_by_key(|at| at.abs_diff(heading.len() / 2)).filter(|_| heading.len() > 10) {
        Some(at) => Text::from(&heading[..at]).with(Span::LineBreak).plain(&heading[at + 1..]),
        None => heading.into(),
    }
}

impl<'a> Roster<'a> {
    fn new(voice: &'a Voice<'a>, top: GroupId, units: &[UnitId]) -> Self {
        let setup = voice.setup;
        let all_stats: Vec<&Stat> = units.iter().flat_map(|&unit| stats_of(setup, unit)).collect();
        let is_short = |text: &str| text.chars().count() <= LONGEST_STAT_IN_A_COLUMN;
        let mut stats = Vec::new();
        for label in all_stats.iter().map(|stat| stat.label.as_str()).filter(|label| is_short(label)) {
            if stats.len() <= MOST_STAT_COLUMNS && !stats.contains(&label) {
                stats.push(label);
            }
        }
        let mut worked = stat_line::columns(voice, units);
        // The author's own figure comes before ours.
        worked.retain(|column| {
            all_stats
                .iter()
                .all(|stat| !stat.label.eq_ignore_ascii_case(&column.heading.replace('\u{a0}', " ")))
        });
        if stats.len() > MOST_STAT_COLUMNS.saturating_sub(worked.len()) {
            stats.clear();
        }
        stats.retain(|label| all_stats.iter().all(|stat| stat.label != *label || is_short(&stat.value)));
        let has_boxes =
            |&counter: &CounterId| units.iter().any(|&unit| counter_boxes(setup, unit, counter).is_some());
        let counters: Vec<CounterId> = setup.rules.counters.ids().filter(has_boxes).collect();
        let troops = units
            .iter()
            .filter(|&&unit| setup.roster_world().is_fighting(unit))
            .map(|&unit| &setup.units[unit])
            .filter(|unit| !unit.is_leader);
        let mut words =
            troops.filter_map(|unit| setup.rules.strength_word(unit.words)).map(|word| word.plural.as_str());
        let strength = words.next().filter(|&first| words.all(|word| word == first));
        let widest = |count: &dyn Fn(UnitId) -> u32| {
            units.iter().map(|&unit| count(unit).clamp(5, 20)).max().unwrap_or(0)
        };
        let of_counter =
            |&counter: &CounterId| widest(&|unit| counter_boxes(setup, unit, counter).unwrap_or_default().0);
        let width = widest(&|unit| setup.units[unit].strength)
            + counters.iter().map(of_counter).sum::<u32>()
            + 5 * (stats.len() + worked.len()) as u32;
        // In letters. A heading is folded, and each column has a gap.
        let longest = |text: &Text| {
            let lines = text.0.split(|span| *span == Span::LineBreak);
            lines.map(|line| Text(line.to_vec()).to_plain().chars().count()).max().unwrap_or(0)
        };
        let of_column = |column: &StatColumn| {
            column.cells.iter().flatten().map(longest).fold(longest(&folded(&column.heading)), usize::max) + 1
        };
        let beside = worked.iter().map(of_column).sum::<usize>()
            + (LONGEST_STAT_IN_A_COLUMN - 4) * stats.len()
            + counters.iter().map(|it| 2 * of_counter(it) as usize + 2).sum::<usize>();
        let boxes = widest(&|unit| setup.units[unit].strength) as usize;
        // Another rulebook may take losses that these rules do not.
        let takes_losses = takes_losses(&setup.rules) || setup.heading.system.is_some();
        let places = units.iter().copied().zip(0..).collect();
        Self {
            voice,
            top,
            worked,
            places,
            stats,
            counters,
            strength,
            takes_losses,
            is_crowded: width > MOST_WIDTH,
            has_room_for_twenty: width <= MOST_WIDTH || beside + boxes * 8 / 5 <= MOST_BESIDE_TITLE,
        }
    }

    fn columns(&self) -> Vec<Column> {
        let rules = &self.voice.setup.rules;
        let worked = self.worked.iter().map(|column| Column::new(folded(&column.heading), Align::Centre, 0));
        let stats =
            worked.chain(self.stats.iter().map(|&label| Column::new(folded(label), Align::Centre, 0)));
        let heading = capitalised(self.strength.unwrap_or("strength"));
        let strength = match self.takes_losses {
            true => vec![Column::new("", Align::Right, 0), Column::new(heading, Align::Left, 0)],
            false => vec![Column::new(heading, Align::Centre, 0)],
        };
        let counters = self
            .counters
            .iter()
            .map(|&counter| Column::new(folded(&rules.counters[counter].title), Align::Left, 0));
        let kind = (!self.is_crowded).then(|| Column::new("Type", Align::Left, 4));
        [Column::new("Unit", Align::Left, 4)]
            .into_iter()
            .chain(kind)
            .chain(stats)
            .chain(strength)
            .chain(counters)
            .collect()
    }

    fn band(&self, id: GroupId) -> Option<Row> {
        let setup = self.voice.setup;
        let depth = setup.lineage(id).position(|outer| outer == self.top)?.checked_sub(1)?;
        let group = &setup.groups[id];
        let player = group.player.as_ref().map(|player| format!("Played by {player}.").into());
        let remarks = run_on(player.into_iter().chain([remarks(self.voice, id)])).to_plain();
        let title = Text::from(capitalised(&group.title));
        let text = if remarks.is_empty() { title } else { title.plain(" ").aside(format!("— {remarks}")) };
        Some(Row::Band { text, depth: depth as u32 })
    }

    fn worked_cells(&self, unit: UnitId) -> impl Iterator<Item = &Option<Text>> {
        let place = self.places[&unit];
        self.worked.iter().map(move |column| &column.cells[place])
    }

    /// Whether nothing on the roster but their titles tells them apart.
    fn are_alike(&self, one: UnitId, other: UnitId) -> bool {
        let setup = self.voice.setup;
        let likeness = |id: UnitId| {
            let unit = &setup.units[id];
            let rolled = setup.decision_of(&Settles::Strength(id)).map(|it| self.voice.open_number(it));
            (
                unit.troop,
                unit.strength,
                rolled,
                &unit.counters,
                stats_of(setup, id),
                self.description(id, false),
            )
        };
        likeness(one) == likeness(other) && self.worked_cells(one).eq(self.worked_cells(other))
    }

    /// For one unit, or several that are alike, each with its own tick boxes.
    fn row(&self, alike: &[UnitId]) -> Row {
        let (setup, id) = (self.voice.setup, alike[0]);
        let unit = &setup.units[id];
        let has_one_title = alike.iter().all(|&it| shared_title(&setup.units[it]) == shared_title(unit));
        let has_boxes =
            self.takes_losses || self.counters.iter().any(|&it| counter_boxes(setup, id, it).is_some());
        // Units of a `count` have their numbers already, and others get letters.
        let labels = alike.iter().zip(b'a'..).map(|(&it, place)| {
            let own = setup.units[it].name.rsplit_once('.').filter(|_| has_one_title);
            let number = own.map_or(char::from(place).to_string(), |(_, number)| number.to_owned());
            if alike.len() > 1 && has_boxes { Text::new().aside(number + "\u{a0}") } else { Text::new() }
        });
        let labels: Vec<Text> = labels.collect();
        let named = |title: String| {
            if unit.is_leader { Text::new().emphasis(title) } else { Text::new().strong(title) }
        };
        let title = match alike.len() {
            count @ 2.. if has_one_title => {
                named(format!("{count}\u{a0}× {}", capitalised(shared_title(unit))))
            }
            _ => stacked(
                alike
                    .iter()
                    .zip(&labels)
                    .map(|(&it, label)| label.clone().then(named(capitalised(&setup.units[it].title)))),
            ),
        };
        let is_named_for_type =
            has_one_title && setup.rules.troops[unit.troop].title.eq_ignore_ascii_case(shared_title(unit));
        // The italics say that he is a leader, and the rules may have no other kind.
        let is_any_leader = unit.is_leader
            && unit.with.is_some()
            && setup.rules.troops.iter().filter(|it| it.is_leader).count() == 1;
        let description = self.description(id, is_named_for_type || is_any_leader);
        let mut cells = match self.is_crowded {
            true if description.is_empty() => vec![title],
            true => vec![stacked([title, Text::new().aside(description.to_plain())])],
            false => vec![title, description],
        };
        cells.extend(self.worked_cells(id).map(|cell| cell.clone().unwrap_or_else(|| "–".into())));
        let stats = stats_of(setup, id);
        let stat = |label: &&str| {
            stats.iter().find(|stat| stat.label == *label).map_or("–", |stat| &stat.value).into()
        };
        cells.extend(self.stats.iter().map(stat));
        let rolled = setup.decision_of(&Settles::Strength(id));
        let strength: Text = match self.strength {
            None if !unit.is_leader && setup.roster_world().is_fighting(id) => self.voice.strength(id).into(),
            _ => rolled.map_or(unit.strength.to_string(), |it| self.voice.open_number(it)).into(),
        };
        cells.push(if alike.len() > 1 { strength.with(Span::LineBreak).aside("each") } else { strength });
        let own = (1..=MOST_BOXES).contains(&unit.strength).then_some((unit.strength, 0));
        let counters = self.counters.iter().map(|&counter| counter_boxes(setup, id, counter));
        let boxes = self.takes_losses.then_some(own).into_iter().chain(counters);
        cells.extend(boxes.map(|boxes| boxes.map(|it| self.boxes(&labels, it)).unwrap_or_default()));
        Row::Cells(cells)
    }

    /// A set after each label.
    fn boxes(&self, labels: &[Text], (count, ticked): (u32, u32)) -> Text {
        let across = match count {
            _ if self.has_room_for_twenty => 20,
            11..=15 | 21..=30 => 15,
            _ => 10,
        };
        let set = |label: &Text| label.clone().with(Span::Boxes { count, ticked, across });
        stacked(labels.chunks(if count == 1 { 4 } else { 1 }).map(|line| run_on(line.iter().map(set))))
    }

    /// "Commander: vigor +1, with the Grenadiers", then its other stats and its notes.
    fn description(&self, id: UnitId, skips_type: bool) -> Text {
        let setup = self.voice.setup;
        let (unit, rules) = (&setup.units[id], &setup.rules);
        let troop = &rules.troops[unit.troop];
        let is_unboxed = |&&(counter, value): &&(CounterId, i32)| {
            value != 0
                && !stands_in(setup, rules.counters[counter].provenance.book)
                && counter_boxes(setup, id, counter).is_none()
        };
        let counters = unit.counters.iter().filter(is_unboxed).map(|&(counter, value)| {
            let counter = &rules.counters[counter];
            let sign = if counter.least < 0 && value > 0 { "+" } else { "" };
            format!("{}\u{a0}{sign}{}", counter.title.to_lowercase(), number(value.into()))
        });
        let host = unit.with.map(|host| format!("with {}", self.voice.unit(host)));
        // A word that the type's title has already is not said twice.
        let mut ratings = ratings(setup, unit);
        let in_title = format!(" {} ", troop.title.to_lowercase());
        ratings.retain(|rating| {
            let word = rating.to_lowercase();
            !["", "s", "men"].iter().any(|end| in_title.contains(&format!(" {word}{end} ")))
        });
        let details: Vec<String> = ratings.into_iter().chain(counters).collect();
        let kind = (!skips_type).then(|| troop.title.clone());
        let kind: Vec<String> = kind.into_iter().chain(nonempty(details).map(|it| it.join(", "))).collect();
        let kind: Vec<String> = nonempty(kind).map(|it| it.join(": ")).into_iter().chain(host).collect();
        let kind = Text::from(capitalised(&kind.join(", ")));
        let stats = stats_of(setup, id).into_iter().filter(|stat| !self.stats.contains(&stat.label.as_str()));
        let notes = unit.notes.iter().map(|note| reference::filled(self.voice, troop.provenance.book, note));
        let remarks = stats.map(|stat| format!("{}: {}", stat.label, stat.value)).chain(notes);
        match nonempty(remarks.map(|remark| sentence(&remark)).collect()) {
            Some(remarks) if kind.is_empty() => Text::new().aside(remarks.join(" ")),
            Some(remarks) if self.is_crowded => kind.plain(". ").plain(remarks.join(" ")),
            Some(remarks) => kind.with(Span::LineBreak).aside(remarks.join(" ")),
            None => kind,
        }
    }
}

fn stacked(lines: impl IntoIterator<Item = Text>) -> Text {
    lines.into_iter().reduce(|all, next| all.with(Span::LineBreak).then(next)).unwrap_or_default()
}

/// Whether anything in the rules lowers a unit's strength, short of removing it.
fn takes_losses(rules: &Rules) -> bool {
    let mut does = rules.phases.iter().any(|phase| phase.fight == Some(Fight::Duels));
    for steps in rules.all_steps() {
        Step::walk(steps, &mut |step| does |= matches!(step, StepKind::Do(Effect::Lose(..))));
    }
    does
}

/// Without its number, if it is one of a `count`.
pub(super) fn shared_title(unit: &Unit) -> &str {
    unit.batch.as_ref().map_or(&unit.title, |(_, title)| title)
}
