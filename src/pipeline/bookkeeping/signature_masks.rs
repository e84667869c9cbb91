//! Which columns of each signature element the code accesses, and which with a variable row.

use super::Inventory;
use crate::dxil::{Call, EntryPoint, Op, SignatureElement};
use crate::llvm;

/// Sets the masks of an entry point's signatures, as far as its module records them.
pub fn update(entry: &mut EntryPoint<'_>, inventory: &Inventory<'_>) {
    let declared: Vec<_> = elements(entry).map(|e| (e.usage_mask, e.dynamic_mask)).collect();
    let is_library = inventory.model.is_library();
    // The linker fills in a library's masks, so there they can only shrink.
    if is_library && declared.iter().all(|&masks| masks == (0, 0)) {
        return;
    }
    measure(entry);
    for (element, (usage_mask, dynamic_mask)) in elements(entry).zip(declared) {
        if is_library || inventory.validator < (1, 5) {
            element.usage_mask &= usage_mask;
        }
        if is_library || inventory.validator < (1, 1) {
            element.dynamic_mask &= dynamic_mask;
        }
    }
}

/// Sets the masks from the code alone.
pub fn measure(entry: &mut EntryPoint<'_>) {
    elements(entry).for_each(|element| (element.usage_mask, element.dynamic_mask) = (0, 0));
    for call in entry.functions().into_iter().flat_map(llvm::instructions).filter_map(Call::of) {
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
}

fn mark(signature: &mut [SignatureElement], access: Call<'_>) -> Option<()> {
    // Every access starts with the element, the row and the column.
    let mut constants = access.arguments().map(|argument| argument.as_u32());
    let (id, row, column) = (constants.next()??, constants.next()?, constants.next()??);
    let element = signature.iter_mut().find(|element| element.id == id)?;
    let bit = 1u32.checked_shl(column)?;
    element.usage_mask |= bit;
    element.dynamic_mask |= if row.is_none() { bit } else { 0 };
    Some(())
}

fn elements<'a>(entry: &'a mut EntryPoint<'_>) -> impl Iterator<Item = &'a mut SignatureElement> {
    entry.inputs.iter_mut().chain(&mut entry.outputs).chain(&mut entry.patch_constants)
}
