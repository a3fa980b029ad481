//! Checks of a whole setup: a file for each.

pub(crate) mod allow;
mod at_start;
mod bridges;
mod dead;
mod movement;
mod no_leader;
mod prints_alike;
mod secret_told;
#[cfg(test)]
mod table_tests;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod trial;
mod unused;
mod victory;

use rustc_hash::FxHashSet;

use crate::check::{NameRecord, SpanMap};
use crate::diagnostic::Diagnostic;
use crate::load::Loaded;
use crate::setup::Setup;

/// Names and types are sound, but a unit that could not be deployed has no position.
pub(crate) fn run(setup: &Setup, spans: &SpanMap, names: &NameRecord, files: &Loaded) -> Vec<Diagnostic> {
    let mut diagnostics = movement::run(setup, spans);
    diagnostics.extend(at_start::run(setup, spans));
    let roster_world = setup.roster_world();
    let fates = victory::Fates::new(setup, &roster_world);
    diagnostics.extend(victory::run(&fates, spans));
    // A quicker test may already have shown that troops never arrive.
    let mut dead = dead::run(&fates, spans, &names.rules);
    let said: FxHashSet<_> = diagnostics.iter().map(|it| (it.code, it.span())).collect();
    dead.retain(|it| !said.contains(&(it.code, it.span())));
    diagnostics.extend(dead);
    diagnostics.extend(bridges::run(setup, spans));
    diagnostics.extend(no_leader::run(setup, spans));
    diagnostics.extend(prints_alike::run(setup, spans, names));
    diagnostics.extend(secret_told::run(setup, spans));
    diagnostics.extend(unused::run(setup, spans, names, files));
    diagnostics
}
