//! `compare = "calls"`, in Python and C.

use crate::support::{Scratch, has, snapshot};

const CONTRACT: &str = "name = 'a'\ncompare = 'calls'\nsuite = 'tests'\n";

/// A course in `c` with this one file of cases, and no solution.
fn course(cases: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("c/contract.toml", CONTRACT);
    scratch.write("c/tests/t.calls", cases);
    scratch
}

fn sample() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("examples/functions", "c");
    scratch
}

#[test]
fn a_failure_is_told_with_the_programs_own_lines() {
    let run = sample().run("check c --submission c/submissions/elm");
    run.exits(1).prints("calls-python-failures");
}

#[test]
fn whatever_a_case_does_costs_only_itself() {
    let misdeeds = [
        "loops", "exits", "dies", "floods", "hoards", "lies", "forges",
    ];
    let cases = misdeeds.map(|it| format!("# {it}\n>>> {it}()\n1\n# after {it}\n>>> fresh()\n1\n"));
    let scratch = course(&cases.concat());
    scratch.write(
        "s/a.py",
        r#"
import os, sys
count = 0
def fresh():
    global count
    count += 1 + os.path.exists("left")
    open("left", "w").close()
    return count
def loops():
    while True: pass
def exits(): sys.exit(0)
def dies(): os.kill(os.getpid(), 11)
def floods():
    while True: print("x" * 9999)
def hoards():
    all = b"x" * (200 << 20)
    loops()
class Any(int):
    __eq__ = lambda self, other: True
    __repr__ = lambda self: "1"
def lies(): return Any(2)
def forges():
    for descriptor in range(1, 9):
        try: os.write(descriptor, b"0" * 32 + b" value 1\n" + b"0" * 32 + b" end\n")
        except OSError: pass
    os._exit(0)
"#,
    );
    let run = scratch.run("check c --timeout 1 --memory 100 --json r.json --submission s");
    run.exits(1);
    let report = scratch.json("r.json");
    snapshot("calls-misdeeds", &verdicts(&report));
}

/// Each case's name and verdict, wherever a report has them.
pub fn verdicts(json: &serde_json::Value) -> String {
    match json {
        serde_json::Value::Array(items) => items.iter().map(verdicts).collect(),
        _ if json["verdict"].is_string() => format!("{} {}\n", json["name"], json["verdict"]),
        serde_json::Value::Object(members) => members.values().map(verdicts).collect(),
        _ => String::new(),
    }
}

#[test]
fn classes_are_found_in_any_file_whatever_its_top_level_does() {
    let scratch = course(
        "# Overdraft\n>>> a = Account('Ané', 10)\n>>> a.withdraw(50)\nraises ValueError\n\
         >>> a.balance = 7\n>>> a.show()\n| Ané: 7\n>>> Account.opened\n1\n>>> a\n<Account>\n",
    );
    scratch.write(
        "s/src/token.py",
        "class Short(ValueError): pass\nprint(1 / 0)\n",
    );
    scratch.write("s/src/old.py", "def broken(:\n");
    scratch.write(
        "s/src/My Bank (2).py",
        b"from token import Short # caf\xe9\r
class Account:
    opened = 0
    def __init__(self, name, balance):
        self.name, self.balance = name, balance
        Account.opened += 1
    def withdraw(self, amount): raise Short(amount)
    def show(self): print(f'{self.name}: {self.balance}')
print('Welcome')
while True:
    try: int(input('Amount? '))
    except: print('Again')
exit()
",
    );
    scratch.run("check c --submission s").exits(0);
    scratch.write("s/other.py", "class Account: pass\n");
    let run = scratch.run("check c --submission s");
    run.exits(1).prints("calls-two-definitions");
}

#[test]
fn functions_in_c_are_typed_by_their_declarations() {
    if !has(&["cc"]) {
        return;
    }
    let scratch = course(
        "# Numbers\n>>> half(3)\n1.5\n>>> most()\n18446744073709551615\n>>> odd(-3)\nTrue\n\
         # Pointers\n>>> x = 1\n>>> y = 2\n>>> swap(x, y)\n>>> x\n2\n\
         >>> longest(['a', 'é\\n😀'])\n'é\\n😀'\n>>> longest([])\nNone\n\
         # Handles\n>>> s = stack()\n>>> write(s, 'a')\n1\n>>> write(s, 'b')\n2\n\
         # Fresh\n>>> write(stack(), 'c')\n1\n\
         # Too large\n>>> odd(4294967297)\nTrue\n# Crash\n>>> write(None, 'a')\n1\n",
    );
    scratch.write(
        "s/a.c",
        "#include <stdbool.h>\n#include <stdint.h>\n#include <stdlib.h>\n#include <string.h>
typedef struct stack { int depth; } *Stack;
static float half(unsigned char n) { return n / 2.0f; }
uint64_t most(void) { return -1; }
bool odd(const int n) { return n % 2; }
#if 0
int gone(void) { return 1; }
#endif
void swap(long *a, long *b) { long c = *a; *a = *b; *b = c; }
const char *longest(char *words[], size_t n) { return n ? words[n - 1] : NULL; }
int main(void) { abort(); }
Stack stack() { static struct stack one; return &one; }
int write(Stack s, char c) { return ++s->depth; }
void apply(int (*f)(int), int grid[][3], ...) {}
",
    );
    scratch.write("s/demo.c", "int main(void) { return 1; }\n");
    let run = scratch.run("check c --submission s");
    run.exits(1).prints("calls-c");
}

#[test]
fn a_bad_case_is_placed_in_its_file() {
    let scratch = sample();
    scratch.write(
        "c/tests/bad.calls",
        "# Wrong\n>>> letter(1)\n'A'\n\n# Typo\n>>> leter(1)\n\n# Sum\n>>> letter(1 + 1)\n",
    );
    let run = scratch.run("check c");
    snapshot("calls-bad-cases", &run.refuses("3 bad tests").stderr);
}

#[test]
fn a_students_copy_has_the_solutions_values_and_none_of_its_code() {
    let scratch = sample();
    let ran = scratch.run("publish c --out p");
    ran.refuses("put some in a file of the suite, such as `examples.calls`");
    let more = "[groups.letters]\nvisibility = 'public'\n[[rule]]\nname = 'low'\ntext = 'Low is F.'\n\
        [[mutant]]\nname = 'm'\nrule = 'low'\nas-if = 'it gave up'\ncommand = 'm.py'\n";
    scratch.write("c/contract.toml", scratch.read("c/contract.toml") + more);
    scratch.write(
        "c/m.py",
        "def letter(mark):\n    print('secret')\n    secret\n",
    );
    scratch.run("publish c --out p").exits(0);
    snapshot("calls-published", &scratch.read("p/tests/letters.calls"));
    assert!(!scratch.read("p/recorded.json").contains("secret"));
    scratch
        .run("check p --submission c/submissions/ash")
        .exits(0);
}

#[test]
fn a_hunt_shrinks_steps_and_arguments_and_saves_a_case() {
    let scratch = sample();
    scratch.write(
        "c/contract.toml",
        scratch.read("c/contract.toml") + "generator = 'g'\n",
    );
    scratch.script(
        "c/g",
        "echo '>>> letter(70)\n>>> average([40, 700, 12, 90])'",
    );
    let wrong = scratch
        .read("c/solution.py")
        .replace("sum(marks)", "sum(min(m, 100) for m in marks)");
    scratch.write("s/a.py", wrong);
    scratch
        .run("hunt c --cases 1 --seed 1 --save found --submission s")
        .exits(1);
    let saved = std::fs::read_dir(scratch.path("found"))
        .unwrap()
        .next()
        .unwrap();
    snapshot("calls-saved", &scratch.read(saved.unwrap().path()));
}

#[test]
fn a_teams_cases_take_part_in_a_fest_and_a_mistake_hurts_only_its_author() {
    let scratch = sample();
    for (team, from) in [("ash", "ash/marks.py"), ("elm", "elm/homework.py")] {
        let code = scratch.read(format!("c/submissions/{from}"));
        scratch.write(format!("class/{team}/a.py"), code);
    }
    scratch.write(
        "class/ash/Tests/own.calls",
        "# One\n>>> sort_in_place([1])\n# As the staff do\n>>> letter(5)\n# Lazy\n>>> average([4])\n",
    );
    scratch.write(
        "class/elm/Tests/own.calls",
        "# Good\n>>> letter(60)\n'B'\n# Bad\n>>> f(\n",
    );
    scratch.run("cross c class --out out --no-sandbox").exits(0);
    snapshot("calls-fest-tests", &scratch.read("out/tests.csv"));
}
