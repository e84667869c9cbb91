//! Replaces named metadata in a 3.7 module that has no code, such as reflection.
//!
//! What the new nodes need goes at the end of the types, the constants and the metadata, so no
//! number changes and all else is copied bit for bit. A replaced node stays, but nothing names it.

mod pool;
mod values;

use pool::Pool;
use rustc_hash::FxHashMap;
pub use values::{Shape, TypeNumber};

use super::codes::{block, constant, metadata, module, symbol, types};
use super::stream::{Entry, Reader, Record, Records, Reopened, Writer, replace_blocks};
use super::{Error, Result};

/// A string, a value or a tuple. Equal contents are the same node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node(u64);

type Text = Vec<u64>;

pub struct Graft<'a> {
    /// Just inside the module's block.
    module: Reader<'a>,
    /// A named structure is known by the record of its name.
    types: Pool<'a>,
    constants: Pool<'a>,
    /// The type of the last constant.
    constant_type: Option<u64>,
    nodes: Pool<'a>,
    /// The type of each global variable and function.
    globals: Vec<u64>,
    symbols: FxHashMap<Text, u64>,
    named: Vec<(Text, Vec<u64>)>,
    is_changed: bool,
    widths_as_read: [u32; 2],
}

impl<'a> Graft<'a> {
    pub fn open(bitcode: &'a [u8]) -> Result<Self> {
        let mut reader = Reader::new(bitcode)?;
        let unusual = || Error::inexpressible("reflection that is not laid out as DXC's is");
        if !reader.find_block(block::MODULE)? {
            return Err(unusual());
        }
        let module = reader.clone();
        let (mut types, mut constants, mut nodes) = (None, None, None);
        let (mut globals, mut symbols) = (Vec::new(), FxHashMap::default());
        let mut record = Record::default();
        loop {
            match reader.advance(&mut record)? {
                Entry::Record if matches!(record.code, module::GLOBAL_VAR | module::FUNCTION) => {
                    globals.extend(record.fields::<1>()?);
                }
                Entry::Record => {}
                Entry::Block(block::TYPES) => types = Some(Reopened::read(&mut reader)?),
                Entry::Block(block::CONSTANTS) => constants = Some(Reopened::read(&mut reader)?),
                // A second one lists the kinds of attachments.
                Entry::Block(block::METADATA) if nodes.is_none() => {
                    nodes = Some(Reopened::read(&mut reader)?);
                }
                Entry::Block(block::VALUE_SYMTAB) => {
                    for (code, operands) in Records::read(&mut reader)?.iter() {
                        if let (symbol::VALUE, [number, name @ ..]) = (code, operands) {
                            symbols.insert(name.to_vec(), *number);
                        }
                    }
                }
                // A body numbers its values after the module's.
                Entry::Block(block::FUNCTION) => return Err(unusual()),
                Entry::Block(_) => reader.skip_block()?,
                Entry::End => break,
            }
        }
        let ((types, constants), nodes) = types.zip(constants).zip(nodes).ok_or_else(unusual)?;
        let mut graft = Self {
            module,
            types: Pool::new(types, 0),
            constants: Pool::new(constants, globals.len() as u64),
            constant_type: None,
            nodes: Pool::new(nodes, 0),
            globals,
            symbols,
            named: Vec::new(),
            is_changed: false,
            widths_as_read: [0; 2],
        };
        graft.number_types();
        graft.number_constants();
        graft.number_nodes();
        graft.widths_as_read = graft.widths();
        Ok(graft)
    }

    /// The operands of the named metadata, if the module has it.
    pub fn named(&self, name: &str) -> Option<Vec<Node>> {
        let name = spell(name);
        let (_, nodes) = self.named.iter().find(|(own, _)| *own == name)?;
        Some(nodes.iter().copied().map(Node).collect())
    }

    /// Replaces or adds named metadata, or with no `nodes` removes it.
    pub fn set_named(&mut self, name: &str, nodes: &[Node]) {
        if self.named(name).unwrap_or_default() == nodes {
            return;
        }
        self.is_changed = true;
        let (name, nodes) = (spell(name), Vec::from_iter(nodes.iter().map(|node| node.0)));
        match self.named.iter().position(|(own, _)| *own == name) {
            Some(index) if nodes.is_empty() => drop(self.named.remove(index)),
            Some(index) => self.named[index].1 = nodes,
            None => self.named.push((name, nodes)),
        }
    }

    /// A tuple's operands; none if the node is no tuple.
    pub fn operands(&self, tuple: Option<Node>) -> Vec<Option<Node>> {
        match tuple.and_then(|tuple| self.nodes.get(tuple.0)) {
            Some((metadata::NODE, operands)) => {
                operands.iter().map(|operand| operand.checked_sub(1).map(Node)).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn tuple(&mut self, operands: &[Option<Node>]) -> Node {
        let operands = Vec::from_iter(operands.iter().map(|it| it.map_or(0, |node| node.0 + 1)));
        Node(self.nodes.intern(metadata::NODE, &operands))
    }

    pub fn string(&mut self, text: &str) -> Node {
        Node(self.nodes.intern(metadata::STRING, &spell(text)))
    }

    /// Whether DXC would give the numbers of types or values more bits than the module does.
    pub fn has_outgrown_its_abbreviations(&self) -> bool {
        self.widths() != self.widths_as_read
    }

    /// The new bitcode; `None` if no named metadata changed.
    pub fn finish(&self) -> Option<Vec<u8>> {
        let write_added = |pool: &Pool<'_>, writer: &mut Writer<'_>| {
            pool.block.added().for_each(|(code, operands)| writer.record(code, operands));
        };
        self.is_changed.then(|| {
            let types = self.types.block.write(
                |code| code == types::NUM_ENTRY,
                |writer| writer.plain(types::NUM_ENTRY, &[self.types.next()]),
                |writer| write_added(&self.types, writer),
            );
            let constants = self.constants.block.write(
                |_| false,
                |_| (),
                |writer| self.write_constants(writer),
            );
            let nodes = self.nodes.block.write(
                |code| matches!(code, metadata::NAME | metadata::NAMED_NODE),
                |_| (),
                |writer| {
                    write_added(&self.nodes, writer);
                    for (name, nodes) in &self.named {
                        writer.record(metadata::NAME, name);
                        writer.record(metadata::NAMED_NODE, nodes);
                    }
                },
            );
            replace_blocks(&self.module, vec![types, constants, nodes])
        })
    }

    fn write_constants(&self, writer: &mut Writer<'_>) {
        for (code, operands) in self.constants.block.added() {
            match code {
                // DXC defines an abbreviation for it, and never uses that.
                constant::NULL => writer.plain(code, operands),
                _ => writer.record(code, operands),
            }
        }
    }

    fn widths(&self) -> [u32; 2] {
        [self.types.next(), self.constants.next()].map(u64::leading_zeros)
    }

    fn number_types(&mut self) {
        let mut name = None;
        for index in 0..self.types.block.records.len() {
            match self.types.block.records.get(index).0 {
                types::NUM_ENTRY => {}
                types::STRUCT_NAME => name = Some(index),
                _ => _ = self.types.enrol(0, name.take().unwrap_or(index)),
            }
        }
    }

    fn number_constants(&mut self) {
        for index in 0..self.constants.block.records.len() {
            match self.constants.block.records.get(index) {
                (constant::SET_TYPE, operands) => self.constant_type = operands.first().copied(),
                _ => {
                    // A block starts with `i32`.
                    let initial = || self.types.find(0, types::INTEGER, &[32]);
                    self.constant_type = self.constant_type.or_else(initial);
                    self.constants.enrol(self.constant_type.unwrap_or(u64::MAX), index);
                }
            }
        }
    }

    fn number_nodes(&mut self) {
        let mut name = Vec::new();
        for index in 0..self.nodes.block.records.len() {
            match self.nodes.block.records.get(index) {
                (metadata::NAME, text) => name = text.to_vec(),
                (metadata::NAMED_NODE, nodes) => {
                    self.named.push((std::mem::take(&mut name), nodes.to_vec()));
                }
                (code, _) if metadata::is_numbered(code) => _ = self.nodes.enrol(0, index),
                _ => {}
            }
        }
    }
}

fn spell(text: &str) -> Text {
    text.bytes().map(u64::from).collect()
}
