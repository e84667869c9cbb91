//! Knows the code of other passes in a container, where it is no longer marked as added.
//!
//! The only numbers that they compute are a pixel's coordinates, which go to their buffers alone.

use inkwell::values::InstructionOpcode::FPToUI;
use rustc_hash::FxHashSet;

use crate::Result;
use crate::dxil::resources::Resource;
use crate::dxil::{Call, Op, Shader};
use crate::llvm::{Effects, Value};

const BUFFERS: [&str; 2] = ["PIX_CountUAV", "DxilOptLog"];
/// For shaders without reflection: the passes' default spaces start here.
const FIRST_SPACE: u32 = 65000;

/// The loads of inputs that other passes added.
pub fn loads<'ctx>(shader: &mut Shader<'ctx>) -> Result<FxHashSet<Value<'ctx>>> {
    let loads = shader.calls_to(Op::LoadInput).map(Call::value);
    let suspects: Vec<_> = loads.filter_map(|load| Some((load, buffers_reached(load)?))).collect();
    if suspects.is_empty() {
        return Ok(FxHashSet::default());
    }
    let map = shader.named_resource_map()?;
    let is_ours = |buffer: &Resource<'_>| match &buffer.name[..] {
        "" => buffer.binding.is_some_and(|binding| binding.space >= FIRST_SPACE),
        name => BUFFERS.iter().any(|ours| name.starts_with(ours)),
    };
    let is_added =
        |handles: &[Value<'ctx>]| handles.iter().all(|&it| map.resources_of(it).any(is_ours));
    Ok(suspects.into_iter().filter(|(_, handles)| is_added(handles)).map(|it| it.0).collect())
}

/// The handles of the writes that `load` feeds, if it becomes an integer and feeds no other call.
fn buffers_reached(load: Value<'_>) -> Option<Vec<Value<'_>>> {
    let mut pending = load.users();
    if !matches!(pending[..], [only] if only.opcode() == Some(FPToUI)) {
        return None;
    }
    let (mut seen, mut handles) = (FxHashSet::default(), Vec::new());
    while let Some(value) = pending.pop() {
        match Call::of(value) {
            Some(call) if call.op().effects() == Effects::Writes => {
                handles.push(call.arguments().next()?)
            }
            Some(_) => return None,
            None if seen.insert(value) => pending.extend(value.users()),
            None => {}
        }
    }
    (!handles.is_empty()).then_some(handles)
}
