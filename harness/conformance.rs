//! Every fixture as a test of the references, or of `TESTFEST_PROGRAM`.

/// Public, so that `tests/trials.rs` can hold its trials against the files.
pub fn main() -> std::process::ExitCode {
    testfest::test_references(concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots").as_ref())
}
