//! The margin of a game tells a near miss from a rout.

use super::compiled;
use crate::playtest::Staff;
use crate::resolver::{Board, Stage};
use crate::rules::SideId;

/// Red's, where it has lost the game with its troops so far across the table.
fn margin_of_a_loss(x: u32, victory: &str) -> f64 {
    let setup = compiled(&format!(
        "scenario \"Margin\"\nrules generic\ntable 6ft x 4ft\nmeasure in\nturns 12\n\
         zone hill: rect (56, 16) (68, 32)\nside red {{\nexit by hill\nunit a: infantry, at ({x}, 24)\n}}\n\
         side blue {{ unit b: infantry, at (36, 4) }}\nvictory {{\nred wins if {victory}\nblue wins otherwise\n}}\n"
    ));
    let stage = Stage::new(&setup);
    Staff::new(&stage).margin(&Board::new(&stage), Some(SideId::Second))
}

#[test]
fn a_side_that_came_nearer_has_lost_by_less() {
    for victory in ["holds(red, hill)", "exited(red) >= 1", "inside(red, hill) > inside(blue, hill)"] {
        let [far, near] = [6, 52].map(|x| margin_of_a_loss(x, victory));
        assert!(-1.0 <= far && far < near && near < 0.0, "{victory}: {far} and {near}");
    }
}

#[test]
fn ground_that_wins_nothing_is_no_part_of_it() {
    assert_eq!(margin_of_a_loss(6, "lost(blue) == 1"), margin_of_a_loss(52, "lost(blue) == 1"));
}
