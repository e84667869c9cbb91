//! HLSL's scalar types, and numbers of them.

use std::fmt;

use fastrand::Rng;
use half::f16;

/// Every floating-point variable holds a whole number no larger than this.
pub const SMALL: i64 = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Unsigned,
    Signed,
    Float,
    Bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    name: &'static str,
    pub kind: Kind,
    pub bits: u32,
}

pub const BOOL: Type = Type { name: "bool", kind: Kind::Bool, bits: 32 };
pub const UINT: Type = Type { name: "uint", kind: Kind::Unsigned, bits: 32 };
pub const INT: Type = Type { name: "int", kind: Kind::Signed, bits: 32 };
pub const FLOAT: Type = Type { name: "float", kind: Kind::Float, bits: 32 };
pub const MIN16FLOAT: Type = Type { name: "min16float", kind: Kind::Float, bits: 16 };
pub const WIDE: [Type; 3] = [
    Type { name: "uint64_t", kind: Kind::Unsigned, bits: 64 },
    Type { name: "int64_t", kind: Kind::Signed, bits: 64 },
    Type { name: "double", kind: Kind::Float, bits: 64 },
];
pub const NARROW: [Type; 3] = [
    Type { name: "uint16_t", kind: Kind::Unsigned, bits: 16 },
    Type { name: "int16_t", kind: Kind::Signed, bits: 16 },
    Type { name: "half", kind: Kind::Float, bits: 16 },
];

/// A number as it is stored, and as `specialize` is given it.
pub struct Number {
    pub bits: u64,
    pub text: String,
}

impl Type {
    pub fn is_integer(self) -> bool {
        matches!(self.kind, Kind::Unsigned | Kind::Signed)
    }

    pub fn is_float(self) -> bool {
        self.kind == Kind::Float
    }

    pub fn size(self) -> usize {
        self.bits as usize / 8
    }

    pub fn unsigned_name(self) -> String {
        format!("u{}", self.name.trim_start_matches('u'))
    }

    /// How many bits a result may have without being rounded, and still fit an `int`.
    pub fn exact_bits(self) -> u32 {
        match self.bits {
            16 => f16::MANTISSA_DIGITS,
            32 => f32::MANTISSA_DIGITS,
            _ => 30,
        }
    }

    /// A number, most often one that optimisers treat specially.
    pub fn number(self, rng: &mut Rng) -> Number {
        let spare = 64 - self.bits;
        let whole = match self.kind {
            Kind::Bool => rng.i64(0..2),
            Kind::Float => {
                [0, 1, -1, rng.i64(-SMALL..=SMALL), rng.i64(-SMALL..=SMALL)][rng.usize(..5)]
            }
            _ => {
                let (power, least) = (1_i64 << rng.u32(..self.bits), 1 << (self.bits - 1));
                let (digit, any) = (rng.i64(0..10), rng.i64(..));
                let special = [power, power.wrapping_sub(1), power.wrapping_neg(), least];
                [[0, 1, -1, digit], special, [digit, any, any, digit]][rng.usize(..3)]
                    [rng.usize(..4)]
            }
        };
        let bits = match (self.kind, self.bits) {
            (Kind::Float, 16) => f16::from_f64(whole as f64).to_bits().into(),
            (Kind::Float, 32) => (whole as f32).to_bits().into(),
            (Kind::Float, _) => (whole as f64).to_bits(),
            _ => whole.cast_unsigned() << spare >> spare,
        };
        let text = if self.kind == Kind::Unsigned {
            bits.to_string()
        } else {
            (whole << spare >> spare).to_string()
        };
        Number { bits, text }
    }

    pub fn literal(self, rng: &mut Rng) -> String {
        let Number { bits, text } = self.number(rng);
        match (self.is_integer(), self.bits) {
            (true, 64) => format!("({self}){bits:#x}ull"),
            (true, _) => format!("({self}){bits:#x}u"),
            _ => format!("({self}){text}"),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

/// One of the choices, which must not be empty.
pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}
