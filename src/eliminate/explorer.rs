//! Asking the reference where an action would lead, for those who make up inputs.

use super::driver::Table;
use super::position::{Action, Position};
use super::{Engine, ReferenceEngine};
use crate::rule::RulesInForce;

/// Tries actions on the reference, from any position.
pub(super) struct Explorer<'a> {
    table: Table<ReferenceEngine>,
    rules: &'a RulesInForce,
}

impl<'a> Explorer<'a> {
    pub fn new(rules: &'a RulesInForce) -> Self {
        let table = Table::new(ReferenceEngine::new);
        Self { table, rules }
    }

    /// The position after `action`, or `None` if that cannot be judged.
    pub fn after(&mut self, from: Position, action: Action) -> Option<Position> {
        self.table.engine.resume(from);
        self.table.act(action);
        let engine = &self.table.engine;
        let can_judge = self.rules.can_judge_all(engine.decided_by());
        can_judge.then(|| engine.position())
    }

    /// Whether the last action depends on a ruling left out, so that engines may differ after it.
    pub fn met_a_ruling(&self) -> bool {
        let cited = self.table.engine.decided_by();
        !cited.iter().all(|rule| self.rules.includes(rule))
    }
}
