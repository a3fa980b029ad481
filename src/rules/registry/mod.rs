//! Everything that the resolver supplies to the rules, with its name, type and English phrase.
//! The checker, the reference sheet and the manual all read these lists.

mod ask;
mod fact;
mod happening;

pub(crate) use ask::Ask;
pub(crate) use fact::{Fact, Figure, Function, Relation};
pub(crate) use happening::{Deed, Deeds, EffectName, Event, Prompt};

/// Whether a built-in name is newer than the first release, so that an author's own of that spelling hides it.
pub(crate) fn may_be_hidden(name: &str) -> bool {
    matches!(
        name,
        "cancel"
            | "combat"
            | "end_phase"
            | "first_strength"
            | "height"
            | "on_hill"
            | "set"
            | "shot"
            | "shoot"
            | "distance_moved"
            | "side_start"
            | "stays_engaged"
            | "wins"
            | "able_to_charge"
            | "changes_hands"
            | "charge_needs_reach"
            | "free_target"
            | "regains_up_to"
    )
}

/// Declares an enum whose variants each have a name in the language and an English phrase.
macro_rules! vocabulary {
    ($(#[$doc:meta])* $list:ident { $($variant:ident = $name:literal, $phrase:literal;)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum $list {
            $($variant),*
        }

        // Not every list needs every way of reading it.
        #[allow(dead_code)]
        impl $list {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|entry| entry.name() == name)
            }

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),*
                }
            }

            pub(crate) fn phrase(self) -> &'static str {
                match self {
                    $(Self::$variant => $phrase),*
                }
            }
        }
    };
}
pub(super) use vocabulary;
