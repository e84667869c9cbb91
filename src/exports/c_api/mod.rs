//! The functions that `include/dxil_opt.h` declares and documents.

mod permutations;

use std::ffi::{CStr, CString, c_char};
use std::{ptr, slice, thread};

use super::catch_panic;
use super::decode::decode_log;
use crate::llvm::STACK_BYTES;
use crate::{Error, Output, Pipeline, Report, Result, Settings, Status};

/// `dxil_opt_status`.
#[repr(C)]
#[derive(Clone, Copy)]
enum Code {
    Changed = 1,
    Unchanged = 0,
    Failed = -1,
    NotApplicable = -2,
    WrongCall = -3,
}

/// `dxil_opt_input`.
#[repr(C)]
struct NamedInput {
    name: *const c_char,
    data: *const u8,
    size: usize,
}

/// `dxil_opt_result`.
struct RunResult {
    code: Code,
    bytes: Vec<u8>,
    report: Option<CString>,
    error: Option<CString>,
    faults: Option<CString>,
    manifest: CString,
    /// Which permutation it is, if any.
    permutation: Option<CString>,
    /// One for each input of a pipeline state, or for each permutation.
    outputs: Vec<RunResult>,
}

impl RunResult {
    fn empty(code: Code) -> Self {
        Self {
            code,
            bytes: Vec::new(),
            report: None,
            error: None,
            faults: None,
            manifest: CString::default(),
            permutation: None,
            outputs: Vec::new(),
        }
    }

    fn of_state(outputs: Vec<Output>) -> Self {
        let is_changed = outputs.iter().any(|output| output.report.status == Status::Changed);
        let reports: Vec<_> = outputs.iter().map(|output| &output.report).collect();
        Self {
            report: serde_json::to_string(&reports).ok().and_then(c_string),
            manifest: manifest(reports),
            outputs: outputs.into_iter().map(Self::from).collect(),
            ..Self::empty(if is_changed { Code::Changed } else { Code::Unchanged })
        }
    }
}

impl From<Output> for RunResult {
    fn from(Output { bytes, report }: Output) -> Self {
        let code = if report.status == Status::Changed { Code::Changed } else { Code::Unchanged };
        let manifest = manifest([&report]);
        let report = serde_json::to_string(&report).ok().and_then(c_string);
        Self { bytes, report, manifest, ..Self::empty(code) }
    }
}

impl From<Error> for RunResult {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::NotApplicable(_) => Code::NotApplicable,
            Error::Pipeline(_) => Code::WrongCall,
            _ => Code::Failed,
        };
        let faults = match &error {
            Error::Invalid(faults) => serde_json::to_string(faults).ok().and_then(c_string),
            _ => None,
        };
        Self { error: c_string(error.to_string()), faults, ..Self::empty(code) }
    }
}

fn manifest<'a>(reports: impl IntoIterator<Item = &'a Report>) -> CString {
    let mut lines = Vec::new();
    // Writing to memory cannot fail, and JSON has no zero byte.
    reports.into_iter().flat_map(|it| &it.manifest).for_each(|it| _ = it.write_line(&mut lines));
    CString::new(lines).unwrap_or_default()
}

fn c_string(text: String) -> Option<CString> {
    CString::new(text.replace('\0', "\\0")).ok()
}

/// # Safety
/// `text` is null, or a terminated string that lasts for `'a`.
unsafe fn text<'a>(text: *const c_char) -> Option<&'a CStr> {
    // SAFETY: the caller's promise.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })
}

/// # Safety
/// `start` is null, or points at `count` items that last for `'a`.
unsafe fn required<'a, T>(start: *const T, count: usize) -> Result<&'a [T]> {
    // SAFETY: the caller's promise.
    (!start.is_null()).then(|| unsafe { slice::from_raw_parts(start, count) }).ok_or_else(null)
}

/// # Safety
/// `inputs` is null, or points at `count` items. Each has a name that is null or terminated, and
/// `size` bytes of data that last for `'a`.
unsafe fn named_inputs<'a>(
    inputs: *const NamedInput,
    count: usize,
) -> Result<Vec<(String, &'a [u8])>> {
    let read = |(index, input): (usize, &NamedInput)| {
        // SAFETY: the caller's promise.
        let (name, bytes) = unsafe { (text(input.name), required(input.data, input.size)?) };
        Ok((name.map_or(format!("input {index}"), |name| name.to_string_lossy().into()), bytes))
    };
    // SAFETY: the caller's promise.
    unsafe { required(inputs, count) }?.iter().enumerate().map(read).collect()
}

fn null() -> Error {
    Error::Pipeline("the input and the pipeline must not be null".into())
}

/// The caller's stack may be far too small for LLVM.
fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let thread = builder.spawn_scoped(scope, || catch_panic(work));
        let thread =
            thread.map_err(|error| Error::Refused(format!("cannot start a thread: {error}")))?;
        thread.join().expect("a panic is caught")
    })
}

/// Reads the pipeline and the settings, and turns whatever goes wrong in `work` into a result.
///
/// # Safety
/// Both are null or terminated strings.
unsafe fn call(
    pipeline: *const c_char,
    settings: *const c_char,
    work: impl FnOnce(&Pipeline, &Settings) -> Result<RunResult> + Send,
) -> Box<RunResult> {
    // SAFETY: the caller's promise.
    let (pipeline, settings) = unsafe { (text(pipeline), text(settings)) };
    let result = on_large_stack(|| {
        let pipeline = pipeline.ok_or_else(null)?.to_string_lossy();
        let settings = serde_json::from_slice(settings.unwrap_or(c"{}").to_bytes())
            .map_err(|error| Error::Pipeline(format!("cannot read the settings: {error}")))?;
        work(&Pipeline::parse(&pipeline)?, &settings)
    });
    Box::new(result.unwrap_or_else(RunResult::from))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dxil_opt_run(
    input: *const u8,
    input_size: usize,
    pipeline: *const c_char,
    settings: *const c_char,
) -> Box<RunResult> {
    // SAFETY: the header requires terminated strings, and that `input` has `input_size` bytes.
    unsafe {
        let input = required(input, input_size);
        call(pipeline, settings, |pipeline, settings| Ok(pipeline.run(input?, settings)?.into()))
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dxil_opt_run_state(
    inputs: *const NamedInput,
    count: usize,
    pipeline: *const c_char,
    settings: *const c_char,
) -> Box<RunResult> {
    // SAFETY: the header requires `count` inputs.
    let inputs = unsafe { named_inputs(inputs, count) };
    let work = |pipeline: &Pipeline, settings: &Settings| {
        let inputs = inputs?;
        let named: Vec<_> = inputs.iter().map(|(name, bytes)| (name.as_str(), *bytes)).collect();
        Ok(RunResult::of_state(pipeline.run_on_state(&named, settings)?))
    };
    // SAFETY: the header requires terminated strings.
    unsafe { call(pipeline, settings, work) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dxil_opt_validate(input: *const u8, input_size: usize) -> Box<RunResult> {
    let settings = cr#"{"validate": true, "emit": "nothing"}"#;
    // SAFETY: the header requires that `input` has `input_size` bytes.
    unsafe { dxil_opt_run(input, input_size, c"".as_ptr(), settings.as_ptr()) }
}

#[unsafe(no_mangle)]
extern "C" fn dxil_opt_result_faults(result: &RunResult) -> *const c_char {
    result.faults.as_deref().map_or(ptr::null(), CStr::as_ptr)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dxil_opt_decode_log(
    buffer: *const u8,
    buffer_size: usize,
    manifest: *const u8,
    manifest_size: usize,
    format: *const c_char,
) -> Box<RunResult> {
    // SAFETY: the header requires a terminated string, and that each pointer has its size.
    let (buffer, manifest, format) =
        unsafe { (required(buffer, buffer_size), required(manifest, manifest_size), text(format)) };
    let result = catch_panic(|| {
        let null = |_| Error::Pipeline("the buffer and the manifest must not be null".into());
        let format = format.unwrap_or(c"json").to_string_lossy();
        let log = decode_log(buffer.map_err(null)?, manifest.map_err(null)?, &format)?;
        let empty = match log.errors {
            Some(errors) => Error::Parse(errors).into(),
            None => {
                RunResult::empty(if log.has_findings { Code::Changed } else { Code::Unchanged })
            }
        };
        Ok(RunResult { bytes: log.document, ..empty })
    });
    Box::new(result.unwrap_or_else(RunResult::from))
}

#[unsafe(no_mangle)]
extern "C" fn dxil_opt_result_manifest(result: &RunResult) -> *const c_char {
    result.manifest.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn dxil_opt_result_output(result: &RunResult, index: usize) -> Option<&RunResult> {
    result.outputs.get(index)
}

#[unsafe(no_mangle)]
extern "C" fn dxil_opt_result_status(result: &RunResult) -> Code {
    result.code
}

#[unsafe(no_mangle)]
extern "C" fn dxil_opt_result_data(result: &RunResult) -> *const u8 {
    result.bytes.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn dxil_opt_result_size(result: &RunResult) -> usize {
    result.bytes.len()
}

#[unsafe(no_mangle)]
extern "C" fn dxil_opt_result_report(result: &RunResult) -> *const c_char {
    result.report.as_deref().map_or(ptr::null(), CStr::as_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn dxil_opt_result_error(result: &RunResult) -> *const c_char {
    result.error.as_deref().map_or(ptr::null(), CStr::as_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn dxil_opt_result_free(_result: Option<Box<RunResult>>) {}
