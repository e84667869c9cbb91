//! What a `PSV0` part says, apart from how its compiler laid out the tables that it points into.

use super::bytes::Reader;
use super::pipeline_state::Version;
use super::{FourCc, Result};

/// The name of the last section.
pub const DEPENDENCE: &str = "dependence of outputs on inputs";

/// Where the runtime info counts the elements of the three signatures.
const ELEMENT_COUNTS: std::ops::Range<usize> = 28..31;

/// The part's sections, each under a name for messages. Parts that mean the same give the same.
pub fn sections(part: &[u8]) -> Result<[(&'static str, Vec<u8>); 4]> {
    let mut reader = Reader::new(FourCc::PSV0, part);
    let size = reader.word("the size of the runtime info")? as usize;
    let mut state = reader.bytes(size, "the runtime info")?.to_vec();
    let element_count =
        state.get(ELEMENT_COUNTS).map(|counts| counts.iter().map(|&it| u32::from(it)).sum());
    // The offset of the entry point's name.
    state
        .iter_mut()
        .take(Version::V3 as usize)
        .skip(Version::V2 as usize)
        .for_each(|byte| *byte = 0);

    let binding_count = reader.word("the count of bindings")?;
    let bindings = records(&mut reader, binding_count, "the bindings")?.concat();

    let mut elements = Vec::new();
    if let Some(count) = element_count {
        let size = reader.word("the size of the names")? as usize;
        let names = reader.bytes(size, "the names")?;
        let size = (reader.word("the count of semantic indices")? as usize).saturating_mul(4);
        let indices = reader.bytes(size, "the semantic indices")?;
        for record in records(&mut reader, count, "the signature elements")? {
            let mut record = Reader::new(FourCc::PSV0, record);
            let [name, first_index] = record.words("a signature element")?.map(|it| it as usize);
            let rows = record.rest().first().map_or(0, |&rows| usize::from(rows));
            elements.extend(names.iter().skip(name).take_while(|&&byte| byte != 0));
            elements.extend(indices.iter().skip(first_index.saturating_mul(4)).take(4 * rows));
            elements.extend(record.rest());
        }
    }
    Ok([
        ("stage's state", state),
        ("bindings", bindings),
        ("signature elements", elements),
        (DEPENDENCE, reader.rest().to_vec()),
    ])
}

/// The size of a record comes first, unless there are none.
fn records<'a>(reader: &mut Reader<'a>, count: u32, what: &str) -> Result<Vec<&'a [u8]>> {
    let size = if count == 0 { 0 } else { reader.word(what)? as usize };
    Ok(reader.bytes(size.saturating_mul(count as usize), what)?.chunks(size.max(1)).collect())
}
