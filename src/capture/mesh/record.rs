//! The records, in both layouts. They are generic over the word, so that the pass encodes LLVM
//! values with the very code that the decoder inverts.

use serde::Serialize;
use strum::{Display, EnumString, FromRepr, VariantNames};

use crate::capture::words::Words;

/// The length of every `all` record.
pub(super) const ALL_WORDS: usize = 10;

/// An `all` record's first word is `ALL_MARK << 16 | version << 8 | kind`; a `pix` one's is below 6.
const ALL_MARK: u32 = 0x4d53;
const ALL_VERSION: u32 = 1;

const INDICES: u32 = 1;
const COUNTS: u32 = 6;
/// Added to a [`ValueTag`] for the kind of a per-primitive value.
const PER_PRIMITIVE: u32 = 0x10;

/// Which record layout a capture has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames, Serialize)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
pub enum Records {
    /// Everything that a group outputs, and its place in the dispatch.
    All,
    /// DXC's layout: only indices and per-vertex values.
    Pix,
}

/// How a value's word is to be read. 16-bit values are zero-extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, FromRepr)]
#[repr(u32)]
pub enum ValueTag {
    /// A 32-bit integer.
    #[strum(to_string = "i32")]
    Int32 = 2,
    /// The bits of a `float`. Minimum-precision floats are widened to this.
    #[strum(to_string = "float")]
    Float32 = 3,
    /// A 16-bit integer.
    #[strum(to_string = "i16")]
    Int16 = 4,
    /// The bits of a `half`.
    #[strum(to_string = "half")]
    Float16 = 5,
}

/// What an output belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Rate {
    /// A vertex.
    Vertex,
    /// A line or triangle.
    Primitive,
}

/// The group that wrote a record, which also decides the record's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin<W> {
    /// For `records=all`. A group's id takes two words: x, and `y | z << 16`.
    All {
        /// `SV_ViewID`, or 0 if the shader does not read it.
        view: W,
        /// The launching amplification group, or zeros.
        amplification: [W; 2],
        /// The mesh group.
        group: [W; 2],
    },
    /// For `records=pix`.
    Pix {
        /// The amplification id, or 0.
        amplification: W,
        /// The flat number of the mesh group.
        group: W,
    },
}

/// What a shader did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<W> {
    /// It called `SetMeshOutputCounts`.
    Counts {
        /// How many vertices the group has.
        vertices: W,
        /// How many primitives the group has.
        primitives: W,
    },
    /// It wrote a primitive's indices.
    Indices {
        /// The primitive's number in its group.
        primitive: W,
        /// Its vertices. The third means nothing for a line.
        indices: [W; 3],
    },
    /// It wrote one component of an output.
    Value {
        /// Which signature the output is in.
        rate: Rate,
        /// The number of the vertex or primitive in its group.
        index: W,
        /// The signature element's id.
        element: u16,
        /// The row within the element.
        row: W,
        /// The column within the element.
        column: u16,
        /// How to read `bits`.
        tag: ValueTag,
        /// The value.
        bits: W,
    },
}

/// One entry of the buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record<W = u32> {
    /// Who wrote it.
    pub origin: Origin<W>,
    /// What it says.
    pub event: Event<W>,
}

impl<W> Origin<W> {
    /// How far z is shifted in the second word of a group's id.
    pub const Z_SHIFT: u32 = 16;

    /// The layout of records with this origin.
    pub fn records(&self) -> Records {
        match self {
            Self::All { .. } => Records::All,
            Self::Pix { .. } => Records::Pix,
        }
    }
}

impl<W: Copy> Record<W> {
    /// The record's words, or `None` if its layout lacks the event. `word` makes a constant.
    pub fn encode(&self, word: impl Fn(u32) -> W) -> Option<Vec<W>> {
        match self.origin {
            Origin::Pix { amplification, group } => match self.event {
                Event::Indices { primitive, indices: [a, b, c] } => {
                    Some(vec![word(INDICES), amplification, group, primitive, a, b, c])
                }
                Event::Value { rate: Rate::Vertex, index, element, row, column, tag, bits } => {
                    let (element, column) = (word(element.into()), word(column.into()));
                    Some(vec![
                        word(tag as u32),
                        amplification,
                        group,
                        element,
                        row,
                        column,
                        bits,
                        index,
                    ])
                }
                Event::Value { .. } | Event::Counts { .. } => None,
            },
            Origin::All { view, amplification, group } => {
                let (kind, body) = match self.event {
                    Event::Counts { vertices, primitives } => {
                        (COUNTS, [vertices, primitives, word(0), word(0)])
                    }
                    Event::Indices { primitive, indices: [a, b, c] } => {
                        (INDICES, [primitive, a, b, c])
                    }
                    Event::Value { rate, index, element, row, column, tag, bits } => {
                        let kind =
                            tag as u32 + if rate == Rate::Primitive { PER_PRIMITIVE } else { 0 };
                        (
                            kind,
                            [index, word(u32::from(element) | u32::from(column) << 16), row, bits],
                        )
                    }
                };
                let header = word(ALL_MARK << 16 | ALL_VERSION << 8 | kind);
                Some([&[header, view][..], &amplification, &group, &body].concat())
            }
        }
    }
}

impl Record {
    /// Reads the record at word `start`, and gives its length in words.
    pub(super) fn decode(words: Words<'_>, start: usize) -> Result<(Self, usize), String> {
        let header = words.at(start);
        if header >> 16 == ALL_MARK {
            let version = header >> 8 & 0xff;
            if version != ALL_VERSION {
                return Err(format!(
                    "the record has version {version}; this release reads version {ALL_VERSION}"
                ));
            }
            return Ok((Self::decode_all(whole(words, start)?)?, ALL_WORDS));
        }
        if header == INDICES {
            let record @ [_, amplification, group, primitive, a, b, c] = whole(words, start)?;
            let event = Event::Indices { primitive, indices: [a, b, c] };
            return Ok((
                Self { origin: Origin::Pix { amplification, group }, event },
                record.len(),
            ));
        }
        let tag = ValueTag::from_repr(header).ok_or_else(|| unknown_tag(header))?;
        let record @ [_, amplification, group, element, row, column, bits, index] =
            whole(words, start)?;
        let narrow =
            |name, value| u16::try_from(value).map_err(|_| format!("no shader has {name} {value}"));
        let (element, column) = (narrow("signature id", element)?, narrow("column", column)?);
        let event = Event::Value { rate: Rate::Vertex, index, element, row, column, tag, bits };
        Ok((Self { origin: Origin::Pix { amplification, group }, event }, record.len()))
    }

    fn decode_all(words: [u32; ALL_WORDS]) -> Result<Self, String> {
        let [header, view, amplification_x, amplification_yz, x, yz, body @ ..] = words;
        let event = match (header & 0xff, body) {
            (COUNTS, [vertices, primitives, ..]) => Event::Counts { vertices, primitives },
            (INDICES, [primitive, indices @ ..]) => Event::Indices { primitive, indices },
            (kind, [index, place, row, bits]) => Event::Value {
                rate: if kind & PER_PRIMITIVE == 0 { Rate::Vertex } else { Rate::Primitive },
                index,
                element: place as u16,
                row,
                column: (place >> 16) as u16,
                tag: ValueTag::from_repr(kind & !PER_PRIMITIVE)
                    .ok_or_else(|| unknown_tag(header))?,
                bits,
            },
        };
        let origin = Origin::All {
            view,
            amplification: [amplification_x, amplification_yz],
            group: [x, yz],
        };
        Ok(Self { origin, event })
    }
}

fn whole<const N: usize>(words: Words<'_>, start: usize) -> Result<[u32; N], String> {
    let remain = 4 * (words.len() - start);
    words.array(start).ok_or_else(|| {
        format!("the record needs {} bytes, but the counter leaves it {remain}", 4 * N)
    })
}

fn unknown_tag(header: u32) -> String {
    format!("a record should start here, but {header:#x} is no record's tag")
}
