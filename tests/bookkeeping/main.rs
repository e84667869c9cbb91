//! What the pipeline derives from a module, compared with what DXC derived from it.

mod derived;
#[path = "../support/mod.rs"]
mod support;
