//! Reading the little of Python that steps and values are written in.

use std::collections::HashSet;

use super::expression::{Expression, Kind, Statement};
use crate::invalid::Flaw;
use crate::text::snippet;

/// How many brackets, calls and fields may lie within each other.
const DEEPEST: usize = 100;
/// In one step, or in one step's value.
const MOST_VALUES: usize = 1_000_000;
const ONLY: &str = "a step has literals, variables, calls, methods and fields, and nothing else";
const NO_TARGET: &str = "only a variable or a field can be assigned";

/// Reads from a place in a text.
pub(super) struct Parser<'a> {
    text: &'a str,
    pub offset: usize,
    /// The variables that are bound, or `None` where only literals may stand.
    variables: Option<&'a HashSet<String>>,
    depth: usize,
    /// Within brackets, a line may be broken.
    brackets: usize,
    values: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, offset: usize, variables: Option<&'a HashSet<String>>) -> Self {
        Self {
            text,
            offset,
            variables,
            depth: 0,
            brackets: 0,
            values: 0,
        }
    }

    /// A step, to the end of its last line.
    pub fn statement(&mut self) -> Result<Statement, Flaw> {
        self.skip_space();
        let start = self.offset;
        let first = self.expression()?;
        self.skip_space();
        let (target, expression) = if !self.rest().starts_with("==") && self.eat('=') {
            let target = match first {
                Expression::Variable(name) | Expression::Global(name) => Expression::Variable(name),
                field @ Expression::Field(..) => field,
                _ => return Err(Flaw::at(start, NO_TARGET)),
            };
            (Some(target), self.expression()?)
        } else {
            (None, first)
        };
        self.end_of_line()?;
        Ok(Statement { target, expression })
    }

    /// A literal, to the end of its last line.
    pub fn value(&mut self) -> Result<Expression, Flaw> {
        let mut value = self.expression()?;
        self.end_of_line()?;
        value.sort();
        Ok(value)
    }

    /// The name of a class, less any package, to the end of the line.
    pub fn class(&mut self) -> Result<String, Flaw> {
        let mut name = self.name()?;
        while self.eat('.') {
            name = self.name()?;
        }
        let hint = "give only the class: an exception's message is not compared";
        self.end_of_line().map_err(|flaw| flaw.hint(hint))?;
        Ok(name.to_owned())
    }

    fn end_of_line(&mut self) -> Result<(), Flaw> {
        self.skip_space();
        match self.rest().chars().next() {
            None | Some('\n') => Ok(()),
            Some(_) => Err(self.unexpected("the end of the line")),
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.offset += taken.len();
        taken
    }

    fn skip_space(&mut self) {
        loop {
            self.take(|c| c.is_whitespace() && c != '\n');
            if self.rest().starts_with('#') {
                self.take(|c| c != '\n');
            }
            if self.brackets == 0 || !self.rest().starts_with('\n') {
                return;
            }
            self.take(char::is_whitespace);
            self.offset += if self.rest().starts_with("...") { 3 } else { 0 };
        }
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.skip_space();
        let is_there = self.rest().starts_with(wanted);
        self.offset += usize::from(is_there);
        is_there
    }

    fn unexpected(&self, wanted: &str) -> Flaw {
        let line = self.rest().lines().next().unwrap_or_default();
        let flaw = Flaw::at(self.offset, format!("expected {wanted}"));
        match line.chars().next() {
            None => flaw,
            Some('“' | '”' | '‘' | '’') => flaw.hint("use straight quotes"),
            Some('=') if self.brackets > 0 => flaw.hint("give arguments in order, without names"),
            Some(_) if self.variables.is_some() => flaw.hint(ONLY),
            Some(_) => flaw,
        }
    }

    fn name(&mut self) -> Result<&'a str, Flaw> {
        self.skip_space();
        match self.rest().starts_with(starts_a_name) {
            true => Ok(self.take(|c| c.is_alphanumeric() || c == '_')),
            false => Err(self.unexpected("a name")),
        }
    }

    fn deeper(&mut self) -> Result<(), Flaw> {
        self.depth += 1;
        self.values += 1;
        let cause = if self.depth > DEEPEST + 1 {
            format!("it is nested deeper than the limit of {DEEPEST}")
        } else if self.values > MOST_VALUES {
            format!("it has more values than the limit of {MOST_VALUES}")
        } else {
            return Ok(());
        };
        Err(Flaw::at(self.offset, cause))
    }

    fn expression(&mut self) -> Result<Expression, Flaw> {
        let depth = self.depth;
        self.deeper()?;
        let mut expression = self.atom()?;
        let has_members = |it: &Expression| !matches!(it, Expression::Int(_));
        while self.variables.is_some() && has_members(&expression) && self.eat('.') {
            self.deeper()?;
            let (owner, name) = (Box::new(expression), self.name()?.to_owned());
            expression = match self.eat('(') {
                true => Expression::Method(owner, name, self.items(')', Self::expression)?),
                false => Expression::Field(owner, name),
            };
        }
        self.depth = depth;
        Ok(expression)
    }

    fn atom(&mut self) -> Result<Expression, Flaw> {
        self.skip_space();
        if self.eat('[') {
            let items = self.items(']', Self::expression)?;
            return Ok(Expression::Container(Kind::List, items));
        } else if self.eat('(') {
            return self.parenthesis();
        } else if self.eat('{') {
            return self.braces();
        } else if self.variables.is_none() && self.eat('<') {
            let name = self.take(|c| c != '>' && c != '\n').to_owned();
            let object = self.eat('>').then_some(Expression::Object(name));
            return object.ok_or_else(|| self.unexpected("`>`"));
        }
        match self.rest().chars().next() {
            Some(quote @ ('"' | '\'')) => self.string(quote).map(Expression::Str),
            Some('0'..='9' | '-' | '+' | '.') => self.number(),
            Some(letter) if starts_a_name(letter) => self.word(),
            _ => Err(self.unexpected("a value")),
        }
    }

    /// What lies between an opening bracket and `close`.
    fn items(
        &mut self,
        close: char,
        mut item: impl FnMut(&mut Self) -> Result<Expression, Flaw>,
    ) -> Result<Vec<Expression>, Flaw> {
        self.brackets += 1;
        let (opening, mut items) = (self.offset - 1, Vec::new());
        let is_over = |rest: &str| rest.is_empty() || rest.starts_with(">>>");
        while !self.eat(close) {
            if is_over(self.rest()) {
                return Err(Flaw::at(opening, "this bracket is not closed"));
            }
            items.push(item(self)?);
            if !self.eat(',') && !self.rest().starts_with(close) && !is_over(self.rest()) {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
        }
        self.brackets -= 1;
        Ok(items)
    }

    fn parenthesis(&mut self) -> Result<Expression, Flaw> {
        let mut has_comma = false;
        let mut items = self.items(')', |parser| {
            let item = parser.expression()?;
            parser.skip_space();
            has_comma |= parser.rest().starts_with(',');
            Ok(item)
        })?;
        let lone = items.pop_if(|_| !has_comma);
        Ok(lone.unwrap_or(Expression::Container(Kind::Tuple, items)))
    }

    fn braces(&mut self) -> Result<Expression, Flaw> {
        let (mut kind, mut seen) = (None, HashSet::new());
        let items = self.items('}', |parser| {
            let (start, key) = (parser.offset, parser.expression()?);
            let own = match parser.eat(':') {
                true => Kind::Dict,
                false => Kind::Set,
            };
            if *kind.get_or_insert(own) != own {
                return Err(Flaw::at(start, "a set's items and a dict's are mixed"));
            }
            let said = key.to_string();
            // Objects are told apart by more than is shown of them.
            if !said.contains('<') && !seen.insert(said) {
                let cause = format!("the {} has this twice", own.name());
                return Err(Flaw::at(start, cause));
            }
            Ok(match own {
                Kind::Dict => Expression::Container(Kind::Tuple, vec![key, parser.expression()?]),
                _ => key,
            })
        })?;
        Ok(Expression::Container(kind.unwrap_or(Kind::Dict), items))
    }

    fn word(&mut self) -> Result<Expression, Flaw> {
        let (start, name) = (self.offset, self.name()?);
        let refusal = |hint: &str| {
            Err(Flaw::at(start, format!("`{}` is no literal", snippet(name))).hint(hint))
        };
        Ok(match (name, self.variables) {
            ("None", _) => Expression::None,
            ("True" | "False", _) => Expression::Bool(name == "True"),
            ("inf", _) => Expression::Float(f64::INFINITY),
            ("nan", _) => Expression::Float(f64::NAN),
            ("true" | "false" | "null" | "nil", _) => return refusal("write True, False or None"),
            ("set", _) if self.rest().starts_with("()") => {
                self.offset += 2;
                Expression::Container(Kind::Set, Vec::new())
            }
            ("Traceback", None) => return refusal("write `raises` and the exception's class"),
            (_, None) => {
                return refusal("put a string in quotes, and `| ` before a line that is printed");
            }
            (_, Some(_)) if self.eat('(') => {
                Expression::Call(name.to_owned(), self.items(')', Self::expression)?)
            }
            (_, Some(bound)) if bound.contains(name) => Expression::Variable(name.to_owned()),
            (_, Some(_)) => Expression::Global(name.to_owned()),
        })
    }

    fn number(&mut self) -> Result<Expression, Flaw> {
        let start = self.offset;
        let written = self.take(|c| c.is_ascii_alphanumeric() || "+-._".contains(c));
        let number = written.replace('_', "");
        let digits = number.strip_prefix(['-', '+']).unwrap_or(&number);
        if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(Expression::Int(match digits.trim_start_matches('0') {
                "" => "0".to_owned(),
                digits if number.starts_with('-') => format!("-{digits}"),
                digits => digits.to_owned(),
            }));
        }
        let cause = || format!("`{}` is no decimal number", snippet(written));
        (number.parse().map(Expression::Float)).map_err(|_| Flaw::at(start, cause()))
    }

    fn string(&mut self, quote: char) -> Result<String, Flaw> {
        let start = self.offset;
        self.offset += 1;
        // As JSON may write a character in two halves.
        let mut units = Vec::new();
        loop {
            let plain = self.take(|c| ![quote, '\\', '\n'].contains(&c));
            units.extend(plain.encode_utf16());
            if self.rest().starts_with('\\') {
                self.escape(&mut units)?;
            } else if self.rest().starts_with(quote) {
                self.offset += 1;
                return Ok(String::from_utf16_lossy(&units));
            } else {
                return Err(Flaw::at(start, "this string does not end on its line"));
            }
        }
    }

    fn escape(&mut self, units: &mut Vec<u16>) -> Result<(), Flaw> {
        let rest = &self.rest()[1..];
        let hex = |digits: usize| {
            let is_hex = |it: &&str| it.bytes().all(|byte| byte.is_ascii_hexdigit());
            let code = u32::from_str_radix(rest.get(1..=digits).filter(is_hex)?, 16);
            Some((code.ok()?, digits))
        };
        let meant = match rest.chars().next() {
            Some('x') => hex(2),
            Some('u') => hex(4),
            Some('U') => hex(8),
            letter => (letter.and_then(|letter| "nrtbf0\\/'\"".find(letter)))
                .map(|index| (b"\n\r\t\x08\x0c\0\\/'\""[index].into(), 0)),
        };
        let flaw = || Flaw::at(self.offset, "no such escape").hint(r"write \\ for a backslash");
        let (code, digits) = meant.ok_or_else(flaw)?;
        match u16::try_from(code) {
            Ok(unit) => units.push(unit),
            Err(_) => {
                let letter = char::from_u32(code).ok_or_else(flaw)?;
                units.extend(&*letter.encode_utf16(&mut [0; 2]));
            }
        }
        self.offset += 2 + digits;
        Ok(())
    }
}

fn starts_a_name(letter: char) -> bool {
    letter.is_alphabetic() || letter == '_'
}
