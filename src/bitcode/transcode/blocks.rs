//! The blocks of the output, and how their common records are abbreviated.

use crate::bitcode::codes::{block, constant, function, metadata, module, symbol, types};
use crate::bitcode::stream::Block;
use crate::bitcode::stream::Field::{self, Array, Char6, Fixed, Literal, Vbr};

const BYTE: Field = Fixed(8);
const NUMBER: Field = Vbr(6);

const fn code(code: u32) -> Field {
    Literal(code as u64)
}

/// The blocks that can occur in every function.
pub const REPEATED: &[Block<'static>] = &[CONSTANTS, FUNCTION, SYMBOLS];

pub const MODULE: Block<'static> =
    Block { id: block::MODULE, abbreviations: &[&[code(module::DATA_LAYOUT), Array, Fixed(7)]] };

pub const ATTRIBUTE_GROUPS: Block<'static> =
    Block { id: block::ATTRIBUTE_GROUPS, abbreviations: &[] };

pub const ATTRIBUTE_LISTS: Block<'static> =
    Block { id: block::ATTRIBUTE_LISTS, abbreviations: &[] };

pub const TYPES: Block<'static> = Block {
    id: block::TYPES,
    abbreviations: &[
        &[code(types::POINTER), NUMBER, Literal(0)],
        &[code(types::FUNCTION), Literal(0), Array, NUMBER],
        &[code(types::STRUCT_NAME), Array, Char6],
        &[code(types::STRUCT_NAME), Array, BYTE],
    ],
};

pub const CONSTANTS: Block<'static> = Block {
    id: block::CONSTANTS,
    abbreviations: &[
        &[code(constant::INTEGER), Vbr(8)],
        &[code(constant::SET_TYPE), NUMBER],
        &[code(constant::FLOAT), Fixed(32)],
        &[code(constant::AGGREGATE), Array, Vbr(8)],
    ],
};

pub const METADATA: Block<'static> = Block {
    id: block::METADATA,
    abbreviations: &[
        &[code(metadata::STRING), Array, BYTE],
        &[code(metadata::VALUE), NUMBER, Vbr(8)],
        &[code(metadata::NODE), Array, Vbr(8)],
        &[code(metadata::NAME), Array, BYTE],
    ],
};

pub const LOCAL_METADATA: Block<'static> =
    Block { id: block::METADATA, abbreviations: &[&[code(metadata::VALUE), NUMBER, Vbr(8)]] };

pub const METADATA_KINDS: Block<'static> = Block { id: block::METADATA, abbreviations: &[] };

pub const ATTACHMENTS: Block<'static> =
    Block { id: block::METADATA_ATTACHMENT, abbreviations: &[] };

pub const SYMBOLS: Block<'static> = Block {
    id: block::VALUE_SYMTAB,
    abbreviations: &[
        &[code(symbol::VALUE), Vbr(8), Array, Char6],
        &[code(symbol::VALUE), Vbr(8), Array, BYTE],
        &[code(symbol::BASIC_BLOCK), Vbr(8), Array, Char6],
        &[code(symbol::BASIC_BLOCK), Vbr(8), Array, BYTE],
    ],
};

pub const FUNCTION: Block<'static> = Block {
    id: block::FUNCTION,
    abbreviations: &[
        &[code(function::CALL), Vbr(4), Literal(function::CALL_EXPLICIT_TYPE), Array, NUMBER],
        &[code(function::BINOP), NUMBER, NUMBER, Fixed(4), Fixed(5)],
        &[code(function::BINOP), NUMBER, NUMBER, Fixed(4)],
        &[code(function::EXTRACT_VALUE), NUMBER, Fixed(3)],
        &[code(function::CAST), NUMBER, NUMBER, Fixed(4)],
        &[code(function::LOAD), NUMBER, NUMBER, Fixed(3), Literal(0)],
        &[code(function::STORE), NUMBER, NUMBER, Fixed(3), Literal(0)],
        &[code(function::GEP), Fixed(1), Array, NUMBER],
        &[code(function::DEBUG_LOC), Vbr(8), NUMBER, Vbr(8), NUMBER],
        &[code(function::DEBUG_LOC_AGAIN)],
    ],
};
