//! A name with something in brackets: a victory measure, a function, a roll, or another unit's value.

use super::{Level, Reach, Typed, builtin, types};
use crate::check::rules::{Item, Space};
use crate::check::{Context, NameKind, Named, some_of};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{
    Constant, Event, Expr, FaceSet, Figure, Function, Measure, Relation, Thing, Type, ValueId,
};
use crate::source::Span;
use crate::syntax::tree::{self, Name};

impl Context<'_> {
    pub(super) fn call(
        &mut self,
        name: &Name,
        arguments: &[tree::Expr],
        span: Span,
        reach: Reach,
    ) -> Option<Typed> {
        let key = name.key.as_str();
        if let ("count", [near]) = (key, arguments)
            && self.kind_of_neighbours(near, reach).is_some()
        {
            return self.count_of_neighbours(near, reach);
        }
        match (self.rulebook.visible(Space::Words, key, reach.book), key) {
            (Some(Item::Value(chart)), _) if self.is_banded(chart) => {
                return self.look_up_chart(name, chart, arguments, span, reach);
            }
            (None, "rolled") => return self.rolled(name, arguments, span, reach),
            (None, "friends_within" | "enemies_within") => {
                let message = format!("{} is some units, and a value is needed here", self.quoted(span));
                let help = format!("count them, as in `count({}) > 0`", self.text(span));
                return self.refuse(Diagnostic::new(Code::TypeMismatch, span, message).help(help));
            }
            _ => {}
        }
        let Some(form) = builtin::form(key).filter(|_| !self.asks_one_unit(key, arguments, reach)) else {
            return self.of_unit(name, arguments, span, reach);
        };
        if key == "count" && arguments.len() > 1 {
            self.within(Level::Game, name, reach)?;
            return self.count_of_conditions(arguments, span, reach);
        }
        if arguments.len() != form.split(',').count() {
            return self.refuse(Self::miscounted(name, form, arguments.len(), span));
        }
        if let Some(function) = Function::named(key) {
            return self.function(function, arguments, span, reach);
        }
        self.within(Level::Game, name, reach)?;
        if builtin::is_measure(key) {
            self.victory_measure(name, arguments, reach)
        } else if key == "distance" {
            self.distance(arguments, span, reach)
        } else {
            self.roll(name, arguments, span, reach)
        }
    }

    /// The rules may have a word spelt like a measure: which is meant shows in whom it is asked of.
    fn asks_one_unit(&self, key: &str, arguments: &[tree::Expr], reach: Reach) -> bool {
        let is_word = || self.rulebook.visible(Space::Words, key, reach.book).is_some();
        let Some(first) = arguments.first() else { return key == "strength" };
        let is_one = self.is_subject(first, reach) || self.names_one_unit(first);
        match key {
            // A rule or an example may ask what a lost unit had left.
            "strength" if reach.book.is_some() || self.example.is_some() => {
                is_one || !self.names_force(first)
            }
            "strength" => self.is_subject(first, reach) || arguments.len() > 1,
            "count" | "removed" | "exited_strength" => is_word() && is_one,
            _ => is_word() && self.is_subject(first, reach),
        }
    }

    fn names_one_unit(&self, expr: &tree::Expr) -> bool {
        match &expr.kind {
            tree::ExprKind::Member(..) => true,
            tree::ExprKind::Name(name) => {
                let named = self.names.get(&name.key).map(|it| it.named);
                matches!(named, Some(Named::Unit(_) | Named::Count { count: 1, .. }))
            }
            _ => false,
        }
    }

    fn names_force(&self, expr: &tree::Expr) -> bool {
        let tree::ExprKind::Name(name) = &expr.kind else { return false };
        self.names.get(&name.key).and_then(|it| it.kind).is_some_and(NameKind::is_force)
    }

    /// `form` shows how it is written: `min(A, B)`.
    pub(in crate::check) fn miscounted(name: &Name, form: &str, given: usize, span: Span) -> Diagnostic {
        let wanted = match form.split(',').count() {
            _ if form.ends_with("()") => "nothing",
            1 => "one thing",
            2 => "two things",
            _ => "three things",
        };
        let message = format!("`{}` takes {wanted} in its brackets, and has {given}", name.text);
        Diagnostic::new(Code::TypeMismatch, span, message).help(format!("write `{form}`"))
    }

    fn function(
        &mut self,
        function: Function,
        arguments: &[tree::Expr],
        span: Span,
        reach: Reach,
    ) -> Option<Typed> {
        let [first, second] = arguments else {
            let number = self.checked(arguments.first()?, Type::Number, reach)?;
            return self.folded(Expr::Call(function, vec![number]), Type::Number, span);
        };
        let [left, right] =
            [first, second].map(|it| self.typed(it, None, reach).map(|typed| (typed, it.span)));
        let (left, right) = (left?, right?);
        let ty = self.common_type(&left, &right)?;
        if !types::is_amount(ty) {
            let message = format!("`{}` cannot work on {}", function.name(), types::described(ty));
            let help = "it takes numbers, fixed lengths, percentages or angles";
            return self.refuse(Diagnostic::new(Code::TypeMismatch, span, message).help(help));
        }
        let ty = if function == Function::ShareOf { Type::Number } else { ty };
        self.folded(Expr::Call(function, vec![left.0.expr, right.0.expr]), ty, span)
    }

    fn victory_measure(&mut self, name: &Name, arguments: &[tree::Expr], reach: Reach) -> Option<Typed> {
        self.in_scenario(name, reach)?;
        let (first, key) = (arguments.first()?, name.key.as_str());
        if let [first, second] = arguments {
            self.refuse_swapped(name, first, second)?;
        }
        match key {
            "count" => return self.count_by_words(name, first, reach),
            "exited" if matches!(first.kind, tree::ExprKind::Is { .. }) => {
                return self.count_by_words(name, first, reach);
            }
            "removed" => return Some(Typed::truth(Expr::Measure(Measure::Removed(self.place_in(first)?)))),
            _ => {}
        }
        let (measure, ty) = if matches!(key, "holds" | "controls" | "broken" | "score") {
            let side = self.plain_name(first, "side").and_then(|name| self.side(name));
            match key {
                "broken" => (Measure::Broken(side?), Type::Truth),
                "score" => (Measure::Score(side?), Type::Number),
                _ => {
                    let place = self.place_in(arguments.get(1)?)?;
                    let measure = if key == "holds" { Measure::Holds } else { Measure::Controls };
                    (measure(side?, place), Type::Truth)
                }
            }
        } else {
            let force = self
                .reference(first, "unit, group or side")
                .and_then(|(name, member)| self.force(name, member));
            match key {
                "exited" => (Measure::Exited(force?), Type::Number),
                "captured" => (Measure::Captured(force?), Type::Number),
                "lost" => (Measure::Lost(force?), Type::Number),
                "standing" => (Measure::Standing(force?), Type::Number),
                "losses" => (Measure::Losses(force?), Type::Percentage),
                "strength" => (Measure::Strength(force?), Type::Number),
                "exited_strength" => (Measure::ExitedStrength(force?), Type::Number),
                _ => {
                    let place = self.place_in(arguments.get(1)?)?;
                    (Measure::Inside(force?, place), Type::Number)
                }
            }
        };
        Some(Typed::new(Expr::Measure(measure), ty))
    }

    /// `holds(knoll, red)` is one mistake, not two.
    fn refuse_swapped(&mut self, name: &Name, first: &tree::Expr, second: &tree::Expr) -> Option<()> {
        let kind = |expr: &tree::Expr| match &expr.kind {
            tree::ExprKind::Name(name) => self.names.get(&name.key)?.kind,
            _ => None,
        };
        if !(kind(first).is_some_and(NameKind::is_place) && kind(second).is_some_and(NameKind::is_force)) {
            return Some(());
        }
        let (span, swapped) =
            (first.span.to(second.span), format!("{}, {}", self.text(second.span), self.text(first.span)));
        let fault = Diagnostic::new(Code::TypeMismatch, span, "these two are the wrong way round");
        self.refuse(fault.help(format!("write `{}({swapped})`", name.text)).guess(span, swapped))
    }

    fn distance(&mut self, arguments: &[tree::Expr], span: Span, reach: Reach) -> Option<Typed> {
        let [from, to] = arguments else { return None };
        let (from, to) = (self.thing(from, reach), self.thing(to, reach));
        if let (Some(Thing::Place(_)), Some(Thing::Place(_))) = (&from, &to) {
            let fault = Diagnostic::new(Code::TypeMismatch, span, "both ends of this distance are places");
            return self.refuse(fault.help("measure from a unit, a group or a side"));
        }
        Some(Typed::new(Expr::Distance(from?, to?), Type::Length))
    }

    fn roll(&mut self, name: &Name, arguments: &[tree::Expr], span: Span, reach: Reach) -> Option<Typed> {
        if !reach.dice {
            let message = format!("`{}` rolls dice, and only a step may do that", name.text);
            let help = "roll between the braces of an `on`, `action`, `reaction` or `effect`, \
                        as in `mark(unit, WORD) if passes(4+)`";
            return self.refuse(Diagnostic::new(Code::TypeMismatch, span, message).help(help));
        }
        let [rolls, each] = arguments else {
            return Some(Typed::truth(Expr::Passes(Box::new(
                self.rolled_chance(arguments.first()?, reach)?,
            ))));
        };
        let rolls = self.checked(rolls, Type::Number, reach);
        let expr = if name.key == "total" {
            let dice = self.checked(each, Type::Dice, reach)?;
            Expr::Total(Box::new([rolls?, dice]))
        } else {
            let chance = self.rolled_chance(each, reach)?;
            Expr::Successes(Box::new([rolls?, chance]))
        };
        Some(Typed::new(expr, Type::Number))
    }

    fn rolled(&mut self, name: &Name, arguments: &[tree::Expr], span: Span, reach: Reach) -> Option<Typed> {
        let [face] = arguments else {
            return self.refuse(Self::miscounted(name, "rolled(FACE)", arguments.len(), span));
        };
        if !reach.has_rolled && reach.event != Some(Event::Volley) {
            let fault = Diagnostic::new(
                Code::UnknownName,
                span,
                "no dice have been rolled here for `rolled` to look at",
            );
            let help = "it reads the dice of `on volley`, or the latest roll by an earlier step of the same rule, \
            such as `let hits = successes(6, 4+)`";
            return self.refuse(fault.help(help));
        }
        let face = self.whole_in(face, 1..=FaceSet::HIGHEST.into(), "a face of a die", reach.book)?;
        Some(Typed::new(Expr::Rolled(face as u32), Type::Number))
    }

    /// `results(throw)`
    fn look_up_chart(
        &mut self,
        name: &Name,
        chart: ValueId,
        arguments: &[tree::Expr],
        span: Span,
        reach: Reach,
    ) -> Option<Typed> {
        let [key] = arguments else {
            return self.refuse(Self::miscounted(
                name,
                &format!("{}(NUMBER)", name.text),
                arguments.len(),
                span,
            ));
        };
        self.within(Level::Game, name, reach)?;
        let item = self.rule_item(Space::Words, name, reach.book)?;
        let ty = self.type_seen(name, item, reach.book)?;
        let key = self.checked(key, self.rules().values[chart].chart.as_ref()?.read_by?, reach)?;
        if !reach.unit {
            self.rulebook.note_unitless(chart, name.span);
        }
        Some(Typed::new(Expr::LookUp(chart, Box::new(key)), ty))
    }

    fn rolled_chance(&mut self, expr: &tree::Expr, reach: Reach) -> Option<Expr> {
        let chance = self.checked(expr, Type::Chance, reach)?;
        // A param may rightly be set so that a rule never comes into play.
        if let Expr::Constant(constant @ (Constant::Chance(_) | Constant::Percentage(_))) = chance
            && !matches!(expr.kind, tree::ExprKind::Name(_))
        {
            self.possible(constant, expr.span)?;
        }
        Some(chance)
    }

    /// `strength(enemy)`, `fire_hit(a, b)`.
    fn of_unit(&mut self, name: &Name, arguments: &[tree::Expr], span: Span, reach: Reach) -> Option<Typed> {
        let text = &name.text;
        let item = self.rulebook.visible(Space::Words, &name.key, reach.book);
        let figure = Figure::named(&name.key).filter(|_| item.is_none());
        let is_of_unit = figure.is_some_and(Figure::is_of_unit)
            || matches!(item, Some(Item::Value(_) | Item::Counter(_) | Item::Lost));
        if !is_of_unit {
            return self.not_of_unit(name, figure.is_some() || item.is_some(), span, reach);
        }
        self.within(Level::Game, name, reach)?;
        let most = if matches!(item, Some(Item::Value(_) | Item::Lost)) { 2 } else { 1 };
        if !(1..=most).contains(&arguments.len()) {
            return self.refuse(Self::miscounted(name, &format!("{text}(UNIT)"), arguments.len(), span));
        }
        let unit = match item {
            Some(Item::Counter(counter)) => self.keeper(arguments.first()?, counter, reach),
            _ => self.who(arguments.first()?, reach),
        };
        let enemy = arguments.get(1).map_or(Some(None), |enemy| self.who(enemy, reach).map(Some));
        if let Some(figure) = figure {
            return self.figure(figure, name, Some(unit?), reach);
        }
        match self.rule_item(Space::Words, name, reach.book)? {
            Item::Counter(counter) => Some(Typed::new(Expr::Counter(counter, unit?), Type::Number)),
            item @ Item::Value(value) => {
                let ty = self.type_seen(name, item, reach.book)?;
                Some(Typed::new(Expr::Value { value, unit: unit?, enemy: enemy? }, ty))
            }
            _ => None,
        }
    }

    fn not_of_unit(&mut self, name: &Name, is_known: bool, span: Span, reach: Reach) -> Option<Typed> {
        let text = &name.text;
        let item = self.rulebook.visible(Space::Words, &name.key, reach.book);
        let (message, help) = if Relation::named(&name.key).is_some() {
            let help = format!("ask something of it, as in `strength({})`", self.text(span));
            (format!("{} is a unit, and a value is needed here", self.quoted(span)), help)
        } else if matches!(item, Some(Item::Word(_) | Item::Troop(_))) {
            (format!("`{text}` is a word, and takes no brackets"), format!("write `UNIT is {text}`"))
        } else if is_known || self.scenario_kind(&name.key, reach).is_some() {
            self.look_up(name);
            (format!("`{text}` takes no brackets"), format!("write just `{text}`"))
        } else {
            let measures = &builtin::MEASURES[..];
            let measures = if self.rulebook.sees_scenario(reach.book) { measures } else { &[] };
            let built_in = measures.iter().chain(&builtin::FUNCTIONS).map(|(name, _)| *name);
            let figures = Figure::ALL.iter().filter(|figure| figure.is_of_unit()).map(|figure| figure.name());
            let near = self.nearest(&name.key, built_in.chain(figures)).map(str::to_owned);
            let offered = if measures.is_empty() { &builtin::FUNCTIONS[..] } else { measures };
            let advice = match name.key.as_str() {
                "sees" | "can_see" | "visible" | "in_sight" | "line_of_sight" | "can_fire" if reach.unit => {
                    "`unit is threatening` asks whether the unit has its enemy in range, arc and sight"
                        .to_owned()
                }
                _ => format!(
                    "name a value or counter of the rules, or one of {}",
                    some_of(offered.iter().map(|(name, _)| *name))
                ),
            };
            let wanted = |item| matches!(item, Item::Value(_) | Item::Counter(_));
            let noun = if reach.unit { "value" } else { "measure" };
            return self.unknown_rule(Space::Words, name, noun, reach.book, wanted, near.ok_or(advice));
        };
        self.refuse(Diagnostic::new(Code::TypeMismatch, span, message).help(help))
    }
}
