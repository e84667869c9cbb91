//! The functions that `include/dxil_opt.h` declares and documents.

use std::ffi::{CStr, CString, c_char};
use std::{ptr, slice};

use super::catch_panic;
use crate::{Error, Output, Pipeline, Result, Settings, Status};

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

/// `dxil_opt_result`.
struct RunResult {
    code: Code,
    bytes: Vec<u8>,
    report: Option<CString>,
    error: Option<CString>,
}

impl From<Result<Output>> for RunResult {
    fn from(result: Result<Output>) -> Self {
        let code = match &result {
            Ok(output) if output.report.status == Status::Changed => Code::Changed,
            Ok(_) => Code::Unchanged,
            Err(Error::NotApplicable(_)) => Code::NotApplicable,
            Err(Error::Pipeline(_)) => Code::WrongCall,
            Err(_) => Code::Failed,
        };
        let c_string = |text: String| CString::new(text.replace('\0', "\\0")).ok();
        match result {
            Ok(Output { bytes, report }) => {
                let report = serde_json::to_string(&report).ok().and_then(c_string);
                Self { code, bytes, report, error: None }
            }
            Err(error) => {
                Self { code, bytes: Vec::new(), report: None, error: c_string(error.to_string()) }
            }
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dxil_opt_run(
    input: *const u8,
    input_size: usize,
    pipeline: *const c_char,
    settings: *const c_char,
) -> Box<RunResult> {
    // SAFETY: the header requires that `input` has `input_size` bytes.
    let input = (!input.is_null()).then(|| unsafe { slice::from_raw_parts(input, input_size) });
    let [pipeline, settings] = [pipeline, settings].map(|text| {
        // SAFETY: the header requires terminated strings.
        (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })
    });
    Box::new(catch_panic(|| run(input, pipeline, settings)).into())
}

fn run(input: Option<&[u8]>, pipeline: Option<&CStr>, settings: Option<&CStr>) -> Result<Output> {
    let (Some(input), Some(pipeline)) = (input, pipeline) else {
        return Err(Error::Pipeline("the input and the pipeline must not be null".into()));
    };
    let settings: Settings = serde_json::from_slice(settings.unwrap_or(c"{}").to_bytes())
        .map_err(|error| Error::Pipeline(format!("cannot read the settings: {error}")))?;
    Pipeline::parse(&pipeline.to_string_lossy())?.run(input, &settings)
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
