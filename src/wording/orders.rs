//! What a group is told: where and when it starts, what holds it, and where it goes.

use super::dice::{a_die, by_faces};
use super::{Voice, leads_off, length};
use crate::document::Text;
use crate::english::{counted, direction, listed, sentence};
use crate::rules::{DecisionId, Expr, GroupId, PlaceId, SideId, UnitId};
use crate::setup::{Arrival, ArrivalStep, Deployment, Entry, Plan, Start, Timing};
use crate::setup::{Lots, Odds, Settles};

impl Voice<'_> {
    /// A sentence for each statement written in the group itself, but for its plan.
    pub(crate) fn orders(&self, id: GroupId) -> Vec<Text> {
        let group = &self.setup.groups[id];
        let side = group.side;
        let first_turn = (!self.is_timed(id)).then(|| self.own_turn(side, 1));
        let has_later_waves = first_turn.is_some() && self.has_own_times(id);
        let arrival = group
            .arrival
            .as_ref()
            .map(|arrival| self.worded(arrival, |arrival| self.for_side(side).arrival(id, arrival)));
        let start = group.start.as_ref().map(|start| {
            self.worded(start, |start| match start {
                Start::Deploy(deployment) if self.starts_as_drawn(id) => {
                    format!("Start {}, as shown on the map.", self.within_any_of(&deployment.places))
                }
                Start::Deploy(deployment) => self.deployment(deployment),
                Start::Enter(entry) if has_later_waves => {
                    let turn = self.setup.turn_in_words(self.own_turn(side, 1));
                    format!(
                        "{} Those with no time of their own arrive on {turn}.",
                        self.entry(id, entry, None)
                    )
                }
                Start::Enter(entry) => self.entry(id, entry, first_turn),
            })
        });
        let hidden = group.hidden.as_ref().map(|hidden| {
            self.worded(hidden, |&is_hidden| if is_hidden { "Hidden." } else { "Not hidden." }.to_owned())
        });
        let stay = group.stay.as_ref().map(|stay| {
            self.worded(stay, |&stays| {
                if stays { "May not move by choice." } else { "Free to move." }.to_owned()
            })
        });
        let held = group
            .held_until
            .as_ref()
            .map(|held| self.worded(held, |until| self.for_side(side).hold(id, until)));
        let exit = group.exit.as_ref().map(|exit| self.worded(exit, |places| self.exit(places)));
        let order = group.any_order.as_ref().map(|order| {
            self.worded(order, |()| "They march on in any order that the player likes.".to_owned())
        });
        let blinds = group.blinds.as_ref().map(|blinds| {
            self.worded(blinds, |&dummies| match dummies {
                0 => "On blinds, one for each unit.".to_owned(),
                _ => format!("On blinds: one for each unit, and {}.", counted(dummies, "dummy")),
            })
        });
        [arrival, start, order, blinds.or(hidden), stay, held, exit].into_iter().flatten().collect()
    }

    /// Whether the group has one place to deploy in, and the author has placed every unit that it is for.
    pub(crate) fn starts_as_drawn(&self, id: GroupId) -> bool {
        let setup = self.setup;
        let is_its = |&unit: &UnitId| {
            setup.units[unit].with.is_none()
                && matches!(setup.start_of(unit), Some((giver, Start::Deploy(it))) if giver == id && it.places.len() == 1)
        };
        let mut units = setup.units.ids().filter(is_its).peekable();
        setup.groups[id].start.as_ref().is_some_and(|it| it.printed.is_none())
            && units.peek().is_some()
            && units.all(|unit| setup.units[unit].position.is_some_and(|it| it.fixed))
    }

    /// What the group is meant to do, unless that would tell of troops that the reader does not know.
    pub(crate) fn task(&self, id: GroupId) -> Option<Text> {
        let plan = self.setup.groups[id].plan.as_ref()?;
        let is_hidden = |force| self.setup.glimpse(force).is_some_and(|glimpse| glimpse.is_hidden);
        if matches!(plan.rule, Plan::Attack(force) if is_hidden(force) && plan.printed.is_none()) {
            return None;
        }
        Some(self.worded(plan, |plan| match *plan {
            Plan::Hold(place) => format!("To hold {}.", self.place(place)),
            Plan::Take(place) => format!("To take {}.", self.place(place)),
            Plan::Attack(force) => format!("To attack {}.", self.force(force)),
            Plan::Escort(force) => format!("To escort {}.", self.force(force)),
            Plan::Exit => "To get through.".to_owned(),
        }))
    }

    /// Whether an `arrive` applies to all that enter with the group.
    pub(crate) fn is_timed(&self, id: GroupId) -> bool {
        let setup = self.setup;
        let is_within = |inner: GroupId, outer: GroupId| setup.lineage(inner).any(|group| group == outer);
        let mut timed = setup.groups.entries().filter(|(_, group)| group.arrival.is_some());
        let is_own = |unit: UnitId| setup.entry_of(unit).is_some_and(|(group, _)| group == id);
        timed.any(|(group, _)| is_within(id, group))
            || setup.units.ids().filter(|&unit| is_own(unit)).all(|unit| setup.arrival_of(unit).is_some())
    }

    /// Whether some that enter with the group have an `arrive`.
    pub(crate) fn has_own_times(&self, id: GroupId) -> bool {
        let setup = self.setup;
        let is_own = |unit: UnitId| setup.entry_of(unit).is_some_and(|(group, _)| group == id);
        setup.units.ids().any(|unit| is_own(unit) && setup.arrival_of(unit).is_some())
    }

    /// The steps of an arrival that can be reached, by the turn that each is taken in, with only the rolls that can fail.
    pub(crate) fn tries(&self, side: SideId, timing: &Timing) -> Option<Vec<ArrivalStep>> {
        let steps = match timing {
            Timing::Steps(steps) => steps.clone(),
            Timing::From { turn, chance } if chance.is_certain() => {
                vec![ArrivalStep { turn: *turn, chance: None }]
            }
            Timing::From { .. } => return None,
            Timing::When(condition) => {
                vec![ArrivalStep { turn: self.for_side(side).first_turn_of(condition)?, chance: None }]
            }
        };
        let mut tries: Vec<_> = (steps.iter())
            .map(|step| ArrivalStep {
                turn: self.own_turn(side, step.turn),
                chance: step.chance.filter(|chance| !chance.is_certain()),
            })
            .collect();
        tries.truncate(
            tries.iter().position(|step| step.chance.is_none()).map_or(tries.len(), |sure| sure + 1),
        );
        Some(tries)
    }

    /// The side's first turn that is not before `turn`.
    pub(crate) fn own_turn(&self, side: SideId, turn: u32) -> u32 {
        turn + u32::from(!self.setup.is_turn_of(side, turn) && !self.setup.is_first_open())
    }

    pub(crate) fn any_of(&self, places: &[PlaceId]) -> String {
        listed(places.iter().map(|&place| self.place(place)), "or")
    }

    pub(crate) fn within_any_of(&self, places: &[PlaceId]) -> String {
        listed(places.iter().map(|&place| self.within(place)), "or")
    }

    /// With its edge, if it is a road or the like that meets more than one.
    fn way_in(&self, id: PlaceId) -> String {
        let place = &self.setup.places[id];
        let is_ground = place.kind().is_some();
        match &place.shape.edge_spans(&self.setup.table)[..] {
            [(edge, ..), others @ ..] if is_ground && others.iter().any(|(other, ..)| other != edge) => {
                format!("{} at the {} edge", self.place(id), edge.name())
            }
            _ => self.place(id),
        }
    }

    fn as_chosen(&self) -> &'static str {
        if self.setup.own_side().is_some() { ", as you choose" } else { ", as the player chooses" }
    }

    fn deployment(&self, deployment: &Deployment) -> String {
        if let Some(edge) = deployment.off {
            let edge = edge.name();
            return format!(
                "Off the table, to the {edge}: they may fire from any point of that edge, and cannot be reached."
            );
        }
        let near = deployment.near.map(|near| {
            format!("within {} of {}", length(self.setup, near.distance), self.force(near.force))
        });
        let choice = if deployment.places.len() > 1 { self.as_chosen() } else { "" };
        let facing = deployment.facing.map(|bearing| format!(", facing {}", direction(bearing)));
        let apart =
            deployment.from_enemy.map(|gap| format!(", at least {} from any enemy", length(self.setup, gap)));
        let details = facing.unwrap_or_default() + &apart.unwrap_or_default();
        let zones = (!deployment.places.is_empty()).then(|| self.within_any_of(&deployment.places) + choice);
        format!("Deploy {}{details}.", zones.into_iter().chain(near).collect::<Vec<_>>().join(", "))
    }

    fn entry(&self, group: GroupId, entry: &Entry, turn: Option<u32>) -> String {
        let when = turn.map(|turn| format!(" on {}", self.setup.turn_in_words(turn))).unwrap_or_default();
        let lots = Lots::of(entry.choices.iter().map(|choice| &choice.odds));
        let way =
            |place| if entry.appears { self.within(place) } else { format!("by {}", self.way_in(place)) };
        let ways = || entry.choices.iter().map(|choice| way(choice.place));
        let (order, verb) = if entry.appears { ("Appear", "appear") } else { ("Enter", "enter") };
        let mut open = ways().zip(&lots.faces).filter(|(_, faces)| !faces.is_empty());
        let each = match self.setup.lineage(group).find_map(|it| self.setup.groups[it].arrival.as_ref()) {
            Some(arrival) if arrival.rule.singly => " for each unit",
            _ if entry.each => " for each formation",
            Some(arrival) if arrival.rule.each => " once for them all",
            _ => "",
        };
        match (open.next(), open.next()) {
            (Some((only, _)), None) => format!("{order}{when} {only}."),
            _ if entry.choices[0].odds == Odds::Chosen => {
                format!("{order}{when} {}{}{each}.", listed(ways(), "or"), self.as_chosen())
            }
            _ => format!("Roll {}{each}: they {verb}{when} {}.", a_die(&lots), by_faces(&lots, ways())),
        }
    }

    /// The turn of one step of a group's `arrive`, if it is left to a roll or a choice.
    pub(crate) fn open_arrival(&self, group: GroupId, step: usize) -> Option<DecisionId> {
        self.setup.arrival_decision(group, |roller| Settles::ArrivalTurn(roller, step))
    }

    /// Each turn on which the group may come and what it needs then, where there are several rolls to make.
    pub(crate) fn arrival_rolls(&self, group: GroupId, arrival: &Arrival) -> Option<Vec<ArrivalStep>> {
        let tries = self.tries(self.setup.groups[group].side, &arrival.timing)?;
        let is_open = (0..tries.len()).any(|step| self.open_arrival(group, step).is_some())
            || self.setup.arrival_decision(group, Settles::ArrivalDelay).is_some();
        (tries.len() > 1 && arrival.delay == 0 && !is_open).then_some(tries)
    }

    fn arrival(&self, group: GroupId, arrival: &Arrival) -> String {
        let side = self.setup.groups[group].side;
        let turn = |step, fixed| match self.open_arrival(group, step) {
            Some(id) => self.open_turn(id),
            None => self.setup.turn_in_words(self.own_turn(side, fixed)),
        };
        let delay = match self.setup.arrival_decision(group, Settles::ArrivalDelay) {
            Some(id) => Some(format!("{} turns", self.open_number(id))),
            None => (arrival.delay > 0).then(|| counted(arrival.delay, "turn")),
        };
        let tries = self.tries(side, &arrival.timing).filter(|_| delay.is_none());
        let is_diced = self.open_arrival(group, 0).is_some()
            || tries.as_ref().is_none_or(|tries| tries.iter().any(|step| step.chance.is_some()));
        let timing = match (&arrival.timing, tries) {
            _ if let Some(rolls) = self.arrival_rolls(group, arrival) => {
                format!("roll to arrive from {}, as in the table below", turn(0, rolls[0].turn))
            }
            (Timing::When(condition), None) => {
                let when =
                    delay.map_or("when".to_owned(), |delay| format!("{delay} after the turn in which"));
                format!("arrive {when} {}", self.condition(condition))
            }
            (Timing::From { turn: first, chance }, None) => {
                let turns = match (self.setup.rules.sequence.alternating, self.setup.own_side()) {
                    (false, _) => "at the start of each turn",
                    (true, Some(_)) => "as each of your turns begins",
                    (true, None) => "as each of their turns begins",
                };
                format!("from {}, roll {turns}: they arrive with {}", turn(0, *first), chance.in_words())
            }
            (_, tries) => self.arrival_steps(&tries.unwrap_or_default(), turn),
        };
        let call = if arrival.is_called {
            " They may wait off the table from then on, until their player calls for them."
        } else {
            ""
        };
        sentence(&timing)
            + if arrival.each && is_diced { " Each formation rolls for itself." } else { "" }
            + match (arrival.singly, is_diced) {
                (false, _) => "",
                (true, true) => {
                    " They come one unit at a time, in the order listed: go on in the same way each turn for the next."
                }
                (true, false) => " They come one unit a turn, in the order listed.",
            }
            + call
    }

    fn arrival_steps(&self, steps: &[ArrivalStep], turn: impl Fn(usize, u32) -> String) -> String {
        let tries = steps.iter().enumerate().map(|(index, step)| {
            let turn = turn(index, step.turn);
            match step.chance {
                Some(chance) => format!("on {turn} with a roll of {}", chance.in_words()),
                None if index == 0 => format!("on {turn}"),
                None => format!("on {turn} without a roll"),
            }
        });
        let tries: Vec<String> = tries.collect();
        let may_fail = steps.last().is_some_and(|step| step.chance.is_some());
        let never = if may_fail { "; or else not at all" } else { "" };
        match &tries[..] {
            [first, second, rest @ ..] => {
                let rest: String = rest.iter().map(|next| format!("; or {next}")).collect();
                format!("arrive {first}; failing that, {second}{rest}{never}")
            }
            _ => format!("arrive {}{never}", tries.concat()),
        }
    }

    fn hold(&self, group: GroupId, until: &Expr) -> String {
        let open = self.setup.decision_of(&Settles::HeldUntil(group)).map(|id| self.open_turn(id));
        let (setup, side) = (self.setup, self.setup.groups[group].side);
        let fixed = || self.first_turn_of(until).map(|turn| setup.turn_in_words(self.own_turn(side, turn)));
        let until = open.or_else(fixed).unwrap_or_else(|| self.condition(until));
        let is_its = |&unit: &UnitId| setup.lineage(setup.units[unit].group).any(|it| it == group);
        let fights = setup.units.ids().filter(is_its).any(|unit| setup.roster_world().is_fighting(unit));
        format!("May not move{} until {until}.", if fights { " or charge" } else { "" })
    }

    pub(crate) fn exit(&self, places: &[PlaceId]) -> String {
        if places.iter().all(|&place| leads_off(self.setup, place)) {
            format!("Leave the table by {}.", self.any_of(places))
        } else {
            format!("Safe, and out of play, on reaching {}.", self.any_of(places))
        }
    }
}
