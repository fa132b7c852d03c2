//! How the harness talks to a language's adapter, and how a language provides one.
//!
//! An adapter is a server that lies beside a submission's code. It evaluates steps and describes
//! what came of them. It is never told what is expected, and it judges and words nothing.
//!
//! # Requests
//!
//! A request is one line of ASCII on standard input: a *mark* of 32 hex digits that is new each
//! time, a space, and a JSON array whose first item says what to do. The next comes only after
//! the reply. At the end of its input, the adapter exits.
//!
//! | Request | Meaning |
//! | --- | --- |
//! | `["ready"]` | The first, with time of its own. Start up, run none of the submission, and end the reply. |
//! | `["calls", [STEP…]]` | Load the submission afresh, and take the steps in order. |
//! | `["main", INPUT, ARGUMENT…]` | Run a whole program, as [`warm`] has it. |
//! | `["play", "<pile…>"]` | Play a game's input with fresh classes. Only their own language's adapter is asked. |
//!
//! | Step | Its value |
//! | --- | --- |
//! | `["show", EXPR]` | That of the expression |
//! | `["let", "x", EXPR]` | `None`. If the expression raises, `x` is `None` too. |
//! | `["put", EXPR, "field", EXPR]` | `None`, once the first's field is set to the second |
//!
//! | Expression | Meaning |
//! | --- | --- |
//! | `["none"]`, `["bool", true]`, `["str", "a"]` | Literals |
//! | `["int", "-12"]`, `["float", "1.5e-7"]` | In decimal, of any size. Also `"Infinity"`, `"-Infinity"` and `"NaN"`. |
//! | `["list", [EXPR…]]`, `["tuple", …]`, `["set", …]`, `["dict", [[KEY, VALUE]…]]` | New containers |
//! | `["var", "x"]` | What an earlier `let` bound. A change that a callee makes to it is seen later. |
//! | `["global", "Account"]` | The submission's class, module, constant or global variable |
//! | `["call", "f", [EXPR…]]` | Its function, or its class's constructor |
//! | `["method", EXPR, "m", [EXPR…]]`, `["field", EXPR, "f"]` | Of an object, a class or a module |
//!
//! Names come as the test spells them, and the adapter also tries its own language's spelling.
//!
//! # Replies
//!
//! What the submission prints goes to standard output and standard error as ever, and its
//! standard input is empty. The adapter puts *records* among that output, after flushing it. A
//! record is the mark, a space, a word, perhaps a space and a payload, and a line feed, in UTF-8.
//! It need not start a line. The bytes before a step's record are what that step printed.
//!
//! | Record | Meaning |
//! | --- | --- |
//! | `loaded` | The top level has run, and the first step begins. What was printed so far counts for nothing. |
//! | `value LITERAL` | A step's value, as in a `.calls` file. A JSON string is a literal, and so are `inf`, `-inf`, `nan`, `set()`, `(1,)`, and `<Account>` for any other type. A container within itself is `<...>`, and so is one that is over 100 deep. No code of the submission's decides how a value is written. |
//! | `raised JSON` | A step's exception: `{"classes": ["Own", "Parent"…], "message": "…", "frames": [{"file": "a.py", "line": 3, "function": "f", "code": "x = 1 / 0"}…]}`. Classes have no package. Frames are the submission's alone, the innermost first, at most 50, and `code` is optional. Later steps are still taken. |
//! | `missing JSON` | Nothing has the name, or nothing of that name takes these arguments: `{"name": "f", "owner": "Account", "found": [{"name": "g", "signature": "int g(int n)"}…]}`. `owner` is null at the top level, and `found` is all that is there. No more steps are taken. |
//! | `unfit JSON` | A string that says why else the step cannot be taken, such as two files that both define the name. No more steps are taken. |
//! | `answer XML` | What came of `play`, on one line. A fault may follow it, as `assignment/fault.rs` reads it. |
//! | `exited 3`, `killed 11` | The case's process ended with this status or by this signal. After the last step's record it changes nothing. |
//! | `exhausted` | The runtime ran out of the memory that it was given. |
//! | `spent` | The case left files, threads or processes behind, so this server gets no more requests. |
//! | `end` | The last record of every reply |
//!
//! # Limits
//!
//! The adapter keeps none. For each request the harness watches the server and its children as
//! it does any program, and at a limit it kills them all. A server may also just die with its
//! case, whose ending is then the server's. Either way the records so far count, and the next
//! case gets a new server. The mark only keeps printing apart from records: a program that digs
//! it out can claim no more than it could have returned.

mod reply;
pub(crate) mod warm;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use include_dir::Dir;

pub(crate) use self::reply::{Event, Exception, Missing, Reply};
use super::adapter::Run;
use super::{Find, LANGUAGES};
use crate::harness::os::Launch;

/// The first request to a server, less its mark.
pub(crate) const READY: &str = "[\"ready\"]\n";

/// Any other, in ASCII.
pub(crate) fn request(json: &serde_json::Value) -> String {
    let mut line = String::new();
    for unit in json.to_string().encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ ..0x7f) => line.push(byte.into()),
            _ => line.push_str(&format!("\\u{unit:04x}")),
        }
    }
    line + "\n"
}

/// A language's adapter.
pub(crate) struct Server {
    /// Is put in the submission's [`WORKSHOP`](super::WORKSHOP) before `prepare`.
    pub code: Dir<'static>,
    /// Compiles what needs it, and tells how to start the server. The submission's fault is a `Refusal`.
    pub prepare: fn(&mut Site<'_>) -> Result<Launch>,
    pub dialect: Dialect,
}

/// The copy of a submission, in which an adapter is being prepared.
pub(crate) struct Site<'a> {
    /// The working directory, as an absolute path.
    pub folder: &'a Path,
    /// The files in the language, from there.
    pub sources: &'a [PathBuf],
    /// For the compiler.
    pub flags: &'a [String],
    pub memory_mib: u64,
    /// Finds a tool.
    pub find: Find<'a>,
    /// Runs a step of the build. All that it prints is in `stdout`, and goes into the build's log.
    pub run: Run<'a>,
    /// What was tolerated, for the author.
    pub notes: Vec<String>,
}

impl Site<'_> {
    /// A command of an installed tool. Without the tool, nobody can be graded.
    pub fn tool(&self, name: &str, args: impl IntoIterator<Item = String>) -> Result<Launch> {
        let lacking = || format!("calls need {name}, which is not installed where programs run");
        Ok(Launch {
            directory: Some(self.folder.to_owned()),
            ..Launch::new((self.find)(name).with_context(lacking)?, args)
        })
    }
}

/// How a language says what a `.calls` file says in Python's way.
pub(crate) struct Dialect {
    /// `None`, `True` and `False`.
    pub constants: [&'static str; 3],
    /// What stands between a key and its value.
    pub arrow: &'static str,
    /// Calls a constructor, with `{}` for the class: `new {}`, `{}.new`.
    pub constructor: &'static str,
    /// What its programs do to an exception: `raises`, `throws`.
    pub raises: &'static str,
    /// Whether `sort_in_place` is written `sortInPlace`.
    pub is_camel_case: bool,
    /// Whether a tuple is anything but a list.
    pub has_tuples: bool,
    /// Whether `True` and `False` are anything but 1 and 0.
    pub has_booleans: bool,
    /// Whether a method has a value even if its author meant it to have none.
    pub always_returns: bool,
    /// The common exceptions: Python's name, and its own. Either may come more than once.
    pub exceptions: &'static [(&'static str, &'static str)],
}

impl Dialect {
    /// That of a `.calls` file.
    pub const PYTHON: Self = Self {
        constants: ["None", "True", "False"],
        arrow: ": ",
        constructor: "{}",
        raises: "raises",
        is_camel_case: false,
        has_tuples: true,
        has_booleans: true,
        always_returns: false,
        exceptions: &[],
    };

    fn all() -> impl Iterator<Item = (&'static str, &'static Self)> {
        (LANGUAGES.iter()).filter_map(|it| Some((it.name, &it.server.as_ref()?.dialect)))
    }

    /// That of the language with this name.
    pub fn named(language: &str) -> &'static Self {
        let found = Self::all().find(|(name, _)| *name == language);
        found.map_or(&Self::PYTHON, |(_, dialect)| dialect)
    }

    /// Python's name for one of its exceptions, if that is a common one.
    pub fn common_name<'a>(&self, class: &'a str) -> &'a str {
        let found = self.exceptions.iter().find(|(_, own)| *own == class);
        found.map_or(class, |(common, _)| common)
    }

    /// Its classes that a test means by an exception of any language's, the likeliest first.
    pub fn exceptions_for<'a>(&self, class: &'a str) -> Vec<&'a str> {
        let mut names = Vec::new();
        if self.exceptions.iter().all(|(_, own)| *own != class) {
            let mut common = Self::all().map(|(_, it)| it.common_name(class));
            let is_common = |(_, it): (_, &Self)| it.exceptions.iter().any(|it| it.0 == class);
            let common = common.find(|name| *name != class && !Self::all().any(is_common));
            let own = self
                .exceptions
                .iter()
                .filter(|it| it.0 == common.unwrap_or(class));
            names.extend(own.map(|(_, own)| *own).chain(common));
        }
        names.push(class);
        names
    }
}
