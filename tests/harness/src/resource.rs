//! Buffers and textures as plain bytes, and the text that describes them.

use std::fs;
use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use ash::vk;

pub struct Resource {
    pub kind: Kind,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Buffer,
    TypedBuffer(Format),
    Texture(Shape),
    /// An acceleration structure.
    Scene(Primitive),
}

#[derive(Clone, Copy)]
pub enum Primitive {
    Triangle,
    Box,
}

/// The contents of a resource; never empty.
#[derive(Clone)]
pub struct Data(pub Vec<u8>);

impl FromStr for Data {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (prefix, rest) = text.split_once(':').unwrap_or_default();
        let bytes = if prefix == "zero" {
            vec![0; number::<u32>(rest)? as usize]
        } else if let Ok(scalar) = prefix.parse::<Scalar>() {
            rest.split(',').map(|word| scalar.encode(word)).collect::<Result<Vec<_>>>()?.concat()
        } else {
            fs::read(text).map_err(|error| anyhow!("cannot read {text}: {error}"))?
        };
        ensure!(!bytes.is_empty(), "`{text}` holds no bytes");
        Ok(Self(bytes))
    }
}

/// How a 32-bit word reads as text.
#[derive(Clone, Copy)]
pub enum Scalar {
    F32,
    U32,
    I32,
}

impl Scalar {
    fn encode(self, text: &str) -> Result<[u8; 4]> {
        Ok(match self {
            Self::F32 => number::<f32>(text)?.to_le_bytes(),
            Self::U32 => number::<u32>(text)?.to_le_bytes(),
            Self::I32 => number::<i32>(text)?.to_le_bytes(),
        })
    }

    pub fn decode(self, word: [u8; 4]) -> String {
        match self {
            Self::F32 => f32::from_le_bytes(word).to_string(),
            Self::U32 => u32::from_le_bytes(word).to_string(),
            Self::I32 => i32::from_le_bytes(word).to_string(),
        }
    }
}

impl FromStr for Scalar {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text {
            "f32" => Self::F32,
            "u32" => Self::U32,
            "i32" => Self::I32,
            _ => bail!("`{text}` is not f32, u32 or i32"),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Format {
    pub vulkan: vk::Format,
    pub texel_size: u32,
}

impl Format {
    pub const RGBA32F: Self = Self { vulkan: vk::Format::R32G32B32A32_SFLOAT, texel_size: 16 };
    pub const RGBA8: Self = Self { vulkan: vk::Format::R8G8B8A8_UNORM, texel_size: 4 };
    pub const D32: Self = Self { vulkan: vk::Format::D32_SFLOAT, texel_size: 4 };
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (vulkan, texel_size) = match text {
            "rgba32f" => return Ok(Self::RGBA32F),
            "rgba8" => return Ok(Self::RGBA8),
            "d32" => return Ok(Self::D32),
            "r32f" => (vk::Format::R32_SFLOAT, 4),
            "r32u" => (vk::Format::R32_UINT, 4),
            "r32i" => (vk::Format::R32_SINT, 4),
            "rg32f" => (vk::Format::R32G32_SFLOAT, 8),
            "rg32u" => (vk::Format::R32G32_UINT, 8),
            "rg32i" => (vk::Format::R32G32_SINT, 8),
            "rgb32f" => (vk::Format::R32G32B32_SFLOAT, 12),
            "rgb32u" => (vk::Format::R32G32B32_UINT, 12),
            "rgb32i" => (vk::Format::R32G32B32_SINT, 12),
            "rgba32u" => (vk::Format::R32G32B32A32_UINT, 16),
            "rgba32i" => (vk::Format::R32G32B32A32_SINT, 16),
            _ => bail!("`{text}` is not a format; --help lists them"),
        };
        Ok(Self { vulkan, texel_size })
    }
}

/// A size in one, two or three dimensions; those not given are 1.
#[derive(Clone, Copy)]
pub struct Extent {
    pub size: [u32; 3],
    pub dimensions: usize,
}

impl FromStr for Extent {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let given = text.split('x').map(count).collect::<Result<Vec<_>>>()?;
        let mut size = [1; 3];
        size.get_mut(..given.len())
            .with_context(|| format!("`{text}` has over three dimensions"))?
            .copy_from_slice(&given);
        Ok(Self { size, dimensions: given.len() })
    }
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub extent: Extent,
    pub format: Format,
    pub layers: u32,
    pub mips: u32,
    pub samples: u32,
}

impl Shape {
    pub fn new(extent: Extent, format: Format) -> Self {
        Self { extent, format, layers: 1, mips: 1, samples: 1 }
    }

    pub fn mip_size(&self, mip: u32) -> [u32; 3] {
        self.extent.size.map(|length| (length >> mip).max(1))
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let fields: Vec<_> = text.split(',').collect();
        let [extent, format, options @ ..] = &fields[..] else {
            bail!("`{text}` needs a size and a format, such as 8x8,rgba32f");
        };
        let mut shape = Self::new(extent.parse()?, format.parse()?);
        for option in options {
            match option.split_once(':') {
                Some(("layers", value)) => shape.layers = count(value)?,
                Some(("mips", value)) => shape.mips = count(value)?,
                Some(("samples", value)) => shape.samples = count(value)?,
                _ => bail!("`{option}` is not layers:N, mips:N or samples:N"),
            }
        }
        Ok(shape)
    }
}

fn number<T: FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| anyhow!("`{text}` is not a valid {}", std::any::type_name::<T>()))
}

fn count(text: &str) -> Result<u32> {
    let count = number(text)?;
    ensure!(count > 0, "a size or count cannot be 0");
    Ok(count)
}
