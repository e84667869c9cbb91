//! One `target=values` of the options.

use super::literal::Literal;
use crate::dxil::resources::{Binding, ResourceClass};
use crate::pass::{parse_register, parse_u32};
use crate::{Error, Result};

pub struct Assignment {
    /// The target as the user wrote it.
    pub text: String,
    pub target: Target,
    /// The bits of each number that it fixes, unless that is all of them.
    pub mask: Option<u64>,
    /// For consecutive numbers from the target on.
    pub values: Vec<Literal>,
}

pub enum Target {
    Place {
        register: Binding,
        offset: u32,
    },
    Name(String),
    /// A constant in the code, by its bits.
    Placeholder(u64),
}

impl Assignment {
    pub fn parse(text: &str, values: &str) -> Result<Self> {
        let wrong = |cause: &str| Error::Pipeline(format!("`{text}` {cause}"));
        // Shells take `&` for their own.
        let (target, mask) = match text.split_once(['&', '@']) {
            Some((target, mask)) => {
                let mask = Literal::parse(mask).and_then(Literal::unsigned).filter(|&it| it != 0);
                (target, Some(mask.ok_or_else(|| wrong("needs a mask such as `8` or `0xF0`"))?))
            }
            None => (text, None),
        };
        let target = Target::parse(target.trim()).ok_or_else(|| {
            wrong("is neither a name nor a place like `b0:0+16`, nor like `const:0x45678900`")
        })?;
        let literal = |value: &str| {
            let value = value.trim();
            let literal = Literal::parse(value).ok_or_else(|| {
                wrong(&format!("needs a number, `true` or `false`, not `{value}`"))
            })?;
            let Some(mask) = mask else { return Ok(literal) };
            let bits =
                if value.eq_ignore_ascii_case("true") { Some(mask) } else { literal.unsigned() };
            let bits = bits.filter(|bits| bits & !mask == 0).map(Literal::Bits);
            bits.ok_or_else(|| {
                wrong(&format!("takes only bits of its mask, as in 0 or {mask}, not `{value}`"))
            })
        };
        let values: Vec<_> = values.split(',').map(literal).collect::<Result<_>>()?;
        if matches!(target, Target::Placeholder(_)) && (mask.is_some() || values.len() != 1) {
            return Err(wrong("takes one value and no mask"));
        }
        Ok(Self { text: text.into(), target, mask, values })
    }

    pub fn refusal(&self, cause: impl std::fmt::Display) -> Error {
        Error::Refused(format!("`{}` {cause}", self.text))
    }
}

impl Target {
    fn parse(text: &str) -> Option<Self> {
        if let Some((word, magic)) = text.split_once(':')
            && word.trim_end().eq_ignore_ascii_case("const")
        {
            return Some(Self::Placeholder(match Literal::parse(magic)? {
                Literal::Float(number) => (number as f32).to_bits().into(),
                Literal::Integer(number @ ..0) => {
                    i32::try_from(number).ok()?.cast_unsigned().into()
                }
                other => other.unsigned()?,
            }));
        }
        match text.split_once('+') {
            None if !text.replace("::", "").contains(':') => {
                Some(Self::Name(text.replace(' ', "")))
            }
            None => place(text, "0"),
            Some((register, offset)) => place(register, offset),
        }
    }
}

fn place(register: &str, offset: &str) -> Option<Target> {
    let (class, register) = parse_register(register.trim())?;
    (class == ResourceClass::CBuffer)
        .then_some(Target::Place { register, offset: parse_u32(offset)? })
}
