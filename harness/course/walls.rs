//! The settings that say what the sandbox lets through.

use std::path::PathBuf;

use anyhow::ensure;

use super::setting::{Audience, Setting, Takes, Topic, yes_if};
use crate::text::shell_line;

/// How programs are confined.
#[derive(Clone, Default)]
pub(crate) struct Walls {
    /// Whether they run with all the user's rights instead.
    pub is_off: bool,
    /// Whether to stop where there is no sandbox, even with nothing of the staff's at stake.
    pub is_required: bool,
    /// The account for submissions, where accounts take the place of bubblewrap.
    pub user: Option<String>,
    /// What every program sees besides the toolchains.
    pub binds: Vec<PathBuf>,
    /// What the staff's programs get a copy of besides their own files.
    pub needs: Vec<PathBuf>,
    /// What no program sees besides the suite, such as the teams' work and the results.
    pub private: Vec<PathBuf>,
}

pub(super) fn settings() -> Vec<Setting> {
    vec![
        Setting::new(Takes::Path(Audience::Staff), |course, given| {
            let path = given.path();
            ensure!(
                path.exists(),
                "there is no file or folder {}",
                path.display()
            );
            course.walls.needs.push(path);
            Ok(())
        })
        .key("needs")
        .flag(Topic::Running, "needs", "PATH")
        .help("Give the staff's programs a copy of this file or folder")
        .repeated()
        .rare(),
        Setting::path(Audience::Staff, |course, it| course.walls.binds.push(it))
            .flag(Topic::Running, "bind", "PATH")
            .help("Let every program see this path too, such as a library")
            .repeated()
            .recorded(|course| shell_line(&course.walls.binds)),
        Setting::switch(|course, _| course.walls.is_off = true)
            .flag(Topic::Running, "no-sandbox", "")
            .help("Run programs with all your own rights")
            .recorded(|course| yes_if(course.walls.is_off)),
    ]
}
