//! C's formats, with `%v3f` for vectors: reading them, checking their arguments, and printing.

mod conversions;

use super::number::{Number, NumberType};

/// Bounds the text that one record can give.
const MAX_WIDTH: usize = 1024;

/// A format that has been read.
pub(crate) struct Format<'a> {
    /// Each conversion, with the text before it. `%%` is text with no conversion after it.
    pieces: Vec<(&'a str, Option<Conversion<'a>>)>,
}

struct Conversion<'a> {
    /// All of it, as it was written.
    text: &'a str,
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    components: usize,
    length: &'a str,
    letter: char,
}

impl<'a> Format<'a> {
    pub fn parse(format: &'a str) -> Result<Self, String> {
        let (mut pieces, mut rest) = (Vec::new(), format);
        while let Some(at) = rest.find('%') {
            if rest[at..].starts_with("%%") {
                pieces.push((&rest[..=at], None));
                rest = &rest[at + 2..];
            } else {
                let conversion = Conversion::parse(&rest[at..])?;
                let end = at + conversion.text.len();
                pieces.push((&rest[..at], Some(conversion)));
                rest = &rest[end..];
            }
        }
        pieces.push((rest, None));
        Ok(Self { pieces })
    }

    /// Checks the arguments, each of which is the type and the number of its components.
    #[cfg(feature = "any-llvm")]
    pub fn check(&self, arguments: &[(NumberType, usize)]) -> Result<(), String> {
        let conversions = Vec::from_iter(self.pieces.iter().filter_map(|piece| piece.1.as_ref()));
        let (taken, given) = (conversions.len(), arguments.len());
        if taken != given {
            return Err(format!("it takes {taken} argument(s), but gets {given}"));
        }
        for ((conversion, &(ty, components)), number) in conversions.iter().zip(arguments).zip(1..)
        {
            if conversion.components != components || !conversion.takes(ty) {
                let (name, letters) = match ty {
                    NumberType::F32 => ("float", "f"),
                    NumberType::F64 => ("double", "f"),
                    NumberType::I64 => ("int64_t", "lld"),
                    NumberType::U64 => ("uint64_t", "llu"),
                    NumberType::I16 | NumberType::I32 => ("int", "d"),
                    _ => ("uint", "u"),
                };
                let (size, vector) = match components {
                    1 => Default::default(),
                    count => (count.to_string(), format!("v{count}")),
                };
                return Err(format!(
                    "`{}` does not fit argument {number}, of type {name}{size}; \
                     `%{vector}{letters}` would",
                    conversion.text
                ));
            }
        }
        Ok(())
    }

    /// The text, given each component of each argument.
    pub fn render(&self, mut numbers: impl Iterator<Item = Number>) -> Option<String> {
        let mut text = String::new();
        for (literal, conversion) in &self.pieces {
            text += literal;
            let Some(conversion) = conversion else { continue };
            for component in 0..conversion.components {
                text += if component > 0 { ", " } else { "" };
                conversion.write(numbers.next().filter(|it| conversion.takes(it.ty))?, &mut text);
            }
        }
        Some(text)
    }
}

impl<'a> Conversion<'a> {
    /// Reads the conversion that `format` starts with.
    fn parse(format: &'a str) -> Result<Self, String> {
        let mut rest = &format[1..];
        let flags = take(&mut rest, "-+ #0");
        let width = take(&mut rest, DIGITS);
        let precision = after(&mut rest, '.');
        let components = after(&mut rest, 'v');
        let length = take(&mut rest, "hlLjzt");
        let letter = rest.chars().next().ok_or_else(|| format!("it ends within `{format}`"))?;
        let text = &format[..format.len() - rest.len() + letter.len_utf8()];

        let size = |digits: &str| match digits {
            "" => Ok(0),
            _ => (digits.parse().ok().filter(|&size| size <= MAX_WIDTH))
                .ok_or_else(|| format!("`{text}` is wider than {MAX_WIDTH}")),
        };
        let components = match components {
            None => 1,
            Some(count @ ("1" | "2" | "3" | "4")) => size(count)?,
            Some(_) => return Err(format!("in `{text}`, 2, 3 or 4 must follow the `v`")),
        };
        match letter {
            's' => return Err(format!("`{text}` needs a string, which HLSL cannot pass")),
            '*' => return Err(format!("in `{text}`, a number must stand for the `*`")),
            _ if "diuoxXcfFeEgGaA".contains(letter) && LENGTHS.contains(&length) => {}
            _ => return Err(format!("`{text}` is no conversion; `%%` prints a percent sign")),
        }
        let (width, precision) = (size(width)?, precision.map(size).transpose()?);
        Ok(Self { text, flags, width, precision, components, length, letter })
    }

    /// `l` takes both widths, since `long` has 32 bits on Windows and 64 elsewhere.
    fn takes(&self, ty: NumberType) -> bool {
        let is_for_floats = "fFeEgGaA".contains(self.letter);
        match ty {
            NumberType::F32 | NumberType::F64 => is_for_floats,
            _ if is_for_floats => false,
            NumberType::I64 | NumberType::U64 => {
                matches!(self.length, "l" | "ll" | "j" | "z" | "t")
            }
            _ => !matches!(self.length, "ll" | "j" | "L"),
        }
    }
}

const DIGITS: &str = "0123456789";
const LENGTHS: [&str; 10] = ["", "hh", "h", "hl", "l", "ll", "L", "j", "z", "t"];

/// Takes the leading characters that are among `these`.
fn take<'a>(rest: &mut &'a str, these: &str) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(rest.find(|it| !these.contains(it)).unwrap_or(rest.len()));
    taken
}

/// Takes `sign`, if it comes next, and returns the digits after it.
fn after<'a>(rest: &mut &'a str, sign: char) -> Option<&'a str> {
    *rest = rest.strip_prefix(sign)?;
    Some(take(rest, DIGITS))
}
