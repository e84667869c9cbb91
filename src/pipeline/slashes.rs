//! The spelling of options that no shell needs quoted: `name/a=1/b` for `name<a=1;b>`.

/// Rewrites each pass that has slashes into `opt`'s spelling.
pub fn to_brackets(text: &str) -> String {
    let mut rewritten = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(['/', '<']) {
        let (name, options) = rest.split_at(start);
        rewritten.push_str(name);
        if let Some(options) = options.strip_prefix('/') {
            let length = length_of(options);
            rewritten.extend(["<", &options[..length].replace('/', ";"), ">"]);
            rest = &options[length..];
        } else {
            let length = options.find('>').unwrap_or(options.len());
            rewritten.push_str(&options[..length]);
            rest = &options[length..];
        }
    }
    rewritten + rest
}

/// A comma ends the options only before a pass's name, so that `tint=1,0.5,0` stays one value.
fn length_of(options: &str) -> usize {
    let mut depth = 0_isize;
    let end = options.char_indices().find(|&(index, character)| {
        depth += isize::from(character == '{') - isize::from(character == '}');
        match character {
            ',' if depth <= 0 => !starts_with_value(options[index + 1..].trim_start()),
            '\n' | ')' => true,
            _ => false,
        }
    });
    end.map_or(options.len(), |(index, _)| index)
}

fn starts_with_value(text: &str) -> bool {
    let word = text.split([',', ':', '/', '\n', ')']).next().unwrap_or_default().trim_end();
    word.starts_with(|first: char| first.is_ascii_digit() || "+-.{".contains(first))
        || ["true", "false"].iter().any(|value| value.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::to_brackets;

    #[test]
    fn slashes_become_brackets_and_semicolons() {
        for (slashes, brackets) in [
            ("a/x=1/y", "a<x=1;y>"),
            ("a/from=t3:0,b,c/z", "a<from=t3:0>,b,c<z>"),
            ("a/tint=1, -0.5,.5/on=true,FALSE,b", "a<tint=1, -0.5,.5;on=true,FALSE>,b"),
            ("a/mode={x,y},instcombine", "a<mode={x,y}>,instcombine"),
            ("a/x=1,{0,1}/y={{1,0},{inf,1}},b", "a<x=1,{0,1};y={{1,0},{inf,1}}>,b"),
            ("a/x@8=0:8/y=1,true:0,false,b", "a<x@8=0:8;y=1,true:0,false>,b"),
            ("module(a/x),b/y\r\nc", "module(a<x>),b<y\r>\nc"),
            ("a<path=x/y>,b/z,", "a<path=x/y>,b<z>,"),
            ("a<open/", "a<open/"),
        ] {
            assert_eq!(to_brackets(slashes), brackets);
        }
    }
}
