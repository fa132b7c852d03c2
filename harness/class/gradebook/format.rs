//! Finding a roster's header, and telling by it which site wrote the file.

use std::cmp::Reverse;

use anyhow::{Context, Result, ensure};

use super::names::squashed;
use super::table::{self, Row};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// How many rows may lie above the header.
const MOST_TITLES: usize = 30;

/// Whose file a roster is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Format {
    Blackboard,
    Brightspace,
    Canvas,
    Moodle,
    Plain,
}

/// What a column says of a student.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// A number that only this site uses, and that its download has too.
    SiteId,
    /// What a student is known by anywhere: a number, a user name or an address.
    Id,
    Name,
    FirstName,
    LastName,
    Team,
}

/// A roster's rows.
#[derive(Clone)]
pub(super) struct Sheet {
    pub format: Format,
    pub separator: char,
    pub header: Row,
    /// One for each cell of the header.
    pub roles: Vec<Option<Role>>,
    /// Those below the header that are not blank.
    pub rows: Vec<Row>,
}

impl Sheet {
    pub fn read(text: &str) -> Result<Self> {
        let headers = SEPARATORS.into_iter().flat_map(|separator| {
            let rows = table::rows(text, separator).take(MOST_TITLES).flatten();
            rows.map(move |row| Self::under(row, separator))
        });
        // A title above the header may hold one of its words.
        let known = |sheet: &Self| sheet.roles.iter().flatten().count();
        let headers = headers.filter(Self::names_people);
        let mut sheet = headers
            .min_by_key(|it| (Reverse(known(it)), it.header.line))
            .context(
                "it has no header with the column `id` or `name`, and is no export of Canvas, \
             Blackboard or Brightspace, nor a grading worksheet of Moodle in English",
            )?;
        sheet.rows = table::rows(text, sheet.separator).collect::<Result<_>>()?;
        sheet.rows.retain(|row| row.line > sheet.header.line);
        ensure!(
            !sheet.is_translated(),
            "it seems to be a course site's file in another language: set your own language on \
             the site to English, and export it again"
        );
        Ok(sheet)
    }

    /// Whether it has a site's shape, under titles that are not known.
    fn is_translated(&self) -> bool {
        let titles = || self.header.cells.iter().map(|cell| &cell.value);
        let firsts = self.rows.iter().map(|row| row.value(0));
        // As in Moodle's `Teilnehmer/in501`.
        let mut words = firsts.map(|it| it.trim_end_matches(char::is_numeric));
        let word = words.next().filter(|word| word.len() > 3);
        let is_moodles = word.is_some_and(|word| words.all(|other| other == word))
            && titles().count() > 5
            && titles().any(|title| title.ends_with(')'))
            && self.columns(Role::Name).next().is_none();
        let is_canvas = self.titled("ID") == Some(1) && self.titled("SIS Login ID").is_some();
        let is_blackboards = titles().any(|title| title.contains("] |"));
        self.format == Format::Plain
            && (is_moodles || is_canvas && self.roles[0].is_none() || is_blackboards)
    }

    /// A row's cell under this title. Empty if there is no such column.
    pub fn under_title<'a>(&self, row: &'a Row, title: &str) -> &'a str {
        self.titled(title).map_or("", |column| row.value(column))
    }

    fn under(header: Row, separator: char) -> Self {
        let format = Format::of(&header);
        let roles = header.cells.iter().map(|cell| format.role(&cell.value));
        Self {
            format,
            separator,
            roles: roles.collect(),
            header,
            rows: Vec::new(),
        }
    }

    fn names_people(&self) -> bool {
        self.roles.iter().flatten().any(|role| *role != Role::Team)
    }

    /// The columns that have this role.
    pub fn columns(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.roles.len()).filter(move |&column| self.roles[column] == Some(role))
    }

    /// The column with this title, however it is spaced or capitalised.
    pub fn titled(&self, title: &str) -> Option<usize> {
        position(&self.header, title)
    }

    /// The index of Canvas's row that says what each column is out of.
    pub fn points_possible(&self) -> Option<usize> {
        let mut rows = self.rows.iter();
        let found = rows.position(|row| squashed(row.value(0)) == "pointspossible");
        found.filter(|_| self.format == Format::Canvas)
    }

    /// What that row says of a column. Empty if there is none.
    pub fn possible_in(&self, column: usize) -> &str {
        self.points_possible()
            .map_or("", |row| self.rows[row].value(column))
    }
}

fn position(header: &Row, title: &str) -> Option<usize> {
    let title = squashed(title);
    (0..header.cells.len()).find(|&column| squashed(header.value(column)) == title)
}

impl Format {
    fn of(header: &Row) -> Self {
        let has = |title| position(header, title).is_some();
        let has_points = |cell: &table::Cell| squashed(&cell.value).contains("totalpts");
        if has("Identifier") && (has("Grade") || has("Full name")) {
            Self::Moodle
        } else if has("End-of-Line Indicator") || has("OrgDefinedId") {
            Self::Brightspace
        } else if has("ID")
            && (has("Student") || header.value(0) == "LastName")
            && (has("Section") || has("SIS User ID") || has("SIS Login ID"))
        {
            Self::Canvas
        } else if has("Username") && (has("Last Access") || header.cells.iter().any(has_points)) {
            Self::Blackboard
        } else {
            Self::Plain
        }
    }

    fn role(self, title: &str) -> Option<Role> {
        Some(match (self, &*squashed(title)) {
            (Self::Canvas, "id") | (Self::Moodle, "identifier") => Role::SiteId,
            (_, "id" | "idnumber" | "orgdefinedid" | "sid" | "sisuserid" | "studentid") => Role::Id,
            (_, "email" | "emailaddress" | "sisloginid" | "username") => Role::Id,
            // GitHub Classroom's.
            (_, "identifier" | "githubusername") => Role::Id,
            (_, "fullname" | "name" | "student" | "studentname") => Role::Name,
            (_, "firstname") => Role::FirstName,
            (_, "lastname" | "surname") => Role::LastName,
            (_, "group" | "groupname" | "team" | "teamname") => Role::Team,
            _ => return None,
        })
    }
}
