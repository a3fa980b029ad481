//! Each event of a game as a sentence.

mod decisions;
mod tallies;

use crate::english;
use crate::english::{capitalised, counted, is_plural, listed, sentence, uncapitalised};
use crate::geometry::Point;
use crate::resolver::{Board, Event, Gait, MeleeReport};
use crate::rules::{Action, Chance, Deed, GroupId, List, PlaceId, UnitId, WordId};
use crate::setup::Setup;
use crate::store::record::LoggedEvent;
use crate::wording::Voice;

pub(super) struct Narrator<'a> {
    voice: &'a Voice<'a>,
    setup: &'a Setup,
    /// Where each unit was last seen, so that a move can be given its direction.
    centres: List<UnitId, Point>,
    /// The unit that the last sentence began with, which the next may call "it".
    subject: Option<UnitId>,
    /// Whether the last event began a turn or a phase, and so has no consequences to run on from.
    is_fresh: bool,
    /// The unit that the present passage is about, unless it is about two.
    lone_actor: Option<UnitId>,
    /// The event of the last sentence.
    last: Option<Event>,
}

#[derive(Default)]
pub(super) struct Told {
    pub kind: &'static str,
    pub text: String,
    pub follows: bool,
    pub unit: Option<UnitId>,
    pub target: Option<UnitId>,
    pub place: Option<PlaceId>,
}

impl Told {
    fn new(kind: &'static str, text: impl AsRef<str>) -> Self {
        Self { kind, text: sentence(text.as_ref()), ..Self::default() }
    }

    fn following(self) -> Self {
        Self { follows: true, ..self }
    }

    fn against(self, target: impl Into<Option<UnitId>>) -> Self {
        Self { target: target.into(), ..self }
    }

    fn at(self, place: PlaceId) -> Self {
        Self { place: Some(place), ..self }
    }
}

impl<'a> Narrator<'a> {
    pub(super) fn new(voice: &'a Voice<'a>, board: &Board<'_>) -> Self {
        let centres = voice.setup.units.ids().map(|unit| board.unit(unit).footprint.centre).collect();
        Self {
            voice,
            setup: voice.setup,
            centres,
            subject: None,
            is_fresh: true,
            lone_actor: None,
            last: None,
        }
    }

    pub(super) fn chips(&self, chip: WordId, units: &[UnitId]) -> String {
        let names = listed(units.iter().map(|&unit| self.voice.unit(unit)), "and");
        sentence(&format!("{}: {names}", self.setup.rules.words[chip].printed()))
    }

    pub(super) fn tell(&mut self, board: &Board<'_>, event: &Event) -> Told {
        let mut told = self.word(board, event);
        let actor = told.unit.map(|unit| self.setup.host(unit));
        let is_another_matter = self.lone_actor.zip(actor).is_some_and(|(first, next)| first != next);
        told.follows &= !self.is_fresh && !is_another_matter;
        if !told.text.is_empty() {
            if !told.follows {
                self.lone_actor = actor.filter(|_| told.target.is_none());
            }
            self.last = Some(*event);
            self.is_fresh = told.kind == LoggedEvent::TURN || told.kind == LoggedEvent::PHASE;
            // After a sentence about two units, "it" could be either.
            self.subject = told.unit.filter(|_| told.target.is_none());
        }
        if *event == Event::Deployed {
            self.centres = self.setup.units.ids().map(|unit| board.unit(unit).footprint.centre).collect();
        }
        if let Event::Moved { unit, .. } | Event::Entered { unit, .. } = *event {
            self.centres[unit] = board.unit(unit).footprint.centre;
        }
        told
    }

    /// A sentence about a unit, in which an opening "was" agrees with it.
    fn deed(&self, kind: &'static str, unit: UnitId, rest: &str) -> Told {
        self.about(kind, unit, self.voice.unit(unit), rest)
    }

    /// The same, for a consequence of what was last told.
    fn sequel(&self, kind: &'static str, unit: UnitId, rest: &str) -> Told {
        let written = &self.setup.units[unit];
        let name = match self.subject {
            Some(last) if last == unit && !written.is_leader => {
                if is_plural(&written.title) { "they" } else { "it" }.to_owned()
            }
            _ => self.voice.unit(unit),
        };
        self.about(kind, unit, name, rest).following()
    }

    /// A sequel if the last sentence was about the same unit, and otherwise a new deed.
    fn next_deed(&self, kind: &'static str, unit: UnitId, rest: &str) -> Told {
        if self.subject == Some(unit) { self.sequel(kind, unit, rest) } else { self.deed(kind, unit, rest) }
    }

    fn about(&self, kind: &'static str, unit: UnitId, name: String, rest: &str) -> Told {
        let written = &self.setup.units[unit];
        let was = if is_plural(&written.title) && !written.is_leader { "were " } else { "was " };
        let rest = rest.strip_prefix("was ").map_or_else(|| rest.to_owned(), |rest| format!("{was}{rest}"));
        Told { unit: Some(unit), ..Told::new(kind, format!("{name} {rest}")) }
    }

    fn group(&self, group: GroupId) -> String {
        self.voice.group(group)
    }

    fn length(&self, length: f64) -> String {
        self.setup.length_in_words(length)
    }

    fn word(&self, board: &Board<'_>, event: &Event) -> Told {
        let (rules, voice) = (&self.setup.rules, self.voice);
        match *event {
            Event::TurnBegan { side } => {
                let whose =
                    side.map_or(String::new(), |side| format!(": {}", self.setup.side_group(side).title));
                Told {
                    kind: LoggedEvent::TURN,
                    text: capitalised(&self.setup.turn_in_words(board.turn)) + &whose,
                    ..Told::default()
                }
            }
            Event::PhaseBegan { phase } => Told {
                kind: LoggedEvent::PHASE,
                text: capitalised(&rules.phases[phase].title),
                ..Told::default()
            },
            Event::ChipTurned { unit, chip } => Told::new("chips", self.chips(chip, &[unit])),
            Event::ArrivalDecided { group, chance, comes } => {
                Told::new("arrival", self.arrival(group, chance, comes))
            }
            Event::Decided { decision, answer } => self.decision(board, decision, answer),
            Event::Deployed => Told::new("deployed", ""),
            Event::Searched { decision, side, place, is_it } => {
                let (title, not) = (voice.decision_title(decision), if is_it { "" } else { " not" });
                let text = format!(
                    "{} found that {} was{not} the place for “{title}”",
                    voice.side(side),
                    voice.place(place)
                );
                Told::new("searched", text).at(place)
            }
            Event::Called { group } => {
                let side = voice.side(self.setup.groups[group].side);
                Told::new("arrival", format!("{side} called for {}", self.group(group)))
            }
            Event::EntryDecided { group, place, is_chosen } => {
                let who =
                    if is_chosen { voice.side(self.setup.groups[group].side) } else { "the dice".to_owned() };
                Told::new("entry", format!("{who} sent {} by {}", self.group(group), voice.place(place)))
                    .at(place)
            }
            Event::Entered { unit, place } if board.setup.edge_entry_of(unit).is_none() => {
                self.deed("entered", unit, &format!("appeared {}", voice.within(place))).at(place)
            }
            Event::Entered { unit, place } => {
                self.deed("entered", unit, &format!("came on by {}", voice.place(place))).at(place)
            }
            Event::EntryBlocked { unit, place } => self
                .deed("blocked", unit, &format!("waited for room to enter by {}", voice.place(place)))
                .at(place),
            Event::Released { group } => {
                Told::new("released", format!("{} could now move", self.group(group)))
            }
            Event::Spotted { unit } => self.next_deed("spotted", unit, "was spotted"),
            Event::DummySpotted { side } => {
                Told::new("dummy", format!("a blind of {} proved to be a dummy", voice.side(side)))
            }
            Event::Moved { unit, gait, distance } => self.movement(board, unit, gait, distance),
            Event::Exited { unit, place } => {
                self.sequel("exited", unit, &format!("reached {}, and safety", voice.place(place))).at(place)
            }
            Event::Charged { unit, target, reach, needed, contact } => {
                let (end, target_name) =
                    (if contact { "made contact" } else { "fell short" }, voice.unit(target));
                let rest = format!(
                    "charged {target_name} with {} to go and a move of {}, and {end}",
                    self.length(needed),
                    self.length(reach)
                );
                self.deed("charge", unit, &rest).against(target)
            }
            Event::Fired { unit, target, dice, chance, hits } => {
                let rest = format!(
                    "fired at {}, {}: {}",
                    voice.unit(target),
                    pool(dice, chance),
                    hits_in_words(hits)
                );
                self.deed("fire", unit, &rest).against(target)
            }
            Event::Acted { unit, action, other } => {
                let action = &rules.actions[action];
                let partner = other.filter(|_| action.partner.is_some());
                let whom = partner.map_or(String::new(), |other| format!(" ({})", voice.unit(other)));
                self.deed("action", unit, &format!("{}{whom}", choice_in_words(action))).against(partner)
            }
            Event::Idled { unit } => self.deed("idle", unit, "was drawn, and stood fast"),
            Event::Supported { unit, friend } => self
                .deed("support", unit, &format!("came to the help of {}", voice.unit(friend)))
                .against(friend),
            Event::Fought(report) => self.melee(&report),
            Event::Shot { unit, target } => {
                self.deed("fire", unit, &format!("fired at {}", voice.unit(target))).against(target)
            }
            // The action that follows names itself.
            Event::Ordered { deed: Deed::Act, .. } => Told::new("order", String::new()),
            Event::Ordered { unit, deed, target } => {
                let whom = target
                    .map(|it| format!("{} {}", if deed == Deed::Fire { " at" } else { "" }, voice.unit(it)));
                self.deed(
                    "order",
                    unit,
                    &format!("was ordered to {}{}", deed.phrase(), whom.unwrap_or_default()),
                )
                .against(target)
            }
            Event::Cancelled { unit, ends_phase } => {
                let side = voice.side(board.unit(unit).side);
                let more = if ends_phase {
                    format!(", and {side} could give no more in this phase")
                } else {
                    String::new()
                };
                Told {
                    unit: Some(unit),
                    ..Told::new("cancelled", format!("the order was wasted{more}")).following()
                }
            }
            Event::Clashed { units: [unit, enemy], flanked, goes_on } => {
                let rest = match voice.unit(enemy) {
                    name if goes_on => format!("fought on against {name}"),
                    name if flanked => format!("took {name} in the flank or rear"),
                    name => format!("fought {name}"),
                };
                self.deed("melee", unit, &rest).against(enemy)
            }
            Event::ClashEnded { winner: Some(winner), .. } => {
                self.sequel("melee_result", winner, "had the better of it")
            }
            Event::ClashEnded { winner: None, .. } => {
                Told::new("melee_result", "neither had the better of it").following()
            }
            Event::SideCounterChanged { side, counter, to } => {
                let name = tallies::counter_name(&rules.counters[counter], to);
                let told = Told::new("side_counter", format!("{} now had {to} {name}", voice.side(side)));
                told.following()
            }
            Event::Tested {
                unit: Some(unit),
                is_roller: false,
                test: Some(test),
                chance,
                rolls,
                successes,
                ..
            } => self.test_of(unit, test, chance, (rolls, successes)),
            Event::Tested { unit, side, test, chance, rolls, successes, .. } => {
                self.test(unit, side, test, chance, (rolls, successes))
            }
            Event::Totalled { unit, side, count, dice, total, terms } => {
                self.total(unit, side, count, (dice, total), terms)
            }
            Event::Marked { unit, word } => self.change_of_word("marked", unit, "now", word),
            Event::Cleared { unit, word } => self.change_of_word("cleared", unit, "no longer", word),
            Event::CounterChanged { unit, counter, from, to } => self.counter(unit, counter, from, to),
            Event::StrengthChanged { unit, from, to } => self.strength(unit, from, to),
            Event::Destroyed { unit } if self.setup.units[unit].is_leader => {
                self.sequel("lost", unit, "fell")
            }
            Event::Destroyed { unit } if board.unit(unit).strength == 0 => {
                self.sequel("lost", unit, "was wiped out")
            }
            Event::Destroyed { unit } => self.sequel("lost", unit, "broke and left the field"),
            Event::Captured { unit, by } => {
                let whom = by.map_or(String::new(), |captor| format!(" by {}", voice.unit(captor)));
                self.deed("captured", unit, &format!("was captured{whom}")).against(by)
            }
            Event::CaptureBarred { unit, by } => self
                .deed("capture_barred", by, &format!("was not allowed to capture {}", voice.unit(unit)))
                .against(unit),
            Event::SideBroken { side } => {
                Told::new("broken", format!("the morale of {} broke", voice.side(side))).following()
            }
            Event::TerrainChanged { place, present } => {
                let (kind, end) = if present {
                    (LoggedEvent::TERRAIN_FOUND, "had been found")
                } else {
                    (LoggedEvent::TERRAIN_REMOVED, "had gone")
                };
                Told::new(kind, format!("{} {end}", voice.place(place))).at(place).following()
            }
            Event::PlaceMarked { place, word, is_marked } => {
                let (kind, tense) = if is_marked {
                    ("place_marked", "now")
                } else {
                    (LoggedEvent::PLACE_CLEARED, "no longer")
                };
                let (name, status) = (voice.place(place), board.setup.rules.words[word].printed());
                let was = if is_plural(&name) { "were" } else { "was" };
                Told::new(kind, format!("{name} {was} {tense} {status}")).at(place).following()
            }
            Event::ChainCut => Told::new(
                "chain_cut",
                "here the rules had set one another off 8 deep, and the rest of the chain was not played",
            ),
            Event::ExtraTurnRolled { chance, granted } => {
                let end = if granted { "the game went on" } else { "the game was over" };
                Told::new("extra_turn", format!("another turn needed {}: {end}", chance.in_words()))
            }
        }
    }

    fn arrival(&self, group: GroupId, chance: Option<Chance>, comes: bool) -> String {
        match chance.map(Chance::in_words) {
            None => format!("the time had come for {} to march on", self.group(group)),
            Some(needed) if comes => format!("{} needed {needed} to arrive, and got it", self.group(group)),
            Some(needed) => format!("{} needed {needed} to arrive, and did not come", self.group(group)),
        }
    }

    fn movement(&self, board: &Board<'_>, unit: UnitId, gait: Gait, distance: f64) -> Told {
        let footprint = board.unit(unit).footprint;
        let compass = |way: Point| english::direction((way.bearing() / 45.0).round() * 45.0);
        let went = format!("{} {}", self.length(distance), compass(footprint.centre - self.centres[unit]));
        let has_moved = distance >= self.setup.base_width / 20.0;
        match gait {
            Gait::Turn => {
                self.next_deed("moved", unit, &format!("turned to face {}", compass(footprint.facing)))
            }
            Gait::March if has_moved => self.next_deed("moved", unit, &format!("moved {went}")),
            Gait::March => self.deed("moved", unit, "made no headway"),
            Gait::Flee if has_moved => self.next_deed("moved", unit, &format!("ran {went}")),
            Gait::Flee => self.deed("moved", unit, "had nowhere to run"),
            Gait::Advance if has_moved => {
                self.sequel("moved", unit, &format!("advanced {}", self.length(distance)))
            }
            Gait::Retire if has_moved => {
                self.sequel("moved", unit, &format!("fell back {}", self.length(distance)))
            }
            Gait::Retire => self.sequel("moved", unit, "broke off, with no room to fall back"),
            Gait::Shift if has_moved => self.sequel("moved", unit, &format!("scrambled {went}")),
            Gait::Charge | Gait::Advance | Gait::Shift => {
                Told { kind: "moved", unit: Some(unit), follows: true, ..Told::default() }
            }
        }
    }

    fn melee(&self, report: &MeleeReport) -> Told {
        let [attacker, defender] = report.units;
        let fighter = |side: usize| match (report.bonuses, report.chances) {
            (_, Some(chances)) => pool(report.numbers[side], chances[side]),
            (bonuses, _) => format!("{} at {:+}", report.numbers[side], bonuses.map_or(0, |it| it[side])),
        };
        let (verb, where_struck) =
            if report.flanked { ("took", " in the flank or rear") } else { ("fought", "") };
        let score = report
            .chances
            .map_or(String::new(), |_| format!(", {} to {}", hits_in_words(report.hits[0]), report.hits[1]));
        let end = if report.winner == attacker { "won" } else { "lost" };
        let rest = format!(
            "({}) {verb} {} ({}){where_struck}, and {end}{score}",
            fighter(0),
            self.voice.unit(defender),
            fighter(1)
        );
        self.deed(if report.chances.is_some() { "combat" } else { "duels" }, attacker, &rest)
            .against(defender)
    }
}

/// "chose to form square", or where the title is a name and no verb, "chose “closing fire”".
fn choice_in_words(action: &Action) -> String {
    const NOUNS: [&str; 9] =
        ["fire", "shot", "volley", "test", "roll", "move", "order", "attack", "withdrawal"];
    let title = uncapitalised(&action.title);
    let first = title.split(' ').next().unwrap_or_default();
    let is_name = title.rsplit_once(' ').is_some_and(|(_, last)| NOUNS.contains(&&*last.to_lowercase()))
        || first.len() > 6 && ["ing", "ive", "ion"].iter().any(|end| first.ends_with(end));
    match (action.prompt.is_some(), is_name) {
        (true, true) => format!("chose “{title}”"),
        (true, false) => format!("chose to {title}"),
        (false, true) => format!("was given the order “{title}”"),
        (false, false) => format!("was ordered to {title}"),
    }
}

/// "12 dice needing 1-7 on a D20".
pub(super) fn pool(rolls: u32, chance: Chance) -> String {
    format!("{} needing {}", dice(rolls), chance.in_words())
}

pub(super) fn dice(count: u32) -> String {
    format!("{count} {}", if count == 1 { "die" } else { "dice" })
}

fn hits_in_words(hits: u32) -> String {
    if hits == 0 { "no hits".to_owned() } else { counted(hits, "hit") }
}
