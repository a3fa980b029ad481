//! Titles inside sentences. A title keeps its words and capitals, and is given "the" or quotes if it needs them:
//! "the Road to Taghit", "Fort Oliva", "“Round the djebel”". Only a leading "The" loses its capital.

use std::collections::BTreeSet;

use super::Voice;
use crate::document::{kept_apart, reads_right_to_left};
use crate::english::{capitalised, is_plural, noun_of, uncapitalised};
use crate::rules::{GroupId, SideId, UnitId};
use crate::setup::{Place, Setup};

/// Ordinary words that titles often begin with. The scenario's story and its rules supply others.
const ORDINARY: &str = "north south east west northern southern eastern western north-east north-west south-east \
    south-west left right centre center upper lower middle main first second third fourth old new great little high low \
    near far dark dry deep steep long broad narrow open burnt ruined sunken walled stone stony rocky sandy timber wooden \
    pine oak beech birch willow hazel olive palm cattle goat mountain valley ridge knoll rise height heights crest \
    pass plain meadow orchard grove copse forest wood farm mill windmill church chapel village inn well oasis camp \
    fort redoubt gate track lane path highway crossroads crossing brook gully ravine dune bank landing flooded \
    roadside supply baggage grain flour powder ammunition treasure camel mule pack cart convoy train escort relief \
    reserve vanguard rearguard advance rear flank garrison ambush picket patrol party scout guard band men rider \
    horsemen trooper veteran musketeer raider desert rebel column company battalion brigade battery squadron troop head tail light heavy \
    wayside edge pursuer ally invader besieger blockading foraging attacker defender local native guerrilla militia prisoner reinforcement exit entry deployment objective \
    farmhouse farmyard house barn cottage manor castle tower abbey monastery cemetery graveyard vineyard garden yard \
    wheatfield cornfield quarry sandpit pit pond swamp beach harbour station factory bunker cellar hamlet line zone area \
    union confederacy axis empire coalition";
/// These keep their capital in a title that was made from a name: `british_right`.
const PEOPLES: &str = "british english scottish scots irish welsh french german prussian bavarian saxon austrian \
    hungarian russian soviet polish swedish danish dutch belgian spanish portuguese italian swiss greek roman \
    persian ottoman turkish arab egyptian zulu boer indian afghan chinese japanese american canadian australian \
    mexican confederate norman viking carthaginian union confederacy axis";
/// A title that starts with one of these takes no "the", and the word loses its capital.
const DETERMINERS: &[&str] = &["The", "A", "An", "Your", "Our", "Their", "His", "Her"];
const FOREIGN_ARTICLES: &[&str] = &["la", "le", "les", "el", "los", "las", "der", "die", "das", "il"];
/// A title that starts with one of these is not the name of a thing: "To Taghit", "Behind the ridge".
const PREPOSITIONS: &[&str] = &[
    "to",
    "from",
    "toward",
    "towards",
    "through",
    "behind",
    "beyond",
    "in",
    "on",
    "at",
    "by",
    "along",
    "between",
    "under",
    "above",
    "below",
    "across",
    "around",
    "beside",
    "before",
    "among",
    "within",
    "into",
    "off",
    "via",
    "after",
    "where",
    "when",
    "until",
    "with",
    "without",
    "anywhere",
    "somewhere",
];
/// The same, before a name: "Near Taghit", but "the Near bank".
const PERHAPS_PREPOSITIONS: &[&str] =
    &["near", "opposite", "inside", "outside", "over", "up", "down", "past"];
const BEARINGS: &[&str] = &["north", "south", "east", "west", "left", "right"];
/// With a name after it, one of these takes no "the": "Fort Oliva", "Hill 203".
const STYLES: &[&str] = &[
    "fort",
    "hill",
    "mount",
    "lake",
    "camp",
    "point",
    "zone",
    "area",
    "st",
    "st.",
    "saint",
    "san",
    "kampfgruppe",
    "task",
    "team",
];

/// One of these, with a name after it, is a person.
const PERSONAL_STYLES: &str =
    "von van de du general marshal colonel major captain lieutenant prince duke count lord sir";

/// A name in capitals that ends in one of these takes no "the": "Cemetery Ridge", "Mill Farm".
const BARE_NOUNS: &str = "hill ridge knoll top mountain moor down heath common spur point pass gap wood copse forest \
    creek run brook lake bay beach farm manor castle abbey house station junction street lane town village";
/// One that ends in one of these always takes it: "the Emmitsburg Road", "the Peach Orchard".
const DEFINITE_NOUNS: &str =
    "road highway pike turnpike railway canal river valley plain orchard redoubt line flank wing bank";

/// Troops stand on a place whose title ends in one of these, at one that ends in the next, and in any other.
const SURFACES: &str = "bank glacis dune ridge hill knoll rise height crest slope spur plateau plain moor heath beach shore \
    island road track highway causeway left right flank wing side edge rampart";
const SPOTS: &str = "halt crossroads junction crossing ford well gate landing post start";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Named {
    Place,
    Troops,
    Side,
    Person,
}

pub(super) struct Vocabulary {
    /// Words that are not names, and so lose their capital inside a sentence.
    common: BTreeSet<String>,
    /// The last word of each leader's title.
    surnames: BTreeSet<String>,
}

impl Vocabulary {
    pub(super) fn of(setup: &Setup) -> Self {
        let names = setup.units.iter().filter(|it| it.is_leader).filter_map(|it| it.title.rsplit(' ').next());
        Self {
            common: common_words(setup),
            surnames: names.filter(|it| is_capital(it)).map(str::to_owned).collect(),
        }
    }
}

fn common_words(setup: &Setup) -> BTreeSet<String> {
    let story =
        setup.heading.background.iter().flat_map(|story| story.split(|letter: char| !letter.is_alphabetic()));
    let kinds = setup.rules.kinds.iter().map(|kind| &kind.name);
    let troops = setup.rules.troops.iter().filter(|troop| troop.like.is_none() && !troop.title.contains(' '));
    let of_rules = kinds.chain(troops.map(|troop| &troop.name)).map(String::as_str);
    let words = ORDINARY.split_whitespace().chain(story).chain(of_rules);
    words.filter(|word| word.starts_with(char::is_lowercase)).map(stem).collect()
}

/// As typed or, for an untitled piece of terrain with a numbered name, "hill 2" for `hill2` and "hedge 1" for `h1`.
pub(crate) fn place_title(setup: &Setup, place: &Place) -> String {
    let (stem, number) = place.title.split_at(place.title.trim_end_matches(char::is_numeric).len());
    match place.kind().filter(|_| !place.is_titled && !number.is_empty()) {
        Some(kind) if stem.trim_end().chars().count() <= 2 => {
            format!("{} {number}", uncapitalised(&setup.rules.kinds[kind].title))
        }
        Some(_) => format!("{} {number}", stem.trim_end()),
        None => place.title.clone(),
    }
}

/// Whether it is something other than a noun with its adjectives, so that only quotes will fit it into a sentence.
fn is_phrase(title: &str) -> bool {
    let mut words = title.split(' ');
    let (first, second) = (words.next().unwrap_or_default().to_lowercase(), words.next());
    title.ends_with(['!', '?'])
        || second.is_some_and(|second| {
            ["the", "a", "an"].contains(&&*second.to_lowercase()) && words.next().is_some()
                || PREPOSITIONS.contains(&&*first)
                || PERHAPS_PREPOSITIONS.contains(&&*first) && is_capital(second)
                || BEARINGS.contains(&&*first) && second == "of"
        })
}

/// "on" for "the east bank", and for "the road behind".
pub(super) fn preposition(title: &str) -> &'static str {
    let noun = stem(noun_of(title.trim_end_matches(" behind").trim_end_matches(" ahead")));
    let is_among = |nouns: &str| !is_phrase(title) && nouns.split_whitespace().any(|it| stem(it) == noun);
    match () {
        () if is_among(SURFACES) => "on",
        () if is_among(SPOTS) => "at",
        () => "in",
    }
}

fn with_peoples_capitalised(title: &str) -> String {
    let word = |word: &str| {
        if PEOPLES.split_whitespace().any(|it| it == word) { capitalised(word) } else { word.to_owned() }
    };
    if title.contains(char::is_uppercase) {
        title.to_owned()
    } else {
        title.split(' ').map(word).collect::<Vec<_>>().join(" ")
    }
}

fn stem(word: &str) -> String {
    word.to_lowercase().trim_end_matches('s').to_owned()
}

fn is_capital(word: &str) -> bool {
    word.starts_with(|letter: char| letter.is_uppercase() || letter.is_numeric())
}

impl Voice<'_> {
    /// As it reads inside a sentence: "the 1st Section", "Captain Vauchez".
    pub(crate) fn unit(&self, id: UnitId) -> String {
        match self.setup.units.get(id.index()) {
            None => super::HIDDEN_TROOPS.to_owned(),
            Some(unit) if unit.is_leader => self.in_sentence(&unit.title, Named::Person),
            Some(unit) => self.in_sentence(&unit.title, Named::Troops),
        }
    }

    /// As it reads inside a sentence: "the Mounted Company".
    pub(crate) fn group(&self, id: GroupId) -> String {
        let group = &self.setup.groups[id];
        match group.parent {
            Some(_) => self.in_sentence(&group.title, Named::Troops),
            None => self.in_sentence(&self.side_title(group.side), Named::Side),
        }
    }

    /// With no title, `side raiders` is "raiders" and `side rome` is "Rome".
    pub(super) fn side_title(&self, side: SideId) -> String {
        let typed = &self.setup.side_group(side).title;
        if self.is_common(typed.split(' ').next().unwrap_or_default()) {
            typed.clone()
        } else {
            capitalised(typed)
        }
    }

    /// Whether troops go by their commander's name alone: "Picton", "Von Bülow", "General Lee".
    fn is_a_commander(&self, title: &str) -> bool {
        let (first, rest) = title.split_once(' ').unwrap_or((title, ""));
        let is_styled = PERSONAL_STYLES.split_whitespace().any(|it| it.eq_ignore_ascii_case(first))
            && is_capital(rest)
            && !rest.contains(' ')
            && !self.is_common(rest);
        is_styled || (self.vocabulary.surnames.contains(title) && !self.is_common(title) && !is_plural(title))
    }

    pub(super) fn is_common(&self, word: &str) -> bool {
        self.vocabulary.common.contains(&stem(word))
    }

    /// Words that are not a title, such as a fact or a kind of troops, without a leading capital that they do not need.
    pub(crate) fn lowered(&self, title: &str) -> String {
        let mut words = title.split(' ');
        let first = words.next().unwrap_or_default();
        let is_article = ["The", "A", "An"].contains(&first) && first != title;
        let is_described = title
            .split_once(" of ")
            .is_some_and(|(noun, rest)| noun == first && !rest.contains(char::is_uppercase));
        let is_ordinary = is_described || (self.is_common(first) && !words.next().is_some_and(is_capital));
        if is_article || is_ordinary { uncapitalised(title) } else { title.to_owned() }
    }

    pub(super) fn in_sentence(&self, title: &str, named: Named) -> String {
        if title.contains(reads_right_to_left) {
            return kept_apart(title);
        }
        let words: Vec<&str> = title.split(' ').collect();
        let (first, second) = (words[0].to_lowercase(), words.get(1).copied());
        // "A Company" has a letter, not an article.
        let is_lettered = words[0] == "A" && second.is_none_or(is_capital);
        if DETERMINERS.contains(&words[0]) && !is_lettered && second.is_some() {
            return uncapitalised(title);
        }
        let is_owned =
            words.iter().any(|word| ["'s", "’s", "s'", "s’"].iter().any(|end| word.ends_with(end)));
        let is_person = named == Named::Person && is_capital(title);
        let typed = with_peoples_capitalised(title);
        if is_phrase(title) && !is_person && !(is_owned && named == Named::Troops) {
            return format!("“{typed}”");
        }
        let has_article =
            DETERMINERS.iter().chain(FOREIGN_ARTICLES).any(|it| it.eq_ignore_ascii_case(&first));
        let is_label = |word: &&str| word.parse::<u32>().is_ok() || word.chars().count() == 1;
        let is_numbered = words.last().is_some_and(is_label) || words[0].chars().all(|it| "IVX".contains(it));
        let is_styled = STYLES.contains(&&*first) && second.is_some_and(is_capital);
        let is_foreign = !title.starts_with(|letter: char| letter.is_alphanumeric() && letter < '\u{250}');
        let is_name = match named {
            Named::Person => is_person,
            Named::Place => {
                let is_all_capitals =
                    is_capital(noun_of(title)) && words.last().is_some_and(|last| is_capital(last));
                let noun = noun_of(title).to_lowercase();
                let ends_in = |nouns: &str| nouns.split_whitespace().any(|it| it == noun);
                let is_proper = !self.is_common(words[0])
                    || second.is_some() && ends_in(BARE_NOUNS) && !title.contains(" of ");
                is_all_capitals && is_proper && !ends_in(DEFINITE_NOUNS) && !is_plural(title)
            }
            Named::Side => words.len() == 1 && !self.is_common(title) && !is_plural(title),
            Named::Troops => self.is_a_commander(title),
        };
        let is_bare = has_article || is_owned || is_numbered || is_styled || is_foreign || is_name;
        if is_bare { typed } else { format!("the {typed}") }
    }
}
