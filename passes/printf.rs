//! Turns each `printf` of `dxil_opt.hlsli` into one record, and each `assert` into a check.

use inkwell::IntPredicate::EQ;
use inkwell::values::IntValue;
use rustc_hash::FxHashMap;

use super::selection::{PIXEL, RECTANGLE, Selection, THREAD, VERTEX};
use crate::capture::log::printf::Format;
use crate::capture::log::{NumberType, SiteKind};
use crate::llvm::Value;
use crate::pass::{Options, PassInfo};
use crate::probe::markers::{self, Mark, Marker, Statement};
use crate::probe::{Check, Log, Probe, escape};
use crate::{Error, Result};

const ASSERT: Check = Check::undefined("assert");

pub struct Printf {
    selection: Option<Selection>,
}

impl Probe for Printf {
    const INFO: PassInfo = PassInfo::new("printf", "Log the printf and assert of dxil_opt.hlsli")
        .options(&[THREAD, PIXEL, RECTANGLE, VERTEX]);

    fn new(options: &Options) -> Result<Self> {
        Ok(Self { selection: Selection::new(options)? })
    }

    fn instrument(&self, log: &mut Log<'_, '_>) -> Result<()> {
        let mut selected = FxHashMap::default();
        for statement in markers::statements(log.shader())? {
            let Some(function) = statement.end.store.function() else { continue };
            if statement.end.mark == Mark::Assert {
                assert(log, &statement)?;
                continue;
            }
            let site = site(&statement).map_err(|cause| refusal(&statement, &cause))?;
            let always = log.before(statement.end.store)?.bool(true);
            if let Some(selection) =
                self.selection.as_ref().filter(|_| !selected.contains_key(&function))
            {
                selected.insert(function, selection.test(log, function)?);
            }
            let Some(is_selected) = *selected.get(&function).unwrap_or(&Some(always)) else {
                continue;
            };
            let (words, site) = (words(log, &statement)?, log.add_site(site)?);
            log.when(is_selected, |log| log.record(site, &words).map(drop))?;
        }
        markers::remove(log.shader()).map(drop)
    }
}

fn assert<'ctx>(log: &mut Log<'_, 'ctx>, statement: &Statement<'ctx>) -> Result<()> {
    // A condition that is too long is cut short.
    let (condition, _) = text(statement).map_err(|cause| refusal(statement, &cause))?;
    let mut message = format!("`{}` does not hold", escape(&condition));
    if statement.end.store.source_location().is_none() {
        message += &format!(", on line {}", line(statement));
    }
    let (words, builder) = (words(log, statement)?, log.builder());
    words
        .into_iter()
        .try_for_each(|holds| log.report(ASSERT, builder.compare(EQ, holds, 0)?, &message, &[]))
}

/// The format and its arguments' types, if they agree.
fn site(statement: &Statement<'_>) -> Result<SiteKind, String> {
    let (format, true) = text(statement)? else {
        return Err("the format is longer than 1,023 bytes".into());
    };
    let marks = Vec::from_iter(statement.parts.iter().map(|copies| copies[0].mark));
    let types = |marks: &[Mark]| -> Vec<NumberType> {
        marks
            .iter()
            .filter_map(|mark| if let Mark::Number(ty) = mark { Some(*ty) } else { None })
            .collect()
    };
    let arguments = marks.split(|&mark| mark == Mark::Argument).map(types);
    let arguments = Vec::from_iter(arguments.filter_map(|it| Some((*it.first()?, it.len()))));
    let checked = Format::parse(&format).and_then(|parsed| parsed.check(&arguments));
    checked.map_err(|cause| format!("the format {format:?} is wrong: {cause}"))?;
    Ok(SiteKind::Printf { format, types: types(&marks) })
}

/// The statement's text, and whether that is all of it.
fn text(statement: &Statement<'_>) -> Result<(String, bool), String> {
    let stores = statement.parts.iter().map(|copies| copies[0]).filter(|it| it.mark == Mark::Text);
    let mut bytes = Vec::new();
    for word in stores.flat_map(Marker::words) {
        match word.as_u32().and_then(|code| u8::try_from(code).ok()) {
            Some(0) => return Ok((String::from_utf8_lossy(&bytes).into(), true)),
            Some(byte) => bytes.push(byte),
            None => return Err("the compiler did not reduce the text to constants".into()),
        }
    }
    Ok((String::from_utf8_lossy(&bytes).into_owned() + "…", false))
}

/// The words of the arguments. The builder is left at the statement's end.
fn words<'ctx>(
    log: &mut Log<'_, 'ctx>,
    statement: &Statement<'ctx>,
) -> Result<Vec<IntValue<'ctx>>> {
    let mut words = Vec::new();
    for copies in &statement.parts {
        let Mark::Number(ty) = copies[0].mark else { continue };
        for index in 0..ty.words() as usize {
            let word = |log: &Log<'_, 'ctx>, marker: &Marker<'ctx>| {
                log.builder()
                    .words(marker.words().nth(index).unwrap_or(marker.store))
                    .map(|all| all[0])
            };
            log.before(statement.end.store)?;
            if let [only] = &copies[..] {
                words.push(word(log, only)?);
                continue;
            }
            let merged = log.variable()?;
            for copy in copies {
                merged.set(&*log.before(copy.store)?, word(log, copy)?)?;
            }
            words.push(merged.get(&*log.before(statement.end.store)?)?);
        }
    }
    log.before(statement.end.store)?;
    Ok(words)
}

/// `__LINE__`, which needs no debug info.
fn line(statement: &Statement<'_>) -> u32 {
    statement.end.words().next().and_then(Value::as_u32).unwrap_or(0)
}

fn refusal(statement: &Statement<'_>, cause: &str) -> Error {
    Error::Refused(match statement.end.store.source_location() {
        Some((file, line, column)) => format!("{file}:{line}:{column}: {cause}"),
        None => format!("line {}: {cause}", line(statement)),
    })
}
