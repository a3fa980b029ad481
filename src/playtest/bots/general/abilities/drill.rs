//! Actions and reactions that only mark or clear a unit's own words, such as changes of formation.

use crate::rules::{ActionId, Advice, Effect, Expr, Prompt, Rules, Step, StepKind, Who, WordId, WordSet};

/// A card keeps a bit for each.
const MOST_DRILLS: usize = 32;

pub(crate) struct Drill<'s> {
    pub action: ActionId,
    pub prompt: Option<Prompt>,
    /// The chance that it works, if it needs a roll.
    pub test: Option<&'s Expr>,
    /// Each word, and whether it is marked.
    changes: Vec<(WordId, bool)>,
    /// How many of those are made before any roll.
    sure: usize,
}

impl<'s> Drill<'s> {
    pub(super) fn all(rules: &'s Rules) -> Vec<Self> {
        let alone =
            rules.actions.entries().filter(|(_, action)| action.partner.is_none() || action.prompt.is_some());
        let drills = alone.filter_map(|(id, action)| {
            let mut drill =
                Self { action: id, prompt: action.prompt, test: None, changes: Vec::new(), sure: 0 };
            drill.read(&action.steps).then_some(drill)
        });
        drills.take(MOST_DRILLS).collect()
    }

    /// False if the steps do anything else.
    fn read(&mut self, steps: &'s [Step]) -> bool {
        steps.iter().all(|step| match &step.kind {
            StepKind::Do(effect @ (Effect::Mark(Who::Unit, word) | Effect::Clear(Who::Unit, word))) => {
                self.changes.push((*word, matches!(effect, Effect::Mark(..))));
                self.sure += usize::from(self.test.is_none());
                true
            }
            StepKind::If { condition: Expr::Passes(chance), then, otherwise } if otherwise.is_empty() => {
                self.test = Some(chance);
                self.read(then)
            }
            _ => false,
        })
    }

    /// Whether it marks or clears any of these words.
    pub(super) fn touches(&self, rules: &Rules, words: WordSet) -> bool {
        self.changes.iter().any(|&(word, _)| rules.words[word].stored().is_some_and(|it| it.bit.meets(words)))
    }

    /// The unit's words once it is done.
    pub(crate) fn done(&self, rules: &Rules, words: WordSet) -> WordSet {
        changed(rules, words, &self.changes)
    }

    /// The same, but for what hangs on a roll; unless all of it does.
    pub(crate) fn surely_done(&self, rules: &Rules, words: WordSet) -> WordSet {
        changed(rules, words, if self.sure == 0 { &self.changes } else { &self.changes[..self.sure] })
    }
}

fn changed(rules: &Rules, words: WordSet, changes: &[(WordId, bool)]) -> WordSet {
    let change =
        |words, &(word, marks)| if marks { rules.marked(words, word) } else { rules.cleared(words, word) };
    changes.iter().fold(words, change)
}

/// Those that the general never takes, since he cannot weigh them and the rules give him no advice.
pub(crate) fn unjudged_actions(rules: &Rules) -> Vec<ActionId> {
    let drills = Drill::all(rules);
    let is_weighed = |id| drills.iter().any(|it| it.action == id && it.prompt != Some(Prompt::Melee));
    rules
        .actions
        .ids()
        .filter(|&id| matches!(rules.actions[id].advice, Advice::None) && !is_weighed(id))
        .collect()
}
