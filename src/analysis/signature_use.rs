//! Which columns of each signature element the code accesses, and which with a variable row.

use super::Inventory;
use crate::dxil::{Call, EntryPoint, Op, SignatureElement, Stage};
use crate::llvm::Value;

/// The entry point with the masks that its module should record.
pub fn recorded<'ctx>(declared: &EntryPoint<'ctx>, inventory: &Inventory<'_>) -> EntryPoint<'ctx> {
    let masks: Vec<_> = declared.elements().map(|e| (e.usage_mask, e.dynamic_mask)).collect();
    let is_library = inventory.model.is_library();
    // The linker fills in a library's masks, so there they can only shrink.
    if is_library && masks.iter().all(|&masks| masks == (0, 0)) {
        return declared.clone();
    }
    let mut entry = measured(declared);
    for (element, (usage_mask, dynamic_mask)) in elements(&mut entry).zip(masks) {
        if is_library || inventory.validator < (1, 5) {
            element.usage_mask &= usage_mask;
        }
        if is_library {
            element.dynamic_mask &= dynamic_mask;
        }
    }
    entry
}

/// The entry point with the masks that follow from its code alone.
pub fn measured<'ctx>(declared: &EntryPoint<'ctx>) -> EntryPoint<'ctx> {
    let mut entry = declared.clone();
    elements(&mut entry).for_each(|element| (element.usage_mask, element.dynamic_mask) = (0, 0));
    for call in declared.calls() {
        let signature = match call.op() {
            Op::LoadInput => &mut entry.inputs,
            Op::StoreOutput | Op::StoreVertexOutput => &mut entry.outputs,
            Op::LoadPatchConstant | Op::StorePatchConstant | Op::StorePrimitiveOutput => {
                &mut entry.patch_constants
            }
            _ => continue,
        };
        mark(signature, call);
    }
    entry
}

fn mark(signature: &mut [SignatureElement], access: Call<'_>) -> Option<()> {
    let SignatureAccess { element, row, column } = SignatureAccess::of(access)?;
    let element = signature.iter_mut().find(|candidate| candidate.id == element)?;
    let bit = 1u32.checked_shl(column)?;
    element.usage_mask |= bit;
    element.dynamic_mask |= if row.is_none() { bit } else { 0 };
    Some(())
}

/// One of an entry point's three signatures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signature {
    Inputs,
    Outputs,
    /// Or a mesh shader's per-primitive outputs.
    PatchConstants,
}

impl Signature {
    /// The signature that an operation of `stage` accesses, and whether it reads it.
    pub fn accessed_by(op: Op, stage: Stage) -> Option<(Self, bool)> {
        use Op::*;
        Some(match op {
            LoadOutputControlPoint if stage == Stage::Hull => (Self::Outputs, true),
            LoadInput | LoadOutputControlPoint | AttributeAtVertex => (Self::Inputs, true),
            EvalSnapped | EvalSampleIndex | EvalCentroid => (Self::Inputs, true),
            StoreOutput | StoreVertexOutput => (Self::Outputs, false),
            LoadPatchConstant => (Self::PatchConstants, true),
            StorePatchConstant | StorePrimitiveOutput => (Self::PatchConstants, false),
            _ => return None,
        })
    }

    pub fn of<'a>(self, entry: &'a mut EntryPoint<'_>) -> &'a mut Vec<SignatureElement> {
        match self {
            Self::Inputs => &mut entry.inputs,
            Self::Outputs => &mut entry.outputs,
            Self::PatchConstants => &mut entry.patch_constants,
        }
    }
}

/// The operands with which every load, store and evaluation of a signature element starts.
pub struct SignatureAccess {
    pub element: u32,
    /// `None` if it is variable.
    pub row: Option<u32>,
    pub column: u32,
}

impl SignatureAccess {
    pub fn of(call: Call<'_>) -> Option<Self> {
        let mut constants = call.arguments().map(Value::as_u32);
        Some(Self {
            element: constants.next()??,
            row: constants.next()?,
            column: constants.next()??,
        })
    }
}

fn elements<'a>(entry: &'a mut EntryPoint<'_>) -> impl Iterator<Item = &'a mut SignatureElement> {
    entry.inputs.iter_mut().chain(&mut entry.outputs).chain(&mut entry.patch_constants)
}
