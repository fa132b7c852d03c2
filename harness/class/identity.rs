//! Which team of one run is which of another.
//!
//! A name is not enough. A missing student has the roster's and then the download's, and a
//! namesake who hands in later gives both a number.

use std::collections::{HashMap, HashSet};

use super::results::Team;

/// What a team is known by, from the surest. An empty one says nothing.
const MARKS: [fn(&Team) -> String; 4] = [
    |team| team.id.clone().unwrap_or_default(),
    |team| listed(team.submitters.iter().map(|submitter| &submitter.id)),
    |team| team.name.clone(),
    |team| listed(&team.members),
];

/// For each team `now` that was there `before`, its index there.
pub(super) fn earlier(before: &[Team], now: &[Team]) -> HashMap<usize, usize> {
    let mut pairs = HashMap::new();
    for mark in MARKS {
        let taken: HashSet<_> = pairs.values().copied().collect();
        let old = by_mark(before, mark, |index| !taken.contains(&index));
        let new = by_mark(now, mark, |index| !pairs.contains_key(&index));
        for (mark, new) in new {
            if let ([new], Some([old])) = (&new[..], old.get(&mark).map(Vec::as_slice))
                && !are_namesakes(&before[*old], &now[*new])
            {
                pairs.insert(*new, *old);
            }
        }
    }
    pairs
}

/// Whether one source of ids, a site or the roster, says that these are two people.
fn are_namesakes(one: &Team, other: &Team) -> bool {
    one.site == other.site && one.id.is_some() && other.id.is_some() && one.id != other.id
}

fn by_mark(
    teams: &[Team],
    mark: fn(&Team) -> String,
    is_free: impl Fn(usize) -> bool,
) -> HashMap<String, Vec<usize>> {
    let mut marked = HashMap::<_, Vec<_>>::new();
    for index in (0..teams.len()).filter(|&index| is_free(index)) {
        marked.entry(mark(&teams[index])).or_default().push(index);
    }
    marked.remove("");
    marked
}

fn listed<'a>(texts: impl IntoIterator<Item = &'a String>) -> String {
    let mut texts: Vec<_> = texts.into_iter().map(String::as_str).collect();
    texts.retain(|text| !text.is_empty());
    texts.sort_unstable();
    texts.join("\n")
}
