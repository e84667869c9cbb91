//! Debug links: the fields of 3.7's debug info that LLVM 16 drops or turns round on reading.
//!
//! They travel with the module as tuples in the named metadata [`NAME`], and the transcoder puts
//! them back into their records. Of two links with one subject, the later holds.
//!
//! | Subject | Followed by |
//! |---|---|
//! | compile unit | the list of its subprograms, inlined or unused ones too |
//! | subprogram | its function |
//! | global variable | its variable or constant value |
//! | local variable | nothing: the link says that it is an argument, though it has no number |
//! | namespace | its file, and its line as a string |
//! | imported entity | `null`, and its line as a string |

use super::Result;
use super::codes::{block, metadata};
use super::stream::{Block, Entry, Reader, Record, TrailingOperand, Writer, append_to_block};

/// The named metadata that lists the links.
pub const NAME: &str = "dxil.debug.links";

/// The field of a compile unit that lists its subprograms.
const SUBPROGRAMS: usize = 11;

/// A link's operands, as a tuple stores them: a node's number plus one.
enum Link {
    Nodes(Vec<u64>),
    Position { subject: u64, file: u64, line: u64 },
}

/// A copy of 3.7 bitcode that also has its links; `None` if it needs none.
///
/// Each function numbers its own metadata after the module's, so new nodes cannot join the
/// module's. They go at the end of the first function, where nothing is numbered after them.
///
/// A compile unit keeps its subprograms only in its link. LLVM 16 would hold on to the field's
/// node while it reads, and if that comes later in the file, use it after it is freed.
pub fn add(bitcode: &[u8]) -> Result<Option<Vec<u8>>> {
    let mut reader = Reader::new(bitcode)?;
    let mut record = Record::default();
    // Later versions start with a block that names the producer.
    if reader.advance(&mut record)? != Entry::Block(block::MODULE) {
        return Ok(None);
    }
    let mut links = Vec::new();
    let mut subprogram_lists = Vec::new();
    let mut count = 0;
    while !reader.at_block_end() {
        match reader.advance(&mut record)? {
            Entry::Block(block::METADATA) => {
                while reader.next_record(&mut record)? {
                    count += u64::from(metadata::is_numbered(record.code));
                    links.extend(link_of(&record, count));
                    if record.code == metadata::COMPILE_UNIT {
                        let tail = record.operands.get(SUBPROGRAMS..).unwrap_or_default();
                        subprogram_lists.extend(TrailingOperand::find(&reader, tail));
                    }
                }
            }
            Entry::Block(block::FUNCTION) if links.is_empty() => return Ok(None),
            Entry::Block(block::FUNCTION) | Entry::Record => {}
            Entry::Block(_) => reader.skip_block()?,
            Entry::End => return Ok(None),
        }
    }
    if links.is_empty() {
        return Ok(None);
    }
    let mut linked = append_to_block(&reader, |writer| write(writer, links, count));
    subprogram_lists.iter().for_each(|list| list.clear(&mut linked));
    Ok(Some(linked))
}

fn link_of(record: &Record<'_>, subject: u64) -> Option<Link> {
    let target = match (record.code, record.operands.as_slice()) {
        (metadata::COMPILE_UNIT, fields) => fields.get(SUBPROGRAMS)?,
        (metadata::SUBPROGRAM, fields) => fields.get(15)?,
        (metadata::GLOBAL_VAR, fields) => fields.get(9)?,
        (metadata::LOCAL_VAR, [_, metadata::ARGUMENT_TAG, _, _, _, _, _, 0, ..]) => {
            return Some(Link::Nodes(vec![subject]));
        }
        (metadata::NAMESPACE, &[_, _, file, _, line]) => {
            return Some(Link::Position { subject, file, line });
        }
        (metadata::IMPORTED_ENTITY, &[_, _, _, _, line, _]) => {
            return Some(Link::Position { subject, file: 0, line });
        }
        _ => return None,
    };
    (*target != 0).then(|| Link::Nodes(vec![subject, *target]))
}

/// Writes the links as a metadata block that follows `count` numbered records.
fn write(writer: &mut Writer<'_>, links: Vec<Link>, mut count: u64) {
    let spell = |text: &str| text.bytes().map(u64::from).collect::<Vec<_>>();
    writer.enter(Block { id: block::METADATA, abbreviations: &[] });
    let mut numbers = Vec::new();
    for link in links {
        let operands = match link {
            Link::Nodes(operands) => operands,
            Link::Position { subject, file, line } => {
                writer.record(metadata::STRING, &spell(&line.to_string()));
                count += 1;
                vec![subject, file, count]
            }
        };
        writer.record(metadata::NODE, &operands);
        numbers.push(count);
        count += 1;
    }
    writer.record(metadata::NAME, &spell(NAME));
    writer.record(metadata::NAMED_NODE, &numbers);
    writer.end();
}
