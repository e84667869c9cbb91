//! Functions exported to C: the `opt` plugin's entry point, or else the C API.
#![allow(unsafe_code)]

#[cfg(not(feature = "plugin"))]
mod c_api;
#[cfg(not(feature = "plugin"))]
mod decode;
#[cfg(feature = "plugin")]
mod plugin;

use std::panic::{self, AssertUnwindSafe};

use crate::{Error, Result};

/// Turns a panic into an error, since unwinding into C aborts the host.
fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Error::Refused(format!("internal error: {message}")))
    })
}
