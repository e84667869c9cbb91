//! Shaders as `.ll` text.
