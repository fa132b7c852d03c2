//! The running program, which goes into the zip so that nothing is compiled there.

use std::env::{self, consts};
use std::fs;

use anyhow::{Context, Result, ensure};

/// Ubuntu 22.04, which is Gradescope's default image, has glibc 2.35.
const GLIBC_THERE: u32 = 35;
const REMEDY: &str =
    "publish with the static testfest for Linux on x86-64, from the wheel or the .tar.gz";

/// Its file, if that can run on Gradescope.
pub(super) fn own_file() -> Result<Vec<u8>> {
    let (system, processor) = (consts::OS, consts::ARCH);
    ensure!(
        (system, processor) == ("linux", "x86_64"),
        "this testfest is for {system} on {processor}, and cannot run on Gradescope: {REMEDY}"
    );
    let file = env::current_exe().and_then(fs::read);
    let file = file.context("cannot read the testfest program itself")?;
    if !cfg!(target_feature = "crt-static") {
        let needed = newest_glibc(&file);
        ensure!(
            needed <= GLIBC_THERE,
            "this testfest needs glibc 2.{needed}, and Gradescope's image has 2.{GLIBC_THERE}: {REMEDY}"
        );
    }
    Ok(file)
}

/// The highest N of the symbol versions `GLIBC_2.N` that a dynamically linked program names.
fn newest_glibc(file: &[u8]) -> u32 {
    const START: &[u8] = b"\0GLIBC_2.";
    let minor = |at: usize| {
        let mut parts = file[at + START.len()..].split(|byte| !byte.is_ascii_digit());
        str::from_utf8(parts.next()?).ok()?.parse().ok()
    };
    let minors = memchr::memmem::find_iter(file, START).filter_map(minor);
    minors.max().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_of_glibc_are_compared_as_numbers() {
        let names = ["", "2.2.5", "2.39", "2.4", "PRIVATE"].join("\0GLIBC_");
        assert_eq!(newest_glibc(names.as_bytes()), 39);
    }
}
