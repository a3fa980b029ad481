//! The rules as text, which is how they are stored, so that only the language has to stay stable.

use std::sync::Arc;

/// All in the one canonical spelling.
#[derive(Debug, Clone, Default)]
pub(crate) struct RulesSource {
    /// The library of terrain kinds.
    pub terrain: RulesText,
    /// The ruleset, the options and the libraries, in load order.
    pub files: Vec<RulesText>,
    /// The scenario's own troop types, kinds and house rules.
    pub declarations: Vec<String>,
}

#[derive(Debug, Clone)]
pub(crate) enum RulesText {
    Spelt(Arc<str>),
    /// The standard file of this name, which is spelt out only when a setup is stored.
    Standard(&'static str),
}

impl Default for RulesText {
    fn default() -> Self {
        Self::Spelt(Arc::default())
    }
}
