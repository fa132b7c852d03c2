//! Spit's `SpitPile` and `Player`, in Ruby.

use anyhow::{Context, Result};
use include_dir::include_dir;

use crate::harness::language::adapter::{Adapter, Classes, Prepared, Report, Run, Source, Wishes};
use crate::harness::language::{Find, WORKSHOP};

pub(super) const ADAPTER: Adapter = Adapter {
    kind: "spit",
    extension: "rb",
    lacks: &[("spit", "the Ruby classes have no two-player game")],
    signs_of_a_program: &["STDIN", "$stdin", "ARGF", "gets", "$<"],
    code: include_dir!("$CARGO_MANIFEST_DIR/harness/language/ruby/adapter/code"),
    has_a_class: |source| {
        constants(&source.text).any(|name| ["SpitPile", "Player"].contains(&name))
    },
    prepare,
};

const NEEDS: &str = "Ruby classes need Ruby 2.6 or later: install Debian's package ruby";

fn prepare(classes: &Classes, _: Wishes<'_>, find: Find<'_>, run: Run<'_>) -> Result<Prepared> {
    let ruby = find("ruby").with_context(|| format!("there is no ruby here. {NEEDS}"))?;
    stage(classes)?;
    let adapter = |task: &str| {
        // Without RubyGems it starts four times as fast. The adapter loads that when it must.
        let options = ["--disable=gems,rubyopt", "-W0", "-Eutf-8"].map(String::from);
        let script = [format!("{WORKSHOP}/main.rb"), task.to_owned()];
        classes.launch(&ruby, options.into_iter().chain(script))
    };
    let examined = run(adapter("examine"))?;
    Ok(Report::read(&examined, NEEDS)?.prepared(
        adapter("answer"),
        &["pile", "solo"],
        "Ruby, loading the classes,",
    ))
}

/// Gives the adapter each file as UTF-8, and a list of them with the likeliest first.
fn stage(classes: &Classes) -> Result<()> {
    let mut sources: Vec<&Source> = classes.sources.iter().collect();
    sources.sort_by_key(|source| (source.is_sidelined(), !source.path.ends_with("spit.rb")));
    let mut plan = String::new();
    for (number, source) in sources.into_iter().enumerate() {
        classes.write(&format!("sources/{number}"), &source.text)?;
        let role = if source.is_sidelined() {
            "spare"
        } else {
            "main"
        };
        let constants = constants(&source.text).collect::<Vec<_>>().join(" ");
        plan += &format!("{}\t{role}\t{constants}\n", source.name());
    }
    classes.write("plan", &plan)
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
