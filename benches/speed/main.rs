//! Every speed and memory goal, each measured beside something else in the same run.
//!
//! `cargo bench` runs them all, and `cargo bench -- NAME...` some. `docs/speed.md` has the method.

mod audit;
mod bugs;
mod calls;
mod cases;
mod diagnosis;
mod fest;
mod hang;
mod languages;
mod large;
mod measure;
mod peers;
mod start_up;
mod unit_tests;
mod warm;
mod workspace;

use anyhow::{Result, ensure};

use crate::workspace::Workspace;

type Part = fn(&Workspace) -> Result<()>;

const PARTS: [(&str, Part); 23] = [
    ("start-up", start_up::run),
    ("cases", cases::run),
    ("diagnosis", diagnosis::run),
    ("peers", peers::run),
    ("streams", languages::streams),
    ("exhaustive", languages::exhaustive),
    ("java", warm::java),
    ("python", warm::python),
    ("native", warm::native),
    ("python-calls", calls::python),
    ("java-calls", calls::java),
    ("pytest", unit_tests::pytest),
    ("junit", unit_tests::junit),
    ("minitest", unit_tests::minitest),
    ("hang", hang::run),
    ("large", large::run),
    ("input", large::input),
    ("tolerance", large::tolerance),
    ("sandbox", fest::sandbox),
    ("growth", fest::growth),
    ("scale", fest::scale),
    ("bugs", bugs::run),
    ("audit", audit::run),
];

fn main() -> Result<()> {
    let (flags, wanted): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .partition(|word| word.starts_with('-'));
    // `cargo test --all-targets` runs this too, without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return Ok(());
    }
    let names = PARTS.map(|(name, _)| name);
    ensure!(
        wanted.iter().all(|name| names.contains(&name.as_str())),
        "the parts are {names:?}"
    );
    for (name, part) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n{name}");
            part(&Workspace::new()?)?;
        }
    }
    Ok(())
}
