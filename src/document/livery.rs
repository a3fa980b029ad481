//! Which side is drawn in blue, and which in red.

use serde::Serialize;

use crate::rules::SideId;
use crate::setup::Setup;

/// What a blue side and a red one may be called: by the colour itself, or else by custom.
const NAMES: [(&str, &str); 2] = [("blue", "red"), ("union federal french", "confederate british soviet")];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Livery {
    Blue,
    Red,
}

impl Livery {
    /// The first side is blue, unless the sides are named for the other way round.
    pub(crate) fn of(setup: &Setup, side: SideId) -> Self {
        let is_called = |side: SideId, names: &str| {
            let group = setup.side_group(side);
            let words = [&group.name, &group.title].map(|name| name.split(|it: char| !it.is_alphabetic()));
            let is_one =
                |word: &str| names.split(' ').any(|it| word.trim_end_matches('s').eq_ignore_ascii_case(it));
            words.into_iter().flatten().any(is_one)
        };
        let blue = NAMES.iter().find_map(|(blues, reds)| {
            let [first, second] =
                SideId::BOTH.map(|side| is_called(side, blues) || is_called(side.other(), reds));
            (first != second).then_some(if first { SideId::First } else { SideId::Second })
        });
        let blue = blue.unwrap_or(SideId::First);
        if side == blue { Self::Blue } else { Self::Red }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Blue => "blue",
            Self::Red => "red",
        }
    }

    pub(crate) fn colour(self) -> &'static str {
        match self {
            Self::Blue => "#1f4e9c",
            Self::Red => "#b0271f",
        }
    }
}
