//! A random constant buffer: its declaration, its contents, and the ways to read and fix them.

use fastrand::Rng;

use super::types::{FLOAT, Number, Type, UINT, pick};

/// Factors and terms at the edge of the denormals. Their sums and products are exact or flushed.
const TINY_POWERS: [i32; 6] = [-130, -126, -70, -63, -60, 20];

/// One number in the buffer.
struct Cell {
    /// Such as `c1[0].m2[3]`.
    path: String,
    ty: Type,
    offset: usize,
    number: Number,
}

#[derive(Clone)]
pub enum Step {
    Name(String),
    /// An index below this length.
    Index(usize),
}

/// The way to any one number of a variable.
#[derive(Clone)]
pub struct Read {
    pub ty: Type,
    pub steps: Vec<Step>,
}

/// A variable or a field that is no structure.
struct Member {
    declaration: String,
    /// The path and offset of each number.
    places: Vec<(String, usize)>,
    read: Read,
    end: usize,
}

#[derive(Default)]
pub struct Constants {
    structures: Vec<String>,
    members: Vec<String>,
    variables: Vec<(String, Vec<Cell>)>,
    pub reads: Vec<Read>,
    end: usize,
}

/// Some of the constants, to be baked in.
pub struct Specialization {
    /// The options of `specialize`.
    pub options: String,
    pub offsets: Vec<usize>,
}

impl Constants {
    /// Besides random variables, the buffer has `tiny[3]`, `picks[2]` below 8, and `flags[3]`.
    pub fn new(rng: &mut Rng, types: &[Type]) -> Self {
        let mut constants = Self::default();
        for name in (0..rng.usize(3..8)).map(|number| format!("c{number}")) {
            if rng.f32() < 0.25 {
                constants.add_structures(rng, types, name);
            } else {
                let Member { declaration, places, read, .. } = member(rng, types, &name, 0);
                let cells =
                    places.into_iter().map(|(path, at)| (path, read.ty, at, read.ty.number(rng)));
                constants.add(name, &declaration, Vec::from_iter(cells));
                constants.reads.push(read);
            }
        }
        let whole = |number: u64| Number { bits: number, text: number.to_string() };
        constants.add_vector("picks", UINT, [(); 2].map(|()| whole(rng.u64(..8))));
        constants.add_vector("flags", UINT, [(); 3].map(|()| whole(rng.u64(..2))));
        let tiny = [(); 3].map(|()| {
            let number =
                (2_f64.powi(pick(rng, &TINY_POWERS)) * pick(rng, &[1.0, -1.0, 1.5])) as f32;
            Number { bits: number.to_bits().into(), text: format!("{number:e}") }
        });
        constants.add_vector("tiny", FLOAT, tiny);
        constants
    }

    pub fn declaration(&self) -> String {
        let (structures, members) = (self.structures.concat(), self.members.concat());
        format!("{structures}cbuffer C : register(b0) {{\n{members}}};")
    }

    /// The buffer's bytes, with other numbers at the offsets in `hidden`.
    pub fn bytes(&self, hidden: &[usize]) -> Vec<u8> {
        let mut bytes = vec![0; self.end.next_multiple_of(256)];
        for Cell { ty, offset, number, .. } in self.variables.iter().flat_map(|it| &it.1) {
            // The highest bit but one makes a float 2.
            let other =
                if number.bits == 0 { 1 << (ty.bits - 2) | u64::from(!ty.is_float()) } else { 0 };
            let bits = if hidden.contains(offset) { other } else { number.bits };
            bytes[*offset..][..ty.size()].copy_from_slice(&bits.to_le_bytes()[..ty.size()]);
        }
        bytes
    }

    /// Fixes a random share of the numbers, in all of the spellings.
    pub fn specialization(&self, rng: &mut Rng) -> Specialization {
        let (mut options, mut offsets) = (Vec::new(), Vec::new());
        let share = pick(rng, &[0.4, 0.7, 1.0]);
        for (name, cells) in self.variables.iter().rev() {
            if rng.f32() < share / 2.0 || options.is_empty() {
                let numbers = Vec::from_iter(cells.iter().map(|cell| cell.number.text.as_str()));
                options.push(format!("{name}={}", numbers.join(",")));
                offsets.extend(cells.iter().map(|cell| cell.offset));
                continue;
            }
            for Cell { path, offset, number, .. } in cells {
                if rng.f32() < share {
                    let target =
                        pick(rng, &[path.clone(), format!("C.{path}"), format!("b0:0+{offset}")]);
                    options.push(format!("{target}={}", number.text));
                    offsets.push(*offset);
                }
            }
        }
        Specialization { options: options.join(";"), offsets }
    }

    fn add_structures(&mut self, rng: &mut Rng, types: &[Type], name: String) {
        let (count, mut end) = (rng.usize(1..4), 0);
        let (mut fields, mut places) = (String::new(), Vec::new());
        for field in 0..rng.usize(1..5) {
            let own = member(rng, types, &format!("m{field}"), end);
            end = own.end;
            fields += &format!("{}; ", own.declaration);
            places.extend(own.places.into_iter().map(|(path, at)| (path, own.read.ty, at)));
            let outer = [Step::Name(name.clone()), Step::Index(count), Step::Name(".".into())];
            self.reads
                .push(Read { ty: own.read.ty, steps: [&outer[..], &own.read.steps].concat() });
        }
        self.structures.push(format!("struct S{name} {{ {fields}}};\n"));
        let mut cells = Vec::new();
        for element in 0..count {
            cells.extend(places.iter().map(|(path, ty, at)| {
                let offset = element * end.next_multiple_of(16) + at;
                (format!("{name}[{element}].{path}"), *ty, offset, ty.number(rng))
            }));
        }
        self.add(name.clone(), &format!("S{name} {name}[{count}]"), cells);
    }

    fn add_vector<const N: usize>(&mut self, name: &str, ty: Type, numbers: [Number; N]) {
        let cells = (0..).zip(numbers).map(|(at, it)| (format!("{name}[{at}]"), ty, 4 * at, it));
        self.add(name.into(), &format!("{ty}{N} {name}"), cells.collect());
    }

    /// Adds a variable in a register of its own. The offsets count from there.
    fn add(&mut self, name: String, declaration: &str, cells: Vec<(String, Type, usize, Number)>) {
        let start = self.end.next_multiple_of(16);
        self.members.push(format!("  {declaration} : packoffset(c{});\n", start / 16));
        let placed = |(path, ty, at, number)| Cell { path, ty, offset: start + at, number };
        let cells = Vec::from_iter(cells.into_iter().map(placed));
        self.end = cells.iter().map(|cell| cell.offset + cell.ty.size()).max().unwrap();
        self.variables.push((name, cells));
    }
}

/// A scalar, a vector, a matrix or an array of one, at `start` or as soon after it as it fits.
fn member(rng: &mut Rng, types: &[Type], name: &str, start: usize) -> Member {
    let ty = pick(rng, types);
    let size = ty.size();
    let (rows, columns, by_row) = (rng.usize(2..5), rng.usize(2..5), rng.bool());
    let (text, mut places, mut lengths, mut alignment) = match rng.u8(..4) {
        0 if size < 8 => {
            let offset = |y, x| if by_row { y * 16 + x * size } else { x * 16 + y * size };
            let cells = (0..rows).flat_map(|y| (0..columns).map(move |x| (y, x)));
            let places = cells.map(|(y, x)| (format!("[{y}][{x}]"), offset(y, x))).collect();
            let order = if by_row { "row" } else { "column" };
            (
                format!("{order}_major matrix<{ty}, {rows}, {columns}>"),
                places,
                vec![rows, columns],
                16,
            )
        }
        1 => {
            let places = (0..columns).map(|x| (format!("[{x}]"), x * size)).collect();
            (format!("vector<{ty}, {columns}>"), places, vec![columns], size)
        }
        _ => (ty.to_string(), vec![(String::new(), 0)], Vec::new(), size),
    };
    let is_narrow_matrix = lengths.len() == 2 && size == 2;
    let (extent, mut suffix) = (places[places.len() - 1].1 + size, String::new());
    if rng.f32() < 0.35 {
        let (count, stride) = (rng.usize(1..4), extent.next_multiple_of(16));
        let element =
            |n| places.iter().map(move |(path, at)| (format!("[{n}]{path}"), n * stride + at));
        places = (0..count).flat_map(element).collect();
        lengths.insert(0, count);
        (alignment, suffix) = (16, format!("[{count}]"));
    }
    let mut start = start.next_multiple_of(alignment);
    if start % 16 + extent > 16 {
        start = start.next_multiple_of(16);
    }
    let end = start + places[places.len() - 1].1 + size;
    let steps = [Step::Name(name.into())].into_iter().chain(lengths.into_iter().map(Step::Index));
    Member {
        declaration: format!("{text} {name}{suffix}"),
        places: places
            .into_iter()
            .map(|(path, at)| (format!("{name}{path}"), start + at))
            .collect(),
        read: Read { ty, steps: steps.collect() },
        // DXC gives the last vector of such a matrix 4 bytes a number.
        end: if is_narrow_matrix { end + end % 16 } else { end },
    }
}
