//! Builds the value of a read from the constants that its index may meet.

use std::collections::BTreeMap;

use inkwell::IntPredicate::{EQ, ULT};
use inkwell::module::Linkage;
use inkwell::types::BasicType;
use inkwell::values::BasicValueEnum;
use inkwell::values::InstructionOpcode::{And, BitCast, FPTrunc, Mul, Or, Sub, UDiv};

use super::constants::Word;
use super::reads::Read;
use crate::Result;
use crate::dxil::Shader;
use crate::llvm::{self, Type, Value};
use crate::passes::optimizer::emit::{Emitter, basic, basic_type, not_dxil};

/// From this many different constants on, a table is shorter than a select for each.
const LEAST_TABLE: usize = 6;
/// The same for constants that are all alike, which one comparison finds.
const LEAST_RANGE: usize = 3;

pub struct Chooser<'a, 'ctx> {
    pub shader: &'a Shader<'ctx>,
    pub emitter: &'a Emitter<'ctx>,
    pub read: &'a Read<'ctx>,
    /// Stands for what the buffer holds.
    pub loaded: Value<'ctx>,
}

impl<'ctx> Chooser<'_, 'ctx> {
    /// What is loaded, with the fixed bits of `word`.
    pub fn merged(&self, word: Word) -> Result<Value<'ctx>> {
        let (emitter, ty) = (self.emitter, self.loaded.ty());
        let context = emitter.context();
        let (integer, float) = match self.read.size {
            2 => (context.i16_type(), context.f16_type()),
            8 => (context.i64_type(), context.f64_type()),
            _ => (context.i32_type(), context.f32_type()),
        };
        let integer = if self.read.is_float() { Type::from(integer) } else { ty };
        let mut bits = integer.integer(word.bits);
        if !word.is_whole(self.read.size) {
            let kept =
                emitter.with(And, emitter.cast(BitCast, self.loaded, integer)?, !word.mask)?;
            bits = emitter.binary(Or, kept, bits)?;
        }
        if !self.read.is_float() {
            return Ok(bits);
        }
        // A minimum-precision number is stored as a float.
        emitter.cast(FPTrunc, emitter.cast(BitCast, bits, float.into())?, ty)
    }

    /// Gives each word at its index, and what is loaded at any other.
    pub fn by_index(&self, words: &[(u32, Word)]) -> Result<Value<'ctx>> {
        let (emitter, index) = (self.emitter, self.read.index());
        let (mut left, mut value) = (BTreeMap::from_iter(words.iter().copied()), self.loaded);
        while let Some((&first, &word)) = left.first_key_value() {
            let alike = longest_run(&left, |it| it == word);
            let whole = longest_run(&left, |it| it.is_whole(self.read.size));
            let (run, is_met, constant) = if whole.len() >= LEAST_TABLE && whole.len() > alike.len()
            {
                let (is_met, position) = self.position(&whole)?;
                let position = emitter.select(is_met, position, position.ty().zero())?;
                (&whole[..], is_met, self.table(&whole, position)?)
            } else if alike.len() >= LEAST_RANGE {
                (&alike[..], self.position(&alike)?.0, self.merged(word)?)
            } else {
                let is_met = emitter.compare(EQ, index, index.ty().integer(first.into()))?;
                (&[(first, word)][..], is_met, self.merged(word)?)
            };
            value = emitter.select(is_met, constant, value)?;
            run.iter().for_each(|(index, _)| _ = left.remove(index));
        }
        Ok(value)
    }

    /// Whether the index is in a run of two or more, and where.
    fn position(&self, run: &[(u32, Word)]) -> Result<(Value<'ctx>, Value<'ctx>)> {
        let (emitter, first, stride, length) =
            (self.emitter, run[0].0, run[1].0 - run[0].0, run.len());
        let distance = emitter.with(Sub, self.read.index(), first.into())?;
        let position = emitter.with(UDiv, distance, stride.into())?;
        let is_exact =
            emitter.compare(EQ, emitter.with(Mul, position, stride.into())?, distance)?;
        let is_inside = emitter.compare(ULT, position, position.ty().integer(length as u64))?;
        Ok((emitter.binary(And, is_exact, is_inside)?, position))
    }

    /// Loads from a constant array, as DXC does from a `static const` one.
    fn table(&self, words: &[(u32, Word)], position: Value<'ctx>) -> Result<Value<'ctx>> {
        let values = words.iter().map(|&(_, word)| basic(self.merged(word)?));
        let values = values.collect::<Result<Vec<_>>>()?.into_iter();
        let element = basic_type(self.loaded.ty())?;
        let contents = match element.const_zero() {
            BasicValueEnum::FloatValue(zero) => {
                zero.get_type().const_array(&Vec::from_iter(values.map(|it| it.into_float_value())))
            }
            BasicValueEnum::IntValue(zero) => {
                zero.get_type().const_array(&Vec::from_iter(values.map(|it| it.into_int_value())))
            }
            _ => return Err(not_dxil(element)),
        };
        let (module, ty) = (self.shader.module(), element.array_type(words.len() as u32));
        let mut globals = module.get_globals().filter(|it| it.is_constant());
        let same = globals.find(|&it| Value::from(it).initializer() == Some(contents.into()));
        let table = same.unwrap_or_else(|| {
            let table = module.add_global(ty, None, "specialized");
            table.set_initializer(&contents);
            table.set_constant(true);
            table.set_linkage(Linkage::Internal);
            table.set_unnamed_addr(true);
            table
        });
        let position = position.as_int().ok_or_else(|| not_dxil(position))?;
        let pointer =
            llvm::build_element_pointer(self.emitter, ty, table.as_pointer_value(), position, "")?;
        Ok(self.emitter.build_load(element, pointer, "")?.into())
    }
}

/// The most words that suit and lie evenly apart, from the first on. The members of an array of
/// structures interleave, so the next word need not be the one.
fn longest_run(words: &BTreeMap<u32, Word>, suits: impl Fn(Word) -> bool) -> Vec<(u32, Word)> {
    const STRIDES_TRIED: usize = 16;
    let Some((&first, _)) = words.first_key_value() else { return Vec::new() };
    let run = |second: &u32| {
        let indices = (first..=u32::MAX).step_by((second - first) as usize);
        Vec::from_iter(
            indices.map_while(|at| Some((at, *words.get(&at).filter(|it| suits(**it))?))),
        )
    };
    words.keys().skip(1).take(STRIDES_TRIED).map(run).max_by_key(Vec::len).unwrap_or_default()
}
