//! Reads the values between which an assignment chooses.

use super::Permutation;
use crate::{Error, Result};

/// Each value that `text` stands for, or `None` if it offers no choice.
///
/// `{0,1}` and `0:1` are two values, `0..3` is four, and `{{1,0},{0,1}}`, `1,0:0,1` and `1,{0,1}`
/// are two vectors each.
pub fn parse(target: &str, text: &str) -> Result<Option<Vec<String>>> {
    let text = String::from_iter(text.split_whitespace());
    let values = if text.contains(['{', '}']) {
        with_braces(&text)
    } else if text.contains(':') || text.contains("..") {
        alternatives(text.split(':'))
    } else {
        return Ok(None);
    };
    values.map(Some).map_err(|fault| match fault {
        Fault::TooMany => too_many(),
        Fault::Syntax(cause) => Error::Pipeline(format!("cannot read `{target}={text}`: {cause}")),
    })
}

pub fn too_many() -> Error {
    Error::Pipeline(format!(
        "the choices give more than the limit of {} permutations",
        Permutation::LIMIT
    ))
}

enum Fault {
    TooMany,
    Syntax(&'static str),
}

fn with_braces(text: &str) -> Result<Vec<String>, Fault> {
    let mut vectors = vec![String::new()];
    for (position, component) in split(text)?.into_iter().enumerate() {
        let values = match inside_braces(component) {
            Some(list) => {
                alternatives(split(list)?.into_iter().map(|it| inside_braces(it).unwrap_or(it)))?
            }
            None => alternatives([component].into_iter())?,
        };
        if vectors.len() * values.len() > Permutation::LIMIT {
            return Err(Fault::TooMany);
        }
        let comma = if position == 0 { "" } else { "," };
        let extended = |start| values.iter().map(move |value| format!("{start}{comma}{value}"));
        vectors = vectors.iter().flat_map(extended).collect();
    }
    Ok(vectors)
}

fn inside_braces(text: &str) -> Option<&str> {
    text.strip_prefix('{')?.strip_suffix('}')
}

/// Splits at the commas that are outside braces.
fn split(text: &str) -> Result<Vec<&str>, Fault> {
    let mut depth = 0_isize;
    let pieces = Vec::from_iter(text.split(|character| {
        depth += isize::from(character == '{') - isize::from(character == '}');
        character == ',' && depth == 0
    }));
    if depth == 0 { Ok(pieces) } else { Err(Fault::Syntax("its braces do not match")) }
}

fn alternatives<'a>(items: impl Iterator<Item = &'a str>) -> Result<Vec<String>, Fault> {
    let mut values = Vec::new();
    for item in items {
        if item.is_empty() {
            return Err(Fault::Syntax("a value is missing"));
        }
        if item.contains(['{', '}']) {
            return Err(Fault::Syntax("braces enclose a list of values, or a vector in one"));
        }
        match item.split_once("..").map(|(first, last)| (first.parse::<i64>(), last.parse())) {
            None => values.push(item.to_owned()),
            Some((Ok(first), Ok(last))) if first <= last => {
                values.extend((first..=last).take(Permutation::LIMIT + 1).map(|it| it.to_string()));
            }
            Some(_) => return Err(Fault::Syntax("a range rises between integers, as `0..3` does")),
        }
        if values.len() > Permutation::LIMIT {
            return Err(Fault::TooMany);
        }
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn every_spelling_gives_its_values() {
        for (text, values) in [
            ("{ 0, 1.5f }", "0 1.5f"),
            ("0:true", "0 true"),
            ("{7}", "7"),
            ("-1..1", "-1 0 1"),
            ("{0..2,8}", "0 1 2 8"),
            ("{{1,0},{0,1}}", "1,0 0,1"),
            ("1,0:0,1", "1,0 0,1"),
            ("{1,2},0,{3,4}", "1,0,3 1,0,4 2,0,3 2,0,4"),
        ] {
            assert_eq!(parse("a", text).unwrap().unwrap().join(" "), values);
        }
        assert_eq!(parse("a", "1,0.5,0").unwrap(), None);
    }

    #[test]
    fn mistakes_are_named() {
        for (text, cause) in [
            ("{0,1", "do not match"),
            ("{}", "missing"),
            ("0:", "missing"),
            ("{0}{1}", "braces enclose"),
            ("{{{0}}}", "braces enclose"),
            ("3..0", "rises"),
            ("0..9223372036854775807", "limit of 16384"),
            ("{0..200},{0..200}", "limit of 16384"),
        ] {
            let error = parse("a", text).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
