//! Numbers as users write them.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    /// `3`, `-3`, `3u` or `true`.
    Integer(i128),
    /// `1.5` or `1.5f`.
    Float(f64),
    /// `0x3fc00000`: stored as it is, whatever the type.
    Bits(u64),
}

impl Literal {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        if let Some(digits) = text.strip_prefix("0x") {
            return u64::from_str_radix(digits.trim_end_matches(['u', 'l']), 16)
                .ok()
                .map(Self::Bits);
        }
        let truth = text.parse::<bool>().map(i128::from).ok();
        let integer = truth.or(text.trim_end_matches(['u', 'l']).parse().ok());
        let float = text.parse().or(text.trim_end_matches(['f', 'h', 'l']).parse()).ok();
        // `1e999` is too large, not another way to write `inf`.
        let float = float.filter(|it: &f64| !it.is_infinite() || text.contains("inf"));
        integer.map(Self::Integer).or(float.map(Self::Float))
    }

    /// The bits of an integer that is not negative.
    pub fn unsigned(self) -> Option<u64> {
        match self {
            Self::Integer(integer) => integer.try_into().ok(),
            Self::Bits(bits) => Some(bits),
            Self::Float(_) => None,
        }
    }
}
