//! The typed view of a module.
