//! The bitstream codec and the transcoder, on generated and on damaged streams.

use std::fs;
use std::sync::LazyLock;

use dxil_opt::bitcode::stream::Field::{self, Array, Char6, Fixed, Literal, Vbr};
use dxil_opt::bitcode::stream::{Block, Entry, Reader, Record, Writer};
use dxil_opt::bitcode::{Error, transcode};
use dxil_opt::container::{Container, FourCc};
use dxil_opt::inkwell::context::Context;
use dxil_opt::llvm::io;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use crate::support::hlsl;

const ABBREVIATIONS: &[&[Field]] = &[
    &[Literal(0)],
    &[Literal(1), Array, Char6],
    &[Literal(1), Array, Fixed(8)],
    &[Literal(2), Fixed(1), Literal(0), Array, Vbr(2)],
    &[Literal(2), Fixed(32), Vbr(32)],
    &[Literal(3), Char6, Vbr(7)],
];

/// One block takes its abbreviations from `BLOCKINFO`, one defines its own, and one has none.
const BLOCKS: [Block<'static>; 3] = [
    Block { id: 8, abbreviations: ABBREVIATIONS },
    Block { id: 300, abbreviations: ABBREVIATIONS },
    Block { id: u32::MAX, abbreviations: &[] },
];

/// A stream's content, whatever its encoding.
#[derive(Clone, Debug, PartialEq)]
enum Item {
    Record(u32, Vec<u64>),
    Block(u32, Vec<Item>),
}

fn operand() -> impl Strategy<Value = u64> {
    let near_a_power_of_two =
        (0..64_u32, 0..3_u64).prop_map(|(power, step)| 2_u64.pow(power) - 1 + step);
    prop_oneof![0..2_u64, 0..256_u64, u64::from(b'a')..123, near_a_power_of_two, any::<u64>()]
}

fn block() -> impl Strategy<Value = Item> {
    let block_of = |item: BoxedStrategy<Item>| {
        (0..BLOCKS.len(), vec(item, 0..8))
            .prop_map(|(kind, items)| Item::Block(BLOCKS[kind].id, items))
    };
    let operands = prop_oneof![vec(operand(), 0..3), vec(operand(), 0..40)];
    let record = (prop_oneof![9 => 0..4_u32, 1 => any::<u32>()], operands)
        .prop_map(|(code, operands)| Item::Record(code, operands));
    block_of(record.prop_recursive(3, 40, 8, block_of).boxed())
}

fn encode(block: &Item) -> Vec<u8> {
    fn write(writer: &mut Writer<'static>, item: &Item) {
        match item {
            Item::Record(code, operands) => writer.record(*code, operands),
            Item::Block(id, items) => {
                let known = BLOCKS.iter().find(|block| block.id == *id);
                writer.enter(*known.unwrap_or(&Block { id: *id, abbreviations: &[] }));
                items.iter().for_each(|item| write(writer, item));
                writer.end();
            }
        }
    }
    let mut writer = Writer::default();
    writer.share_abbreviations(&BLOCKS[..1]);
    write(&mut writer, block);
    writer.finish()
}

fn decode(bytes: &[u8]) -> Result<Vec<Item>, Error> {
    fn read(reader: &mut Reader<'_>) -> Result<Vec<Item>, Error> {
        let (mut items, mut record) = (Vec::new(), Record::default());
        loop {
            items.push(match reader.advance(&mut record)? {
                Entry::Record => Item::Record(record.code, record.operands.clone()),
                Entry::Block(id) => Item::Block(id, read(reader)?),
                Entry::End => return Ok(items),
            });
        }
    }
    read(&mut Reader::new(bytes)?)
}

/// A module as DXC writes it, and as LLVM 16 does without and with its debug info.
static REAL: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let bytes = fs::read(hlsl::container("roundtrip/debug_embedded.hlsl")).unwrap();
    let container = Container::parse(&bytes).unwrap();
    let bitcode = |part| container.program(part).unwrap().bitcode;
    let upgraded = |part| {
        let context = Context::create();
        let module = io::read_bitcode(&context, bitcode(part), &mut Vec::new()).unwrap();
        module.write_bitcode_to_memory().as_slice().to_vec()
    };
    [bitcode(FourCc::ILDB).to_vec(), upgraded(FourCc::DXIL), upgraded(FourCc::ILDB)]
});

proptest! {
    #![proptest_config(Config {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn what_is_written_is_read(block in block()) {
        prop_assert_eq!(decode(&encode(&block)), Ok(vec![block]));
    }

    #[test]
    fn skipping_a_block_lands_where_reading_it_does(first in block(), last in block()) {
        let bytes = encode(&Item::Block(20, vec![first, Item::Record(9, vec![7]), last]));
        let (mut reader, mut record) = (Reader::new(&bytes)?, Record::default());
        prop_assert!(reader.find_block(20)?);
        prop_assert!(matches!(reader.advance(&mut record)?, Entry::Block(_)));
        reader.skip_block()?;
        prop_assert!(reader.next_record(&mut record)?);
        prop_assert_eq!((record.code, record.operands), (9, vec![7]));
    }

    #[test]
    fn a_truncated_module_is_an_error(length in any::<Index>()) {
        // Up to twelve bytes are a signature and padding: a stream with no module.
        let bytes = &REAL[0];
        let result = decode(&bytes[..13 + length.index(bytes.len() - 13)]);
        prop_assert!(matches!(result, Err(Error::Damaged { .. })), "{:?}", result.err());
    }

    #[test]
    fn flipped_bits_give_an_error_or_a_sound_stream(
        sample in 0..REAL.len(),
        bits in vec(any::<Index>(), 1..4),
    ) {
        let mut bytes = REAL[sample].clone();
        for bit in bits {
            let bit = bit.index(bytes.len() * 8);
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
        if let Err(Error::Damaged { offset, .. }) = decode(&bytes) {
            prop_assert!(offset <= bytes.len());
        }
        if let Ok(transcoded) = transcode(&bytes) {
            prop_assert!(decode(&transcoded).is_ok());
        }
    }

    #[test]
    fn any_record_in_any_block_gives_an_error_or_a_sound_stream(
        id in 9..24_u32,
        in_function in any::<bool>(),
        records in vec((0..60_u32, vec(operand(), 0..20)), 1..3),
    ) {
        let records = records.into_iter().map(|(code, operands)| Item::Record(code, operands));
        let mut block = Item::Block(id, records.collect());
        if in_function {
            block = Item::Block(12, vec![block]);
        }
        if let Ok(transcoded) = transcode(&encode(&Item::Block(8, vec![block]))) {
            prop_assert!(decode(&transcoded).is_ok());
        }
    }
}

#[test]
fn the_undamaged_samples_are_read_and_transcoded() {
    assert!(REAL.iter().all(|sample| decode(sample).is_ok()));
    assert!(decode(&transcode(&REAL[1]).unwrap()).is_ok());
}

#[test]
fn blocks_nest_64_deep_and_no_deeper() {
    let nest =
        |depth| (0..depth).fold(Item::Record(0, vec![]), |item, _| Item::Block(8, vec![item]));
    assert!(decode(&encode(&nest(64))).is_ok());
    let error = decode(&encode(&nest(65))).unwrap_err().to_string();
    assert!(error.ends_with("blocks are nested too deeply"), "{error}");
}
