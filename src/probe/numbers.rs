//! Numbers as the words that the log holds. Tests are on bits: DXC marks arithmetic `fast`, which
//! lets a driver fold `isnan` away.

use inkwell::IntPredicate::{self, EQ, UGT};
use inkwell::values::{BasicValueEnum, FloatValue, IntValue, StructValue};

use crate::capture::log::Message;
use crate::dxil::{Builder, Op};
use crate::llvm::{TypeKind, Value};
use crate::{Error, Result};

impl<'ctx> Builder<'ctx> {
    /// Compares with a constant.
    pub fn compare(
        &self,
        predicate: IntPredicate,
        value: IntValue<'ctx>,
        constant: u32,
    ) -> Result<IntValue<'ctx>> {
        let constant = value.get_type().const_int(constant.into(), false);
        Ok(self.build_int_compare(predicate, value, constant, "")?)
    }

    /// Adds a constant to a word.
    pub fn offset(&self, value: IntValue<'ctx>, distance: u32) -> Result<IntValue<'ctx>> {
        Ok(if distance == 0 { value } else { self.build_int_add(value, self.u32(distance), "")? })
    }

    /// `value * factor + base`, in one instruction unless the product is a constant.
    pub(crate) fn scaled(
        &self,
        value: IntValue<'ctx>,
        factor: u32,
        base: IntValue<'ctx>,
    ) -> Result<IntValue<'ctx>> {
        match Value::from(value).as_u32() {
            Some(constant) => self.offset(base, constant.wrapping_mul(factor)),
            None => {
                self.call_i32(Op::UMad, &[value.into(), self.u32(factor).into(), base.into()], "")
            }
        }
    }

    /// `condition ? then : otherwise`.
    pub fn choose(
        &self,
        condition: IntValue<'ctx>,
        then: IntValue<'ctx>,
        otherwise: IntValue<'ctx>,
    ) -> Result<IntValue<'ctx>> {
        Ok(self.build_select(condition, then, otherwise, "")?.into_int_value())
    }

    /// Whether both conditions hold.
    pub(crate) fn both(
        &self,
        left: IntValue<'ctx>,
        right: IntValue<'ctx>,
    ) -> Result<IntValue<'ctx>> {
        Ok(match [left, right].map(|it| Value::from(it).as_u32()) {
            [Some(0), _] | [_, Some(1)] => left,
            [Some(_), _] | [_, Some(_)] => right,
            _ => self.build_and(left, right, "")?,
        })
    }

    /// Whether any of the conditions holds.
    pub fn any(
        &self,
        conditions: impl IntoIterator<Item = IntValue<'ctx>>,
    ) -> Result<IntValue<'ctx>> {
        let mut conditions = conditions.into_iter().filter(|&it| it != self.bool(false));
        let first = conditions.next().unwrap_or(self.bool(false));
        Ok(conditions.try_fold(first, |any, next| self.build_or(any, next, ""))?)
    }

    /// Whether all of the conditions hold.
    pub fn all(
        &self,
        conditions: impl IntoIterator<Item = IntValue<'ctx>>,
    ) -> Result<IntValue<'ctx>> {
        let mut conditions = conditions.into_iter().filter(|&it| it != self.bool(true));
        let first = conditions.next().unwrap_or(self.bool(true));
        Ok(conditions.try_fold(first, |all, next| self.build_and(all, next, ""))?)
    }

    /// A number's bits, low word first. A `half` gives a `float`'s, a narrow integer is padded with
    /// zeros, and a vector gives those of each component.
    pub fn words(&self, value: Value<'ctx>) -> Result<Vec<IntValue<'ctx>>> {
        let word = self.context().i32_type();
        let value = if value.is_undef() { value.ty().zero() } else { value };
        Ok(match (value.as_basic(), value.ty().kind()) {
            (Some(BasicValueEnum::IntValue(wide)), TypeKind::Integer(64)) => {
                let shift = wide.get_type().const_int(32, false);
                let high = self.build_right_shift(wide, shift, false, "")?;
                vec![
                    self.build_int_truncate(wide, word, "")?,
                    self.build_int_truncate(high, word, "")?,
                ]
            }
            (Some(BasicValueEnum::IntValue(integer)), TypeKind::Integer(..=32)) => {
                vec![self.build_int_z_extend_or_bit_cast(integer, word, "")?]
            }
            (Some(BasicValueEnum::FloatValue(double)), TypeKind::Float(64)) => {
                self.split(double)?
            }
            (Some(BasicValueEnum::FloatValue(narrow)), _) => {
                // A minimum-precision `half` has no bits to cast.
                let float = self.build_float_cast(narrow, self.context().f32_type(), "")?;
                vec![self.build_bit_cast(float, word, "")?.into_int_value()]
            }
            (Some(BasicValueEnum::VectorValue(_)), _) => {
                let words = self.components(value)?.into_iter().map(|each| self.words(each));
                words.collect::<Result<Vec<_>>>()?.concat()
            }
            _ => return Err(Error::Malformed(format!("`{value}` is not a number"))),
        })
    }

    /// Each component of a vector, or any other value itself.
    pub fn components(&self, value: Value<'ctx>) -> Result<Vec<Value<'ctx>>> {
        let Some(BasicValueEnum::VectorValue(vector)) = value.as_basic() else {
            return Ok(vec![value]);
        };
        let component = |lane| Ok(self.build_extract_element(vector, self.u32(lane), "")?.into());
        (0..vector.get_type().get_size()).map(component).collect()
    }

    /// Whether the [`Self::words`] of a floating-point number are a NaN or an infinity.
    pub fn is_not_finite(&self, words: &[IntValue<'ctx>]) -> Result<IntValue<'ctx>> {
        let (high, infinity) = high_word(words)?;
        self.compare(EQ, self.build_and(high, self.u32(infinity), "")?, infinity)
    }

    /// Whether the [`Self::words`] of a floating-point number are a NaN. Of a double's payload, only
    /// the high word counts.
    pub fn is_nan(&self, words: &[IntValue<'ctx>]) -> Result<IntValue<'ctx>> {
        let (high, infinity) = high_word(words)?;
        self.compare(UGT, self.build_and(high, self.u32(u32::MAX >> 1), "")?, infinity)
    }

    /// This needs no `i64`.
    fn split(&self, double: FloatValue<'ctx>) -> Result<Vec<IntValue<'ctx>>> {
        if let Some(bits) = Value::from(double).as_f64().map(f64::to_bits) {
            return Ok(vec![self.u32(bits as u32), self.u32((bits >> 32) as u32)]);
        }
        let word = self.context().i32_type();
        let pair = self.named_struct("dx.types.splitdouble", &[word.into(); 2]);
        let overload = Some(double.get_type().into());
        let pair: StructValue<'ctx> =
            self.call(Op::SplitDouble, overload, pair, &[double.into()], "")?;
        (0..2).map(|half| Ok(self.build_extract_value(pair, half, "")?.into_int_value())).collect()
    }

    /// A message, and the words of it that the shader has to write.
    pub(super) fn message(
        &self,
        format: &str,
        values: &[Value<'ctx>],
    ) -> Result<(Message, Vec<IntValue<'ctx>>)> {
        let words = values.iter().map(|&value| self.words(value)).collect::<Result<Vec<_>>>()?;
        let mut words = words.concat();
        let constants = words.iter().map(|&word| Value::from(word).as_u32()).collect();
        words.retain(|&word| Value::from(word).as_u32().is_none());
        Ok((Message::new(format, constants).map_err(Error::Malformed)?, words))
    }
}

/// The word that has the exponent, and what it is in an infinity.
fn high_word<'ctx>(words: &[IntValue<'ctx>]) -> Result<(IntValue<'ctx>, u32)> {
    match *words {
        [float] => Ok((float, f32::INFINITY.to_bits())),
        [_, high] => Ok((high, (f64::INFINITY.to_bits() >> 32) as u32)),
        _ => Err(Error::Malformed(format!("no number has {} words", words.len()))),
    }
}
