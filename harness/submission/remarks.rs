//! What collecting has to say of a submission.

/// Why a submission, which could be read, holds no work on this assignment.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Absence(pub String);

/// What is said of a submission while it is collected.
pub(super) struct Remarks {
    /// For the team.
    pub notes: Vec<String>,
    /// For the staff.
    pub flags: Vec<String>,
}
