//! The sequence of a turn, and the procedures that are the same under any rules.

use super::ReferenceWriter;
use super::claim::series;
use super::words::Parts;
use crate::document::{Block, Item, Text};
use crate::english::{capitalised, number, sentence};
use crate::rules::{
    Ask, Constant, Cue, Draw, Expr, Fight, Params, Part, PartialEvaluator, PhaseId, SideId, Who,
};

impl ReferenceWriter<'_> {
    pub(super) fn sequence(&self) -> Vec<Block> {
        let sequence = &self.rules.sequence;
        if sequence.parts.is_empty() || !self.shows(&sequence.provenance) {
            return Vec::new();
        }
        let order = match sequence.alternating {
            true => "The sides take turns, and each side’s go counts as one turn.",
            false => "Both sides act in each phase, beginning with the side that moves first.",
        };
        let lead = format!("{order} A unit takes one order in a phase.");
        vec![Block::Paragraph(self.marked(lead, &sequence.provenance, None)), self.phases()]
    }

    pub(super) fn phases(&self) -> Block {
        let item = |part: &Part| match part {
            Part::Phase(phase) => self.phase(*phase),
            Part::Repeat { count, phases } => {
                let times = match self.repeats(count).as_str() {
                    "1" => "once".to_owned(),
                    "2" => "twice".to_owned(),
                    count => format!("{count} times"),
                };
                let phases = phases.iter().map(|&phase| self.phase(phase)).collect();
                Item { text: format!("Play these phases {times}:").into(), inner: vec![Block::Steps(phases)] }
            }
        };
        match &self.rules.sequence.parts[..] {
            [Part::Phase(only)] => Block::Paragraph(self.phase(*only).text),
            parts => Block::Steps(parts.iter().map(item).collect()),
        }
    }

    /// Where both sides act in each phase, the greater of their counts holds.
    fn repeats(&self, count: &Expr) -> String {
        if !matches!(self.params, Params::Of(_)) || self.rules.sequence.alternating {
            return self.count(count);
        }
        let counts =
            SideId::BOTH.map(|side| PartialEvaluator::new(self.rules, Params::Of(side)).constant(count));
        number(counts.into_iter().flatten().map(Constant::number).fold(0.0, f64::max))
    }

    /// A count that reads only params, which with no scenario stand at their defaults.
    fn count(&self, count: &Expr) -> String {
        match (count, &self.voice) {
            (Expr::Param(param), None) => self.literal(self.rules.params[*param].default),
            _ => self.amount(count, &Parts::PLAIN),
        }
    }

    fn phase(&self, id: PhaseId) -> Item {
        let phase = &self.rules.phases[id];
        let mut sentences = Vec::new();
        if let Some(lay) = &phase.lay {
            let count = self.count(&lay.count);
            let chips =
                if self.constant(&lay.count) == Some(Constant::Number(1.0)) { "chip" } else { "chips" };
            let kinds: Vec<String> = lay.chips.iter().map(|&chip| self.rules.words[chip].on_chip()).collect();
            let kinds = series(&kinds, "or");
            sentences.push(format!("lay {count} {chips} face down by each unit, choosing {kinds} for each"));
        }
        if phase.reveal {
            sentences.push("turn up each unit’s next chip".to_owned());
        }
        let orders = [
            (phase.arrive, "arrive"),
            (phase.moves, "move"),
            (phase.charge, "charge"),
            (phase.act, "take an action"),
            (phase.fire, "fire"),
        ];
        let orders: Vec<String> = orders
            .into_iter()
            .filter(|(is_allowed, _)| *is_allowed)
            .map(|(_, verb)| verb.to_owned())
            .collect();
        if !orders.is_empty() {
            let gate = phase.gate.map(|word| format!(" that are {}", self.word(word))).unwrap_or_default();
            sentences
                .push(format!("units{gate} may {}", series(&orders, "or")).replace(" that are on ", " on "));
        }
        sentences.extend(phase.drawn.map(|draw| {
let lots = match draw {
Draw::Unit => "put a token in a bag for each unit of both sides, and draw them one at a time: that unit takes its order",
Draw::Side => "put a token of its side’s colour in a bag for each unit, and draw them one at a time: that side orders any unit that has yet to act",
Draw::Leader => "put a token in a bag for each leader, and one for each side’s troops that have none, and draw them one at a time: he and his troops take their orders",
};
lots.to_owned() + if phase.fight.is_some() || phase.react { ", and any charge is settled at once" } else { "" }
}));
        if phase.at_once {
            sentences.push("count everybody’s dice before any fire takes effect".to_owned());
        }
        if phase.react {
            let idle = if orders.is_empty() { "" } else { " instead" };
            sentences.push(format!("a unit that has been charged may react{idle}"));
        }
        if phase.fight.is_some() {
            sentences.push("units in contact fight".to_owned());
        }
        if sentences.is_empty() && self.rules.triggers.iter().any(|trigger| trigger.cue == Cue::Phase(id)) {
            sentences.push("see “During the turn”".to_owned());
        }
        let words: String = sentences.iter().map(|words| format!(" {}", sentence(words))).collect();
        let words = self.label(&phase.provenance).map_or(words, |label| format!(" {label}"));
        // An assumption of the whole sequence is marked once, above it.
        let is_assumed = phase.provenance.origin != self.rules.sequence.provenance.origin
            && self.is_assumed(&phase.provenance, None);
        Item::new(
            Text::new().strong(format!("{}.", capitalised(&phase.title))).plain(words).assumed_if(is_assumed),
        )
    }

    /// Whether units choose their targets, if that is the same for all.
    pub(super) fn picks_targets(&self) -> Option<bool> {
        let ask = Expr::Value { value: Ask::FreeTarget.id(), unit: Who::Unit, enemy: None };
        self.constant(&ask).map(|it| it.number() != 0.0)
    }

    pub(super) fn how_to_fire(&self) -> Block {
        Block::steps([
            match self.picks_targets() {
                Some(true) => "Pick any enemy that is in range, in arc and in sight.",
                Some(false) => "Aim at the nearest enemy that is in range, in arc and in sight.",
                None => {
                    "Aim at an enemy that is in range, in arc and in sight: the nearest, unless the unit may pick another."
                }
            },
            if self.rules.fires_by_steps() {
                "Take the steps below."
            } else {
                "Roll the unit’s dice. Each die that makes the score is a hit."
            },
        ])
    }

    pub(super) fn how_to_charge(&self) -> Block {
        Block::steps([
            "Name an enemy, and move the unit toward it by up to its charge move.",
            "If it gets there, the two are in contact and will fight. If not, the charge falls short.",
        ])
    }

    pub(super) fn how_to_fight(&self, fight: Fight) -> Block {
        let ties = "A tie goes to the better tie-break; if they are equal, roll again.";
        let several = "Several units in one melee fight pair by pair, in the order that they met.";
        let (one, many) = (self.strength_word(false), self.strength_word(true));
        Block::steps(match fight {
            Fight::Duels => vec![
                format!(
                    "Pair off the {many} that fight. Each {one} rolls its die and adds its unit’s bonus; the higher total wins. {ties}"
                ),
                "A loser that is not killed drops out until the melee is over. Leaders fight last."
                    .to_owned(),
                format!(
                    "Winners and spare {many} pair off again, until one unit has nobody left and so loses. {several}"
                ),
            ],
            Fight::Steps => vec![
"The attacker is the unit that charged; in a melee that goes on, it is the one whose turn it is.".to_owned(),
format!("Take the steps below. If they name no winner, it is a draw. {several}"),
],
            Fight::Pools => vec![
                "Both units roll their dice. Each die that makes the score is a hit.".to_owned(),
                format!("The unit with more hits wins. {ties} {several}"),
            ],
        })
    }
}
