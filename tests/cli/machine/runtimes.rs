//! Memory, the stack and chance are the same for `check`, `--submission` and `cross`.

use rstest::rstest;

use super::{course, failures};
use crate::fest::class::{CROSS, Class};
use crate::support::{Ran, has};

/// Asserts that the team `one` passes in each command, from an environment that would mislead.
fn passes_everywhere(class: &Class, options: &str) {
    let run = |line: &str| {
        let mut command = class.command(format!("{line} {options}").split_whitespace());
        command.envs([
            ("TZ", "Asia/Tokyo"),
            ("LC_ALL", "C"),
            ("PYTHONHASHSEED", "7"),
        ]);
        Ran::from(command.output().unwrap()).exits(0)
    };
    run("check course --submission teams/one");
    run(CROSS);
    assert_eq!(failures(class, "one"), [""; 0]);
    class.script(
        "plain",
        "cd teams/one && { test ! -f xbuild || ./xbuild; } && exec ./xrun",
    );
    let line = format!("check course {options} -- ./plain");
    class.run(&line).exits(0);
}

#[rstest]
#[case::python(
    "python3",
    "python3 -S -c 'import sys, functools\nsys.setrecursionlimit(10**6)\n\
     f = functools.cache(lambda n: n and f(n - 1))\nprint(f(50000) + 2)'"
)]
#[case::ruby("ruby", "ruby -e 'def f(n); n == 0 ? 2 : f(n - 1); end; p f(200_000)'")]
#[case::hashes(
    "python3",
    "h() { python3 -S -c 'print(hash(\"a\"))'; }; test $(h) = $(PYTHONHASHSEED=0 h) && echo 2"
)]
#[case::keys(
    "perl",
    "k() { perl -e '%h = (1..60); print keys %h'; }; test $(k) = $(k) && echo 2"
)]
#[case::place(
    "date",
    "test $(date +%Z) = UTC && printf é | wc -m | sed s/1/2/ | grep -x 2 && test -z \"$LC_ALL\""
)]
#[case::node(
    "node",
    "node -p 'v8.getHeapStatistics().heap_size_limit < 512 * 2 ** 20 ? 2 : 0'"
)]
fn a_runtime_goes_by_the_limits_and_not_by_chance(#[case] tool: &str, #[case] program: &str) {
    if let Some(class) = course(&[1]).filter(|_| has(&[tool])) {
        class.team("one", &format!("{{ {program}\n}} || echo no"), &[]);
        passes_everywhere(&class, "--memory 512");
    }
}

#[test]
fn c_can_recurse_as_deeply_as_its_memory_allows() {
    let Some(class) = course(&[1]).filter(|_| has(&["cc"])) else {
        return;
    };
    let source = "#include <stdio.h>\n\
        int f(int n) { volatile char b[64]; b[0] = 0; return n ? f(n - 1) + b[0] : 2; }\n\
        int main(void) { printf(\"%d\\n\", f(500000)); }";
    class.team("one", "exec ./deep", &[]);
    class.write("teams/one/deep.c", source);
    class.script("teams/one/xbuild", "cc -o deep deep.c");
    passes_everywhere(&class, "--memory 128");
    let short = class.run("check course --memory 24 -- ./plain");
    short.exits(1);
}

#[test]
fn java_is_not_charged_for_garbage_and_has_a_deep_stack() {
    let Some(class) = course(&[1]).filter(|_| has(&["javac"])) else {
        return;
    };
    let source = "public class G { static long[] kept;
        static int f(int n) { return n == 0 ? 0 : 1 + f(n - 1); }
        public static void main(String[] a) {
            for (int i = 0; i < 200; i++) kept = new long[500000];
            System.out.println(f(100000) - 100000 + Runtime.getRuntime().availableProcessors());
        } }";
    class.team("one", "exec java G 2>&1", &[]);
    class.write("teams/one/G.java", source);
    class.script("teams/one/xbuild", "test -f G.class || javac G.java");
    passes_everywhere(&class, "--memory 320 --timeout 60");
    assert!(!class.read("out/results.json").contains("Picked up"));
}

#[test]
fn what_a_jvm_repeats_of_its_options_is_not_shown() {
    let Some(class) = course(&[1]).filter(|_| has(&["javac"])) else {
        return;
    };
    class.team("one", "java -XX:+UseSerialGC Missing", &[]);
    let failed = class.run("check course --submission teams/one").exits(1);
    failed.says("Missing").never_says("Picked up");
}

#[rstest]
#[case::shared("pass", &[])]
#[case::copied("table[::4096] = table[1::4096]", &["memory-limit"])]
fn a_page_that_processes_share_counts_once(#[case] child: &str, #[case] expected: &[&str]) {
    let Some(class) = course(&[1]).filter(|_| has(&["python3"])) else {
        return;
    };
    let program = format!(
        "import os, time\ntable = bytearray(b\"x\") * (40 << 20)\nr, w = os.pipe()\n\
         for _ in range(4):\n  if not os.fork(): {child}; os.write(w, b\".\"); time.sleep(600)\n\
         for _ in range(4): os.read(r, 1)\ntime.sleep(0.5)\nprint(2)"
    );
    class.team("one", &format!("exec python3 -S -c '{program}'"), &[]);
    class.cross("--memory 128");
    assert_eq!(failures(&class, "one"), expected);
}
