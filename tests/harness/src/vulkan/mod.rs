//! One draw or dispatch on lavapipe. All of the harness's `unsafe` is here.
//!
//! No Vulkan object is ever destroyed: the process ends after its draw or dispatch. So every handle
//! is valid wherever it is used, which each `SAFETY` comment below takes as given.

mod commands;
mod descriptors;
mod device;
mod memory;
mod pipeline;
mod rays;
mod scene;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use dxil_spirv::ShaderStage;

use self::descriptors::Descriptors;
use self::device::Gpu;
use self::memory::Allocation;
use crate::arguments::Launch;
use crate::register::Register;
use crate::resource::Resource;
use crate::translate::Program;

type Allocations = BTreeMap<Register, Allocation>;

/// Runs `program` and returns the resources as it left them.
pub fn run(
    program: &Program,
    resources: BTreeMap<Register, Resource>,
    launch: &Launch,
) -> Result<BTreeMap<Register, Resource>> {
    let gpu = Gpu::open()?;
    let mut allocations = Allocations::new();
    for (register, resource) in resources {
        let allocation = Allocation::new(&gpu, &resource, !program.has(ShaderStage::AnyHit));
        allocations
            .insert(register, allocation.with_context(|| format!("cannot bind {register}"))?);
    }

    let descriptors = Descriptors::new(&gpu, program, &allocations, launch.linear)?;
    commands::submit(&gpu, program, &descriptors, &allocations, launch)?;
    Ok(allocations.iter().map(|(&register, allocation)| (register, allocation.read())).collect())
}
