//! Damaging containers at random.

use dxil_opt::container::Container;
use fastrand::Rng;

/// The container cut short, with a wrong size or count, or with flipped bits.
pub fn damage(mut bytes: Vec<u8>, random: &mut Rng) -> Vec<u8> {
    let length = bytes.len();
    match random.u8(0..8) {
        0 => bytes.truncate(random.usize(..length)),
        1 | 2 => {
            let offset = random.choice(size_and_count_fields(&bytes)).unwrap();
            let truth = word_at(&bytes, offset);
            let lies = [0, 1, truth.wrapping_sub(1), truth.wrapping_add(4), 1 << 31, u32::MAX];
            bytes[offset..][..4].copy_from_slice(&random.choice(lies).unwrap().to_le_bytes());
        }
        kind => {
            for _ in 0..if kind == 3 { 8 } else { 1 } {
                bytes[random.usize(..length)] ^= 1 << random.u8(..8);
            }
        }
    }
    // A sound checksum around the damage shows that nothing relies on the checksum.
    match Container::parse(&bytes) {
        Ok(container) if random.bool() => container.to_bytes(),
        _ => bytes,
    }
}

/// The offsets of the header's size and count, the part table, and the first words of each part.
fn size_and_count_fields(container: &[u8]) -> Vec<usize> {
    let table = (0..word_at(container, 28) as usize).map(|index| 32 + 4 * index);
    let parts = table.clone().map(|entry| word_at(container, entry) as usize);
    let in_parts = parts.flat_map(|part| (1..10).map(move |word| part + 4 * word));
    let fields = [24, 28].into_iter().chain(table).chain(in_parts);
    fields.filter(|offset| offset + 4 <= container.len()).collect()
}

fn word_at(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(*bytes[offset..].first_chunk().unwrap())
}
