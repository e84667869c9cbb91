//! DXC's PDBs: a multi-stream file, one of whose streams is a container with the debug info.

use std::io::{Cursor, Read};

use flate2::read::ZlibDecoder;
use pdb2::{PDB, StreamIndex};

use super::bytes::Reader;
use super::{Container, Error, FourCc, Result, is_container};

const MAGIC: &[u8] = b"Microsoft C/C++ MSF 7.00";
/// It has the shader's hash where other PDBs have a GUID.
const HEADER_STREAM: u16 = 1;
const HASH_OFFSET: usize = 12;
const CONTAINER_STREAM: u16 = 5;

/// The sections of `SRCI`.
const CONTENTS: u32 = 0;
const NAMES: u32 = 1;

/// A shader's separate debug info.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pdb {
    /// The digest of the [hash](super::ShaderHash) of the shader that it is for.
    pub hash: [u8; 16],
    /// Its parts. A slim PDB, from `-Zs`, has no `ILDB`.
    pub container: Container,
}

impl Pdb {
    /// Whether the bytes start as a PDB does.
    pub fn is_pdb(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// Reads a PDB. A container with a hash will do too, as DXC wrote before it wrote PDBs.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if is_container(bytes) {
            let container = Container::parse(bytes)?;
            let hash = container.shader_hash()?.ok_or(Error::MissingPart(FourCc::HASH))?.digest;
            return Ok(Self { hash, container });
        }
        let unreadable = |error: pdb2::Error| Error::Pdb(error.to_string());
        let mut file = PDB::open(Cursor::new(bytes)).map_err(unreadable)?;
        let mut stream = |index| file.raw_stream(StreamIndex(index)).map_err(unreadable);
        let header = stream(HEADER_STREAM)?;
        let hash = header.and_then(|it| it.as_slice().get(HASH_OFFSET..)?.first_chunk().copied());
        match (hash, stream(CONTAINER_STREAM)?) {
            (Some(hash), Some(parts)) if is_container(parts.as_slice()) => {
                Ok(Self { hash, container: Container::parse(parts.as_slice())? })
            }
            _ => Err(Error::Pdb("it is not a shader's".into())),
        }
    }

    /// The name and the text of each file in `SRCI`.
    pub fn sources(&self) -> Result<Vec<(String, String)>> {
        let Some(data) = self.container.part(FourCc::SRCI) else { return Ok(Vec::new()) };
        let mut part = Reader::new(FourCc::SRCI, data);
        let [_, counts] = part.words("the header")?;
        let (mut names, mut contents) = (Vec::new(), Vec::new());
        for mut section in sized(part, counts >> 16)? {
            match section.word("a section's header")? >> 16 {
                NAMES => {
                    let [_, count] = section.words("the names' header")?;
                    names = texts(section.skip(2), count, 4)?;
                }
                CONTENTS => contents = read_contents(section)?,
                _ => {}
            }
        }
        Ok(names.into_iter().zip(contents).collect())
    }
}

/// What follows the size in each of `count` records that start with their size.
fn sized(mut reader: Reader<'_>, count: u32) -> Result<Vec<Reader<'_>>> {
    let record = |_| {
        let size = reader.word("a record")?.saturating_sub(4);
        let record = reader.section(size, "a record")?;
        reader = reader.skip(size as usize);
        Ok(record)
    };
    (0..count).map(record).collect()
}

/// Records whose third word is the length of a terminated text. `rest` more bytes lie before it.
fn texts(reader: Reader<'_>, count: u32, rest: usize) -> Result<Vec<String>> {
    let text = |mut record: Reader<'_>| {
        let [_, length] = record.words("a file's header")?;
        let text = record.skip(rest).bytes(length.saturating_sub(1) as usize, "a file")?;
        Ok(String::from_utf8_lossy(text).into_owned())
    };
    sized(reader, count)?.into_iter().map(text).collect()
}

fn read_contents(mut section: Reader<'_>) -> Result<Vec<String>> {
    let [_, flags, size, plain_size, count] = section.words("the contents' header")?;
    let stored = section.bytes(size as usize, "the contents")?;
    if flags >> 16 == 0 {
        return texts(Reader::new(FourCc::SRCI, stored), count, 0);
    }
    if plain_size as usize > Container::MAX_SIZE {
        return Err(Error::TooLarge(plain_size as usize));
    }
    let mut plain = Vec::new();
    (ZlibDecoder::new(stored).take(plain_size.into()).read_to_end(&mut plain))
        .map_err(|error| section.error(format!("cannot unpack the sources: {error}")))?;
    texts(Reader::new(FourCc::SRCI, &plain), count, 0)
}
