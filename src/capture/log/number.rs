//! A value that was printed or traced.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize, Serializer};

/// How to read a [`Number`]'s bits. A `half` is widened to a `float`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum NumberType {
    Bool,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

impl NumberType {
    /// How many words of the log one takes.
    pub(crate) fn words(self) -> u32 {
        if matches!(self, Self::I64 | Self::U64 | Self::F64) { 2 } else { 1 }
    }
}

/// A scalar. In JSON it is a number or a Boolean, or one of the strings `NaN`, `inf` and `-inf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Number {
    /// Its type.
    pub ty: NumberType,
    /// Its bits, padded with zeros.
    pub bits: u64,
}

impl Number {
    fn integer(self) -> i128 {
        match self.ty {
            NumberType::I16 => (self.bits as i16).into(),
            NumberType::I32 => (self.bits as i32).into(),
            NumberType::I64 => (self.bits as i64).into(),
            _ => self.bits.into(),
        }
    }
}

impl Display for Number {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.ty {
            NumberType::Bool => write!(f, "{}", self.bits != 0),
            NumberType::F32 => write!(f, "{:?}", f32::from_bits(self.bits as u32)),
            NumberType::F64 => write!(f, "{:?}", f64::from_bits(self.bits)),
            _ => write!(f, "{}", self.integer()),
        }
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (float, double) = (f32::from_bits(self.bits as u32), f64::from_bits(self.bits));
        match self.ty {
            NumberType::Bool => serializer.serialize_bool(self.bits != 0),
            NumberType::F32 if float.is_finite() => serializer.serialize_f32(float),
            NumberType::F64 if double.is_finite() => serializer.serialize_f64(double),
            NumberType::F32 | NumberType::F64 => serializer.collect_str(self),
            NumberType::U64 => serializer.serialize_u64(self.bits),
            _ => serializer.serialize_i64(self.integer() as i64),
        }
    }
}
