//! The registry of diagnostic codes.

use std::fmt;

use super::explanation::Explanation;
use super::nearest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

macro_rules! codes {
    ($($code:ident $name:literal $severity:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Code {
            $($code,)*
        }

        impl Code {
            pub(crate) const ALL: &[Self] = &[$(Self::$code,)*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$code => $name,)*
                }
            }

            pub(crate) fn explanation(self) -> Explanation {
                Explanation::of_page(match self {
                    $(Self::$code => include_str!(concat!("explained/", $name, ".md")),)*
                })
            }

            /// The severity that it has unless something says otherwise.
            pub(crate) fn severity(self) -> Severity {
                match self {
                    $(Self::$code => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    Syntax "syntax" Error,
    Encoding "encoding" Error,
    TooLarge "too-large" Error,
    UnknownName "unknown-name" Error,
    DuplicateName "duplicate-name" Error,
    TypeMismatch "type-mismatch" Error,
    MissingMeasure "missing-measure" Error,
    BadValue "bad-value" Error,
    MissingField "missing-field" Error,
    ImportNotFound "import-not-found" Error,
    ImportCycle "import-cycle" Error,
    BadPicture "bad-picture" Error,
    OptionNeeds "option-needs" Error,
    OffTable "off-table" Error,
    Overlap "overlap" Error,
    ImpassableStart "impassable-start" Error,
    OutsideZone "outside-zone" Error,
    Unplaced "unplaced" Error,
    PlacedTwice "placed-twice" Error,
    ZoneTooSmall "zone-too-small" Error,
    BadEntry "bad-entry" Error,
    BadOdds "bad-odds" Error,
    NeverArrives "never-arrives" Error,
    NoRoute "no-route" Error,
    TooFar "too-far" Error,
    VictoryGap "victory-gap" Error,
    VictoryImpossible "victory-impossible" Error,
    RuleRequirement "rule-requirement" Warning,
    TightSchedule "tight-schedule" Warning,
    OutOfReach "out-of-reach" Warning,
    LateArrival "late-arrival" Warning,
    MayNeverArrive "may-never-arrive" Warning,
    ZonesOverlap "zones-overlap" Warning,
    SolidWall "solid-wall" Warning,
    VictoryShadowed "victory-shadowed" Warning,
    SideCannotWin "side-cannot-win" Warning,
    WonAtStart "won-at-start" Warning,
    ZonesTouch "zones-touch" Warning,
    EntryJammed "entry-jammed" Warning,
    EntryBlocked "entry-blocked" Warning,
    EntryShared "entry-shared" Warning,
    StartsAtExit "starts-at-exit" Warning,
    BadBridge "bad-bridge" Warning,
    NeverReleased "never-released" Warning,
    NoLeader "no-leader" Warning,
    RuleNeverApplies "rule-never-applies" Warning,
    AlwaysHolds "always-holds" Warning,
    BadBreakPoint "bad-break-point" Warning,
    ScoreImpossible "score-impossible" Warning,
    ScoreUnread "score-unread" Warning,
    ScoreDoubled "score-doubled" Warning,
    PrintsAlike "prints-alike" Warning,
    GoalImpossible "goal-impossible" Warning,
    SecretTold "secret-told" Warning,
    DoubtfulNotation "doubtful-notation" Warning,
    BadWording "bad-wording" Warning,
    Unused "unused" Warning,
    UnusedAllow "unused-allow" Warning,
}

impl Code {
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let name = plain(name);
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }

    /// The code of this name, or the one that it is a slip for.
    pub(crate) fn nearest(name: &str) -> Option<Self> {
        nearest(&plain(name), Self::ALL.iter().map(|code| code.name())).and_then(Self::from_name)
    }

    /// Help for somebody who has written a name that is not a code.
    pub(crate) fn suggestion(name: &str) -> String {
        let listing = || "`sandtable explain` lists them all".to_owned();
        Self::nearest(name).map_or_else(listing, |code| format!("did you mean `{code}`?"))
    }

    /// Besides the warnings, some errors are only warnings where they rest on a guess.
    pub(crate) fn may_be_warning(self) -> bool {
        self.severity() == Severity::Warning
            || matches!(
                self,
                Self::Encoding
                    | Self::BadValue
                    | Self::BadEntry
                    | Self::OffTable
                    | Self::Overlap
                    | Self::ImpassableStart
                    | Self::OutsideZone
                    | Self::ZoneTooSmall
                    | Self::NoRoute
                    | Self::TooFar
                    | Self::NeverArrives
                    | Self::VictoryGap
                    | Self::VictoryImpossible
            )
    }
}

/// In lower case, and with a hyphen for whatever else was typed between the words.
fn plain(name: &str) -> String {
    name.to_lowercase().replace(['_', '‐', '‑', '–', '−'], "-")
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
