//! What a total of dice is added to and held against, so that the account of a game can say why a roll did what it did.

use crate::resolver::RollTerms;
use crate::rules::{Arithmetic, Expr, Reader, Step, StepKind, World};

/// `reading` holds the roll. If that is a `let`, `kept` has its slot and the steps that follow it.
/// The reader must have no dice.
pub(super) fn of(
    reader: &Reader<'_, impl World>,
    reading: &Expr,
    kept: Option<(usize, &[Step])>,
) -> RollTerms {
    let mut terms = RollTerms::default();
    let mut rolls = 0;
    reading.walk(&mut |part| {
        rolls += u32::from(matches!(part, Expr::Total(_) | Expr::Successes(_) | Expr::Passes(_)))
    });
    if rolls != 1 {
        return terms;
    }
    let mut sum = None;
    reading.walk(&mut |part| {
        sum = sum.or(starts_with_the_roll(part).then_some(part));
        if let Expr::LookUp(chart, key) = part
            && key.rolls_dice()
        {
            terms.chart = Some(*chart);
        }
    });
    terms.modifier = sum.map_or(0, |sum| reader.number(sum) as i32);
    let is_kept =
        |it: &Expr| matches!((it, kept), (Expr::Local(local), Some((slot, _))) if local.slot == slot);
    let is_the_roll = |it: &Expr| starts_with_the_roll(it) || (is_kept(it) && starts_with_the_roll(reading));
    let conditions = kept.into_iter().flat_map(|(_, steps)| steps).filter_map(|step| match &step.kind {
        StepKind::If { condition, .. } => Some(condition),
        _ => None,
    });
    for condition in [reading].into_iter().chain(conditions) {
        condition.walk(&mut |part| {
            if let Expr::Compare(_, pair) = part
                && let [rolled, target @ Expr::Value { value, .. }] = &**pair
                && is_the_roll(rolled)
            {
                terms.against = terms.against.or(Some((*value, reader.number(target))));
            }
        });
    }
    terms
}

fn starts_with_the_roll(expr: &Expr) -> bool {
    match expr {
        Expr::Arithmetic(Arithmetic::Add | Arithmetic::Subtract, pair) => starts_with_the_roll(&pair[0]),
        _ => matches!(expr, Expr::Total(_)),
    }
}
