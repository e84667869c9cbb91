//! Makes one seeded mistake in a shader's text.

use std::ops::Range;

use fastrand::Rng;

/// Gives the text with a mistake, unless it has no place for one of this kind.
pub type Mutation = fn(&mut Rng, &str) -> Option<String>;

pub const MUTATIONS: [(&str, Mutation); 5] = [
    ("constant", constant),
    ("handle", handle),
    ("type", wrong_type),
    ("metadata field", metadata_field),
    ("deleted line", deleted_line),
];

const HANDLE: &str = "%dx.types.Handle ";

/// Where the lines that satisfy `wanted` are.
fn lines(text: &str, wanted: impl Fn(&str) -> bool) -> Vec<Range<usize>> {
    let mut start = 0;
    let all = text.split_inclusive('\n').map(|line| {
        start += line.len();
        start - line.len()..start
    });
    all.filter(|line| wanted(&text[line.clone()])).collect()
}

/// Where the word after each `marker` in a line is.
fn words_after(text: &str, line: &Range<usize>, marker: &str) -> Vec<Range<usize>> {
    let starts =
        text[line.clone()].match_indices(marker).map(|it| line.start + it.0 + marker.len());
    let length = |start: usize| text[start..].find([',', ')', '}', ' ', '\n']).unwrap_or(0);
    starts.map(|start| start..start + length(start)).collect()
}

fn replaced(text: &str, place: Range<usize>, new: &str) -> Option<String> {
    (text[place.clone()] != *new).then(|| [&text[..place.start], new, &text[place.end..]].concat())
}

fn other_number(rng: &mut Rng, old: i64) -> String {
    let (small, large) = (rng.i64(0..8), rng.i64(8..260));
    rng.choice([old + 1, old - 1, old ^ 4, old * 2, small, large, 999, -1]).unwrap().to_string()
}

/// A line of any callee or instruction as likely as one of any other, so that rare ones count.
fn any_kind_of_line(
    rng: &mut Rng,
    text: &str,
    wanted: impl Fn(&str) -> bool,
) -> Option<Range<usize>> {
    let kind = |line: &Range<usize>| {
        let line = &text[line.clone()];
        let callee = line.split_once("@dx.op.").and_then(|it| it.1.split('(').next());
        callee.or(line.split(' ').find(|word| word.starts_with(char::is_alphabetic)))
    };
    let lines = lines(text, |line| line.starts_with("  ") && wanted(line));
    let mut kinds: Vec<_> = lines.iter().map(kind).collect();
    kinds.sort_unstable();
    kinds.dedup();
    let chosen = rng.choice(kinds)?;
    rng.choice(Vec::from_iter(lines.into_iter().filter(|line| kind(line) == chosen)))
}

fn constant(rng: &mut Rng, text: &str) -> Option<String> {
    let line = any_kind_of_line(rng, text, |line| line.contains("i32 ") || line.contains("i8 "))?;
    let markers = ["i32 ", "i8 ", "float "];
    let word = rng.choice(markers.map(|marker| words_after(text, &line, marker)).concat())?;
    let new = match text[word.clone()].parse() {
        _ if text[..word.start].ends_with("float ") => rng.choice(["undef", "99.0"])?.into(),
        _ if rng.u8(..8) == 0 => "undef".into(),
        old => other_number(rng, old.unwrap_or(0)),
    };
    replaced(text, word, &new)
}

fn handle(rng: &mut Rng, text: &str) -> Option<String> {
    let line = any_kind_of_line(rng, text, |line| line.contains(&format!(", {HANDLE}%")))?;
    let word = rng.choice(words_after(text, &line, &format!(", {HANDLE}")))?;
    let made = lines(&text[..line.start], |line| line.contains(&format!("= call {HANDLE}")));
    let names = made.into_iter().filter_map(|line| text[line].split_whitespace().next());
    replaced(text, word, rng.choice(Vec::from_iter(names.chain(["undef"])))?)
}

fn wrong_type(rng: &mut Rng, text: &str) -> Option<String> {
    let (old, new) = rng.choice([
        ("f32", "f16"),
        ("f32", "f64"),
        ("f32", "i32"),
        ("i32", "i64"),
        ("i32", "f32"),
    ])?;
    match rng.u8(..3) {
        // The name of an overload or of a result, wherever it stands.
        0 => {
            let line = any_kind_of_line(rng, text, |line| line.contains(&format!(".{old}(")))?;
            let name = text[line].split_once('@')?.1.split_inclusive('(').next()?;
            Some(text.replace(name, &name.replace(old, new)))
        }
        // A value that takes a detour through another type.
        1 => {
            let line = any_kind_of_line(rng, text, |line| line.contains("= call i32 "))?;
            let value = text[line.clone()].split_whitespace().next()?;
            let ty = rng.choice(["i8", "i24", "i7", "<2 x i16>"])?;
            let cast = if ty.starts_with('<') { "bitcast" } else { "trunc" };
            replaced(text, line.end..line.end, &format!("  %odd = {cast} i32 {value} to {ty}\n"))
        }
        // Every `float` or `i32` of one function, in its declaration and its calls.
        _ => {
            let line = any_kind_of_line(rng, text, |line| line.contains("call void @dx.op."))?;
            let name = text[line].split_once('@')?.1.split_inclusive('(').next()?;
            let widen = |line: &str| match line.contains(name) {
                true => line.replace(", i8", ", i16"),
                false => line.into(),
            };
            Some(text.split_inclusive('\n').map(widen).collect()).filter(|new| new != text)
        }
    }
}

fn metadata_field(rng: &mut Rng, text: &str) -> Option<String> {
    let is_node = |line: &str| line.starts_with('!') && line.contains(" = !{") && line.len() < 400;
    let line = rng.choice(lines(text, |line| is_node(line) && line.contains("i32 ")))?;
    let markers = ["i32 ", "i8 ", "i1 "];
    let word = rng.choice(markers.map(|marker| words_after(text, &line, marker)).concat())?;
    let new = match &text[word.clone()] {
        "true" => "false".into(),
        "false" => "true".into(),
        number => other_number(rng, number.parse().ok()?),
    };
    replaced(text, word, &new)
}

fn deleted_line(rng: &mut Rng, text: &str) -> Option<String> {
    let line = any_kind_of_line(rng, text, |line| line.starts_with("  call void @dx.op."))?;
    replaced(text, line, "")
}
