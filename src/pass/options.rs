//! The options that one use of a pass was given.

use super::{LOG_OPTIONS, OptionInfo, OptionKind, PassInfo, did_you_mean};
use crate::dxil::resources::{Binding, ResourceClass};
use crate::{Error, Result};

/// The text between a pass's `<` and `>`, checked against its [`PassInfo`].
///
/// Names ignore letter case, and names and values ignore the spaces around them.
#[derive(Clone, Debug)]
pub struct Options {
    info: PassInfo,
    under_dxc_name: bool,
    given: Vec<(&'static str, String)>,
    assignments: Vec<(String, String)>,
    /// The bindings of the buffers of the passes before this one.
    pub(crate) taken: Vec<(ResourceClass, Binding)>,
}

impl Options {
    /// Reads `name=value;name;no-name`.
    pub fn parse(info: PassInfo, text: &str, under_dxc_name: bool) -> Result<Self> {
        let mut options = Self {
            info,
            under_dxc_name,
            given: Vec::new(),
            assignments: Vec::new(),
            taken: Vec::new(),
        };
        // A comma separates too, except in an assignment's value or in a list of numbers.
        let is_inside = |at: usize| {
            let next = text[at + 1..].trim_start();
            options.takes_assignments() || next.starts_with(|it: char| it.is_ascii_digit())
        };
        let separated =
            text.char_indices().map(|(at, it)| if it == ',' && !is_inside(at) { ';' } else { it });
        for item in
            String::from_iter(separated).split(';').map(str::trim).filter(|item| !item.is_empty())
        {
            match item.split_once('=') {
                Some((name, value)) => options.set(name.trim(), Some(value.trim()))?,
                None => options.set(item, None)?,
            }
        }
        Ok(options)
    }

    /// The pass that they belong to.
    pub fn info(&self) -> PassInfo {
        self.info
    }

    /// Whether the pass was called by one of DXC's names.
    pub fn under_dxc_name(&self) -> bool {
        self.under_dxc_name
    }

    /// Whether the user gave the option.
    pub fn is_given(&self, option: &OptionInfo) -> bool {
        self.all(option).next().is_some()
    }

    /// Whether a flag is on.
    pub fn flag(&self, option: &OptionInfo) -> bool {
        self.value(option).and_then(parse_flag).unwrap_or(false)
    }

    /// An integer, given or default; an error if it is neither.
    pub fn u32(&self, option: &OptionInfo) -> Result<u32> {
        self.optional_u32(option).ok_or_else(|| missing(option))
    }

    /// An integer that need not be given.
    pub fn optional_u32(&self, option: &OptionInfo) -> Option<u32> {
        self.value(option).and_then(parse_u32)
    }

    /// A number, given or default; an error if it is neither.
    pub fn f64(&self, option: &OptionInfo) -> Result<f64> {
        self.value(option).and_then(parse_float).ok_or_else(|| missing(option))
    }

    /// Text, or a choice as the option spells it, given or default; an error if it is neither.
    pub fn text(&self, option: &OptionInfo) -> Result<&str> {
        self.value(option).ok_or_else(|| missing(option))
    }

    /// Every value that was given for a list, in order.
    pub fn all<'a>(&'a self, option: &OptionInfo) -> impl Iterator<Item = &'a str> + use<'a> {
        let wanted = option.name;
        self.given.iter().filter(move |(name, _)| *name == wanted).map(|(_, value)| value.as_str())
    }

    /// The names and values that an [`OptionKind::Assignments`] took, in order.
    pub fn assignments(&self) -> &[(String, String)] {
        &self.assignments
    }

    pub(crate) fn set_assignment(&mut self, index: usize, value: &str) {
        self.assignments[index].1 = value.into();
    }

    /// The pass and its options, in one spelling however they were written.
    pub(crate) fn spelled(&self) -> String {
        let mut given = self.given.clone();
        given.sort_by_key(|&(name, _)| name);
        let assignments = self.assignments.iter().map(|(name, value)| (name.as_str(), value));
        let all = given.iter().map(|(name, value)| (*name, value)).chain(assignments);
        match all.map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(";") {
            none if none.is_empty() => self.info.name.into(),
            options => format!("{}<{options}>", self.info.name),
        }
    }

    fn value(&self, option: &OptionInfo) -> Option<&str> {
        let dxc_default = option.dxc_default.filter(|_| self.under_dxc_name);
        self.all(option).next().or(dxc_default).or(option.default)
    }

    fn named_options(&self) -> impl Iterator<Item = &'static OptionInfo> + use<> {
        let own = self.info.options;
        let shared = if self.info.logs { LOG_OPTIONS } else { &[] };
        let shared = shared.iter().filter(move |it| own.iter().all(|own| own.name != it.name));
        own.iter().filter(|option| option.kind != OptionKind::Assignments).chain(shared)
    }

    fn takes_assignments(&self) -> bool {
        self.info.options.iter().any(|option| option.kind == OptionKind::Assignments)
    }

    fn find(&self, name: &str) -> Option<&'static OptionInfo> {
        self.named_options().find(|option| option.names().any(|own| own.eq_ignore_ascii_case(name)))
    }

    fn set(&mut self, name: &str, value: Option<&str>) -> Result<()> {
        if let Some(option) = self.find(name) {
            return self.store(option, value);
        }
        let negated =
            name.to_ascii_lowercase().strip_prefix("no-").and_then(|name| self.find(name));
        match (negated, value) {
            (Some(option), None) if option.kind == OptionKind::Flag => {
                self.store(option, Some("0"))
            }
            (_, Some(value)) if self.takes_assignments() => {
                self.assignments.push((name.into(), value.into()));
                Ok(())
            }
            _ => Err(self.unknown(name)),
        }
    }

    fn store(&mut self, option: &OptionInfo, value: Option<&str>) -> Result<()> {
        let name = option.name;
        let value = value.or((option.kind == OptionKind::Flag).then_some("1"));
        let value = value.filter(|value| !value.is_empty());
        let value =
            value.ok_or_else(|| Error::Pipeline(format!("the option `{name}` needs a value")))?;
        if option.absent == Some(value) {
            return Ok(());
        }
        let value = normalise(option.kind, value).map_err(|expected| {
            Error::Pipeline(format!("the option `{name}` must be {expected}, not `{value}`"))
        })?;
        if option.kind != OptionKind::List && self.all(option).any(|earlier| earlier != value) {
            return Err(Error::Pipeline(format!(
                "the option `{name}` is given two different values"
            )));
        }
        self.given.push((name, value));
        Ok(())
    }

    fn unknown(&self, name: &str) -> Error {
        if self.takes_assignments() {
            return Error::Pipeline(format!("`{name}` needs a value: write `{name}=VALUE`"));
        }
        let mut hint = did_you_mean(name, self.named_options().flat_map(OptionInfo::names));
        if hint.is_empty() {
            let names: Vec<_> = self.named_options().map(|option| option.name).collect();
            hint = format!(
                "; it takes {}",
                if names.is_empty() { "none".into() } else { names.join(", ") }
            );
        }
        Error::Pipeline(format!("unknown option `{name}`{hint}"))
    }
}

fn missing(option: &OptionInfo) -> Error {
    Error::Pipeline(format!("the option `{}` is required ({})", option.name, option.summary))
}

/// One spelling of the value, or what it should have been.
fn normalise(kind: OptionKind, value: &str) -> Result<String, String> {
    match kind {
        OptionKind::Flag => parse_flag(value).map(|flag| flag.to_string()).ok_or("0 or 1".into()),
        OptionKind::Integer { min, max } => {
            let integer = parse_u32(value).filter(|integer| (min..=max).contains(integer));
            integer
                .map(|integer| integer.to_string())
                .ok_or(format!("an integer from {min} to {max}"))
        }
        OptionKind::Float => {
            parse_float(value).map(|float| float.to_string()).ok_or("a number".into())
        }
        OptionKind::Choice(words) => {
            let word = words.iter().find(|word| word.eq_ignore_ascii_case(value));
            word.map(|&word| word.into()).ok_or(words.join(" or "))
        }
        OptionKind::Text | OptionKind::List | OptionKind::Assignments => Ok(value.into()),
    }
}

fn parse_flag(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}

fn parse_float(text: &str) -> Option<f64> {
    text.strip_suffix(['f', 'F'])
        .unwrap_or(text)
        .parse()
        .ok()
        .filter(|float: &f64| float.is_finite())
}

/// Reads a decimal or `0x` number, as options do.
pub fn parse_u32(text: &str) -> Option<u32> {
    match text.trim().to_ascii_lowercase().strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => text.trim().parse().ok(),
    }
}

/// Reads `t3:1`, `t3:space1` or `t3`, which is in space 0, as in HLSL.
pub fn parse_register(text: &str) -> Option<(ResourceClass, Binding)> {
    // All ones means "unbound".
    let number = |digits: &str| parse_u32(digits).filter(|&number| number != u32::MAX);
    let text = text.to_ascii_lowercase();
    let (register, space) = text.split_once(':').unwrap_or((&text, "0"));
    let class =
        ResourceClass::ALL.into_iter().find(|class| register.starts_with(class.letter()))?;
    let space = space.trim_start();
    let space = number(space.strip_prefix("space").unwrap_or(space))?;
    Some((class, Binding::single(number(&register[1..])?, space)))
}
