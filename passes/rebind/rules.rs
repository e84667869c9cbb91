//! What the user asked to move, as read from the options.

use std::fmt;

use super::{FROM, OFFSET, SHIFTS, TO};
use crate::dxil::resources::{Binding, ResourceClass};
use crate::pass::{OptionInfo, Options, parse_register, parse_u32};
use crate::{Error, Result};

pub struct Rules {
    pub pairs: Vec<Pair>,
    pub space_offset: i64,
    /// What is added to the registers of each class.
    pub shifts: [i64; 4],
}

pub struct Pair {
    pub from: Source,
    pub to: Place,
}

#[derive(PartialEq)]
pub enum Source {
    Place(Place),
    /// Whatever lies among these registers.
    Range(ResourceClass, Binding),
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
        if sources == 0 && !SHIFTS.iter().chain([&OFFSET]).any(|it| options.is_given(it)) {
            return Err(Error::Pipeline(
                "nothing to move: give `from` and `to`, `space-offset`, or a shift such as `t-shift`".into(),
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
        let mut shifts = [0; 4];
        for (shift, option) in shifts.iter_mut().zip(&SHIFTS) {
            *shift = offset(options, option)?;
        }
        let rules = Self { pairs, space_offset: offset(options, &OFFSET)?, shifts };
        rules.refuse_crossing_ranges().map(|()| rules)
    }

    /// Each range of a class, with the index of its pair.
    pub fn ranges(&self, class: ResourceClass) -> impl Iterator<Item = (usize, Binding)> {
        self.pairs.iter().enumerate().filter_map(move |(index, pair)| match pair.from {
            Source::Range(own, range) if own == class => Some((index, range)),
            _ => None,
        })
    }

    /// Of two ranges the shorter counts, so one must lie inside the other.
    fn refuse_crossing_ranges(&self) -> Result<()> {
        for class in ResourceClass::ALL {
            for (first, one) in self.ranges(class) {
                let crosses = |it: Binding| one.overlaps(it) && !holds(one, it) && !holds(it, one);
                if let Some((second, _)) = self.ranges(class).find(|it| crosses(it.1)) {
                    let (first, second) = (&self.pairs[first].from, &self.pairs[second].from);
                    return Err(Error::Pipeline(format!("the ranges {first} and {second} cross")));
                }
            }
        }
        Ok(())
    }
}

pub fn holds(outer: Binding, inner: Binding) -> bool {
    outer.space == inner.space
        && outer.lower_bound <= inner.lower_bound
        && inner.upper_bound() <= outer.upper_bound()
}

fn offset(options: &Options, option: &OptionInfo) -> Result<i64> {
    let Some(text) = options.all(option).next() else { return Ok(0) };
    let offset = match text.strip_prefix('-') {
        Some(digits) => parse_u32(digits).map(|distance| -i64::from(distance)),
        None => parse_u32(text).map(i64::from),
    };
    offset.ok_or_else(|| {
        Error::Pipeline(format!("the option `{}` must be an integer, not `{text}`", option.name))
    })
}

/// Reads `t*:1`, and `t4-7:1` or `t4-t7:1`, which `t4-*:1` leaves open.
fn parse_range(text: &str) -> Option<(ResourceClass, Binding)> {
    let text = text.to_ascii_lowercase().replace("..", "-");
    let (registers, space) = text.split_once(':').unwrap_or((&text, "0"));
    let (first, last) = match registers.split_once('-') {
        Some((first, last)) => (first.to_owned(), last.trim()),
        None => (
            format!("{}0", registers.trim_end().strip_suffix('*').filter(|it| it.len() == 1)?),
            "*",
        ),
    };
    let (class, first) = parse_register(&format!("{first}:{space}"))?;
    let size = match last.strip_prefix(class.letter()).unwrap_or(last) {
        "*" => Binding::UNBOUNDED,
        last => parse_u32(last)?.checked_sub(first.lower_bound)?.saturating_add(1),
    };
    Some((class, Binding { size, ..first }))
}

impl Pair {
    fn parse(from_text: &str, to_text: &str) -> Result<Self> {
        let wrong = |cause: &str| {
            Error::Pipeline(format!("cannot move `{from_text}` to `{to_text}`: {cause}"))
        };
        let from = match (Place::parse(from_text), parse_range(from_text)) {
            (Some(place), _) => Source::Place(place),
            (_, Some((class, range))) => Source::Range(class, range),
            _ if is_name(from_text) => Source::Name(from_text.into()),
            _ => {
                return Err(wrong(
                    "`from` must be like `t3:0`, `t4-7:0`, `t*:0`, `space1` or a resource's name",
                ));
            }
        };
        let (class, to) = match (Place::parse(to_text), parse_range(to_text), &from) {
            (Some(to @ Place::Register(class, _)), ..) => (Some(class), to),
            (Some(to), ..) => (None, to),
            (_, Some((class, all)), _)
                if all.lower_bound == 0 && all.size == Binding::UNBOUNDED =>
            {
                (Some(class), Place::Space(all.space))
            }
            (_, Some((class, to)), Source::Range(_, range)) if range.size == to.size => {
                (Some(class), Place::Register(class, Binding { size: 1, ..to }))
            }
            (_, Some(_), _) => return Err(wrong("a range can only go to one of its length")),
            _ => return Err(wrong("`to` must be like `t0:2`, `t*:2` or `space2`")),
        };
        match (&from, class) {
            (Source::Place(Place::Space(_)), Some(_)) => {
                Err(wrong("a whole space can only go to a space"))
            }
            (&(Source::Place(Place::Register(old, _)) | Source::Range(old, _)), Some(new))
                if old != new =>
            {
                Err(wrong("a resource cannot change its class"))
            }
            _ => Ok(Self { from, to }),
        }
    }
}

/// A member of a namespace has `::` in its name; one `:` alone is a mistyped register.
fn is_name(text: &str) -> bool {
    !text.starts_with(|first: char| first.is_ascii_digit())
        && !text.replace("::", "").contains([':', '*', '-'])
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
            Self::Range(class, range) => {
                let (letter, space) = (class.letter(), range.space);
                match (range.lower_bound, range.size) {
                    (0, Binding::UNBOUNDED) => write!(formatter, "{letter}*, space{space}"),
                    (first, Binding::UNBOUNDED) => {
                        write!(formatter, "{letter}{first}-*, space{space}")
                    }
                    (first, _) => {
                        write!(formatter, "{letter}{first}-{}, space{space}", range.upper_bound())
                    }
                }
            }
            Self::Name(name) => write!(formatter, "`{name}`"),
        }
    }
}
