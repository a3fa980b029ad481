//! The questions that a side's strategy answers, and the instructions that each may be answered with.
//!
//! They are drawn from the setup as the side knows it, and never from the author's `plan` lines, which are
//! one answer to the first question.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use super::Staff;
use super::bodies::{Body, Rank};
use super::instructions::Instruction;
use super::questions::Asker;
use crate::rules::{SideId, UnitId};

/// For each question, 0 to leave it to the general, or else one more than the index of an instruction.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Strategy(pub Vec<u8>);

pub(crate) struct Repertoire {
    bodies: Vec<Body>,
    /// Those to a higher rank come first.
    pub questions: Vec<Question>,
}

pub(crate) struct Question {
    body: usize,
    pub instructions: Vec<Instruction>,
    /// Whether it refines what the whole side has been told, and so is best asked after that.
    pub is_detail: bool,
}

impl Strategy {
    const PLAIN: &str = "plain";

    /// As it is typed after `--strategy`: the number of each question that it answers, and a letter for the answer.
    pub(crate) fn code(&self) -> String {
        let answered = self.0.iter().enumerate().filter(|&(_, &answer)| answer > 0);
        let code: String = answered
            .map(|(number, answer)| format!("{}{}", number + 1, char::from(b'a' + answer - 1)))
            .collect();
        if code.is_empty() { Self::PLAIN.to_owned() } else { code }
    }
}

impl Repertoire {
    /// None unless it is a code, and every instruction in it is on offer.
    pub(crate) fn decode(&self, code: &str) -> Option<Strategy> {
        let (code, mut answers) = (code.trim().to_ascii_lowercase(), vec![0; self.questions.len()]);
        for part in code.split_inclusive(|it: char| !it.is_ascii_digit()).filter(|_| code != Strategy::PLAIN)
        {
            let letter = part.chars().next_back().filter(char::is_ascii_lowercase)?;
            let number = part.strip_suffix(letter)?.parse::<usize>().ok()?.checked_sub(1)?;
            self.questions.get(number)?.instructions.get(usize::from(letter as u8 - b'a'))?;
            answers[number] = letter as u8 - b'a' + 1;
        }
        (!code.is_empty()).then_some(Strategy(answers))
    }

    /// Whether a strategy means much the same in both.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let shape =
            |it: &Self| it.questions.iter().map(|it| (it.body, it.instructions.len())).collect::<Vec<_>>();
        shape(self) == shape(other)
    }

    /// The question whose one instruction, if the side has any `plan`, is to follow them.
    pub(crate) const PLANS: usize = 0;

    pub(super) fn of(staff: &Staff<'_>, side: SideId) -> Self {
        let bodies = staff.bodies(side);
        let asker = Asker::new(staff, side, &bodies);
        let mut questions =
            vec![Question { body: 0, instructions: vec![Instruction::AsPlanned], is_detail: false }];
        for (index, body) in bodies.iter().enumerate() {
            let refining =
                [asker.missions(body), asker.timings(body)].map(|it| (it, body.rank != Rank::Side));
            let others = match body.rank {
                Rank::Side => [vec![asker.ways_round(body)], asker.choices()].concat(),
                Rank::Group => [asker.starts(body), vec![asker.exits(body), asker.ways_round(body)]].concat(),
                Rank::Part => Vec::new(),
            };
            let all = refining.into_iter().chain(others.into_iter().map(|it| (it, false)));
            let asked = all.filter(|(instructions, _)| !instructions.is_empty());
            questions.extend(asked.map(|(instructions, is_detail)| Question {
                body: index,
                instructions,
                is_detail,
            }));
        }
        Self { bodies, questions }
    }

    /// The instructions that it gives. One that is not on offer is passed over.
    pub(crate) fn read<'r>(
        &'r self,
        strategy: &Strategy,
    ) -> impl Iterator<Item = (&'r Body, &'r Instruction)> {
        let answers = strategy.0.iter().enumerate();
        answers.filter_map(|(question, &answer)| self.instruction(question, answer.into()))
    }

    /// Without each task or timing that reaches no troops, since all of them have another of their own.
    pub(crate) fn in_effect(&self, staff: &Staff<'_>, strategy: &Strategy) -> Strategy {
        let is_void = |(body, instruction): (&Body, &Instruction)| {
            let overriding = self.read(strategy).filter(|(lower, other)| {
                lower.rank > body.rank && discriminant(*other) == discriminant(instruction)
            });
            let told: Vec<UnitId> = overriding.flat_map(|(lower, _)| lower.units.iter().copied()).collect();
            let heeds = |&&unit: &&UnitId| match instruction {
                Instruction::Mission(_) => staff.is_troop(unit),
                _ => staff.stage.setup.takes_room(unit),
            };
            !told.is_empty()
                && body.units.iter().filter(heeds).all(|it| told.contains(it) || staff.stage.setup.stays(*it))
        };
        let kept = |(question, &answer): (usize, &u8)| {
            if self.instruction(question, answer.into()).is_some_and(is_void) { 0 } else { answer }
        };
        Strategy(strategy.0.iter().enumerate().map(kept).collect())
    }

    /// None for the answer that leaves it to the general.
    pub(crate) fn instruction(&self, question: usize, answer: usize) -> Option<(&Body, &Instruction)> {
        let question = self.questions.get(question)?;
        Some((&self.bodies[question.body], question.instructions.get(answer.checked_sub(1)?)?))
    }
}
