//! Steps as sentences: one runs on from its lead, and several are numbered.

use super::ReferenceWriter;
use super::effects::THEN;
use super::words::Parts;
use crate::document::{Block, Item, Text};
use crate::english::capitalised;
use crate::rules::{Crowd, Effect, Expr, Step, StepKind, Who, spaced};

const MOST_IN_A_SENTENCE: usize = 3;

/// A step in words, with no capital and no full stop.
pub(super) struct Said {
    words: String,
    /// Whether it has an "if" of its own, so that it cannot follow another.
    is_qualified: bool,
    is_assumed: bool,
    /// What follows its colon.
    inner: Vec<Said>,
}

impl Said {
    fn item(self, is_marked: bool) -> Item {
        let stop = stop(&self.inner);
        let text = Text::from(capitalised(&self.words) + stop).assumed_if(self.is_assumed && !is_marked);
        Item { text, inner: numbered(self.inner, is_marked || self.is_assumed) }
    }
}

/// What ends the words that these steps follow.
fn stop(steps: &[Said]) -> &'static str {
    if steps.is_empty() { "." } else { ":" }
}

fn numbered(steps: Vec<Said>, is_marked: bool) -> Vec<Block> {
    let items: Vec<Item> = steps.into_iter().map(|step| step.item(is_marked)).collect();
    if items.is_empty() { Vec::new() } else { vec![Block::Steps(items)] }
}

/// A lead with the steps that follow it. One plain step follows `joint`, and anything more a colon.
/// `is_assumed` is of the whole.
pub(super) fn led_by(lead: Text, joint: &str, mut steps: Vec<Said>, is_assumed: bool) -> Item {
    if steps.len() != 1 {
        let text = lead.plain(stop(&steps)).assumed_if(is_assumed);
        return Item { text, inner: numbered(steps, is_assumed) };
    }
    let Said { words, inner, is_qualified, is_assumed: is_own } = steps.swap_remove(0);
    let is_assumed = is_assumed || is_own;
    let (joint, stop) = match () {
        () if !inner.is_empty() => (":", self::stop(&inner)),
        () if is_qualified => (":", "."),
        () => (joint, "."),
    };
    let text = lead.plain(format!("{joint} {words}{stop}")).assumed_if(is_assumed);
    Item { text, inner: numbered(inner, is_assumed) }
}

/// The steps as one clause, if they are so simple.
fn in_one_breath(steps: &[Said]) -> Option<&Said> {
    if let [only] = steps {
        Some(only).filter(|only| !only.is_qualified && only.inner.is_empty())
    } else {
        None
    }
}

/// A run of effects, cut up if it is too long for one sentence. A named effect then ends its sentence.
fn sentences<'r, 's>(run: &'r [&'s Step]) -> Vec<&'r [&'s Step]> {
    let ends =
        |step: &&Step| run.len() > MOST_IN_A_SENTENCE && matches!(step.kind, StepKind::Do(Effect::Run(..)));
    run.split_inclusive(ends).flat_map(|part| part.chunks(MOST_IN_A_SENTENCE)).collect()
}

impl ReferenceWriter<'_> {
    pub(super) fn steps(&self, steps: &[Step], parts: &Parts) -> Vec<Said> {
        let mut live = Vec::new();
        self.gather(steps, &mut live);
        let is_assumed = |step: &Step| self.is_assumed(&step.provenance, None);
        let are_alike = |a: &&Step, b: &&Step| {
            matches!((&a.kind, &b.kind), (StepKind::Do(_), StepKind::Do(_))) && is_assumed(a) == is_assumed(b)
        };
        let mut said = Vec::new();
        for run in live.chunk_by(are_alike).flat_map(sentences) {
            let is_assumed = is_assumed(run[0]);
            match &run[0].kind {
                StepKind::Do(_) => {
                    let effects = run.iter().filter_map(|step| {
                        if let StepKind::Do(effect) = &step.kind { Some(effect) } else { None }
                    });
                    let words = self.effects(effects, parts);
                    said.push(Said { words, is_qualified: false, is_assumed, inner: Vec::new() });
                }
                StepKind::If { condition, then, otherwise } => {
                    let condition = self.pruned(condition);
                    said.extend(self.choice(
                        condition,
                        [then, otherwise],
                        self.is_assumed(&run[0].provenance, None),
                        parts,
                    ));
                }
                StepKind::Let(local, value) => {
                    let words = format!("“{}” is {}", local.title, self.amount(value, parts));
                    said.push(Said { words, is_qualified: true, is_assumed, inner: Vec::new() });
                }
                StepKind::For { name, crowd, body } => {
                    let (whom, each) = match crowd {
                        Crowd::Captors => ("each captor".to_owned(), "the captor".to_owned()),
                        Crowd::Near(near) => {
                            let kind =
                                if near.kind == crate::rules::Partner::Friend { "friend" } else { "enemy" };
                            (
                                format!("each {kind} {}", self.nearness(near, "is", parts)),
                                format!(
                                    "that {}",
                                    if parts.each.is_empty() { kind.to_owned() } else { spaced(name) }
                                ),
                            )
                        }
                        Crowd::Force(force) => (
                            format!("each unit of {}", self.force(*force)),
                            format!(
                                "that {}",
                                if parts.each.is_empty() { "unit".to_owned() } else { spaced(name) }
                            ),
                        ),
                    };
                    let parts = Parts {
                        unit: if parts.unit == "it" { "the first unit" } else { parts.unit },
                        each: [parts.each.as_slice(), std::slice::from_ref(&each)].concat(),
                        ..*parts
                    };
                    let inner = self.steps(body, &parts);
                    let own = Who::Each(parts.each.len() as u8 - 1);
                    let is_one_deed = matches!(&body[..], [Step { kind: kind @ StepKind::Do(effect), .. }]
                        if effect.target() == Some(&own) && kind.expression().is_none_or(|it| !it.rolls_dice()));
                    match in_one_breath(&inner)
                        .filter(|only| is_one_deed && only.words.matches(&each).count() == 1)
                    {
                        Some(only) => said.push(Said {
                            words: only.words.replace(&each, &whom),
                            inner: Vec::new(),
                            ..*only
                        }),
                        None if inner.is_empty() => {}
                        None if inner.len() == 1 && inner[0].inner.is_empty() => said.push(Said {
                            words: format!("for {whom}, {}", inner[0].words),
                            is_qualified: true,
                            is_assumed: is_assumed || inner[0].is_assumed,
                            inner: Vec::new(),
                        }),
                        None => said.push(Said {
                            words: format!("for {whom}"),
                            is_qualified: true,
                            is_assumed,
                            inner,
                        }),
                    }
                }
            }
        }
        said
    }

    /// The steps that can be reached, with each `if` that is settled replaced by its branch.
    fn gather<'s>(&self, steps: &'s [Step], live: &mut Vec<&'s Step>) {
        for step in steps {
            let StepKind::If { condition, then, otherwise } = &step.kind else {
                live.push(step);
                continue;
            };
            match self.live(Some(condition)) {
                Some(settled) if settled == Expr::YES => self.gather(then, live),
                Some(_) => live.push(step),
                None => self.gather(otherwise, live),
            }
        }
    }

    fn choice(
        &self,
        condition: Expr,
        branches: [&Vec<Step>; 2],
        is_assumed: bool,
        parts: &Parts,
    ) -> Vec<Said> {
        let [mut then, mut otherwise] = branches.map(|steps| self.steps(steps, parts));
        let mut condition = condition;
        if then.is_empty() {
            (then, otherwise, condition) = (otherwise, then, condition.negated());
        }
        if then.is_empty() {
            return Vec::new();
        }
        let is_assumed = is_assumed || self.rests_on_assumption(&condition);
        // After "if the loser's attached unit is…", "it" could be either.
        let claim = self.claim(&condition, parts);
        let subject =
            claim.subject().filter(|who| !matches!(who, Who::Related(..))).map(|who| self.who(who, parts));
        let lead = match otherwise.is_empty() {
            true => self.proviso(&condition, parts),
            false => format!("if {}", self.clause(&claim, parts)),
        };
        let branch = |lead: String, steps: Vec<Said>, comma: &str| match in_one_breath(&steps) {
            Some(only) => {
                // "If the loser is a gun, it is captured."
                let again = subject.as_deref().filter(|_| !comma.is_empty() && parts.unit != "it");
                let rest =
                    again.and_then(|name| only.words.strip_prefix(name)).filter(|rest| rest.starts_with(' '));
                let words = format!(
                    "{lead}{comma} {}",
                    rest.map_or_else(|| only.words.clone(), |rest| format!("it{rest}"))
                );
                Said {
                    words,
                    is_qualified: true,
                    is_assumed: is_assumed || only.is_assumed,
                    inner: Vec::new(),
                }
            }
            None => Said { words: lead, is_qualified: true, is_assumed, inner: steps },
        };
        let mut first = branch(lead, then, ",");
        if otherwise.is_empty() {
            return vec![first];
        }
        let is_chain = otherwise[0].words.starts_with("if ")
            && otherwise[1..].iter().all(|step| step.words.starts_with("otherwise"));
        if is_chain {
            otherwise[0].words.insert_str(0, "otherwise, ");
            otherwise.insert(0, first);
            return otherwise;
        }
        let second = branch("otherwise".to_owned(), otherwise, "");
        let is_long = |it: &Said| !it.inner.is_empty() || it.words.contains(THEN);
        if is_long(&first) || is_long(&second) || first.is_assumed != second.is_assumed {
            return vec![first, second];
        }
        first.words += &format!("; {}", second.words);
        vec![first]
    }
}
