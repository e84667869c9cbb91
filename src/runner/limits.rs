//! What one input may cost, and the ways in which it can fail.

use std::io;
use std::time::Duration;

pub const MIB: u64 = 1 << 20;

/// What one input may cost. The defaults are far above any real shader.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The size of the input, in MiB.
    pub size_mib: u64,
    /// The time from handing the input over to having the output.
    pub time: Duration,
    /// The worker's resident memory, in MiB.
    pub memory_mib: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { size_mib: 256, time: Duration::from_secs(60), memory_mib: 2048 }
    }
}

impl Limits {
    /// Refuses an input of `bytes` that is too large, so that a caller need not read it first.
    pub fn check_size(&self, bytes: u64) -> Result<(), Failure> {
        if bytes.div_ceil(MIB) > self.size_mib {
            return Err(Failure::TooLarge { limit_mib: self.size_mib });
        }
        Ok(())
    }
}

/// Why an input gave no output. The [`Worker`](super::Worker) stays usable.
#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Failure {
    /// No pass serves the shader.
    #[error("{0}")]
    NotApplicable(String),
    /// The pipeline returned any other [`Error`](crate::Error), with this message.
    #[error("{0}")]
    Rejected(String),
    /// The validator found faults.
    #[error("{}", crate::error::list_faults(.0))]
    Invalid(Vec<crate::Diagnostic>),
    /// The input is past [`Limits::size_mib`].
    #[error("larger than the size limit of {limit_mib} MiB")]
    TooLarge {
        /// The limit in force.
        limit_mib: u64,
    },
    /// The input took longer than [`Limits::time`].
    #[error("not finished within the time limit of {0:?}")]
    TimedOut(Duration),
    /// The input needed more than [`Limits::memory_mib`].
    #[error("needs more than the memory limit of {limit_mib} MiB; the file may be damaged")]
    OutOfMemory {
        /// The limit in force.
        limit_mib: u64,
    },
    /// The worker process died; this says how, with its last words.
    #[error(
        "the file is probably damaged or nested too deeply: it crashed its worker ({0}); \
         if Microsoft's validator accepts it, this is a bug in dxil-opt"
    )]
    Crashed(String),
    /// The worker process could not be started.
    #[error("cannot start a worker process: {0}")]
    Start(io::Error),
    /// Rust code in the worker panicked, at this place and with this message.
    #[error("internal error: {0}; this is a bug in dxil-opt or in a pass, so please report it")]
    Panicked(String),
}

impl Failure {
    /// Its kind, as the name of a [`Diagnostic`](crate::Diagnostic).
    pub fn name(&self) -> &'static str {
        self.into()
    }
}
