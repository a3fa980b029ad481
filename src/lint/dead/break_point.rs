//! `bad-break-point`: a side can never break, or is at its break point before it has lost anything.
//!
//! A break point is whatever the rules ask before they break a side, so no ruleset need be known.

use crate::check::{RuleSpans, SpanMap};
use crate::diagnostic::{Code, Diagnostic};
use crate::english::number;
use crate::lint::victory::Fates;
use crate::rules::{Expr, Figure, Measure, ParamId, Reads, SideId, Site, Truth, Type};
use crate::source::Span;

pub(super) fn check(fates: &Fates<'_>, spans: &SpanMap, rules: &RuleSpans) -> Vec<Diagnostic> {
    SideId::BOTH.into_iter().filter_map(|side| check_side(fates, spans, rules, side)).collect()
}

fn check_side(fates: &Fates<'_>, spans: &SpanMap, rules: &RuleSpans, side: SideId) -> Option<Diagnostic> {
    let (setup, broken) = (fates.setup, Expr::Measure(Measure::Broken(side)));
    let is_read = setup.conditions().any(|it| it.has_part(|part| *part == broken));
    // Rules that never break this side are at fault only if the author has set them, or counts on them.
    if setup.heading.system.is_some() || !is_read && rules.settings.is_empty() {
        return None;
    }
    let breaks: Vec<&Site<'_>> = fates.prospects().sites().iter().filter(|it| it.does.breaks_side).collect();
    let outlook = fates.of_army(side);
    let (name, head) = (&setup.side_group(side).name, spans.groups[setup.sides[side].group].head);

    let bars = breaks
        .iter()
        .map(|site| site.guards().find(|&(it, wanted)| outlook.truth(it) == Truth::from(!wanted)));
    let Some(bars) = bars.collect::<Option<Vec<_>>>() else {
        let mut guards = breaks.iter().flat_map(|site| site.guards());
        let (guard, _) = guards.find(|&(it, wanted)| {
            threshold(it).is_some() && fates.of_army(side).unharmed().truth(it) == Truth::from(wanted)
        })?;
        let message = format!("`{name}` is at its break point before it has lost anything");
        let at = setting(fates, rules, side, guard)?.unwrap_or(head);
        return Some(Diagnostic::new(Code::BadBreakPoint, at, message).help("raise it"));
    };
    let is_switch = |param: ParamId| setup.rules.params[param].default.ty() == Type::Truth;
    if bars.iter().any(|&(bar, _)| params(fates, bar).any(is_switch)) {
        return None;
    }
    let set = bars.iter().find_map(|&(bar, _)| Some((bar, setting(fates, rules, side, bar)?)));
    let (bar, at) = set.or(bars.first().filter(|_| is_read).map(|&(bar, _)| (bar, None)))?;
    let (needed, worth) = (threshold(bar).map(|it| outlook.range(it).low), fates.worth(side));
    let (why, help) = match needed.filter(|&needed| needed >= worth) {
        Some(needed) => (
            format!("its break point is {}, and all its troops are worth {}", number(needed), number(worth)),
            format!("lower the break point: half of the side would be {}", number((worth / 2.0).ceil())),
        ),
        None => (
            format!("no test that would break it can fail by turn {}", setup.turns.rule.last_possible()),
            "make the test harder to pass, or allow more `turns`".to_owned(),
        ),
    };
    let message = format!("`{name}` can never break: {why}");
    Some(Diagnostic::new(Code::BadBreakPoint, at.unwrap_or(head), message).help(help))
}

/// What the condition compares the side's lost worth with.
fn threshold(condition: &Expr) -> Option<&Expr> {
    let mut found = None;
    condition.walk(&mut |expr| {
        if let Expr::Compare(_, pair) = expr
            && let [Expr::Figure(Figure::WorthLost, _), other] | [other, Expr::Figure(Figure::WorthLost, _)] =
                &**pair
        {
            found = Some(other);
        }
    });
    found
}

fn params<'a>(fates: &Fates<'a>, condition: &'a Expr) -> impl Iterator<Item = ParamId> + use<'a> {
    let (rules, mut reads, mut parts) = (&fates.setup.rules, Reads::default(), Vec::new());
    reads.note(rules, condition);
    condition.walk(&mut |part| parts.push(part));
    parts.extend(reads.parts_of_values(rules));
    parts.into_iter().filter_map(|expr| if let Expr::Param(param) = expr { Some(*param) } else { None })
}

/// Where a param that the condition reads is set for the side, if one is. The place is None for `--set`.
fn setting<'a>(
    fates: &Fates<'a>,
    rules: &RuleSpans,
    side: SideId,
    condition: &'a Expr,
) -> Option<Option<Span>> {
    params(fates, condition).find_map(|param| rules.settings.get(&(param, side)).copied())
}
