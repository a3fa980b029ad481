//! What the general does with the troops that a strategy leaves to him, so that a report can say.

use super::tasks::Task;
use super::{Body, General, Instruction, Mission, Rank, Staff, Strategy};
use crate::playtest::Bot;
use crate::playtest::bots::BotDice;
use crate::resolver::{Board, Player, Referee, RolledDice, SeededFaces};
use crate::rules::{PlaceId, SideId, UnitId};

/// A unit's task for one turn, and the exit that it was making for.
pub(super) type Assignment = (UnitId, Task, Option<PlaceId>);

impl Staff<'_> {
    /// For each group that has no task from `strategy`, the one that it had most often in some games. Each game is
    /// given by its seed and the enemy's strategy.
    pub(crate) fn conduct(
        &self,
        side: SideId,
        strategy: &Strategy,
        enemy: Bot,
        games: impl Iterator<Item = (u64, Option<Strategy>)>,
    ) -> Vec<(Body, Instruction)> {
        let mut diary = Vec::new();
        for (seed, enemys) in games {
            let mut general =
                General::new(self, side, Some(strategy), BotDice::new(side == self.stage.setup.first, seed));
            general.diary = Some(diary);
            let mut enemy = enemy.player(self, side.other(), enemys.as_ref(), seed);
            let mut players: [&mut dyn Player; 2] = [&mut general, &mut *enemy];
            players.rotate_left(side as usize);
            // What he did before the rules ran away still tells.
            let _ = Referee::new(
                Board::new(self.stage),
                players,
                &mut RolledDice::new(SeededFaces::new(seed)),
                &mut (),
            )
            .play();
            diary = general.diary.unwrap_or_default();
        }
        let groups = self.bodies(side).into_iter().filter(|body| body.rank == Rank::Group);
        let usual = |body: Body| {
            let mut counts: Vec<(Instruction, u32)> = Vec::new();
            for told in
                diary.iter().filter(|it| body.units.contains(&it.0)).filter_map(|it| self.as_instruction(it))
            {
                match counts.iter_mut().find(|(known, _)| *known == told) {
                    Some((_, count)) => *count += 1,
                    None => counts.push((told, 1)),
                }
            }
            Some((body, counts.into_iter().max_by_key(|(_, count)| *count)?.0))
        };
        groups.filter_map(usual).collect()
    }

    /// None where the unit had no choice.
    fn as_instruction(&self, &(unit, task, exit): &Assignment) -> Option<Instruction> {
        let setup = self.stage.setup;
        let group_of = |member: UnitId| {
            let is_like = |&it: &UnitId| {
                setup.units[it].group == setup.units[member].group
                    && self.is_troop(it) == self.is_troop(member)
            };
            setup.units.ids().filter(is_like).collect()
        };
        let mission = match task {
            Task::Exit if setup.exits_of(unit).len() > 1 => return exit.map(Instruction::Exit),
            _ if !self.is_troop(unit) || setup.stays(unit) => return None,
            Task::Exit => Mission::Exit,
            Task::Hold(place, _) => Mission::Hold(place),
            Task::Escort(ward, _) => Mission::Escort(group_of(ward)),
            Task::Attack(quarry) => Mission::Attack(group_of(quarry)),
            Task::Fight => Mission::Fight,
            Task::Withdraw(_) => Mission::Withdraw,
            Task::Wait | Task::Lead => return None,
        };
        Some(Instruction::Mission(mission))
    }
}
