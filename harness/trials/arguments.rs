//! The command line of a test target. libtest takes any number of filters, and libtest-mimic one.

use std::env;
use std::process::ExitCode;

use libtest_mimic::Trial;

/// The options whose value may be the next word, which is then no filter.
const TAKE_A_VALUE: [&str; 6] = [
    "--color",
    "--format",
    "--logfile",
    "--skip",
    "--test-threads",
    "-Z",
];

/// What `cargo test` or `cargo nextest` asks of this process.
pub(crate) struct Arguments {
    filters: Vec<String>,
    options: libtest_mimic::Arguments,
}

impl Arguments {
    /// Ends the process if they are mistaken, or ask for help.
    pub fn from_args() -> Self {
        let mut words = env::args_os().map(|word| word.to_string_lossy().into_owned());
        let (mut options, mut filters) = (Vec::from_iter(words.next()), Vec::new());
        while let Some(word) = words.next() {
            match word.as_str() {
                "--" => filters.extend(&mut words),
                "--no-capture" => options.push("--nocapture".to_owned()),
                option if TAKE_A_VALUE.contains(&option) => {
                    options.push(word);
                    options.extend(words.next());
                }
                option if option.starts_with('-') => options.push(word),
                _ => filters.push(word),
            }
        }
        let options = libtest_mimic::Arguments::from_iter(options);
        Self { filters, options }
    }

    /// Whether the filters and `--skip` let the trial of this name through.
    pub fn select(&self, name: &str) -> bool {
        let matches = |filter: &String| match self.options.exact {
            true => name == filter,
            false => name.contains(filter),
        };
        (self.filters.is_empty() || self.filters.iter().any(matches))
            && !self.options.skip.iter().any(matches)
    }

    /// Runs or lists the trials that are selected.
    pub fn run(mut self, mut trials: Vec<Trial>) -> ExitCode {
        // The rest lose their names and are skipped by that, so that the summary still counts them.
        for trial in trials.iter_mut().filter(|trial| !self.select(trial.name())) {
            *trial = filtered_out("");
        }
        (self.options.exact, self.options.skip) = (true, vec![String::new()]);
        libtest_mimic::run(&self.options, trials).exit_code()
    }
}

/// Stands in for a trial that is not to run.
pub(super) fn filtered_out(name: &str) -> Trial {
    Trial::test(name, || Err("this trial was filtered out".into()))
}
