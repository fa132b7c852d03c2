//! `framework = …`: unit tests as they are, which their own framework runs.

mod finding;

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::finding::{Finding, Kind};
use super::{Format, Scripted, Shrinking};
use crate::harness::language::framework::Method;
use crate::harness::language::protocol::{Event, Reply, request};
use crate::harness::model::{Answer, Input, Judgement, Output, Sizes, Step};
use crate::invalid::{Flaw, Invalid};
use crate::rule::UNRUN;
use crate::text::{Decoded, cut, printable_line};

#[derive(Debug)]
pub(crate) struct UnitTests(pub Sizes);

/// The only names of a program's that a test may use. If there are none, it may use any.
pub(crate) type Interface = BTreeSet<String>;

/// A test method with all that it needs. As JSON, it stands for a test's input file.
#[derive(Serialize, Deserialize)]
pub(crate) struct Unit {
    /// Each path within the suite, with its content in base 64. The first has the methods.
    pub files: Vec<(String, String)>,
    pub methods: Vec<Method>,
    pub index: usize,
    /// Only a team's has one. Such a test may only use the program, and hears nothing of it.
    pub interface: Option<Interface>,
}

/// What is kept of a unit once its request is made.
struct Test {
    path: String,
    text: String,
    method: Method,
    is_confined: bool,
}

/// A pass, beside what the solution came to if there is one.
struct Right(Option<Finding>);

/// The text of a file of code, as the spans of its methods count.
pub(crate) fn text_of(code: &[u8]) -> String {
    Decoded::source_code(code).with_line_feeds().into_owned()
}

/// The runs of letters, digits and underscores in some code.
pub(crate) fn words(code: &str) -> impl Iterator<Item = &str> {
    let parts = code.split(|it: char| !it.is_alphanumeric() && it != '_');
    parts.filter(|it| !it.is_empty())
}

/// Whether an output says that its test passed, or else why a team's may not even be tried.
pub(crate) fn has_passed(input: &Input, output: &[u8]) -> Result<bool, Invalid> {
    let finding = serde_json::from_slice(output).map(Finding::of);
    let (test, finding) = (test_of(input), finding.unwrap_or_default());
    let objection = finding.trespass(test).map(|it| test.flaw(&finding, &it));
    objection.map_or(Ok(matches!(finding.kind, Kind::Passed(_))), |it| {
        Err(it.within(&test.text))
    })
}

impl Format for UnitTests {
    fn sizes(&self) -> Sizes {
        self.0
    }

    fn admit(&self, file: &[u8]) -> Result<Input, Invalid> {
        let admitted = serde_json::from_slice(file).ok().and_then(input_of);
        let none = || Invalid::whole("a unit test is only run as part of its suite");
        let raw = blake3::hash(file).as_bytes().to_vec();
        admitted
            .map(|input| Input { raw, ..input })
            .ok_or_else(none)
    }

    /// Its code and all around it but the other tests, less its name and its spaces.
    fn gist(&self, input: &Input) -> Option<Answer> {
        let Test { text, method, .. } = test_of(input);
        let code = text[method.span.clone()].replacen(&method.name, "", 1);
        let around = input.canonical.lines().next()?.rsplit('-').next()?;
        let words = code.split_whitespace().chain([around]);
        let owners = method.owners.iter().map(String::as_str);
        Some(answer(words.chain(owners).collect(), None, ()))
    }

    fn read_answer(&self, input: &Input, output: &[u8]) -> Result<Answer, Invalid> {
        let reply = serde_json::from_slice(output);
        let finding = Finding::of(reply.map_err(|_| Invalid::whole("it is no adapter's reply"))?);
        let (shown, meaning) = finding.in_short(&test_of(input).path);
        Ok(answer(shown, meaning, finding))
    }

    fn first_difference(&self, right: &Answer, answer: &Answer) -> Option<usize> {
        let solved = behind::<Right>(right).and_then(|it| it.0.as_ref());
        let finding = behind::<Finding>(answer);
        let is_right = match finding.map(|it| &it.kind) {
            // Only a solution can show that the file is a helper, and not what is to be tested.
            _ if solved.is_none() && finding.is_some_and(|it| it.twin.is_some()) => false,
            None => behind::<Right>(answer).is_some(),
            Some(Kind::Passed(skipped)) => {
                solved.is_none_or(|it| matches!(it.kind, Kind::Passed(most) if *skipped <= most))
            }
            Some(Kind::Skipped) => solved.is_none(),
            Some(_) => false,
        };
        (!is_right).then_some(0)
    }

    fn shrink(&self, _input: &Input, _search: &mut dyn Shrinking) -> Result<()> {
        Ok(())
    }

    fn scripted(&self) -> Option<&dyn Scripted> {
        Some(self)
    }
}

impl Scripted for UnitTests {
    fn right(&self, _input: &Input, solved: Option<&Answer>) -> Result<Answer, String> {
        let solved = solved.and_then(behind::<Finding>).cloned();
        Ok(answer(finding::PASSES.to_owned(), None, Right(solved)))
    }

    fn objection(&self, input: &Input, right: &Answer) -> Option<Invalid> {
        let (test, solved) = (test_of(input), behind::<Right>(right)?.0.as_ref()?);
        let flaw = test.flaw(solved, &solved.objection(test)?);
        Some(match solved.kind {
            Kind::Skipped => flaw.only_under(&UNRUN).within(&test.text),
            _ => flaw.within(&test.text),
        })
    }

    fn written(&self, input: &Input, _right: &Answer, _title: &str) -> String {
        test_of(input).text.clone()
    }

    fn reword(&self, input: &Input, _right: &Answer, judgement: &mut Judgement) -> Option<()> {
        let Output::Answer { whole, .. } = &judgement.output else {
            return None;
        };
        let whole = whole.clone()?;
        behind::<Finding>(&whole)?.reword(test_of(input), judgement);
        Some(())
    }

    fn discreet(&self, _input: &Input, output: &[u8]) -> Vec<u8> {
        let mut reply: Reply = serde_json::from_slice(output).unwrap_or_default();
        for (printed, event) in &mut reply.steps {
            printed.clear();
            if let Event::Raised(it) = event {
                it.message.clear();
                it.frames.iter_mut().for_each(|frame| frame.code = None);
            }
        }
        reply.stored()
    }
}

fn input_of(unit: Unit) -> Option<Input> {
    let (path, content) = unit.files.first()?;
    let text = text_of(&BASE64_STANDARD.decode(content).ok()?);
    let method = unit.methods.get(unit.index)?.clone();
    let (mut around, mut end) = (String::new(), 0);
    for method in &unit.methods {
        around.extend(text.get(end..method.span.start)?.split_whitespace());
        end = method.span.end;
    }
    around.extend(text.get(end..)?.split_whitespace());
    let hash = |json: serde_json::Value| blake3::hash(json.to_string().as_bytes()).to_hex();
    let [whole, around] = [json!(unit.files), json!([around, unit.files[1..]])].map(hash);
    let listed = |it: &Method| {
        json!([
            it.owners.last().map_or("", |it| it),
            it.name,
            it.line.to_string()
        ])
    };
    let methods = Vec::from_iter(unit.methods.iter().map(listed));
    let is_confined = unit.interface.is_some();
    let interface = unit.interface.map_or(json!(false), |it| json!(it));
    let load = request(&json!(["load", interface, methods, unit.files]));
    let test = Test {
        path: path.clone(),
        text,
        method,
        is_confined,
    };
    // Verdicts are stored by this, so it covers all that the test comes with.
    let (line, code) = (test.method.line, test.code()?);
    let canonical = format!(
        "Line {line} of {path} (the test's files have the checksum {whole:.12}-{around:.8}):\n{code}\n"
    );
    Some(Input {
        canonical,
        // A file's tests are of one size, so that they are run one after another.
        size: unit.files.iter().map(|it| it.1.len()).sum(),
        one_line: Some(load + &request(&json!(["test", unit.index.to_string()]))),
        parsed: Arc::new(test),
        ..Input::default()
    })
}

impl Test {
    /// The cause, at the line where it came to this.
    fn flaw(&self, finding: &Finding, cause: &str) -> Flaw {
        let line = finding.line_in(&self.path).unwrap_or(self.method.line);
        let lines = self.text.split_inclusive('\n').take(line.saturating_sub(1));
        let start: usize = lines.map(str::len).sum();
        let indent = self.text[start..].find(|it| it != ' ' && it != '\t');
        let cause = printable_line(&format!("{}: {cause}", cut(&self.method.name, 200)));
        Flaw::at(start + indent.unwrap_or(0), cause)
    }

    /// That of its method, without the margin.
    fn code(&self) -> Option<String> {
        let span = &self.method.span;
        let margin = self.text.get(..span.start)?.trim_end_matches([' ', '\t']);
        Some(textwrap::dedent(self.text.get(margin.len()..span.end)?))
    }
}

fn answer(shown: String, meaning: Option<String>, parsed: impl Send + Sync + 'static) -> Answer {
    Answer {
        parsed: Some(Arc::new(parsed)),
        ..Answer::of(vec![Step { shown, meaning }])
    }
}

fn behind<T: 'static>(answer: &Answer) -> Option<&T> {
    answer.parsed.as_ref()?.downcast_ref()
}

fn test_of(input: &Input) -> &Test {
    (input.parsed.downcast_ref()).expect("a format gets only the inputs that it admitted")
}
