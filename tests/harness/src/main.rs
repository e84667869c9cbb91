//! Runs DXIL shaders without a GPU: `dxil-spirv` translates them and lavapipe executes them.
//!
//! | Module | Job |
//! |---|---|
//! | [`arguments`] | The command line |
//! | [`register`], [`resource`] | Where a buffer or texture is bound, and what it holds |
//! | [`signatures`] | Whether Direct3D would link the stages |
//! | [`shader_table`] | Which entry points of a library trace rays |
//! | [`translate`] | DXIL to SPIR-V, and the bindings that the result needs |
//! | [`linkage`], [`cull_flag`], [`instruction`] | What mesh shaders need besides |
//! | [`vulkan`] | One draw or dispatch; all `unsafe` |
//! | [`output`] | Results as files or text |
//!
//! A process runs one draw or dispatch, so a crash in the translator or the driver fails it alone.

mod arguments;
mod cull_flag;
mod instruction;
mod linkage;
mod output;
mod register;
mod resource;
mod shader_table;
mod signatures;
mod translate;
#[allow(unsafe_code)]
mod vulkan;

use anyhow::{Context, Result};
use clap::Parser;

use crate::arguments::Arguments;
use crate::register::Register;

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let program = translate::translate(&arguments.shaders, &arguments.entries)?;
    if let Some(folder) = &arguments.keep_spirv {
        output::write_spirv(&program, folder)?;
    }

    let results = vulkan::run(&program, arguments.resources(), &arguments.launch)?;

    let result = |register: &Register| {
        results.get(register).with_context(|| format!("nothing is bound to {register}"))
    };
    for request in &arguments.read {
        output::write(result(&request.key)?, &request.value)?;
    }
    for request in &arguments.print {
        output::print(result(&request.key)?, request.value);
    }
    Ok(())
}
