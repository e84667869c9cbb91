//! What the user asked to move, as read from the options.

use std::fmt;

use super::{FROM, OFFSET, TO};
use crate::dxil::resources::{Binding, ResourceClass};
use crate::pass::{Options, parse_register, parse_u32};
use crate::{Error, Result};

pub struct Rules {
    pub pairs: Vec<Pair>,
    pub space_offset: i64,
}

pub struct Pair {
    pub from: Source,
    pub to: Place,
}

#[derive(PartialEq)]
pub enum Source {
    Place(Place),
    Name(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Register(ResourceClass, Binding),
    Space(u32),
}

impl Rules {
    pub fn parse(options: &Options) -> Result<Self> {
        let (sources, targets) = (options.all(&FROM).count(), options.all(&TO).count());
        if sources != targets {
            return Err(Error::Pipeline(format!(
                "each `from` needs one `to`, but there are {sources} and {targets}"
            )));
        }
        if sources == 0 && !options.is_given(&OFFSET) {
            return Err(Error::Pipeline(
                "nothing to move: give `from` and `to`, or `space-offset`".into(),
            ));
        }
        let mut pairs = Vec::<Pair>::new();
        for (from, to) in options.all(&FROM).zip(options.all(&TO)) {
            let pair = Pair::parse(from, to)?;
            match pairs.iter().find(|earlier| earlier.from == pair.from) {
                Some(earlier) if earlier.to != pair.to => {
                    return Err(Error::Pipeline(format!("`{from}` is given two destinations")));
                }
                Some(_) => {}
                None => pairs.push(pair),
            }
        }
        Ok(Self { pairs, space_offset: options.all(&OFFSET).next().map_or(Ok(0), parse_offset)? })
    }
}

fn parse_offset(text: &str) -> Result<i64> {
    let offset = match text.strip_prefix('-') {
        Some(digits) => parse_u32(digits).map(|distance| -i64::from(distance)),
        None => parse_u32(text).map(i64::from),
    };
    offset.ok_or_else(|| {
        Error::Pipeline(format!("the option `space-offset` must be an integer, not `{text}`"))
    })
}

impl Pair {
    fn parse(from_text: &str, to_text: &str) -> Result<Self> {
        let wrong = |cause: &str| {
            Error::Pipeline(format!("cannot move `{from_text}` to `{to_text}`: {cause}"))
        };
        let from = match Place::parse(from_text) {
            Some(place) => Source::Place(place),
            None if is_name(from_text) => Source::Name(from_text.into()),
            None => return Err(wrong("`from` must be like `t3:0`, `space1` or a resource's name")),
        };
        let to =
            Place::parse(to_text).ok_or_else(|| wrong("`to` must be like `t0:2` or `space2`"))?;
        match (&from, to) {
            (Source::Place(Place::Space(_)), Place::Register(..)) => {
                Err(wrong("a whole space can only go to a space"))
            }
            (&Source::Place(Place::Register(old, _)), Place::Register(new, _)) if old != new => {
                Err(wrong("a resource cannot change its class"))
            }
            _ => Ok(Self { from, to }),
        }
    }
}

/// A member of a namespace has `::` in its name; one `:` alone is a mistyped register.
fn is_name(text: &str) -> bool {
    !text.starts_with(|first: char| first.is_ascii_digit()) && !text.replace("::", "").contains(':')
}

impl Place {
    /// A register, or `space1`.
    fn parse(text: &str) -> Option<Self> {
        match text.to_ascii_lowercase().strip_prefix("space") {
            Some(space) => parse_u32(space).filter(|&space| space != u32::MAX).map(Self::Space),
            None => parse_register(text).map(|(class, binding)| Self::Register(class, binding)),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(Place::Register(class, binding)) => {
                formatter.write_str(&binding.to_hlsl(*class))
            }
            Self::Place(Place::Space(space)) => write!(formatter, "space{space}"),
            Self::Name(name) => write!(formatter, "`{name}`"),
        }
    }
}
