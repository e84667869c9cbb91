//! The widths and abbreviations that DXC writes, and so the only ones that drivers are tested on.
//!
//! Others are legal bitcode, but readers have taken them for different values.

use crate::bitcode::codes::{
    block, block_info, constant, function, metadata, module, symbol, types,
};
use crate::bitcode::stream::Field::{self, Array, Char6, Fixed, Literal, Vbr};
use crate::bitcode::stream::{Abbreviation, Writer};

const BYTE: Field = Fixed(8);
const NUMBER: Field = Vbr(6);

const fn code(code: u32) -> Field {
    Literal(code as u64)
}

/// A field just wide enough for `largest`, which may take no bits at all.
fn up_to(largest: u64) -> Field {
    Fixed((u64::BITS - largest.leading_zeros()).min(u32::BITS) as u8)
}

/// Opens a block with DXC's width for its abbreviation IDs.
pub fn open(writer: &mut Writer<'_>, id: u32) {
    let id_width = match id {
        block::BLOCK_INFO => 2,
        block::TYPES | block::CONSTANTS | block::FUNCTION | block::VALUE_SYMTAB => 4,
        _ => 3,
    };
    writer.open(id, id_width);
}

/// The abbreviations in `BLOCKINFO`, and those of the type table.
pub struct Dialect {
    pub types: [Abbreviation; 6],
    /// In the order in which they are tried, which is the narrowest first.
    pub symbols: [Abbreviation; 4],
    /// For a type, an integer and a cast.
    pub constants: [Abbreviation; 3],
    pub load: [Abbreviation; 1],
    pub binary: [Abbreviation; 2],
    pub cast: [Abbreviation; 1],
    /// For the two kinds of `ret`, and `unreachable`.
    pub exits: [Abbreviation; 3],
    pub address: [Abbreviation; 1],
}

impl Dialect {
    pub fn new(type_count: u64) -> Self {
        let ty = up_to(type_count.max(1));
        Self {
            types: [
                Abbreviation::new(0, [code(types::POINTER), ty, Literal(0)]),
                Abbreviation::new(1, [code(types::FUNCTION), Fixed(1), Array, ty]),
                Abbreviation::new(2, [code(types::STRUCT_ANON), Fixed(1), Array, ty]),
                Abbreviation::new(3, [code(types::STRUCT_NAME), Array, Char6]),
                Abbreviation::new(4, [code(types::STRUCT_NAMED), Fixed(1), Array, ty]),
                Abbreviation::new(5, [code(types::ARRAY), Vbr(8), ty]),
            ],
            symbols: [
                Abbreviation::new(2, [code(symbol::VALUE), Vbr(8), Array, Char6]),
                Abbreviation::new(3, [code(symbol::BASIC_BLOCK), Vbr(8), Array, Char6]),
                Abbreviation::new(1, [code(symbol::VALUE), Vbr(8), Array, Fixed(7)]),
                Abbreviation::new(0, [Fixed(3), Vbr(8), Array, BYTE]),
            ],
            constants: [
                Abbreviation::new(0, [code(constant::SET_TYPE), ty]),
                Abbreviation::new(1, [code(constant::INTEGER), Vbr(8)]),
                Abbreviation::new(2, [code(constant::CAST), Fixed(4), ty, Vbr(8)]),
            ],
            load: [Abbreviation::new(0, [code(function::LOAD), NUMBER, ty, Vbr(4), Fixed(1)])],
            binary: [
                Abbreviation::new(1, [code(function::BINOP), NUMBER, NUMBER, Fixed(4)]),
                Abbreviation::new(2, [code(function::BINOP), NUMBER, NUMBER, Fixed(4), Fixed(7)]),
            ],
            cast: [Abbreviation::new(3, [code(function::CAST), NUMBER, ty, Fixed(4)])],
            exits: [
                Abbreviation::new(4, [code(function::RET)]),
                Abbreviation::new(5, [code(function::RET), NUMBER]),
                Abbreviation::new(6, [code(function::UNREACHABLE)]),
            ],
            address: [Abbreviation::new(7, [code(function::GEP), Fixed(1), ty, Array, NUMBER])],
        }
    }

    pub fn write_block_info(&self, writer: &mut Writer<'_>) {
        let [short_value, short_block, ascii_value, any_symbol] = self.symbols;
        // DXC defines this one and never uses it.
        let null = [Abbreviation::new(3, [code(constant::NULL)])];
        let shared: [(u32, &[&[Abbreviation]]); 3] = [
            (block::VALUE_SYMTAB, &[&[any_symbol, ascii_value, short_value, short_block]]),
            (block::CONSTANTS, &[&self.constants, &null]),
            (block::FUNCTION, &[&self.load, &self.binary, &self.cast, &self.exits, &self.address]),
        ];
        open(writer, block::BLOCK_INFO);
        for (id, groups) in shared {
            writer.plain(block_info::SET_BLOCK, &[id.into()]);
            groups.iter().for_each(|group| writer.define(group));
        }
        writer.end();
    }
}

/// The abbreviation of a variable, from the largest value that each field has in the module.
pub fn variable(ty: u64, alignment: u64, section: u64) -> Abbreviation {
    let optional = |largest| if largest == 0 { Literal(0) } else { up_to(largest) };
    let (alignment, section) = (optional(alignment), optional(section));
    let fields =
        [code(module::GLOBAL_VAR), up_to(ty), NUMBER, NUMBER, Fixed(5), alignment, section];
    Abbreviation::new(0, fields)
}

/// What the module's block of constants adds to those of `BLOCKINFO`, in the order of definition.
pub fn module_constants(value_count: u64) -> [Abbreviation; 4] {
    [
        Abbreviation::new(4, [code(constant::AGGREGATE), Array, up_to(value_count.max(1))]),
        Abbreviation::new(5, [code(constant::STRING), Array, BYTE]),
        Abbreviation::new(6, [code(constant::C_STRING), Array, Fixed(7)]),
        Abbreviation::new(7, [code(constant::C_STRING), Array, Char6]),
    ]
}

/// The abbreviations of the module's metadata. Each is defined only if the module `has` its record.
pub fn module_metadata(has: impl Fn(u32) -> bool) -> Vec<Abbreviation> {
    use metadata::{GENERIC_DEBUG, LOCATION, NAME, STRING};
    let present = [STRING, LOCATION, GENERIC_DEBUG, NAME].into_iter().filter(|&record| has(record));
    let abbreviation = |(earlier, record)| match (record, code(record)) {
        (LOCATION, code) => {
            Abbreviation::new(earlier, [code, Fixed(1), NUMBER, Vbr(8), NUMBER, NUMBER])
        }
        (GENERIC_DEBUG, code) => {
            Abbreviation::new(earlier, [code, Fixed(1), NUMBER, Fixed(1), NUMBER, Array, NUMBER])
        }
        (_, code) => Abbreviation::new(earlier, [code, Array, BYTE]),
    };
    (0..).zip(present).map(abbreviation).collect()
}
