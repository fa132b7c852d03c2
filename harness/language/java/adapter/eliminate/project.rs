//! Which of a submission's Java files each class needs. Nothing else is compiled.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

use super::CLASSES;
use crate::harness::language::adapter::Source;
use crate::harness::language::java::outline::Outline;

pub(super) struct Project<'a> {
    /// The submission's files, and after them ours, which fill in for what it lacks.
    files: Vec<(&'a Source, Outline<'a>)>,
    own_files: usize,
    /// The package of the classes, into which files with no package line go too.
    pub home: String,
    /// The file beside which the others are looked for first.
    anchor: Option<usize>,
}

impl<'a> Project<'a> {
    pub fn new(own: &'a [Source], spares: &'a [Source], package: &str) -> Self {
        let outlined = |source: &'a Source| (source, Outline::of(&source.text));
        let mut project = Self {
            files: own.iter().chain(spares).map(outlined).collect(),
            own_files: own.len(),
            home: package.to_owned(),
            anchor: None,
        };
        let own_files = |project: &Self| {
            let files = CLASSES.iter().filter_map(|it| project.find(it.1, None));
            Vec::from_iter(files.filter(|&file| project.is_own(file)))
        };
        project.anchor = own_files(&project).first().copied();
        let chosen = own_files(&project).into_iter();
        let mut packages = chosen.map(|file| &project.files[file].1.package);
        if let Some(declared) = packages.find(|package| !package.is_empty()) {
            project.home = declared.clone();
        }
        project
    }

    pub fn source(&self, file: usize) -> &'a Source {
        self.files[file].0
    }

    pub fn outline(&self, file: usize) -> &Outline<'a> {
        &self.files[file].1
    }

    pub fn is_own(&self, file: usize) -> bool {
        file < self.own_files
    }

    /// The files that declare a type with this simple name.
    pub fn declaring(&self, name: &str) -> impl Iterator<Item = usize> {
        (0..self.files.len()).filter(move |&file| self.outline(file).types.contains(&name))
    }

    /// The file that is most likely meant where `user` mentions `name`.
    pub fn find(&self, name: &str, user: Option<usize>) -> Option<usize> {
        let imports = user.map_or(&[][..], |user| &self.outline(user).imports);
        let package = user.map_or(&*self.home, |user| {
            self.outline(user).package_or(&self.home)
        });
        self.declaring(name).min_by_key(|&file| {
            let (source, outline) = &self.files[file];
            let has_import = |last| imports.contains(&outline.qualify(last, &self.home));
            let is_in_sight = has_import("*") || outline.package_or(&self.home) == package;
            (
                !has_import(name),
                user.is_some() && !is_in_sight,
                !self.is_own(file),
                source.is_sidelined(),
                outline.package != package,
                source.path.file_stem() != Some(name.as_ref()),
                Reverse(self.nearness(source)),
            )
        })
    }

    /// How many folders a file shares with the anchor.
    fn nearness(&self, source: &Source) -> usize {
        let Some(anchor) = self.anchor else { return 0 };
        let pairs = source.path.iter().zip(&self.source(anchor).path);
        pairs.take_while(|(a, b)| a == b).count()
    }

    /// The `roots`, and every file that they lead to.
    pub fn needed_by(&self, roots: impl Iterator<Item = usize>) -> Vec<usize> {
        let known = BTreeSet::from_iter(self.files.iter().flat_map(|it| &it.1.types));
        let mut needed = Vec::new();
        let mut waiting = VecDeque::from_iter(roots);
        let mut declared = BTreeSet::new();
        while let Some(file) = waiting.pop_front() {
            let outline = self.outline(file);
            let qualify = |name: &&str| outline.qualify(name, &self.home);
            let names: BTreeSet<_> = outline.types.iter().map(qualify).collect();
            if !declared.is_disjoint(&names) {
                continue;
            }
            declared.extend(names);
            needed.push(file);
            let mentioned = outline.words.iter().filter(|word| known.contains(word));
            waiting.extend(mentioned.filter_map(|name| self.find(name, Some(file))));
        }
        needed
    }
}
