//! The table of statements: each word that starts a line, where it may stand and how it is written.
//!
//! The parser, its messages, the checker's counting, completion and the editors' colours all read it, and a
//! `Statement` without a row does not compile.

use super::grammar::Rule;
use super::tree::{FileKind, Prose, Statement};

/// What a line stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Context {
    Scenario,
    Library,
    Ruleset,
    Option,
    /// The top of a file whose heading is missing.
    Headless,
    HouseRule,
    Example,
    Side,
    Group,
    Terrain,
    Victory,
    Value,
    /// A chart's first line.
    ChartHead,
    Chart,
    Steps,
    Sequence,
    /// The block of a line that could not be made out.
    Unknown,
}

impl Context {
    pub(super) fn of(kind: Option<FileKind>) -> Self {
        match kind {
            Some(FileKind::Scenario) => Self::Scenario,
            Some(FileKind::Library) => Self::Library,
            Some(FileKind::Ruleset) => Self::Ruleset,
            Some(FileKind::Option) => Self::Option,
            None => Self::Headless,
        }
    }

    /// The form of its lines that start with no keyword.
    pub(super) fn plain_line(self) -> Option<Form> {
        let &(_, rule, _, example) = PLAIN_LINES.iter().find(|(context, ..)| *context == self)?;
        Some(Form { rule, example, opens: None })
    }

    /// For "… cannot stand …".
    pub(super) fn phrase(self) -> &'static str {
        match self {
            Self::Scenario => "at the top level of a scenario",
            Self::Library => "at the top level of a library",
            Self::Ruleset => "at the top level of a ruleset",
            Self::Option => "at the top level of an option",
            Self::Headless | Self::Unknown => "here",
            Self::HouseRule => "inside a `rule`",
            Self::Example => "inside an `example`",
            Self::Side => "inside a `side`",
            Self::Group => "inside a `group`",
            Self::Terrain => "inside `terrain`",
            Self::Victory => "inside `victory`",
            Self::Value => "inside a `value`",
            Self::ChartHead | Self::Chart => "inside a `chart`",
            Self::Steps => "among the steps of an action or a trigger",
            Self::Sequence => "inside a `sequence`",
        }
    }

    pub(crate) fn keywords(self) -> impl Iterator<Item = &'static Keyword> {
        KEYWORDS.iter().filter(move |keyword| keyword.stands_in(self))
    }
}

/// One way to write a line.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    pub(super) rule: Rule,
    pub(crate) example: &'static str,
    /// What the lines of its block stand in.
    pub(crate) opens: Option<Context>,
}

impl Form {
    /// The block of an `if` or an `else` holds what the block round it does.
    pub(super) fn opens_in(self, context: Context) -> Option<Context> {
        let is_branch = matches!(self.rule, Rule::step_if | Rule::step_else) && BRANCHING.contains(&context);
        if is_branch { Some(context) } else { self.opens }
    }
}

/// How often a statement may be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    Many,
    /// In one side or group, or in a scenario and its libraries together.
    Once,
    /// Counted as the rules are loaded.
    OncePerFile,
}

/// What a line does with its names, so that one that does not parse raises no echoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Naming {
    /// The name after its keyword.
    Declares,
    /// Every name in it.
    DeclaresAll,
    /// It only uses names.
    Uses,
    /// It has no name, so that one after its keyword may be a declaration with the wrong keyword.
    Unnamed,
}

/// The notes that may end a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Noting {
    /// `printed`: a briefing puts the line into words.
    Printed,
    /// `cite` and `assumed`.
    Cited,
    /// Any of the three.
    PrintedOrCited,
    NoNote,
}

impl Noting {
    pub(super) fn of(line: Rule) -> Self {
        let plain = PLAIN_LINES.iter().map(|&(_, rule, noting, _)| (rule, noting));
        let mut all = KEYWORDS.iter().map(|keyword| (keyword.form.rule, keyword.noting)).chain(plain);
        all.find(|&(rule, _)| rule == line).map_or(Self::NoNote, |(_, noting)| noting)
    }
}

pub(crate) struct Keyword {
    pub(crate) word: &'static str,
    pub(crate) form: Form,
    pub(super) homes: &'static [Context],
    pub(crate) count: Count,
    pub(super) naming: Naming,
    noting: Noting,
    pub(crate) meaning: &'static str,
}

impl Keyword {
    pub(crate) fn find(word: &str) -> Option<&'static Self> {
        KEYWORDS.iter().find(|keyword| keyword.word.eq_ignore_ascii_case(word))
    }

    pub(crate) fn stands_in(&self, context: Context) -> bool {
        let is_top = |home: &Context| FileKind::ALL.iter().any(|&kind| Context::of(Some(kind)) == *home);
        self.homes.contains(&context) || context == Context::Headless && self.homes.iter().any(is_top)
    }

    pub(super) fn is_heading(&self) -> bool {
        self.homes.is_empty()
    }

    /// For use while compiling.
    const fn row(word: &str) -> &'static Self {
        let mut row = 0;
        while !KEYWORDS[row].word.as_bytes().eq_ignore_ascii_case(word.as_bytes()) {
            row += 1;
        }
        &KEYWORDS[row]
    }
}

use Context::{Example, Group, HouseRule, Library, Ruleset, Scenario, Sequence, Side, Steps};

const ANY_FILE: &[Context] = &[Scenario, Library, Ruleset, Context::Option];
const ANYWHERE: &[Context] = &[Scenario, Library, Ruleset, Context::Option, HouseRule, Example];
const GAME: &[Context] = &[Scenario, Example];
const SHARED: &[Context] = &[Scenario, Library, Example];
const SECRET: &[Context] = &[Scenario, Library, Example, Side];
const SCALE: &[Context] = &[Scenario, Ruleset, Example];
const FORCES: &[Context] = &[Side, Group];
const DECIDING: &[Context] = &[Scenario, Library, Side, Group];
const BRANCHING: &[Context] = &[Steps, Scenario, Library, Side, Group, Context::Terrain, Context::Victory];
const UNITS: &[Context] = &[Side, Group, Example];
const RULES: &[Context] = &[HouseRule, Ruleset, Context::Option, Library];

/// The lines that start with no keyword.
const PLAIN_LINES: &[(Context, Rule, Noting, &str)] = &[
    (Context::Terrain, Rule::piece, Noting::Printed, "hill knoll \"The knoll\": circle (44, 40) radius 6in"),
    (Context::Victory, Rule::victory_line, Noting::Printed, "french wins if exited(convoy) >= 2"),
    (Context::Value, Rule::value_line, Noting::PrintedOrCited, "add 1 if unit is charging"),
    (Context::ChartHead, Rule::chart_columns, Noting::Cited, "enemy is: in_cover, otherwise"),
    (Context::Chart, Rule::chart_row, Noting::Cited, "otherwise: 2, 4"),
    (Steps, Rule::step_call, Noting::Cited, "lose(unit, 1) if passes(4+)"),
    (Example, Rule::order, Noting::Cited, "a fires b"),
];

macro_rules! keywords {
    ($(
        $word:literal $rule:ident $(as $statement:ident $(($prose:ident))?)?,
        $homes:expr $(=> $opens:ident)?,
        $count:ident $naming:ident $noting:ident,
        $example:literal,
        $meaning:literal;
    )*) => {
        pub(super) const KEYWORDS: &[Keyword] = &[$(Keyword {
            word: $word,
            form: Form { rule: Rule::$rule, example: $example, opens: keywords!(@opens $($opens)?) },
            homes: $homes,
            count: Count::$count,
            naming: Naming::$naming,
            noting: Noting::$noting,
            meaning: $meaning,
        },)*];

        impl Keyword {
            pub(crate) fn of(statement: &Statement) -> &'static Self {
                match statement {
                    $($(Statement::$statement { $(0: Prose::$prose,)? .. } => const { Self::row($word) },)?)*
                }
            }
        }
    };
    (@opens) => { None };
    (@opens $opens:ident) => { Some(Context::$opens) };
}

// A row is: the word; its rule in the grammar; its `Statement`, unless it starts some other kind of line;
// where it may stand, and what its block holds; its `Count`, `Naming` and `Noting`; an example; its meaning.
keywords! {
    "unit" unit as Unit, UNITS, Many Declares Printed, "unit guard \"Old Guard\": TROOP, at (20, 36)", "A unit: its troop type first, then any other details.";
    "group" group as Group, FORCES => Group, Many Declares Printed, "group escort \"The escort\" { … }", "Units that share their orders. Its statements hold for all inside it.";
    "leader" leader as Leader, UNITS, Many Declares Printed, "leader colonel \"The colonel\": with guard", "A leader, who commands the group that he is written in.";
    "side" side as Side, SHARED => Side, Many Declares Printed, "side french \"French column\" { … }", "One of the two sides.";
    "home" home as Home, &[Side], Once Uses Printed, "home west", "The edge that the side's troops run to.";
    "deploy" deploy as Deploy, FORCES, Once Uses Printed, "deploy in halt, facing east", "Where the units start.";
    "enter" enter as Enter, FORCES, Once Uses Printed, "enter by east_road 80%, north_track 20%", "Where the units march on.";
    "appear" appear as Appear, FORCES, Once Uses Printed, "appear in pits", "Where the units arrive, without marching on from an edge.";
    "arrive" arrive as Arrive, FORCES, Once Uses Printed, "arrive turn 3 on 30%, turn 5", "When the units may enter.";
    "in" march_order as AnyOrder, FORCES, Once Uses Printed, "in any order", "The player sets the order in which the units march on.";
    "exit" exit as Exit, FORCES, Once Uses Printed, "exit by east_road", "Where the units leave play, safe.";
    "stay" stay as Stay, FORCES, Once Unnamed Printed, "stay", "The units never move by choice.";
    "hidden" hidden as Hidden, FORCES, Once Unnamed Printed, "hidden", "Keeps the units off the enemy's sheet.";
    "blinds" blinds as Blinds, FORCES, Once Uses Printed, "blinds, 2 dummies", "The enemy sees a marker for each unit and each dummy, and not what they are.";
    "not" cancel, FORCES, Many Unnamed Printed, "not hidden", "Cancels an outer group's `hidden` or `stay`.";
    "held" held as Held, FORCES, Once Uses Printed, "held until turn 6", "The units may not move or charge before then.";
    "plan" plan as Plan, FORCES, Once Uses Printed, "plan attack convoy", "What a bot does with the units: `hold`, `attack`, `escort` or `exit`.";
    "player" prose as Prose(Player), FORCES, Once Unnamed Cited, "player \"Name\"", "Who plays these units.";
    "briefing" prose as Prose(Briefing), FORCES, Once Unnamed Cited, "briefing \"\"\"Hold the bridge.\"\"\"", "Text that only this side and the umpire read.";
    "goal" goal as Goal, FORCES, Many Uses Printed, "goal \"Burn the village\" if holds(raiders, village)", "The private aim of the player of these units.";
    "stat" stat as Stat, FORCES, Many Unnamed NoNote, "stat \"Morale\" \"4+\"", "Printed on the roster, never played.";
    "note" prose as Prose(Note), &[Side, Group, Library, Ruleset, Context::Option], Many Unnamed Cited, "note \"Short of water\"", "Printed, never played.";

    "scenario" scenario_heading, &[], Many Unnamed NoNote, "scenario \"The Road to Taghit\"", "Starts a scenario.";
    "ruleset" named_heading, &[], Many Declares Cited, "ruleset club_rules \"Club rules\"", "Starts a ruleset.";
    "option" named_heading, &[], Many Declares Cited, "option night \"Night fighting\"", "Starts an optional rule.";
    "library" named_heading, &[], Many Declares Cited, "library french \"French troops\"", "Starts a file of things for scenarios to `use`.";
    "use" use_file as Use, ANY_FILE, Many Unnamed NoNote, "use \"../armies/french.sand\"", "Brings in a library, an option or a ruleset.";
    "rules" rules as Rules, GAME, OncePerFile Unnamed Printed, "rules RULESET with OPTION, OPTION", "The ruleset, and any optional rules.";
    "table" table as Table, GAME, Once Uses Printed, "table 6ft x 4ft", "The table's size: west to east, then south to north.";
    "turns" turns as Turns, GAME, Once Uses Printed, "turns 12", "How long the game lasts. `, up to 16 on 4+` dices for each further turn.";
    "clock" clock as Clock, GAME, Once Uses NoNote, "clock 15:00, 15 minutes a turn", "When turn 1 starts, and how long a turn is. A time such as `16:30` may then stand for a turn.";
    "measure" measure as Measure, SCALE, OncePerFile Unnamed PrintedOrCited, "measure in", "The unit of bare coordinates and of briefings: `in`, `cm` or `BW`.";
    "base_width" base_width as BaseWidth, SCALE, OncePerFile Unnamed PrintedOrCited, "base_width 40mm", "The length of one BW.";
    "grid" grid as Grid, GAME, Once Unnamed Printed, "grid 12in, letters from west, numbers from south", "Draws squares on the map.";
    "first" first as First, GAME, Once Uses Printed, "first french", "The side that moves first. `first diced` and `first diced each turn` leave it to the dice.";
    "date" prose as Prose(Date), &[Scenario], Once Unnamed Cited, "date \"September 1903\"", "When the action took place.";
    "place" prose as Prose(Place), &[Scenario], Once Unnamed Cited, "place \"The Zousfana valley\"", "Where the action took place.";
    "author" prose as Prose(Author), ANY_FILE, Once Unnamed Cited, "author \"Name\"", "Who wrote it.";
    "source" prose as Prose(Source), ANY_FILE, Many Unnamed Cited, "source \"Author, Title\"", "A work that it draws on. May be given many times.";
    "background" prose as Prose(Background), &[Scenario], Once Unnamed Cited, "background \"\"\"How it came to this.\"\"\"", "Text that everybody reads.";
    "aftermath" prose as Prose(Aftermath), &[Scenario], Once Unnamed Cited, "aftermath \"\"\"What really happened.\"\"\"", "Text for the umpire alone.";
    "design_notes" prose as Prose(DesignNotes), &[Scenario], Once Unnamed Cited, "design_notes \"\"\"Why the game is as it is.\"\"\"", "The designer's notes, for the umpire alone.";
    "logo" prose as Prose(Logo), &[Scenario], Once Unnamed Cited, "logo \"art/club.png\"", "A small picture at the head of every sheet.";
    "text" text_style as Markdown, &[Scenario], Once Unnamed NoNote, "text markdown", "The long texts are Markdown, with pictures, and `{name}` in them quotes a param.";
    "system" prose as Prose(System), &[Scenario], Once Unnamed Cited, "system \"Name of the rulebook\"", "The game is meant for a rulebook that Sandtable does not know.";
    "scale" prose as Prose(Scale), &[Scenario], Once Unnamed Cited, "scale \"1 figure is 20 men\"", "What a figure or an inch stands for. Printed with the heading.";
    "param" param as Param, ANYWHERE, Many Declares PrintedOrCited, "param relief_turn = 6", "A named value, which `--set` and `--sweep` can change.";
    "variant" variant as Variant, &[Scenario], Many Uses NoNote, "variant duel \"For two players\": players = 2", "Another way to play the scenario: a name for some values of its params.";
    "roll" roll_line as Roll, DECIDING, Many Declares Printed, "roll flood \"The river is in flood\": 50%", "Something that dice decide: a truth, a number, a place, or which groups take part.";
    "choose" choose_line as Choose, DECIDING, Many Declares Printed, "choose way_in \"Your road\": north_road or east_road", "Something that a player decides. Outside a side, it is the umpire's.";
    "set" set as Set, SECRET, Many Uses Printed, "set NAME = 3", "Changes a param of the rules. Inside a side, for that side alone.";
    "fact" fact as Fact, SHARED, Many Declares Printed, "fact bridge_stands \"The bridge still stands\" = true", "A truth that the umpire judges.";
    "special" special as Special, SECRET, Many Unnamed NoNote, "special \"Title\" \"\"\"The rule in words.\"\"\"", "A rule in prose: printed, but not played. Inside a side, it is secret.";
    "troop" troop as Troop, ANYWHERE, Many Declares PrintedOrCited, "troop militia \"Militia\": like TROOP", "A troop type, with its default details.";
    "kind" kind as Kind, ANYWHERE, Many Declares PrintedOrCited, "kind palms \"Palm grove\": like woods", "A kind of terrain.";
    "rule" house_rule as Rule, &[Scenario, Library, Ruleset, Context::Option, Example] => HouseRule, Many Unnamed PrintedOrCited, "rule \"Rain\" { … }", "A house rule that the resolver plays.";
    "terrain" terrain as Terrain, SHARED => Terrain, Many Unnamed NoNote, "terrain { … }", "The pieces of terrain, one a line.";
    "zone" zone as Zone, SHARED, Many Declares Printed, "zone halt \"The halt\": rect (2, 18) (34, 42)", "A named part of the table.";
    "marker" marker as Marker, SHARED, Many Declares Printed, "marker a \"A\": at (48, 26)", "A lettered point.";
    "score" score as Score, SHARED, Many Uses Printed, "score raiders: 3 per captured(convoy)", "Points that a side earns.";
    "victory" victory as Victory, SHARED => Victory, Once Unnamed NoNote, "victory { … }", "Who wins: the first line that holds is the result.";

    "strength" strength as Strength, &[Ruleset], OncePerFile DeclaresAll PrintedOrCited, "strength figure, figures", "The word that a unit's strength is counted in.";
    "needs" needs as Needs, &[Context::Option], Many DeclaresAll Cited, "needs OPTION, VALUE: chance", "All that an option uses beyond the built-in names.";
    "section" section as Section, &[Ruleset, Context::Option], Many Unnamed Cited, "section \"Heading\" \"\"\"The range is {range}.\"\"\"", "A part of the reference sheet, in your own words.";
    "choice" choice as Choice, RULES, Many DeclaresAll PrintedOrCited, "choice order \"Order\": close, loose", "Words that exclude one another.";
    "status" status as Status, RULES, Many Declares PrintedOrCited, "status tired \"Tired\": lasts turn", "A state that a unit may be in.";
    "counter" counter as Counter, RULES, Many Declares PrintedOrCited, "counter wounds \"Wounds\": 0 to 6", "A number that each unit keeps, or with `, for side` each side.";
    "term" term as Term, RULES, Many Declares PrintedOrCited, "term weak if strength < 2", "A word that is worked out, never stored.";
    "value" value as Value, RULES => Value, Many Declares PrintedOrCited, "value range = 12in", "A formula without dice: one line after `=`, or a block of lines.";
    "amend" amend as Amend, RULES => Value, Many Uses PrintedOrCited, "amend pace { halve if turn >= 5 }", "Puts lines ahead of a value's own.";
    "chart" chart as Chart, RULES => ChartHead, Many Declares PrintedOrCited, "chart shooting { … }", "A value in rows (words of the unit, or bands such as `5 to 6`) and columns (words of the enemy).";
    "forbid" forbid as Forbid, RULES, Many Uses PrintedOrCited, "forbid move, fire if unit is engaged", "Bars `move`, `charge`, `fire`, `act` or `capture`.";
    "require" require as Require, RULES, Many Uses PrintedOrCited, "require strength <= 6 \"a unit has 6 bases at most\"", "Warns of each unit that is set up otherwise.";
    "action" action as Action, RULES => Steps, Many Declares PrintedOrCited, "action rest if unit is tired { … }", "Steps that a player may choose.";
    "reaction" reaction as Reaction, RULES => Steps, Many Declares PrintedOrCited, "reaction evade to charge if unit is fighting { … }", "Steps that a player may choose in answer to the enemy.";
    "on" trigger as On, RULES => Steps, Many Uses PrintedOrCited, "on turn_end if unit is engaged { … }", "Steps that must follow an event.";
    "before" before as Before, RULES => Steps, Many Uses PrintedOrCited, "before move, charge if unit is tired { … }", "Steps that come between an order and its being carried out. `cancel()` wastes the order.";
    "effect" effect as Effect, RULES => Steps, Many Declares PrintedOrCited, "effect shake { … }", "Steps with a name, which other steps can run on a unit, or on a unit and its enemy.";
    "sequence" sequence as Sequence, RULES => Sequence, OncePerFile Unnamed PrintedOrCited, "sequence alternating { … }", "The phases of a turn.";
    "phase" phase, &[Sequence], Many Declares PrintedOrCited, "phase movement \"Movement\": move, charge", "A part of the turn, and what may be done in it.";
    "repeat" repeat, &[Sequence] => Sequence, Many Unnamed Cited, "repeat 2 { … }", "Phases that are played several times over.";
    "if" step_if, BRANCHING => Steps, Many Uses Cited, "if CONDITION { … }", "Lines that count only if a condition holds. Outside the steps of a rule, it reads only params.";
    "else" step_else, BRANCHING => Steps, Many Uses Cited, "else { … }", "Lines that count if the `if` before did not hold.";
    "let" step_let, &[Steps], Many Declares Cited, "let throw = total(2, d6)", "Names a value for the rest of its block. Its dice are rolled once.";
    "for" step_for, &[Steps] => Steps, Many Unnamed Cited, "for captor in captors { … }", "Steps taken for each of several units.";

    "example" example as Example, ANY_FILE => Example, Many Unnamed PrintedOrCited, "example \"What it shows\" { … }", "A test of the rules, run by `sandtable test`.";
    "dice" dice, &[Example], Many Unnamed Cited, "dice 6, 3, 12 times 8", "The dice that will be rolled next.";
    "play" play, &[Example], Many Unnamed Cited, "play PHASE", "Plays one phase.";
    "next" next, &[Example], Many Unnamed Cited, "next turn", "Ends the turn and starts the next.";
    "expect" expect, &[Example], Many Unnamed Cited, "expect strength(a) == 3", "What must hold by now.";
}
