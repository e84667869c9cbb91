//! `dxil_opt_permute` and its relatives.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ops::ControlFlow;
use std::ptr;

use serde::Serialize;

use super::{Code, NamedInput, RunResult, c_string, call, named_inputs, required};
use crate::{Permutation, Permuted, Pipeline, Settings};

/// `dxil_opt_progress`.
type Callback = unsafe extern "C" fn(user: *mut c_void, done: usize, total: usize) -> c_int;

struct Progress(Option<Callback>, *mut c_void);

// SAFETY: the header says that the callback comes from another thread, while the caller waits.
unsafe impl Send for Progress {}

impl Progress {
    fn tell(&self, done: usize, total: usize) -> ControlFlow<()> {
        // SAFETY: the header requires a function that takes the pointer which came with it.
        match self.0.map_or(0, |callback| unsafe { callback(self.1, done, total) }) {
            0 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    }
}

#[derive(Serialize)]
struct Description {
    #[serde(flatten)]
    permutation: Permutation,
    identical_to: Option<usize>,
}

fn json(value: &impl Serialize) -> Option<CString> {
    serde_json::to_string(value).ok().and_then(c_string)
}

/// It has the error of the first that failed, if any did.
fn gather<T>(all: Vec<Permuted<T>>, convert: fn(T) -> RunResult) -> RunResult {
    let (mut outputs, mut descriptions) = (Vec::new(), Vec::new());
    for Permuted { permutation, result, identical_to } in all {
        let description = Description { permutation, identical_to };
        let own = result.map_or_else(RunResult::from, convert);
        outputs.push(RunResult { permutation: json(&description), ..own });
        descriptions.push(description);
    }
    let failed = outputs.iter().find(|it| it.error.is_some());
    let decisive = failed.or(outputs.iter().find(|it| matches!(it.code, Code::Changed)));
    let code = decisive.map_or(Code::Unchanged, |it| it.code);
    let lines = Vec::from_iter(outputs.iter().map(|it| it.manifest.to_bytes())).concat();
    RunResult {
        report: json(&descriptions),
        error: failed.and_then(|it| it.error.clone()),
        manifest: CString::new(lines).unwrap_or_default(),
        outputs,
        ..RunResult::empty(code)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dxil_opt_permute(
    input: *const u8,
    input_size: usize,
    pipeline: *const c_char,
    settings: *const c_char,
    callback: Option<Callback>,
    user: *mut c_void,
) -> Box<RunResult> {
    // SAFETY: the header requires that `input` has `input_size` bytes.
    let (input, progress) = (unsafe { required(input, input_size) }, Progress(callback, user));
    let work = move |pipeline: &Pipeline, settings: &Settings| {
        let all = pipeline.permute(input?, settings, |done, total| progress.tell(done, total))?;
        Ok(gather(all, RunResult::from))
    };
    // SAFETY: the header requires terminated strings.
    unsafe { call(pipeline, settings, work) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dxil_opt_permute_state(
    inputs: *const NamedInput,
    count: usize,
    pipeline: *const c_char,
    settings: *const c_char,
    callback: Option<Callback>,
    user: *mut c_void,
) -> Box<RunResult> {
    // SAFETY: the header requires `count` inputs.
    let (inputs, progress) = (unsafe { named_inputs(inputs, count) }, Progress(callback, user));
    let work = move |pipeline: &Pipeline, settings: &Settings| {
        let inputs = inputs?;
        let named: Vec<_> = inputs.iter().map(|(name, bytes)| (name.as_str(), *bytes)).collect();
        let all = pipeline.permute_state(&named, settings, |done, all| progress.tell(done, all))?;
        Ok(gather(all, RunResult::of_state))
    };
    // SAFETY: the header requires terminated strings.
    unsafe { call(pipeline, settings, work) }
}

#[unsafe(no_mangle)]
extern "C" fn dxil_opt_result_permutation(result: &RunResult) -> *const c_char {
    result.permutation.as_deref().map_or(ptr::null(), CStr::as_ptr)
}
