//! Where one value goes, and which values fit there.

use std::fmt;
use std::ops::RangeInclusive;

use half::f16;

use super::constants::Word;
use super::literal::Literal;
use crate::dxil::ComponentType::{self, *};
use crate::dxil::resources::{BitField, Scalar};

#[derive(Clone, Copy)]
pub struct Slot {
    pub offset: u32,
    /// The bytes that it is stored in.
    pub size: u32,
    /// The type that the shader computes with. It is narrower than `size` in minimum precision.
    ty: ComponentType,
    /// A bit field's lowest bit and width.
    field: Option<(u32, u32)>,
    /// Only reflection tells signed integers from unsigned ones.
    is_reflected: bool,
}

impl Slot {
    pub fn of(scalar: &Scalar) -> Self {
        let size = scalar.ty.size_in_bytes();
        Self { is_reflected: true, ..Self::unreflected(scalar.offset, size, scalar.declared) }
    }

    pub fn of_field(word: &Scalar, field: &BitField) -> Self {
        Self { ty: field.declared, field: Some((field.shift, field.width)), ..Self::of(word) }
    }

    pub fn unreflected(offset: u32, size: u32, ty: ComponentType) -> Self {
        Self { offset, size, ty, field: None, is_reflected: false }
    }

    /// What storing the literal fixes, unless it does not fit.
    pub fn encode(self, literal: Literal) -> Option<Word> {
        let (shift, width) = self.field.unwrap_or((0, 8 * self.size));
        let mask = u64::MAX >> (64 - width);
        let bits = match (literal, self.ty.is_float()) {
            (Literal::Bits(bits), _) => Some(bits).filter(|&it| it <= mask && self.takes(it))?,
            (Literal::Integer(integer), true) => self.float_bits(integer as f64)?,
            (Literal::Float(float), true) => self.float_bits(float)?,
            (Literal::Integer(integer), false) => {
                self.accepted().contains(&integer).then_some(integer as u64 & mask)?
            }
            (Literal::Float(_), false) => return None,
        };
        Some(Word { bits: bits << shift, mask: mask << shift })
    }

    /// What is left of `word` if only the bits of `mask` are fixed, unless the slot lacks some.
    pub fn masked(self, word: Word, mask: u64) -> Option<Word> {
        let shift = self.field.map_or(0, |(shift, _)| shift);
        // The shader never sees the bits of a minimum-precision float.
        let has_bits = !(self.is_minimum_precision() && self.ty.is_float());
        (has_bits && mask <= u64::MAX >> (64 - self.width()))
            .then_some(Word { mask: mask << shift, ..word })
    }

    /// What the shader sees instead of an integer that fits only with the other sign.
    pub fn reinterpreted(self, literal: Literal) -> Option<i128> {
        let Literal::Integer(integer) = literal else { return None };
        let has_sign = self.is_reflected && !self.ty.is_float() && self.ty != I1;
        (has_sign && !self.range().contains(&integer))
            .then(|| integer - integer.signum() * (1 << self.width()))
    }

    fn is_minimum_precision(self) -> bool {
        self.field.is_none() && self.ty.size_in_bytes() < self.size
    }

    fn width(self) -> u32 {
        self.field.map_or(8 * self.ty.size_in_bytes(), |(_, width)| width)
    }

    fn range(self) -> RangeInclusive<i128> {
        let half = 1_i128 << (self.width() - 1);
        if matches!(self.ty, I16 | I32 | I64) { -half..=half - 1 } else { 0..=2 * half - 1 }
    }

    /// An integer that fills its bytes may have either sign, as in HLSL: its bits are the same.
    fn accepted(self) -> RangeInclusive<i128> {
        let half = 1_i128 << (self.width() - 1);
        let is_narrow = self.field.is_some() || self.is_minimum_precision();
        if is_narrow && self.is_reflected { self.range() } else { -half..=2 * half - 1 }
    }

    /// Whether every GPU reads the same value from these stored bits.
    fn takes(self, bits: u64) -> bool {
        match (self.is_minimum_precision(), self.ty.is_float()) {
            (false, _) => true,
            (true, true) => self.float_bits(f32::from_bits(bits as u32).into()).is_some(),
            (true, false) => self.accepted().contains(&(bits as i32).into()),
        }
    }

    fn float_bits(self, value: f64) -> Option<u64> {
        let (half, single) = (f16::from_f64(value), value as f32);
        let is_finite = match self.ty.size_in_bytes() {
            2 => half.is_finite(),
            4 => single.is_finite(),
            _ => value.is_finite(),
        };
        (is_finite == value.is_finite()).then(|| match self.size {
            2 => half.to_bits().into(),
            4 => single.to_bits().into(),
            _ => value.to_bits(),
        })
    }
}

/// Completes "it is …".
impl fmt::Display for Slot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (least, most) = self.accepted().into_inner();
        match (self.field, self.is_minimum_precision(), self.ty.is_float()) {
            (Some((_, width)), ..) => {
                write!(formatter, "a {width}-bit field, from {least} to {most}")
            }
            (_, true, true) => write!(formatter, "min16float, up to {}", f16::MAX),
            (_, true, false) => {
                write!(formatter, "{}, from {least} to {most}", self.ty.hlsl_name(true))
            }
            _ if self.ty == I1 => write!(formatter, "bool"),
            _ => write!(formatter, "{}", self.ty),
        }
    }
}
