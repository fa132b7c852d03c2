//! A JSON value or a token, taken apart so that it has one spelling.

use std::borrow::Cow;

/// A value whose numbers are still text, since floats would make large integers equal.
pub(super) enum Value<'a> {
    Number(Cow<'a, str>),
    /// A number that was never rounded, so that no tolerance holds between two such.
    Integer(Cow<'a, str>),
    /// Anything else that has no parts, as it is spelled.
    Word(Cow<'a, str>),
    List(Vec<Value<'a>>),
    /// A list whose order does not count.
    Bag(Vec<Value<'a>>),
    /// In the order of the keys, each of which is in quotes.
    Object(Vec<(Cow<'a, str>, Value<'a>)>),
}

impl Value<'_> {
    /// With no spaces, and the items of a bag in order.
    pub fn spelled(&self) -> String {
        let mut text = String::new();
        self.spell(&mut text);
        text
    }

    /// The same, with no copy of what is spelled already.
    pub fn into_spelled(self) -> String {
        match self {
            Value::Word(word) => word.into_owned(),
            value => value.spelled(),
        }
    }

    /// Makes one word of a list's items, so that the list is spelled as before in less memory.
    pub fn fold(items: &mut Vec<Self>) {
        let mut rest = items.drain(..);
        let mut text = rest.next().map(Value::into_spelled).unwrap_or_default();
        for item in rest {
            text.push(',');
            item.spell(&mut text);
        }
        items.push(Value::Word(text.into()));
    }

    fn spell(&self, text: &mut String) {
        match self {
            Value::Number(word) | Value::Integer(word) | Value::Word(word) => text.push_str(word),
            Value::List(items) => enclose(text, ['[', ']'], items, Value::spell),
            Value::Bag(items) => {
                let mut items: Vec<_> = items.iter().map(Value::spelled).collect();
                items.sort();
                enclose(text, ['[', ']'], &items, |item, text| text.push_str(item));
            }
            Value::Object(members) => enclose(text, ['{', '}'], members, |(key, value), text| {
                text.extend([key, ":"]);
                value.spell(text);
            }),
        }
    }
}

fn enclose<T>(
    text: &mut String,
    [open, close]: [char; 2],
    parts: &[T],
    spell: impl Fn(&T, &mut String),
) {
    text.push(open);
    for (index, part) in parts.iter().enumerate() {
        text.extend((index > 0).then_some(','));
        spell(part, text);
    }
    text.push(close);
}

/// One spelling for each number, found without rounding: floats would make large integers equal.
pub(super) fn shortest_decimal(number: &str) -> String {
    let number = number.trim_start_matches('+');
    let (sign, unsigned) = number.split_at(usize::from(number.starts_with('-')));
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let Ok(exponent) = exponent.parse::<i32>() else {
        return number.to_owned();
    };
    let all = format!("{whole}{fraction}");
    let significant = all.trim_start_matches('0');
    let digits = significant.trim_end_matches('0');
    // The value is 0.DIGITS times ten to this power.
    let point = significant.len() as i64 - fraction.len() as i64 + i64::from(exponent);
    let width = point.unsigned_abs() as usize;
    match point {
        _ if digits.is_empty() => "0".to_owned(),
        -20..=0 => format!("{sign}0.{}{digits}", "0".repeat(width)),
        1..=40 if width >= digits.len() => format!("{sign}{digits:0<width$}"),
        1..=40 => format!("{sign}{}.{}", &digits[..width], &digits[width..]),
        _ => format!("{sign}0.{digits}e{point}"),
    }
}
