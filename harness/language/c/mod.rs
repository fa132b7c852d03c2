//! C and C++.

mod declarations;
mod server;

use super::{Language, UsualWay};

pub(super) static C: Language = Language {
    name: "c",
    extensions: &["c"],
    grammar: Some(|| tree_sitter_c::LANGUAGE.into()),
    usual_way: Some(UsualWay {
        compile: Some(|file| Ok(file.line("cc -O2 -o BINARY FILE -lm -pthread"))),
        run: |file| Ok(file.line("BINARY")),
    }),
    server: Some(server::SERVER),
    packages: &[("gcc", "build-essential")],
    ..Language::UNKNOWN
};

pub(super) static CPP: Language = Language {
    name: "c++",
    extensions: &["cpp", "cc"],
    usual_way: Some(UsualWay {
        compile: Some(|file| Ok(file.line("c++ -O2 -std=gnu++20 -o BINARY FILE -pthread"))),
        run: |file| Ok(file.line("BINARY")),
    }),
    packages: &[("g++", "build-essential")],
    ..Language::UNKNOWN
};
