//! What `profile`, `track-access` and `trace` observed.

use serde::Serialize;

use super::manifest::ShaderEntry;
use super::number::Number;
use super::results::{Origin, by_name};

/// How often some code ran, under all tags together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Runs {
    /// How many times a lane ran it. Helper lanes do not count.
    pub count: u64,
    /// How many times a wave ran it, with any number of lanes.
    pub waves: u64,
}

/// A source line that has code. A profiled shader has each of its lines, even if none ran.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Line<'m> {
    /// The shader; its name in JSON.
    #[serde(serialize_with = "by_name")]
    pub shader: &'m ShaderEntry,
    /// The file, as [`ShaderEntry::sources`] names it.
    pub file: &'m str,
    /// The line's number, from 1.
    pub line: u32,
    /// Those of the line's most-run instruction.
    #[serde(flatten)]
    pub runs: Runs,
    /// The percentage of its waves' lanes that sat idle, beyond those idle when the function began.
    pub divergence: u8,
}

/// A basic block of a profiled shader. Its origin is its first instruction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Block<'m> {
    /// Where it starts.
    #[serde(flatten)]
    pub origin: Origin<'m>,
    /// How many instructions it has.
    pub instructions: u32,
    /// How often it ran.
    #[serde(flatten)]
    pub runs: Runs,
    /// As [`Line::divergence`].
    pub divergence: u8,
}

/// A conditional branch or a switch of a profiled shader.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Branch<'m> {
    /// Where it is.
    #[serde(flatten)]
    pub origin: Origin<'m>,
    /// How often it was reached.
    #[serde(flatten)]
    pub runs: Runs,
    /// How often each way was taken: true and then false, or a switch's default and then each other
    /// target. The lanes add up to the branch's; the waves exceed them where a wave split.
    pub taken: Vec<Runs>,
}

/// A descriptor that a shader used, under one tag.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Access<'m> {
    /// The shader; its name in JSON.
    #[serde(serialize_with = "by_name")]
    pub shader: &'m ShaderEntry,
    /// The declared name, or else the register; or `ResourceDescriptorHeap` or `SamplerDescriptorHeap`.
    pub resource: &'m str,
    /// The declaration's first register, such as `t3, space1`. A heap has none.
    pub register: Option<&'m str>,
    /// The index in the array or the heap; 0 for a single descriptor.
    pub index: u32,
    /// Whether it was read, sampled, sampled with or asked for its size.
    pub read: bool,
    /// Whether it was written. An atomic operation reads and writes.
    pub written: bool,
    /// The application's tag, if the shader reads one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag: Option<u32>,
}

/// A declared resource of which a shader used no descriptor, under one tag.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Untouched<'m> {
    /// The shader; its name in JSON.
    #[serde(serialize_with = "by_name")]
    pub shader: &'m ShaderEntry,
    /// As [`Access::resource`].
    pub resource: &'m str,
    /// As [`Access::register`].
    pub register: Option<&'m str>,
    /// The application's tag, if the shader reads one and ran.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag: Option<u32>,
}

/// A value that the traced invocation computed. Its origin has the location and the operation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step<'m> {
    /// The instruction.
    #[serde(flatten)]
    pub origin: Origin<'m>,
    /// Its result, or what it stores.
    pub value: Number,
    /// The variable, or the part of one, that takes the value, if debug info names one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variable: Option<&'m str>,
    /// Who computed it.
    pub invocation: [u32; 3],
    /// Tells apart, from 1, the invocations that have the same numbers, as under overdraw.
    pub run: u32,
}
