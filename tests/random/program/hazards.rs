//! Statements that mean something else in Direct3D than LLVM would think.

use super::scope::{Features, Scope};
use super::types::{BOOL, UINT};

impl Scope {
    /// One of those that the program has, if it has any.
    pub fn hazard(&mut self) -> Option<String> {
        let Features { waves, minimum_precision, denormals, undefined_values } = self.features;
        type Writer = fn(&mut Scope, &str) -> String;
        let kinds: [(bool, Writer); 6] = [
            (waves, Self::wave_operation),
            (waves, Self::wave_operation),
            (waves, Self::wave_loop),
            (minimum_precision, Self::minimum_precision),
            (denormals, Self::denormal),
            (undefined_values, Self::undefined_value),
        ];
        let (_, write) =
            self.rng.choice(Vec::from_iter(kinds.into_iter().filter(|kind| kind.0)))?;
        let target = self.pick(&["v0", "v1"]);
        Some(write(self, target))
    }

    /// A condition that `specialize` may decide.
    fn flag(&mut self) -> String {
        format!("flags[{}] {} 0", self.rng.u8(..3), self.pick(&["==", "!="]))
    }

    fn wave_operation(&mut self, target: &str) -> String {
        let (word, test) = (self.expression(UINT, 1), self.expression(BOOL, 1));
        let name =
            self.pick(&["ActiveSum", "ActiveMax", "ActiveBitXor", "PrefixSum", "ReadLaneFirst"]);
        let call = match self.rng.u8(..9) {
            0 => format!("WaveActiveCountBits({test})"),
            1 => format!("WaveActiveBallot({test}).x"),
            2 => format!("WaveActiveAnyTrue({test})"),
            3 => "WaveIsFirstLane()".into(),
            _ => format!("Wave{name}({word})"),
        };
        format!("{target} = {target} * 3 + {call};")
    }

    /// Lanes reach an operation in different iterations, and a constant may then end the loop.
    fn wave_loop(&mut self, target: &str) -> String {
        let (key, start) = (self.new_name("key"), self.expression(UINT, 1));
        let (operation, flag) = (self.wave_operation(target), self.flag());
        let exit = self.pick(&[
            format!("if ({flag}) break;"),
            format!("if ({flag} || (id & 4) != 0) break;"),
            format!("if ((id & 2) != 0) break; if ({flag}) break;"),
            format!("[branch] if ({flag}) {{ v1 += 5; break; }}"),
        ]);
        let (head, test, again) = match self.rng.bool() {
            true => (
                ";;".into(),
                format!("WaveReadLaneFirst({key}) == {key}"),
                format!("{key} += 4; if ({key} > 9) break;"),
            ),
            false => (
                format!("uint {key}i = 0; {key}i < 5; {key}i++"),
                format!("{key}i >= {key}"),
                String::new(),
            ),
        };
        format!(
            "uint {key} = ({start} + lane) & 3;\n\
             for ({head}) if ({test}) {{ {operation} {exit} {again} }}"
        )
    }

    /// No result needs more than 15 bits, so it does not matter how many the GPU has.
    fn minimum_precision(&mut self, target: &str) -> String {
        let (name, ty) =
            (self.new_name("small"), self.pick(&["min16uint", "min16int", "min16float"]));
        let [a, b] = [(); 2].map(|()| format!("({ty})(int)({} & 31)", self.expression(UINT, 1)));
        let [written, read] = [(); 2].map(|()| match self.rng.bool() {
            true => format!("picks[{}] & 3", self.rng.u8(..2)),
            false => self.index(4, 0),
        });
        let declaration = self.pick(&[format!("{ty}4 {name}"), format!("{ty} {name}[4]")]);
        let operator = self.pick(&["+", "*"]);
        format!(
            "{declaration} = {{ 1, {a}, 3, 4 }};\n{name}[{written}] = {b};\n\
             {target} += (int)({name}[{read}] {operator} {name}[1]) + (int){name}[2];"
        )
    }

    /// The sign of a zero is left out, since arithmetic that is not `precise` may lose it.
    fn denormal(&mut self, target: &str) -> String {
        let (name, test) = (self.new_name("x"), self.expression(BOOL, 1));
        let [a, b, c] = [(); 3].map(|()| format!("tiny[{}]", self.rng.u8(..3)));
        let bits = format!("asfloat({} & 255)", self.pick(&["input.Load(4 * id)", "id"]));
        let (precise, value) = match self.rng.u8(..5) {
            0 => ("", format!("{test} ? {bits} * tiny[0] : {bits}")),
            1 => ("", format!("({test} ? {a} : {b}) * {c}")),
            2 => ("precise ", format!("{a} + {b}")),
            _ => (self.pick(&["", "precise "]), format!("{a} * {b}")),
        };
        format!(
            "{precise}float {name} = {value};\n\
             {target} += (asuint({name}) & 0x7fffffff) + ({name} > {c});"
        )
    }

    /// The last word of the input is 4, which no compiler knows.
    fn undefined_value(&mut self, target: &str) -> String {
        let (name, word) = (self.new_name("unset"), self.expression(UINT, 1));
        let (at, flag) = (format!("picks[{}]", self.rng.u8(..2)), self.flag());
        let (array, is_inside) =
            (self.pick(&["local", "table"]), format!("({at} < input.Load(1020))"));
        match self.rng.u8(..4) {
            0 => format!("if ({is_inside} & ({array}[{at}] > {word})) {target} += 3;"),
            1 => {
                format!("uint {name} = {array}[{at}] + {word};\nif {is_inside} {target} ^= {name};")
            }
            2 => format!(
                "uint {name}[4]; {name}[0] = {word}; {name}[1] = id;\n\
                 if (({at} + 2 < input.Load(1020)) & ({name}[{at} & 3] > 8)) {target} += 5;"
            ),
            _ => format!(
                "uint {name}, {name}b = 1; if ({flag}) {name} = {word} + id;\n\
                 [branch] if ({name} > 9) {name}b = input.Load(4 * id);\n\
                 if (({flag}) & (input.Load(1020) == 4)) {target} += {name}b;"
            ),
        }
    }
}
