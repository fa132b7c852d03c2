//! What a step or a value says, and how each language would say it.

use std::fmt::{self, Display};

use serde_json::{Value as Json, json};

use crate::harness::language::protocol::Dialect;
use crate::text::joined;

/// A value, or a way to come by one.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Expression {
    None,
    Bool(bool),
    /// In decimal, with no leading zero.
    Int(String),
    Float(f64),
    Str(String),
    /// The items of a dict are tuples of a key and a value.
    Container(Kind, Vec<Expression>),
    /// A value that no literal can say, by the name of its type.
    Object(String),
    /// What an earlier step has bound.
    Variable(String),
    /// A class, module or variable of the program's.
    Global(String),
    Call(String, Vec<Expression>),
    Method(Box<Expression>, String, Vec<Expression>),
    Field(Box<Expression>, String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    List,
    Tuple,
    Set,
    Dict,
}

/// What follows `>>>`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Statement {
    /// The variable or field that is assigned.
    pub target: Option<Expression>,
    pub expression: Expression,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::List => "list",
            Kind::Tuple => "tuple",
            Kind::Set => "set",
            Kind::Dict => "dict",
        }
    }
}

impl Expression {
    /// The expressions just within it.
    pub fn parts(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Container(_, items) | Self::Call(_, items) => items.iter_mut().collect(),
            Self::Method(owner, _, items) => [&mut **owner].into_iter().chain(items).collect(),
            Self::Field(owner, _) => vec![owner],
            _ => Vec::new(),
        }
    }

    /// Shows `look` itself, and then all that is within it.
    pub fn visit<'a>(&'a self, look: &mut impl FnMut(&'a Self)) {
        look(self);
        if let Self::Method(owner, ..) | Self::Field(owner, _) = self {
            owner.visit(look);
        }
        if let Self::Container(_, items) | Self::Call(_, items) | Self::Method(.., items) = self {
            items.iter().for_each(|item| item.visit(look));
        }
    }

    /// Puts each set and dict in one order.
    pub fn sort(&mut self) {
        self.parts().into_iter().for_each(Self::sort);
        if let Self::Container(Kind::Set | Kind::Dict, items) = self {
            items.sort_by_cached_key(Self::to_string);
        }
    }

    /// The name of a literal's type, or else the expression itself.
    pub fn type_name(&self, dialect: &Dialect) -> String {
        match self {
            Self::Bool(_) => "bool".into(),
            Self::Int(_) => "int".into(),
            Self::Float(_) => "float".into(),
            Self::Str(_) => "string".into(),
            Self::Container(kind, _) => dialect.kind(*kind).name().into(),
            _ => self.said(dialect),
        }
    }

    /// As a program in this language would have it, near enough to be read at a glance.
    pub fn said(&self, dialect: &Dialect) -> String {
        let all = |items: &[Self]| joined(items.iter().map(|it| it.said(dialect)), ", ");
        let [none, yes, no] = dialect.constants;
        match self {
            Self::None => none.into(),
            Self::Bool(truth) => if *truth { yes } else { no }.into(),
            Self::Float(number) => format!("{number:?}").to_lowercase(),
            Self::Str(text) => json!(text).to_string(),
            Self::Object(name) => format!("<{name}>"),
            Self::Int(word) | Self::Variable(word) | Self::Global(word) => word.clone(),
            Self::Container(kind, items) => match (dialect.kind(*kind), items.len()) {
                (Kind::List, _) => format!("[{}]", all(items)),
                (Kind::Tuple, 1) => format!("({},)", all(items)),
                (Kind::Tuple, _) => format!("({})", all(items)),
                (Kind::Set, 0) => "set()".into(),
                (Kind::Set, _) => format!("{{{}}}", all(items)),
                (Kind::Dict, _) => {
                    let halves = |pair| Self::halves(pair).iter().map(|it| it.said(dialect));
                    let pairs = items.iter().map(|pair| joined(halves(pair), dialect.arrow));
                    format!("{{{}}}", joined(pairs, ", "))
                }
            },
            Self::Call(name, items) if name.starts_with(char::is_uppercase) => {
                let constructor = dialect.constructor.replace("{}", name);
                format!("{constructor}({})", all(items))
            }
            Self::Call(name, items) => format!("{}({})", dialect.spelled(name), all(items)),
            Self::Method(owner, name, items) => {
                let (owner, name) = (owner.said(dialect), dialect.spelled(name));
                format!("{owner}.{name}({})", all(items))
            }
            Self::Field(owner, name) => {
                format!("{}.{}", owner.said(dialect), dialect.spelled(name))
            }
        }
    }

    fn halves(&self) -> &[Self] {
        match self {
            Self::Container(_, halves) => halves,
            _ => &[],
        }
    }

    /// As an adapter is sent it.
    fn request(&self) -> Json {
        let all = |items: &[Self]| Json::from_iter(items.iter().map(Self::request));
        match self {
            Self::None | Self::Object(_) => json!(["none"]),
            Self::Bool(truth) => json!(["bool", truth]),
            Self::Int(digits) => json!(["int", digits]),
            Self::Float(it) => json!(["float", format!("{it:?}").replace("inf", "Infinity")]),
            Self::Str(text) => json!(["str", text]),
            Self::Container(Kind::Dict, pairs) => {
                let pairs = pairs.iter().map(|pair| all(pair.halves()));
                Json::from_iter(["dict".into(), Json::from_iter(pairs)])
            }
            Self::Container(kind, items) => Json::from_iter([kind.name().into(), all(items)]),
            Self::Variable(name) => json!(["var", name]),
            Self::Global(name) => json!(["global", name]),
            Self::Call(name, items) => json!(["call", name, all(items)]),
            Self::Method(owner, name, items) => {
                json!(["method", owner.request(), name, all(items)])
            }
            Self::Field(owner, name) => json!(["field", owner.request(), name]),
        }
    }
}

/// As a `.calls` file has it.
impl Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.said(&Dialect::PYTHON))
    }
}

impl Statement {
    /// The function, method or field whose value it shows, if it shows one's.
    pub fn callee(&self) -> Option<&str> {
        use Expression::{Call, Field, Method};
        match (&self.target, &self.expression) {
            (None, Call(name, _) | Method(_, name, _) | Field(_, name)) => Some(name),
            (None, _) => Some(""),
            (Some(_), _) => None,
        }
    }

    pub fn said(&self, dialect: &Dialect) -> String {
        let sides = self.target.iter().chain([&self.expression]);
        joined(sides.map(|side| side.said(dialect)), " = ")
    }

    pub fn request(&self) -> Json {
        let value = self.expression.request();
        match &self.target {
            Some(Expression::Field(owner, name)) => json!(["put", owner.request(), name, value]),
            Some(variable) => json!(["let", variable.to_string(), value]),
            None => json!(["show", value]),
        }
    }
}

impl Dialect {
    /// A function's name in this language's style.
    pub(super) fn spelled(&self, name: &str) -> String {
        if !self.is_camel_case || name.starts_with(|c: char| !c.is_lowercase()) {
            return name.to_owned();
        }
        let mut words = name.split('_').map(str::chars);
        let mut name = String::from_iter(words.next().into_iter().flatten());
        for mut word in words {
            name.extend(word.next().into_iter().flat_map(char::to_uppercase));
            name.extend(word);
        }
        name
    }

    pub(super) fn kind(&self, kind: Kind) -> Kind {
        match kind {
            Kind::Tuple if !self.has_tuples => Kind::List,
            kind => kind,
        }
    }
}
