//! The keys of `contract.toml`, format 1.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::harness::assignment::scheme::Visibility;

/// A key that may be left out, with its place in the file.
pub(super) type Key<T> = Option<Spanned<T>>;

/// Read first and alone, since a later format may have keys that this one refuses.
#[derive(Deserialize)]
pub(super) struct Version {
    pub format: Key<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Settings {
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
    pub validator: Key<String>,

    pub raw: Key<bool>,
    pub args: Key<Vec<Spanned<String>>>,
    #[serde(default)]
    pub env: BTreeMap<Spanned<String>, Spanned<toml::Value>>,
    pub status: Key<toml::Value>,

    pub compare: Key<Compare>,
    pub ignore: Key<Vec<Spanned<String>>>,
    pub unordered: Key<Vec<Spanned<String>>>,
    pub exact: Key<bool>,
    pub tolerance: Key<f64>,
    pub checker: Key<String>,
    pub driver: Key<String>,

    pub reference: Key<String>,
    pub suite: Key<String>,
    pub mutants: Key<String>,
    pub generator: Key<String>,
    pub recorded: Key<String>,

    pub timeout: Key<f64>,
    pub memory: Option<std::num::NonZeroU64>,
    pub stream: Key<bool>,

    #[serde(default)]
    pub groups: BTreeMap<Spanned<String>, Group>,
    #[serde(default)]
    pub submission: Submission,
    #[serde(default)]
    pub grading: Grading,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rule {
    pub name: Spanned<String>,
    pub text: Spanned<String>,
    #[serde(default)]
    pub level: Level,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Level {
    #[default]
    Core,
    Ruling,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Mutant {
    pub name: Spanned<String>,
    pub rule: Spanned<String>,
    pub as_if: Spanned<String>,
    #[serde(default)]
    pub env: BTreeMap<Spanned<String>, Spanned<toml::Value>>,
    pub command: Option<Spanned<String>>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum Rules {
    Core,
    All,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum Compare {
    Json,
    Xml,
    Text,
    Tokens,
    Bytes,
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
            Compare::Text | Compare::Tokens => InputFormat::Text,
            Compare::Bytes => InputFormat::Bytes,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum InputFormat {
    Json,
    Xml,
    Text,
    /// Anything at all. Only an input's `raw` form is exact.
    Bytes,
}

impl InputFormat {
    /// That of an input's file, unless the assignment names its files otherwise.
    pub fn extension(self) -> &'static str {
        match self {
            InputFormat::Json => "json",
            InputFormat::Xml => "xml",
            InputFormat::Text | InputFormat::Bytes => "txt",
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Group {
    pub weight: Key<f64>,
    pub all_or_nothing: Option<bool>,
    pub visibility: Option<Visibility>,
    pub timeout: Key<f64>,
    pub status: Key<toml::Value>,
    pub args: Key<Vec<Spanned<String>>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Submission {
    pub subdir: Key<String>,
    pub run: Key<String>,
    pub build: Key<String>,
    pub build_timeout: Key<f64>,
    pub tests: Key<String>,
    pub input: Key<String>,
    pub expected: Key<String>,
    pub java_package: Key<String>,
    pub overlay: Key<String>,
    #[serde(default)]
    pub build_network: bool,
    pub max_files: Option<std::num::NonZeroU32>,
    pub max_size: Option<std::num::NonZeroU32>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Grading {
    pub program: Key<f64>,
    pub suite: Key<f64>,
    pub bonus: Key<f64>,
    pub late_penalty: Key<f64>,
    pub max_tests: Option<std::num::NonZeroUsize>,
}
