//! The code that follows a checked instruction.
//!
//! It tests bits, as integers: DXC marks arithmetic `fast`, which lets a driver fold `isnan` away.
//! Its values have no names, which would swell the output.

use inkwell::IntPredicate::{NE, UGE, UGT};
use inkwell::values::{BasicValueEnum, FloatValue, InstructionValue, IntValue, StructValue};

use crate::capture::nans::{Class, Layout};
use crate::dxil::{AtomicOp, Builder, Op};
use crate::llvm::{TypeKind, Value};
use crate::{Error, Result};

const WITHOUT_SIGN: u32 = 0x7fff_ffff;
const FLOAT_INFINITY: u32 = f32::INFINITY.to_bits();
const DOUBLE_INFINITY_HIGH_WORD: u32 = (f64::INFINITY.to_bits() >> 32) as u32;

/// Builds the check of site `number`.
pub struct Probe<'a, 'ctx> {
    pub builder: &'a Builder<'ctx>,
    pub handle: StructValue<'ctx>,
    pub layout: Layout,
    pub number: u32,
}

/// A number's bits without its sign: a NaN's are above `infinity`, a finite number's below.
#[derive(Clone, Copy)]
struct Magnitude<'ctx> {
    bits: IntValue<'ctx>,
    infinity: IntValue<'ctx>,
}

impl<'ctx> Probe<'_, 'ctx> {
    /// Checks each component of the site's result, just after `place`. A finite one costs a test
    /// and a branch.
    pub fn check(&self, site: Value<'ctx>, place: InstructionValue<'ctx>) -> Result<()> {
        let builder = self.builder;
        for lane in (0..lanes(site)).rev() {
            let next = builder.position_after(place)?;
            let result = self.magnitude(self.component(site, lane)?)?;
            let is_bad = builder.build_int_compare(UGE, result.bits, result.infinity, "")?;
            builder.branch_if(is_bad, next, "")?;
            self.count(site, lane, result)?;
        }
        Ok(())
    }

    /// Counts a result that is not finite, unless an operand was as bad already.
    fn count(&self, site: Value<'ctx>, lane: u32, result: Magnitude<'ctx>) -> Result<()> {
        let builder = self.builder;
        let is_nan = builder.build_int_compare(UGT, result.bits, result.infinity, "")?;
        let one_if_nan = builder.build_int_z_extend(is_nan, builder.context().i32_type(), "")?;

        let mut amount = builder.u32(1);
        for operand in self.operands(site, lane)? {
            let Magnitude { bits, infinity } = self.magnitude(operand)?;
            let as_bad = builder.build_int_add(infinity, one_if_nan, "")?;
            let is_inherited = builder.build_int_compare(UGE, bits, as_bad, "")?;
            amount =
                builder.build_select(is_inherited, builder.u32(0), amount, "")?.into_int_value();
        }
        let [nans, infinities] = [Class::Nan, Class::Infinity]
            .map(|class| builder.u32(4 * self.layout.counter_word(self.number, class)));
        let counter = builder.build_select(is_nan, nans, infinities, "")?.into_int_value();
        builder.atomic(AtomicOp::Add, self.handle, counter, amount, "").map(drop)
    }

    /// The computed numbers that one component of the result depends on.
    fn operands(&self, site: Value<'ctx>, lane: u32) -> Result<Vec<FloatValue<'ctx>>> {
        let is_computed_float = |operand: &Value<'ctx>| {
            !operand.is_constant() && matches!(operand.ty().scalar().kind(), TypeKind::Float(_))
        };
        let components = site.operands().filter(is_computed_float).flat_map(|operand| {
            let used =
                if lanes(operand) == lanes(site) { lane..lane + 1 } else { 0..lanes(operand) };
            used.map(move |lane| self.component(operand, lane))
        });
        components.collect()
    }

    fn component(&self, value: Value<'ctx>, lane: u32) -> Result<FloatValue<'ctx>> {
        let component = match value.as_basic() {
            Some(BasicValueEnum::VectorValue(vector)) => {
                self.builder.build_extract_element(vector, self.builder.u32(lane), "")?.into()
            }
            _ => value,
        };
        component.as_float().ok_or_else(|| Error::Malformed(format!("`{value}` is not a number")))
    }

    fn magnitude(&self, value: FloatValue<'ctx>) -> Result<Magnitude<'ctx>> {
        let (builder, context) = (self.builder, self.builder.context());
        let (bits, infinity) = if value.get_type() == context.f64_type() {
            (self.high_word(value)?, DOUBLE_INFINITY_HIGH_WORD)
        } else {
            // A minimum-precision `half` has no bits to cast.
            let float = builder.build_float_cast(value, context.f32_type(), "")?;
            (
                builder.build_bit_cast(float, context.i32_type(), "")?.into_int_value(),
                FLOAT_INFINITY,
            )
        };
        let bits = builder.build_and(bits, builder.u32(WITHOUT_SIGN), "")?;
        Ok(Magnitude { bits, infinity: builder.u32(infinity) })
    }

    /// A double's high word, made odd if the low one has any bit set. This needs no `i64`.
    fn high_word(&self, value: FloatValue<'ctx>) -> Result<IntValue<'ctx>> {
        let (builder, word) = (self.builder, self.builder.context().i32_type());
        let pair = builder.named_struct("dx.types.splitdouble", &[word.into(); 2]);
        let halves: StructValue<'ctx> = builder.call(
            Op::SplitDouble,
            Some(value.get_type().into()),
            pair,
            &[value.into()],
            "",
        )?;
        let low = builder.build_extract_value(halves, 0, "")?.into_int_value();
        let high = builder.build_extract_value(halves, 1, "")?.into_int_value();
        let has_low_bits = builder.build_int_compare(NE, low, builder.u32(0), "")?;
        Ok(builder.build_or(high, builder.build_int_z_extend(has_low_bits, word, "")?, "")?)
    }
}

fn lanes(value: Value<'_>) -> u32 {
    if let TypeKind::Vector(_, length) = value.ty().kind() { length } else { 1 }
}
