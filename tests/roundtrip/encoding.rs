//! A bitstream as it is encoded, with the widths and abbreviations that the product's reader hides.

use std::collections::HashMap;

/// How an abbreviation stores one field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Literal(u64),
    Fixed(u64),
    Vbr(u64),
    Array,
    Char6,
}

pub type Abbreviation = Vec<Field>;

#[derive(Debug)]
pub struct Block {
    pub id: u64,
    pub id_width: u64,
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub enum Item {
    Block(Block),
    Definition(Abbreviation),
    Record(Record),
}

#[derive(Debug)]
pub struct Record {
    pub code: u64,
    pub operands: Vec<u64>,
    /// Empty if it has none.
    pub abbreviation: Abbreviation,
}

impl Block {
    /// The one block of a DXIL module.
    pub fn of_module(bitcode: &[u8]) -> Self {
        let mut stream = Stream { bytes: bitcode, position: 32, shared: HashMap::new() };
        assert_eq!(stream.fixed(2), 1, "a block starts the stream");
        let module = stream.block();
        assert_eq!(stream.position, 8 * bitcode.len(), "nothing follows the module");
        module
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.items.iter().filter_map(|item| match item {
            Item::Record(record) => Some(record),
            _ => None,
        })
    }

    pub fn blocks(&self, id: u64) -> impl Iterator<Item = &Block> {
        self.items.iter().filter_map(move |item| match item {
            Item::Block(block) if block.id == id => Some(block),
            _ => None,
        })
    }
}

struct Stream<'a> {
    bytes: &'a [u8],
    position: usize,
    shared: HashMap<u64, Vec<Abbreviation>>,
}

impl Stream<'_> {
    fn fixed(&mut self, width: u64) -> u64 {
        let rest = &self.bytes[self.position / 8..];
        let mut word = [0; 8];
        word[..rest.len().min(8)].copy_from_slice(&rest[..rest.len().min(8)]);
        let value = u64::from_le_bytes(word) >> (self.position % 8);
        self.position += width as usize;
        value & ((1 << width) - 1)
    }

    fn vbr(&mut self, width: u64) -> u64 {
        let (chunk, more) = (self.fixed(width), 1 << (width - 1));
        if chunk < more { chunk } else { (chunk - more) | self.vbr(width) << (width - 1) }
    }

    fn block(&mut self) -> Block {
        let mut block = Block { id: self.vbr(8), id_width: self.vbr(4), items: Vec::new() };
        self.position = self.position.next_multiple_of(32) + 32;
        let mut known = self.shared.get(&block.id).cloned().unwrap_or_default();
        loop {
            let item = match self.fixed(block.id_width) {
                0 => break,
                1 => Item::Block(self.block()),
                2 => {
                    let fields: Vec<_> = (0..self.vbr(5)).map(|_| self.field()).collect();
                    match block.records().last().filter(|_| block.id == 0) {
                        Some(subject) => self.shared.entry(subject.operands[0]).or_default(),
                        None => &mut known,
                    }
                    .push(fields.clone());
                    Item::Definition(fields)
                }
                3 => Item::Record(self.record(&[])),
                id => Item::Record(self.record(&known[id as usize - 4])),
            };
            block.items.push(item);
        }
        self.position = self.position.next_multiple_of(32);
        block
    }

    fn field(&mut self) -> Field {
        if self.fixed(1) == 1 {
            return Field::Literal(self.vbr(8));
        }
        match self.fixed(3) {
            1 => Field::Fixed(self.vbr(5)),
            2 => Field::Vbr(self.vbr(5)),
            3 => Field::Array,
            4 => Field::Char6,
            other => panic!("DXIL has no field of encoding {other}"),
        }
    }

    fn record(&mut self, abbreviation: &[Field]) -> Record {
        const PLAIN: [Field; 3] = [Field::Vbr(6), Field::Array, Field::Vbr(6)];
        let mut fields = if abbreviation.is_empty() { &PLAIN } else { abbreviation }.iter();
        let mut operands = Vec::new();
        while let Some(&field) = fields.next() {
            let (count, field) = match field {
                Field::Array => (self.vbr(6), *fields.next().unwrap()),
                scalar => (1, scalar),
            };
            operands.extend((0..count).map(|_| match field {
                Field::Literal(value) => value,
                Field::Fixed(width) => self.fixed(width),
                Field::Vbr(width) => self.vbr(width),
                Field::Char6 | Field::Array => self.fixed(6),
            }));
        }
        Record { code: operands.remove(0), operands, abbreviation: abbreviation.to_vec() }
    }
}
