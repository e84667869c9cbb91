//! Safe wrappers over what inkwell lacks.
#![allow(unsafe_code)]

mod exports;
pub mod io;
pub mod optimizer;
