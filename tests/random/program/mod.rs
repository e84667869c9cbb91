//! A random compute shader that is correct, and whose results are the same on every GPU.
//!
//! It reads `b0` and the raw buffer `t0`, and writes the raw buffer `u0` and the counters `u1`.

mod constants;
mod expressions;
mod hazards;
mod scope;
mod statements;
mod types;

pub use constants::Constants;
use fastrand::Rng;
pub use scope::GROUPS;
use scope::{COUNTERS, Features, SLOTS, Scope, THREADS};
use statements::Position;
use types::{BOOL, FLOAT, INT, MIN16FLOAT, NARROW, SMALL, UINT, WIDE, pick};

pub const OUTPUT_BYTES: usize = 4 * SLOTS * THREADS * GROUPS;
pub const COUNTER_BYTES: usize = 4 * COUNTERS.len();

/// What a program may do besides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Licence {
    /// Nothing that a sanitizer would report.
    #[allow(dead_code, reason = "for trials of passes that report such reads")]
    None,
    /// Reading what is uninitialised or out of bounds, where no result depends on it.
    UnusedUndefinedValues,
}

pub struct Program {
    /// The compiler's, without a level of optimisation.
    pub arguments: String,
    pub source: String,
    pub constants: Constants,
    /// The contents of `t0`.
    pub input: Vec<u8>,
}

impl Program {
    pub fn new(seed: u64, licence: Licence) -> Self {
        // Neighbouring seeds would start alike.
        let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..));
        let [is_wide, is_narrow] = [0.4, 0.35].map(|share| rng.f32() < share);
        let minimum_precision = !is_narrow && rng.f32() < 0.45;
        let features = Features {
            waves: rng.f32() < 0.4,
            minimum_precision,
            // `precise` spreads to all that leads to it, and is not for minimum precision.
            denormals: rng.f32() < 0.45 && !minimum_precision,
            undefined_values: rng.f32() < 0.35 && licence == Licence::UnusedUndefinedValues,
        };
        let mut types = vec![UINT, UINT, INT, INT, FLOAT, FLOAT, BOOL];
        types.extend(WIDE.into_iter().filter(|_| is_wide));
        types.extend(NARROW.into_iter().filter(|_| is_narrow));
        let constants = Constants::new(&mut rng, &types);
        types.extend(features.minimum_precision.then_some(MIN16FLOAT));

        let model = pick(&mut rng, &[if is_narrow { 2 } else { 0 }, 2, 5, 6, 6, 8, 9]);
        let options = [
            (is_narrow, " -enable-16bit-types"),
            (model >= 2 && rng.f32() < 0.3, " -denorm ftz"),
            (rng.f32() < 0.15, " -Zi -Qembed_debug"),
            (rng.f32() < 0.1 && !features.minimum_precision, " -Gis"),
        ];
        let options = String::from_iter(options.iter().filter(|it| it.0).map(|it| it.1));
        let words = (0..255).map(|_| UINT.number(&mut rng).bits as u32).chain([4]);
        let input = words.flat_map(u32::to_le_bytes).collect();

        let mut distinct = types.clone();
        distinct.dedup();
        let locals = [UINT].into_iter().chain(distinct).enumerate();
        let locals = locals.map(|(number, ty)| (format!("v{number}"), ty)).collect();
        let reads = constants.reads.clone();
        let mut scope = Scope { rng, features, types, reads, locals, loops: Vec::new(), names: 0 };
        let source = format!("{}\n{}", constants.declaration(), shader(&mut scope));
        Self { arguments: format!("-T cs_6_{model}{options}"), source, constants, input }
    }
}

fn shader(scope: &mut Scope) -> String {
    let table = [(); 5].map(|()| UINT.literal(&mut scope.rng)).join(", ");
    let mut body = variables(scope);
    for _ in 0..scope.rng.u8(..3) {
        let count = scope.rng.usize(1..3);
        body += &scope.statements(Position { depth: 3, may_return: false }, count);
        let (barrier, other) = ("GroupMemoryBarrierWithGroupSync();", scope.rng.usize(..THREADS));
        body += &format!("{barrier}\nv0 += own[(v1 + {other}) % {THREADS}u];\n{barrier}\n");
    }
    let count = scope.rng.usize(3..7);
    body += &scope.statements(Position { depth: 3, may_return: true }, count);
    body += &results(scope);
    format!(
        "ByteAddressBuffer input : register(t0);
RWByteAddressBuffer output : register(u0);
RWStructuredBuffer<uint> counters : register(u1);
groupshared uint own[{THREADS}];
static const uint table[5] = {{ {table} }};
struct Row {{ uint v[3]; }};
[numthreads({THREADS}, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {{
{body}}}
"
    )
}

fn variables(scope: &mut Scope) -> String {
    let mut text = String::new();
    for (number, (name, ty)) in scope.locals.clone().into_iter().enumerate() {
        let word = format!("input.Load(4 * (id * 8 + {}))", number % 8);
        let value = match ty.bits {
            _ if scope.chance(0.2) => ty.literal(&mut scope.rng),
            _ if ty.is_float() => format!("({ty})(int)({word} & {SMALL})"),
            64 => format!("({ty})((uint64_t){word} << 32 | input.Load(4 * id))"),
            _ => format!("({ty}){word}"),
        };
        text += &format!("{ty} {name} = {value};\n");
    }
    // Whatever else the compiler removes, the constant buffer stays.
    text += &format!("output.Store(4 * id * {SLOTS}, flags[0]);\n");
    text + "uint local[4] = { v0, 1, id, 7 };\nRow grid[2] = { v1, 2, 3, 4, id, 6 };\nown[lane] = v1;\n"
}

fn results(scope: &Scope) -> String {
    let mut values =
        Vec::from(["local[id & 3]", "grid[id & 1].v[id % 3]", "own[lane]"].map(String::from));
    for (name, ty) in &scope.locals {
        values.push(if ty.is_float() { format!("(int){name}") } else { name.clone() });
        values.extend((ty.is_integer() && ty.bits == 64).then(|| format!("({name} >> 32)")));
    }
    let store =
        |(slot, value)| format!("output.Store(4 * (id * {SLOTS} + {slot}), (uint){value});\n");
    (8..).zip(values).map(store).collect()
}
