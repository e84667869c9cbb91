//! The command line.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail};
use clap::{Args, Parser, ValueEnum};

use crate::register::Register;
use crate::resource::{Data, Extent, Format, Kind, Primitive, Resource, Scalar, Shape};
use crate::shader_table::Choice;

const SYNTAX: &str = "\
REG     b0, t1, u2; with a space, u0:65000; c2 is the counter of u2; heap5 is
        ResourceDescriptorHeap[5]; target0 to target7 and depth are the attachments
DATA    zero:BYTES, f32:1,0.5, u32:1,2, i32:-1, or the path of a file
FORMAT  r32f, rg32f, rgb32f, rgba32f, the same with u or i for f, rgba8 (unorm) or d32
SHAPE   W[xH[xD]],FORMAT[,layers:N][,mips:N][,samples:N]

A texture's bytes go by sample, then mip level, layer, slice and row, with no padding.
Shorter data repeats, so f32:1 clears a depth buffer.

Examples:
  scripts/execute sum.dxil --dispatch 4 --buffer t0=input.bin --buffer u0=zero:16 --print u0=u32
  scripts/execute vs.dxil ps.dxil --draw 3 --size 256x256 --read target0=picture.png
  scripts/execute as.dxil ms.dxil --dispatch 3x2x2 --buffer u0:65000=zero:1048576 \\
      --read u0:65000=capture.bin
  scripts/execute library.dxil --dispatch 8 --triangles t0=f32:-1,0,4,5,0,4,-1,6,4 \\
      --buffer u0=zero:32 --print u0=f32";

/// Runs one draw or dispatch of DXIL shaders on the CPU, and writes back what it produced.
#[derive(Parser)]
#[command(bin_name = "scripts/execute", after_help = SYNTAX)]
pub struct Arguments {
    /// DXIL containers, one for each stage of the pipeline, in any order; or libraries
    #[arg(required = true, value_name = "SHADER")]
    pub shaders: Vec<PathBuf>,

    #[command(flatten)]
    pub launch: Launch,

    /// Size of target0, which is rgba32f and starts zeroed unless --texture gives it
    #[arg(long, value_name = "WxH", default_value = "64x64")]
    size: Extent,

    /// Bind a constant, raw or structured buffer
    #[arg(long, value_name = "REG=DATA")]
    buffer: Vec<Pair<Register, Data>>,

    /// Bind a typed buffer
    #[arg(long, value_name = "REG=FORMAT=DATA")]
    typed_buffer: Vec<Pair<Register, Pair<Format, Data>>>,

    /// Bind a texture or an attachment; binding `depth` turns on the "less" depth test
    #[arg(long, value_name = "REG=SHAPE=DATA")]
    texture: Vec<Pair<Register, Pair<Shape, Data>>>,

    /// Bind an acceleration structure of triangles, each three corners of three floats. They are
    /// opaque unless there is an any-hit shader
    #[arg(long, value_name = "REG=DATA")]
    triangles: Vec<Pair<Register, Data>>,

    /// Bind an acceleration structure of boxes, each its least and its greatest corner
    #[arg(long, value_name = "REG=DATA")]
    boxes: Vec<Pair<Register, Data>>,

    /// Save a resource after the run: as a picture if FILE ends in .png, else as bytes
    #[arg(long, value_name = "REG=FILE")]
    pub read: Vec<Pair<Register, PathBuf>>,

    /// Print a resource after the run, as f32, u32 or i32
    #[arg(long, value_name = "REG=TYPE")]
    pub print: Vec<Pair<Register, Scalar>>,

    /// Save the translated shaders in this folder
    #[arg(long, value_name = "DIR")]
    pub keep_spirv: Option<PathBuf>,

    #[command(flatten)]
    pub entries: Choice,
}

/// How much work to start, and the fixed-function state for it.
#[derive(Args)]
pub struct Launch {
    /// Thread groups of a compute, amplification or mesh shader; or threads of ray generation
    #[arg(long, value_name = "X[xY[xZ]]", default_value = "1")]
    pub dispatch: Extent,

    /// Vertices to draw
    #[arg(long, value_name = "COUNT", default_value_t = 3)]
    pub draw: u32,

    /// Instances to draw
    #[arg(long, value_name = "COUNT", default_value_t = 1)]
    pub instances: u32,

    /// What the vertices form; a hull shader takes patches instead
    #[arg(long, value_enum, default_value_t = Topology::Triangles)]
    pub topology: Topology,

    /// Feed a vertex shader's input, such as POSITION or TEXCOORD1
    #[arg(long = "attribute", value_name = "SEMANTIC=FORMAT=DATA")]
    pub attributes: Vec<Pair<Semantic, Pair<Format, Data>>>,

    /// Make every sampler linear rather than nearest; all of them wrap
    #[arg(long)]
    pub linear: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Topology {
    Points,
    Lines,
    Triangles,
    TriangleStrip,
}

impl Arguments {
    /// Everything that is bound. Of two resources on one register, the later stays.
    pub fn resources(&self) -> BTreeMap<Register, Resource> {
        let resource = |kind, data: &Data| Resource { kind, bytes: data.0.clone() };
        let target = Kind::Texture(Shape::new(self.size, Format::RGBA32F));

        let mut all = BTreeMap::from([(Register::Target(0), resource(target, &Data(vec![0])))]);
        for Pair { key, value } in &self.buffer {
            all.insert(*key, resource(Kind::Buffer, value));
        }
        for Pair { key, value } in &self.typed_buffer {
            all.insert(*key, resource(Kind::TypedBuffer(value.key), &value.value));
        }
        for Pair { key, value } in &self.texture {
            all.insert(*key, resource(Kind::Texture(value.key), &value.value));
        }
        for (given, primitive) in
            [(&self.triangles, Primitive::Triangle), (&self.boxes, Primitive::Box)]
        {
            all.extend(
                given.iter().map(|it| (it.key, resource(Kind::Scene(primitive), &it.value))),
            );
        }
        all
    }
}

/// `KEY=VALUE`.
#[derive(Clone)]
pub struct Pair<K, V> {
    pub key: K,
    pub value: V,
}

impl<K, V> FromStr for Pair<K, V>
where
    K: FromStr<Err: Into<Error>>,
    V: FromStr<Err: Into<Error>>,
{
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (key, value) = text.split_once('=').with_context(|| format!("no `=` in `{text}`"))?;
        Ok(Self {
            key: key.parse().map_err(Into::into)?,
            value: value.parse().map_err(Into::into)?,
        })
    }
}

/// A semantic name, in upper case, and its index.
#[derive(Clone, PartialEq, Eq)]
pub struct Semantic {
    pub name: String,
    pub index: u32,
}

impl Semantic {
    pub fn new(name: &str, index: u32) -> Self {
        Self { name: name.to_ascii_uppercase(), index }
    }
}

impl FromStr for Semantic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim_end_matches(|c: char| c.is_ascii_digit());
        match &text[name.len()..] {
            _ if name.is_empty() => bail!("`{text}` is not a semantic"),
            "" => Ok(Self::new(name, 0)),
            index => Ok(Self::new(name, index.parse()?)),
        }
    }
}
