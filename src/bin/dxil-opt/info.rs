//! `--info`: what a container says of itself, even if its module cannot be read.

use std::collections::HashMap;
use std::fmt::Write;

use anyhow::Result;
use dxil_opt::analysis::Reflection;
use dxil_opt::container::{Checksum, Container, FourCc, RootSignature, SignatureRow};
use dxil_opt::dxil::Stage;
use dxil_opt::printable;
use dxil_opt::runner::Failure;

const SIGNATURES: [(FourCc, &str); 3] = [
    (FourCc::ISG1, "Inputs"),
    (FourCc::OSG1, "Outputs"),
    (FourCc::PSG1, "Patch constants or primitive outputs"),
];

pub fn describe(
    bytes: &[u8],
    reflect: impl FnOnce() -> Result<Reflection, Failure>,
) -> Result<String> {
    let container = Container::parse(bytes)?;
    let mut text = String::new();
    let mut facts = facts(&container, bytes)?;
    let reflection = container.part(FourCc::DXIL).map(|_| reflect());
    match &reflection {
        Some(Ok(reflection)) => facts.extend(module_facts(reflection)),
        Some(Err(failure)) => facts.push(("Module", format!("unreadable: {failure}"))),
        None => {}
    }
    for (label, value) in facts {
        writeln!(text, "{:16}{}", format!("{label}:"), printable(value))?;
    }
    reflection.iter().flatten().try_for_each(|it| write_exports(&mut text, it))?;
    writeln!(text, "Parts:")?;
    for part in container.parts() {
        let line = format!("  {} {:>9} bytes  {}", part.name, part.data.len(), purpose(part.name));
        writeln!(text, "{}", line.trim_end())?;
    }
    for (name, title) in SIGNATURES {
        write_signature(&mut text, title, &container.signature_rows(name)?)?;
    }
    Ok(text)
}

fn facts(container: &Container, bytes: &[u8]) -> Result<Vec<(&'static str, String)>> {
    let mut facts = Vec::new();
    // A root signature can be compiled into a container of its own.
    if container.part(FourCc::DXIL).is_some() {
        let program = container.program(FourCc::DXIL)?;
        let stage = Stage::from_repr(program.shader_kind.into());
        let version = |(major, minor)| format!("{major}.{minor}");
        facts.extend([
            ("Stage", stage.map_or("unknown".to_owned(), |stage| stage.to_string())),
            ("Shader model", version(program.shader_model)),
            ("DXIL version", version(program.dxil_version)),
        ]);
    }
    facts.push(("Checksum", Checksum::of(bytes)?.to_string()));
    facts.extend(container.shader_hash()?.map(|hash| ("Hash", hash.to_string())));
    facts.extend(container.pdb_name()?.map(|name| ("PDB", name)));
    if let Some(part) = container.part(FourCc::RTS0) {
        let signature = RootSignature::parse(part)?;
        let summary = format!(
            "parameters: {}, DWORDs: {} of {}, static samplers: {}",
            signature.parameters.len(),
            signature.dwords(),
            RootSignature::MAX_DWORDS,
            signature.static_samplers.len()
        );
        facts.push(("Root signature", summary));
    }
    Ok(facts)
}

fn module_facts(reflection: &Reflection) -> Vec<(&'static str, String)> {
    let only = reflection.entry_points.first().filter(|_| reflection.exports.is_empty());
    let counters = reflection.counters.iter().map(|(name, count)| format!("{name}: {count}"));
    let counts = format!("{} ({})", reflection.instructions, Vec::from_iter(counters).join(", "));
    let features = Some(reflection.features.join(", ")).filter(|it| !it.is_empty());
    let facts = [
        ("Entry point", only.map(|it| printable(&it.name))),
        ("Group size", only.and_then(|it| it.group_size).map(group_size)),
        ("Features", features),
        ("Instructions", Some(counts.trim_end_matches(" ()").into())),
    ];
    facts.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
}

fn group_size([x, y, z]: [u32; 3]) -> String {
    format!("{x} x {y} x {z}")
}

fn write_exports(text: &mut String, reflection: &Reflection) -> Result<()> {
    if !reflection.exports.is_empty() {
        writeln!(text, "Exports:")?;
    }
    let entries = HashMap::<_, _>::from_iter(
        reflection.entry_points.iter().map(|it| ((&it.name, &it.stage), it)),
    );
    for export in &reflection.exports {
        let details = entries.get(&(&export.name, &export.stage)).map(|entry| {
            let size = entry.group_size.map(|size| format!(", {}", group_size(size)));
            format!(" ({}{})", entry.stage, size.unwrap_or_default())
        });
        writeln!(text, "  {}{}", printable(&export.name), details.unwrap_or_default())?;
    }
    Ok(())
}

fn write_signature(text: &mut String, title: &str, rows: &[SignatureRow<'_>]) -> Result<()> {
    let Some(width) = rows.iter().map(|row| printable(row.name).len()).max() else { return Ok(()) };
    let width = width.max("Semantic".len());
    let has_streams = rows.iter().any(|row| row.stream != 0);
    let stream_title = if has_streams { "  Stream" } else { "" };
    writeln!(text, "{title}:\n  {:width$}  Index  Row  Columns  Type{stream_title}", "Semantic")?;
    for &SignatureRow { name, index, stream, row, mask, component_type, .. } in rows {
        let name = printable(name);
        let row = row.map_or("-".to_owned(), |row| row.to_string());
        let taken = "xyzw".char_indices().filter(|(column, _)| mask >> column & 1 != 0);
        let columns: String = taken.map(|(_, letter)| letter).collect();
        let stream = if has_streams { format!("{stream:>9}") } else { String::new() };
        writeln!(
            text,
            "  {name:width$}  {index:5}  {row:>3}  {columns:7}  {component_type}{stream}"
        )?;
    }
    Ok(())
}

fn purpose(part: FourCc) -> &'static str {
    match part {
        FourCc::DXIL => "the program",
        FourCc::HASH => "shader hash",
        FourCc::ILDB => "the program with debug info",
        FourCc::ILDN => "PDB name",
        FourCc::ISG1 => "input signature",
        FourCc::OSG1 => "output signature",
        FourCc::PDBI => "PDB information",
        FourCc::PRIV => "private data",
        FourCc::PSG1 => "patch-constant or primitive signature",
        FourCc::PSV0 => "pipeline state validation",
        FourCc::RDAT => "a library's runtime data",
        FourCc::RDEF | FourCc::STAT => "reflection",
        FourCc::RTS0 => "root signature",
        FourCc::SFI0 => "feature flags",
        FourCc::SRCI => "sources",
        FourCc::VERS => "compiler version",
        _ => "",
    }
}
