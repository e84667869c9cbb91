//! What a worker and its parent say to each other.
//!
//! A frame is a marker, a line of JSON and a payload. The worker's standard output and error share
//! one pipe, so whatever LLVM or a pass prints arrives between frames, with the input that caused it.

use std::io::{self, BufRead, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::analysis::Reflection;
use crate::capture::mesh::Interface;
use crate::capture::nans::Site;
use crate::{Diagnostic, Report, Settings};

/// The first argument of a worker process. Its second is [`VERSION`].
pub const WORKER_FLAG: &str = "--dxil-opt-worker";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

const MARKER: &[u8] = b"\x01dxil-opt\0";

/// The first frame that a worker gets. Every later one has some [`Order`]s, and their inputs as
/// its payload. Each order is answered by a frame of its own.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub pipeline: String,
    pub settings: Settings,
}

impl Setup {
    pub fn new(pipeline: &str, settings: &Settings) -> Self {
        Self { pipeline: pipeline.to_owned(), settings: settings.clone() }
    }
}

/// What to do with some inputs.
#[derive(Clone, Serialize, Deserialize)]
pub enum Request {
    Run,
    RunOnState {
        names: Vec<String>,
    },
    /// Only a pipeline state has names.
    Permutation {
        index: usize,
        names: Option<Vec<String>>,
    },
    MeshInterface {
        entry: Option<String>,
    },
    NanSites,
    Reflection,
}

/// A request, with the length of each of its inputs.
pub type Order = (Request, Vec<usize>);

/// A request, with its inputs.
pub type Work<'a> = (Request, Vec<&'a [u8]>);

#[derive(Serialize, Deserialize)]
pub enum Answer {
    /// A report on each input, and the length of its output in the frame's payload.
    Outputs(Vec<(Report, usize)>),
    MeshInterface(Interface),
    NanSites(Vec<Site>),
    Reflection(Box<Reflection>),
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub resident_bytes: u64,
    pub progress: Progress,
}

#[derive(Serialize, Deserialize)]
pub enum Progress {
    Busy,
    Done(Answer),
    NotApplicable(String),
    Rejected(String),
    Invalid(Vec<Diagnostic>),
    /// The worker's last frame.
    Panicked(String),
}

pub fn send(pipe: &mut impl Write, message: &impl Serialize, payload: &[u8]) -> io::Result<()> {
    let mut frame = MARKER.to_vec();
    serde_json::to_writer(&mut frame, &(message, payload.len()))?;
    frame.push(b'\n');
    frame.extend_from_slice(payload);
    pipe.write_all(&frame)?;
    pipe.flush()
}

/// The next frame's message and payload. What precedes the frame is appended to `printed`.
pub fn receive<T: DeserializeOwned>(
    pipe: &mut impl BufRead,
    printed: &mut Vec<u8>,
) -> io::Result<(T, Vec<u8>)> {
    while !printed.ends_with(MARKER) {
        if pipe.read_until(0, printed)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    printed.truncate(printed.len() - MARKER.len());

    let mut line = Vec::new();
    pipe.read_until(b'\n', &mut line)?;
    let (message, length): (T, u64) = serde_json::from_slice(&line)?;
    let mut payload = Vec::new();
    if pipe.take(length).read_to_end(&mut payload)? as u64 != length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok((message, payload))
}
