//! Rolls and choices, and how a secret one comes out.

use super::Referee;
use crate::deploy::{Placed, Stations};
use crate::resolver::{Board, Event, Presence, Query};
use crate::rules::{DecisionId, PlaceId, SideId, World};
use crate::setup::{Answer, Decider, Settles, Setup};

impl Referee<'_, '_> {
    /// Makes the decisions that come before deployment, and lays the table out as they have it.
    pub(super) fn decide_and_deploy(&mut self) {
        let (stage, setup) = (self.board.stage, self.board.setup);
        self.board.decided.results.fill(None);
        setup.decisions.ids().filter(|&id| setup.decisions[id].turn.is_none()).for_each(|id| self.decide(id));
        let settled = stage.deployments.after(setup, &self.board.decided.results);
        let (deployed, stations) =
            settled.as_ref().map_or((setup, &stage.deployments.stations), |it| (&it.setup, &it.stations));
        if settled.is_some() {
            self.lay_out_afresh(deployed);
        }
        let deploys = self.players.iter().any(|player| player.deploys());
        if deploys {
            self.let_players_deploy(deployed, stations.get_or_init(|| Stations::of(deployed)));
        }
        if deploys || settled.is_some() {
            self.report(Event::Deployed);
        }
    }

    fn lay_out_afresh(&mut self, deployed: &Setup) {
        let (stage, setup) = (self.board.stage, self.board.setup);
        let (decided, first) = (std::mem::take(&mut self.board.decided), self.board.first);
        self.board = Board::deployed(stage, deployed);
        (self.board.decided, self.board.first) = (decided, first);
        for unit in setup.units.ids().filter(|&unit| deployed.units[unit].position.is_some()) {
            let Some((group, _)) = setup.start_of(unit) else { continue };
            let places = setup.places.ids().filter(|&place| setup.groups[group].deploys_in(place));
            places.for_each(|place| {
                self.show_place(place, setup.units[unit].side, self.board.unit(unit).known)
            });
        }
    }

    fn let_players_deploy(&mut self, deployed: &Setup, stations: &Stations) {
        for side in SideId::BOTH {
            let wanted = self.players[side].deploy(stations.free(side));
            let down = self.board.units.entries().filter(|(_, it)| it.is_on_table() && !it.is_beyond_edge);
            let table: Vec<Placed> = down.map(|(unit, state)| (unit, state.footprint)).collect();
            for (unit, footprint) in stations.arrange(deployed, &table, wanted) {
                self.board.place(unit, footprint);
            }
        }
        let contested = self.board.stage.contested.iter();
        self.board.controllers =
            contested.map(|&place| self.board.setup.places[place].controlled_by).collect();
        self.board.update_control();
    }

    /// Before a turn begins, since who has it may hang on this.
    pub(super) fn roll_for_first_move(&mut self) {
        let (setup, turn) = (self.board.setup, self.board.turn);
        let starts_round = turn > 1 && (turn % 2 == 1 || !setup.rules.sequence.alternating);
        if let Some(id) = setup.decision_of(&Settles::First { each_turn: true }).filter(|_| starts_round) {
            self.decide(id);
        }
    }

    pub(super) fn decide_for_turn(&mut self) {
        let (setup, turn) = (self.board.setup, Some(self.board.turn));
        setup.decisions.ids().filter(|&id| setup.decisions[id].turn == turn).for_each(|id| self.decide(id));
    }

    fn decide(&mut self, id: DecisionId) {
        let (setup, decision) = (self.board.setup, &self.board.setup.decisions[id]);
        let answer = match (decision.pinned, &decision.by, decision.side) {
            (Some(pinned), ..) => pinned,
            (None, Decider::Choice, Some(side)) => self.ask(side, Query::Decision(id), &decision.answers),
            (None, by, _) => {
                let dice = &mut *self.tray.get_mut().dice;
                let answer =
                    setup.roll_for(id, &self.board.decided.results, &mut |rolled| dice.total(rolled));
                // Cards and the umpire's own choices are no dice at the table.
                if matches!(by, Decider::Choice | Decider::Cards { .. }) {
                    dice.faces().clear();
                }
                answer
            }
        };
        let (decided, inputs) = (&mut self.board.decided, decision.inputs());
        decided.results[id] = Some(answer);
        for side in SideId::BOTH {
            decided.insights[id][side].is_known = match &inputs[..] {
                [] => !decision.secret || decision.side == Some(side),
                inputs => inputs.iter().all(|&input| decided.insights[input][side].is_known),
            };
        }
        if let Answer::Side(first) = decision.answers[answer] {
            self.board.first = first;
        }
        if decision.turn.is_some() {
            setup.left_out(decision, answer).into_iter().for_each(|unit| {
                self.board.set_presence(unit, Presence::Absent);
                self.board.units[unit].host = None;
            });
        }
        self.report(Event::Decided { decision: id, answer });
    }

    /// An answer that is not on offer counts as the first.
    pub(super) fn ask(&mut self, side: SideId, question: Query, answers: &[Answer]) -> usize {
        let answer = self.players[side].choose(&self.board.view(side), question, answers);
        if answer < answers.len() { answer } else { 0 }
    }

    /// Troops who start at a decided place show it to their own side, and to the enemy if he sees them.
    pub(super) fn show_place(&mut self, place: PlaceId, side: SideId, is_seen: bool) {
        if let Some(id) = self.board.setup.decision_at(place) {
            let insights = &mut self.board.decided.insights[id];
            insights[side].is_known = true;
            insights[side.other()].is_known |= is_seen;
        }
    }

    /// Troops who come to a place that a secret one may be learn whether it is.
    pub(super) fn search_secret_places(&mut self) {
        let setup = self.board.setup;
        for (id, decision) in setup.decisions.entries().filter(|(_, it)| it.secret) {
            let Some(result) = self.board.decided.results[id] else { continue };
            for (side, (answer, place)) in SideId::BOTH.into_iter().flat_map(|side| {
                let places = decision.answers.iter().take(64).filter_map(|answer| answer.place());
                places.enumerate().map(move |it| (side, it))
            }) {
                let (scene, insight) = (self.board.scene(), self.board.decided.insights[id][side]);
                let is_near = |(unit, _)| scene.distance_to_place(unit, place) <= setup.base_width / 2.0;
                if insight.is_known
                    || insight.ruled_out >> answer & 1 == 1
                    || !scene.units_of(side).any(is_near)
                {
                    continue;
                }
                let insight = &mut self.board.decided.insights[id][side];
                insight.is_known = answer == result;
                insight.ruled_out |= u64::from(answer != result) << answer;
                self.report(Event::Searched { decision: id, side, place, is_it: answer == result });
            }
        }
    }
}
