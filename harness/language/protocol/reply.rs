//! Reading what an adapter says of one case.

use memchr::memmem;
use serde::{Deserialize, Serialize};

use crate::harness::model::Crash;
use crate::harness::os::Ending;
use crate::text::cut;

/// How many of an exception's frames are shown, and how many characters of a line of code.
const FRAMES: usize = 6;
const LINE: usize = 200;

/// The records of a case, less their marks. As JSON, it stands for the program's output.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reply {
    pub language: String,
    pub has_loaded: bool,
    /// What each step printed, and what came of it.
    pub steps: Vec<(String, Event)>,
    /// To a game's input, or a whole program's exit status on a line and then all that it printed.
    #[serde(skip)]
    pub answer: Vec<u8>,
    /// How the case ended, if the server lived to tell.
    #[serde(skip)]
    pub ending: Option<Ending>,
    /// Whether the server can take another case.
    #[serde(skip)]
    pub is_reusable: bool,
}

/// What came of one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Event {
    /// As a literal.
    Value(String),
    Raised(Exception),
    Missing(Missing),
    Unfit(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Exception {
    /// Its own first.
    pub classes: Vec<String>,
    pub message: String,
    pub frames: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub file: String,
    pub line: i64,
    pub function: String,
    pub code: Option<String>,
}

/// A name that the program lacks, with what it has in that place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Missing {
    pub name: String,
    pub owner: Option<String>,
    pub found: Vec<Found>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Found {
    pub name: String,
    pub signature: String,
}

impl Exception {
    pub fn class(&self) -> &str {
        self.classes.first().map_or("", |class| class)
    }

    /// What tells it from another, if nothing caught it.
    pub fn crash(&self) -> Crash {
        let place = (self.frames.first()).map(|frame| (&*frame.file, frame.line.to_string()));
        Crash::new(
            self.class(),
            place.as_ref().map(|(file, line)| (*file, &**line)),
        )
    }

    /// The lines that show its innermost frames.
    pub fn trace(&self) -> Vec<String> {
        let (mut frames, mut lines) = (self.frames.clone(), Vec::new());
        frames.dedup();
        for frame in frames.iter().take(FRAMES) {
            let (file, line, function) = (&frame.file, frame.line, &frame.function);
            lines.push(format!("  at {file}:{line}, in {function}"));
            let code = frame.code.iter().filter(|code| !code.trim().is_empty());
            lines.extend(code.map(|code| format!("    {}", cut(code.trim(), LINE))));
        }
        lines.extend((frames.len() > FRAMES).then(|| "  …".to_owned()));
        lines
    }
}

impl Reply {
    /// The whole records in `output`. A case that has `exhausted` its memory had `memory_mib`.
    pub fn read(mark: &str, mut output: &[u8], memory_mib: u64) -> Self {
        let (mut reply, mut is_spent) = (Self::default(), false);
        while let Some(start) = memmem::find(output, mark.as_bytes())
            && let Some(length) = memchr::memchr(b'\n', &output[start..])
        {
            let printed = &output[..start];
            let record = String::from_utf8_lossy(&output[start + mark.len()..start + length]);
            output = &output[start + length + 1..];
            let record = record.trim();
            let (word, payload) = record.split_once(' ').unwrap_or((record, ""));
            let event = match word {
                "value" => Ok(Event::Value(payload.to_owned())),
                "raised" => serde_json::from_str(payload).map(Event::Raised),
                "missing" => serde_json::from_str(payload).map(Event::Missing),
                "unfit" => serde_json::from_str(payload).map(Event::Unfit),
                "answer" => {
                    reply.answer = format!("{payload}\n").into();
                    continue;
                }
                "ran" => {
                    reply.answer = [payload.as_bytes(), b"\n", printed].concat();
                    continue;
                }
                _ => {
                    reply.has_loaded |= word == "loaded";
                    is_spent |= word == "spent";
                    reply.is_reusable = word == "end" && !is_spent;
                    reply.ending = reply.ending.or(match word {
                        "exited" => payload.parse().ok().map(Ending::Exited),
                        "killed" => payload.parse().ok().map(Ending::Signalled),
                        "exhausted" => Some(Ending::MemoryLimit(memory_mib)),
                        _ => None,
                    });
                    continue;
                }
            };
            let garbled = |_| Event::Unfit("the program garbled its adapter's reply".to_owned());
            let printed = String::from_utf8_lossy(printed);
            reply
                .steps
                .push((printed.into(), event.unwrap_or_else(garbled)));
        }
        reply
    }

    pub fn stored(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("it has only strings for keys")
    }
}
