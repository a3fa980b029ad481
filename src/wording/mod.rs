//! The statements of a scenario in English, as its author would have written them for one reader.
#![deny(clippy::wildcard_enum_match_arm)]

mod amount;
mod clause;
mod condition;
mod counts;
mod decisions;
mod dice;
mod formula;
mod lengths;
mod orders;
pub(crate) mod squares;
mod titles;
mod victory;

use std::sync::Arc;

use clause::{Clause, Subject};
pub(crate) use condition::Bound;
pub(crate) use formula::{Formula, exactly};
pub(crate) use lengths::{diced_length, length, pip, size};
pub(crate) use titles::place_title;
use titles::{Named, Vocabulary};

use crate::document::{Span, Text};
use crate::english::{self, capitalised, is_plural};
use crate::rules::{BookId, BookKind, Expr, ForceId, Kind, Params, PlaceId, SideId, Trait};
use crate::setup::{PlaceRole, Setup, Worded};

const HIDDEN_TROOPS: &str = "hidden troops";

/// Speaks to the reader whose knowledge the setup holds, and calls his side "you".
pub(crate) struct Voice<'a> {
    pub setup: &'a Setup,
    vocabulary: Arc<Vocabulary>,
    /// Whose params a statement reads.
    params: Params,
    /// Whether a place is followed by its squares, for a reader who has the map beside him.
    gives_squares: bool,
    /// Whether the reader is told what bots play where the author has words of his own.
    pub tells_of_playtests: bool,
    /// A side that has just been named, and so is "they" whatever its title.
    named: Option<SideId>,
}

/// A condition as a clause that can follow "if" or "when": "the raiders hold the knoll".
pub(crate) fn condition(setup: &Setup, condition: &Expr) -> String {
    Voice::new(setup).condition(condition)
}

/// Whether the book is a ruleset that only stands in for the rulebook that the game is meant for.
pub(crate) fn stands_in(setup: &Setup, book: Option<BookId>) -> bool {
    setup.heading.system.is_some()
        && book.is_some_and(|book| setup.rules.books[book].kind == BookKind::Ruleset)
}

/// Whether an exit is a way off the table. Troops are safe on touching it, so a road or a fort is a refuge instead.
pub(crate) fn leads_off(setup: &Setup, exit: PlaceId) -> bool {
    let mut places = setup.may_be(exit).into_iter().map(|place| &setup.places[place]);
    places.all(|place| place.role == PlaceRole::Zone && !place.shape.edge_spans(&setup.table).is_empty())
}

impl<'a> Voice<'a> {
    pub(crate) fn new(setup: &'a Setup) -> Self {
        Self {
            setup,
            vocabulary: Vocabulary::of(setup).into(),
            params: Params::Agreed,
            gives_squares: false,
            tells_of_playtests: setup.is_umpires(),
            named: None,
        }
    }

    pub(crate) fn with_squares(&self, gives_squares: bool) -> Self {
        Self { gives_squares, vocabulary: Arc::clone(&self.vocabulary), ..*self }
    }

    /// Only the umpire is ever told of playtests.
    pub(crate) fn with_playtests(self, are_told: bool) -> Self {
        Self { tells_of_playtests: are_told && self.setup.is_umpires(), ..self }
    }

    /// What `clause` makes, with "they" for a side that has just been named, if it is all of that side.
    fn said_after(&self, side: SideId, clause: impl Fn(&Self) -> Clause) -> String {
        let after = Self { named: Some(side), vocabulary: Arc::clone(&self.vocabulary), ..*self };
        clause(&after).of_them(&after.party(side)).unwrap_or_else(|| clause(self).statement())
    }

    /// For a statement that play reads with this side's params.
    pub(crate) fn for_side(&self, side: SideId) -> Self {
        Self { params: Params::Of(side), vocabulary: Arc::clone(&self.vocabulary), ..*self }
    }

    /// As it reads inside a sentence: "the Road to Taghit (H3)".
    pub(crate) fn place(&self, id: PlaceId) -> String {
        let place = &self.setup.places[id];
        if let PlaceRole::Decided(decision) = place.role {
            self.decided(decision, "place")
        } else if place.kind().is_none() && place.title.chars().count() <= 2 {
            let noun = if place.role == PlaceRole::Marker { "point" } else { "zone" };
            format!("{noun} {}", capitalised(&place.title))
        } else {
            match (self.in_sentence(&place_title(self.setup, place), Named::Place), self.squares_of(id)) {
                (title, None) => title,
                // "Enter by A2 (“From Vitoria”)".
                (title, Some(squares)) if title.starts_with('“') => format!("{squares} ({title})"),
                (title, Some(squares)) => format!("{title} ({squares})"),
            }
        }
    }

    /// "in the wood", "on the knoll", "at the crossroads".
    pub(crate) fn within(&self, id: PlaceId) -> String {
        let is_surface = |kind: &Kind| kind.has(Trait::Elevated) || kind.has(Trait::Roadway);
        let preposition = match self.setup.places[id].role {
            PlaceRole::Decided(_) => "in",
            PlaceRole::Terrain(kind) if is_surface(&self.setup.rules.kinds[kind]) => "on",
            PlaceRole::Marker => "at",
            PlaceRole::Terrain(_) | PlaceRole::Zone => titles::preposition(&self.setup.places[id].title),
        };
        format!("{preposition} {}", self.place(id))
    }

    /// As it reads inside a sentence: "the convoy", or "hidden troops".
    pub(crate) fn force(&self, id: ForceId) -> String {
        let force = &self.setup.forces[id];
        match () {
            _ if self.is_whole_side(id) => self.party(force.side).as_troops(),
            _ if self.setup.glimpse(id).is_some_and(|glimpse| glimpse.is_hidden) => HIDDEN_TROOPS.to_owned(),
            _ => self.person(id).unwrap_or_else(|| self.in_sentence(&force.title, Named::Troops)),
        }
    }

    /// The name of a force that is one leader, whom the reader knows of.
    pub(crate) fn person(&self, id: ForceId) -> Option<String> {
        let force = &self.setup.forces[id];
        let is_leader = matches!(force.members[..], [unit] if self.setup.units[unit].is_leader);
        let is_person = self.setup.glimpse(id).map_or(is_leader && force.group.is_none(), |it| it.is_person);
        is_person.then(|| self.in_sentence(&force.title, Named::Person))
    }

    /// As it reads inside a sentence: "you", "the enemy", or "the French column".
    pub(crate) fn side(&self, side: SideId) -> String {
        self.party(side).name
    }

    /// "you deploy first", "the French column deploys first".
    pub(crate) fn side_does(&self, side: SideId, verb: &'static str, rest: &str) -> String {
        self.party(side).does(verb, rest).statement()
    }

    /// "you deploy first, and move first".
    pub(crate) fn side_does_both(&self, side: SideId, verbs: [&'static str; 2], rest: &str) -> String {
        Clause::joined(false, verbs.map(|verb| self.party(side).does(verb, rest))).statement()
    }

    fn party(&self, side: SideId) -> Subject {
        match self.setup.own_side() {
            Some(own) if own == side => Subject::you(),
            Some(_) => Subject::new("the enemy", false),
            None => {
                let title = self.side_title(side);
                Subject::new(
                    self.in_sentence(&title, Named::Side),
                    is_plural(&title) || self.named == Some(side),
                )
            }
        }
    }

    fn is_whole_side(&self, force: ForceId) -> bool {
        self.setup.forces[force].group.is_some_and(|group| self.setup.groups[group].parent.is_none())
    }

    /// The author's wording of a statement where there is one, and for the umpire what is played as well.
    pub(crate) fn worded<T>(&self, statement: &Worded<T>, own: impl FnOnce(&T) -> String) -> Text {
        match &statement.printed {
            None => own(&statement.rule).into(),
            Some(printed) if self.tells_of_playtests => {
                let played = format!("(In bot playtests: {})", own(&statement.rule));
                Text::from(english::sentence(printed)).plain(" ").with(Span::Aside(played))
            }
            Some(printed) => english::sentence(printed).into(),
        }
    }
}
