//! The buffer of the `pixel-hit` pass.

mod layout;

pub use layout::{Layout, MAX_PIXELS};
