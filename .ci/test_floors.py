"""Runs `floors` on tiny crates, to show what it fails and what it lets pass."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

FLOORS = Path(__file__).with_name("floors")
LIB = '#[path = "../harness/mod.rs"] mod harness; mod game;'
HARNESS = 'mod os; mod subject; mod suite; mod run; #[cfg(feature = "cli")] mod app;'
APP = "mod cli; mod fest; mod output;"
CRATE = {
    "src/lib.rs": LIB,
    "src/game.rs": "",
    "harness/mod.rs": HARNESS,
    "harness/os.rs": "",
    "harness/subject.rs": "",
    "harness/suite.rs": "",
    "harness/run/mod.rs": "pub struct Judge;",
    "harness/app/mod.rs": APP,
    "harness/app/cli.rs": "use super::fest::Fest; pub struct Options;",
    "harness/app/fest.rs": "pub struct Fest;",
    "harness/app/output.rs": "",
}
UPWARD = "os may not use run, which is above it"
CIRCLE = "A circle in crate::harness::app: cli -> fest -> cli"


def floors(changes):
    with tempfile.TemporaryDirectory() as folder:
        for name, source in (CRATE | changes).items():
            file = Path(folder, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(source)
        command = [sys.executable, FLOORS, folder]
        return subprocess.run(command, capture_output=True, text=True, check=False)


class Floors(unittest.TestCase):
    def passes(self, changes):
        result = floors(changes)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def fails(self, changes, *messages):
        result = floors(changes)
        self.assertEqual(result.returncode, 1)
        for message in messages:
            self.assertIn(message, result.stdout + result.stderr)

    def test_a_floor_uses_those_below_and_src(self):
        self.passes({"harness/run/mod.rs": "use crate::{game, harness::{os, suite}};"})

    def test_an_upward_import_is_named_with_its_file_and_line(self):
        self.fails(
            {"harness/os.rs": "/*\n*/ use super::{\n    run::Judge,\n};"},
            f"harness/os.rs:3: `super::run::Judge`: {UPWARD}",
        )

    def test_every_spelling_of_a_path_counts(self):
        for source in [
            "use crate::harness::run::{self as other};",
            "pub(crate) use self::super::run::*;",
            "fn f<'a>(_: &'a str) { g('\"', crate::harness::run::make::<u8>()) }",
            "use crate::harness as up; struct S(pub (up::run::Judge, u8));",
            "mod inner { use super::super::run; }",
            "macro_rules! m { () => { $crate::harness::run::Judge } }",
            "#[cfg(test)] mod tests { fn f() {} } use super::run;",
            "#[cfg(not(test))] mod real { use crate::harness::run; }",
        ]:
            with self.subTest(source):
                self.fails({"harness/os.rs": source}, UPWARD)

    def test_comments_literals_and_tests_do_not_count(self):
        source = """
            /// See [`super::run`].
            /* /* nested */ use super::run; */
            const TEXT: [&str; 2] = ["\\" super::run", r#"" super::run"#];
            #[cfg(test)]
            pub(crate) mod tests { const C: char = '}'; use crate::harness::run; }
        """
        self.passes(
            {
                "harness/os.rs": source,
                "harness/mod.rs": HARNESS + "#[cfg(test)] mod self_check;",
                "harness/self_check.rs": "use super::app;",
            }
        )

    def test_the_folders_of_one_floor_keep_apart(self):
        self.fails({"harness/suite.rs": "use super::subject;"}, "the same floor")
        self.fails({"harness/subject.rs": "use super::suite;"}, "the same floor")

    def test_a_new_folder_needs_a_floor(self):
        self.fails({"harness/mod.rs": HARNESS + "mod misc {}"}, "`misc` is on no floor")

    def test_src_only_re_exports_the_harness(self):
        lib = {"src/lib.rs": LIB + "pub use harness::run::Judge;"}
        self.passes(lib)
        self.fails(lib | {"src/game.rs": "use crate::Judge;"}, "nothing of harness/")
        self.fails(lib | {"harness/os.rs": "use crate::Judge;"}, UPWARD)
        self.fails({"src/lib.rs": LIB + "fn f(_: harness::run::Judge) {}"}, "re-export")

    def test_a_circle_is_named_with_each_of_its_steps(self):
        self.fails(
            {
                "harness/app/fest.rs": "mod page;",
                "harness/app/fest/page.rs": "\nuse crate::harness::app::output;",
                "harness/app/output.rs": "fn f(_: super::cli::Options) {}",
            },
            "A circle in crate::harness::app: cli -> fest -> output -> cli\n"
            "    harness/app/cli.rs:1: `super::fest::Fest`\n"
            "    harness/app/fest/page.rs:2: `crate::harness::app::output`\n"
            "    harness/app/output.rs:1: `super::cli::Options`\n",
        )

    def test_a_circle_is_found_at_any_depth_of_src(self):
        source = "mod wire { mod a { use super::b; } mod b { use super::a; } }"
        self.fails({"src/game.rs": source}, "in crate::game::wire: a -> b -> a")

    def test_a_re_export_counts_as_the_sibling_that_defines_the_item(self):
        for re_export in ["pub use self::cli::Options;", "use cli::*;"]:
            with self.subTest(re_export):
                self.fails(
                    {
                        "harness/app/mod.rs": APP + re_export,
                        "harness/app/fest.rs": "use super::Options;",
                    },
                    CIRCLE,
                )

    def test_a_child_may_use_what_its_parent_defines(self):
        self.passes(
            {
                "harness/app/mod.rs": APP + "use cli::*; struct Own(cli::Options);",
                "harness/app/fest.rs": "use super::Own; fn f() { Own::cli() }",
            }
        )

    def test_a_glob_of_the_parent_is_refused(self):
        self.fails({"harness/app/fest.rs": "use super::*;"}, "name the items")

    def test_only_app_is_behind_the_feature(self):
        for source, name in [
            ('#[cfg(all(unix, feature = "cli"))]\npub(crate) mod text {}', "text"),
            ('#![cfg(feature = "cli")]', "os"),
        ]:
            with self.subTest(source):
                self.fails({"harness/os.rs": source}, f"`{name}` is behind the `cli`")

    def test_a_module_that_cannot_be_read_is_not_passed_over(self):
        self.fails({"harness/os.rs": "mod gone;"}, "harness/os.rs:1: the module `gone`")


if __name__ == "__main__":
    unittest.main()
