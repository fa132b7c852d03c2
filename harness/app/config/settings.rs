//! The keys of `contract.toml`, format 1.

use serde::Deserialize;
use toml::Spanned;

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

    pub compare: Key<Compare>,
    pub ignore: Key<Vec<Spanned<String>>>,
    pub unordered: Key<Vec<Spanned<String>>>,
    pub exact: Key<bool>,

    pub reference: Key<String>,
    pub suite: Key<String>,
    pub mutants: Key<String>,
    pub generator: Key<String>,

    pub timeout: Key<f64>,
    pub memory: Option<std::num::NonZeroU64>,
    #[serde(default)]
    pub stream: bool,

    #[serde(default)]
    pub submission: Submission,
    #[serde(default)]
    pub grading: Grading,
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
    pub max_tests: Option<std::num::NonZeroUsize>,
}
