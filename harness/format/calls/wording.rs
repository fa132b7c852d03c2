//! A failure in the words of the language that the program is in.

use super::expression::{Expression, Statement};
use super::file::Script;
use super::results::{Gives, Results, Taken};
use crate::harness::language::protocol::{Dialect, Event, Exception, Missing};
use crate::harness::model::{Answer, Cause, Difference, Judgement, Retelling, Step, Verdict};
use crate::text::{cut, joined, printable, printable_line};

/// How many characters are shown of a line of the program's, or of a step.
const LINE: usize = 200;
const WHOLE: usize = 4000;

/// Says where `results` go wrong, and makes `judgement` tell a fault from a wrong value.
pub(super) fn reword(
    script: &Script,
    right: &Results,
    results: &Results,
    index: usize,
    judgement: &mut Judgement,
) -> Option<Difference> {
    let dialect = results.dialect;
    let (statement, wanted) = (&script.steps.get(index)?.statement, right.taken.get(index)?);
    let given = results.taken.get(index);
    let fault = match (given.map(|it| &it.gives), &results.stop) {
        (Some(Gives::Raises(exception)), _) if !matches!(wanted.gives, Gives::Raises(_)) => {
            Some((Verdict::Crash, raised(statement, exception, dialect)))
        }
        (Some(Gives::Raises(exception)), _) if given?.printed == wanted.printed => {
            Some((Verdict::Wrong, raised(statement, exception, dialect)))
        }
        (Some(_), _) => None,
        (None, Some(stop)) => Some((Verdict::Wrong, stopped(statement, stop, dialect))),
        (None, None) if judgement.cause == Cause::Ending => None,
        (None, None) => Some((Verdict::Crash, "the program exited with status 0".into())),
    };
    if let Some((verdict, message)) = fault.filter(|_| !judgement.verdict.is_limit()) {
        (judgement.verdict, judgement.cause) = (verdict, Cause::Fault);
        judgement.message = printable(&cut(&message, WHOLE));
    }
    if let (Verdict::Crash, Some(Gives::Raises(it))) =
        (judgement.verdict, given.map(|it| &it.gives))
    {
        judgement.crash = Some(it.crash());
    }
    if !results.has_loaded && results.stop.is_none() {
        let note = "this was while the program was being loaded, before the first step";
        judgement.notes.push(note.to_owned());
    }
    let answer = |taken: Taken| Answer::of([Step::plain(taken.said(dialect))]);
    let expected = answer(in_own_words(wanted, dialect));
    let actual = match given.cloned() {
        Some(it) if wanted.is_bare => answer(it),
        Some(it) => answer(Taken {
            is_bare: false,
            ..it
        }),
        None => Answer::of([Step::plain("(it did not finish)")]),
    };
    Some(Difference {
        step: index,
        retelling: Some(Retelling {
            step: printable_line(&cut(&statement.said(dialect), LINE)),
            input: printable(&cut(&script.said(dialect), WHOLE)),
        }),
        ..Difference::at(0, &expected, &actual)
    })
}

/// The same, with a common exception under this language's name for it.
fn in_own_words(wanted: &Taken, dialect: &Dialect) -> Taken {
    let mut wanted = wanted.clone();
    if let Gives::Raises(exception) = &wanted.gives {
        wanted.gives = Gives::named(dialect.exceptions_for(exception.class())[0].to_owned());
    }
    wanted
}

fn raised(statement: &Statement, exception: &Exception, dialect: &Dialect) -> String {
    let who = match &statement.expression {
        Expression::Call(name, _) | Expression::Method(_, name, _) => dialect.spelled(name),
        _ => "the step".to_owned(),
    };
    let class = exception.class();
    let mut lines = vec![printable_line(&format!("{who} {} {class}", dialect.raises))];
    if !exception.message.is_empty() {
        lines.push(format!("{class}: {}", cut(&exception.message, 3 * LINE)));
    }
    lines.extend(exception.trace());
    lines.join("\n")
}

/// Why a step could not be taken. The first line says it in short.
pub(super) fn stopped(statement: &Statement, stop: &Event, dialect: &Dialect) -> String {
    match stop {
        Event::Missing(missing) => lacking(statement, missing, dialect),
        Event::Unfit(why) => why.clone(),
        Event::Value(_) | Event::Raised(_) => String::new(),
    }
}

fn lacking(statement: &Statement, missing: &Missing, dialect: &Dialect) -> String {
    let mut arguments = None;
    statement.expression.visit(&mut |it| match it {
        Expression::Call(name, items) | Expression::Method(_, name, items)
            if *name == missing.name =>
        {
            arguments = Some(items);
        }
        _ => {}
    });
    let name = dialect.spelled(&missing.name);
    let folded = |name: &str| name.to_lowercase().replace('_', "");
    let likeness = |other: &str| strsim::jaro_winkler(&folded(&name), &folded(&cut(other, LINE)));
    let nearest =
        (missing.found.iter()).max_by(|a, b| likeness(&a.name).total_cmp(&likeness(&b.name)));
    let owner = missing.owner.as_deref().unwrap_or("the program");
    let mut text = printable_line(&format!("{owner} has no {name}"));
    if let Some(arguments) = arguments {
        if nearest.is_some_and(|it| it.name == name || it.name == missing.name) {
            text += " that takes these arguments";
        }
        let types = joined(arguments.iter().map(|it| it.type_name(dialect)), ", ");
        text += &format!("\nwanted   {name}({})", cut(&types, LINE));
    }
    text.extend(nearest.map(|it| format!("\nnearest  {}", cut(&it.signature, LINE))));
    text
}
