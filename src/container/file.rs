//! Splitting a container into parts, and joining them again.

use super::bytes::{Reader, Writer};
use super::header::{self, HEADER_SIZE, VERSION_OFFSET, stated_bytes};
use super::{Error, FourCc, Program, Result, checksum};

const PART_HEADER_SIZE: usize = 8;
const VERSION_1_0: u32 = 1;

/// The order in which DXC writes parts. `PRIV` may have any size, so it comes last.
const USUAL_ORDER: [FourCc; 14] = [
    FourCc::SFI0,
    FourCc::ISG1,
    FourCc::OSG1,
    FourCc::PSG1,
    FourCc::VERS,
    FourCc::RDAT,
    FourCc::PSV0,
    FourCc::RTS0,
    FourCc::ILDB,
    FourCc::STAT,
    FourCc::ILDN,
    FourCc::HASH,
    FourCc::DXIL,
    FourCc::PRIV,
];

/// One named piece of a container.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Part {
    /// What the part is.
    pub name: FourCc,
    /// Its contents, without the part header.
    pub data: Vec<u8>,
}

/// A compiled shader as a list of parts.
///
/// ```
/// use dxil_opt::container::{Checksum, Container, FourCc};
///
/// let mut container = Container::default();
/// container.set_part(FourCc::PRIV, b"mine".to_vec());
/// let bytes = container.to_bytes();
/// assert_eq!(Checksum::of(&bytes)?, Checksum::Signed);
/// assert_eq!(Container::parse(&bytes)?.part(FourCc::PRIV), Some(&b"mine"[..]));
/// # Ok::<(), dxil_opt::container::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Container {
    parts: Vec<Part>,
}

impl Container {
    /// The size in bytes of the largest container that is read.
    pub const MAX_SIZE: usize = header::MAX_SIZE;

    /// Splits a container into its parts. Bytes past the size that it states are ignored, and so
    /// is the [`Checksum`](super::Checksum).
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let bytes = stated_bytes(bytes)?;
        let file = Reader::new(FourCc::CONTAINER, bytes);
        let mut header = file.at(VERSION_OFFSET);
        let [version, _, count] = header.words("the header")?;
        if version != VERSION_1_0 {
            let (major, minor) = (version & 0xffff, version >> 16);
            return Err(file.at(VERSION_OFFSET).error(format!("unknown version {major}.{minor}")));
        }

        // Parts that share bytes could ask for far more memory than the file has.
        let mut unclaimed = bytes.len();
        let parts = header.records(count, 4, "part offsets", |mut entry| {
            let offset = entry.word("a part offset")?;
            let (name, data) = read_part(file.at(offset))?;
            unclaimed = unclaimed
                .checked_sub(PART_HEADER_SIZE + data.len())
                .ok_or_else(|| file.at(offset).error(format!("part {name} overlaps another")))?;
            Ok(Part { name, data: data.to_vec() })
        })?;

        let container = Self { parts };
        let has = |name| container.part(name).is_some();
        if !has(FourCc::DXIL) && (has(FourCc::SHEX) || has(FourCc::SHDR)) {
            return Err(Error::LegacyBytecode);
        }
        Ok(container)
    }

    /// Every part, in the order of the file.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The contents of the first part called `name`.
    pub fn part(&self, name: FourCc) -> Option<&[u8]> {
        self.position(name).map(|index| self.parts[index].data.as_slice())
    }

    /// The program in the `DXIL`, `ILDB` or `STAT` part. An absent part is an error.
    pub fn program(&self, name: FourCc) -> Result<Program<'_>> {
        Program::parse(name, self.part(name).ok_or(Error::MissingPart(name))?)
    }

    /// Replaces a part where it stands, or adds it where DXC would put it.
    pub fn set_part(&mut self, name: FourCc, data: Vec<u8>) {
        if let Some(index) = self.position(name) {
            self.parts[index].data = data;
            return;
        }
        let rank = USUAL_ORDER.iter().position(|&usual| usual == name);
        let later = &USUAL_ORDER[rank.map_or(USUAL_ORDER.len() - 1, |rank| rank + 1)..];
        let index = self.parts.iter().position(|part| later.contains(&part.name));
        self.parts.insert(index.unwrap_or(self.parts.len()), Part { name, data });
    }

    /// Takes out the first part called `name`, and returns its contents.
    pub fn remove_part(&mut self, name: FourCc) -> Option<Vec<u8>> {
        self.position(name).map(|index| self.parts.remove(index).data)
    }

    /// Joins the parts, without padding between them, and signs the result. As from Microsoft's
    /// validator, a preview shader model gets the preview digest instead.
    pub fn to_bytes(&self) -> Vec<u8> {
        let first_part = HEADER_SIZE + 4 * self.parts.len();
        let sizes = || self.parts.iter().map(|part| PART_HEADER_SIZE + part.data.len());
        let size = first_part + sizes().sum::<usize>();

        let mut bytes = Vec::with_capacity(size);
        bytes.extend(FourCc::CONTAINER.0);
        bytes.extend([0; 16]);
        bytes.put(&[VERSION_1_0, size as u32, self.parts.len() as u32]);
        let mut offset = first_part;
        for part_size in sizes() {
            bytes.put(&[offset as u32]);
            offset += part_size;
        }
        for part in &self.parts {
            bytes.extend(part.name.0);
            bytes.put(&[part.data.len() as u32]);
            bytes.extend(&part.data);
        }
        checksum::seal(&mut bytes, self.program(FourCc::DXIL).ok().map(|dxil| dxil.shader_model));
        bytes
    }

    fn position(&self, name: FourCc) -> Option<usize> {
        self.parts.iter().position(|part| part.name == name)
    }
}

impl checksum::Checksum {
    /// Writes the digest of the container that `bytes` start with, and no other byte. As from
    /// Microsoft's validator, a preview shader model gets the preview digest.
    pub fn sign(bytes: &mut [u8]) -> Result<()> {
        let container = Container::parse(bytes)?;
        let program = container.part(FourCc::DXIL).map(|_| container.program(FourCc::DXIL));
        let (model, size) =
            (program.transpose()?.map(|it| it.shader_model), stated_bytes(bytes)?.len());
        if Self::of(bytes)? != Self::Signed {
            checksum::seal(&mut bytes[..size], model);
        }
        Ok(())
    }
}

impl FromIterator<Part> for Container {
    fn from_iter<T: IntoIterator<Item = Part>>(parts: T) -> Self {
        Self { parts: parts.into_iter().collect() }
    }
}

fn read_part(mut reader: Reader<'_>) -> Result<(FourCc, &[u8])> {
    let start = reader;
    let Ok([name, size]) = reader.words("a part header") else {
        return Err(start.error("a part starts outside the file"));
    };
    let name = FourCc(name.to_le_bytes());
    let remaining = reader.rest().len();
    let data = reader.rest().get(..size as usize).ok_or_else(|| {
        start.error(format!(
            "part {name} ends outside the file: it needs {size} bytes, {remaining} remain"
        ))
    })?;
    Ok((name, data))
}
