//! What a pass says of its work.

/// Whether a pass edited the shader. If none did, the output is the input, byte for byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[must_use]
pub enum Outcome {
    /// The module and its root signatures are as they were.
    Unchanged,
    /// Something was edited.
    Changed,
}

impl Outcome {
    /// [`Self::Changed`] if `is_changed` holds.
    pub fn changed_if(is_changed: bool) -> Self {
        if is_changed { Self::Changed } else { Self::Unchanged }
    }
}
