//! The resource analysis agrees with the container's tables and with DXC's disassembler.

use std::fs;
use std::path::PathBuf;

use dxil_opt::container::{Container, FourCc};
use dxil_opt::dxil::resources::{ResourceMap, ResourceSummary, ResourceType};
use dxil_opt::dxil::{Op, Shader};
use dxil_opt::inkwell::context::Context;
use dxil_opt::llvm::io;
use dxil_opt::{Emit, Pipeline, Settings};

use crate::container;
use crate::support::{corpus, hlsl, msdxc};

/// Class, space, first register and last register.
type Range = (&'static str, u32, u32, u32);

fn word(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(bytes[offset..offset + 4].try_into().unwrap())
}

/// Read here from the raw bytes, so that a fault in the product's readers cannot hide one.
fn ranges_in_parts(container: &Container) -> Vec<Range> {
    if let Some(data) = container.part(FourCc::RDAT) {
        const RESOURCE_TABLE: u32 = 3;
        let mut sections =
            (0..word(data, 4) as usize).map(|index| word(data, 8 + 4 * index) as usize);
        let Some(table) = sections.find(|&at| word(data, at) == RESOURCE_TABLE) else {
            return Vec::new();
        };
        let record = |index: u32| {
            let field = |n: usize| {
                word(data, table + 16 + (index * word(data, table + 12)) as usize + 4 * n)
            };
            (["SRV", "UAV", "CBuffer", "Sampler"][field(0) as usize], field(3), field(4), field(5))
        };
        return (0..word(data, table + 8)).map(record).collect();
    }
    let data = container.part(FourCc::PSV0).unwrap();
    let table = 4 + word(data, 0) as usize;
    let record = |index: u32| {
        let field =
            |n: usize| word(data, table + 8 + (index * word(data, table + 4)) as usize + 4 * n);
        let class = match field(0) {
            1 => "Sampler",
            2 => "CBuffer",
            3..=5 => "SRV",
            _ => "UAV",
        };
        (class, field(1), field(2), field(3))
    };
    (0..word(data, table)).map(record).collect()
}

/// The name, type, format, dimension and id that DXC's table of bindings would show.
fn row(resource: &ResourceSummary) -> String {
    let access = match (&*resource.class, resource.has_counter) {
        ("UAV", Some(true)) => "r/w+cnt",
        ("UAV", _) => "r/w",
        _ => "r/o",
    };
    let element = resource.element_type.as_deref().unwrap_or("u32");
    let samples = resource
        .sample_count
        .filter(|&count| count > 0 && resource.class == "SRV")
        .map(|count| count.to_string());
    let shape = match &*resource.kind {
        "CBuffer" | "Sampler" => "NA NA".into(),
        "RawBuffer" => format!("byte {access}"),
        "StructuredBuffer" => format!("struct {access}"),
        "TypedBuffer" => format!("{element} buf"),
        "TBuffer" => format!("{element} tbuffer"),
        "RTAccelerationStructure" => "i32 ras".into(),
        "FeedbackTexture2D" => "invalid fbtex2d".into(),
        "FeedbackTexture2DArray" => "invalid fbtex2darray".into(),
        "Texture2DMSArray" => format!("{element} 2darrayMS{}", samples.unwrap_or_default()),
        "Texture2DMS" => format!("{element} 2dMS{}", samples.unwrap_or_default()),
        texture => format!("{element} {}", texture.trim_start_matches("Texture").to_lowercase()),
    };
    let (class, prefix) = match &*resource.class {
        "SRV" => ("texture", "T"),
        "UAV" => ("UAV", "U"),
        "CBuffer" => ("cbuffer", "CB"),
        _ => ("sampler", "S"),
    };
    format!("{}{class}{shape}{prefix}{}", resource.name, resource.id).replace(' ', "")
}

/// Without spaces, since wide columns run into each other, and cut off after the id.
fn rows_in_listing(listing: &str) -> Vec<String> {
    let lines = listing.lines().skip_while(|line| !line.starts_with("; Resource Bindings"));
    let row = |line: &str| {
        let line = line[1..].replace(' ', "");
        let (start, rest) = line.split_at(line.rfind(char::is_uppercase).unwrap() + 1);
        start.to_owned() + rest.split(char::is_lowercase).next().unwrap()
    };
    lines.skip(4).take_while(|line| line.len() > 2).map(row).collect()
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

fn assert_agree(shaders: &[PathBuf]) {
    let mut settings = Settings::default();
    (settings.emit, settings.describe_resources) = (Emit::Nothing, true);
    let mut total = 0;
    for (shader, listing) in shaders.iter().zip(msdxc::disassemble(shaders)) {
        let output = Pipeline::default().run(&fs::read(shader).unwrap(), &settings).unwrap();
        let declared: Vec<_> =
            output.report.resources.iter().filter(|it| it.size.is_some()).collect();
        let ranges = declared.iter().map(|it| {
            let (first, size) = (it.lower_bound.unwrap(), it.size.unwrap());
            let last = if size == u32::MAX { size } else { first.wrapping_add(size - 1) };
            (&*it.class, it.space.unwrap(), first, last)
        });
        let name = shader.display();
        assert_eq!(sorted(ranges), sorted(ranges_in_parts(&container(shader))), "{name}");
        assert_eq!(
            sorted(declared.iter().copied().map(row)),
            sorted(rows_in_listing(&listing)),
            "{name}"
        );
        total += declared.len();
    }
    println!("{total} resources in {} containers", shaders.len());
    assert!(total > 0);
}

fn assert_convert_back(shaders: &[PathBuf]) {
    let mut annotations = 0;
    for path in shaders {
        let (container, context) = (container(path), Context::create());
        let bitcode = container.program(FourCc::DXIL).unwrap().bitcode;
        let module = io::read_bitcode(&context, bitcode, &mut Vec::new()).unwrap();
        let shader = Shader::new(&module, Container::default());
        let lists = shader.module().named_operand("dx.resources", 0).and_then(|it| it.as_tuple());
        let nodes = lists.into_iter().flatten().flatten().flat_map(|list| list.as_tuple().unwrap());
        let rebuilt =
            shader.resources().unwrap().into_iter().map(|it| it.to_metadata(shader.context()));
        assert!(nodes.eq(rebuilt), "{}", path.display());

        let map = ResourceMap::of(&shader).unwrap();
        for call in shader.calls_to(Op::AnnotateHandle) {
            let words = call.get("props").as_integers().unwrap();
            assert_eq!(ResourceType::annotated_by(call).unwrap().to_annotation()[..], words);
            for resource in map.resources_of(call.value()) {
                // DXC annotates a counter only where it is used.
                let mut ty = resource.ty;
                ty.has_counter &= ResourceType::annotated_by(call).unwrap().has_counter;
                assert_eq!(ty.to_annotation()[..], words, "{}: {resource}", path.display());
                annotations += 1;
            }
        }
    }
    println!("{annotations} annotations");
    assert!(annotations > 0);
}

#[test]
fn cases_agree_and_convert_back() {
    let cases = hlsl::compile(&hlsl::sources("resources"));
    assert_agree(&cases);
    assert_convert_back(&cases);
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_agrees_with_its_parts_and_with_dxc() {
    assert_agree(&corpus());
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_records_convert_back() {
    assert_convert_back(&corpus());
}
