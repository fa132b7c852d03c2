//! A program that converses or serves, behind the staff's command that talks to it.

use std::ffi::OsString;

use crate::harness::os::Launch;

/// Stays alive around the driver, so that its own streams can be told from those that it makes.
const AROUND_THE_DRIVER: &str = r#"export TESTFEST_DRIVEN_BY=$$; "$@"; exit"#;

/// Starts the program in its own folder. A stream that the driver merely passes on would let the
/// program read the input or write in the answer, so that one is taken away.
const BEFORE_THE_PROGRAM: &str = r#"own=/proc/$TESTFEST_DRIVEN_BY/fd
[ /dev/stdin -ef "$own/0" ] && exec </dev/null
[ /dev/stderr -ef "$own/1" ] && exec 2>/dev/null
[ /dev/stdout -ef "$own/1" ] && exec >&2
cd "$1" && shift && exec /usr/bin/env "$@""#;

/// The driver, given as its arguments a command that starts `program`.
pub(crate) fn driven(driver: &Launch, program: Launch) -> Launch {
    let here = || std::env::current_dir().unwrap_or_default();
    let folder = program.directory.unwrap_or_else(here);
    let variables = program.environment.into_iter();
    let variables = variables.map(|(name, value)| [name, value].join("=".as_ref()));

    let mut driver = driver.clone();
    let start = ["/bin/sh", "-c", BEFORE_THE_PROGRAM, "sh"];
    driver.args.extend(start.map(OsString::from));
    driver.args.push(folder.into());
    driver.args.extend(variables);
    // `env` would take a path with `=` in it for one more variable.
    driver
        .args
        .extend(["/bin/sh", "-c", r#"exec "$@""#, "sh"].map(OsString::from));
    driver.args.push(program.program.into());
    driver.args.extend(program.args);

    let shell = Launch {
        relays_signals: true,
        ..Launch::new("/bin/sh", ["-c", AROUND_THE_DRIVER, "sh"])
    };
    shell.around(driver)
}
