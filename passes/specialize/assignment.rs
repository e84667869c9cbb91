//! One `target=values` of the options.

use super::literal::Literal;
use crate::dxil::resources::{Binding, ResourceClass};
use crate::pass::{parse_register, parse_u32};
use crate::{Error, Result};

pub struct Assignment {
    /// The target as the user wrote it.
    pub text: String,
    pub target: Target,
    /// For consecutive numbers from the target on.
    pub values: Vec<Literal>,
}

pub enum Target {
    Place { register: Binding, offset: u32 },
    Name(String),
}

impl Assignment {
    pub fn parse(text: &str, values: &str) -> Result<Self> {
        let target = match text.split_once('+') {
            None if !text.replace("::", "").contains(':') => {
                Some(Target::Name(text.replace(' ', "")))
            }
            None => place(text, "0"),
            Some((register, offset)) => place(register, offset),
        };
        let target = target.ok_or_else(|| {
            Error::Pipeline(format!("`{text}` is neither a name nor a place like `b0:0+16`"))
        })?;
        let literal = |value: &str| {
            Literal::parse(value).ok_or_else(|| {
                Error::Pipeline(format!(
                    "`{text}` needs a number, `true` or `false`, not `{}`",
                    value.trim()
                ))
            })
        };
        let values = values.split(',').map(literal).collect::<Result<_>>()?;
        Ok(Self { text: text.into(), target, values })
    }
}

fn place(register: &str, offset: &str) -> Option<Target> {
    let (class, register) = parse_register(register.trim())?;
    (class == ResourceClass::CBuffer)
        .then_some(Target::Place { register, offset: parse_u32(offset)? })
}
