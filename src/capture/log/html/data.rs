//! The page's JSON. What there may be much of is written as tuples; `data.js` names their fields.

use std::io::{self, Write};

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use crate::capture::JSON_VERSION;
use crate::capture::log::{Decoded, Finding, Location, Manifest, Place, Print, ShaderEntry};

/// The most prints of one place that a page has. A million would keep it from opening quickly.
const MAX_PRINTS: usize = 1000;

pub fn write(decoded: &Decoded<'_>, manifest: &Manifest, mut out: impl Write) -> io::Result<()> {
    let findings = ByShader::new(&decoded.findings, |it| it.origin.shader);
    let prints = ByShader::new(&decoded.prints, |it| it.origin.shader);
    let lines = ByShader::new(&decoded.lines, |it| it.shader);
    let branches = ByShader::new(&decoded.branches, |it| it.origin.shader);
    let blocks = ByShader::new(&decoded.blocks, |it| it.origin.shader);
    let accesses = ByShader::new(&decoded.accesses, |it| it.shader);
    let untouched = ByShader::new(&decoded.untouched, |it| it.shader);
    let trace = ByShader::new(&decoded.trace, |it| it.origin.shader);
    let counters = ByShader::new(&decoded.counters, |it| it.origin.shader);
    let vertices = ByShader::new(&decoded.vertices, |it| it.origin.shader);
    let twins = ByShader::new(manifest.shaders(), |it| it);

    let (mut sources, mut seen) = (Numbered::default(), FxHashSet::default());
    write!(out, r#"{{"version":{JSON_VERSION},"shaders":["#)?;
    for (index, shader) in manifest.shaders().iter().filter(|it| seen.insert(it.id)).enumerate() {
        let mut files = Files::default();
        let others = twins.of(shader).filter(|it| it.shader != shader.shader);
        let others = others.map(|it| format!("the log cannot tell it from {}", it.shader));
        let notes = shader.no_lines.iter().chain(&shader.no_invocation).cloned().chain(others);
        let mut entry = json!({
            "name": shader.shader,
            "stage": shader.stage,
            "passes": shader.passes,
            "notes": Value::from_iter(notes),
            "findings": findings.list(shader, |it| files.finding(it)),
            "prints": files.prints(prints.of(shader)),
            "printCount": prints.of(shader).count(),
            "vertexCount": vertices.of(shader).count(),
            "lines": lines.list(shader, |it| {
                let at = (files.0.number(it.file), it.line);
                json!([at, it.runs.count, it.runs.waves, it.divergence])
            }),
            "branches": branches.list(shader, |it| {
                let lanes = Value::from_iter(it.taken.iter().map(|way| way.count));
                json!([files.at(it.origin.place), lanes])
            }),
            "blocks": blocks.list(shader, |it| {
                let at = files.at(it.origin.place);
                json!([at, it.runs.count, it.runs.waves, it.divergence, it.instructions])
            }),
            "accesses": accesses.list(shader, |it| {
                json!([it.resource, it.register, it.tag, it.index, it.read, it.written])
            }),
            "untouched": untouched.list(shader, |it| json!([it.resource, it.register, it.tag])),
            "trace": trace.list(shader, |it| {
                let (place, value) = (it.origin.place, it.value.to_string());
                json!([files.at(place), place.operation, it.variable, value, it.invocation, it.run])
            }),
            "counters": counters.list(shader, |it| {
                json!([files.at(it.origin.place), it.name, it.index, it.origin.tag, it.count])
            }),
        });
        shader.sources.keys().for_each(|name| _ = files.0.number(name));
        let file = |&name: &&str| json!({ "name": name, "source": shader.sources.get(name).map(|it| sources.number(it)) });
        entry["files"] = files.0.list.iter().map(file).collect();
        write!(out, "{}{entry}", if index > 0 { "," } else { "" })?;
    }
    let [warnings, errors] = [&decoded.warnings, &decoded.errors].map(|texts| json!(texts));
    write!(out, r#"],"warnings":{warnings},"errors":{errors},"sources":"#)?;
    serde_json::to_writer(&mut out, &sources.list)?;
    write!(out, "}}")
}

struct ByShader<'a, T>(FxHashMap<u32, Vec<&'a T>>);

impl<'a, T> ByShader<'a, T> {
    fn new(all: &'a [T], shader: impl Fn(&'a T) -> &'a ShaderEntry) -> Self {
        let mut groups: FxHashMap<_, Vec<_>> = FxHashMap::default();
        all.iter().for_each(|item| groups.entry(shader(item).id).or_default().push(item));
        Self(groups)
    }

    fn of(&self, shader: &ShaderEntry) -> impl Iterator<Item = &'a T> {
        self.0.get(&shader.id).into_iter().flatten().copied()
    }

    fn list(&self, shader: &ShaderEntry, describe: impl FnMut(&'a T) -> Value) -> Value {
        self.of(shader).map(describe).collect()
    }
}

/// Texts, each once.
#[derive(Default)]
struct Numbered<'a> {
    list: Vec<&'a str>,
    numbers: FxHashMap<&'a str, usize>,
}

impl<'a> Numbered<'a> {
    fn number(&mut self, text: &'a str) -> usize {
        *self.numbers.entry(text).or_insert_with(|| {
            self.list.push(text);
            self.list.len() - 1
        })
    }
}

/// The files of one shader.
#[derive(Default)]
struct Files<'a>(Numbered<'a>);

impl<'a> Files<'a> {
    fn line(&mut self, location: &'a Location) -> Value {
        json!([self.0.number(&location.file), location.line])
    }

    fn at(&mut self, place: &'a Place) -> Value {
        place.location.as_ref().map_or_else(|| place.describe().into(), |it| self.line(it))
    }

    fn finding(&mut self, finding: &Finding<'a>) -> Value {
        let (place, shader) = (finding.origin.place, finding.origin.shader);
        let caller =
            place.inlined_at.iter().map(|it| json!([self.line(&it.location), it.function]));
        json!({
            "callers": Value::from_iter(caller),
            "related": Value::from_iter(finding.related.iter().map(|other| self.at(other))),
            "at": self.at(place),
            "check": finding.check,
            "level": finding.harm.level(),
            "message": finding.message,
            "count": finding.count,
            "invocation": shader.no_invocation.is_none().then_some(finding.invocation),
            "tag": finding.origin.tag,
        })
    }

    fn prints(&mut self, prints: impl Iterator<Item = &'a Print<'a>>) -> Value {
        let mut counts = FxHashMap::default();
        let kept = prints.filter(|print| {
            let count = counts.entry(std::ptr::from_ref(print.origin.place)).or_insert(0);
            *count += 1;
            *count <= MAX_PRINTS
        });
        kept.map(|it| json!([self.at(it.origin.place), it.text, it.invocation, it.origin.tag]))
            .collect()
    }
}
