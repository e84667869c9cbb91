//! The resource behind a handle, as far as the validator follows it.
//!
//! That is less far than [`ResourceMap`](crate::analysis::ResourceMap) does, and the flags
//! must match the validator's: it takes the first operand of a merge, and loses track of a
//! library's arrays.

use std::iter;

use inkwell::values::InstructionOpcode;
use rustc_hash::FxHashMap;

use crate::analysis::{Inventory, ShaderFlags};
use crate::dxil::resources::{Resource, ResourceClass, ResourceType};
use crate::dxil::{Call, Operands};
use crate::llvm::Value;

/// The declared UAVs, by each thing that a handle can be made from.
#[derive(Default)]
pub struct Uavs<'a, 'ctx> {
    by_id: FxHashMap<u32, &'a Resource<'ctx>>,
    by_global: FxHashMap<Value<'ctx>, &'a Resource<'ctx>>,
    by_binding: FxHashMap<[u32; 4], &'a Resource<'ctx>>,
}

impl<'a, 'ctx> Uavs<'a, 'ctx> {
    pub fn of(inventory: &'a Inventory<'ctx>) -> Self {
        let mut uavs = Self::default();
        for (uav, [space, lower_bound, upper_bound]) in inventory.bindings() {
            if uav.ty.class == ResourceClass::Uav {
                uavs.by_id.insert(uav.id, uav);
                uavs.by_global.extend(uav.symbol.map(|symbol| (symbol.base_pointer(), uav)));
                uavs.by_binding.insert([lower_bound, upper_bound, space, uav.ty.class as u32], uav);
            }
        }
        uavs
    }

    /// The type of the UAV that `handle` is, if it is one.
    pub fn type_of(&self, handle: Value<'ctx>) -> Option<ResourceType> {
        let call = Call::of(first_source(handle))?;
        let ty = match call.operands() {
            Operands::AnnotateHandle { .. } => ResourceType::annotated_by(call).ok()?,
            Operands::CreateHandle { resourceClass, rangeId, .. }
                if resourceClass.get().as_u32()? == ResourceClass::Uav as u32 =>
            {
                self.by_id.get(&first_source(rangeId.get()).as_u32()?)?.ty
            }
            Operands::CreateHandleForLib { .. } => self.loaded_by(call)?.ty,
            _ => return None,
        };
        (ty.class == ResourceClass::Uav).then_some(ty)
    }

    /// The declared UAV that an annotated handle is.
    pub fn annotated(&self, handle: Value<'ctx>) -> Option<&'a Resource<'ctx>> {
        let Operands::AnnotateHandle { res, .. } = Call::of(first_source(handle))?.operands()
        else {
            return None;
        };
        let call = Call::of(res.get())?;
        match call.operands() {
            Operands::CreateHandleFromBinding { bind, .. } => {
                let binding: [u32; 4] = bind.get().as_integers()?.try_into().ok()?;
                self.by_binding.get(&binding).copied()
            }
            Operands::CreateHandleForLib { .. } => self.loaded_by(call),
            _ => None,
        }
    }

    fn loaded_by(&self, call: Call<'ctx>) -> Option<&'a Resource<'ctx>> {
        let load = call
            .arguments()
            .next()
            .filter(|load| load.opcode() == Some(InstructionOpcode::Load))?;
        self.by_global.get(&load.operand(0)?).copied()
    }
}

/// The flags that using a UAV sets.
pub fn flags(uav: &ResourceType) -> ShaderFlags {
    ShaderFlags::RESOURCES_DO_NOT_ALIAS
        | ShaderFlags::WRITABLE_MSAA.when(uav.kind.is_multisampled())
}

fn first_source(value: Value<'_>) -> Value<'_> {
    // A phi may come first from itself.
    const MAX_STEPS: usize = 256;
    let sources = iter::successors(Some(value), |value| match value.opcode()? {
        InstructionOpcode::Phi => value.operand(0),
        InstructionOpcode::Select => value.operand(1),
        _ => None,
    });
    sources.take(MAX_STEPS).last().unwrap_or(value)
}
