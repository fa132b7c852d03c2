//! Gradescope's export: a numbered folder for each submission, and a file that says whose it is.

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use yaml_rust2::parser::{MarkedEventReceiver, Parser};
use yaml_rust2::scanner::Marker;
use yaml_rust2::{Event, Yaml, YamlLoader};

use crate::harness::submission::submitter::{Moment, Submitter};
use crate::text::snippet;

pub(crate) const METADATA: &str = "submission_metadata.yml";

/// What the metadata says of one folder.
pub(crate) struct Record {
    pub folder: String,
    pub submitters: Vec<Submitter>,
    pub time: Option<Moment>,
}

/// Reads the text of [`METADATA`].
pub(crate) fn records(text: &str) -> Result<Vec<Record>> {
    let mut loader = Loader::default();
    Parser::new_from_str(text).load(&mut loader, false)?;
    if loader.0.documents().is_empty() {
        // Only this way does a loader tell what it has refused.
        YamlLoader::load_from_str(text)?;
    }
    let records = loader.0.documents().first().and_then(Yaml::as_hash);
    let records = records.context("it lists no submissions")?.iter();
    let record = |(folder, fields): (&Yaml, &Yaml)| {
        let folder = scalar(folder);
        let submitters = fields[":submitters"].as_vec().into_iter().flatten();
        let time = time(&fields[":created_at"]);
        Ok(Record {
            submitters: submitters.map(submitter).collect(),
            time: time.with_context(|| format!("the time of {}", snippet(&folder)))?,
            folder,
        })
    };
    records.map(record).collect()
}

/// Also reads what Ruby has tagged `!binary`, as it may a name that is not ASCII.
#[derive(Default)]
struct Loader(YamlLoader);

impl MarkedEventReceiver for Loader {
    fn on_event(&mut self, mut event: Event, mark: Marker) {
        if let Event::Scalar(text, _, _, Some(tag)) = &mut event
            && tag.suffix == "binary"
            && let Ok(bytes) = BASE64_STANDARD.decode(text.replace(char::is_whitespace, ""))
        {
            *text = String::from_utf8_lossy(&bytes).into_owned();
        }
        self.0.on_event(event, mark);
    }
}

fn submitter(fields: &Yaml) -> Submitter {
    let [name, id, email] = [":name", ":sid", ":email"].map(|key| scalar(&fields[key]));
    Submitter::new(&name, &id, &email)
}

/// As Ruby writes one: `2026-04-26 17:34:00.861687000 Z`, or with an offset for the `Z`.
fn time(value: &Yaml) -> Result<Option<Moment>> {
    // Rails may wrap it, together with a zone.
    let text = scalar(value.as_hash().map_or(value, |_| &value["utc"]));
    let text = text.replacen(' ', "T", 1).replace(' ', "");
    if text.is_empty() {
        return Ok(None);
    }
    // YAML says that a time with no offset is in UTC.
    let time = text
        .parse::<Timestamp>()
        .or_else(|_| format!("{text}Z").parse())?;
    // A deadline has no fractions of a second.
    Ok(Some(Moment::Exact(Timestamp::from_second(
        time.as_second(),
    )?)))
}

fn scalar(value: &Yaml) -> String {
    match value {
        Yaml::String(text) | Yaml::Real(text) => text.trim().to_owned(),
        Yaml::Integer(number) => number.to_string(),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_that_ruby_wrote_as_binary_is_read() {
        let text = "submission_1:\n  :submitters:\n  - :name: !binary |-\n      Wm/DqyBGaXI=\n";
        assert_eq!(
            super::records(text).unwrap()[0].submitters[0].name,
            "Zoë Fir"
        );
    }
}
