//! From a setup to its stored form.

mod decisions;
mod places;

use super::FORMAT;
use super::format::{self, Aim, Number, StoredSetup};
use crate::check::scenario::spelt_out;
use crate::check::{constant_text, expression_text};
use crate::geometry::{Edge, MILLIMETRE, Point};
use crate::rules::{BookKind, Chance, GroupId, PlaceId, Role, SideId, Stat, UnitId};
use crate::setup::Settles;
use crate::setup::{
    Arrival, Group, Measuring, Odds, PlaceRole, Plan, ScoreLine, ScoreRule, Setup, Start, Timing, Unit,
    VictoryLine, Worded,
};

impl StoredSetup {
    pub(crate) fn of(setup: &Setup) -> Self {
        let (saver, heading, turns) = (Saver(setup), setup.heading.clone(), &setup.turns);
        let places = |wanted: fn(&PlaceRole) -> bool| {
            setup
                .places
                .iter()
                .filter(|place| wanted(&place.role))
                .map(|place| places::place(setup, place))
                .collect()
        };
        Self {
            format: FORMAT,
            title: setup.title.clone(),
            variant: setup.variant.clone().map(|it| format::Variant { id: it.name, title: it.title }),
            date: heading.date,
            place: heading.place,
            author: heading.author,
            sources: heading.sources,
            system: heading.system,
            scale: heading.scale,
            clock: heading
                .clock
                .map(|clock| format::Clock { start: clock.time_of(1), minutes_a_turn: clock.minutes_a_turn }),
            background: heading.background,
            aftermath: heading.aftermath,
            design_notes: heading.design_notes,
            markdown: heading.is_markdown,
            logo: heading.logo,
            pictures: (heading.images.into_iter())
                .map(|(path, image)| format::Picture { path, base64: image.in_base_64() })
                .collect(),
            table: format::Table { width_mm: mm(setup.table.width), depth_mm: mm(setup.table.depth) },
            measure: match setup.measuring {
                Measuring::Inches => format::Measure::In,
                Measuring::Centimetres => format::Measure::Cm,
                Measuring::BaseWidths => format::Measure::Bw,
            },
            base_width_mm: mm(setup.base_width),
            grid: setup.grid.map(|grid| format::Grid {
                square_mm: mm(grid.square),
                letters_from: edge(grid.letters_from),
                numbers_from: edge(grid.numbers_from),
            }),
            turns: format::Turns {
                count: turns.rule.count,
                rolled: saver.rolled(setup.decision_of(&Settles::Turns)),
                up_to: turns.rule.up_to.map(|(turn, chance)| {
                    roll(turn, saver.rolled(setup.decision_of(&Settles::LastTurn)), Some(chance))
                }),
                printed: turns.printed.clone(),
            },
            first: saver.side(setup.first),
            first_diced: saver.first_diced(),
            decisions: saver.decisions(),
            params: each(&setup.params, |it| format::Param {
                id: it.name.clone(),
                value: constant_text(it.value),
            }),
            facts: each(&setup.facts, |it| format::Fact {
                id: it.name.clone(),
                title: it.title.clone(),
                value: it.value,
            }),
            specials: each(&setup.specials, |it| format::Special {
                title: it.title.clone(),
                text: it.text.clone(),
                side: it.side.map(|side| saver.side(side)),
            }),
            terrain: places(|role| matches!(role, PlaceRole::Terrain(_))),
            zones: places(|role| *role == PlaceRole::Zone),
            markers: places(|role| *role == PlaceRole::Marker),
            sides: each(&SideId::BOTH, |&side| format::Side {
                id: saver.side(side),
                home: edge(setup.sides[side].home),
            }),
            groups: setup.groups.entries().map(|(id, group)| saver.group(id, group)).collect(),
            units: setup.units.entries().map(|(id, unit)| saver.unit(id, unit)).collect(),
            scores: each(&setup.scores, |line| saver.score(line)),
            victory: each(&setup.victory, |line| saver.victory_line(line)),
            rules: saver.rules(),
        }
    }
}

fn each<T, Stored>(items: &[T], store: impl Fn(&T) -> Stored) -> Vec<Stored> {
    items.iter().map(store).collect()
}

fn mm(length: f64) -> Number {
    Number(length / MILLIMETRE)
}

fn point(point: &Point) -> format::Point {
    format::Point { x_mm: mm(point.x), y_mm: mm(point.y) }
}

fn edge(edge: Edge) -> format::Edge {
    match edge {
        Edge::North => format::Edge::North,
        Edge::East => format::Edge::East,
        Edge::South => format::Edge::South,
        Edge::West => format::Edge::West,
    }
}

fn roll(turn: u32, rolled: Option<String>, chance: Option<Chance>) -> format::Roll {
    format::Roll { turn, rolled, chance: chance.map(|chance| chance.to_string()) }
}

fn stat(stat: &Stat) -> format::Stat {
    format::Stat { label: stat.label.clone(), value: stat.value.clone() }
}

fn switch(it: &Worded<bool>) -> format::Switch {
    format::Switch { value: it.rule, printed: it.printed.clone() }
}

#[derive(Clone, Copy)]
struct Saver<'a>(&'a Setup);

impl Saver<'_> {
    fn side(self, side: SideId) -> String {
        self.0.side_group(side).name.clone()
    }

    fn place_name(self, place: PlaceId) -> String {
        self.0.places[place].name.clone()
    }

    fn group(self, id: GroupId, group: &Group) -> format::Group {
        let names = |places: &[PlaceId]| each(places, |&place| self.place_name(place));
        let (mut deploy, mut enter) = (None, None);
        match group.start.clone() {
            Some(Worded { rule: Start::Deploy(it), printed }) => {
                let (facing_deg, from_enemy_mm) = (it.facing.map(Number), it.from_enemy.map(mm));
                let within = it.near.map(|near| format::Within {
                    distance_mm: mm(near.distance),
                    of: self.0.forces[near.force].name.clone(),
                });
                let (places, off) = (names(&it.places), it.off.map(edge));
                deploy = Some(format::Deploy { places, facing_deg, from_enemy_mm, within, off, printed });
            }
            Some(Worded { rule: Start::Enter(it), printed }) => {
                let by = each(&it.choices, |choice| self.entrance(choice.place, &choice.odds));
                enter = Some(format::Enter {
                    by,
                    appears: it.appears,
                    chosen: it.choices[0].odds == Odds::Chosen,
                    each: it.each,
                    printed,
                });
            }
            None => {}
        }
        format::Group {
            id: group.name.clone(),
            title: group.title.clone(),
            parent: group.parent.map(|parent| self.0.groups[parent].name.clone()),
            deploy,
            enter,
            arrive: group.arrival.as_ref().map(|arrival| self.arrival(id, arrival)),
            any_order: group
                .any_order
                .as_ref()
                .map(|it| format::Switch { value: true, printed: it.printed.clone() }),
            exit: group.exit.as_ref().map(|it| self.exit(&it.rule, it.printed.clone())),
            stay: group.stay.as_ref().map(switch),
            held: (group.held_until.as_ref()).map(|it| format::Held {
                until: expression_text(&it.rule, self.0),
                printed: it.printed.clone(),
            }),
            hidden: group.hidden.as_ref().map(switch),
            blinds: group
                .blinds
                .as_ref()
                .map(|it| format::Blinds { dummies: it.rule, printed: it.printed.clone() }),
            goals: each(&group.goals, |it| format::Goal {
                title: it.rule.title.clone(),
                condition: expression_text(&it.rule.condition, self.0),
                printed: it.printed.clone(),
            }),
            plan: group.plan.as_ref().map(|plan| self.plan(plan)),
            player: group.player.clone(),
            briefing: group.briefing.clone(),
            stats: each(&group.stats, stat),
            notes: group.notes.clone(),
        }
    }

    fn entrance(self, place: PlaceId, odds: &Odds) -> format::Entrance {
        let (percent, faces) = decisions::odds(odds);
        format::Entrance { place: self.place_name(place), percent, faces }
    }

    fn arrival(self, id: GroupId, Worded { rule, printed }: &Worded<Arrival>) -> format::Arrive {
        let (mut steps, mut from, mut when) = (Vec::new(), None, None);
        let rolled =
            |step| self.rolled(self.0.arrival_decision(id, |group| Settles::ArrivalTurn(group, step)));
        match &rule.timing {
            Timing::Steps(written) => {
                steps = written
                    .iter()
                    .enumerate()
                    .map(|(index, it)| roll(it.turn, rolled(index), it.chance))
                    .collect()
            }
            Timing::From { turn, chance } => from = Some(roll(*turn, rolled(0), Some(*chance))),
            Timing::When(condition) => when = Some(expression_text(condition, self.0)),
        }
        let delay_rolled = self.rolled(self.0.arrival_decision(id, Settles::ArrivalDelay));
        format::Arrive {
            steps,
            from,
            when,
            delay: rule.delay,
            delay_rolled,
            called: rule.is_called,
            one_at_a_time: rule.singly,
            each: rule.each,
            printed: printed.clone(),
        }
    }

    fn plan(self, plan: &Worded<Plan>) -> format::Plan {
        let force = |force| Some(self.0.forces[force].name.clone());
        let (to, target) = match plan.rule {
            Plan::Hold(place) => (Aim::Hold, Some(self.place_name(place))),
            Plan::Take(place) => (Aim::Attack, Some(self.place_name(place))),
            Plan::Attack(target) => (Aim::Attack, force(target)),
            Plan::Escort(target) => (Aim::Escort, force(target)),
            Plan::Exit => (Aim::Exit, None),
        };
        format::Plan { to, target, printed: plan.printed.clone() }
    }

    fn unit(self, id: UnitId, unit: &Unit) -> format::Unit {
        let rules = &self.0.rules;
        let is_detail = |role| matches!(role, Role::Choice(_) | Role::Status(_));
        let words =
            rules.words_in(unit.words).filter(|(_, word)| word.stored().is_some_and(|it| is_detail(it.role)));
        let counted_in = rules.strength_words.iter().find(|word| unit.words.meets(word.bit));
        format::Unit {
            id: unit.name.clone(),
            title: unit.title.clone(),
            side: self.side(unit.side),
            group: self.0.groups[unit.group].name.clone(),
            one_of: unit.batch.clone().map(|(id, title)| format::Count { id, title }),
            troop: rules.troops[unit.troop].name.clone(),
            leader: unit.is_leader,
            strength: unit.strength,
            rolled: self.rolled(self.0.decision_of(&Settles::Strength(id))),
            counted_in: counted_in.map(|word| word.plural.clone()),
            words: words.map(|(_, word)| word.name.clone()).collect(),
            counters: unit
                .counters
                .iter()
                .map(|&(id, value)| (rules.counters[id].name.clone(), value))
                .collect(),
            size: unit
                .size
                .map(|(frontage, depth)| format::Size { frontage_mm: mm(frontage), depth_mm: mm(depth) }),
            with: unit.with.map(|host| self.0.units[host].name.clone()),
            facing_deg: unit.facing.map(Number),
            position: unit.position.map(|it| format::Position {
                x_mm: mm(it.centre.x),
                y_mm: mm(it.centre.y),
                facing_deg: Number(it.facing),
                fixed: it.fixed,
            }),
            stats: each(&unit.stats, stat),
            notes: unit.notes.iter().skip(rules.troops[unit.troop].notes.len()).cloned().collect(),
        }
    }

    fn score(self, Worded { rule: line, printed }: &Worded<ScoreLine>) -> format::Score {
        let (per, when) = match &line.rule {
            ScoreRule::Per(count) => (Some(expression_text(count, self.0)), None),
            ScoreRule::If(condition) => (None, Some(expression_text(condition, self.0))),
        };
        let (side, points) = (self.side(line.side), Number(line.points));
        format::Score { side, points, per, when, secret: line.secret, printed: printed.clone() }
    }

    fn victory_line(self, Worded { rule: line, printed }: &Worded<VictoryLine>) -> format::VictoryLine {
        format::VictoryLine {
            winner: line.winner.map(|side| self.side(side)),
            level: line.level.clone(),
            at_once: line.at_once,
            condition: line.condition.as_ref().map(|condition| expression_text(condition, self.0)),
            secret: line.secret,
            printed: printed.clone(),
        }
    }

    fn rules(self) -> format::Rules {
        let (rules, source) = (&self.0.rules, &self.0.rules_source);
        let mut set = Vec::new();
        for param in rules.params.iter() {
            let common = (param.common != param.default).then_some((param.common, None));
            let own = SideId::BOTH.into_iter().filter(|&side| param.values[side] != param.common);
            let own = own.map(|side| (param.values[side], Some(self.side(side))));
            set.extend(common.into_iter().chain(own).map(|(value, side)| format::Setting {
                param: param.name.clone(),
                value: constant_text(value),
                side,
            }));
        }
        let options = rules.books.iter().filter(|book| book.kind == BookKind::Option);
        format::Rules {
            ruleset: rules.ruleset().map(|book| book.name.clone()).unwrap_or_default(),
            options: options.map(|book| book.name.clone()).collect(),
            set,
            declarations: source.declarations.clone(),
            terrain: spelt_out(&source.terrain).to_string(),
            files: each(&source.files, |file| spelt_out(file).to_string()),
        }
    }
}
