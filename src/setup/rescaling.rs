//! The same game for another size of table, or another tape measure.
//!
//! Nothing on the table moves. Only the unit that lengths are printed in changes, so none can be missed, and
//! each is rounded once.

use super::typed_lengths::Tape;
use super::{Measuring, Setup};
use crate::geometry::{INCH, MILLIMETRE};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Rescaling {
    /// What every length is multiplied by.
    pub scale: f64,
    /// The scenario's own measure.
    pub written_in: Measuring,
}

pub(super) const FRACTIONS: [(f64, &str); 9] = [
    (0.125, "⅛"),
    (0.25, "¼"),
    (1.0 / 3.0, "⅓"),
    (0.375, "⅜"),
    (0.5, "½"),
    (0.625, "⅝"),
    (2.0 / 3.0, "⅔"),
    (0.75, "¾"),
    (0.875, "⅞"),
];

/// "5¼", or else to two places.
pub(crate) fn with_fraction(amount: f64) -> String {
    let (sign, whole) = (if amount < 0.0 { "-" } else { "" }, amount.abs().trunc());
    match FRACTIONS.iter().find(|(part, _)| (amount.abs().fract() - part).abs() < 1e-4) {
        Some((_, glyph)) if whole == 0.0 => format!("{sign}{glyph}"),
        Some((_, glyph)) => format!("{sign}{whole}{glyph}"),
        None => ((amount * 100.0).round() / 100.0).to_string(),
    }
}

impl Measuring {
    /// The nearest mark on a tape: a quarter inch or half a centimetre, and finer for what is short. Never nothing.
    pub(super) fn nearest_mark(self, amount: f64) -> f64 {
        let marks = match (self, amount.abs()) {
            (Self::Inches, ..2.0) => 8.0,
            (Self::Centimetres, ..5.0) => 10.0,
            (Self::Centimetres, _) => 2.0,
            _ => 4.0,
        };
        if amount.abs() < 1e-9 {
            0.0
        } else {
            ((amount.abs() * marks).round().max(1.0) / marks).copysign(amount)
        }
    }

    pub(super) fn exactly(self, amount: f64) -> String {
        match self {
            Self::Inches => format!("{}in", with_fraction(amount)),
            Self::Centimetres => format!("{}cm", (amount * 100.0).round() / 100.0),
            Self::BaseWidths => format!("{} BW", (amount * 100.0).round() / 100.0),
        }
    }
}

impl Setup {
    /// For printing only: the setup is not to be stored afterwards.
    pub(crate) fn rescale(&mut self, scale: f64, measuring: Measuring) {
        if scale == 1.0 && measuring == self.measuring {
            return;
        }
        self.rescaling = Some(Rescaling { scale, written_in: self.measuring });
        self.measuring = measuring;
        let tape = Tape { measuring: self.tape(), scale };
        self.rule_texts().for_each(|text| *text = tape.explained(text));
        let stats = self
            .groups
            .iter_mut()
            .map(|it| &mut it.stats)
            .chain(self.units.iter_mut().map(|it| &mut it.stats));
        stats.flatten().for_each(|stat| stat.value = tape.value_of(stat));
    }

    pub(crate) fn scale(&self) -> f64 {
        self.rescaling.map_or(1.0, |it| it.scale)
    }

    /// The length in the game that one of a measure stands for. A base shrinks with the table.
    fn unit_of(&self, measuring: Measuring) -> f64 {
        measuring.unit(self.base_width * self.scale()) / self.scale()
    }

    /// The length in the game that a briefing prints as 1.
    pub(crate) fn unit(&self) -> f64 {
        self.unit_of(self.measuring)
    }

    /// What is on the players' tape. For base widths, it is inches if a base is a round number of them.
    pub(crate) fn tape(&self) -> Measuring {
        match self.measuring {
            Measuring::BaseWidths if self.base_width % (INCH / 4.0) == 0.0 => Measuring::Inches,
            Measuring::BaseWidths => Measuring::Centimetres,
            measuring => measuring,
        }
    }

    /// "12in", "4.5 BW".
    pub(crate) fn length_in(&self, measuring: Measuring, length: f64) -> String {
        match self.rescaling {
            Some(it) if (measuring, it.written_in) != (Measuring::BaseWidths, Measuring::BaseWidths) => {
                measuring.exactly(measuring.nearest_mark(length / self.unit_of(measuring)))
            }
            _ => measuring.in_words(length, self.base_width),
        }
    }

    /// For a length that dice multiply, since they would multiply its rounding too.
    pub(crate) fn pip_in(&self, measuring: Measuring, length: f64) -> String {
        match self.rescaling {
            Some(_) => measuring.exactly(length / self.unit_of(measuring)),
            None => self.length_in(measuring, length),
        }
    }

    /// How far a point is from an edge, in the unit that briefings print.
    pub(crate) fn coordinate(&self, length: f64) -> f64 {
        let marks =
            if self.rescaling.is_some() && self.measuring == Measuring::Centimetres { 2.0 } else { 4.0 };
        (length / self.unit() * marks).round() / marks
    }

    /// "40mm"
    pub(crate) fn base_in_words(&self) -> String {
        let marks = if self.scale() == 1.0 { 10.0 } else { 2.0 };
        format!("{}mm", (self.base_width * self.scale() / MILLIMETRE * marks).round() / marks)
    }

    /// The author's words that may tell the players what to do.
    fn rule_texts(&mut self) -> impl Iterator<Item = &mut String> {
        let groups = self.groups.iter_mut().flat_map(|group| {
            let wordings = [
                group.start.as_mut().map(|it| &mut it.printed),
                group.arrival.as_mut().map(|it| &mut it.printed),
                group.any_order.as_mut().map(|it| &mut it.printed),
                group.exit.as_mut().map(|it| &mut it.printed),
                group.stay.as_mut().map(|it| &mut it.printed),
                group.held_until.as_mut().map(|it| &mut it.printed),
                group.hidden.as_mut().map(|it| &mut it.printed),
                group.blinds.as_mut().map(|it| &mut it.printed),
                group.plan.as_mut().map(|it| &mut it.printed),
            ];
            let goals = group.goals.iter_mut().map(|it| &mut it.printed);
            wordings
                .into_iter()
                .flatten()
                .chain(goals)
                .flatten()
                .chain(&mut group.briefing)
                .chain(&mut group.notes)
        });
        let rules = &mut self.rules;
        (self.specials.iter_mut().map(|it| &mut it.text))
            .chain(groups)
            .chain(self.units.iter_mut().flat_map(|it| &mut it.notes))
            .chain(self.places.iter_mut().flat_map(|it| it.notes.iter_mut().chain(&mut it.printed)))
            .chain(self.decisions.iter_mut().flat_map(|it| &mut it.printed))
            .chain(self.victory.iter_mut().flat_map(|it| &mut it.printed))
            .chain(self.scores.iter_mut().flat_map(|it| &mut it.printed))
            .chain(&mut self.turns.printed)
            .chain(&mut self.heading.scale)
            .chain(&mut self.heading.background)
            .chain(rules.books.iter_mut().flat_map(|it| {
                it.notes
                    .iter_mut()
                    .chain(&mut it.printed)
                    .chain(it.passages.iter_mut().map(|it| &mut it.text))
            }))
            .chain(rules.kinds.iter_mut().flat_map(|it| &mut it.printed))
            .chain(rules.troops.iter_mut().flat_map(|it| &mut it.notes))
    }
}
