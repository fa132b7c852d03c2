//! The settings that say by whose rules, and within which limits, a program is run.

use super::setting::{Setting, Takes, Topic, yes_if};

pub(super) fn settings() -> Vec<Setting> {
    vec![
        Setting::switch(|course, _| course.core_only = Some(true))
            .flag(Topic::Rules, "core-only", "")
            .help("Leave out every ruling [default with --submission and in a fest]")
            .recorded(|course| yes_if(course.core_only == Some(true))),
        Setting::switch(|course, _| course.core_only = Some(false))
            .flag(Topic::Rules, "all-rules", "")
            .help("Leave out no ruling [default otherwise]")
            .recorded(|course| yes_if(course.core_only == Some(false))),
        Setting::text(|course, rule| course.skipped_rules.push(rule))
            .flag(Topic::Rules, "skip-rule", "NAME")
            .help("Leave out one more rule")
            .repeated(),
        Setting::seconds(|course, time| {
            course.limits.time = time;
            // An option overrules the groups' own limits, which are read after the key.
            course.groups.iter_mut().for_each(|group| group.time = None);
        })
        .key("timeout")
        .flag(Topic::Running, "timeout", "SECONDS")
        .help("Time limit for each case [default: 10]")
        .recorded(|course| course.limits.time.as_secs_f64().to_string()),
        Setting::count(|course, mib| course.limits.memory_mib = mib.into())
            .key("memory")
            .flag(Topic::Running, "memory", "MIB")
            .help("Memory limit for each case [default: 2048]")
            .recorded(|course| course.limits.memory_mib.to_string()),
        Setting::new(Takes::Switch, |course, given| {
            course.stream = given.is_on();
            match course.stream {
                true => course.terms.require_streaming(),
                false => Ok(()),
            }
        })
        .key("stream")
        .flag(Topic::Running, "stream", "")
        .help("One process answers many cases, a line each")
        .recorded(|course| yes_if(course.stream)),
    ]
}
