//! Where a symbolic link leads, worked out without leaving the submission.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// As many links as Linux follows in one path.
const MOST_HOPS: usize = 40;

/// What `path` comes to within `root`, which need not exist yet. `None` if it leaves or loops.
pub(crate) fn resolve(root: &Path, path: &Path) -> Option<PathBuf> {
    let mut resolved = PathBuf::new();
    follow(root, &mut resolved, path, &mut 0)?;
    Some(resolved)
}

fn follow(root: &Path, resolved: &mut PathBuf, path: &Path, hops: &mut usize) -> Option<()> {
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => resolved.pop().then_some(())?,
            Component::Normal(name) => match fs::read_link(root.join(&*resolved).join(name)) {
                Ok(target) => {
                    *hops += 1;
                    (*hops <= MOST_HOPS).then_some(())?;
                    follow(root, resolved, &target, hops)?;
                }
                // What cannot be looked at, such as a path that is too long, may be a link.
                Err(error) if error.kind() == std::io::ErrorKind::InvalidFilename => return None,
                Err(_) => resolved.push(name),
            },
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(())
}

/// The target that takes a link at `link` to `target`, both given from the same root.
pub(crate) fn relative(link: &Path, target: &Path) -> PathBuf {
    let up = link.components().skip(1).map(|_| Component::ParentDir);
    let steps = [Component::CurDir].into_iter().chain(up);
    steps.chain(target.components()).collect()
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("05/board", Some("04/board"))]
    #[case("05/top/05/board/not-built-yet", Some("04/board/not-built-yet"))]
    #[case("absolute", None)]
    #[case("05/top/..", None)]
    #[case("05/looks-inside", None)]
    #[case("loop", None)]
    fn a_path_is_followed_link_by_link(#[case] path: &str, #[case] real: Option<&str>) {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("05")).unwrap();
        for (link, target) in [
            ("05/board", "../04/board"),
            ("05/top", ".."),
            ("05/looks-inside", "top/../secret"),
            ("absolute", "/etc"),
            ("loop", "loop"),
        ] {
            symlink(target, root.path().join(link)).unwrap();
        }
        assert_eq!(resolve(root.path(), path.as_ref()), real.map(PathBuf::from));
    }
}
