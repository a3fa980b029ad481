//! The names that expressions have without any file declaring them.

use crate::geometry::{Going, INCH, MILLIMETRE};
use crate::rules::{Constant, Figure, Function, Measure, Relation, UNLIMITED};
use crate::syntax::tree;

pub(crate) const CONSTANTS: [(&str, Constant); 13] = [
    ("north", Constant::Angle(0.0)),
    ("northeast", Constant::Angle(45.0)),
    ("east", Constant::Angle(90.0)),
    ("southeast", Constant::Angle(135.0)),
    ("south", Constant::Angle(180.0)),
    ("southwest", Constant::Angle(225.0)),
    ("west", Constant::Angle(270.0)),
    ("northwest", Constant::Angle(315.0)),
    ("full", Constant::Going(Going::Full)),
    ("half", Constant::Going(Going::Half)),
    ("drop_highest", Constant::Going(Going::DropHighest)),
    ("closed", Constant::Going(Going::Closed)),
    ("unlimited", Constant::Length(UNLIMITED)),
];

pub(super) fn constant(key: &str) -> Option<Constant> {
    CONSTANTS.iter().find(|(name, _)| *name == key).map(|&(_, constant)| constant)
}

/// One of the measure, in micrometres.
pub(crate) fn size_of(measure: tree::Measure, base_width: f64) -> f64 {
    match measure {
        tree::Measure::Inches => INCH,
        tree::Measure::Feet => 12.0 * INCH,
        tree::Measure::Millimetres => MILLIMETRE,
        tree::Measure::Centimetres => 10.0 * MILLIMETRE,
        tree::Measure::Metres => 1000.0 * MILLIMETRE,
        tree::Measure::BaseWidths => base_width,
    }
}

/// Each victory measure, as it is written.
pub(crate) const MEASURES: [(&str, &str); 14] = [
    ("exited", "exited(GROUP)"),
    ("captured", "captured(GROUP)"),
    ("lost", "lost(GROUP)"),
    ("standing", "standing(GROUP)"),
    ("inside", "inside(GROUP, PLACE)"),
    ("losses", "losses(GROUP)"),
    ("holds", "holds(SIDE, PLACE)"),
    ("controls", "controls(SIDE, PLACE)"),
    ("broken", "broken(SIDE)"),
    ("score", "score(SIDE)"),
    ("strength", "strength(GROUP)"),
    ("exited_strength", "exited_strength(GROUP)"),
    ("count", "count(GROUP is WORDS)"),
    ("removed", "removed(PLACE)"),
];

pub(crate) const FUNCTIONS: [(&str, &str); 8] = [
    ("distance", "distance(A, B)"),
    ("passes", "passes(CHANCE)"),
    ("successes", "successes(NUMBER, CHANCE)"),
    ("total", "total(NUMBER, DICE)"),
    ("min", "min(A, B)"),
    ("max", "max(A, B)"),
    ("share_of", "share_of(NUMBER, PARTS)"),
    ("round_down", "round_down(NUMBER)"),
];

/// Those that an author's own name hides.
pub(crate) const LATER_FUNCTIONS: [(&str, &str); 4] = [
    ("count", "count(friends_within(LENGTH))"),
    ("friends_within", "friends_within(LENGTH)"),
    ("enemies_within", "enemies_within(LENGTH)"),
    ("rolled", "rolled(FACE)"),
];

/// How a measure or a function is written.
pub(in crate::check) fn form(key: &str) -> Option<&'static str> {
    MEASURES.iter().chain(&FUNCTIONS).find(|(name, _)| *name == key).map(|&(_, form)| form)
}

pub(super) fn is_measure(key: &str) -> bool {
    MEASURES.iter().any(|(name, _)| *name == key)
}

pub(super) fn name_of(measure: Measure) -> &'static str {
    match measure {
        Measure::Exited(_) => "exited",
        Measure::Captured(_) => "captured",
        Measure::Lost(_) => "lost",
        Measure::Standing(_) => "standing",
        Measure::Inside(..) => "inside",
        Measure::Losses(_) => "losses",
        Measure::Holds(..) => "holds",
        Measure::Controls(..) => "controls",
        Measure::Broken(_) => "broken",
        Measure::Score(_) => "score",
        Measure::Strength(_) => "strength",
        Measure::ExitedStrength(_) => "exited_strength",
        Measure::Count(_, description, _) if description.has_exited => "exited",
        Measure::Count(..) => "count",
        Measure::Removed(_) => "removed",
    }
}

/// Whether a declaration of the rules could not be told from something built in, if it had this name.
pub(in crate::check) fn is_taken(key: &str) -> bool {
    matches!(key, "unit" | "enemy" | "friend" | "ground")
        || (Figure::named(key).is_some() && !crate::rules::may_be_hidden(key))
        || Relation::named(key).is_some()
        || Function::named(key).is_some()
        || FUNCTIONS.iter().any(|(name, _)| *name == key)
}
