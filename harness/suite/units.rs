//! Files of unit tests: each is a group, with a case for each test method.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::cases::case_name;
use super::{Content, File, Problem, Suite, Test};
use crate::harness::format::unit::{Interface, Unit, text_of, words};
use crate::harness::language::framework::{Framework, Method};

/// Files of a suite, each by its path there and with its content.
type Contents = Vec<(String, Vec<u8>)>;

/// One file of tests.
pub(super) struct Group {
    pub shown: String,
    path: String,
    methods: Vec<Method>,
    framework: &'static Framework,
    most_bytes: usize,
    suite: Arc<[(String, File)]>,
    /// Worked out only for a file whose tests are run.
    contents: OnceLock<Result<Contents, String>>,
    /// That of the whole suite, if this is its first file.
    interface: OnceLock<Interface>,
}

impl Suite {
    pub(super) fn of_units(
        mut files: Vec<(String, File)>,
        framework: &'static Framework,
        most_bytes: usize,
    ) -> Self {
        files.retain(|(path, _)| !path.ends_with(".pyc") && !path.ends_with(".class"));
        files.sort_by(|(a, _), (b, _)| natord::compare_ignore_case(a, b));
        let (files, mut suite, mut taken) =
            (Arc::<[_]>::from(files), Self::default(), HashMap::new());
        for (path, file) in files.iter().filter(|it| framework.reads(it.0.as_ref())) {
            let methods = match file.read(most_bytes) {
                Ok(code) => framework.methods(path.as_ref(), &text_of(&code)),
                Err(error) => {
                    let cause = format!("cannot be read: {error}");
                    suite.strays.push(Problem::of_file(file, cause));
                    continue;
                }
            };
            let group = Arc::new(Group {
                shown: file.shown.clone(),
                path: path.clone(),
                methods,
                framework,
                most_bytes,
                suite: files.clone(),
                contents: OnceLock::new(),
                interface: OnceLock::new(),
            });
            let methods = &group.methods;
            // The class that holds them all says no more than the file's name.
            let is_shared = methods
                .iter()
                .all(|it| it.owners.first() == methods[0].owners.first());
            for (index, method) in methods.iter().enumerate() {
                let owners = method.owners.iter().skip(is_shared.into());
                let title = crate::text::joined(owners.chain([&method.name]), ".");
                let stem = path.rsplit_once('.').unwrap_or_default().0;
                suite.tests.push(Test {
                    name: case_name(stem, &title, index, &mut taken),
                    input: File {
                        shown: format!("{}:{}", file.shown, method.line),
                        content: Content::Unit(group.clone(), index, None),
                    },
                    expected: Err(String::new()),
                    is_bare: false,
                    args: None,
                });
            }
        }
        suite
    }

    /// The names that its unit tests use, which is all that a team's may know of a program.
    pub fn interface(&self) -> Interface {
        let Some(Content::Unit(group, ..)) = self.tests.first().map(|it| &it.input.content) else {
            return Interface::default();
        };
        let names_in = |(path, file): &(String, File)| {
            let code = text_of(&file.read(group.most_bytes).unwrap_or_default());
            let names = Framework::borrowed(path.as_ref(), &code);
            Vec::from_iter(names.into_iter().map(String::from))
        };
        let files = (group.suite.iter()).filter(|it| group.framework.reads(it.0.as_ref()));
        let names = || files.flat_map(names_in).collect();
        group.interface.get_or_init(names).clone()
    }
}

impl Test {
    /// The same unit test as a team's.
    pub fn confined(&self, interface: Interface) -> Self {
        let mut test = self.clone();
        if let Content::Unit(_, _, own) = &mut test.input.content {
            *own = Some(interface);
        }
        test
    }

    /// Whether a unit test names neither any of the `program`'s words, nor a helper, fixture or
    /// field that could lead to them.
    pub fn is_hollow(&self, program: &BTreeSet<&str>) -> bool {
        let Content::Unit(group, index, _) = &self.input.content else {
            return false;
        };
        let (method, files) = (&group.methods[*index], self.files().unwrap_or_default());
        let (mut own, mut around) = (BTreeSet::new(), BTreeSet::new());
        for (path, bytes) in files
            .iter()
            .filter(|it| group.framework.reads(it.0.as_ref()))
        {
            let code = text_of(bytes);
            let borrowed = Framework::borrowed(path.as_ref(), &code);
            for (at, text) in Framework::spelt(path.as_ref(), &code) {
                let line = code[..at].rsplit('\n').next().unwrap_or_default();
                let is_import = line.starts_with("import ") && !line.ends_with(" as ");
                let is_assertion = text.starts_with("assert") && borrowed.contains(text);
                let is_title = text == method.name && text.contains(' ');
                let lies_in = |it: &Method| *path == group.path && it.span.contains(&at);
                match words(text).map(str::to_owned) {
                    _ if is_import || is_title || text == "self" => {}
                    words if lies_in(method) => own.extend(words),
                    _ if is_assertion || group.methods.iter().any(lies_in) => {}
                    words => around.extend(words),
                }
            }
        }
        own.is_disjoint(&around) && !own.iter().any(|it| program.contains(it.as_str()))
    }

    /// The files that a unit test comes with, its own first. Any other test has none.
    pub fn files(&self) -> io::Result<&[(String, Vec<u8>)]> {
        match &self.input.content {
            Content::Unit(group, ..) => group.contents(),
            _ => Ok(&[]),
        }
    }
}

impl Group {
    /// One of its methods, as the format reads it.
    pub fn unit(&self, index: usize, interface: Option<Interface>) -> io::Result<Vec<u8>> {
        let encoded = |(path, bytes): &(String, _)| (path.clone(), BASE64_STANDARD.encode(bytes));
        Ok(serde_json::to_vec(&Unit {
            files: self.contents()?.iter().map(encoded).collect(),
            methods: self.methods.clone(),
            index,
            interface,
        })?)
    }

    fn contents(&self) -> io::Result<&[(String, Vec<u8>)]> {
        let gathered = || self.gather().map_err(|error| error.to_string());
        let contents = self.contents.get_or_init(gathered).as_deref();
        contents.map_err(|why| io::Error::other(why.clone()))
    }

    /// The file, the framework's own around it, and those that they name in turn.
    ///
    /// No other goes along, since the program can read whatever its test can.
    fn gather(&self) -> io::Result<Contents> {
        let (mut contents, mut words) = (Contents::new(), BTreeSet::new());
        let (mut found, mut left): (Vec<_>, Vec<_>) =
            self.suite.iter().partition(|it| it.0 == self.path);
        let mut room = self.most_bytes;
        while !found.is_empty() {
            for (path, file) in found {
                let bytes = file.read(room)?.into_owned();
                room = room.checked_sub(bytes.len()).ok_or_else(|| {
                    let most = self.most_bytes;
                    let why =
                        format!("with {path}, its files have over {most} bytes (`max-input`)");
                    io::Error::other(why)
                })?;
                if self.framework.reads(path.as_ref()) {
                    let text = text_of(&bytes);
                    let parts = text.split(|it: char| !it.is_alphanumeric() && !"_-".contains(it));
                    words.extend(parts.map(str::to_owned));
                }
                contents.push((path.clone(), bytes));
            }
            let is_needed = |it: &&(String, File)| self.needs(it.0.as_ref(), &words, &contents);
            (found, left) = left.into_iter().partition(is_needed);
        }
        Ok(contents)
    }

    /// Code is named by its stem. Data may also be named by its folder, unless the test lies there.
    fn needs(&self, path: &Path, words: &BTreeSet<String>, taken: &Contents) -> bool {
        let is_named = |path: &Path| {
            let stem = path.file_prefix().unwrap_or_default().to_string_lossy();
            !stem.is_empty() && stem.split(' ').all(|word| words.contains(word))
        };
        let folder = path.parent().unwrap_or(path);
        if self
            .framework
            .companions
            .iter()
            .any(|it| path.ends_with(it))
        {
            return taken.iter().any(|it| Path::new(&it.0).starts_with(folder));
        }
        let mut folders = folder
            .ancestors()
            .filter(|it| !Path::new(&self.path).starts_with(it));
        is_named(path) || !self.framework.reads(path) && folders.next().is_some_and(is_named)
    }
}
