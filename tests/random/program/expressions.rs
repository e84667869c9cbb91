//! Random expressions, whose values are the same on every GPU.

use super::constants::Step;
use super::scope::{SLOTS, Scope};
use super::types::{BOOL, INT, Kind, SMALL, Type, UINT};

/// Shapes that LLVM recognises and turns into something that DXIL lacks. `$T` is the type, `$U`
/// its unsigned form, `$W` its width, `$M` is one less, and `$K` a constant below that.
const IDIOMS: &[&str] = &[
    "(($U)$a << ($b & $M)) | (($U)$a >> (($W - $b) & $M))",
    "(($U)$a << $K) | (($U)$b >> ($W - $K))",
    "$a < 0 ? ($T)-$a : $a",
    "$a < 0 ? $a : ($T)-$a",
    "$a > $b ? $a : $b",
    "$a < $b ? $a : $b",
    "($U)$a > ($U)$b ? ($U)($a - $b) : ($U)0",
    "($U)($a + $b) < ($U)$a ? ($U)-1 : ($U)($a + $b)",
    "($U)($a + $b) < ($U)$a",
    "($U)$a != 0 && ($U)($a * $b) / ($U)($a == 0 ? ($T)1 : $a) != ($U)$b",
    "($a & ($T)($a - 1)) == 0",
    "$a != 0 && ($a & ($T)($a - 1)) == 0",
    "$a & ($T)-$a",
    "($T)($a << $K) >> $K",
    "($a ^ ($a >> $M)) - ($a >> $M)",
    "($a & $b) | (~$a & $c)",
    "($a > $b) - ($a < $b)",
    "($a & 255) * ($b & 255)",
    "(($U)$a >> 8 & 255) | (($U)$a & 255) << 8",
    "($U)($a & 255) / ($U)(($b & 15) | 1)",
    "(uint)$a >> 24 | ((uint)$a >> 8 & 0xff00) | ((uint)$a << 8 & 0xff0000) | (uint)$a << 24",
    "($a & 1) << 3 | ($a & 2) << 1 | ($a & 4) >> 1 | ($a & 8) >> 3",
    "$a >= $K && $a <= $W",
    "$a == 1 || $a == 3 || $a == $K || $a == 9",
    "($T)(($U)1 << ($a & $M)) & $b",
    "$a - $a / ($T)$K * ($T)$K",
    "clamp(((int)$a << 24 >> 24) + ((int)$b << 24 >> 24), -128, 127)",
    "($a & 255) + ($b & 255) > 255",
    "(uint)(((int)$a << 24 >> 24) + ((int)$b << 24 >> 24) + 128) > 255u",
    "($a + $b + 1) >> 1",
    "($a & $b) + (($a ^ $b) >> 1)",
    "$a % ($T)4 < 0 ? ($T)($a % ($T)4 + ($T)4) : ($T)($a % ($T)4)",
];

/// Floating-point arithmetic that never rounds.
#[derive(Clone)]
struct Exact {
    text: String,
    /// A bound on its magnitude.
    most: u64,
    /// Its bits after the point.
    fraction: u32,
}

impl Scope {
    /// An expression of at most `depth` levels of operators.
    pub fn expression(&mut self, ty: Type, depth: i32) -> String {
        match ty.kind {
            _ if depth <= 0 || self.chance(0.1) => self.leaf(ty, depth),
            Kind::Bool => format!("({})", self.condition(depth - 1)),
            Kind::Float => {
                let text = self.exact(ty, depth).text;
                format!("({ty})(int)clamp({text}, ({ty})-{SMALL}, ({ty}){SMALL})")
            }
            _ => format!("({ty})({})", self.integer(ty, depth - 1)),
        }
    }

    /// An index below `length`.
    pub fn index(&mut self, length: usize, depth: i32) -> String {
        if depth < 0 || self.chance(0.5) {
            return self.rng.usize(..length).to_string();
        }
        format!("{} % {length}u", self.expression(UINT, depth.min(1)))
    }

    /// A number from the constant buffer, or else a literal.
    pub fn constant(&mut self, ty: Type, depth: i32) -> String {
        let is_akin = |other: Type| other.kind == ty.kind || other.is_integer() && ty.is_integer();
        let reads = Vec::from_iter(self.reads.iter().filter(|read| is_akin(read.ty)).cloned());
        if reads.is_empty() {
            return ty.literal(&mut self.rng);
        }
        let steps = self.pick(&reads).steps.into_iter().map(|step| match step {
            Step::Name(name) => name,
            Step::Index(length) => format!("[{}]", self.index(length, depth)),
        });
        format!("({ty}){}", String::from_iter(steps))
    }

    pub fn leaf(&mut self, ty: Type, depth: i32) -> String {
        match self.rng.u8(..100) {
            ..20 => ty.literal(&mut self.rng),
            20..42 => self.constant(ty, depth - 1),
            42..62 if ty.is_integer() => format!("({ty}){}", self.word_in_memory(depth - 1)),
            _ => self.pick(&Vec::from_iter(self.locals.iter().filter(|it| it.1 == ty).cloned())).0,
        }
    }

    fn word_in_memory(&mut self, depth: i32) -> String {
        match self.rng.usize(..7 + 4 * self.loops.len()) {
            0 => format!("local[{}]", self.index(4, depth)),
            1 => format!("table[{}]", self.index(5, depth)),
            2 => format!("input.Load(4 * (id * 8 + {}))", self.index(8, depth)),
            3 => format!("grid[{}].v[{}]", self.index(2, depth), self.index(3, depth)),
            4 => format!("output.Load(4 * (id * {SLOTS} + {}))", self.rng.u8(..8)),
            5 => "own[lane]".into(),
            6 => "id".into(),
            other => self.loops[other % self.loops.len()].clone(),
        }
    }

    fn condition(&mut self, depth: i32) -> String {
        if self.chance(0.3) {
            let (a, b) = (self.expression(BOOL, depth), self.expression(BOOL, depth));
            return format!(
                "{}{a} {} {b}",
                self.pick(&["", "", "!"]),
                self.pick(&["&&", "||", "!=", "<"])
            );
        }
        let ty = self.type_where(|ty| ty != BOOL);
        let a = self.expression(ty, depth);
        if ty.is_integer() && self.chance(0.3) {
            return format!("({a} & {}) != 0", 1 << self.rng.u8(..5));
        }
        format!(
            "{a} {} {}",
            self.pick(&["<", "<=", ">", ">=", "==", "!="]),
            self.expression(ty, depth)
        )
    }

    fn integer(&mut self, ty: Type, depth: i32) -> String {
        let [a, b, c] = [depth, depth, 0].map(|depth| self.expression(ty, depth));
        match self.rng.u8(..100) {
            ..35 => {
                format!("{a} {} {b}", self.pick(&['+', '+', '-', '-', '*', '*', '&', '|', '^']))
            }
            35..45 => format!("{a} {} ({b} & ({ty}){})", self.pick(&["<<", ">>"]), ty.bits - 1),
            45..52 => {
                let fixed = format!("({ty}){}", self.pick(&[2, 3, 7, 8, 255, -4]));
                let divisor = self.pick(&[fixed, format!("(({b} & ({ty})15) + ({ty})1)")]);
                format!("{a} {} {divisor}", self.pick(&['/', '%']))
            }
            52..60 => format!("{} ? {a} : {b}", self.expression(BOOL, depth)),
            60..70 => {
                let other = self.type_where(|ty| !ty.is_float());
                self.expression(other, depth)
            }
            70..76 => {
                let float = self.type_where(Type::is_float);
                format!("(int)({})", self.exact(float, depth + 1).text)
            }
            76..79 if ty.bits == 32 => {
                let name = self.pick(&["countbits", "reversebits", "firstbitlow", "firstbithigh"]);
                format!("{name}({a})")
            }
            76..84 => self.pick(&[
                format!("min({a}, {b})"),
                format!("max({a}, {b})"),
                format!("mad({a}, {b}, {c})"),
                format!("~{a}"),
                format!("-{a}"),
            ]),
            _ => {
                let words = [
                    ("$T", ty.to_string()),
                    ("$U", ty.unsigned_name()),
                    ("$W", ty.bits.to_string()),
                    ("$M", (ty.bits - 1).to_string()),
                    ("$K", self.rng.u32(1..ty.bits).to_string()),
                    ("$a", self.leaf(ty, 0)),
                    ("$b", self.leaf(ty, 0)),
                    ("$c", c),
                ];
                words
                    .iter()
                    .fold(self.pick(IDIOMS).into(), |text, (old, new)| text.replace(old, new))
            }
        }
    }

    fn exact(&mut self, ty: Type, depth: i32) -> Exact {
        const LEAF: u64 = SMALL as u64;
        if depth <= 0 {
            let text = match self.chance(0.25) {
                true => format!("({ty})(int)({} & {SMALL})", self.leaf(INT, 0)),
                false => self.leaf(ty, 0),
            };
            return Exact { text, most: LEAF, fraction: 0 };
        }
        let (first, lower) = (self.exact(ty, depth - 1), self.rng.i32(0..depth));
        let Exact { text: a, most: x, fraction: m } = first.clone();
        let Exact { text: b, most: y, fraction: n } = self.exact(ty, lower);
        let (c, test, both) = (self.leaf(ty, 0), self.leaf(BOOL, 0), m.max(n));
        let rounding = self.pick(&["floor", "ceil", "trunc", "round", "frac"]);
        let forms = [
            (format!("({a} + {b})"), x + y, both),
            (format!("({a} - {b})"), x + y, both),
            (format!("({a} * {b})"), x * y, m + n),
            (format!("(-{a})"), x, m),
            (format!("abs({a})"), x, m),
            (format!("({a} * ({ty})0.25)"), x, m + 2),
            (format!("min({a}, {b})"), x + y, both),
            (format!("max({a}, {b})"), x + y, both),
            (format!("saturate({a})"), x, m),
            (format!("mad({a}, {b}, {c})"), x * y + LEAF, m + n),
            (format!("({test} ? {a} : {b})"), x + y, both),
            // The rest are not for doubles.
            (format!("{rounding}({a})"), x + 1, m),
            (format!("({a} / ({ty})2)"), x, m + 1),
            (format!("lerp({a}, {b}, ({ty}){test})"), 2 * (x + y), both),
        ];
        let (text, most, fraction) =
            self.pick(&forms[..forms.len() - if ty.bits == 64 { 3 } else { 0 }]);
        let fits = u128::from(most) << fraction < 1 << ty.exact_bits();
        if fits { Exact { text, most, fraction } } else { first }
    }
}
