//! Connects a mesh shader's outputs to the pixel shader's inputs.
//!
//! Direct3D matches these two stages by semantic, and all others by row. Vulkan also wants the
//! pixel shader to say which inputs are per primitive, which only the mesh shader knows.

use std::collections::HashMap;
use std::ffi::CStr;

use dxil_spirv::Converter;
use dxil_spirv::binding::{VulkanShaderStageIo, VulkanShaderStageIoFlags};
use spirv::{Decoration, Op};

use crate::instruction;

/// Makes `pixel` read each input from where the translated mesh shader writes it.
pub fn link(mesh: &[u32], pixel: &mut Converter) {
    let outputs = outputs(mesh);
    pixel.set_stage_input_remapper(move |input| {
        // This is how the translator names a variable.
        let name = match input.semantic_index {
            0 => input.semantic.clone(),
            index => format!("{}_{index}", input.semantic),
        };
        let output = outputs.get(&name.to_ascii_uppercase());
        if output.is_none() {
            eprintln!("the mesh shader has no output {name}");
        }
        output.copied()
    });
}

/// The variables that have a location, by their name in upper case.
fn outputs(spirv: &[u32]) -> HashMap<String, VulkanShaderStageIo> {
    let output = |operands: &[u32]| {
        let (&id, name) = operands.split_first()?;
        let name = CStr::from_bytes_until_nul(bytemuck::cast_slice(name)).ok()?.to_str().ok()?;
        let decoration = |kind: Decoration| {
            instruction::find(spirv, Op::Decorate)
                .find_map(|words| words.strip_prefix(&[id, kind as u32]))
        };
        let io = VulkanShaderStageIo {
            location: decoration(Decoration::Location)?[0],
            component: decoration(Decoration::Component).map_or(0, |operands| operands[0]),
            flags: match decoration(Decoration::PerPrimitiveEXT) {
                Some(_) => VulkanShaderStageIoFlags::PerPrimitive,
                None => VulkanShaderStageIoFlags::None,
            },
        };
        Some((name.to_ascii_uppercase(), io))
    };
    instruction::find(spirv, Op::Name).filter_map(output).collect()
}
