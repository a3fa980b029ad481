//! What happens in a game, as the resolver reports it.

use super::Board;
use crate::rules::{
    ActionId, Chance, CounterId, DecisionId, Deed, Dice, GroupId, ParamId, PhaseId, PlaceId, SideId, UnitId,
    ValueId, WordId,
};

pub(crate) trait Observer {
    /// `board` is as the event left it, and `faces` are the dice that were rolled for it.
    fn see(&mut self, board: &Board<'_>, event: &Event, faces: &[u32]);

    /// Asked at the end of each turn. If so, the game is judged as it stands.
    fn has_seen_enough(&self, _board: &Board<'_>) -> bool {
        false
    }

    /// Whether it wants [`RollTerms`], which take time to work out.
    fn explains_rolls(&self) -> bool {
        false
    }
}

/// Watches nothing.
impl Observer for () {
    fn see(&mut self, _: &Board<'_>, _: &Event, _: &[u32]) {}
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Event {
    /// `side` is none where a turn is both sides' go.
    TurnBegan {
        side: Option<SideId>,
    },
    PhaseBegan {
        phase: PhaseId,
    },
    ChipTurned {
        unit: UnitId,
        chip: WordId,
    },
    /// `answer` is an index into the decision's.
    Decided {
        decision: DecisionId,
        answer: usize,
    },
    /// The table has been laid out afresh, as the decisions have it.
    Deployed,
    /// A side has found whether a place is the one that was decided in secret.
    Searched {
        decision: DecisionId,
        side: SideId,
        place: PlaceId,
        is_it: bool,
    },
    Called {
        group: GroupId,
    },
    /// `chance` is none where no roll was needed.
    ArrivalDecided {
        group: GroupId,
        chance: Option<Chance>,
        comes: bool,
    },
    EntryDecided {
        group: GroupId,
        place: PlaceId,
        is_chosen: bool,
    },
    Entered {
        unit: UnitId,
        place: PlaceId,
    },
    EntryBlocked {
        unit: UnitId,
        place: PlaceId,
    },
    Released {
        group: GroupId,
    },
    Spotted {
        unit: UnitId,
    },
    DummySpotted {
        side: SideId,
    },
    /// A distance of 0 means that it only turned, or found no way.
    Moved {
        unit: UnitId,
        gait: Gait,
        distance: f64,
    },
    Exited {
        unit: UnitId,
        place: PlaceId,
    },
    /// `reach` is what the dice gave, and `needed` what the going made of the distance.
    Charged {
        unit: UnitId,
        target: UnitId,
        reach: f64,
        needed: f64,
        contact: bool,
    },
    /// `hits` is after any that fell on parts of the target out of view.
    Fired {
        unit: UnitId,
        target: UnitId,
        dice: u32,
        chance: Chance,
        hits: u32,
    },
    /// Fire by steps, which follow.
    Shot {
        unit: UnitId,
        target: UnitId,
    },
    /// An order that the `before` rules have a say in.
    Ordered {
        unit: UnitId,
        deed: Deed,
        target: Option<UnitId>,
    },
    Cancelled {
        unit: UnitId,
        ends_phase: bool,
    },
    /// Its lot was drawn, and it was given no order.
    Idled {
        unit: UnitId,
    },
    /// An action or a reaction; its steps follow.
    Acted {
        unit: UnitId,
        action: ActionId,
        other: Option<UnitId>,
    },
    Supported {
        unit: UnitId,
        friend: UnitId,
    },
    Fought(MeleeReport),
    /// A melee by steps, which follow. The first is their `unit`.
    Clashed {
        units: [UnitId; 2],
        flanked: bool,
        goes_on: bool,
    },
    /// What those steps made of it. With no winner it is a draw.
    ClashEnded {
        units: [UnitId; 2],
        winner: Option<UnitId>,
    },
    /// A roll that a step made.
    Tested {
        unit: Option<UnitId>,
        /// False where the chance is the unit's, and the rule does not show whose the dice are.
        is_roller: bool,
        side: SideId,
        test: Option<ValueId>,
        chance: Chance,
        rolls: u32,
        successes: u32,
    },
    Totalled {
        unit: Option<UnitId>,
        side: SideId,
        /// The param that gave the number of dice.
        count: Option<ParamId>,
        dice: Dice,
        total: u32,
        terms: RollTerms,
    },
    Marked {
        unit: UnitId,
        word: WordId,
    },
    Cleared {
        unit: UnitId,
        word: WordId,
    },
    CounterChanged {
        unit: UnitId,
        counter: CounterId,
        from: i32,
        to: i32,
    },
    SideCounterChanged {
        side: SideId,
        counter: CounterId,
        to: i32,
    },
    StrengthChanged {
        unit: UnitId,
        from: u32,
        to: u32,
    },
    Destroyed {
        unit: UnitId,
    },
    Captured {
        unit: UnitId,
        by: Option<UnitId>,
    },
    /// A charger reached what cannot fight, but a rule forbids its capture.
    CaptureBarred {
        unit: UnitId,
        by: UnitId,
    },
    SideBroken {
        side: SideId,
    },
    PlaceMarked {
        place: PlaceId,
        word: WordId,
        is_marked: bool,
    },
    TerrainChanged {
        place: PlaceId,
        present: bool,
    },
    /// Rules set one another off more deeply than is allowed, and the rest of the chain was dropped.
    ChainCut,
    ExtraTurnRolled {
        chance: Chance,
        granted: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gait {
    March,
    Turn,
    Charge,
    Advance,
    Retire,
    Flee,
    /// Put aside, because the ground that it stood on has gone.
    Shift,
}

/// Each pair gives the attacker first.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct MeleeReport {
    pub units: [UnitId; 2],
    pub winner: UnitId,
    pub flanked: bool,
    /// Men in the duels, or dice in the pool.
    pub numbers: [u32; 2],
    /// What each added to its die in the duels; none where pools were rolled.
    pub bonuses: Option<[i32; 2]>,
    /// What each needed to hit; none in duels.
    pub chances: Option<[Chance; 2]>,
    /// The men that each killed, or the hits that it scored.
    pub hits: [u32; 2],
}

/// What a total of dice is added to, and then read on or held against.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct RollTerms {
    pub modifier: i32,
    pub chart: Option<ValueId>,
    pub against: Option<(ValueId, f64)>,
}
