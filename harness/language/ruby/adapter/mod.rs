//! Ruby's adapter: one interpreter that loads the definitions, and a fork for each case.

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};

use crate::harness::language::WORKSHOP;
use crate::harness::language::adapter::{Adapter, Report, Source};
use crate::harness::language::protocol::{Dialect, Server, Site};
use crate::harness::os::Launch;
use crate::text::joined;

const CODE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/harness/language/ruby/adapter/code");
const NEEDS: &str = "Ruby classes need Ruby 2.6 or later: install Debian's package ruby";

pub(super) const SERVER: Server = Server {
    code: CODE,
    prepare: |site| examine(site, "calls").and_then(|(report, launch)| report.for_calls(launch)),
    dialect: Dialect {
        constants: ["nil", "true", "false"],
        arrow: " => ",
        constructor: "{}.new",
        has_tuples: false,
        always_returns: true,
        exceptions: &[
            ("ValueError", "ArgumentError"),
            ("ValueError", "DomainError"),
            ("IndexError", "IndexError"),
            ("LookupError", "IndexError"),
            ("ZeroDivisionError", "ZeroDivisionError"),
            ("ArithmeticError", "ZeroDivisionError"),
            ("OverflowError", "RangeError"),
            ("AttributeError", "NoMethodError"),
            ("RecursionError", "SystemStackError"),
            ("FileNotFoundError", "ENOENT"),
            ("OSError", "IOError"),
            ("OSError", "SystemCallError"),
        ],
        ..Dialect::PYTHON
    },
};

/// Spit's `SpitPile` and `Player`.
pub(super) const ADAPTER: Adapter = Adapter {
    kind: "spit",
    extension: "rb",
    lacks: &[("spit", "the Ruby classes have no two-player game")],
    signs_of_a_program: &["STDIN", "$stdin", "ARGF", "gets", "$<"],
    code: CODE,
    has_a_class: |source| {
        constants(&source.text).any(|name| ["SpitPile", "Player"].contains(&name))
    },
    prepare: |site, _| {
        let (report, launch) = examine(site, "spit")?;
        Ok(report.prepared(launch, &["pile", "solo"]))
    },
};

/// Has the adapter load the files for this work, and tells how to start the server.
fn examine(site: &mut Site<'_>, work: &str) -> Result<(Report, Launch)> {
    let ruby = (site.find)("ruby").with_context(|| format!("there is no ruby here. {NEEDS}"))?;
    stage(site)?;
    // Without RubyGems it starts four times as fast. The adapter loads that when it must.
    let options = ["--disable=gems,rubyopt", "-W0", "-Eutf-8"];
    let script = format!("{WORKSHOP}/main.rb");
    let [examine, serve] = ["examine", "serve"].map(|task| Launch {
        directory: Some(site.folder.to_owned()),
        ..Launch::new(&ruby, options.into_iter().chain([&*script, task, work]))
    });
    let report = Report::of(site, examine, "Ruby, loading the classes,", NEEDS)?;
    Ok((report, serve))
}

/// Gives the adapter each file as UTF-8, and a list of them with the likeliest first.
fn stage(site: &Site<'_>) -> Result<()> {
    let mut sources = site.read_sources()?;
    sources.sort_by_key(|source| (source.is_sidelined(), !source.path.ends_with("spit.rb")));
    let mut plan = String::new();
    for (number, source) in sources.iter().enumerate() {
        site.write(&format!("sources/{number}"), &source.text)?;
        let is_copy = |other: &Source| other.text == source.text;
        let is_spare = source.is_sidelined() || sources[..number].iter().any(is_copy);
        let role = if is_spare { "spare" } else { "main" };
        let constants = joined(constants(&source.text), " ");
        let methods = joined(methods(&source.text), " ");
        plan += &format!("{}\t{role}\t{constants}\t{methods}\n", source.name());
    }
    site.write("plan", &plan)
}

/// The names of the methods that a file seems to define.
fn methods(code: &str) -> impl Iterator<Item = &str> {
    code.lines().filter_map(|line| {
        let heading = line.trim_start().strip_prefix("def ")?.trim_start();
        let name = heading.split(['(', ' ', '\t', ';']).next()?;
        name.rsplit('.').next()
    })
}

/// The names of the classes, modules and other constants that a file seems to define.
fn constants(code: &str) -> impl Iterator<Item = &str> {
    code.split(['\n', ';']).filter_map(|statement| {
        let statement = statement.trim_start();
        let opened = (statement.strip_prefix("class ")).or(statement.strip_prefix("module "));
        let rest = opened.unwrap_or(statement).trim_start();
        let after = rest.trim_start_matches(|c: char| c.is_alphanumeric() || "_:".contains(c));
        let name = rest[..rest.len() - after.len()].rsplit(':').next()?;
        let is_defined = opened.is_some() || after.trim_start().starts_with("= ");
        (is_defined && name.starts_with(char::is_uppercase)).then_some(name)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn definitions_are_told_from_uses() {
        let code = "module Spit; class Player<Base\n  class Spit::SpitPile # bottom first\n\
                    LIMIT = 5\nclass << self\n# class Gone\nCard.new\nRANKS == x\nsize = 1";
        let found: Vec<_> = constants(code).collect();
        assert_eq!(found, ["Spit", "Player", "SpitPile", "LIMIT"]);
    }
}
