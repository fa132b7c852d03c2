//! Reading an exception's class and place in a stack trace.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::harness::language::LANGUAGES;
use crate::harness::model::Crash;

/// How a runtime prints an exception that nothing caught. In the patterns, `^` and `$` go by lines.
pub(crate) struct Trace {
    /// Captures the class.
    pub class: &'static str,
    /// Captures the file and the line of a frame.
    pub frame: &'static str,
    /// What the path of a file has in it if the file is the runtime's own.
    pub library: &'static [&'static str],
    pub is_innermost_last: bool,
}

/// How an adapter's account of an exception starts, in any language.
const ACCOUNT: &str = r"\A\S.* (?:threw|raised) ([\w:.$]+)$";

/// An account that gives no more than the class.
pub(crate) fn account_of(class: &str) -> String {
    format!("it raised {class}")
}

/// The exception in a program's standard error, or in an adapter's account.
pub(crate) fn crash_in(text: &str) -> Option<Crash> {
    static TRACES: LazyLock<Vec<(&Trace, [Regex; 2])>> = LazyLock::new(|| {
        let compiled = |it: &str| Regex::new(&format!("(?mR){it}")).expect("the tests try each");
        let traces = LANGUAGES.iter().filter_map(|it| it.runtime.trace.as_ref());
        let class = |trace: &Trace| format!("{ACCOUNT}|{}", trace.class);
        (traces.map(|it| (it, [&*class(it), it.frame].map(compiled)))).collect()
    });
    let crashes = TRACES.iter().filter_map(|(trace, [class, frame])| {
        let class = trace.innermost(class.captures_iter(text))?;
        let class = class.iter().skip(1).flatten().next()?.as_str();
        let is_own = |it: &Captures<'_>| !trace.library.iter().any(|part| it[1].contains(part));
        let frame = trace.innermost(frame.captures_iter(text).filter(is_own));
        Some(Crash::new(class, frame.as_ref().map(|it| (&it[1], &it[2]))))
    });
    crashes.min_by_key(|crash| crash.place.is_none())
}

impl Trace {
    /// One that starts with its innermost frame, and shows none of the runtime's own.
    pub const fn of(class: &'static str, frame: &'static str) -> Self {
        Self {
            class,
            frame,
            library: &[],
            is_innermost_last: false,
        }
    }

    fn innermost<T>(&self, mut found: impl Iterator<Item = T>) -> Option<T> {
        match self.is_innermost_last {
            true => found.last(),
            false => found.next(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    #[case::python(
        "Traceback (most recent call last):\n  File \"/w/a.py\", line 9, in <module>\n    f()\n  \
         File \"/w/a.py\", line 3, in f\n    mean([])\n  File \"/usr/lib/python3.11/statistics.py\", \
         line 432, in mean\n    raise X\nstatistics.StatisticsError: no data\n",
        "StatisticsError a.py:3"
    )]
    #[case::java(
        "Exception in thread \"main\" java.util.NoSuchElementException\n\t\
         at java.base/java.util.Scanner.next(Scanner.java:1594)\n\tat a.Main.main(Main.java:5)\n",
        "NoSuchElementException Main.java:5"
    )]
    #[case::ruby(
        "a.rb:2:in `/': divided by 0 (ZeroDivisionError)\n\tfrom a.rb:4:in `<main>'\n",
        "ZeroDivisionError a.rb:2"
    )]
    #[case::javascript(
        "TypeError: x is not a function\n    at f (/w/a.js:2:9)\n\nNode.js v18.19.0\n",
        "TypeError a.js:2"
    )]
    #[case::rust("thread 'main' panicked at a.rs:4:5:\nboom\n", "panicked a.rs:4")]
    #[case::go(
        "panic: boom\n\ngoroutine 1 [running]:\nmain.main()\n\t/w/a.go:7 +0x1d\n",
        "panic a.go:7"
    )]
    #[case::c("a: a.c:6: main: Assertion `n > 0' failed.\n", "Assertion a.c:6")]
    #[case::cpp(
        "terminate called after throwing an instance of 'std::bad_alloc'\n",
        "std::bad_alloc "
    )]
    #[case::adapter(
        "Pile#play raised TypeError\nno\n  at pile.rb:8:in `play'",
        "TypeError pile.rb:8"
    )]
    #[case::own_words("Error: no such file\n", " ")]
    fn a_trace_gives_the_class_and_the_programs_own_line(#[case] text: &str, #[case] crash: &str) {
        let (class, place) = crash_in(text)
            .map(|it| (it.class, it.place))
            .unwrap_or_default();
        assert_eq!(format!("{class} {}", place.unwrap_or_default()), crash);
    }
}
