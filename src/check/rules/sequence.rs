//! The sequence of a turn.

use super::setting::Settings;
use super::{Declaration, Item, Space, inherit, title};
use crate::check::expr::{Level, Reach};
use crate::check::{Context, NameKind};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{
    BookId, Draw, Event, Expr, Fight, Lay, Params, Part, PartialEvaluator, Phase, PhaseId, Provenance, Role,
    Sequence, SideId, Type,
};
use crate::syntax::tree::{self, Detail, Name, PhaseList, Statement, Verb};

const MOST_PHASES: usize = 64;

impl<'a> Context<'a> {
    pub(super) fn declare_phases(&mut self, phases: &'a PhaseList, outer: &Provenance) {
        self.lose_broken(phases);
        for line in &phases.lines {
            let provenance = inherit(&line.notes, outer);
            match &line.kind {
                tree::Phase::Repeat { phases, .. } => self.declare_phases(phases, &provenance),
                tree::Phase::Single { id, .. } => {
                    let count = self.rules().phases.len();
                    if count == MOST_PHASES {
                        let message = format!("a turn has at most {MOST_PHASES} phases");
                        self.report(
                            Diagnostic::new(Code::TooLarge, line.span, message).help("join some of them"),
                        );
                    }
                    if self.declare(
                        Space::Phases,
                        &id.name,
                        Item::Phase(PhaseId(count as u32)),
                        NameKind::Phase,
                        outer.book,
                    ) {
                        self.rulebook.rules.phases.push(Phase {
                            title: title(id),
                            provenance,
                            ..Phase::default()
                        });
                    }
                }
            }
        }
    }

    pub(in crate::check) fn phase_named(&mut self, name: &Name) -> Option<PhaseId> {
        self.rule_named(Space::Phases, name, "phase", None, |_, item| {
            if let Item::Phase(phase) = item { Some(phase) } else { None }
        })
    }

    pub(super) fn check_sequence(&mut self, declarations: &[Declaration<'a>], settings: &Settings) {
        let mut first = None;
        for Declaration { line, provenance } in declarations {
            let Statement::Sequence(sequence) = &line.kind else { continue };
            if provenance.book != self.ruleset_book() {
                let fault = Diagnostic::new(
                    Code::DuplicateName,
                    line.head,
                    "only a ruleset gives the sequence of a turn",
                );
                self.report(
                    fault.help("add to a phase with `on PHASE { … }`, or write a ruleset of your own"),
                );
            } else if let Some(first) = first.replace(line.head) {
                self.report(Self::twice("`sequence`", first, line.head));
            } else {
                let lines = sequence.phases.lines.iter();
                let parts = lines.filter_map(|line| self.part(line, provenance.book, settings)).collect();
                self.rulebook.rules.sequence =
                    Sequence { alternating: !sequence.together, parts, provenance: provenance.clone() };
            }
        }
    }

    /// Fire or a melee by steps would do nothing without any.
    pub(super) fn check_steps_are_given(&mut self, declarations: &[Declaration<'a>]) {
        let Some(sequence) = declarations.iter().find(|it| matches!(it.line.kind, Statement::Sequence(_)))
        else {
            return;
        };
        let left = [
            (self.rules().fires_by_steps(), "fire", Event::Shot),
            (self.rules().fights_by_steps(), "fight", Event::Combat),
        ];
        for (_, verb, event) in left.into_iter().filter(|(is_left, ..)| *is_left) {
            let is_written = declarations.iter().any(
                |it| matches!(&it.line.kind, Statement::On { event: name, .. } if name.key == event.name()),
            );
            let file = self.ruleset_book().and_then(|book| self.rulebook.shelves[book].file);
            if !is_written && file.is_some_and(|it| !it.tree.body.may_have_lost("on")) {
                let message = format!("a phase has `{verb} by steps`, and no rule gives the steps");
                let help = format!("add `on {} {{ … }}`", event.name());
                let span = self.rulebook.left_to_steps.iter().find(|(it, _)| *it == event);
                let span = span.map_or(sequence.line.head, |&(_, span)| span);
                self.report(Diagnostic::new(Code::MissingField, span, message).help(help));
            }
        }
    }

    fn part(
        &mut self,
        line: &tree::Line<tree::Phase>,
        book: Option<BookId>,
        settings: &Settings,
    ) -> Option<Part> {
        let tree::Phase::Repeat { times, phases } = &line.kind else {
            return self.phase(line, book, settings).map(Part::Phase);
        };
        let count = self.count(times, book, settings);
        let phases = phases.lines.iter().filter_map(|line| self.phase(line, book, settings)).collect();
        Some(Part::Repeat { count: count?, phases })
    }

    fn phase(
        &mut self,
        line: &tree::Line<tree::Phase>,
        book: Option<BookId>,
        settings: &Settings,
    ) -> Option<PhaseId> {
        let tree::Phase::Single { id, only, verbs } = &line.kind else {
            let fault = Diagnostic::new(Code::BadValue, line.head, "one `repeat` cannot lie inside another");
            return self.refuse(fault.help("write its phases out"));
        };
        let Item::Phase(id) = self.rule_item(Space::Phases, &id.name, book)? else { return None };
        let mut phase = std::mem::take(&mut self.rulebook.rules.phases[id]);
        phase.gate = only.as_ref().and_then(|word| self.word(word, book));
        for verb in verbs {
            let by_steps = |it: &Phase| [it.fire_by_steps, it.fight == Some(Fight::Steps)];
            let (before, is_twice) = (by_steps(&phase), self.verb(&mut phase, verb, book, settings));
            if by_steps(&phase) != before {
                let event = if phase.fire_by_steps == before[0] { Event::Combat } else { Event::Shot };
                self.rulebook.left_to_steps.push((event, verb.span));
            }
            if is_twice {
                let fault = Diagnostic::new(Code::DuplicateName, verb.span, "this phase has that already");
                self.report(fault.help("keep just one"));
            }
        }
        if phase.at_once && !phase.fire {
            let fault = Diagnostic::new(
                Code::BadValue,
                line.span,
                "`at once` is about fire, and this phase has none",
            );
            self.report(fault.help("write `fire, at once`"));
        }
        if phase.drawn.is_some()
            && (phase.at_once || !(phase.moves || phase.charge || phase.act || phase.fire))
        {
            let (message, help) = match phase.at_once {
                true => (
                    "units that are drawn act one at a time, so their fire cannot be `at once`",
                    "keep just one",
                ),
                false => (
                    "units are drawn to take orders, and this phase has none",
                    "add `move`, `charge`, `fire` or `act`",
                ),
            };
            self.report(Diagnostic::new(Code::BadValue, line.span, message).help(help));
        }
        if phase.fire
            && self.rules().phases.iter().any(|it| it.fire && it.fire_by_steps != phase.fire_by_steps)
        {
            let fault = Diagnostic::new(
                Code::BadValue,
                line.span,
                "one phase has `fire`, and another `fire by steps`",
            );
            self.report(fault.help(
                "write `fire by steps` in both; `on shot` can then tell one kind of fire from another",
            ));
        }
        self.rulebook.rules.phases[id] = phase;
        Some(id)
    }

    /// Says whether the phase had it already.
    fn verb(
        &mut self,
        phase: &mut Phase,
        verb: &Detail<Verb>,
        book: Option<BookId>,
        settings: &Settings,
    ) -> bool {
        let flag = match &verb.kind {
            Verb::Lay { count, words } => {
                return self
                    .lay(count, words, book, settings)
                    .and_then(|lay| phase.lay.replace(lay))
                    .is_some();
            }
            Verb::FightByDuels => return phase.fight.replace(Fight::Duels).is_some(),
            Verb::FightByPools => return phase.fight.replace(Fight::Pools).is_some(),
            Verb::FightBySteps => return phase.fight.replace(Fight::Steps).is_some(),
            Verb::DrawnByUnit => return phase.drawn.replace(Draw::Unit).is_some(),
            Verb::DrawnBySide => return phase.drawn.replace(Draw::Side).is_some(),
            Verb::DrawnByLeader => return phase.drawn.replace(Draw::Leader).is_some(),
            Verb::FireBySteps => {
                phase.fire_by_steps = true;
                &mut phase.fire
            }
            Verb::Reveal => &mut phase.reveal,
            Verb::Arrive => &mut phase.arrive,
            Verb::Move => &mut phase.moves,
            Verb::Charge => &mut phase.charge,
            Verb::Act => &mut phase.act,
            Verb::React => &mut phase.react,
            Verb::Fire => &mut phase.fire,
            Verb::AtOnce => &mut phase.at_once,
        };
        std::mem::replace(flag, true)
    }

    fn lay(
        &mut self,
        count: &tree::Expr,
        words: &[Name],
        book: Option<BookId>,
        settings: &Settings,
    ) -> Option<Lay> {
        let count = self.count(count, book, settings);
        let chip = |name| {
            self.rule_named(Space::Words, name, "status", book, |rulebook, item| {
                match (item, rulebook.role(item)?) {
                    (Item::Word(word), Role::Status(_)) => Some(word),
                    _ => None,
                }
            })
        };
        let chips = words.iter().filter_map(chip).collect();
        Some(Lay { count: count?, chips })
    }

    /// How many repeats or chips. Where a `set` has put it out of range, that is blamed, and only once.
    fn count(&mut self, written: &tree::Expr, book: Option<BookId>, settings: &Settings) -> Option<Expr> {
        let count =
            self.checked(written, Type::Number, Reach { level: Level::Params, ..Reach::constant(book) })?;
        let most = Sequence::MOST_REPEATS;
        for side in SideId::BOTH {
            let number = PartialEvaluator::new(self.rules(), Params::Of(side)).constant(&count)?.number();
            if number.fract() == 0.0 && (1.0..=f64::from(most)).contains(&number) {
                continue;
            }
            let mut span = written.span;
            count.walk(&mut |part| {
                if let Expr::Param(param) = part {
                    span = settings.get(&(*param, side)).copied().unwrap_or(span);
                }
            });
            if self.diagnostics.iter().rev().take(MOST_PHASES).all(|earlier| earlier.span() != span) {
                let code = if number > f64::from(most) { Code::TooLarge } else { Code::BadValue };
                let message = format!("{} cannot be {number}", self.quoted(written.span));
                self.report(
                    Diagnostic::new(code, span, message)
                        .help(format!("give a whole number from 1 to {most}")),
                );
            }
            return None;
        }
        Some(count)
    }
}
