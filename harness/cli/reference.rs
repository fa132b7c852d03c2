//! `testfest reference`.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, anyhow};

use super::console::say;
use crate::games;
use crate::harness::os::files::read_up_to;
use crate::xml::{self, Element};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Answer one document a line, until the input ends
    #[arg(long)]
    stream: bool,
}

const UNREADABLE: &str = "cannot read standard input";

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let mut stdin = io::stdin().lock();
    if !arguments.stream {
        let document = read_up_to(stdin, xml::MAX_INPUT).context(UNREADABLE)?;
        return say(answer(&document, 0)?.canonical());
    }
    let mut line = Vec::new();
    for lines_before in 0.. {
        line.clear();
        let mut bounded = stdin.by_ref().take(xml::MAX_INPUT as u64 + 1);
        if bounded.read_until(b'\n', &mut line).context(UNREADABLE)? == 0 {
            break;
        }
        if !line.trim_ascii().is_empty() {
            say(answer(&line, lines_before)?.one_line() + "\n")?;
        }
    }
    Ok(())
}

fn answer(document: &[u8], lines_before: usize) -> Result<Element> {
    let question = xml::read(document, xml::MAX_INPUT, |it| {
        games::of(&it.root)?.read(&it.root)
    });
    let question = question.map_err(|mut invalid| {
        invalid.line += lines_before;
        anyhow!(invalid.in_file("<stdin>"))
    })?;
    Ok(question.solve().results)
}
