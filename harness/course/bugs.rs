//! `bugs.toml`: the bugs of a class, with what the staff have to say of each.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use toml::Spanned;

use super::parse_toml;
use super::placed::{TextFile, flaw};
use crate::harness::record::{KnownBug, Sign};
use crate::invalid::Flaw;
use crate::text::{joined, printable, printable_line};

pub(crate) const FILE_NAME: &str = "bugs.toml";
const FORMAT: u32 = 1;
pub(crate) const MOST_BYTES: usize = 16 << 20;

#[derive(Deserialize)]
struct Version {
    format: Spanned<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default)]
    bug: Vec<Spanned<KnownBug>>,
}

/// The bugs in a file that have a comment.
pub(crate) fn read(path: &Path) -> Result<Vec<KnownBug>> {
    let file = TextFile::read(path, MOST_BYTES)?;
    commented(&file.text).map_err(|flaw| file.error(flaw))
}

fn commented(text: &str) -> Result<Vec<KnownBug>, Flaw> {
    let Version { format } = parse_toml(text)?;
    if *format.get_ref() != FORMAT {
        let cause = format!("this testfest reads format {FORMAT} only");
        return Err(flaw(&format, cause).hint("install a newer one"));
    }
    let (mut bugs, mut ids) = (Vec::new(), HashSet::new());
    for placed in parse_toml::<Stored>(text)?.bug {
        let bug = placed.get_ref();
        let comment = printable(bug.comment.replace("\r\n", "\n").trim());
        if comment.is_empty() {
            continue;
        } else if !is_whole(bug) {
            let cause = "this bug's evidence is not as a fest wrote it";
            return Err(flaw(&placed, cause).hint("change only its title and its comment"));
        } else if !ids.insert(bug.id.clone()) {
            let cause = format!("the bug {} has a comment above already", bug.id);
            return Err(flaw(&placed, cause).hint("join the two, and delete one bug"));
        }
        bugs.push(KnownBug {
            title: printable_line(&bug.title),
            comment,
            ..placed.into_inner()
        });
    }
    Ok(bugs)
}

fn is_whole(bug: &KnownBug) -> bool {
    let signs = &bug.evidence;
    let claims = |it: &Sign| [it.it.is_some(), it.never.is_some(), it.only.is_some()];
    let has_one_claim = |sign| claims(sign).iter().filter(|&&it| it).count() == 1;
    bug.id.chars().all(|it| it.is_ascii_alphanumeric())
        && bug.mutant.is_some() != signs.iter().any(|sign| sign.it.is_some())
        && signs.iter().all(has_one_claim)
        && bug.rivals.keys().all(|marks| marks.len() == signs.len())
}

/// The file of these bugs, each given as its title, its comment and its [`evidence`].
pub(crate) fn write<'a>(bugs: impl Iterator<Item = [&'a str; 3]>) -> String {
    let mut text = format!("format = {FORMAT}\n");
    for [title, comment, evidence] in bugs {
        let (title, comment) = (quoted(title), toml::Value::from(comment));
        text += &format!("\n[[bug]]\ntitle = {title}\ncomment = {comment}\n{evidence}");
    }
    text
}

/// The lines that follow a bug's title and comment.
pub(crate) fn evidence(bug: &KnownBug) -> String {
    let head = format!("id = {}\nteams = {}\n", quoted(&bug.id), bug.teams);
    if let Some(mutant) = &bug.mutant {
        return format!("{head}mutant = {}\n", quoted(mutant));
    }
    let signs = joined(bug.evidence.iter().map(line), "");
    let rival = |(marks, teams): (&String, _)| format!(" {} = {teams}", quoted(marks));
    let rivals = joined(bug.rivals.iter().map(rival), ",");
    format!("{head}evidence = [\n{signs}]\nrivals = {{{rivals} }}\n")
}

fn line(sign: &Sign) -> String {
    let text = |text: &Option<String>| text.as_deref().map(quoted);
    let list =
        |texts: &Vec<String>| format!("[{}]", joined(texts.iter().map(|it| quoted(it)), ", "));
    let fields = [
        ("input", text(&sign.input)),
        ("right", text(&sign.right)),
        ("it", text(&sign.it)),
        ("never", text(&sign.never)),
        ("only", sign.only.as_ref().map(list)),
        ("unvouched", sign.unvouched.then(|| "true".to_owned())),
        ("case", Some(quoted(&sign.case))),
    ];
    let field = |(key, value): (_, Option<_>)| Some(format!("{key} = {}", value?));
    format!(
        "  {{ {} }},\n",
        joined(fields.into_iter().filter_map(field), ", ")
    )
}

/// A string on one line. JSON's are TOML's, but for one character.
fn quoted(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    json.replace('\u{7f}', "\\u007f")
}
