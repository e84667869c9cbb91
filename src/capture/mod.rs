//! What instrumented shaders write: each buffer's layout, defined once, and its decoder.

pub mod pixel_hits;
