//! One number, as C's `printf` writes it.

use std::iter::repeat_n;

use super::Conversion;
use crate::capture::log::number::{Number, NumberType};

/// A number before it is padded.
struct Parts {
    sign: &'static str,
    prefix: &'static str,
    digits: String,
    takes_zeros: bool,
}

impl Conversion<'_> {
    pub(super) fn write(&self, number: Number, out: &mut String) {
        let Parts { sign, prefix, digits, takes_zeros } = match number.ty {
            NumberType::F32 => self.float(f32::from_bits(number.bits as u32).into()),
            NumberType::F64 => self.float(f64::from_bits(number.bits)),
            _ => self.integer(number),
        };
        let gap = self.width.saturating_sub(sign.len() + prefix.len() + digits.chars().count());
        let (before, zeros, after) = match (self.has('-'), self.has('0') && takes_zeros) {
            (true, _) => (0, 0, gap),
            (false, true) => (0, gap, 0),
            (false, false) => (gap, 0, 0),
        };
        let start = out.len();
        out.extend(repeat_n(' ', before));
        out.extend([sign, prefix]);
        out.extend(repeat_n('0', zeros).chain(digits.chars()).chain(repeat_n(' ', after)));
        if self.letter.is_ascii_uppercase() {
            out[start..].make_ascii_uppercase();
        }
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        match () {
            () if is_negative => "-",
            () if self.has('+') => "+",
            () if self.has(' ') => " ",
            () => "",
        }
    }

    fn integer(&self, number: Number) -> Parts {
        let unused_bits = match self.length {
            "hh" => 56,
            "h" => 48,
            _ => 64 - 32 * number.ty.words(),
        };
        let raised = number.bits << unused_bits;
        let (signed, unsigned) = (raised as i64 >> unused_bits, raised >> unused_bits);
        let (sign, mut digits) = match self.letter {
            'd' | 'i' => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
            'o' => ("", format!("{unsigned:o}")),
            'x' | 'X' => ("", format!("{unsigned:x}")),
            'c' => ("", char::from(unsigned as u8).into()),
            _ => ("", unsigned.to_string()),
        };
        if let Some(least) = self.precision.filter(|_| self.letter != 'c') {
            digits = format!("{:0>least$}", digits.trim_start_matches('0'));
        }
        let prefix = match self.letter {
            'x' | 'X' if self.has('#') && unsigned != 0 => "0x",
            'o' if self.has('#') && !digits.starts_with('0') => "0",
            _ => "",
        };
        Parts { sign, prefix, digits, takes_zeros: self.precision.is_none() }
    }

    fn float(&self, value: f64) -> Parts {
        let (sign, size) = (self.sign(value.is_sign_negative() && !value.is_nan()), value.abs());
        if !size.is_finite() {
            let digits = if size.is_nan() { "nan" } else { "inf" }.into();
            return Parts { sign, prefix: "", digits, takes_zeros: false };
        }
        let (letter, places) = (self.letter.to_ascii_lowercase(), self.precision.unwrap_or(6));
        let (mut digits, exponent) = match letter {
            'f' => (format!("{size:.places$}"), String::new()),
            'e' => with_exponent(scientific(size, places)),
            'g' => general(size, places.max(1)),
            _ => hexadecimal(size, self.precision),
        };
        match (self.has('#'), digits.contains('.')) {
            (true, false) => digits.push('.'),
            (false, true) if letter == 'g' => {
                digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
            }
            _ => {}
        }
        let prefix = if letter == 'a' { "0x" } else { "" };
        Parts { sign, prefix, digits: digits + &exponent, takes_zeros: true }
    }
}

fn scientific(size: f64, places: usize) -> (String, i32) {
    let text = format!("{size:.places$e}");
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (digits.into(), exponent.parse().unwrap_or(0))
}

fn with_exponent((digits, exponent): (String, i32)) -> (String, String) {
    (digits, format!("e{exponent:+03}"))
}

fn general(size: f64, significant: usize) -> (String, String) {
    let (digits, exponent) = scientific(size, significant - 1);
    match usize::try_from(significant as i32 - 1 - exponent) {
        Ok(places) if exponent >= -4 => (format!("{size:.places$}"), String::new()),
        _ => with_exponent((digits, exponent)),
    }
}

fn hexadecimal(size: f64, precision: Option<usize>) -> (String, String) {
    const FRACTION_DIGITS: usize = 13;
    let (biased, fraction) = ((size.to_bits() >> 52) as i32, size.to_bits() % (1 << 52));
    let exponent = if size == 0.0 { 0 } else { biased.max(1) - 1023 };
    let whole = u64::from(biased > 0) << 52 | fraction;
    let needed = FRACTION_DIGITS - (whole.trailing_zeros().min(52) / 4) as usize;
    let places = precision.unwrap_or(needed);
    let kept = places.min(FRACTION_DIGITS);
    // The quotient is exact, since `whole` has 53 bits.
    let rounded =
        (whole as f64 / (1u64 << (4 * (FRACTION_DIGITS - kept))) as f64).round_ties_even();
    let mut digits = format!("{:01$x}{2}", rounded as u64, kept + 1, "0".repeat(places - kept));
    if places > 0 {
        digits.insert(1, '.');
    }
    (digits, format!("p{exponent:+}"))
}
