//! The places where a resource can be bound.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail};

/// A family of registers, by the letter that names it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Class {
    ConstantBuffer = b'b',
    /// The hidden counter of the UAV with the same number.
    Counter = b'c',
    Sampler = b's',
    Srv = b't',
    Uav = b'u',
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Register {
    Bound { class: Class, space: u32, index: u32 },
    Heap(u32),
    Target(u32),
    Depth,
}

impl Register {
    /// The number within its space or heap.
    pub fn index(self) -> u32 {
        match self {
            Self::Bound { index, .. } | Self::Heap(index) | Self::Target(index) => index,
            Self::Depth => 0,
        }
    }

    /// The register of the same class and space with another number.
    pub fn with_index(self, index: u32) -> Self {
        match self {
            Self::Bound { class, space, .. } => Self::Bound { class, space, index },
            Self::Heap(_) => Self::Heap(index),
            Self::Target(_) => Self::Target(index),
            Self::Depth => Self::Depth,
        }
    }
}

impl FromStr for Register {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text == "depth" {
            return Ok(Self::Depth);
        }
        let invalid = || format!("`{text}` is not a register such as t0, u0:65000 or target0");
        let digits = text.find(|c: char| c.is_ascii_digit()).with_context(invalid)?;
        let (prefix, numbers) = text.split_at(digits);
        let number = |digits: &str| digits.parse::<u32>().with_context(invalid);
        let class = match prefix {
            "heap" => return Ok(Self::Heap(number(numbers)?)),
            "target" => return Ok(Self::Target(number(numbers)?)),
            "b" => Class::ConstantBuffer,
            "c" => Class::Counter,
            "t" => Class::Srv,
            "u" => Class::Uav,
            _ => bail!(invalid()),
        };
        let (index, space) = numbers.split_once(':').unwrap_or((numbers, "0"));
        Ok(Self::Bound { class, space: number(space)?, index: number(index)? })
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Bound { class, space, index } => {
                write!(f, "{}{index}:{space}", char::from(class as u8))
            }
            Self::Heap(index) => write!(f, "heap{index}"),
            Self::Target(index) => write!(f, "target{index}"),
            Self::Depth => f.write_str("depth"),
        }
    }
}
