//! C and C++.

mod declarations;
mod server;

use super::runtime::trace::Trace;
use super::{Flags, Language, Mutation, Runtime, UsualWay, sanitizer};

/// The options of both compilers, and then those that name a standard of one.
macro_rules! flags {
    ($($standard:literal),*) => {
        Flags {
            known: &["-W*", "-w", "-f*", "-O*", "-g*", "-l*", "-I*", "-D*", "-m*", "-pedantic*", "-ansi", $($standard),*],
            implied,
        }
    };
}

/// The course's flags are those of its handout, and `-O2` would add warnings and hide faults.
fn implied(flags: &[String]) -> Vec<&'static str> {
    let for_sanitizer = sanitizer::FLAGS
        .into_iter()
        .filter(|_| sanitizer::is_asked_for(flags));
    ["-O0"].into_iter().chain(for_sanitizer).collect()
}

pub(super) static C: Language = Language {
    name: "c",
    extensions: &["c"],
    headers: &["h"],
    grammar: Some(|| tree_sitter_c::LANGUAGE.into()),
    names: include_str!("names.scm"),
    flags: flags!(
        "-std=c8*",
        "-std=c9*",
        "-std=c1*",
        "-std=c2*",
        "-std=gnu8*",
        "-std=gnu9*",
        "-std=gnu1*",
        "-std=gnu2*"
    ),
    runtime: Runtime {
        // Only the end of standard error is kept, and a report's start says the most.
        variables: |_| vec![("ASAN_OPTIONS", "print_legend=0".to_owned())],
        trace: Some(Trace::of(
            r": (Assertion) .* failed\.$|^terminate called after throwing an instance of '(.+)'",
            r"(\S+\.\w+):(\d+): .*: Assertion ",
        )),
        lists: &["ASAN_OPTIONS"],
        ..Runtime::PLAIN
    },
    mutation: Some(Mutation {
        places: include_str!("mutation.scm"),
        truths: ["1", "0"],
        nothing: ";",
        cost: 1,
    }),
    usual_way: Some(UsualWay {
        compile: Some(
            |file| Ok(file.line("cc -O2 -o BINARY -x c FILE -x none FLAGS -lm -pthread")),
        ),
        run: |file| Ok(file.line("BINARY")),
    }),
    server: Some(server::SERVER),
    packages: &[("gcc", "build-essential")],
    ..Language::UNKNOWN
};

pub(super) static CPP: Language = Language {
    name: "c++",
    extensions: &["cpp", "cc", "cxx", "c++", "C"],
    flags: flags!("-std=c++*", "-std=gnu++*"),
    usual_way: Some(UsualWay {
        compile: Some(|file| {
            Ok(file.line("c++ -O2 -std=gnu++20 -o BINARY -x c++ FILE -x none FLAGS -pthread"))
        }),
        run: |file| Ok(file.line("BINARY")),
    }),
    packages: &[("g++", "build-essential")],
    ..Language::UNKNOWN
};
