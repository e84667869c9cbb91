//! Splits pipeline text into passes.

use crate::{Error, Result};

/// `opt`'s pass managers. All our passes take a whole module, so these only group.
const MANAGERS: [&str; 5] = ["module", "cgscc", "function", "loop", "loop-mssa"];

/// `name` or `name<options>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element<'a> {
    pub name: &'a str,
    pub options: &'a str,
}

/// The passes in `text`. Commas and line breaks separate them.
pub fn elements(text: &str) -> Result<Vec<Element<'_>>> {
    let wrong = |cause: String| Err(Error::Pipeline(format!("cannot read the pipeline: {cause}")));
    let mut elements = Vec::new();
    let mut open_managers = 0_usize;
    let mut rest = text.trim_start_matches('\u{feff}');
    while !rest.is_empty() {
        let (name, after_name) =
            rest.split_at(rest.find([',', '\n', '<', '(', ')']).unwrap_or(rest.len()));
        let name = name.trim();
        let (options, after_options) =
            match after_name.strip_prefix('<').map(|inside| inside.split_once('>')) {
                None => ("", after_name),
                Some(Some((options, after))) if !name.is_empty() && !options.contains('<') => {
                    (options, after)
                }
                Some(_) if name.is_empty() => return wrong("a `<` follows no pass".into()),
                Some(_) => return wrong(format!("the `<` after `{name}` is not closed")),
            };
        let mut following = after_options.trim_start_matches([' ', '\t', '\r']).chars();
        match following.next() {
            Some('(') if MANAGERS.contains(&name.to_ascii_lowercase().as_str()) => {
                open_managers += 1
            }
            Some('(') => {
                return wrong(format!(
                    "`{name}(` is no pass manager; options go between `<` and `>`"
                ));
            }
            Some(')') if open_managers == 0 => return wrong("a `)` closes nothing".into()),
            separator @ (None | Some(',' | '\n' | ')')) => {
                open_managers -= usize::from(separator == Some(')'));
                elements.extend(
                    (!name.is_empty()).then_some(Element { name, options: options.trim() }),
                );
            }
            Some(_) => return wrong(format!("a comma must follow `{name}<{options}>`")),
        }
        rest = following.as_str();
    }
    if open_managers > 0 { wrong("a `(` is not closed".into()) } else { Ok(elements) }
}
