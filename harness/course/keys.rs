//! The keys of `contract.toml` that are read together, unlike those of the table of settings.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::Setting;
use crate::harness::format::InputFormat;
use crate::harness::record::scheme::Visibility;

/// A key that may be left out, with its place in the file.
pub(crate) type Key<T> = Option<Spanned<T>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Keys {
    #[serde(rename = "format")]
    _format: Option<u32>,
    pub name: Key<String>,

    pub extends: Key<String>,
    pub rules: Key<Rules>,
    pub skip_rules: Key<Vec<Spanned<String>>>,
    #[serde(default)]
    pub rule: Vec<Rule>,
    #[serde(default)]
    pub mutant: Vec<Mutant>,

    pub input_format: Key<InputFormat>,
    pub max_input: Key<f64>,

    pub raw: Key<bool>,
    pub args: Key<Vec<Spanned<String>>>,
    #[serde(default)]
    pub env: BTreeMap<Spanned<String>, Spanned<toml::Value>>,
    pub status: Key<toml::Value>,

    pub compare: Key<Compare>,
    pub framework: Key<String>,
    pub ignore: Key<Vec<Spanned<String>>>,
    pub unordered: Key<Vec<Spanned<String>>>,
    pub exact: Key<bool>,
    pub tolerance: Key<f64>,

    #[serde(default)]
    pub groups: BTreeMap<Spanned<String>, Group>,
    #[serde(default)]
    pub submission: Submission,
    #[serde(default, rename = "grading")]
    _grading: Grading,

    /// The keys that the table of settings has, each with its values as text.
    #[serde(skip)]
    pub settings: Vec<(&'static Setting, Spanned<String>)>,
}

impl Keys {
    /// The value of a key of the table of settings.
    pub fn setting(&self, key: &str) -> Key<String> {
        let found = self.settings.iter().find(|(it, _)| it.key == Some(key));
        found.map(|(_, value)| value.clone())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rule {
    pub name: Spanned<String>,
    pub text: Spanned<String>,
    #[serde(default)]
    pub level: Level,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Level {
    #[default]
    Core,
    Ruling,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Mutant {
    pub name: Spanned<String>,
    pub rule: Spanned<String>,
    pub as_if: Spanned<String>,
    #[serde(default)]
    pub env: BTreeMap<Spanned<String>, Spanned<toml::Value>>,
    pub command: Option<Spanned<String>>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Rules {
    Core,
    All,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Compare {
    Json,
    Xml,
    Text,
    Tokens,
    Bytes,
    Calls,
}

impl Compare {
    /// That of an expected file, unless the assignment names its files otherwise.
    pub fn extension(self) -> &'static str {
        self.input_format().extension()
    }

    /// The form of inputs, unless `input-format` names another.
    pub fn input_format(self) -> InputFormat {
        match self {
            Compare::Json => InputFormat::Json,
            Compare::Xml => InputFormat::Xml,
            Compare::Text | Compare::Tokens | Compare::Calls => InputFormat::Text,
            Compare::Bytes => InputFormat::Bytes,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Group {
    pub weight: Key<f64>,
    pub all_or_nothing: Option<bool>,
    pub visibility: Option<Visibility>,
    pub timeout: Key<f64>,
    pub status: Key<toml::Value>,
    pub args: Key<Vec<Spanned<String>>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Submission {
    pub input: Key<String>,
    pub expected: Key<String>,
}

/// Each of its keys is in the table of settings.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Grading {}
