//! Reads HLSL's syntax for root signatures.

use std::str::FromStr;

use super::keywords::{Form, SAMPLER_STATE, Words};
use super::tokens::{Cursor, Result, SyntaxError};
use super::{
    Descriptor, DescriptorFlags, Flags, Owner, Parameter, ParameterKind, Range, RangeKind,
    RootSignature, StaticSampler, Version, Visibility,
};

/// Reads HLSL's syntax, with or without `#define NAME`, quotes and comments, and checks
/// [Direct3D's rules](RootSignature::check). The version is 1.1, or 1.2 if a sampler has flags.
impl FromStr for RootSignature {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self> {
        let mut cursor = Cursor::new(text);
        if cursor.eat("#") {
            cursor.expect("define")?;
            cursor.take();
        }
        let mut parser = Parser::default();
        loop {
            parser.element(&mut cursor)?;
            if !cursor.peek().is_empty() {
                cursor.expect(",")?;
            }
            if cursor.peek().is_empty() {
                break;
            }
        }
        let Parser { mut signature, parameters, samplers, root_flags } = parser;
        signature.version = signature.least_version().max(Version::V1_1);
        signature.check().map_err(|fault| {
            let place = match fault.owner {
                Some(Owner::Parameter(index)) => parameters[index],
                Some(Owner::StaticSampler(index)) => samplers[index],
                None => root_flags.unwrap_or(cursor),
            };
            place.error(fault.to_string())
        })?;
        Ok(signature)
    }
}

#[derive(Default)]
struct Parser<'a> {
    signature: RootSignature,
    /// Where each element starts.
    parameters: Vec<Cursor<'a>>,
    samplers: Vec<Cursor<'a>>,
    root_flags: Option<Cursor<'a>>,
}

impl<'a> Parser<'a> {
    fn element(&mut self, cursor: &mut Cursor<'a>) -> Result<()> {
        let start = *cursor;
        if cursor.eat("RootFlags") {
            if self.root_flags.replace(start).is_some() {
                return Err(start.error("`RootFlags` is given twice"));
            }
            cursor.expect("(")?;
            self.signature.flags = Flags::from_bits_retain(flags(cursor, Words::RootFlags)?);
            return cursor.expect(")");
        }
        if cursor.eat("StaticSampler") {
            self.samplers.push(start);
            self.signature.static_samplers.push(static_sampler(cursor)?);
        } else {
            self.parameters.push(start);
            self.signature.parameters.push(parameter(cursor)?);
        }
        Ok(())
    }
}

fn parameter(cursor: &mut Cursor<'_>) -> Result<Parameter> {
    let start = *cursor;
    if cursor.eat("DescriptorTable") {
        return table(cursor);
    }
    if cursor.eat("RootConstants") {
        let mut count = None;
        let names = ["num32BitConstants", "visibility"];
        let Common { register, space, visibility, .. } =
            arguments(cursor, RangeKind::Cbv, &names, |_, cursor| {
                integer(cursor).map(|it| count = Some(it))
            })?;
        let count =
            count.ok_or_else(|| start.error("`RootConstants` needs `num32BitConstants`"))?;
        return Ok(Parameter {
            visibility,
            kind: ParameterKind::Constants { register, space, count },
        });
    }
    let (kind, wrap): (_, fn(Descriptor) -> ParameterKind) = match range_kind(cursor) {
        Some(kind @ RangeKind::Cbv) => (kind, ParameterKind::Cbv),
        Some(kind @ RangeKind::Srv) => (kind, ParameterKind::Srv),
        Some(kind @ RangeKind::Uav) => (kind, ParameterKind::Uav),
        _ => {
            let what = "RootFlags, RootConstants, CBV, SRV, UAV, DescriptorTable or StaticSampler";
            return Err(start.expected(what));
        }
    };
    let Common { register, space, visibility, flags } =
        arguments(cursor, kind, &["visibility", "flags"], |_, _| Ok(()))?;
    let flags = DescriptorFlags::from_bits_retain(flags);
    Ok(Parameter { visibility, kind: wrap(Descriptor { register, space, flags }) })
}

fn table(cursor: &mut Cursor<'_>) -> Result<Parameter> {
    let (mut ranges, mut seen) = (Vec::new(), None);
    list(cursor, |cursor| {
        let start = *cursor;
        if let Some(kind) = range_kind(cursor) {
            ranges.push(range(cursor, kind)?);
        } else if cursor.eat("visibility") {
            cursor.expect("=")?;
            if seen.replace(visibility(cursor)?).is_some() {
                return Err(start.error("`visibility` is given twice"));
            }
        } else {
            return Err(cursor.expected("CBV, SRV, UAV, Sampler or visibility"));
        }
        Ok(())
    })?;
    Ok(Parameter { visibility: seen.unwrap_or_default(), kind: ParameterKind::Table(ranges) })
}

fn range(cursor: &mut Cursor<'_>, kind: RangeKind) -> Result<Range> {
    let (mut count, mut offset) = (1, Range::APPEND);
    let names = ["numDescriptors", "offset", "flags"];
    let Common { register, space, flags, .. } = arguments(cursor, kind, &names, |name, cursor| {
        let (field, largest) = match name {
            "offset" => (&mut offset, "DESCRIPTOR_RANGE_OFFSET_APPEND"),
            _ => (&mut count, "unbounded"),
        };
        *field = if cursor.eat(largest) { u32::MAX } else { integer(cursor)? };
        Ok(())
    })?;
    Ok(Range {
        kind,
        count,
        register,
        space,
        flags: DescriptorFlags::from_bits_retain(flags),
        offset,
    })
}

fn static_sampler(cursor: &mut Cursor<'_>) -> Result<StaticSampler> {
    let mut state = SAMPLER_STATE.map(|(.., default)| default);
    let names = [&SAMPLER_STATE.map(|(name, ..)| name)[..], &["visibility", "flags"]].concat();
    let Common { register, space, visibility, flags } =
        arguments(cursor, RangeKind::Sampler, &names, |name, cursor| {
            for (field, (_, form, _)) in
                state.iter_mut().zip(SAMPLER_STATE).filter(|it| it.1.0 == name)
            {
                *field = match form {
                    Form::Word(words) => word(cursor, words)?,
                    Form::Integer => integer(cursor)?,
                    Form::Float => cursor.read("a number", float)?.to_bits(),
                };
            }
            Ok(())
        })?;
    Ok(StaticSampler { state, register, space, visibility, flags })
}

/// The arguments that several elements take.
#[derive(Default)]
struct Common {
    register: u32,
    space: u32,
    visibility: Visibility,
    flags: u32,
}

/// Reads a register, `space` and any of `names`, in any order. `other` reads the values that are
/// not [`Common`].
fn arguments(
    cursor: &mut Cursor<'_>,
    kind: RangeKind,
    names: &[&'static str],
    mut other: impl FnMut(&str, &mut Cursor<'_>) -> Result<()>,
) -> Result<Common> {
    const REGISTER: &str = "the register";
    let (opening, letter) = (*cursor, kind.letter());
    let is_static_sampler = names.contains(&"filter");
    let flag_words = if is_static_sampler { Words::SamplerFlags } else { Words::DescriptorFlags };
    let (mut common, mut seen) = (Common::default(), Vec::new());
    list(cursor, |cursor| {
        let start = *cursor;
        let name = names.iter().chain(&["space"]).find(|name| cursor.eat(name));
        let name = name.map_or(Ok(REGISTER), |&name| cursor.expect("=").map(|()| name))?;
        match name {
            REGISTER => {
                let what = format!("a register such as {letter}0, or space, {}", names.join(", "));
                let number = |it: &str| it.to_ascii_lowercase().strip_prefix(letter)?.parse().ok();
                common.register = cursor.read(&what, number)?;
            }
            "space" => common.space = integer(cursor)?,
            "visibility" => common.visibility = visibility(cursor)?,
            "flags" => common.flags = flags(cursor, flag_words)?,
            _ => other(name, cursor)?,
        }
        if seen.contains(&name) {
            return Err(start.error(format!("{name} is given twice")));
        }
        seen.push(name);
        Ok(())
    })?;
    let missing = || opening.error(format!("a register such as {letter}0 is missing"));
    seen.contains(&REGISTER).then_some(common).ok_or_else(missing)
}

/// `(item, item, …)`.
fn list<'a>(
    cursor: &mut Cursor<'a>,
    mut item: impl FnMut(&mut Cursor<'a>) -> Result<()>,
) -> Result<()> {
    cursor.expect("(")?;
    loop {
        item(cursor)?;
        if !cursor.eat(",") {
            return if cursor.eat(")") { Ok(()) } else { Err(cursor.expected("`,` or `)`")) };
        }
    }
}

fn range_kind(cursor: &mut Cursor<'_>) -> Option<RangeKind> {
    RangeKind::ALL.into_iter().find(|kind| cursor.eat(kind.keyword()))
}

fn visibility(cursor: &mut Cursor<'_>) -> Result<Visibility> {
    word(cursor, Words::Visibility).map(|it| Visibility::from_repr(it).unwrap_or_default())
}

fn word(cursor: &mut Cursor<'_>, words: Words) -> Result<u32> {
    let all = words.all();
    if let Some((_, value)) = all.iter().find(|(name, _)| cursor.eat(name)) {
        return Ok(*value);
    }
    let typed = String::from_iter(cursor.peek().to_ascii_uppercase().chars().take(128));
    let nearest = all
        .iter()
        .min_by_key(|(name, _)| (!name.ends_with(&typed), strsim::levenshtein(name, &typed)));
    Err(cursor.expected(&format!("a word such as {}", nearest.map_or("", |it| &it.0))))
}

/// A number stands for flags that have no name.
fn flags(cursor: &mut Cursor<'_>, words: Words) -> Result<u32> {
    let mut set = 0;
    loop {
        let is_number = cursor.peek().starts_with(|it: char| it.is_ascii_digit());
        set |= if is_number { integer(cursor)? } else { word(cursor, words)? };
        if !cursor.eat("|") {
            return Ok(set);
        }
    }
}

fn integer(cursor: &mut Cursor<'_>) -> Result<u32> {
    cursor.read("an integer from 0 to 4294967295", |it| it.parse().ok())
}

/// Rounds as DXC does, by way of an integer or a double.
fn float(text: &str) -> Option<f32> {
    let integer = text.parse::<i64>().ok().map(|it| it as f64);
    let number = integer
        .or(text.parse().ok())
        .or(text.strip_suffix(['f', 'F']).and_then(|it| it.parse().ok()))?;
    Some(number as f32).filter(|it| it.is_finite() || text.ends_with("inf"))
}
