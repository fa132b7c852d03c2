//! The languages of which the kit knows only enough to let a submission's own scripts use them.

use super::{Language, Runtime};

pub(super) static OTHERS: Language = Language {
    name: "others",
    runtime: Runtime {
        variables: |_| vec![("PERL_HASH_SEED", "0".to_owned())],
        ..Runtime::PLAIN
    },
    settings: &[
        "clojure",
        "erlang",
        "fpc",
        "groovy",
        "mono",
        "ocamlfind",
        "perl",
        "php",
        "R",
        "racket",
        "sbcl",
    ],
    ..Language::UNKNOWN
};
