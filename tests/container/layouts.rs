//! The layouts that reflection gives, against DXC's disassembly.

use std::fs;
use std::path::PathBuf;

use dxil_opt::analysis::BufferLayout;
use dxil_opt::dxil::resources::Variable;
use dxil_opt::pipeline::describe;

use crate::support::{self, hlsl, msdxc};

/// A variable as the disassembly lists it: a structure follows its members, and has no type.
type Line = (String, u32);

/// Each buffer's name, size and lines.
fn listed(listing: &str) -> Vec<(String, u32, Vec<Line>)> {
    let lines = listing.lines().skip_while(|it| !it.starts_with("; Buffer Definitions"));
    let mut buffers: Vec<(String, u32, Vec<Line>)> = Vec::new();
    for line in lines.take_while(|it| !it.starts_with("; Resource Bindings")) {
        let headings = ["; cbuffer ", "; tbuffer ", "; Resource bind info for "];
        if let Some(name) = headings.iter().find_map(|it| line.strip_prefix(it)) {
            buffers.push((name.trim().into(), 0, Vec::new()));
        } else if let Some((declaration, numbers)) = line.split_once("; Offset:") {
            let (_, size, lines) = buffers.last_mut().unwrap();
            let (offset, stated) = numbers.split_once("Size:").unwrap_or((numbers, "0"));
            let declaration =
                declaration.trim_matches([';', ' ']).replace("snorm_", "").replace("unorm_", "");
            // The disassembler has spellings of its own.
            let spellings =
                [("min16ui", "min16uint"), ("min16i", "min16int"), ("_t_packed", "_t4_packed")];
            let declaration =
                spellings.iter().fold(declaration, |it, (own, usual)| it.replacen(own, usual, 1));
            *size = stated.trim().parse().unwrap();
            lines.push((declaration, offset.trim().parse().unwrap()));
        }
    }
    buffers.retain(|(.., lines)| !lines.is_empty());
    for (.., lines) in &mut buffers {
        // The buffer itself closes the list, unless it is one plain element.
        lines.pop_if(|(text, _)| text.starts_with('}'));
    }
    buffers.sort();
    buffers
}

fn add_lines(variables: &[Variable], lines: &mut Vec<Line>) {
    for it in variables {
        add_lines(&it.members, lines);
        let count: u32 = it.dimensions.iter().product();
        let array = if it.dimensions.is_empty() { String::new() } else { format!("[{count}]") };
        let order = it.row_major.map_or("", |it| if it { "row_major " } else { "column_major " });
        let text = match (it.component_type, it.bit_offset) {
            (None, _) => format!("}} {}{array}", it.name),
            (_, None) => format!("{order}{} {}{array}", it.type_name, it.name),
            // It shows only the word that bit fields share.
            (_, Some(0)) => it.type_name.clone(),
            _ => continue,
        };
        lines.push((text.trim_end().into(), it.offset));
    }
}

/// Returns how many variables there were.
fn assert_agree(paths: &[PathBuf]) -> usize {
    let (mut count, mut differences) = (0, Vec::new());
    for (path, listing) in paths.iter().zip(msdxc::disassemble(paths)) {
        let reflection = describe::reflection(&fs::read(path).unwrap()).unwrap();
        let buffers = reflection.constant_buffers.iter().chain(&reflection.structured_buffers);
        let summary = |buffer: &BufferLayout| {
            let mut lines = Vec::new();
            add_lines(&buffer.variables, &mut lines);
            (buffer.name.clone(), buffer.size, lines)
        };
        let mut ours = Vec::from_iter(buffers.filter(|it| it.has_layout).map(summary));
        ours.sort();
        count += ours.iter().map(|(.., lines)| lines.len()).sum::<usize>();
        let theirs = listed(&listing);
        // It leaves out the length of some arrays of matrices.
        for (own, (text, _)) in
            ours.iter_mut().zip(&theirs).flat_map(|(a, b)| a.2.iter_mut().zip(&b.2))
        {
            if text.contains("_major ") && own.0.starts_with(&format!("{text}[")) {
                own.0.clone_from(text);
            }
        }
        if ours != theirs {
            let first = ours.iter().zip(&theirs).find(|(ours, theirs)| ours != theirs);
            differences.push(format!(
                "{}: {} and {} buffers: {first:?}",
                path.display(),
                ours.len(),
                theirs.len()
            ));
        }
    }
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
    count
}

#[test]
fn layouts_agree_with_the_disassembler() {
    let paths = ["container/layouts.hlsl", "container/layouts_minimum.hlsl"].map(hlsl::container);
    assert_eq!(assert_agree(&paths), 69);
}

#[test]
fn corpus_layouts_agree_with_the_disassembler() {
    let count = assert_agree(&support::corpus());
    println!("{count} variables agree");
    assert!(count > 0);
}

/// The disassembly gives none of these.
#[test]
fn variables_have_sizes_strides_and_bits() {
    let reflection = describe::reflection(&crate::compiled("layouts")).unwrap();
    let find = |path: &str| {
        let (buffer, members) = path.split_once('.').unwrap();
        let mut buffers = reflection.constant_buffers.iter().chain(&reflection.structured_buffers);
        let variables = &buffers.find(|it| it.name == buffer).unwrap().variables;
        let mut found: Option<&Variable> = None;
        for name in members.split('.') {
            found = found.map_or(variables, |it| &it.members).iter().find(|it| it.name == name);
        }
        found.unwrap().clone()
    };
    for (path, type_name, size, stride) in [
        ("Scene.lights.turn", "float2x3", 28, None),
        ("Scene.lights.cones.rings", "uint16_t", 34, Some(16)),
        ("Scene.lights.cones", "Cone", 114, Some(64)),
        ("Scene.lights", "Light", 5 * 176 + 168, Some(176)),
        ("Scene.shear", "float2x3", 88, Some(48)),
        ("Scene.tint", "half3", 6, None),
        ("Scene.wide", "double4x3", 96, None),
        ("Packed.basis", "float3x3", 44, None),
        ("particles.spin", "float3x2", 48, Some(24)),
        ("particles.cone", "Cone", 10, None),
        ("particles.isAlive", "bool", 4, None),
        ("results.$Element", "float3", 12, None),
    ] {
        let it = find(path);
        assert_eq!((&*it.type_name, it.size, it.stride), (type_name, size, stride), "{path}");
    }
    assert_eq!(find("Scene.lights").dimensions, [2, 3]);
    let (rest, next) = (find("Scene.bits.rest"), find("Scene.bits.next"));
    assert_eq!(
        (rest.bit_offset, rest.bit_width, rest.offset + 4),
        (Some(8), Some(24), next.offset)
    );
}
