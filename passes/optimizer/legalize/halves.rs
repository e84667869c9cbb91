//! Splits integers of 33 to 64 bits in two, for a shader that must do without 64-bit integers.
//!
//! DXC makes them when it packs the results of a `switch` into a table of bits. LLVM also makes them
//! to sum a loop's counter, and to copy two words at once.

use inkwell::IntPredicate::{NE, SGE, SGT, SLE, SLT, UGE, UGT, ULE, ULT};
use inkwell::values::InstructionOpcode::{self as Opcode, *};
use rustc_hash::FxHashMap;

use crate::Result;
use crate::dxil::Shader;
use crate::llvm::optimizer::in_order;
use crate::llvm::{Type, Value};
use crate::passes::optimizer::emit::{Emitter, not_dxil, operand, width};

/// The low word and the high one, which has zeros above the value's own bits.
type Pair<'ctx> = [Value<'ctx>; 2];

pub fn split<'ctx>(emitter: &Emitter<'ctx>, shader: &Shader<'ctx>) -> Result<()> {
    let is_affected = |it: &Value<'ctx>| {
        is_long(*it)
            || matches!(it.opcode(), Some(Trunc | ICmp)) && it.operand(0).is_some_and(is_long)
    };
    if !shader.module().instructions().any(|it| is_affected(&it)) {
        return Ok(());
    }
    let affected =
        Vec::from_iter(shader.module().get_functions().flat_map(in_order).filter(is_affected));
    let word = emitter.context().i32_type().into();
    let mut splitter = Splitter { emitter, word, pairs: FxHashMap::default() };
    for &old in &affected {
        emitter.before(old);
        if is_long(old) {
            splitter.pairs.insert(old, splitter.rebuild(old)?);
        } else {
            old.replace_by(splitter.read(old)?);
        }
    }
    for (&phi, halves) in splitter.pairs.iter().filter(|(it, _)| it.opcode() == Some(Phi)) {
        for (index, incoming) in (0..).zip(phi.operands()) {
            halves
                .iter()
                .zip(splitter.pair(incoming)?)
                .for_each(|(phi, half)| phi.set_operand(index, half));
        }
    }
    splitter.pairs.into_keys().for_each(Value::erase);
    Ok(())
}

/// Whether an instruction can do without long integers, if it has any.
pub fn can_split(instruction: Value<'_>) -> bool {
    let has_long = |it: Value<'_>| (33..=64).contains(&width(it.ty())) && !it.is_constant();
    match instruction.opcode() {
        Some(
            Phi | Select | And | Or | Xor | ZExt | SExt | Trunc | ICmp | Shl | LShr | AShr | Add
            | Sub | Mul,
        ) => instruction.operands().chain([instruction]).all(|it| is_long(it) || !has_long(it)),
        _ => !instruction.operands().chain([instruction]).any(has_long),
    }
}

fn is_long(value: Value<'_>) -> bool {
    matches!(value.ty().integer_width(), Some(33..=64))
}

struct Splitter<'a, 'ctx> {
    emitter: &'a Emitter<'ctx>,
    word: Type<'ctx>,
    pairs: FxHashMap<Value<'ctx>, Pair<'ctx>>,
}

impl<'ctx> Splitter<'_, 'ctx> {
    fn pair(&self, value: Value<'ctx>) -> Result<Pair<'ctx>> {
        match value.as_u64().or(value.is_undef().then_some(0)) {
            Some(bits) => Ok([bits, bits >> 32].map(|half| self.word.integer(half))),
            None => self.pairs.get(&value).copied().ok_or_else(|| not_dxil(value)),
        }
    }

    /// With copies of the sign above the value's own bits.
    fn signed(&self, value: Value<'ctx>) -> Result<Pair<'ctx>> {
        let ([low, high], spare) = (self.pair(value)?, u64::from(64 - width(value.ty())));
        Ok([low, self.emitter.with(AShr, self.emitter.with(Shl, high, spare)?, spare)?])
    }

    /// The halves of an instruction's long result.
    fn rebuild(&self, old: Value<'ctx>) -> Result<Pair<'ctx>> {
        let (emitter, zero) = (self.emitter, self.word.zero());
        let pair = |index| self.pair(operand(old, index)?);
        let each = |make: &dyn Fn(usize) -> Result<Value<'ctx>>| Ok([make(0)?, make(1)?]);
        let [low, high] = match old.opcode().ok_or_else(|| not_dxil(old))? {
            Phi => return each(&|_| emitter.merge_like(old, self.word)),
            Select => {
                return each(&|half| {
                    emitter.select(operand(old, 0)?, pair(1)?[half], pair(2)?[half])
                });
            }
            opcode @ (And | Or | Xor) => {
                return each(&|half| emitter.binary(opcode, pair(0)?[half], pair(1)?[half]));
            }
            ZExt | Trunc if is_long(operand(old, 0)?) => pair(0)?,
            ZExt => return Ok([emitter.cast(ZExt, operand(old, 0)?, self.word)?, zero]),
            SExt if is_long(operand(old, 0)?) => self.signed(operand(old, 0)?)?,
            SExt => {
                let low = emitter.cast(SExt, operand(old, 0)?, self.word)?;
                [low, emitter.with(AShr, low, 31)?]
            }
            LShr => return self.shift(LShr, pair(0)?, pair(1)?[0]),
            AShr => {
                let [low, high] = self.signed(operand(old, 0)?)?;
                let sign = emitter.with(AShr, high, 31)?;
                let flip = |[low, high]: Pair<'ctx>| -> Result<_> {
                    Ok([emitter.binary(Xor, low, sign)?, emitter.binary(Xor, high, sign)?])
                };
                flip(self.shift(LShr, flip([low, high])?, pair(1)?[0])?)?
            }
            Shl => {
                let [low, high] = pair(0)?;
                let [high, low] = self.shift(Shl, [high, low], pair(1)?[0])?;
                [low, high]
            }
            Add => self.sum(pair(0)?, pair(1)?)?,
            Sub => {
                let [low, high] = pair(1)?.map(|half| emitter.with(Xor, half, u64::MAX));
                self.sum(self.sum(pair(0)?, [low?, high?])?, [self.word.integer(1), zero])?
            }
            Mul => match operand(old, 1)?.as_u64().filter(|it| it.count_ones() <= 3) {
                Some(factor) => self.multiple(pair(0)?, factor)?,
                None => self.product(pair(0)?, pair(1)?)?,
            },
            _ => return Err(not_dxil(old)),
        };
        Ok([low, emitter.with(And, high, (1 << (width(old.ty()) - 32)) - 1)?])
    }

    /// What replaces an instruction that only takes long operands.
    fn read(&self, old: Value<'ctx>) -> Result<Value<'ctx>> {
        let (emitter, [low, _]) = (self.emitter, self.pair(operand(old, 0)?)?);
        match (old.opcode(), old.as_instruction().and_then(|it| it.get_icmp_predicate())) {
            (Some(Trunc), _) => emitter.resize(ZExt, low, old.ty()),
            (_, Some(test)) => {
                let low_test = match test {
                    SGT => UGT,
                    SGE => UGE,
                    SLT => ULT,
                    SLE => ULE,
                    _ => test,
                };
                let side = |index| match low_test == test {
                    true => self.pair(operand(old, index)?),
                    false => self.signed(operand(old, index)?),
                };
                let ([_, high], other) = (side(0)?, side(1)?);
                let decides = emitter.compare(NE, high, other[1])?;
                let by_high = emitter.compare(test, high, other[1])?;
                emitter.select(decides, by_high, emitter.compare(low_test, low, other[0])?)
            }
            _ => Err(not_dxil(old)),
        }
    }

    fn sum(&self, a: Pair<'ctx>, b: Pair<'ctx>) -> Result<Pair<'ctx>> {
        let emitter = self.emitter;
        let low = emitter.binary(Add, a[0], b[0])?;
        let carry = emitter.cast(ZExt, emitter.compare(ULT, low, a[0])?, self.word)?;
        Ok([low, emitter.binary(Add, emitter.binary(Add, a[1], b[1])?, carry)?])
    }

    fn product(&self, a: Pair<'ctx>, b: Pair<'ctx>) -> Result<Pair<'ctx>> {
        let emitter = self.emitter;
        let times = |a, b| emitter.binary(Mul, a, b);
        let (lower, upper) = (|it| emitter.with(And, it, 0xffff), |it| emitter.with(LShr, it, 16));
        let ([a0, a1], [b0, b1]) = ([lower(a[0])?, upper(a[0])?], [lower(b[0])?, upper(b[0])?]);
        let first = emitter.binary(Add, times(a1, b0)?, upper(times(a0, b0)?)?)?;
        let second = emitter.binary(Add, times(a0, b1)?, lower(first)?)?;
        let rest = [upper(first)?, upper(second)?, times(a[0], b[1])?, times(a[1], b[0])?];
        let high =
            rest.into_iter().try_fold(times(a1, b1)?, |sum, it| emitter.binary(Add, sum, it))?;
        Ok([times(a[0], b[0])?, high])
    }

    /// The product with a factor that has few bits, such as the width of a table's entries.
    fn multiple(&self, [low, high]: Pair<'ctx>, factor: u64) -> Result<Pair<'ctx>> {
        let mut bits = (0..64).filter(|bit| factor >> bit & 1 == 1);
        bits.try_fold([self.word.zero(); 2], |total, bit| {
            let [high, low] = self.shift(Shl, [high, low], self.word.integer(bit))?;
            self.sum(total, [low, high])
        })
    }

    /// Shifts bits from the word `behind` into the word `ahead`.
    fn shift(
        &self,
        opcode: Opcode,
        [ahead, behind]: Pair<'ctx>,
        count: Value<'ctx>,
    ) -> Result<Pair<'ctx>> {
        let (emitter, back) = (self.emitter, if opcode == Shl { LShr } else { Shl });
        let within = emitter.with(And, count, 31)?;
        // In two steps, since a count of 32 would mean 0.
        let crossing =
            emitter.binary(back, emitter.with(back, behind, 1)?, emitter.with(Xor, within, 31)?)?;
        let joined = emitter.binary(Or, emitter.binary(opcode, ahead, within)?, crossing)?;
        let moved = emitter.binary(opcode, behind, within)?;
        let is_short = emitter.compare(ULT, count, self.word.integer(32))?;
        Ok([
            emitter.select(is_short, joined, moved)?,
            emitter.select(is_short, moved, self.word.zero())?,
        ])
    }
}
