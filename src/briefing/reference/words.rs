//! The rules' own words and titles, as they read inside a sentence.

use super::ReferenceWriter;
use super::mentions::Mention;
use crate::english::{is_plural, uncapitalised};
use crate::rules::{Role, StrengthWord, Who, WordId};
use crate::setup::Viewer;

const PREPOSITIONS: &[&str] =
    &["in", "on", "at", "out", "with", "without", "within", "under", "beyond", "wholly", "near"];

/// "in cover": it follows a noun.
pub(super) fn is_phrase(words: &str) -> bool {
    words.split_once(' ').is_some_and(|(first, _)| PREPOSITIONS.contains(&first))
}

/// A noun for troops in the mass, which takes no article.
fn is_collective(word: &str) -> bool {
    word.ends_with("ry") || is_plural(word)
}

/// "a wagon", "standing troops in the open": it can follow "against".
pub(super) fn is_noun(words: &str) -> bool {
    let mut head = words.split(' ').take_while(|word| !PREPOSITIONS.contains(word) && *word != "not");
    words.starts_with("a ")
        || words.starts_with("an ")
        || head.any(|word| word.ends_with("ry") || word == "troops")
}

pub(super) fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// Without the capital that it has only as a title.
pub(super) fn lowered(title: &str) -> String {
    if title.chars().skip(1).any(char::is_uppercase) { title.to_owned() } else { uncapitalised(title) }
}

/// What the units in a rule are called.
#[derive(Debug, Clone)]
pub(super) struct Parts {
    pub unit: &'static str,
    pub enemy: &'static str,
    /// The subject of each `for`, from the outermost.
    pub each: Vec<String>,
    /// Whether the condition being said has several rolls, which must not be taken for one.
    pub rolls_often: bool,
}

impl Parts {
    pub(super) const PLAIN: Self = Self::new("it", "the enemy");
    pub(super) const AIMING: Self = Self::new("it", "the target");

    pub(super) const fn new(unit: &'static str, enemy: &'static str) -> Self {
        Self { unit, enemy, each: Vec::new(), rolls_often: false }
    }
}

impl ReferenceWriter<'_> {
    /// As it follows "is".
    pub(super) fn word(&self, id: WordId) -> String {
        let word = &self.rules.words[id];
        self.mentions.add(Mention::Word(id), false);
        let printed = word.printed();
        match word.stored().map(|stored| stored.role) {
            Some(Role::Troop) if is_collective(&printed) => lowered(&printed),
            Some(Role::Troop) => with_article(&lowered(&printed)),
            Some(Role::Strength) => format!("counted in {printed}"),
            // A title such as "Has failed an order" cannot follow "is".
            Some(Role::Status(_)) if printed.contains(' ') && lowered(&printed) != printed => {
                format!("marked “{printed}”")
            }
            Some(Role::Choice(_) | Role::Status(_)) | None => printed,
        }
    }

    /// Words that all hold, as one phrase if they run on: "standing troops in the open".
    pub(super) fn words(&self, ids: &[WordId]) -> Vec<String> {
        let (phrases, heads): (Vec<_>, Vec<_>) =
            ids.iter().map(|&id| self.word(id)).partition(|word| is_phrase(word));
        let is_participle = |word: &String| word.ends_with("ed") || word.ends_with("ing");
        let runs_on =
            heads.iter().all(|word| !word.contains(' ')) && !heads.last().is_some_and(is_participle);
        if runs_on && !heads.is_empty() && phrases.len() <= 1 {
            return vec![[heads, phrases].concat().join(" ")];
        }
        [heads, phrases].concat()
    }

    pub(super) fn who(&self, who: &Who, parts: &Parts) -> String {
        match who {
            Who::Unit => parts.unit.to_owned(),
            Who::Enemy => parts.enemy.to_owned(),
            Who::Friend => "the friend".to_owned(),
            Who::Side(side) => {
                side.map_or("the side".to_owned(), |side| self.voiced(|voice| voice.side(side)))
            }
            Who::Each(depth) => {
                parts.each.get(usize::from(*depth)).cloned().unwrap_or_else(|| "that unit".to_owned())
            }
            Who::Named(unit) => self.voiced(|voice| voice.unit(*unit)),
            Who::Related(relation, other) => format!("{} {}", self.whose(other, parts), relation.phrase()),
        }
    }

    /// Whoever keeps a counter for this unit: itself, or its side.
    pub(super) fn keeper(&self, who: &Who, counter: crate::rules::CounterId, parts: &Parts) -> String {
        if self.rules.counters[counter].for_side && !matches!(who, Who::Side(_)) {
            return format!("{} side", self.whose(who, parts));
        }
        self.who(who, parts)
    }

    /// "within 6″ that is steady", to follow a friend or an enemy.
    pub(super) fn nearness(&self, near: &crate::rules::Neighbours, verb: &str, parts: &Parts) -> String {
        let words = super::claim::series(&self.words(&near.words), "and");
        let which = if near.words.is_empty() { String::new() } else { format!(" that {verb} {words}") };
        format!("within {}{which}", self.operand(&near.within, parts))
    }

    pub(super) fn whose(&self, who: &Who, parts: &Parts) -> String {
        match self.who(who, parts) {
            name if name == "it" => "its".to_owned(),
            name if name.ends_with('s') => format!("{name}’"),
            name => format!("{name}’s"),
        }
    }

    /// What strength is counted in: on a reader's own sheet, by the troops that he knows of.
    pub(super) fn strength_word(&self, is_plural: bool) -> String {
        let is_used = |word: &&StrengthWord| {
            let reader = self.voice.filter(|voice| voice.setup.viewer() != Viewer::Ground);
            reader.is_none_or(|voice| voice.setup.units.iter().any(|unit| unit.words.meets(word.bit)))
        };
        let words = self.rules.strength_words.iter().filter(is_used);
        let words: Vec<String> =
            words.map(|word| if is_plural { &word.plural } else { &word.singular }.clone()).collect();
        if words.is_empty() { "strength".to_owned() } else { words.join(" or ") }
    }
}
