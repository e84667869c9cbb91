//! What Direct3D asks of a root signature by itself.

use std::fmt;

use super::keywords::{COMPARISON_FILTER, Form, REDUCTION_MASK, SAMPLER_STATE, Words};
use super::slots::{Owner, Slot};
use super::{
    DescriptorFlags, Flags, ParameterKind, Range, RangeKind, RootSignature, StaticSampler,
    Visibility,
};

/// A flag that Direct3D accepts, though HLSL has no word for it.
const ALLOW_LOW_TIER_RESERVED_HW_CB_LIMIT: u32 = 1 << 31;
const UINT_BORDER_COLOR: u32 = 1;
const NON_NORMALIZED_COORDINATES: u32 = 2;

/// A rule that a root signature breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The piece that breaks it, unless the root flags do.
    pub owner: Option<Owner>,
    /// What is wrong with it.
    pub cause: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.owner.map_or(Ok(()), |owner| write!(f, "{owner}: "))?;
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Fault {}

type Verdict = Result<(), String>;

fn require(holds: bool, cause: &str) -> Verdict {
    if holds { Ok(()) } else { Err(cause.into()) }
}

impl RootSignature {
    /// Checks what Direct3D checks when it serialises a root signature. The limit of
    /// [`Self::MAX_DWORDS`] is not among that: only a device enforces it.
    pub fn check(&self) -> Result<(), Fault> {
        let blame = |owner, verdict: Verdict| verdict.map_err(|cause| Fault { owner, cause });
        let unknown =
            self.flags.bits() & !Flags::all().bits() & !ALLOW_LOW_TIER_RESERVED_HW_CB_LIMIT;
        blame(None, require(unknown == 0, "the root flags have unknown bits"))?;
        for (index, parameter) in self.parameters.iter().enumerate() {
            if let ParameterKind::Table(ranges) = &parameter.kind {
                blame(Some(Owner::Parameter(index)), check_table(ranges))?;
            }
        }
        for (index, sampler) in self.static_samplers.iter().enumerate() {
            blame(Some(Owner::StaticSampler(index)), check_sampler(sampler))?;
        }
        let mut slots = Vec::from_iter(self.slots());
        slots.iter().try_for_each(|slot| blame(Some(slot.owner), check_slot(slot)))?;

        // Among sorted ranges that one stage sees, some neighbours overlap if any two do.
        slots.sort_by_key(|it| (it.kind as u32, it.space, it.register));
        for stage in (1..).map_while(Visibility::from_repr) {
            let seen = slots.iter().filter(|it| [Visibility::All, stage].contains(&it.visibility));
            for (first, second) in seen.clone().zip(seen.skip(1)) {
                let Slot { kind, space, register, .. } = *second;
                if (first.kind, first.space) == (kind, space) && first.end() > register.into() {
                    let (letter, earlier) = (kind.letter(), first.owner.min(second.owner));
                    let cause =
                        format!("{letter}{register}, space{space} is bound by {earlier} too");
                    return blame(Some(first.owner.max(second.owner)), Err(cause));
                }
            }
        }
        Ok(())
    }
}

fn check_table(ranges: &[Range]) -> Verdict {
    const END: u64 = 1 << 32;
    let samplers = ranges.iter().filter(|it| it.kind == RangeKind::Sampler).count();
    require(
        [0, ranges.len()].contains(&samplers),
        "a table cannot mix samplers with other ranges",
    )?;
    let mut end = 0;
    for range in ranges {
        require(range.count != 0, "numDescriptors cannot be 0")?;
        let start = if range.offset == Range::APPEND { end } else { range.offset.into() };
        require(start < END, "a range after an unbounded one needs an offset")?;
        end = if range.count == Range::UNBOUNDED { END } else { start + u64::from(range.count) };
        require(end <= END, "a range runs past the last descriptor")?;
    }
    Ok(())
}

fn check_slot(slot: &Slot) -> Verdict {
    use DescriptorFlags as F;
    let data = F::DATA_VOLATILE | F::DATA_STATIC_WHILE_SET_AT_EXECUTE | F::DATA_STATIC;
    let (allowed, cause) = match slot.kind {
        _ if slot.is_root_descriptor => (data, "a root descriptor takes only DATA_ flags"),
        RangeKind::Sampler => (F::all() - data, "samplers take only DESCRIPTORS_ flags"),
        _ => (F::all(), "the flags have unknown bits"),
    };
    require(allowed.contains(slot.flags), cause)?;
    require((slot.flags & data).bits().count_ones() <= 1, "only one DATA_ flag can be given")?;
    let contradicts = slot.flags.contains(F::DATA_STATIC | F::DESCRIPTORS_VOLATILE);
    require(!contradicts, "DATA_STATIC cannot go with DESCRIPTORS_VOLATILE")?;
    require(slot.end() <= 1 << 32, "a range runs past the last register")?;
    require(slot.space < RootSignature::FIRST_RESERVED_SPACE, "spaces from 4294967280 are reserved")
}

fn check_sampler(sampler: &StaticSampler) -> Verdict {
    let [filter, u, v, _, bias, anisotropy, comparison, border, least, most] = sampler.state;
    let compares = filter & REDUCTION_MASK == COMPARISON_FILTER;
    for (&value, (name, form, _)) in sampler.state.iter().zip(SAMPLER_STATE) {
        let is_known = match form {
            // Direct3D looks at neither unless it is used.
            Form::Word(Words::Border) | Form::Integer => true,
            Form::Word(Words::Comparison) if !compares => true,
            Form::Word(words) => words.name(value).is_some(),
            Form::Float => !f32::from_bits(value).is_nan(),
        };
        require(is_known, &format!("{name} has an unknown value"))?;
    }
    require(!compares || comparison != 0, "a comparison filter needs a comparisonFunc")?;
    let bias = f32::from_bits(bias);
    require((-16.0..=15.99).contains(&bias), "mipLODBias must be from -16 to 15.99")?;
    require(anisotropy <= 16, "maxAnisotropy must be at most 16")?;

    let has = |flag| sampler.flags & flag != 0;
    require(
        !has(!(UINT_BORDER_COLOR | NON_NORMALIZED_COORDINATES)),
        "the flags have unknown bits",
    )?;
    let is_float_border = matches!(border, 1 | 2);
    require(
        !has(UINT_BORDER_COLOR) || !is_float_border,
        "UINT_BORDER_COLOR needs a _UINT borderColor",
    )?;
    let is_plain = !compares
        && matches!(filter & !REDUCTION_MASK, 0x00 | 0x14)
        && [least, most].map(f32::from_bits) == [0.0; 2]
        && [u, v].iter().all(|mode| matches!(mode, 3 | 4));
    require(
        !has(NON_NORMALIZED_COORDINATES) || is_plain,
        "NON_NORMALIZED_COORDINATES needs the filter MIN_MAG_MIP_POINT or MIN_MAG_LINEAR_MIP_POINT, \
         minLOD and maxLOD 0, and CLAMP or BORDER for addressU and addressV",
    )
}
