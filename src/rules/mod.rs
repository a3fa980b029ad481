//! Checked rules and their evaluator: pure, and all ids rather than strings.

mod answers;
mod book;
mod bounds;
mod chance;
mod consequences;
mod eval;
mod expr;
mod ids;
mod kind;
mod partial;
mod passage;
mod prerequisite;
mod quantity;
mod reads;
mod registry;
mod sequence;
mod shortcuts;
mod step;
mod troop;
mod value;
mod word;
mod world;

pub(crate) use book::{Book, BookKind, Origin, Provenance};
pub(crate) use bounds::{Cast, GoingChart, Outlook, Prospects, Range, Site, Source, Subject, Truth};
pub(crate) use chance::{Chance, Dice};
pub(crate) use consequences::Consequences;
pub(crate) use eval::Reader;
pub(crate) use expr::{
    Arithmetic, Comparison, Description, Expr, GroundWord, Local, Measure, Neighbours, Thing, Who,
};
pub(crate) use ids::{
    ActionId, BookId, ChoiceId, CounterId, DecisionId, FactId, ForceId, GroupId, KindId, List, ParamId,
    PhaseId, PlaceId, ProcedureId, SideId, TroopId, UnitId, ValueId, WordId,
};
pub(crate) use kind::{Kind, Look, Trait};
pub(crate) use partial::{Params, PartialEvaluator};
pub(crate) use passage::{Passage, PassageKind, Quote, Quotes};
pub(crate) use prerequisite::Prerequisite;
pub(crate) use quantity::{Constant, Roll, Type, UNLIMITED};
pub(crate) use reads::Reads;
pub(crate) use registry::{
    Ask, Deed, Deeds, EffectName, Event, Fact, Figure, Function, Prompt, Relation, may_be_hidden,
};
pub(crate) use sequence::{Draw, Fight, Lay, Part, Phase, Sequence};
pub(crate) use shortcuts::Shortcuts;
pub(crate) use step::{
    Action, Advice, Crowd, Cue, Effect, Forbid, Partner, Procedure, Requirement, Step, StepKind, Trigger,
};
pub(crate) use troop::{Counter, Stat, StrengthWord, Symbol, Troop};
pub(crate) use value::{Band, Chart, ChartRow, Line, LineKind, Param, Value};
pub(crate) use word::{Choice, Lasts, Meaning, Role, Stored, Word, WordSet};
pub(crate) use world::{FaceSet, Occasion, Roller, Scope, World};

/// One ruleset with its options and house rules, after every `amend`.
#[derive(Debug, Clone, Default)]
pub(crate) struct Rules {
    /// In load order: terrain, the ruleset, options, libraries, house rules.
    pub books: List<BookId, Book>,
    /// The first is the default.
    pub strength_words: Vec<StrengthWord>,
    pub words: List<WordId, Word>,
    pub choices: List<ChoiceId, Choice>,
    pub counters: List<CounterId, Counter>,
    pub troops: List<TroopId, Troop>,
    pub kinds: List<KindId, Kind>,
    pub params: List<ParamId, Param>,
    /// Begins with one value for each [`Ask`], in order.
    pub values: List<ValueId, Value>,
    pub forbids: Vec<Forbid>,
    /// Actions and reactions alike.
    pub actions: List<ActionId, Action>,
    /// The `effect` declarations.
    pub procedures: List<ProcedureId, Procedure>,
    /// In load order.
    pub triggers: Vec<Trigger>,
    pub requirements: Vec<Requirement>,
    pub phases: List<PhaseId, Phase>,
    pub sequence: Sequence,
}

impl Rules {
    /// The words and values that the resolver supplies, before any file is read.
    pub(crate) fn built_in() -> Self {
        Self {
            words: Fact::ALL.iter().map(|&fact| Word::of_fact(fact)).collect(),
            values: Ask::ALL.iter().map(|&ask| Value::of_ask(ask)).collect(),
            ..Self::default()
        }
    }

    pub(crate) fn ruleset(&self) -> Option<&Book> {
        self.books.iter().find(|book| book.kind == BookKind::Ruleset)
    }

    /// Whether fire is left to the `on shot` rules.
    pub(crate) fn fires_by_steps(&self) -> bool {
        self.phases.iter().any(|phase| phase.fire_by_steps)
    }

    pub(crate) fn fights_by_steps(&self) -> bool {
        self.phases.iter().any(|phase| phase.fight == Some(Fight::Steps))
    }

    /// The steps of each trigger, action and effect.
    pub(crate) fn all_steps(&self) -> impl Iterator<Item = &Vec<Step>> {
        (self.triggers.iter().map(|trigger| &trigger.steps))
            .chain(self.actions.iter().map(|action| &action.steps))
            .chain(self.procedures.iter().map(|procedure| &procedure.steps))
    }

    /// Every expression that play may read.
    pub(crate) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let mut in_steps = Vec::new();
        self.all_steps().for_each(|steps| Step::walk(steps, &mut |step| in_steps.extend(step.expression())));
        (self.values.iter().flat_map(Value::expressions))
            .chain(self.forbids.iter().map(|forbid| &forbid.condition))
            .chain(self.triggers.iter().filter_map(|trigger| trigger.condition.as_ref()))
            .chain(self.actions.iter().filter_map(|action| action.condition.as_ref()))
            .chain(in_steps)
    }

    /// The kinds of which `ground is WORD` is true, as [`KindId::bit`]s.
    pub(crate) fn kinds_that_are(&self, word: GroundWord) -> u64 {
        let is_word = |id: KindId, kind: &Kind| match word {
            GroundWord::Status(_) => false,
            GroundWord::Trait(wanted) => kind.has(wanted),
            GroundWord::Kind(wanted) => id == wanted || kind.ancestors & wanted.bit() != 0,
        };
        self.kinds.entries().filter(|&(id, kind)| is_word(id, kind)).fold(0, |bits, (id, _)| bits | id.bit())
    }

    /// Whether these marks show a status, by itself or by one that counts as it.
    pub(crate) fn shows(&self, marks: WordSet, status: WordId) -> bool {
        self.words[status].stored().is_some_and(|stored| marks.meets(stored.shown_by))
    }

    /// `words` once `word` is marked: a word of a choice replaces its fellows, if the unit has that choice.
    pub(crate) fn marked(&self, words: WordSet, word: WordId) -> WordSet {
        let Some(stored) = self.words[word].stored() else { return words };
        match stored.role {
            Role::Choice(choice) if !words.meets(self.choices[choice].all) => words,
            Role::Choice(choice) => words.without(self.choices[choice].all).with(stored.bit),
            _ => words.with(stored.bit),
        }
    }

    /// `words` once `word` is cleared.
    pub(crate) fn cleared(&self, words: WordSet, word: WordId) -> WordSet {
        self.words[word].stored().map_or(words, |stored| words.without(stored.bit))
    }

    /// The stored words in `set`, in the order declared.
    pub(crate) fn words_in(&self, set: WordSet) -> impl Iterator<Item = (WordId, &Word)> {
        self.words
            .entries()
            .filter(move |(_, word)| word.stored().is_some_and(|stored| set.meets(stored.bit)))
    }

    /// The word that a unit with these words counts its strength in.
    pub(crate) fn strength_word(&self, words: WordSet) -> Option<&StrengthWord> {
        self.strength_words.iter().find(|word| words.meets(word.bit)).or(self.strength_words.first())
    }
}

/// How a name is printed when it has no title.
pub(crate) fn spaced(name: &str) -> String {
    name.replace('_', " ")
}
