//! Any Java functions and classes, ready to be called.

use anyhow::{Result, ensure};
use include_dir::Dir;

use super::Plan;
use crate::harness::language::adapter::Source;
use crate::harness::language::java::outline::Outline;
use crate::harness::language::protocol::{Dialect, Server, Site};
use crate::harness::os::Launch;
use crate::harness::workdir::Refusal;

pub(crate) const SERVER: Server = Server {
    // It comes compiled.
    code: Dir::new("", &[]),
    prepare,
    dialect: Dialect {
        constants: ["null", "true", "false"],
        arrow: "=",
        constructor: "new {}",
        raises: "throws",
        is_camel_case: true,
        has_tuples: false,
        exceptions: &[
            ("ValueError", "IllegalArgumentException"),
            ("IndexError", "IndexOutOfBoundsException"),
            ("IndexError", "NoSuchElementException"),
            ("IndexError", "EmptyStackException"),
            ("KeyError", "NoSuchElementException"),
            ("StopIteration", "NoSuchElementException"),
            ("LookupError", "IndexOutOfBoundsException"),
            ("LookupError", "NoSuchElementException"),
            ("ZeroDivisionError", "ArithmeticException"),
            ("OverflowError", "ArithmeticException"),
            ("ArithmeticError", "ArithmeticException"),
            ("TypeError", "ClassCastException"),
            ("TypeError", "NullPointerException"),
            ("RuntimeError", "IllegalStateException"),
            ("NotImplementedError", "UnsupportedOperationException"),
            ("RecursionError", "StackOverflowError"),
            ("FileNotFoundError", "FileNotFoundException"),
            ("FileNotFoundError", "NoSuchFileException"),
            ("OSError", "IOException"),
        ],
        ..Dialect::PYTHON
    },
};

fn prepare(site: &mut Site<'_>) -> Result<Launch> {
    let sources = site.read_sources()?;
    let outlined = sources.iter().map(|it| (it, Outline::of(&it.text)));
    let files: Vec<_> = outlined
        .filter(|(_, it)| !it.is_beside_the_point())
        .collect();
    let nothing = || Refusal("no .java file has a class that is not a unit test".to_owned());
    ensure!(!files.is_empty(), nothing());
    let (mut plan, mut numbers) = (Plan::default(), Vec::new());
    for (number, file @ (source, _)) in files.iter().enumerate() {
        // Of files that are the same, the first stands for all.
        if files[..number].iter().all(|(it, _)| it.text != source.text) {
            plan.stage(site, number, source, &source.text)?;
            plan.add(&format!("broken {}", source.name()), rivalry(file, &files));
            numbers.push(number);
        }
    }
    plan.add("files calls", numbers);
    let (report, launch) = plan.examine(site, "calls")?;
    report.for_calls(launch)
}

/// Why a file is left out, if another has at least as good a claim to one of its classes.
fn rivalry(
    (source, outline): &(&Source, Outline<'_>),
    files: &[(&Source, Outline<'_>)],
) -> Option<String> {
    outline.types.iter().find_map(|class| {
        let rank = |it: &Source| {
            let is_named_for_it = it.path.file_stem() == Some(class.as_ref());
            (it.is_sidelined(), !is_named_for_it)
        };
        let best = |of: &Source| {
            let copies = files.iter().filter(|it| it.0.text == of.text);
            copies.map(|it| rank(it.0)).min()
        };
        let (rival, _) = files.iter().find(|(other, its)| {
            let declares = its.package == outline.package && its.types.contains(class);
            declares && other.text != source.text && best(other) <= best(source)
        })?;
        let (name, rival) = (source.name(), rival.name());
        Some(format!(
            "{name} is left out, since {rival} declares {class} too: hand in one of them"
        ))
    })
}
