//! Calls in Java and Ruby, and what a course may ask of source code in any language.

use rstest::rstest;

use crate::support::{Ran, Scratch, has, jdk};

/// Has every kind of value, of slip and of misdeed, with a submission in each language.
const BANK: &str = "tests/cli/bank";

fn with_jdk(version: u32, scratch: &Scratch, line: &str) -> Option<Ran> {
    let mut command = scratch.command(line.split(' '));
    command.env("PATH", format!("{}:/usr/bin:/bin", jdk(version)?.display()));
    Some(command.output().unwrap().into())
}

/// A course in `c` that doubles a number, with these keys of `[submission]`.
fn twice(keys: &str) -> Scratch {
    let scratch = Scratch::new();
    let contract = format!("name = 't'\ncompare = 'text'\nsuite = 's'\n[submission]\n{keys}");
    scratch.write("c/contract.toml", contract);
    scratch
        .write("c/s/1-in.txt", "2\n")
        .write("c/s/1-out.txt", "4\n");
    scratch
}

#[rstest]
#[case("javac", "java")]
#[case("ruby", "ruby")]
fn whatever_is_wrong_with_a_function_costs_only_its_own_cases(
    #[case] tool: &str,
    #[case] language: &str,
) {
    if has(&[tool]) {
        let check =
            format!("check $REPO/{BANK}/c --timeout 3 -j 1 --submission $REPO/{BANK}/{language}");
        Scratch::new()
            .run(&check)
            .exits(1)
            .prints(&format!("calls-{language}"));
    }
}

#[test]
fn calls_classes_and_programs_run_on_jdk_8() {
    let scratch = twice("");
    scratch
        .copy(BANK, "bank")
        .copy("examples/eliminate-java/right", "game");
    scratch.write(
        "A.java",
        "class A { public static void main(String[] a) { System.out.println(4); } }",
    );
    for check in [
        "bank/c overdraft counted Containers --submission bank/java",
        "eliminate two-games --submission game",
        "c --submission A.java",
    ] {
        if let Some(ran) = with_jdk(8, &scratch, &format!("check {check} --timeout 120")) {
            ran.exits(0).says(" 0 failed");
        }
    }
}

#[test]
fn a_file_with_no_class_is_run_and_called_on_jdk_25() {
    let scratch = twice("");
    let code = "int twice(int n) { return 2 * n; }\nvoid main() { IO.println(twice(2)); }";
    scratch
        .write("mine/my work (1).java", code)
        .write("s/Twice.java", code);
    scratch.write(
        "d/contract.toml",
        "name = 'a'\ncompare = 'calls'\nsuite = 't'\n",
    );
    scratch.write("d/t/a.calls", "# Twice\n>>> twice(4)\n8\n");
    for check in ["c --submission mine", "d --submission s"] {
        if let Some(ran) = with_jdk(25, &scratch, &format!("check {check} --timeout 120")) {
            ran.exits(0).says("1 passed");
        }
    }
}

#[test]
fn of_two_mains_neither_is_guessed() {
    let scratch = twice("");
    let class = |name| format!("class {name} {{ public static void main(String[] a) {{}} }}\n");
    scratch.write("hw.java", class("Demo") + &class("Twice"));
    if has(&["javac"]) {
        let ran = scratch.run("check c --submission hw.java");
        ran.exits(1)
            .says("hw.java has a main method in each of Demo and Twice");
    }
}

#[rstest]
#[case("main.cxx", "#include <cstdio>\nint main() { std::puts(\"4\"); }")]
#[case("main.C", "#include <cstdio>\nint main() { std::puts(\"4\"); }")]
#[case(
    "MAIN.C",
    "#include <stdio.h>\nint main(void) { int new = 4; printf(\"%d\\n\", new); }"
)]
#[case("MAIN.PY", "print(4)")]
fn one_source_file_is_found_among_what_its_tools_left(#[case] name: &str, #[case] code: &str) {
    let scratch = twice("");
    scratch.write(format!("s/{name}"), code);
    for left in [
        "venv/pyvenv.cfg",
        "venv/bin/activate_this.py",
        "venv/lib/pip.py",
        "debug/CMakeFiles/Id.cpp",
    ] {
        scratch.write(format!("s/{left}"), "");
    }
    if has(&["cc", "c++", "python3"]) {
        scratch.run("check c --submission s").exits(0);
    }
}

#[test]
fn the_solution_and_the_mutants_may_be_source_code() {
    let scratch = twice("forbid = ['int']");
    let keys = "reference = 'solution'\nmutants = 'wrong'\n";
    scratch.write(
        "c/contract.toml",
        keys.to_owned() + &scratch.read("c/contract.toml"),
    );
    scratch.write("c/solution/twice.py", "print(2 * int(input()))");
    scratch
        .write("c/wrong/square.py", "print(int(input()) ** 2)")
        .write("c/wrong/zero.c", "int main(void) {}");
    if has(&["cc", "python3"]) {
        scratch.run("audit c c/s --json a.json");
        assert_eq!(
            scratch.json("a.json")["survivors"],
            serde_json::json!(["square.py"])
        );
        scratch.write("bad.c", "int main(void) { return }");
        scratch
            .run("check c --reference bad.c")
            .refuses("cannot build the staff's solution");
    }
}

#[rstest]
#[case("int unused;", "unused variable")]
#[case("int *p = malloc(4); p[1] = 0; free(p);", "at a.c:5")]
#[case(
    "int *p = malloc(4); free(p); free(p);",
    "the sanitizer found double-free at a.c:5"
)]
#[case(
    "int n = 2147483647; n += rand() | 1;",
    "undefined behaviour at a.c:5: signed integer overflow"
)]
fn flags_reach_the_compiler_and_a_sanitizers_report_is_a_crash(
    #[case] slip: &str,
    #[case] told: &str,
) {
    let scratch = twice("flags = '-Wall -Werror -Wno-use-after-free -fsanitize=address,undefined'");
    let start =
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\nputs(\"4\"); fflush(stdout);";
    scratch.write("a.c", format!("{start}\n{slip}\n}}"));
    if has(&["cc"]) {
        let ran = scratch.run("check c --submission a.c").exits(1).says(told);
        ran.never_says("__libc_start").never_says("Shadow byte");
    }
}

#[test]
fn a_forbidden_name_fails_a_program_and_no_stored_verdict_saves_it() {
    let scratch = twice("");
    scratch.write("solution.py", "print(sorted([4])[0])");
    scratch.write("class/ann/main.py", "# sorted\nprint(sorted([4])[0])");
    scratch.write("class/bob/main.py", "sorted = 4\nprint(sorted)");
    scratch.write("class/bob/test_main.py", "assert sorted([4]) == [4]");
    if !has(&["python3"]) {
        return;
    }
    let fest = "cross c class --reference solution.py --out out --no-sandbox";
    scratch.run(fest).exits(0);
    scratch.write(
        "c/contract.toml",
        scratch.read("c/contract.toml") + "forbid = ['sorted']",
    );
    scratch.run(fest).exits(0);
    let [ann, bob] = ["ann", "bob"].map(|team| scratch.read(format!("out/feedback/{team}.md")));
    assert!(
        ann.contains("main.py:2 uses sorted, which the handout rules out"),
        "{ann}"
    );
    assert!(bob.contains("left out a test or old copy"), "{bob}");
    let grades = scratch.read("out/grades.csv");
    assert!(
        grades
            .lines()
            .any(|row| row.starts_with("bob") && row.contains(",100")),
        "{grades}"
    );
}
