//! Spit's `SpitPile` and `Player`, in Ruby.

use anyhow::{Context, Result};
use include_dir::include_dir;

use super::report::Report;
use super::{Adapter, Find, Language, Prepared, Run, Source, WORKSHOP};
use crate::harness::subject::Obstacle;

pub(super) static RUBY: Language = Language {
    kind: "spit",
    extension: "rb",
    driver: include_dir!("$CARGO_MANIFEST_DIR/harness/language/ruby/driver"),
    has_a_class: |source| {
        constants(&source.text).any(|name| ["SpitPile", "Player"].contains(&name))
    },
    prepare,
};

const NEEDS: &str = "Ruby classes need Ruby 2.6 or later: install Debian's package ruby";

fn prepare(adapter: &Adapter, find: Find<'_>, run: Run<'_>) -> Result<Prepared> {
    let ruby = find("ruby").with_context(|| format!("there is no ruby here. {NEEDS}"))?;
    stage(adapter)?;
    let driver = |task: &str| {
        // Without RubyGems it starts four times as fast. The driver loads that when it must.
        let options = ["--disable=gems,rubyopt", "-W0", "-Eutf-8"].map(String::from);
        let script = [format!("{WORKSHOP}/main.rb"), task.to_owned()];
        adapter.launch(&ruby, options.into_iter().chain(script))
    };
    let examined = run(driver("examine"))?;
    let mut prepared = Report::read(&examined, NEEDS)?.prepared(
        driver("answer"),
        &["pile", "solo"],
        "Ruby, loading the classes,",
    );
    let why = "the Ruby classes have no two-player game".to_owned();
    prepared.obstacles.push(("spit", Obstacle::NotItsKind(why)));
    Ok(prepared)
}

/// Gives the driver each file as UTF-8, and a list of them with the likeliest first.
fn stage(adapter: &Adapter) -> Result<()> {
    let mut sources: Vec<&Source> = adapter.sources.iter().collect();
    sources.sort_by_key(|source| (source.is_sidelined(), !source.path.ends_with("spit.rb")));
    let mut plan = String::new();
    for (number, source) in sources.into_iter().enumerate() {
        adapter.write(&format!("sources/{number}"), &source.text)?;
        let role = if source.is_sidelined() {
            "spare"
        } else {
            "main"
        };
        let constants = constants(&source.text).collect::<Vec<_>>().join(" ");
        plan += &format!("{}\t{role}\t{constants}\n", source.name());
    }
    adapter.write("plan", &plan)
}

/// The names of the classes, modules and other constants that a file seems to define.
fn constants(code: &str) -> impl Iterator<Item = &str> {
    code.lines()
        .flat_map(|line| line.split(';'))
        .filter_map(|statement| {
            let statement = statement.trim_start();
            let opened = ["class ", "module "]
                .iter()
                .find_map(|keyword| statement.strip_prefix(keyword));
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
