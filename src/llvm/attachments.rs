//! Lists the metadata that a module names, and that an instruction carries.

use std::iter;

use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMNamedMDNodeRef;

use super::{Metadata, ModuleRef, Value, shim};

impl ModuleRef<'_> {
    /// The name of each `!name`, in order.
    pub(crate) fn metadata_names(&self) -> Vec<String> {
        let present = |node: LLVMNamedMDNodeRef| (!node.is_null()).then_some(node);
        // SAFETY: the live module's list is walked to its null end, and each node owns its name.
        unsafe {
            let first = present(LLVMGetFirstNamedMetadata(self.as_mut_ptr()));
            iter::successors(first, |&node| present(LLVMGetNextNamedMetadata(node)))
                .map(|node| {
                    let mut length = 0;
                    let start = LLVMGetNamedMetadataName(node, &mut length);
                    String::from_utf8_lossy(shim::slice(start.cast(), length)).into_owned()
                })
                .collect()
        }
    }

    /// The name of a kind of attachment. Asking by name instead would add the kind to the bitcode.
    pub(crate) fn attachment_name(&self, kind: u32) -> String {
        let mut length = 0;
        // SAFETY: the module is live, and its context owns the `length` bytes returned.
        unsafe {
            let start = shim::dxilopt_attachment_name(self.as_mut_ptr(), kind, &mut length);
            String::from_utf8_lossy(shim::slice(start, length)).into_owned()
        }
    }
}

impl<'ctx> Value<'ctx> {
    /// The kind and the node of each of an instruction's attachments, its source position included.
    pub(crate) fn attachments(self) -> Vec<(u32, Metadata<'ctx>)> {
        if !self.as_instruction().is_some_and(|instruction| instruction.has_metadata()) {
            return Vec::new();
        }
        let mut count = 0;
        // SAFETY: the value is a live instruction. LLVM gives `count` entries, which are freed once.
        unsafe {
            let entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(self.0, &mut count);
            let entry = |index| {
                let node = Metadata::from_raw(LLVMValueMetadataEntriesGetMetadata(entries, index))?;
                Some((LLVMValueMetadataEntriesGetKind(entries, index), node))
            };
            let attachments = (0..count as u32).filter_map(entry).collect();
            LLVMDisposeValueMetadataEntries(entries);
            attachments
        }
    }
}
