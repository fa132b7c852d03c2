//! The settings that say by whose rules, and within which limits, a program is run.

use super::setting::{Setting, Takes, Topic, yes_if};

pub(super) static SETTINGS: &[Setting] = &[
    Setting::new(Takes::Switch, |course, _| {
        course.core_only = Some(true);
        Ok(())
    })
    .flag(
        Topic::Rules,
        ["core-only", ""],
        "Leave out every ruling [default with --submission and in a fest]",
    )
    .recorded(|course| yes_if(course.core_only == Some(true))),
    Setting::new(Takes::Switch, |course, _| {
        course.core_only = Some(false);
        Ok(())
    })
    .flag(
        Topic::Rules,
        ["all-rules", ""],
        "Leave out no ruling [default otherwise]",
    )
    .recorded(|course| yes_if(course.core_only == Some(false))),
    Setting::new(Takes::Text, |course, given| {
        course.skipped_rules.push(given.text()?.to_owned());
        Ok(())
    })
    .flag(
        Topic::Rules,
        ["skip-rule", "NAME"],
        "Leave out one more rule",
    )
    .repeated(),
    Setting::new(Takes::Number, |course, given| {
        course.limits.time = given.seconds()?;
        // An option overrules the groups' own limits, which are read after the key.
        course.groups.iter_mut().for_each(|group| group.time = None);
        Ok(())
    })
    .key("timeout")
    .flag(
        Topic::Running,
        ["timeout", "SECONDS"],
        "Time limit for each case [default: 10]",
    )
    .recorded(|course| course.limits.time.as_secs_f64().to_string()),
    Setting::new(Takes::Number, |course, given| {
        course.limits.memory_mib = given.count()?.into();
        Ok(())
    })
    .key("memory")
    .flag(
        Topic::Running,
        ["memory", "MIB"],
        "Memory limit for each case [default: 2048]",
    )
    .recorded(|course| course.limits.memory_mib.to_string()),
    Setting::new(Takes::Switch, |course, given| {
        course.stream = given.is_on();
        match course.stream {
            true => course.terms.require_streaming(),
            false => Ok(()),
        }
    })
    .key("stream")
    .flag(
        Topic::Running,
        ["stream", ""],
        "One process answers many cases, a line each",
    )
    .recorded(|course| yes_if(course.stream)),
];
