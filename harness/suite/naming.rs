//! Which file names make a test.

use anyhow::{Result, bail};

use crate::harness::format::calls;
use crate::harness::language::framework::Framework;

/// The ways in which a suite may name an input and its expected file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Naming {
    schemes: Vec<[Pattern; 2]>,
    /// Whether `in1.txt.args` holds arguments for the test `in1.txt`.
    pub takes_args: bool,
    /// If each file is a group of cases, the most bytes in one.
    pub(super) group_size: Option<usize>,
    /// If the tests are unit tests, whose files are told by their code and not by their names.
    pub framework: Option<&'static Framework>,
}

/// What a file is, going by its name.
#[derive(Debug, PartialEq)]
pub(crate) struct Role {
    pub is_input: bool,
    /// The name of the input, in lower case, which both files of a test share.
    pub key: String,
    /// The name that its partner would have.
    pub partner: String,
}

impl Default for Naming {
    fn default() -> Self {
        Self::for_extensions(["xml"; 2])
    }
}

impl Naming {
    /// `a.in.xml` and `a.ex.xml`; `1-in.xml` and `1-out.xml`; `in0.xml` and `ex0.xml`.
    pub fn for_extensions([input, expected]: [&str; 2]) -> Self {
        let pattern = |prefix: &str, suffix: &str, extension: &str| Pattern {
            is_numbered: !prefix.is_empty(),
            ..Pattern::new(prefix, &format!("{suffix}.{extension}"))
        };
        Self::of(vec![
            [pattern("", ".in", input), pattern("", ".ex", expected)],
            [pattern("", "-in", input), pattern("", "-out", expected)],
            [pattern("in", "", input), pattern("ex", "", expected)],
        ])
    }

    fn of(schemes: Vec<[Pattern; 2]>) -> Self {
        Self {
            schemes,
            takes_args: false,
            group_size: None,
            framework: None,
        }
    }

    /// `a.calls`, which has no partner.
    pub fn of_calls(most_bytes: usize) -> Self {
        let scheme = [&format!(".{}", calls::EXTENSION), "\0"].map(|it| Pattern::new("", it));
        Self {
            group_size: Some(most_bytes),
            ..Self::of(vec![scheme])
        }
    }

    /// A framework's files, each of which has at most so many bytes with all that it names.
    pub fn of_units(framework: &'static Framework, most_bytes: usize) -> Self {
        Self {
            framework: Some(framework),
            ..Self::of_calls(most_bytes)
        }
    }

    /// Just one scheme, from two patterns such as `*.in` and `*.out`.
    pub fn from_patterns(input: &str, expected: &str) -> Result<Self> {
        if input.eq_ignore_ascii_case(expected) {
            bail!("inputs and expected files need different names");
        }
        let scheme = [Pattern::parse(input)?, Pattern::parse(expected)?];
        Ok(Self::of(vec![scheme]))
    }

    /// The role of a file, if its name fits a scheme in any letter case.
    pub fn role(&self, file_name: &str) -> Option<Role> {
        self.schemes.iter().find_map(|[input, expected]| {
            let (is_input, stem) = match (input.stem(file_name), expected.stem(file_name)) {
                // `*.txt` and `*.out.txt` both fit `a.out.txt`, and the closer fit is meant.
                (Some(stem), Some(other)) if stem.len() < other.len() => (true, stem),
                (_, Some(stem)) => (false, stem),
                (stem, None) => (true, stem?),
            };
            Some(Role {
                is_input,
                key: input.fill(stem).to_lowercase(),
                partner: if is_input { expected } else { input }.fill(stem),
            })
        })
    }

    /// The name of the input whose arguments a file holds, if it is named so.
    pub(super) fn owner_of_args<'a>(&self, file_name: &'a str) -> Option<&'a str> {
        let (owner, extension) = file_name.rsplit_once('.')?;
        let takes_args = self.takes_args && self.group_size.is_none();
        (takes_args && extension.eq_ignore_ascii_case("args")).then_some(owner)
    }

    /// The extension of an input's file, or nothing if inputs have none in common.
    pub fn input_extension(&self) -> &str {
        let [input, _] = &self.schemes[0];
        input.suffix.rsplit_once('.').unwrap_or_default().1
    }

    /// The file names of a new test.
    pub fn file_names(&self, stem: &str) -> [String; 2] {
        self.schemes[0].each_ref().map(|pattern| pattern.fill(stem))
    }

    /// Whether a file that has no role looks as if it were meant to have one.
    pub(super) fn has_extension(&self, file_name: &str) -> bool {
        let patterns = self.schemes.iter().flatten();
        let mut extensions = patterns.filter_map(|it| Some(it.suffix.rsplit_once('.')?.1));
        let file_name = file_name.to_lowercase();
        // Also `in0.xml.txt`, which Notepad makes.
        extensions.any(|extension| file_name.split('.').skip(1).any(|part| part == extension))
    }

    /// Completes "A test is …". `place` may say where its files lie.
    pub fn description(&self, place: &str) -> String {
        match (self.framework, self.group_size) {
            (Some(it), _) => format!("a test method in a file{place}, such as {}", it.example),
            (_, Some(_)) => format!("a case in a file{place}, such as {}", self.examples()),
            _ => format!("a pair of files{place}, such as {}", self.examples()),
        }
    }

    /// The schemes, for a message.
    pub fn examples(&self) -> String {
        let example = |[input, expected]: &[Pattern; 2]| match self.group_size {
            Some(_) => input.fill("examples"),
            None => format!("{} with {}", input.fill("1"), expected.fill("1")),
        };
        crate::text::alternatives(self.schemes.iter().map(example))
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Pattern {
    prefix: String,
    suffix: String,
    /// Keeps `index.xml` and `example.xml` from being taken for `in….xml` and `ex….xml`.
    is_numbered: bool,
}

impl Pattern {
    fn new(prefix: &str, suffix: &str) -> Self {
        Self {
            prefix: prefix.to_owned(),
            suffix: suffix.to_owned(),
            is_numbered: false,
        }
    }

    fn parse(pattern: &str) -> Result<Self> {
        let is_sound = |(_, suffix): &(_, &str)| !suffix.contains('*') && !pattern.contains('/');
        match pattern.split_once('*').filter(is_sound) {
            Some((prefix, suffix)) => Ok(Self::new(prefix, suffix)),
            _ => bail!("a pattern is a file name with one `*`, such as \"*-in.json\""),
        }
    }

    fn stem<'a>(&self, file_name: &'a str) -> Option<&'a str> {
        let (prefix, rest) = file_name.split_at_checked(self.prefix.len())?;
        let (stem, suffix) = rest.split_at_checked(rest.len().checked_sub(self.suffix.len())?)?;
        let fits = prefix.eq_ignore_ascii_case(&self.prefix)
            && suffix.eq_ignore_ascii_case(&self.suffix)
            && !stem.is_empty()
            && (!self.is_numbered || stem.bytes().all(|byte| byte.is_ascii_digit()));
        fits.then_some(stem)
    }

    fn fill(&self, stem: &str) -> String {
        format!("{}{stem}{}", self.prefix, self.suffix)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("bonus.in.xml", Some((true, "bonus.ex.xml")))]
    #[case("IN3.XML", Some((true, "ex3.xml")))]
    #[case("ex10.xml", Some((false, "in10.xml")))]
    #[case("1-out.xml", Some((false, "1-in.xml")))]
    #[case("index.xml", None)]
    #[case("in.xml", None)]
    #[case("é.xml", None)]
    fn a_file_name_tells_its_role(#[case] name: &str, #[case] role: Option<(bool, &str)>) {
        let found = Naming::default().role(name);
        let found = found.as_ref().map(|role| (role.is_input, &*role.partner));
        assert_eq!(found, role);
    }

    #[test]
    fn of_two_patterns_that_fit_the_closer_one_is_meant() {
        let naming = Naming::from_patterns("*.txt", "*.out.txt").unwrap();
        assert!(naming.role("a.txt").unwrap().is_input);
        assert_eq!(naming.role("a.out.txt").unwrap().partner, "a.txt");
    }
}
