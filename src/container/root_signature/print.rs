//! A root signature in HLSL's syntax.

use std::fmt;

use super::keywords::{Form, SAMPLER_STATE, Words};
use super::{
    Descriptor, DescriptorFlags, Parameter, ParameterKind, Range, RangeKind, RootSignature,
    StaticSampler, Visibility,
};

/// One line, without quotes, that leaves out whatever has its default. The syntax has no place
/// for the version.
impl fmt::Display for RootSignature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_empty = self.parameters.is_empty() && self.static_samplers.is_empty();
        let root_flags = (is_empty || !self.flags.is_empty())
            .then(|| format!("RootFlags({})", flags(Words::RootFlags, self.flags.bits())));
        let parameters = self.parameters.iter().map(parameter);
        let samplers = self.static_samplers.iter().map(static_sampler);
        f.write_str(
            &Vec::from_iter(root_flags.into_iter().chain(parameters).chain(samplers)).join(", "),
        )
    }
}

fn parameter(parameter: &Parameter) -> String {
    let root = |kind: RangeKind, it: &Descriptor| {
        let mut arguments = place(kind, it.register, it.space);
        arguments.extend(descriptor_flags(it.flags));
        (kind.keyword(), arguments)
    };
    let (keyword, mut arguments) = match &parameter.kind {
        ParameterKind::Table(ranges) => ("DescriptorTable", ranges.iter().map(range).collect()),
        &ParameterKind::Constants { register, space, count } => {
            let count = vec![format!("num32BitConstants={count}")];
            ("RootConstants", [count, place(RangeKind::Cbv, register, space)].concat())
        }
        ParameterKind::Cbv(descriptor) => root(RangeKind::Cbv, descriptor),
        ParameterKind::Srv(descriptor) => root(RangeKind::Srv, descriptor),
        ParameterKind::Uav(descriptor) => root(RangeKind::Uav, descriptor),
    };
    // DXC takes no empty brackets.
    if parameter.visibility != Visibility::All || arguments.is_empty() {
        arguments.push(visibility(parameter.visibility));
    }
    format!("{keyword}({})", arguments.join(", "))
}

fn range(range: &Range) -> String {
    let mut arguments = place(range.kind, range.register, range.space);
    match range.count {
        1 => {}
        Range::UNBOUNDED => arguments.insert(1, "numDescriptors=unbounded".into()),
        count => arguments.insert(1, format!("numDescriptors={count}")),
    }
    arguments.extend((range.offset != Range::APPEND).then(|| format!("offset={}", range.offset)));
    arguments.extend(descriptor_flags(range.flags));
    format!("{}({})", range.kind.keyword(), arguments.join(", "))
}

fn static_sampler(sampler: &StaticSampler) -> String {
    let mut arguments = place(RangeKind::Sampler, sampler.register, sampler.space);
    for (&value, (name, form, default)) in sampler.state.iter().zip(SAMPLER_STATE) {
        let text = || match form {
            Form::Word(words) => word(words, value),
            Form::Integer => value.to_string(),
            Form::Float => float(f32::from_bits(value)),
        };
        arguments.extend((value != default).then(|| format!("{name}={}", text())));
    }
    if sampler.visibility != Visibility::All {
        arguments.push(visibility(sampler.visibility));
    }
    if sampler.flags != 0 {
        arguments.push(format!("flags={}", flags(Words::SamplerFlags, sampler.flags)));
    }
    format!("StaticSampler({})", arguments.join(", "))
}

fn place(kind: RangeKind, register: u32, space: u32) -> Vec<String> {
    let space = (space != 0).then(|| format!("space={space}"));
    [format!("{}{register}", kind.letter())].into_iter().chain(space).collect()
}

fn visibility(visibility: Visibility) -> String {
    format!("visibility={}", word(Words::Visibility, visibility as u32))
}

fn descriptor_flags(set: DescriptorFlags) -> Option<String> {
    (!set.is_empty()).then(|| format!("flags={}", flags(Words::DescriptorFlags, set.bits())))
}

fn word(words: Words, value: u32) -> String {
    words.name(value).unwrap_or_else(|| value.to_string())
}

fn flags(words: Words, set: u32) -> String {
    let bits = (0..u32::BITS).map(|bit| set & 1 << bit).filter(|&it| it != 0);
    if set == 0 { "0".into() } else { Vec::from_iter(bits.map(|it| word(words, it))).join(" | ") }
}

/// DXC reads a double, refuses it if it is past the largest float, and then rounds it again.
fn float(value: f32) -> String {
    let shortest = format!("{value:?}");
    let survives = |it: f64| it.abs() <= f32::MAX.into() && it as f32 == value;
    if shortest.parse().is_ok_and(survives) { shortest } else { format!("{:?}", f64::from(value)) }
}
