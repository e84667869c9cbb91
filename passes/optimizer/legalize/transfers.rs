//! Splits what moves several elements at once: `memset`, `memcpy`, `memmove`, and the loads and
//! stores that are wider than the elements of their variable.

use inkwell::IntPredicate::{SGT, ULT};
use inkwell::values::InstructionOpcode::*;

use super::intrinsics;
use crate::Result;
use crate::dxil::addressing::{Address, Term, is_plain};
use crate::dxil::{Shader, unused};
use crate::llvm::{Sizes, Type, Value};
use crate::passes::optimizer::emit::{Emitter, basic, not_dxil, operand};

/// A longer transfer into an array becomes a loop.
const MAX_UNROLLED_BYTES: u64 = 256;
/// No variable is larger.
const MAX_BYTES: u64 = 1 << 20;

pub fn lower(shader: &Shader<'_>) -> Result<()> {
    let (emitter, sizes) = (Emitter::new(shader), Sizes::of(shader.module()));
    let mut operands = Vec::new();
    for old in Vec::from_iter(shader.module().instructions()) {
        let splitter = Splitter { emitter: &emitter, sizes, old };
        let is_replaced = match old.opcode() {
            Some(Load) => splitter.access(operand(old, 0)?, None)?,
            Some(Store) => splitter.access(operand(old, 1)?, Some(operand(old, 0)?))?,
            _ => {
                old.callee().is_some_and(|it| Value::from(it).name_starts_with("llvm.mem"))
                    && splitter.transfer()?
            }
        };
        if is_replaced {
            operands.extend(old.operands());
            old.erase();
        }
    }
    unused::erase(operands);
    Ok(())
}

struct Splitter<'a, 'ctx> {
    emitter: &'a Emitter<'ctx>,
    sizes: Sizes<'ctx>,
    old: Value<'ctx>,
}

impl<'ctx> Splitter<'_, 'ctx> {
    /// Tells whether a load, or a store of `stored`, has been replaced.
    fn access(&self, pointer: Value<'ctx>, stored: Option<Value<'ctx>>) -> Result<bool> {
        // This is how LLVM marks code that cannot be reached.
        if pointer.is_undef() {
            return Ok(true);
        }
        let ty = stored.unwrap_or(self.old).ty();
        if is_plain(pointer) || ty.scalar().number_width().is_none() {
            return Ok(false);
        }
        let address = Address::of(pointer, self.sizes);
        if address.number_type().is_none_or(|it| self.sizes.stored(it) > self.sizes.stored(ty)) {
            return Ok(false);
        }
        let emitter = self.emitter.before(self.old);
        let lane = |index: u32| address.plus(i64::from(index) * self.sizes.stored(ty.scalar()));
        match stored {
            Some(value) => (0..)
                .zip(emitter.lanes(value)?)
                .try_for_each(|(index, it)| self.store(&lane(index), it))?,
            None => self.old.replace_all_uses_with(
                emitter.gather(ty, |index| self.load(&lane(index), ty.scalar()))?,
            ),
        }
        Ok(true)
    }

    /// The offset and type of each number within `bytes` of an address.
    fn numbers(&self, address: &Address<'ctx>, bytes: i64) -> Result<Vec<(i64, Type<'ctx>)>> {
        address.number_type().ok_or_else(|| not_dxil(self.old))?;
        let (mut numbers, mut offset) = (Vec::new(), 0);
        while offset < bytes {
            let Some(ty) = address.plus(offset).number_type() else {
                // This is padding.
                offset += 1;
                continue;
            };
            if offset + self.sizes.stored(ty) > bytes {
                return Err(not_dxil(self.old));
            }
            numbers.push((offset, ty));
            offset += self.sizes.stride(ty);
        }
        Ok(numbers)
    }

    fn load(&self, address: &Address<'ctx>, ty: Type<'ctx>) -> Result<Value<'ctx>> {
        if let Some(pointer) = address.build(self.emitter, ty)? {
            return self.emitter.load(ty, pointer);
        }
        let part = |(offset, ty): (i64, Type<'ctx>)| {
            Ok((
                offset as u32 * 8,
                self.emitter.load(ty, self.pointer(&address.plus(offset), ty)?)?,
            ))
        };
        let parts = self.numbers(address, self.sizes.stored(ty))?.into_iter().map(part);
        self.emitter.join_bits(&parts.collect::<Result<Vec<_>>>()?, 0, ty)
    }

    fn store(&self, address: &Address<'ctx>, value: Value<'ctx>) -> Result<()> {
        for (offset, ty) in self.numbers(address, self.sizes.stored(value.ty()))? {
            let part = if ty == value.ty() {
                value
            } else {
                self.emitter.join_bits(&[(0, value)], offset as u32 * 8, ty)?
            };
            let pointer = basic(self.pointer(&address.plus(offset), ty)?)?.into_pointer_value();
            self.emitter.build_store(pointer, basic(part)?)?;
        }
        Ok(())
    }

    fn pointer(&self, address: &Address<'ctx>, ty: Type<'ctx>) -> Result<Value<'ctx>> {
        address.build(self.emitter, ty)?.ok_or_else(|| not_dxil(self.old))
    }

    fn transfer(&self) -> Result<bool> {
        let (name, arguments) = intrinsics::parts(self.old);
        let [target, source, length, ..] = arguments[..] else { return Ok(false) };
        let (emitter, target) = (self.emitter.before(self.old), Address::of(target, self.sizes));
        let origin = (!name.starts_with("llvm.memset")).then(|| Address::of(source, self.sizes));
        let fetch = |origin: Option<Address<'ctx>>, ty: Type<'ctx>| match origin {
            Some(origin) => self.load(&origin, ty),
            None => emitter.join_bits(&Vec::from_iter((0..8).map(|it| (it * 8, source))), 0, ty),
        };

        let array = target.root.ty().pointee().and_then(|it| self.sizes.elements(it));
        let array =
            array.filter(|&(ty, stride)| ty.number_width().is_some() && stride.count_ones() == 1);
        let limit = if array.is_some() { MAX_UNROLLED_BYTES } else { MAX_BYTES };
        if let Some(bytes) = length.as_u64().filter(|&it| it <= limit) {
            // All is read before any is written, since the two may overlap.
            let numbers = self.numbers(&target, bytes.cast_signed())?;
            let values = numbers
                .iter()
                .map(|&(offset, ty)| fetch(origin.as_ref().map(|it| it.plus(offset)), ty));
            for (&(offset, _), value) in numbers.iter().zip(values.collect::<Result<Vec<_>>>()?) {
                self.store(&target.plus(offset), value)?;
            }
            return Ok(true);
        }

        let (ty, stride) = array.ok_or_else(|| not_dxil(self.old))?;
        let length = emitter.resize(ZExt, length, emitter.context().i32_type().into())?;
        let count = emitter.with(LShr, length, stride.ilog2().into())?;
        let overlapped =
            origin.as_ref().filter(|it| it.root == target.root && name.starts_with("llvm.memmove"));
        let goes_down = overlapped.map(|origin| {
            let [to, from] = [&target, origin].map(|it| it.build_index(emitter, stride));
            emitter.compare(SGT, to?.into(), from?.into())
        });
        let goes_down = goes_down.transpose()?;
        self.repeat(count, |mut index| {
            if let Some(goes_down) = goes_down {
                let from_the_end =
                    emitter.binary(Add, count, emitter.with(Xor, index, u64::MAX)?)?;
                index = emitter.select(goes_down, from_the_end, index)?;
            }
            let element = |mut address: Address<'ctx>| {
                address.terms.push(Term { value: index, scale: stride, start: address.offset });
                address
            };
            self.store(&element(target.clone()), fetch(origin.clone().map(element), ty)?)
        })?;
        Ok(true)
    }

    /// Builds a loop in which `body` gets each index below `count`.
    fn repeat(
        &self,
        count: Value<'ctx>,
        body: impl FnOnce(Value<'ctx>) -> Result<()>,
    ) -> Result<()> {
        let emitter = self.emitter;
        let end = emitter
            .open_block_before(self.old.as_instruction().ok_or_else(|| not_dxil(self.old))?, "")?;
        let start = emitter.get_insert_block().ok_or_else(|| not_dxil(self.old))?;
        let [header, inside] = [(); 2].map(|()| emitter.context().prepend_basic_block(end, ""));
        emitter.build_unconditional_branch(header)?;

        emitter.position_at_end(header);
        let phi = emitter.build_phi(emitter.context().i32_type(), "")?;
        let index = Value::from(phi.as_instruction());
        let goes_on = basic(emitter.compare(ULT, index, count)?)?.into_int_value();
        emitter.build_conditional_branch(goes_on, inside, end)?;

        emitter.position_at_end(inside);
        body(index)?;
        phi.add_incoming(&[
            (&emitter.u32(0), start),
            (&basic(emitter.with(Add, index, 1)?)?, inside),
        ]);
        emitter.build_unconditional_branch(header)?;
        Ok(())
    }
}
