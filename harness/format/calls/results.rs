//! What came of each step of a case, and whether it is as good as what should have.

use std::sync::Arc;

use super::expression::{Expression, Kind};
use super::file::Script;
use super::parser::Parser;
use crate::harness::format::Tolerance;
use crate::harness::format::value::{Value, shortest_decimal};
use crate::harness::language::protocol::{Dialect, Event, Exception, Reply};
use crate::harness::model::{Answer, Step};
use crate::text::joined;

/// An answer, as this format holds it.
pub(super) struct Results {
    pub dialect: &'static Dialect,
    /// Fewer than the steps, if the case broke off.
    pub taken: Vec<Taken>,
    /// Why it did, if the adapter says.
    pub stop: Option<Event>,
    pub has_loaded: bool,
}

/// What came of one step.
#[derive(Clone)]
pub(super) struct Taken {
    pub gives: Gives,
    /// The lines that it printed, if they count.
    pub printed: Option<Vec<String>>,
    /// Whether it has no value, and none is asked for.
    pub is_bare: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Gives {
    Value(Expression),
    Raises(Exception),
}

impl Results {
    pub fn read(script: &Script, reply: Reply) -> Self {
        let mut results = Self::of(Vec::new());
        results.dialect = Dialect::named(&reply.language);
        results.has_loaded = reply.has_loaded;
        for (step, (printed, event)) in script.steps.iter().zip(reply.steps) {
            let gives = match event {
                Event::Value(literal) => (Parser::new(&literal, 0, None).value())
                    .map(Gives::Value)
                    .map_err(|flaw| Event::Unfit(format!("its value is refused: {}", flaw.cause))),
                Event::Raised(exception) => Ok(Gives::Raises(exception)),
                stop => Err(stop),
            };
            let Ok(gives) = gives.map_err(|stop| results.stop = Some(stop)) else {
                break;
            };
            let lines = || printed.lines().map(|line| line.trim_end().into()).collect();
            results.taken.push(Taken {
                is_bare: step.is_bare(&gives),
                printed: step.printed.is_some().then(lines),
                gives,
            });
        }
        results
    }

    /// Those that a file states.
    pub fn of(taken: Vec<Taken>) -> Self {
        Self {
            dialect: &Dialect::PYTHON,
            taken,
            stop: None,
            has_loaded: true,
        }
    }

    pub fn into_answer(self) -> Answer {
        let step = |it: &Taken| Step::plain(it.in_common(self.dialect).said(&Dialect::PYTHON));
        let steps = Vec::from_iter(self.taken.iter().map(step));
        Answer {
            parsed: Some(Arc::new(self)),
            ..Answer::of(steps)
        }
    }
}

impl Taken {
    /// Whether it is as good as `right`, coming from a program in this language.
    pub fn meets(&self, right: &Self, dialect: &Dialect, tolerance: Option<Tolerance>) -> bool {
        self.printed == right.printed
            && match (&self.gives, &right.gives) {
                (Gives::Value(_), _) if right.is_bare && dialect.always_returns => true,
                (Gives::Value(given), Gives::Value(right)) => {
                    let [right, given] = [right, given].map(|it| comparable(it, dialect));
                    right.spelled() == given.spelled()
                        || tolerance.is_some_and(|it| it.allows(&right, &given))
                }
                (Gives::Raises(given), Gives::Raises(right)) => {
                    let names = dialect.exceptions_for(right.class());
                    given.classes.iter().any(|class| names.contains(&&**class))
                }
                _ => false,
            }
    }

    /// The same, with a common exception under the name that a `.calls` file has for it.
    pub fn in_common(&self, dialect: &Dialect) -> Self {
        let gives = match &self.gives {
            Gives::Raises(exception) => Gives::named(dialect.common_name(exception.class()).into()),
            value => value.clone(),
        };
        Self {
            gives,
            printed: self.printed.clone(),
            is_bare: self.is_bare,
        }
    }

    /// On one line.
    pub fn said(&self, dialect: &Dialect) -> String {
        let gives = (!self.is_bare).then(|| self.gives.said(dialect));
        let printed = self.printed.as_ref().map(|lines| match lines.len() {
            0 => "prints nothing".to_owned(),
            _ => format!("prints {}", Expression::Str(lines.join("\n"))),
        });
        match (printed, gives) {
            (None, None) => "(no value)".to_owned(),
            (printed, gives) => joined(printed.into_iter().chain(gives), ", then "),
        }
    }
}

impl Gives {
    /// An exception of which only the class is known.
    pub fn named(class: String) -> Self {
        Self::Raises(Exception {
            classes: vec![class],
            ..Exception::default()
        })
    }

    pub fn said(&self, dialect: &Dialect) -> String {
        match self {
            Self::Value(value) => value.said(dialect),
            Self::Raises(exception) => format!("{} {}", dialect.raises, exception.class()),
        }
    }
}

/// A value with one spelling for all that equals it.
fn comparable(value: &Expression, dialect: &Dialect) -> Value<'static> {
    let number = |decimal: &str| Value::Number(shortest_decimal(decimal).into());
    let integer = |digits: &str| Value::Integer(shortest_decimal(digits).into());
    match value {
        Expression::Bool(truth) if !dialect.has_booleans => integer(if *truth { "1" } else { "0" }),
        Expression::Int(digits) => integer(digits),
        // In all its digits, so that it equals only the integer that it is.
        Expression::Float(whole) if whole.fract() == 0.0 => number(&format!("{whole:.0}")),
        Expression::Float(float) if float.is_finite() => number(&format!("{float:e}")),
        Expression::Container(kind, items) => {
            let items = items.iter().map(|it| comparable(it, dialect)).collect();
            let items = match kind {
                Kind::List | Kind::Tuple => Value::List(items),
                Kind::Set | Kind::Dict => Value::Bag(items),
            };
            Value::List(vec![Value::Word(dialect.kind(*kind).name().into()), items])
        }
        word => Value::Word(word.to_string().into()),
    }
}
