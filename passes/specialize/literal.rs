//! Numbers as users write them, and their bits.

use half::f16;

use crate::dxil::ComponentType::{self, *};

#[derive(Clone, Copy, Debug)]
pub enum Literal {
    /// `3`, `-3`, `3u` or `true`.
    Integer(i128),
    /// `1.5` or `1.5f`.
    Float(f64),
    /// `0x3fc00000`: stored as it is, whatever the type.
    Bits(u64),
}

impl Literal {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        if let Some(digits) = text.strip_prefix("0x") {
            return u64::from_str_radix(digits.trim_end_matches(['u', 'l']), 16)
                .ok()
                .map(Self::Bits);
        }
        let truth = text.parse::<bool>().map(i128::from).ok();
        let integer = truth.or(text.trim_end_matches(['u', 'l']).parse().ok());
        let float = text.parse().or(text.trim_end_matches(['f', 'h', 'l']).parse()).ok();
        integer.map(Self::Integer).or(float.map(Self::Float))
    }

    /// The type that it has where nothing else says.
    pub fn own_type(self) -> ComponentType {
        if matches!(self, Self::Float(_)) { F32 } else { U32 }
    }

    /// Its bits as a value of `ty`, unless it does not fit. Either sign suits any integer type.
    pub fn bits(self, ty: ComponentType) -> Option<u64> {
        let width = 8 * ty.size_in_bytes();
        let mask = u64::MAX >> (64 - width);
        match (self, ty) {
            (Self::Bits(bits), _) => (bits <= mask).then_some(bits),
            (Self::Integer(integer), F16 | F32 | F64) => Self::Float(integer as f64).bits(ty),
            (Self::Integer(integer), _) => (-(1 << (width - 1))..1 << width)
                .contains(&integer)
                .then_some(integer as u64 & mask),
            (Self::Float(float), F16) => Some(f16::from_f64(float))
                .filter(|half| half.is_finite() == float.is_finite())
                .map(|half| half.to_bits().into()),
            (Self::Float(float), F32) => Some(float as f32)
                .filter(|single| single.is_finite() == float.is_finite())
                .map(|single| single.to_bits().into()),
            (Self::Float(float), F64) => Some(float.to_bits()),
            (Self::Float(_), _) => None,
        }
    }
}
