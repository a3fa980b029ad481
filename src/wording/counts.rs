//! Counts of units and of losses: "at least 2 of your 3 camel strings".

use std::collections::BTreeSet;

use super::clause::{Clause, Subject};
use super::condition::Bound;
use super::{Voice, leads_off};
use crate::english::{is_plural, listed, noun_of, number, plural};
use crate::rules::{Comparison, Description, Expr, ForceId, Measure, PlaceId, SideId, UnitId};
use crate::setup::Settles;

/// Nouns for bodies of troops that cannot be counted one by one.
const UNCOUNTED: &[&str] = &["horse", "foot", "militia", "baggage", "half"];

/// What is counted of a force's units.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Exited,
    Captured,
    Lost,
    Standing,
    Inside(PlaceId),
    Fitting(Description, Option<PlaceId>),
}

fn state_of(measure: Measure) -> Option<(State, ForceId)> {
    match measure {
        Measure::Exited(force) => Some((State::Exited, force)),
        Measure::Captured(force) => Some((State::Captured, force)),
        Measure::Lost(force) => Some((State::Lost, force)),
        Measure::Standing(force) => Some((State::Standing, force)),
        Measure::Inside(force, place) => Some((State::Inside(place), force)),
        Measure::Count(force, description, place) => Some((State::Fitting(description, place), force)),
        Measure::Losses(_)
        | Measure::Holds(..)
        | Measure::Controls(..)
        | Measure::Broken(_)
        | Measure::Score(_)
        | Measure::Strength(_)
        | Measure::ExitedStrength(_)
        | Measure::Removed(_) => None,
    }
}

/// The units of one or more forces of a side, as far as the reader knows them.
struct Herd {
    side: SideId,
    units: Vec<UnitId>,
    exits: BTreeSet<PlaceId>,
    /// Whether the reader may know how many there are.
    is_known: bool,
    /// What one of them is called, if they are all called alike and nothing else is.
    noun: Option<String>,
    /// None for a whole side.
    name: Option<String>,
}

/// "at least 2", "none", "all 3".
fn quantity(bound: Bound, total: Option<usize>) -> String {
    let Bound { comparison, limit } = bound.on_whole_numbers();
    match comparison {
        Comparison::Equal | Comparison::AtMost if limit == 0.0 => "none".to_owned(),
        Comparison::NotEqual if limit == 0.0 => "at least 1".to_owned(),
        Comparison::Equal | Comparison::AtLeast if total == Some(2) && limit == 2.0 => "both".to_owned(),
        Comparison::Equal | Comparison::AtLeast if total.is_some_and(|total| limit == total as f64) => {
            format!("all {limit}")
        }
        // To a reader who does not know the total, "exactly" would hint that there are more.
        Comparison::Equal if total.is_none() => number(limit),
        Comparison::NotEqual => format!("any number but {}", number(limit)),
        Comparison::Equal
        | Comparison::Less
        | Comparison::AtMost
        | Comparison::Greater
        | Comparison::AtLeast => format!("{} {}", Bound { comparison, limit }.words(), number(limit)),
    }
}

fn is_all(quantity: &str) -> bool {
    quantity == "both" || quantity.starts_with("all")
}

/// "2 of your 3 strings", but "all 3 of your strings".
fn share(bound: Bound, total: Option<usize>, owner: &str, things: &str) -> String {
    let quantity = quantity(bound, total);
    match total {
        Some(total) if !is_all(&quantity) => {
            format!("{quantity} of {owner} {total} {things}")
        }
        _ => format!("{quantity} of {owner} {things}"),
    }
}

impl Voice<'_> {
    /// A bound on the sum of some counts, if they count the same thing of different units of one side.
    pub(super) fn count(&self, measures: &[Measure], bound: Bound) -> Option<Clause> {
        let (states, forces): (Vec<_>, Vec<_>) =
            measures.iter().map(|&measure| state_of(measure)).collect::<Option<_>>()?;
        let state = states[0];
        let herd = self.herd(&forces).filter(|_| states.iter().all(|&other| other == state))?;
        let actor = if state == State::Captured { herd.side.other() } else { herd.side };
        let party = self.party(actor);
        let (verb, tail) = match state {
            State::Exited => ("get", format!(" {}", self.way_out(&herd))),
            State::Captured => ("capture", String::new()),
            State::Lost => ("lose", String::new()),
            State::Standing => ("have", " still in play".to_owned()),
            State::Inside(place) => ("have", format!(" {}", self.within(place))),
            State::Fitting(description, _) if description.has_exited => {
                ("get", format!(" {} {}", self.way_out(&herd), self.only_those(description)))
            }
            State::Fitting(..) => ("have", format!(" {}", self.state(state, &herd))),
        };
        let is_single = (herd.is_known && herd.units.len() == 1)
            || (forces.len() == 1 && self.person(forces[0]).is_some());
        if is_single && bound.holds(0.0) != bound.holds(1.0) {
            let name = herd.name.clone().unwrap_or_else(|| self.unit(herd.units[0]));
            return Some(party.does(verb, name + &tail).denied_if(bound.holds(0.0)));
        }
        let total = herd.is_known.then_some(herd.units.len());
        let owner = match self.setup.own_side() {
            _ if actor == herd.side => party.own().to_owned(),
            None if herd.name.is_some() => "the".to_owned(),
            _ => self.party(herd.side).possessive(),
        };
        // "None of its 7" would be a roundabout way to say that a place is empty, and so would "1 of its 7".
        let amount = quantity(bound, None);
        let is_bare = matches!(state, State::Inside(_) | State::Standing | State::Fitting(..))
            && ["none", "at least 1"].contains(&&*amount);
        let some = |noun: &str| match amount.rsplit(' ').next() {
            Some("none") => format!("no {}", plural(noun)),
            Some("1") => format!("{amount} {noun}"),
            _ => format!("{amount} {}", plural(noun)),
        };
        let object = match (&herd.noun, &herd.name) {
            (Some(noun), _) if is_bare => some(noun),
            (None, None) if is_bare => some("unit"),
            (Some(noun), _) => share(bound, total, &owner, &plural(noun)),
            (None, None) => share(bound, total, &owner, "units"),
            (None, Some(name)) if total == Some(forces.len()) && forces.len() > 1 => {
                format!("{} of {name}", quantity(bound, total))
            }
            (None, Some(name)) if herd.is_known && !is_bare => match quantity(bound, total) {
                all if is_all(&all) => format!("{all} units of {name}"),
                _ => share(bound, total, "the", &format!("units of {name}")),
            },
            (None, Some(name)) => format!("{} of {name}", some("unit")),
        };
        Some(party.does(verb, object + &tail))
    }

    /// "figures", or whatever else the force counts its strength in.
    fn strength_noun(&self, force: ForceId, is_one: bool) -> String {
        let setup = self.setup;
        let words =
            setup.counted(force).filter_map(|unit| setup.rules.strength_word(setup.units[unit].words));
        let words: BTreeSet<&str> =
            words.map(|word| if is_one { &*word.singular } else { &*word.plural }).collect();
        match is_one {
            _ if !words.is_empty() => listed(words, "or"),
            true => "strength point".to_owned(),
            false => "strength points".to_owned(),
        }
    }

    /// "your figures", "figures of the convoy".
    pub(super) fn strength_of(&self, force: ForceId) -> String {
        let noun = self.strength_noun(force, false);
        match self.is_whole_side(force) {
            true => format!("{} {noun}", self.party(self.setup.forces[force].side).possessive()),
            false => format!("{noun} of {}", self.force(force)),
        }
    }

    /// "at least 12 figures of the convoy"
    fn so_strong(&self, force: ForceId, bound: Bound) -> String {
        let amount = quantity(bound, None);
        let noun = self.strength_noun(force, amount.rsplit(' ').next() == Some("1"));
        let whose =
            if self.is_whole_side(force) { String::new() } else { format!(" of {}", self.force(force)) };
        format!("{} {noun}{whose}", if amount == "none" { "no" } else { &amount })
    }

    pub(super) fn strength_left(&self, force: ForceId, bound: Bound) -> Clause {
        self.party(self.setup.forces[force].side).does("have", self.so_strong(force, bound) + " left")
    }

    pub(super) fn strength_away(&self, force: ForceId, bound: Bound) -> Clause {
        let rest = format!("{} {}", self.so_strong(force, bound), self.way_out_of(force));
        self.party(self.setup.forces[force].side).does("get", rest)
    }

    pub(super) fn way_out_of(&self, force: ForceId) -> String {
        self.herd(&[force]).map(|herd| self.way_out(&herd)).unwrap_or_default()
    }

    /// What a count counts, and in what state: "your camel strings" and "captured".
    pub(super) fn tally(&self, measure: Measure) -> Option<(String, String)> {
        let (state, force) = state_of(measure)?;
        let herd = self.herd(&[force])?;
        let owner = self.party(herd.side).possessive();
        let units = match (&herd.noun, &herd.name) {
            (Some(noun), _) if self.setup.own_side().is_none() => format!("the {}", plural(noun)),
            (Some(noun), _) => format!("{owner} {}", plural(noun)),
            (None, None) => format!("{owner} units"),
            (None, Some(name)) => format!("the units of {name}"),
        };
        Some((units, self.state(state, &herd)))
    }

    /// What earns points for each time that it is counted: "each of your 4 camel strings captured".
    pub(super) fn each_of(&self, measure: Measure) -> Option<String> {
        if let Measure::Strength(force) | Measure::ExitedStrength(force) = measure {
            let state =
                measure.exits_of().map_or("left".to_owned(), |it| format!("brought {}", self.way_out_of(it)));
            return Some(match self.is_whole_side(force) {
                true => format!("each of {} {state}", self.strength_of(force)),
                false => format!("each {} of {} {state}", self.strength_noun(force, true), self.force(force)),
            });
        }
        let (state, force) = state_of(measure)?;
        let herd = self.herd(&[force])?;
        let owner = self.party(herd.side).possessive();
        let unit = match (&herd.noun, &herd.name) {
            (_, Some(name)) if herd.is_known && herd.units.len() == 1 => format!("{name}, if"),
            (Some(noun), _) => format!("each {noun}"),
            (None, None) => format!("each of {owner} units"),
            (None, Some(name)) => format!("each unit of {name}"),
        };
        Some(format!("{unit} {}", self.state(state, &herd)))
    }

    fn state(&self, state: State, herd: &Herd) -> String {
        match state {
            State::Exited => format!("brought {}", self.way_out(herd)),
            State::Captured => "captured".to_owned(),
            State::Lost => "lost".to_owned(),
            State::Standing => "still in play".to_owned(),
            State::Inside(place) => self.within(place),
            State::Fitting(description, place) => {
                let state = match place {
                    _ if description.has_exited => self.state(State::Exited, herd),
                    Some(place) => self.within(place),
                    None => "on the table".to_owned(),
                };
                format!("{state} {}", self.only_those(description))
            }
        }
    }

    fn only_those(&self, description: Description) -> String {
        let words = description.words().iter().map(|&word| self.setup.rules.words[word].printed());
        let denial = match description.words().len() {
            _ if !description.is_denied => "",
            1 => "not ",
            2 => "not both ",
            _ => "not all of ",
        };
        format!("(counting only those that are {denial}{})", listed(words, "and"))
    }

    /// "(you hold the mill; the bridge is burning)"
    pub(super) fn these(&self, conditions: &[&Expr]) -> String {
        format!("({})", conditions.iter().map(|it| self.condition(it)).collect::<Vec<_>>().join("; "))
    }

    /// A bound on how many of the conditions hold.
    pub(super) fn so_many_of(&self, conditions: &[&Expr], bound: Bound) -> Clause {
        let amount = quantity(bound, Some(conditions.len()));
        let held = |condition: &&Expr| {
            let Expr::Measure(measure @ (Measure::Holds(side, place) | Measure::Controls(side, place))) =
                **condition
            else {
                return None;
            };
            Some((
                (side, if matches!(measure, Measure::Holds(..)) { "hold" } else { "control" }),
                self.place(place),
            ))
        };
        if let Some(places) = conditions.iter().map(held).collect::<Option<Vec<_>>>()
            && places.iter().all(|(deed, _)| *deed == places[0].0)
        {
            let (side, verb) = places[0].0;
            return self
                .party(side)
                .does(verb, format!("{amount} of {}", listed(places.into_iter().map(|it| it.1), "and")));
        }
        let verb = if amount == "none" || amount.ends_with(" 1") { "is" } else { "are" };
        Clause::Whole(format!("{amount} of these {verb} true {}", self.these(conditions)))
    }

    fn way_out(&self, herd: &Herd) -> String {
        let exits = &herd.exits;
        if exits.is_empty() {
            return "to safety".to_owned();
        }
        let way = if exits.iter().all(|&exit| leads_off(self.setup, exit)) { "off by" } else { "safely to" };
        format!("{way} {}", listed(exits.iter().map(|&exit| self.place(exit)), "or"))
    }

    pub(super) fn losses(&self, force: ForceId, bound: Bound) -> Clause {
        let setup = self.setup;
        let party = match self.force(force) {
            _ if self.is_whole_side(force) => self.party(setup.forces[force].side),
            name => Subject::new(&name, is_plural(&name)),
        };
        match (bound.comparison, bound.limit) {
            (Comparison::Equal | Comparison::AtMost, 0.0) => return party.does("take", "no losses"),
            (Comparison::Equal | Comparison::AtLeast, 100.0) => {
                return party.does("lose", format!("all {} strength", party.own()));
            }
            _ => {}
        }
        let fighting: Vec<UnitId> =
            setup.counted(force).filter(|&unit| setup.roster_world().is_fighting(unit)).collect();
        let total: u32 = fighting.iter().map(|&unit| setup.units[unit].strength).sum();
        let percent = format!("{} {}%", bound.words(), number(bound.limit));
        let count = Bound { limit: bound.limit * f64::from(total) / 100.0, ..bound };
        let is_exact = matches!(bound.comparison, Comparison::Equal | Comparison::NotEqual);
        let is_open = setup.decisions.ids().any(|id| {
            setup.shapes_deployment(id) || matches!(setup.decisions[id].settles, Settles::Forces(_))
        });
        if setup.glimpse(force).is_some() || is_open || total < 2 || (is_exact && count.limit.fract() != 0.0)
        {
            return party.does("lose", format!("{percent} of {} strength", party.own()));
        }
        let words = fighting.iter().filter_map(|&unit| setup.rules.strength_word(setup.units[unit].words));
        let words: BTreeSet<&str> = words.map(|word| &*word.plural).collect();
        if words.len() > 1 {
            let (count, things) = (count.on_whole_numbers(), listed(words, "and"));
            let count = format!("{} {} of {total}", count.words(), number(count.limit));
            let rest = format!("{percent} of {} strength ({count}, counting {things} alike)", party.own());
            return party.does("lose", rest);
        }
        let things = words.first().copied().unwrap_or("strength points");
        party.does("lose", format!("{} ({percent})", share(count, Some(total as usize), party.own(), things)))
    }

    fn herd(&self, forces: &[ForceId]) -> Option<Herd> {
        let side = self.setup.forces[forces[0]].side;
        let units: Vec<UnitId> = forces.iter().flat_map(|&force| self.setup.counted(force)).collect();
        let is_distinct = units.iter().collect::<BTreeSet<_>>().len() == units.len();
        if !is_distinct || forces.iter().any(|&force| self.setup.forces[force].side != side) {
            return None;
        }
        let glimpses = || forces.iter().filter_map(|&force| self.setup.glimpse(force));
        let is_known = glimpses().next().is_none();
        let exits = units.iter().flat_map(|&unit| self.setup.exits_of(unit));
        let exits = exits.chain(glimpses().flat_map(|glimpse| &glimpse.exits)).copied().collect();
        let mut names: Vec<String> = forces.iter().map(|&force| self.force(force)).collect();
        names.dedup();
        let name = (!self.is_whole_side(forces[0])).then(|| listed(names, "and"));
        let noun = match forces {
            _ if name.is_none() => None,
            _ if forces.iter().all(|&force| self.setup.counted(force).next().is_some()) => {
                self.shared_noun(&units)
            }
            &[force] if !is_known => self.noun_in_title(force),
            _ => None,
        };
        Some(Herd { side, units, exits, is_known, noun, name })
    }

    /// The words that all their titles end in, where no other unit that the reader sees has them.
    fn shared_noun(&self, units: &[UnitId]) -> Option<String> {
        let title = |id: UnitId| {
            let unit = &self.setup.units[id];
            self.lowered(unit.batch.as_ref().map_or(&unit.title, |(_, title)| title))
        };
        let ends_in = |title: &str, noun: &str| title == noun || title.ends_with(&format!(" {noun}"));
        let first = title(*units.first()?);
        let first = first.strip_prefix("the ").unwrap_or(&first);
        let mut endings =
            [0].into_iter().chain(first.match_indices(' ').map(|(at, _)| at + 1)).map(|at| &first[at..]);
        let noun = endings.find(|noun| units.iter().all(|&unit| ends_in(&title(unit), noun)))?;
        let mut others = self.setup.units.ids().filter(|unit| !units.contains(unit));
        (is_countable(noun) && !others.any(|other| ends_in(&title(other), noun))).then(|| noun.to_owned())
    }

    /// "flour wagon", from the title of a group that the reader knows only by name: the plural of a troop type.
    fn noun_in_title(&self, force: ForceId) -> Option<String> {
        let title = self.lowered(&self.setup.forces[force].title);
        let noun = title.strip_prefix("the ").unwrap_or(&title).strip_suffix('s')?;
        self.setup.rules.troops.iter().any(|troop| troop.name == noun_of(noun)).then(|| noun.to_owned())
    }
}

fn is_countable(title: &str) -> bool {
    let noun = noun_of(title);
    let is_collective = noun.ends_with("ry") && noun != "battery";
    noun.chars().all(|letter| letter.is_ascii_lowercase())
        && !is_plural(title)
        && !is_collective
        && !UNCOUNTED.contains(&noun)
}
