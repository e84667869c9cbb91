//! Finds a ray that has a NaN, or whose interval is not 0 ≤ TMin ≤ TMax.

use inkwell::FloatPredicate::{OGT, OLT};
use inkwell::values::{FloatValue, IntValue};

use crate::Result;
use crate::dxil::{Op, Operand};
use crate::llvm::Value;
use crate::pass::{Options, PassInfo};
use crate::probe::{Check, Log, Probe};

const RAY: Check = Check::undefined("ray");

/// A sound ray as a trace's operands have it: the origin, TMin, the direction and TMax.
const SOUND: [f64; 8] = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0];
const T_MIN: usize = 3;
const T_MAX: usize = 7;

pub struct CheckRays;

impl Probe for CheckRays {
    const INFO: PassInfo =
        PassInfo::new("check-rays", "Find rays that have a NaN or a wrong interval");

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn instrument(&self, log: &mut Log<'_, '_>) -> Result<()> {
        use Op::{HitObject_TraceRay, RayQuery_TraceRayInline, TraceRay};
        for call in log.calls() {
            if !matches!(call.op(), TraceRay | RayQuery_TraceRayInline | HitObject_TraceRay) {
                continue;
            }
            let from = |name: &'static str| {
                call.each_operand().skip_while(move |it| !it.name().eq_ignore_ascii_case(name))
            };
            let ray = Vec::from_iter(from("Origin_X").take(SOUND.len()));
            let numbers = ray.iter().copied().map(number).collect::<Result<Vec<_>>>()?;
            let builder = log.before(call.value())?;
            let is_wrong = check(log, &numbers)?;
            if call.op() == TraceRay || is_wrong == builder.bool(false) {
                log.skip_if(is_wrong, call.value())?;
                continue;
            }
            // What follows needs a query that has begun, or a hit object, so the ray misses instead.
            for ((operand, given), sound) in ray.into_iter().zip(numbers).zip(SOUND) {
                let sound = given.get_type().const_float(sound);
                operand.set(builder.build_select(is_wrong, sound, given, "")?);
            }
            if let Some(mask) = from("InstanceInclusionMask").next() {
                mask.set(builder.choose(is_wrong, builder.u32(0), mask.int()?)?);
            }
        }
        Ok(())
    }
}

/// Reports what is wrong with a ray, and returns whether anything is.
fn check<'ctx>(log: &mut Log<'_, 'ctx>, ray: &[FloatValue<'ctx>]) -> Result<IntValue<'ctx>> {
    let builder = log.builder();
    let words = ray.iter().map(|&it| builder.words(it.into())).collect::<Result<Vec<_>>>()?;
    let nans = words.iter().map(|words| builder.is_nan(words)).collect::<Result<Vec<_>>>()?;
    let has_nan = builder.any(nans)?;
    let shown = [0, 1, 2, 4, 5, 6, T_MIN, T_MAX].map(|index| Value::from(words[index][0]));
    let message = "a ray has a NaN: origin (%g, %g, %g), direction (%g, %g, %g), TMin %g, TMax %g";
    log.report(RAY, has_nan, message, &shown)?;

    let (least, most) = (ray[T_MIN], ray[T_MAX]);
    let is_backwards = builder.any([
        builder.build_float_compare(OLT, least, least.get_type().const_zero(), "")?,
        builder.build_float_compare(OGT, least, most, "")?,
    ])?;
    let message = "a ray has TMin %g and TMax %g, but needs 0 <= TMin <= TMax";
    log.report(RAY, is_backwards, message, &shown[6..])?;
    builder.any([has_nan, is_backwards])
}

fn number(operand: Operand<'_>) -> Result<FloatValue<'_>> {
    let given = operand.get().as_float().ok_or_else(|| operand.wrong("a float"))?;
    Ok(if given.is_undef() { given.get_type().const_zero() } else { given })
}
