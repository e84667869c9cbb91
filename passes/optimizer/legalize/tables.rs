//! Widens the entries of lookup tables, which LLVM makes as narrow as the values in them.

use inkwell::module::Linkage;
use inkwell::values::InstructionOpcode::{Load, ZExt};
use inkwell::values::PointerValue;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::dxil::addressing::Address;
use crate::dxil::{Shader, unused};
use crate::llvm::{self, Sizes, Value};
use crate::passes::optimizer::emit::{Emitter, operand, width};

pub fn widen(shader: &Shader<'_>) -> Result<()> {
    let (emitter, sizes) = (Emitter::new(shader), Sizes::of(shader.module()));
    let is_narrow =
        |it: &Value<'_>| it.opcode() == Some(Load) && matches!(it.ty().integer_width(), Some(..32));
    let (mut copies, mut replaced) = (FxHashMap::default(), Vec::new());
    for load in Vec::from_iter(shader.module().instructions().filter(is_narrow)) {
        let address = Address::of(operand(load, 0)?, sizes);
        let table = *copies.entry(address.root).or_insert_with(|| wide_copy(shader, address.root));
        let Some(table) = table.filter(|_| address.number_type() == Some(load.ty())) else {
            continue;
        };
        let index = address.build_index(emitter.before(load), sizes.stride(load.ty()))?;
        let pointer = llvm::build_path_pointer(&emitter, table, &[index])?;
        let entry = emitter.load(shader.context().i32_type().into(), pointer.into())?;
        load.replace_all_uses_with(emitter.resize(ZExt, entry, load.ty())?);
        replaced.push(load);
    }
    unused::erase(replaced);
    Ok(())
}

fn wide_copy<'ctx>(shader: &Shader<'ctx>, table: Value<'ctx>) -> Option<PointerValue<'ctx>> {
    let (old, entries) = (table.as_global().filter(|it| it.is_constant())?, table.initializer()?);
    // DXC's own tables are `internal`, and have types that the shader may use.
    if matches!(width(entries.element(0)?.ty()), 1 | 16) && old.get_linkage() != Linkage::Private {
        return None;
    }
    let word = shader.context().i32_type();
    let entry = |index| {
        let entry = entries.element(index)?;
        Some(word.const_int(entry.as_u64().or(entry.is_undef().then_some(0))?, false))
    };
    let count = entries.ty().element_count() as u32;
    let entries = word.const_array(&(0..count).map(entry).collect::<Option<Vec<_>>>()?);
    let new = shader.module().add_global(entries.get_type(), None, &table.name());
    new.set_initializer(&entries);
    new.set_constant(true);
    new.set_linkage(Linkage::Internal);
    new.set_alignment(4);
    Some(new.as_pointer_value())
}
