//! Tests of the scenario checker, through the driver.

mod advice;
mod clock;
mod faults;
mod meaning;
mod mutations;
mod statements;

use crate::compile::{Compilation, Compiler};
use crate::load::Overlay;

const BASE: &str = r#"scenario "Test"
rules generic
table 6ft x 4ft
measure in
turns 10
terrain {
  hill knoll: circle (36, 24) radius 6in
}
zone camp "Camp": rect (2, 10) (20, 38)
zone lane "Lane": edge north
zone gate "Gate": edge east
side red {
  home west
  group main {
    deploy in camp
    unit foot: infantry
  }
}
side blue {
  home east
  unit guard: infantry, at (60, 24)
  group relief {
    enter by lane
    unit horse: cavalry
  }
}
victory {
  red wins if holds(red, knoll)
  blue wins if holds(blue, knoll)
  draw otherwise
}
"#;

/// The base scenario with `old` replaced by `new`, or with `new` added if `old` is empty.
#[track_caller]
fn changed(old: &str, new: &str) -> String {
    if old.is_empty() {
        return format!("{BASE}{new}\n");
    }
    assert_eq!(BASE.matches(old).count(), 1, "{old:?} must occur once");
    BASE.replace(old, new)
}

fn compiled(text: &str) -> Compilation {
    Compiler::new(Overlay::default()).text("case.sand", text)
}
