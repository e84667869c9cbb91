//! Every public item of commit 3550195, with its signature. `scripts/released` compiles this against
//! today's library. It is a record of a release: never edit a line to make that pass.
#![allow(unused)]

use dxil_opt::*;

macro_rules! pin {
    ($item:item) => {
        const _: () = { $item };
    };
}

pin! { fn f(it: &bitcode::stream::Entry) { use bitcode::stream::Entry as E; match it { E::Record | E::End => {} E::Block { 0: v0 } => { let _: (&u32,) = (v0,); } } } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<bitcode::stream::Entry>() } }
pin! { fn f<'a>(a: &'a [u8]) -> std::result::Result<bitcode::stream::Reader<'a>, bitcode::Error> { bitcode::stream::Reader::new(a) } }
pin! { fn f<'a>(a: &mut bitcode::stream::Reader<'a>, b: &mut bitcode::stream::Record<'a>) -> std::result::Result<bitcode::stream::Entry, bitcode::Error> { bitcode::stream::Reader::advance(a, b) } }
pin! { fn f<'a>(a: &mut bitcode::stream::Reader<'a>, b: &mut bitcode::stream::Record<'a>) -> std::result::Result<bool, bitcode::Error> { bitcode::stream::Reader::next_record(a, b) } }
pin! { fn f<'a>(a: &mut bitcode::stream::Reader<'a>, b: u32) -> std::result::Result<bool, bitcode::Error> { bitcode::stream::Reader::find_block(a, b) } }
pin! { fn f<'a>(a: &mut bitcode::stream::Reader<'a>) -> std::result::Result<(), bitcode::Error> { bitcode::stream::Reader::skip_block(a) } }
pin! { fn f<'a>() { fn has<'a, T: Clone + Send + Sync>() {} has::<bitcode::stream::Reader<'a>>() } }
pin! { fn f<'a>(it: &bitcode::stream::Block<'a>) { let bitcode::stream::Block { id: v0, abbreviations: v1 } = it; let _: (&u32, &&'a [&'a [bitcode::stream::Field]],) = (v0, v1,); } }
pin! { fn f<'a>() { fn has<'a, T: Clone + Copy + Send + Sync + std::fmt::Debug>() {} has::<bitcode::stream::Block<'a>>() } }
pin! { fn f<'a>(a: &mut bitcode::stream::Writer<'a>, b: &'a [bitcode::stream::Block<'a>]) { bitcode::stream::Writer::share_abbreviations(a, b) } }
pin! { fn f<'a>(a: &mut bitcode::stream::Writer<'a>, b: bitcode::stream::Block<'a>) { bitcode::stream::Writer::enter(a, b) } }
pin! { fn f<'a>(a: &mut bitcode::stream::Writer<'a>) { bitcode::stream::Writer::end(a) } }
pin! { fn f<'a>(a: &mut bitcode::stream::Writer<'a>, b: u32, c: &[u64]) { bitcode::stream::Writer::record(a, b, c) } }
pin! { fn f<'a>(a: bitcode::stream::Writer<'a>) -> Vec<u8> { bitcode::stream::Writer::finish(a) } }
pin! { fn f<'a>() { fn has<'a, T: Default + Send + Sync>() {} has::<bitcode::stream::Writer<'a>>() } }
pin! { fn f(a: &[u8]) -> bool { bitcode::stream::is_bitcode(a) } }
pin! { fn f(it: &bitcode::stream::Field) { use bitcode::stream::Field as E; match it { E::Char6 | E::Array | E::Blob => {} E::Literal { 0: v0 } => { let _: (&u64,) = (v0,); } E::Fixed { 0: v0 } => { let _: (&u8,) = (v0,); } E::Vbr { 0: v0 } => { let _: (&u8,) = (v0,); } } } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<bitcode::stream::Field>() } }
pin! { fn f<'a>(it: &bitcode::stream::Record<'a>) { let bitcode::stream::Record { code: v0, operands: v1, blob: v2 } = it; let _: (&u32, &Vec<u64>, &&'a [u8],) = (v0, v1, v2,); } }
pin! { fn f<'a>() { fn has<'a, T: Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<bitcode::stream::Record<'a>>() } }
pin! { fn f(a: &[u8]) -> std::result::Result<Vec<u8>, bitcode::Error> { bitcode::transcode(a) } }
pin! { fn f(it: &bitcode::Error) { use bitcode::Error as E; match it { E::NotBitcode | E::OpaquePointers => {} E::Damaged { offset: v0, cause: v1 } => { let _: (&usize, &&'static str,) = (v0, v1,); } E::Operands { code: v0 } => { let _: (&u32,) = (v0,); } E::Inexpressible { 0: v0 } => { let _: (&String,) = (v0,); } _ => {} } } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display>() {} has::<bitcode::Error>() } }
pin! { fn f(it: &capture::mesh::Capture) { let capture::mesh::Capture { interface: v0, records: v1, groups: v2, .. } = it; let _: (&capture::mesh::Interface, &Option<capture::mesh::Records>, &Vec<capture::mesh::Group>,) = (v0, v1, v2,); } }
pin! { fn f(a: &[u8], b: capture::mesh::Interface) -> std::result::Result<capture::mesh::Capture, capture::Error> { capture::mesh::Capture::decode(a, b) } }
pin! { fn f(a: &capture::mesh::Capture, b: &capture::mesh::Primitive) -> bool { capture::mesh::Capture::is_culled(a, b) } }
pin! { fn f(a: &capture::mesh::Capture, b: &capture::mesh::GeometryOptions) -> std::result::Result<capture::mesh::Geometry, capture::Error> { capture::mesh::Capture::geometry(a, b) } }
pin! { fn f(a: &capture::mesh::Capture, b: impl std::io::Write) -> std::io::Result<()> { capture::mesh::Capture::write_json(a, b) } }
pin! { fn f(a: &capture::mesh::Capture) -> capture::mesh::Summary { capture::mesh::Capture::summary(a) } }
pin! { fn f(a: &capture::mesh::Capture) -> Vec<String> { capture::mesh::Capture::warnings(a) } }
pin! { fn f() { fn has<T: Clone + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<capture::mesh::Capture>() } }
pin! { fn f(a: &capture::mesh::Geometry) -> Vec<String> { capture::mesh::Geometry::warnings(a) } }
pin! { fn f(a: &capture::mesh::Geometry, b: impl std::io::Write) -> std::io::Result<()> { capture::mesh::Geometry::write_glb(a, b) } }
pin! { fn f(a: &capture::mesh::Geometry, b: impl std::io::Write) -> std::io::Result<()> { capture::mesh::Geometry::write_obj(a, b) } }
pin! { fn f() { fn has<T: Clone + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<capture::mesh::Geometry>() } }
pin! { fn f(it: &capture::mesh::GeometryOptions) { let capture::mesh::GeometryOptions { position: v0, keep_culled: v1, .. } = it; let _: (&Option<String>, &bool,) = (v0, v1,); } }
pin! { fn f() { fn has<T: Clone + Default + Send + Sync + std::fmt::Debug>() {} has::<capture::mesh::GeometryOptions>() } }
pin! { fn f(it: &capture::mesh::Counts) { let capture::mesh::Counts { vertices: v0, primitives: v1 } = it; let _: (&u32, &u32,) = (v0, v1,); } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug>() {} has::<capture::mesh::Counts>() } }
pin! { fn f(it: &capture::mesh::Group) { let capture::mesh::Group { id: v0, counts: v1, vertices: v2, primitives: v3, .. } = it; let _: (&capture::mesh::GroupId, &Option<capture::mesh::Counts>, &std::collections::BTreeMap<u32, capture::mesh::Outputs>, &std::collections::BTreeMap<u32, capture::mesh::Primitive>,) = (v0, v1, v2, v3,); } }
pin! { fn f() { fn has<T: Clone + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<capture::mesh::Group>() } }
pin! { fn f(it: &capture::mesh::GroupId) { use capture::mesh::GroupId as E; match it { E::Grid { view: v0, amplification: v1, group: v2 } => { let _: (&u32, &[u32; 3], &[u32; 3],) = (v0, v1, v2,); } E::Flat { amplification: v0, group: v1 } => { let _: (&u32, &u32,) = (v0, v1,); } } } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + From<capture::mesh::Origin<u32>> + Ord + PartialEq + PartialOrd + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display>() {} has::<capture::mesh::GroupId>() } }
pin! { fn f(a: &capture::mesh::Outputs, b: &capture::mesh::Output, c: u16) -> Option<capture::mesh::Value> { capture::mesh::Outputs::get(a, b, c) } }
pin! { fn f(a: &capture::mesh::Outputs, b: &capture::mesh::Output) -> Vec<Option<capture::mesh::Value>> { capture::mesh::Outputs::components(a, b) } }
pin! { fn f() { fn has<T: Clone + Default + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<capture::mesh::Outputs>() } }
pin! { fn f(it: &capture::mesh::Primitive) { let capture::mesh::Primitive { indices: v0, outputs: v1, .. } = it; let _: (&Option<Vec<u32>>, &capture::mesh::Outputs,) = (v0, v1,); } }
pin! { fn f() { fn has<T: Clone + Default + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<capture::mesh::Primitive>() } }
pin! { fn f(it: &capture::mesh::Value) { use capture::mesh::Value as E; match it { E::Bool { 0: v0 } => { let _: (&bool,) = (v0,); } E::Int { 0: v0 } => { let _: (&i32,) = (v0,); } E::Uint { 0: v0 } => { let _: (&u32,) = (v0,); } E::Float { 0: v0 } => { let _: (&f32,) = (v0,); } _ => {} } } }
pin! { fn f(a: capture::mesh::Value) -> f64 { capture::mesh::Value::to_f64(a) } }
pin! { fn f() { fn has<T: Clone + Copy + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug>() {} has::<capture::mesh::Value>() } }
pin! { fn f(it: &capture::mesh::Interface) { let capture::mesh::Interface { topology: v0, max_vertices: v1, max_primitives: v2, vertex_outputs: v3, primitive_outputs: v4, .. } = it; let _: (&capture::mesh::Topology, &u32, &u32, &Vec<capture::mesh::Output>, &Vec<capture::mesh::Output>,) = (v0, v1, v2, v3, v4,); } }
pin! { fn f(a: capture::mesh::Topology, b: u32, c: u32) -> capture::mesh::Interface { capture::mesh::Interface::new(a, b, c) } }
pin! { fn f<'s>(a: &'s capture::mesh::Interface, b: capture::mesh::Rate) -> &'s [capture::mesh::Output] { capture::mesh::Interface::outputs(a, b) } }
pin! { fn f<'s>(a: &'s capture::mesh::Interface, b: capture::mesh::Rate, c: &str) -> Option<&'s capture::mesh::Output> { capture::mesh::Interface::output(a, b, c) } }
pin! { fn f(a: &[u8], b: Option<&str>) -> Result<capture::mesh::Interface> { capture::mesh::Interface::of_shader(a, b) } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<capture::mesh::Interface>() } }
pin! { fn f(it: &capture::mesh::Output) { let capture::mesh::Output { element: v0, row: v1, semantic: v2, semantic_index: v3, columns: v4, scalar: v5 } = it; let _: (&u16, &u32, &String, &u32, &u16, &capture::mesh::Scalar,) = (v0, v1, v2, v3, v4, v5,); } }
pin! { fn f(a: &capture::mesh::Output) -> String { capture::mesh::Output::name(a) } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug>() {} has::<capture::mesh::Output>() } }
pin! { fn f(it: &capture::mesh::Scalar) { use capture::mesh::Scalar as E; match it { E::Bool | E::Int16 | E::Uint16 | E::Int32 | E::Uint32 | E::Float16 | E::Float32 => {} _ => {} } } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display>() {} has::<capture::mesh::Scalar>() } }
pin! { fn f(it: &capture::mesh::Topology) { use capture::mesh::Topology as E; match it { E::Line | E::Triangle => {} } } }
pin! { fn f(a: capture::mesh::Topology) -> usize { capture::mesh::Topology::corners(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug>() {} has::<capture::mesh::Topology>() } }
pin! { fn f() -> u32 { capture::mesh::Layout::MIN_SIZE } }
pin! { fn f() -> u32 { capture::mesh::Layout::MAX_SIZE } }
pin! { fn f() -> u32 { capture::mesh::Layout::COUNTER_CEILING } }
pin! { fn f(a: u64) -> std::result::Result<capture::mesh::Layout, capture::Error> { capture::mesh::Layout::new(a) } }
pin! { fn f(a: u32) -> Option<capture::mesh::Layout> { capture::mesh::Layout::holding(a) } }
pin! { const fn f(a: capture::mesh::Layout) -> u32 { capture::mesh::Layout::size_in_bytes(a) } }
pin! { const fn f(a: capture::mesh::Layout) -> u32 { capture::mesh::Layout::capacity(a) } }
pin! { const fn f(a: capture::mesh::Layout) -> u32 { capture::mesh::Layout::counter_offset(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<capture::mesh::Layout>() } }
pin! { fn f(it: &capture::mesh::PayloadExtension) { let capture::mesh::PayloadExtension { offset: v0, size: v1, .. } = it; let _: (&u64, &u64,) = (v0, v1,); } }
pin! { fn f() -> usize { capture::mesh::PayloadExtension::WORDS } }
pin! { fn f(a: u64) -> capture::mesh::PayloadExtension { capture::mesh::PayloadExtension::after(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<capture::mesh::PayloadExtension>() } }
pin! { fn f<W>(it: &capture::mesh::Event<W>) { use capture::mesh::Event as E; match it { E::Counts { vertices: v0, primitives: v1 } => { let _: (&W, &W,) = (v0, v1,); } E::Indices { primitive: v0, indices: v1 } => { let _: (&W, &[W; 3],) = (v0, v1,); } E::Value { rate: v0, index: v1, element: v2, row: v3, column: v4, tag: v5, bits: v6 } => { let _: (&capture::mesh::Rate, &W, &u16, &W, &u16, &capture::mesh::ValueTag, &W,) = (v0, v1, v2, v3, v4, v5, v6,); } } } }
pin! { fn f<W>(it: &capture::mesh::Origin<W>) { use capture::mesh::Origin as E; match it { E::All { view: v0, amplification: v1, group: v2 } => { let _: (&W, &[W; 2], &[W; 2],) = (v0, v1, v2,); } E::Pix { amplification: v0, group: v1 } => { let _: (&W, &W,) = (v0, v1,); } } } }
pin! { fn f() -> u32 { capture::mesh::Origin::<u32>::Z_SHIFT } }
pin! { fn f<W>(a: &capture::mesh::Origin<W>) -> capture::mesh::Records { capture::mesh::Origin::records(a) } }
pin! { fn f(it: &capture::mesh::Rate) { use capture::mesh::Rate as E; match it { E::Vertex | E::Primitive => {} } } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display>() {} has::<capture::mesh::Rate>() } }
pin! { fn f<W>(it: &capture::mesh::Record<W>) { let capture::mesh::Record { origin: v0, event: v1 } = it; let _: (&capture::mesh::Origin<W>, &capture::mesh::Event<W>,) = (v0, v1,); } }
pin! { fn f<W: Copy>(a: &capture::mesh::Record<W>, b: impl Fn(u32) -> W) -> Option<Vec<W>> { capture::mesh::Record::encode(a, b) } }
pin! { fn f(it: &capture::mesh::Records) { use capture::mesh::Records as E; match it { E::All | E::Pix => {} } } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + for<'a> TryFrom<&'a str> + serde::Serialize + std::fmt::Debug + std::fmt::Display + std::str::FromStr>() {} has::<capture::mesh::Records>() } }
pin! { fn f(it: &capture::mesh::ValueTag) { use capture::mesh::ValueTag as E; match it { E::Int32 | E::Float32 | E::Int16 | E::Float16 => {} } } }
pin! { const fn f(a: u32) -> Option<capture::mesh::ValueTag> { capture::mesh::ValueTag::from_repr(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display>() {} has::<capture::mesh::ValueTag>() } }
pin! { fn f(it: &capture::mesh::Summary) { let capture::mesh::Summary { records: v0, groups: v1, vertices: v2, primitives: v3, culled_primitives: v4, bytes_captured: v5, bytes_lost: v6, uav_size_needed: v7, .. } = it; let _: (&Option<capture::mesh::Records>, &usize, &usize, &usize, &Option<usize>, &u32, &u32, &Option<u32>,) = (v0, v1, v2, v3, v4, v5, v6, v7,); } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display>() {} has::<capture::mesh::Summary>() } }
pin! { fn f(it: &capture::nans::Finding) { let capture::nans::Finding { number: v0, site: v1, nans: v2, infinities: v3, .. } = it; let _: (&u32, &capture::nans::Site, &u32, &u32,) = (v0, v1, v2, v3,); } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug>() {} has::<capture::nans::Finding>() } }
pin! { fn f(it: &capture::nans::Findings) { let capture::nans::Findings { checked: v0, findings: v1, .. } = it; let _: (&usize, &Vec<capture::nans::Finding>,) = (v0, v1,); } }
pin! { fn f(a: &[u8], b: &[capture::nans::Site]) -> std::result::Result<capture::nans::Findings, capture::Error> { capture::nans::Findings::decode(a, b) } }
pin! { fn f(a: &capture::nans::Findings, b: impl std::io::Write) -> std::io::Result<()> { capture::nans::Findings::write_json(a, b) } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display>() {} has::<capture::nans::Findings>() } }
pin! { fn f(it: &capture::nans::Class) { use capture::nans::Class as E; match it { E::Nan | E::Infinity => {} } } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<capture::nans::Class>() } }
pin! { fn f(a: &[capture::nans::Site]) -> capture::nans::Layout { capture::nans::Layout::new(a) } }
pin! { fn f(a: capture::nans::Layout) -> [u32; 3] { capture::nans::Layout::header(a) } }
pin! { const fn f(a: capture::nans::Layout, b: u32, c: capture::nans::Class) -> u32 { capture::nans::Layout::counter_word(a, b, c) } }
pin! { const fn f(a: capture::nans::Layout) -> u32 { capture::nans::Layout::size_in_bytes(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<capture::nans::Layout>() } }
pin! { fn f(it: &capture::nans::Site) { let capture::nans::Site { function: v0, operation: v1, location: v2, .. } = it; let _: (&String, &String, &Option<capture::nans::Location>,) = (v0, v1, v2,); } }
pin! { fn f(a: String, b: String, c: Option<capture::nans::Location>) -> capture::nans::Site { capture::nans::Site::new(a, b, c) } }
pin! { fn f(a: &[u8]) -> Result<Vec<capture::nans::Site>> { capture::nans::Site::all_of_shader(a) } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug>() {} has::<capture::nans::Site>() } }
pin! { fn f(it: &capture::nans::Location) { let capture::nans::Location { file: v0, line: v1, column: v2 } = it; let _: (&String, &u32, &u32,) = (v0, v1, v2,); } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display>() {} has::<capture::nans::Location>() } }
pin! { fn f(it: &capture::pixel_hits::Layout) { let capture::pixel_hits::Layout { pixels: v0 } = it; let _: (&u32,) = (v0,); } }
pin! { fn f() -> u32 { capture::pixel_hits::Layout::MAX_PIXELS } }
pin! { const fn f(a: capture::pixel_hits::Layout) -> u32 { capture::pixel_hits::Layout::cost_word_offset(a) } }
pin! { const fn f(a: capture::pixel_hits::Layout) -> u32 { capture::pixel_hits::Layout::weight_word(a) } }
pin! { const fn f(a: capture::pixel_hits::Layout, b: bool) -> u32 { capture::pixel_hits::Layout::size_in_bytes(a, b) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<capture::pixel_hits::Layout>() } }
pin! { fn f() -> u32 { capture::pixel_hits::MAX_PIXELS } }
pin! { fn f(it: &capture::pixel_hits::CostSummary) { let capture::pixel_hits::CostSummary { weight: v0, total: v1, max: v2, .. } = it; let _: (&u32, &u64, &u32,) = (v0, v1, v2,); } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug>() {} has::<capture::pixel_hits::CostSummary>() } }
pin! { fn f(it: &capture::pixel_hits::Summary) { let capture::pixel_hits::Summary { pixels: v0, covered: v1, hits: v2, mean_overdraw: v3, max_overdraw: v4, cost: v5, .. } = it; let _: (&usize, &usize, &u64, &f64, &u32, &Option<capture::pixel_hits::CostSummary>,) = (v0, v1, v2, v3, v4, v5,); } }
pin! { fn f() { fn has<T: Clone + Copy + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display>() {} has::<capture::pixel_hits::Summary>() } }
pin! { fn f(a: &capture::pixel_hits::Hits, b: impl std::io::Write, c: Option<std::num::NonZeroU32>) -> std::io::Result<()> { capture::pixel_hits::Hits::write_png(a, b, c) } }
pin! { fn f(a: &capture::pixel_hits::Hits) -> capture::pixel_hits::Summary { capture::pixel_hits::Hits::summary(a) } }
pin! { fn f(a: &capture::pixel_hits::Hits, b: impl std::io::Write) -> std::io::Result<()> { capture::pixel_hits::Hits::write_csv(a, b) } }
pin! { fn f(a: &capture::pixel_hits::Hits, b: impl std::io::Write) -> std::io::Result<()> { capture::pixel_hits::Hits::write_json(a, b) } }
pin! { fn f(a: &[u8], b: u32, c: u32, d: bool) -> std::result::Result<capture::pixel_hits::Hits, capture::Error> { capture::pixel_hits::Hits::decode(a, b, c, d) } }
pin! { fn f(a: &capture::pixel_hits::Hits) -> u32 { capture::pixel_hits::Hits::width(a) } }
pin! { fn f(a: &capture::pixel_hits::Hits) -> u32 { capture::pixel_hits::Hits::height(a) } }
pin! { fn f<'s>(a: &'s capture::pixel_hits::Hits) -> &'s [u32] { capture::pixel_hits::Hits::counts(a) } }
pin! { fn f<'s>(a: &'s capture::pixel_hits::Hits) -> Option<&'s [u32]> { capture::pixel_hits::Hits::costs(a) } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<capture::pixel_hits::Hits>() } }
pin! { fn f(it: &capture::Error) { use capture::Error as E; match it { E::Buffer { offset: v0, cause: v1 } => { let _: (&usize, &String,) = (v0, v1,); } E::Request { 0: v0 } => { let _: (&String,) = (v0,); } _ => {} } } }
pin! { fn f() { fn has<T: Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display>() {} has::<capture::Error>() } }
pin! { fn f<'a>(it: &container::root_signature::RootSignatureSite<'a>) { use container::root_signature::RootSignatureSite as E; match it { E::Part => {} E::Global { 0: v0 } => { let _: (&&'a str,) = (v0,); } E::Local { 0: v0 } => { let _: (&&'a str,) = (v0,); } } } }
pin! { fn f<'a>() { fn has<'a, T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display>() {} has::<container::root_signature::RootSignatureSite<'a>>() } }
pin! { fn f(it: &container::root_signature::RootSignature) { let container::root_signature::RootSignature { version: v0, flags: v1, parameters: v2, static_samplers: v3 } = it; let _: (&container::root_signature::Version, &container::root_signature::Flags, &Vec<container::root_signature::Parameter>, &Vec<container::root_signature::StaticSampler>,) = (v0, v1, v2, v3,); } }
pin! { fn f(a: &[u8]) -> container::Result<container::root_signature::RootSignature> { container::root_signature::RootSignature::parse(a) } }
pin! { fn f(a: &container::root_signature::RootSignature) -> Vec<u8> { container::root_signature::RootSignature::to_bytes(a) } }
pin! { fn f() -> u32 { container::root_signature::RootSignature::MAX_DWORDS } }
pin! { fn f() -> u32 { container::root_signature::RootSignature::FIRST_RESERVED_SPACE } }
pin! { fn f(a: &container::root_signature::RootSignature) -> u32 { container::root_signature::RootSignature::dwords(a) } }
pin! { fn f() { fn has<T: Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<container::root_signature::RootSignature>() } }
pin! { fn f(it: &container::root_signature::Version) { use container::root_signature::Version as E; match it { E::V1_0 | E::V1_1 | E::V1_2 => {} _ => {} } } }
pin! { const fn f(a: u32) -> Option<container::root_signature::Version> { container::root_signature::Version::from_repr(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Default + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display>() {} has::<container::root_signature::Version>() } }
pin! { fn f() -> container::root_signature::Flags { container::root_signature::Flags::ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT } }
pin! { fn f() -> container::root_signature::Flags { container::root_signature::Flags::DENY_VERTEX_SHADER_ROOT_ACCESS } }
pin! { fn f() -> container::root_signature::Flags { container::root_signature::Flags::DENY_HULL_SHADER_ROOT_ACCESS } }
pin! { fn f() -> container::root_signature::Flags { container::root_signature::Flags::DENY_DOMAIN_SHADER_ROOT_ACCESS } }
pin! { fn f() -> container::root_signature::Flags { container::root_signature::Flags::DENY_GEOMETRY_SHADER_ROOT_ACCESS } }
pin! { fn f() -> container::root_signature::Flags { container::root_signature::Flags::DENY_PIXEL_SHADER_ROOT_ACCESS } }
pin! { fn f() -> container::root_signature::Flags { container::root_signature::Flags::ALLOW_STREAM_OUTPUT } }
pin! { fn f() -> container::root_signature::Flags { container::root_signature::Flags::LOCAL_ROOT_SIGNATURE } }
pin! { fn f() -> container::root_signature::Flags { container::root_signature::Flags::DENY_AMPLIFICATION_SHADER_ROOT_ACCESS } }
pin! { fn f() -> container::root_signature::Flags { container::root_signature::Flags::DENY_MESH_SHADER_ROOT_ACCESS } }
pin! { fn f() -> container::root_signature::Flags { container::root_signature::Flags::CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED } }
pin! { fn f() -> container::root_signature::Flags { container::root_signature::Flags::SAMPLER_HEAP_DIRECTLY_INDEXED } }
pin! { fn f(a: &mut container::root_signature::Flags, b: container::root_signature::Flags) { container::root_signature::Flags::remove(a, b) } }
pin! { const fn f(a: container::root_signature::Flags, b: container::root_signature::Flags) -> container::root_signature::Flags { container::root_signature::Flags::difference(a, b) } }
pin! { fn f() { fn has<T: Clone + Copy + Default + Eq + Extend<container::root_signature::Flags> + FromIterator<container::root_signature::Flags> + IntoIterator + PartialEq + Send + Sync + std::fmt::Debug + std::ops::BitAnd + std::ops::BitOr + std::ops::BitXor + std::ops::Not + std::ops::Sub>() {} has::<container::root_signature::Flags>() } }
pin! { fn f() -> container::root_signature::DescriptorFlags { container::root_signature::DescriptorFlags::DESCRIPTORS_VOLATILE } }
pin! { fn f() -> container::root_signature::DescriptorFlags { container::root_signature::DescriptorFlags::DATA_VOLATILE } }
pin! { fn f() -> container::root_signature::DescriptorFlags { container::root_signature::DescriptorFlags::DATA_STATIC_WHILE_SET_AT_EXECUTE } }
pin! { fn f() -> container::root_signature::DescriptorFlags { container::root_signature::DescriptorFlags::DATA_STATIC } }
pin! { fn f() -> container::root_signature::DescriptorFlags { container::root_signature::DescriptorFlags::DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS } }
pin! { fn f(a: &mut container::root_signature::DescriptorFlags, b: container::root_signature::DescriptorFlags) { container::root_signature::DescriptorFlags::remove(a, b) } }
pin! { const fn f(a: container::root_signature::DescriptorFlags, b: container::root_signature::DescriptorFlags) -> container::root_signature::DescriptorFlags { container::root_signature::DescriptorFlags::difference(a, b) } }
pin! { fn f() { fn has<T: Clone + Copy + Default + Eq + Extend<container::root_signature::DescriptorFlags> + FromIterator<container::root_signature::DescriptorFlags> + IntoIterator + PartialEq + Send + Sync + std::fmt::Debug + std::ops::BitAnd + std::ops::BitOr + std::ops::BitXor + std::ops::Not + std::ops::Sub>() {} has::<container::root_signature::DescriptorFlags>() } }
pin! { fn f(it: &container::root_signature::Visibility) { use container::root_signature::Visibility as E; match it { E::All | E::Vertex | E::Hull | E::Domain | E::Geometry | E::Pixel | E::Amplification | E::Mesh => {} } } }
pin! { const fn f(a: u32) -> Option<container::root_signature::Visibility> { container::root_signature::Visibility::from_repr(a) } }
pin! { fn f(a: container::root_signature::Visibility) -> container::root_signature::Flags { container::root_signature::Visibility::deny_flag(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<container::root_signature::Visibility>() } }
pin! { fn f(it: &container::root_signature::Parameter) { let container::root_signature::Parameter { visibility: v0, kind: v1 } = it; let _: (&container::root_signature::Visibility, &container::root_signature::ParameterKind,) = (v0, v1,); } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<container::root_signature::Parameter>() } }
pin! { fn f(it: &container::root_signature::ParameterKind) { use container::root_signature::ParameterKind as E; match it { E::Table { 0: v0 } => { let _: (&Vec<container::root_signature::Range>,) = (v0,); } E::Constants { register: v0, space: v1, count: v2 } => { let _: (&u32, &u32, &u32,) = (v0, v1, v2,); } E::Cbv { 0: v0 } => { let _: (&container::root_signature::Descriptor,) = (v0,); } E::Srv { 0: v0 } => { let _: (&container::root_signature::Descriptor,) = (v0,); } E::Uav { 0: v0 } => { let _: (&container::root_signature::Descriptor,) = (v0,); } } } }
pin! { fn f(a: &container::root_signature::ParameterKind) -> u32 { container::root_signature::ParameterKind::dwords(a) } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<container::root_signature::ParameterKind>() } }
pin! { fn f(it: &container::root_signature::Descriptor) { let container::root_signature::Descriptor { register: v0, space: v1, flags: v2 } = it; let _: (&u32, &u32, &container::root_signature::DescriptorFlags,) = (v0, v1, v2,); } }
pin! { fn f() { fn has<T: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<container::root_signature::Descriptor>() } }
pin! { fn f(it: &container::root_signature::RangeKind) { use container::root_signature::RangeKind as E; match it { E::Srv | E::Uav | E::Cbv | E::Sampler => {} } } }
pin! { const fn f(a: u32) -> Option<container::root_signature::RangeKind> { container::root_signature::RangeKind::from_repr(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<container::root_signature::RangeKind>() } }
pin! { fn f(it: &container::root_signature::Range) { let container::root_signature::Range { kind: v0, count: v1, register: v2, space: v3, flags: v4, offset: v5 } = it; let _: (&container::root_signature::RangeKind, &u32, &u32, &u32, &container::root_signature::DescriptorFlags, &u32,) = (v0, v1, v2, v3, v4, v5,); } }
pin! { fn f() -> u32 { container::root_signature::Range::UNBOUNDED } }
pin! { fn f() -> u32 { container::root_signature::Range::APPEND } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<container::root_signature::Range>() } }
pin! { fn f(it: &container::root_signature::StaticSampler) { let container::root_signature::StaticSampler { state: v0, register: v1, space: v2, visibility: v3, flags: v4 } = it; let _: (&[u32; 10], &u32, &u32, &container::root_signature::Visibility, &u32,) = (v0, v1, v2, v3, v4,); } }
pin! { fn f() { fn has<T: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<container::root_signature::StaticSampler>() } }
pin! { fn f(it: &container::Checksum) { use container::Checksum as E; match it { E::Signed | E::Unsigned | E::Wrong => {} } } }
pin! { fn f(a: &[u8]) -> container::Result<container::Checksum> { container::Checksum::of(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display>() {} has::<container::Checksum>() } }
pin! { fn f(it: &container::Error) { use container::Error as E; match it { E::NotAContainer | E::LegacyBytecode => {} E::Truncated { needed: v0, actual: v1 } => { let _: (&usize, &usize,) = (v0, v1,); } E::TooLarge { 0: v0 } => { let _: (&usize,) = (v0,); } E::MissingPart { 0: v0 } => { let _: (&container::FourCc,) = (v0,); } E::Damaged { place: v0, offset: v1, cause: v2 } => { let _: (&container::FourCc, &usize, &String,) = (v0, v1, v2,); } _ => {} } } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display>() {} has::<container::Error>() } }
pin! { use dxil_opt::container::Result; }
pin! { fn f() -> usize { container::Container::MAX_SIZE } }
pin! { fn f(a: &[u8]) -> container::Result<container::Container> { container::Container::parse(a) } }
pin! { fn f<'s>(a: &'s container::Container) -> &'s [container::Part] { container::Container::parts(a) } }
pin! { fn f<'s>(a: &'s container::Container, b: container::FourCc) -> Option<&'s [u8]> { container::Container::part(a, b) } }
pin! { fn f<'s>(a: &'s container::Container, b: container::FourCc) -> container::Result<container::Program<'s>> { container::Container::program(a, b) } }
pin! { fn f(a: &mut container::Container, b: container::FourCc, c: Vec<u8>) { container::Container::set_part(a, b, c) } }
pin! { fn f(a: &mut container::Container, b: container::FourCc) -> Option<Vec<u8>> { container::Container::remove_part(a, b) } }
pin! { fn f(a: &container::Container) -> Vec<u8> { container::Container::to_bytes(a) } }
pin! { fn f(a: &container::Container) -> container::Result<Option<container::ShaderHash>> { container::Container::shader_hash(a) } }
pin! { fn f(a: &container::Container) -> container::Result<Option<String>> { container::Container::pdb_name(a) } }
pin! { fn f(a: &mut container::Container, b: impl FnMut(container::root_signature::RootSignatureSite<'_>, &mut container::root_signature::RootSignature) -> bool) -> container::Result<()> { container::Container::edit_root_signatures(a, b) } }
pin! { fn f(a: &container::Container) -> container::Result<Vec<container::Subobject>> { container::Container::subobjects(a) } }
pin! { fn f<'s>(a: &'s container::Container, b: container::FourCc) -> container::Result<Vec<container::SignatureRow<'s>>> { container::Container::signature_rows(a, b) } }
pin! { fn f(a: &mut container::Container, b: container::Strip) -> bool { container::Container::strip(a, b) } }
pin! { fn f() { fn has<T: Clone + Default + Eq + FromIterator<container::Part> + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<container::Container>() } }
pin! { fn f(it: &container::Part) { let container::Part { name: v0, data: v1 } = it; let _: (&container::FourCc, &Vec<u8>,) = (v0, v1,); } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<container::Part>() } }
pin! { fn f(a: &[u8]) -> bool { container::is_container(a) } }
pin! { fn f(it: &container::FourCc) { let container::FourCc { 0: v0 } = it; let _: (&[u8; 4],) = (v0,); } }
pin! { fn f() -> container::FourCc { container::FourCc::CONTAINER } }
pin! { fn f() -> container::FourCc { container::FourCc::DXIL } }
pin! { fn f() -> container::FourCc { container::FourCc::HASH } }
pin! { fn f() -> container::FourCc { container::FourCc::ILDB } }
pin! { fn f() -> container::FourCc { container::FourCc::ILDN } }
pin! { fn f() -> container::FourCc { container::FourCc::ISG1 } }
pin! { fn f() -> container::FourCc { container::FourCc::OSG1 } }
pin! { fn f() -> container::FourCc { container::FourCc::PDBI } }
pin! { fn f() -> container::FourCc { container::FourCc::PRIV } }
pin! { fn f() -> container::FourCc { container::FourCc::PSG1 } }
pin! { fn f() -> container::FourCc { container::FourCc::PSV0 } }
pin! { fn f() -> container::FourCc { container::FourCc::RDAT } }
pin! { fn f() -> container::FourCc { container::FourCc::RDEF } }
pin! { fn f() -> container::FourCc { container::FourCc::RTS0 } }
pin! { fn f() -> container::FourCc { container::FourCc::SFI0 } }
pin! { fn f() -> container::FourCc { container::FourCc::SHDR } }
pin! { fn f() -> container::FourCc { container::FourCc::SHEX } }
pin! { fn f() -> container::FourCc { container::FourCc::SRCI } }
pin! { fn f() -> container::FourCc { container::FourCc::STAT } }
pin! { fn f() -> container::FourCc { container::FourCc::VERS } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash>() {} has::<container::FourCc>() } }
pin! { fn f(it: &container::ShaderHash) { let container::ShaderHash { includes_source: v0, digest: v1 } = it; let _: (&bool, &[u8; 16],) = (v0, v1,); } }
pin! { fn f(a: &[u8], b: bool) -> container::ShaderHash { container::ShaderHash::of(a, b) } }
pin! { fn f(a: &container::ShaderHash) -> Vec<u8> { container::ShaderHash::to_bytes(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display>() {} has::<container::ShaderHash>() } }
pin! { fn f<'a>(it: &container::Program<'a>) { let container::Program { shader_kind: v0, shader_model: v1, dxil_version: v2, bitcode: v3 } = it; let _: (&u16, &(u8, u8), &(u8, u8), &&'a [u8],) = (v0, v1, v2, v3,); } }
pin! { fn f<'a>(a: container::FourCc, b: &'a [u8]) -> container::Result<container::Program<'a>> { container::Program::parse(a, b) } }
pin! { fn f<'a>(a: &container::Program<'a>) -> Vec<u8> { container::Program::to_bytes(a) } }
pin! { fn f<'a>() { fn has<'a, T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<container::Program<'a>>() } }
pin! { use dxil_opt::container::RootSignature; }
pin! { use dxil_opt::container::RootSignatureSite; }
pin! { fn f(it: &container::Subobject) { let container::Subobject { name: v0, kind: v1 } = it; let _: (&String, &container::SubobjectKind,) = (v0, v1,); } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<container::Subobject>() } }
pin! { fn f(it: &container::SubobjectKind) { use container::SubobjectKind as E; match it { E::StateObjectConfig { flags: v0 } => { let _: (&u32,) = (v0,); } E::GlobalRootSignature { 0: v0 } => { let _: (&Vec<u8>,) = (v0,); } E::LocalRootSignature { 0: v0 } => { let _: (&Vec<u8>,) = (v0,); } E::Association { subobject: v0, exports: v1 } => { let _: (&String, &Vec<String>,) = (v0, v1,); } E::ShaderConfig { max_payload_size: v0, max_attribute_size: v1 } => { let _: (&u32, &u32,) = (v0, v1,); } E::PipelineConfig { max_recursion_depth: v0 } => { let _: (&u32,) = (v0,); } E::HitGroup { group_type: v0, any_hit: v1, closest_hit: v2, intersection: v3 } => { let _: (&u32, &String, &String, &String,) = (v0, v1, v2, v3,); } E::PipelineConfig1 { max_recursion_depth: v0, flags: v1 } => { let _: (&u32, &u32,) = (v0, v1,); } _ => {} } } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<container::SubobjectKind>() } }
pin! { fn f<'a>(it: &container::SignatureRow<'a>) { let container::SignatureRow { name: v0, index: v1, stream: v2, row: v3, mask: v4, component_type: v5, .. } = it; let _: (&&'a str, &u32, &u32, &Option<u32>, &u8, &&'static str,) = (v0, v1, v2, v3, v4, v5,); } }
pin! { fn f<'a>() { fn has<'a, T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<container::SignatureRow<'a>>() } }
pin! { fn f() -> container::Strip { container::Strip::DEBUG } }
pin! { fn f() -> container::Strip { container::Strip::REFLECTION } }
pin! { fn f() -> container::Strip { container::Strip::ROOT_SIGNATURE } }
pin! { fn f() -> container::Strip { container::Strip::PRIVATE } }
pin! { fn f(a: &mut container::Strip, b: container::Strip) { container::Strip::remove(a, b) } }
pin! { const fn f(a: container::Strip, b: container::Strip) -> container::Strip { container::Strip::difference(a, b) } }
pin! { fn f() { fn has<T: Clone + Copy + Default + Eq + Extend<container::Strip> + FromIterator<container::Strip> + IntoIterator + PartialEq + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::ops::BitAnd + std::ops::BitOr + std::ops::BitXor + std::ops::Not + std::ops::Sub + std::str::FromStr>() {} has::<container::Strip>() } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display>() {} has::<container::UnknownStrip>() } }
pin! { fn f() -> dxil::resources::Access { dxil::resources::Access::READ } }
pin! { fn f() -> dxil::resources::Access { dxil::resources::Access::WRITE } }
pin! { fn f(a: &mut dxil::resources::Access, b: dxil::resources::Access) { dxil::resources::Access::remove(a, b) } }
pin! { const fn f(a: dxil::resources::Access, b: dxil::resources::Access) -> dxil::resources::Access { dxil::resources::Access::difference(a, b) } }
pin! { fn f() { fn has<T: Clone + Copy + Default + Eq + Extend<dxil::resources::Access> + FromIterator<dxil::resources::Access> + IntoIterator + PartialEq + Send + Sync + std::fmt::Debug + std::ops::BitAnd + std::ops::BitOr + std::ops::BitXor + std::ops::Not + std::ops::Sub>() {} has::<dxil::resources::Access>() } }
pin! { fn f<'ctx>(a: &dxil::Shader<'ctx>) -> Result<dxil::resources::ResourceMap<'ctx>> { dxil::resources::ResourceMap::of(a) } }
pin! { fn f<'s, 'ctx>(a: &'s dxil::resources::ResourceMap<'ctx>) -> &'s [dxil::resources::Resource<'ctx>] { dxil::resources::ResourceMap::resources(a) } }
pin! { fn f<'s, 'ctx>(a: &'s dxil::resources::ResourceMap<'ctx>) -> &'s [dxil::resources::Access] { dxil::resources::ResourceMap::accesses(a) } }
pin! { fn f<'s, 'ctx>(a: &'s dxil::resources::ResourceMap<'ctx>) -> &'s [llvm::Value<'ctx>] { dxil::resources::ResourceMap::handle_calls(a) } }
pin! { fn f<'s, 'ctx>(a: &'s dxil::resources::ResourceMap<'ctx>, b: llvm::Value<'ctx>) -> &'s [usize] { dxil::resources::ResourceMap::indices_of(a, b) } }
pin! { fn f<'s, 'ctx>(a: &'s dxil::resources::ResourceMap<'ctx>, b: llvm::Value<'ctx>) -> impl Iterator<Item = &'s dxil::resources::Resource<'ctx>> { dxil::resources::ResourceMap::resources_of(a, b) } }
pin! { fn f<'ctx>(a: &dxil::resources::ResourceMap<'ctx>, b: llvm::Value<'ctx>) -> Option<dxil::resources::ResourceType> { dxil::resources::ResourceMap::type_of(a, b) } }
pin! { fn f<'t>(a: &dxil::resources::ResourceMap<'t>) -> Vec<dxil::resources::ResourceSummary> { dxil::resources::ResourceMap::summaries(a) } }
pin! { fn f<'ctx>() { fn has<'ctx, T: Default + std::fmt::Debug>() {} has::<dxil::resources::ResourceMap<'ctx>>() } }
pin! { fn f(it: &dxil::resources::Binding) { let dxil::resources::Binding { space: v0, lower_bound: v1, size: v2 } = it; let _: (&u32, &u32, &u32,) = (v0, v1, v2,); } }
pin! { fn f() -> u32 { dxil::resources::Binding::UNBOUNDED } }
pin! { fn f() -> u32 { dxil::resources::Binding::AMD_INTRINSICS_SPACE } }
pin! { fn f(a: u32, b: u32) -> dxil::resources::Binding { dxil::resources::Binding::single(a, b) } }
pin! { fn f(a: dxil::resources::Binding) -> bool { dxil::resources::Binding::is_unbound(a) } }
pin! { fn f(a: dxil::resources::Binding) -> u32 { dxil::resources::Binding::upper_bound(a) } }
pin! { fn f(a: dxil::resources::Binding, b: dxil::resources::Binding) -> bool { dxil::resources::Binding::overlaps(a, b) } }
pin! { fn f(a: dxil::resources::Binding, b: dxil::resources::ResourceClass) -> String { dxil::resources::Binding::to_hlsl(a, b) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash>() {} has::<dxil::resources::Binding>() } }
pin! { fn f(it: &dxil::resources::FeedbackType) { use dxil::resources::FeedbackType as E; match it { E::MinMip | E::MipRegionUsed => {} } } }
pin! { const fn f(a: u32) -> Option<dxil::resources::FeedbackType> { dxil::resources::FeedbackType::from_repr(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash>() {} has::<dxil::resources::FeedbackType>() } }
pin! { fn f<'ctx>(it: &dxil::resources::Resource<'ctx>) { let dxil::resources::Resource { symbol: v0, name: v1, id: v2, binding: v3, ty: v4, .. } = it; let _: (&Option<llvm::Value<'ctx>>, &String, &u32, &Option<dxil::resources::Binding>, &dxil::resources::ResourceType,) = (v0, v1, v2, v3, v4,); } }
pin! { fn f<'ctx>(a: dxil::resources::ResourceClass, b: llvm::Metadata<'ctx>) -> Result<dxil::resources::Resource<'ctx>> { dxil::resources::Resource::from_metadata(a, b) } }
pin! { fn f<'ctx>(a: &dxil::resources::Resource<'ctx>, b: inkwell::context::ContextRef<'ctx>) -> Option<llvm::Metadata<'ctx>> { dxil::resources::Resource::to_metadata(a, b) } }
pin! { fn f<'t>(a: &dxil::resources::Resource<'t>) -> String { dxil::resources::Resource::place(a) } }
pin! { fn f<'ctx>() { fn has<'ctx, T: Clone + PartialEq + std::fmt::Debug + std::fmt::Display>() {} has::<dxil::resources::Resource<'ctx>>() } }
pin! { fn f(it: &dxil::resources::ResourceClass) { use dxil::resources::ResourceClass as E; match it { E::Srv | E::Uav | E::CBuffer | E::Sampler => {} } } }
pin! { const fn f(a: u32) -> Option<dxil::resources::ResourceClass> { dxil::resources::ResourceClass::from_repr(a) } }
pin! { fn f() -> [dxil::resources::ResourceClass; 4] { dxil::resources::ResourceClass::ALL } }
pin! { fn f(a: dxil::resources::ResourceClass) -> char { dxil::resources::ResourceClass::letter(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash>() {} has::<dxil::resources::ResourceClass>() } }
pin! { fn f(it: &dxil::resources::ResourceKind) { use dxil::resources::ResourceKind as E; match it { E::Invalid | E::Texture1D | E::Texture2D | E::Texture2DMS | E::Texture3D | E::TextureCube | E::Texture1DArray | E::Texture2DArray | E::Texture2DMSArray | E::TextureCubeArray | E::TypedBuffer | E::RawBuffer | E::StructuredBuffer | E::CBuffer | E::Sampler | E::TBuffer | E::RTAccelerationStructure | E::FeedbackTexture2D | E::FeedbackTexture2DArray => {} _ => {} } } }
pin! { const fn f(a: u32) -> Option<dxil::resources::ResourceKind> { dxil::resources::ResourceKind::from_repr(a) } }
pin! { fn f(a: dxil::resources::ResourceKind) -> bool { dxil::resources::ResourceKind::is_typed(a) } }
pin! { fn f(a: dxil::resources::ResourceKind) -> bool { dxil::resources::ResourceKind::is_multisampled(a) } }
pin! { fn f(a: dxil::resources::ResourceKind) -> bool { dxil::resources::ResourceKind::is_feedback(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash>() {} has::<dxil::resources::ResourceKind>() } }
pin! { fn f(it: &dxil::resources::ResourceType) { let dxil::resources::ResourceType { class: v0, kind: v1, element_type: v2, element_count: v3, sample_count: v4, stride: v5, alignment_log2: v6, cbuffer_size: v7, sampler_type: v8, feedback_type: v9, globally_coherent: v10, reorder_coherent: v11, has_counter: v12, rasterizer_ordered: v13, atomic64: v14, .. } = it; let _: (&dxil::resources::ResourceClass, &dxil::resources::ResourceKind, &Option<dxil::ComponentType>, &u32, &u32, &u32, &u32, &u32, &dxil::resources::SamplerType, &dxil::resources::FeedbackType, &bool, &bool, &bool, &bool, &bool,) = (v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14,); } }
pin! { fn f(a: [u32; 2]) -> Option<dxil::resources::ResourceType> { dxil::resources::ResourceType::from_annotation(a) } }
pin! { fn f(a: &dxil::resources::ResourceType) -> [u32; 2] { dxil::resources::ResourceType::to_annotation(a) } }
pin! { fn f(a: dxil::Call<'_>) -> Result<dxil::resources::ResourceType> { dxil::resources::ResourceType::annotated_by(a) } }
pin! { fn f(a: dxil::resources::ResourceClass, b: dxil::resources::ResourceKind) -> dxil::resources::ResourceType { dxil::resources::ResourceType::new(a, b) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash>() {} has::<dxil::resources::ResourceType>() } }
pin! { fn f(it: &dxil::resources::SamplerType) { use dxil::resources::SamplerType as E; match it { E::Default | E::Comparison | E::Mono => {} } } }
pin! { const fn f(a: u32) -> Option<dxil::resources::SamplerType> { dxil::resources::SamplerType::from_repr(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash>() {} has::<dxil::resources::SamplerType>() } }
pin! { fn f(it: &dxil::resources::ResourceSummary) { let dxil::resources::ResourceSummary { name: v0, class: v1, kind: v2, id: v3, binding: v4, space: v5, lower_bound: v6, size: v7, cbuffer_size: v8, sampler_type: v9, globally_coherent: v10, has_counter: v11, rasterizer_ordered: v12, reorder_coherent: v13, atomic64: v14, sample_count: v15, stride: v16, alignment_log2: v17, element_type: v18, element_count: v19, feedback_type: v20, read: v21, written: v22, .. } = it; let _: (&String, &String, &String, &u32, &String, &Option<u32>, &Option<u32>, &Option<u32>, &Option<u32>, &Option<String>, &Option<bool>, &Option<bool>, &Option<bool>, &Option<bool>, &Option<bool>, &Option<u32>, &Option<u32>, &Option<u32>, &Option<String>, &Option<u32>, &Option<String>, &bool, &bool,) = (v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22,); } }
pin! { fn f(a: &[dxil::resources::ResourceSummary]) -> String { dxil::resources::ResourceSummary::table(a) } }
pin! { fn f() { fn has<T: Clone + Default + Eq + PartialEq + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug>() {} has::<dxil::resources::ResourceSummary>() } }
pin! { fn f(it: &dxil::resources::Scalar) { let dxil::resources::Scalar { path: v0, inherited_path: v1, offset: v2, ty: v3, is_indexed: v4, .. } = it; let _: (&String, &String, &u32, &dxil::ComponentType, &bool,) = (v0, v1, v2, v3, v4,); } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<dxil::resources::Scalar>() } }
pin! { fn f(it: &dxil::AtomicOp) { use dxil::AtomicOp as E; match it { E::Add | E::And | E::Or | E::Xor | E::SignedMin | E::SignedMax | E::UnsignedMin | E::UnsignedMax | E::Exchange => {} } } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<dxil::AtomicOp>() } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>) -> inkwell::context::ContextRef<'ctx> { dxil::Builder::context(a) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>, b: u32) -> inkwell::values::IntValue<'ctx> { dxil::Builder::u32(a, b) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>, b: u8) -> inkwell::values::IntValue<'ctx> { dxil::Builder::u8(a, b) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>, b: bool) -> inkwell::values::IntValue<'ctx> { dxil::Builder::bool(a, b) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>, b: &str, c: &[inkwell::types::BasicTypeEnum<'ctx>]) -> inkwell::types::StructType<'ctx> { dxil::Builder::named_struct(a, b, c) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>, b: inkwell::values::FunctionValue<'ctx>) { dxil::Builder::position_at_start(a, b) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>, b: inkwell::values::InstructionValue<'ctx>) -> Result<inkwell::values::InstructionValue<'ctx>> { dxil::Builder::position_after(a, b) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>, b: inkwell::values::InstructionValue<'ctx>, c: &str) -> Result<inkwell::basic_block::BasicBlock<'ctx>> { dxil::Builder::open_block_before(a, b, c) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>, b: inkwell::values::IntValue<'ctx>, c: inkwell::values::InstructionValue<'ctx>, d: &str) -> Result<()> { dxil::Builder::branch_if(a, b, c, d) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>, b: dxil::Op, c: Option<llvm::Type<'ctx>>, d: &[inkwell::values::BasicValueEnum<'ctx>]) -> Result<()> { dxil::Builder::call_void(a, b, c, d) } }
pin! { fn f<'ctx, R: TryFrom<inkwell::values::BasicValueEnum<'ctx>>>(a: &dxil::Builder<'ctx>, b: dxil::Op, c: Option<llvm::Type<'ctx>>, d: impl inkwell::types::BasicType<'ctx>, e: &[inkwell::values::BasicValueEnum<'ctx>], f: &str) -> Result<R> { dxil::Builder::call::<R>(a, b, c, d, e, f) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>, b: dxil::Op, c: &[inkwell::values::BasicValueEnum<'ctx>], d: &str) -> Result<inkwell::values::IntValue<'ctx>> { dxil::Builder::call_i32(a, b, c, d) } }
pin! { fn f<'ctx, R: TryFrom<inkwell::values::BasicValueEnum<'ctx>>>(a: &dxil::Builder<'ctx>, b: impl inkwell::types::BasicType<'ctx> + Copy, c: u32, d: u8, e: &str) -> Result<R> { dxil::Builder::load_input::<R>(a, b, c, d, e) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>, b: &dxil::OutputStore<'ctx>, c: u32, d: inkwell::values::BasicValueEnum<'ctx>) -> Result<()> { dxil::Builder::store_output_like(a, b, c, d) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>, b: dxil::AtomicOp, c: inkwell::values::StructValue<'ctx>, d: inkwell::values::IntValue<'ctx>, e: inkwell::values::IntValue<'ctx>, f: &str) -> Result<inkwell::values::IntValue<'ctx>> { dxil::Builder::atomic(a, b, c, d, e, f) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>, b: inkwell::values::StructValue<'ctx>, c: inkwell::values::IntValue<'ctx>, d: &str) -> Result<inkwell::values::StructValue<'ctx>> { dxil::Builder::buffer_load(a, b, c, d) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>, b: inkwell::values::StructValue<'ctx>, c: inkwell::values::IntValue<'ctx>, d: &[inkwell::values::IntValue<'ctx>]) -> Result<()> { dxil::Builder::buffer_store(a, b, c, d) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>) -> inkwell::types::StructType<'ctx> { dxil::Builder::handle_type(a) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>, b: dxil::resources::ResourceClass, c: dxil::resources::Binding) -> inkwell::values::StructValue<'ctx> { dxil::Builder::binding_constant(a, b, c) } }
pin! { fn f<'ctx>(a: &dxil::Builder<'ctx>, b: dxil::ShaderModel, c: &dxil::resources::Resource<'ctx>, d: &str) -> Result<inkwell::values::StructValue<'ctx>> { dxil::Builder::create_handle(a, b, c, d) } }
pin! { fn f<'ctx>() { fn has<'ctx, T: std::fmt::Debug + std::ops::Deref>() {} has::<dxil::Builder<'ctx>>() } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<dxil::Call<'ctx>> { dxil::Call::of(a) } }
pin! { fn f<'ctx>(a: dxil::Call<'ctx>) -> dxil::Op { dxil::Call::op(a) } }
pin! { fn f<'ctx>(a: dxil::Call<'ctx>) -> llvm::Value<'ctx> { dxil::Call::value(a) } }
pin! { fn f<'ctx>(a: dxil::Call<'ctx>) -> inkwell::values::InstructionValue<'ctx> { dxil::Call::instruction(a) } }
pin! { fn f<'ctx>(a: dxil::Call<'ctx>) -> impl Iterator<Item = llvm::Value<'ctx>> { dxil::Call::arguments(a) } }
pin! { fn f<'ctx>(a: dxil::Call<'ctx>, b: &str) -> llvm::Value<'ctx> { dxil::Call::get(a, b) } }
pin! { fn f<'ctx>(a: dxil::Call<'ctx>, b: &str) -> Result<inkwell::values::IntValue<'ctx>> { dxil::Call::int(a, b) } }
pin! { fn f<'ctx>(a: dxil::Call<'ctx>, b: &str) -> Result<u32> { dxil::Call::constant(a, b) } }
pin! { fn f<'ctx>(a: dxil::Call<'ctx>, b: &str, c: impl Into<llvm::Value<'ctx>>) { dxil::Call::set(a, b, c) } }
pin! { fn f<'ctx>(a: dxil::Call<'ctx>) { dxil::Call::erase(a) } }
pin! { fn f<'ctx>(a: dxil::Call<'ctx>, b: &str, c: &str) -> Error { dxil::Call::wrong(a, b, c) } }
pin! { fn f<'ctx>() { fn has<'ctx, T: Clone + Copy + Eq + PartialEq + std::fmt::Debug + std::hash::Hash>() {} has::<dxil::Call<'ctx>>() } }
pin! { fn f<'ctx>(it: &dxil::OutputStore<'ctx>) { let dxil::OutputStore { call: v0, element: v1, row: v2, column: v3, value: v4, index: v5, .. } = it; let _: (&dxil::Call<'ctx>, &u32, &inkwell::values::IntValue<'ctx>, &u32, &llvm::Value<'ctx>, &Option<inkwell::values::IntValue<'ctx>>,) = (v0, v1, v2, v3, v4, v5,); } }
pin! { fn f<'ctx>(a: dxil::Call<'ctx>) -> Result<Option<dxil::OutputStore<'ctx>>> { dxil::OutputStore::of(a) } }
pin! { fn f<'ctx>(a: &dxil::OutputStore<'ctx>) -> bool { dxil::OutputStore::is_patch_constant(a) } }
pin! { fn f<'ctx>() { fn has<'ctx, T: Clone + Copy + std::fmt::Debug>() {} has::<dxil::OutputStore<'ctx>>() } }
pin! { fn f<'ctx>(it: &dxil::EntryPoint<'ctx>) { let dxil::EntryPoint { function: v0, name: v1, stage: v2, inputs: v3, outputs: v4, patch_constants: v5, .. } = it; let _: (&Option<inkwell::values::FunctionValue<'ctx>>, &String, &dxil::Stage, &Vec<dxil::SignatureElement>, &Vec<dxil::SignatureElement>, &Vec<dxil::SignatureElement>,) = (v0, v1, v2, v3, v4, v5,); } }
pin! { fn f() -> u64 { dxil::EntryPoint::EARLY_DEPTH_STENCIL } }
pin! { fn f<'ctx>(a: &dxil::EntryPoint<'ctx>, b: dxil::Property) -> Option<llvm::Metadata<'ctx>> { dxil::EntryPoint::property(a, b) } }
pin! { fn f<'ctx>(a: &mut dxil::EntryPoint<'ctx>, b: dxil::Property, c: Option<llvm::Metadata<'ctx>>) { dxil::EntryPoint::set_property(a, b, c) } }
pin! { fn f<'ctx>(a: &dxil::EntryPoint<'ctx>) -> u64 { dxil::EntryPoint::flags(a) } }
pin! { fn f<'ctx>(a: &mut dxil::EntryPoint<'ctx>, b: u64) { dxil::EntryPoint::set_flags(a, b) } }
pin! { fn f<'ctx>(a: &dxil::EntryPoint<'ctx>) -> Result<inkwell::values::FunctionValue<'ctx>> { dxil::EntryPoint::body(a) } }
pin! { fn f<'ctx>(a: &dxil::EntryPoint<'ctx>) -> Option<inkwell::values::FunctionValue<'ctx>> { dxil::EntryPoint::patch_constant_function(a) } }
pin! { fn f<'ctx>(a: &dxil::EntryPoint<'ctx>) -> Option<u32> { dxil::EntryPoint::input_vertex_count(a) } }
pin! { fn f<'ctx>(a: &dxil::EntryPoint<'ctx>) -> Vec<inkwell::values::FunctionValue<'ctx>> { dxil::EntryPoint::functions(a) } }
pin! { fn f<'ctx>(a: &dxil::EntryPoint<'ctx>) -> impl Iterator<Item = dxil::Call<'ctx>> + use<'ctx> { dxil::EntryPoint::calls(a) } }
pin! { fn f<'ctx>() { fn has<'ctx, T: Clone + PartialEq + std::fmt::Debug>() {} has::<dxil::EntryPoint<'ctx>>() } }
pin! { fn f(it: &dxil::Property) { use dxil::Property as E; match it { E::ShaderFlags | E::GeometryState | E::DomainState | E::HullState | E::NumThreads | E::AutoBindingSpace | E::RayPayloadSize | E::RayAttributeSize | E::Stage | E::MeshState | E::AmplificationState | E::WaveSize | E::RootSignature | E::NodeLaunchType | E::NodeIsProgramEntry | E::NodeId | E::NodeLocalRootArgumentsTableIndex | E::NodeShareInputOf | E::NodeDispatchGrid | E::NodeMaxRecursionDepth | E::NodeInputs | E::NodeOutputs | E::NodeMaxDispatchGrid | E::WaveSizeRange | E::GroupSharedLimit => {} _ => {} } } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<dxil::Property>() } }
pin! { fn f(it: &dxil::ShaderModel) { let dxil::ShaderModel { stage: v0, version: v1 } = it; let _: (&dxil::Stage, &dxil::Version,) = (v0, v1,); } }
pin! { fn f(a: dxil::ShaderModel) -> bool { dxil::ShaderModel::is_library(a) } }
pin! { fn f(a: dxil::ShaderModel) -> bool { dxil::ShaderModel::annotates_handles(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<dxil::ShaderModel>() } }
pin! { fn f(it: &dxil::Stage) { use dxil::Stage as E; match it { E::Pixel | E::Vertex | E::Geometry | E::Hull | E::Domain | E::Compute | E::Library | E::RayGeneration | E::Intersection | E::AnyHit | E::ClosestHit | E::Miss | E::Callable | E::Mesh | E::Amplification | E::Node => {} _ => {} } } }
pin! { const fn f(a: u32) -> Option<dxil::Stage> { dxil::Stage::from_repr(a) } }
pin! { fn f(a: dxil::Stage) -> container::root_signature::Visibility { dxil::Stage::visibility(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash>() {} has::<dxil::Stage>() } }
pin! { fn f(it: &dxil::Version) { let dxil::Version { major: v0, minor: v1 } = it; let _: (&u32, &u32,) = (v0, v1,); } }
pin! { const fn f(a: u32, b: u32) -> dxil::Version { dxil::Version::new(a, b) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash>() {} has::<dxil::Version>() } }
pin! { fn f(it: &dxil::Op) { use dxil::Op as E; match it { E::TempRegLoad | E::TempRegStore | E::MinPrecXRegLoad | E::MinPrecXRegStore | E::LoadInput | E::StoreOutput | E::FAbs | E::Saturate | E::IsNaN | E::IsInf | E::IsFinite | E::IsNormal | E::Cos | E::Sin | E::Tan | E::Acos | E::Asin | E::Atan | E::Hcos | E::Hsin | E::Htan | E::Exp | E::Frc | E::Log | E::Sqrt | E::Rsqrt | E::Round_ne | E::Round_ni | E::Round_pi | E::Round_z | E::Bfrev | E::Countbits | E::FirstbitLo | E::FirstbitHi | E::FirstbitSHi | E::FMax | E::FMin | E::IMax | E::IMin | E::UMax | E::UMin | E::IMul | E::UMul | E::UDiv | E::UAddc | E::USubb | E::FMad | E::Fma | E::IMad | E::UMad | E::Msad | E::Ibfe | E::Ubfe | E::Bfi | E::Dot2 | E::Dot3 | E::Dot4 | E::CreateHandle | E::CBufferLoad | E::CBufferLoadLegacy | E::Sample | E::SampleBias | E::SampleLevel | E::SampleGrad | E::SampleCmp | E::SampleCmpLevelZero | E::TextureLoad | E::TextureStore | E::BufferLoad | E::BufferStore | E::BufferUpdateCounter | E::CheckAccessFullyMapped | E::GetDimensions | E::TextureGather | E::TextureGatherCmp | E::Texture2DMSGetSamplePosition | E::RenderTargetGetSamplePosition | E::RenderTargetGetSampleCount | E::AtomicBinOp | E::AtomicCompareExchange | E::Barrier | E::CalculateLOD | E::Discard | E::DerivCoarseX | E::DerivCoarseY | E::DerivFineX | E::DerivFineY | E::EvalSnapped | E::EvalSampleIndex | E::EvalCentroid | E::SampleIndex | E::Coverage | E::InnerCoverage | E::ThreadId | E::GroupId | E::ThreadIdInGroup | E::FlattenedThreadIdInGroup | E::EmitStream | E::CutStream | E::EmitThenCutStream | E::GSInstanceID | E::MakeDouble | E::SplitDouble | E::LoadOutputControlPoint | E::LoadPatchConstant | E::DomainLocation | E::StorePatchConstant | E::OutputControlPointID | E::PrimitiveID | E::CycleCounterLegacy | E::WaveIsFirstLane | E::WaveGetLaneIndex | E::WaveGetLaneCount | E::WaveAnyTrue | E::WaveAllTrue | E::WaveActiveAllEqual | E::WaveActiveBallot | E::WaveReadLaneAt | E::WaveReadLaneFirst | E::WaveActiveOp | E::WaveActiveBit | E::WavePrefixOp | E::QuadReadLaneAt | E::QuadOp | E::BitcastI16toF16 | E::BitcastF16toI16 | E::BitcastI32toF32 | E::BitcastF32toI32 | E::BitcastI64toF64 | E::BitcastF64toI64 | E::LegacyF32ToF16 | E::LegacyF16ToF32 | E::LegacyDoubleToFloat | E::LegacyDoubleToSInt32 | E::LegacyDoubleToUInt32 | E::WaveAllBitCount | E::WavePrefixBitCount | E::AttributeAtVertex | E::ViewID | E::RawBufferLoad | E::RawBufferStore | E::InstanceID | E::InstanceIndex | E::HitKind | E::RayFlags | E::DispatchRaysIndex | E::DispatchRaysDimensions | E::WorldRayOrigin | E::WorldRayDirection | E::ObjectRayOrigin | E::ObjectRayDirection | E::ObjectToWorld | E::WorldToObject | E::RayTMin | E::RayTCurrent | E::IgnoreHit | E::AcceptHitAndEndSearch | E::TraceRay | E::ReportHit | E::CallShader | E::CreateHandleForLib | E::PrimitiveIndex | E::Dot2AddHalf | E::Dot4AddI8Packed | E::Dot4AddU8Packed | E::WaveMatch | E::WaveMultiPrefixOp | E::WaveMultiPrefixBitCount | E::SetMeshOutputCounts | E::EmitIndices | E::GetMeshPayload | E::StoreVertexOutput | E::StorePrimitiveOutput | E::DispatchMesh | E::WriteSamplerFeedback | E::WriteSamplerFeedbackBias | E::WriteSamplerFeedbackLevel | E::WriteSamplerFeedbackGrad | E::AllocateRayQuery | E::RayQuery_TraceRayInline | E::RayQuery_Proceed | E::RayQuery_Abort | E::RayQuery_CommitNonOpaqueTriangleHit | E::RayQuery_CommitProceduralPrimitiveHit | E::RayQuery_CommittedStatus | E::RayQuery_CandidateType | E::RayQuery_CandidateObjectToWorld3x4 | E::RayQuery_CandidateWorldToObject3x4 | E::RayQuery_CommittedObjectToWorld3x4 | E::RayQuery_CommittedWorldToObject3x4 | E::RayQuery_CandidateProceduralPrimitiveNonOpaque | E::RayQuery_CandidateTriangleFrontFace | E::RayQuery_CommittedTriangleFrontFace | E::RayQuery_CandidateTriangleBarycentrics | E::RayQuery_CommittedTriangleBarycentrics | E::RayQuery_RayFlags | E::RayQuery_WorldRayOrigin | E::RayQuery_WorldRayDirection | E::RayQuery_RayTMin | E::RayQuery_CandidateTriangleRayT | E::RayQuery_CommittedRayT | E::RayQuery_CandidateInstanceIndex | E::RayQuery_CandidateInstanceID | E::RayQuery_CandidateGeometryIndex | E::RayQuery_CandidatePrimitiveIndex | E::RayQuery_CandidateObjectRayOrigin | E::RayQuery_CandidateObjectRayDirection | E::RayQuery_CommittedInstanceIndex | E::RayQuery_CommittedInstanceID | E::RayQuery_CommittedGeometryIndex | E::RayQuery_CommittedPrimitiveIndex | E::RayQuery_CommittedObjectRayOrigin | E::RayQuery_CommittedObjectRayDirection | E::GeometryIndex | E::RayQuery_CandidateInstanceContributionToHitGroupIndex | E::RayQuery_CommittedInstanceContributionToHitGroupIndex | E::AnnotateHandle | E::CreateHandleFromBinding | E::CreateHandleFromHeap | E::Unpack4x8 | E::Pack4x8 | E::IsHelperLane | E::QuadVote | E::TextureGatherRaw | E::SampleCmpLevel | E::TextureStoreSample | E::AllocateNodeOutputRecords | E::GetNodeRecordPtr | E::IncrementOutputCount | E::OutputComplete | E::GetInputRecordCount | E::FinishedCrossGroupSharing | E::BarrierByMemoryType | E::BarrierByMemoryHandle | E::BarrierByNodeRecordHandle | E::CreateNodeOutputHandle | E::IndexNodeHandle | E::AnnotateNodeHandle | E::CreateNodeInputRecordHandle | E::AnnotateNodeRecordHandle | E::NodeOutputIsValid | E::GetRemainingRecursionLevels | E::SampleCmpGrad | E::SampleCmpBias | E::StartVertexLocation | E::StartInstanceLocation | E::AllocateRayQuery2 | E::HitObject_TraceRay | E::HitObject_FromRayQuery | E::HitObject_FromRayQueryWithAttrs | E::HitObject_MakeMiss | E::HitObject_MakeNop | E::HitObject_Invoke | E::MaybeReorderThread | E::HitObject_IsMiss | E::HitObject_IsHit | E::HitObject_IsNop | E::HitObject_RayFlags | E::HitObject_RayTMin | E::HitObject_RayTCurrent | E::HitObject_WorldRayOrigin | E::HitObject_WorldRayDirection | E::HitObject_ObjectRayOrigin | E::HitObject_ObjectRayDirection | E::HitObject_ObjectToWorld3x4 | E::HitObject_WorldToObject3x4 | E::HitObject_GeometryIndex | E::HitObject_InstanceIndex | E::HitObject_InstanceID | E::HitObject_PrimitiveIndex | E::HitObject_HitKind | E::HitObject_ShaderTableIndex | E::HitObject_SetShaderTableIndex | E::HitObject_LoadLocalRootTableConstant | E::HitObject_Attributes | E::RawBufferVectorLoad | E::RawBufferVectorStore | E::VectorReduceAnd | E::VectorReduceOr | E::FDot => {} _ => {} } } }
pin! { fn f(a: dxil::Op) -> &'static str { dxil::Op::name(a) } }
pin! { const fn f(a: u32) -> Option<dxil::Op> { dxil::Op::from_repr(a) } }
pin! { fn f(a: dxil::Op) -> &'static str { dxil::Op::family(a) } }
pin! { fn f(a: dxil::Op) -> llvm::Effects { dxil::Op::effects(a) } }
pin! { fn f(a: dxil::Op) -> &'static [&'static str] { dxil::Op::operand_names(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash>() {} has::<dxil::Op>() } }
pin! { fn f(it: &dxil::Verdict) { use dxil::Verdict as E; match it { E::Keep => {} E::Drop { 0: v0 } => { let _: (&String,) = (v0,); } } } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<dxil::Verdict>() } }
pin! { fn f(it: &dxil::Instrumentation) { let dxil::Instrumentation { pass: v0, binding: v1, register: v2, space: v3, buffer_size: v4, root_parameter_index: v5, root_parameter_indices: v6, added_sv_position_row: v7, .. } = it; let _: (&String, &String, &u32, &u32, &u32, &Option<u32>, &std::collections::BTreeMap<String, u32>, &Option<u32>,) = (v0, v1, v2, v3, v4, v5, v6, v7,); } }
pin! { fn f() { fn has<T: Clone + Default + Eq + PartialEq + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug>() {} has::<dxil::Instrumentation>() } }
pin! { fn f(it: &dxil::Notes) { let dxil::Notes { warnings: v0, printed: v1, instrumentation: v2, .. } = it; let _: (&Vec<String>, &String, &Vec<dxil::Instrumentation>,) = (v0, v1, v2,); } }
pin! { fn f() { fn has<T: Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<dxil::Notes>() } }
pin! { fn f<'ctx>(a: &dxil::Shader<'ctx>) -> Result<Vec<dxil::EntryPoint<'ctx>>> { dxil::Shader::entry_points(a) } }
pin! { fn f<'ctx>(a: &dxil::Shader<'ctx>, b: dxil::Stage) -> Result<Vec<dxil::EntryPoint<'ctx>>> { dxil::Shader::entry_points_of(a, b) } }
pin! { fn f<'ctx>(a: &mut dxil::Shader<'ctx>, b: &dxil::EntryPoint<'ctx>) { dxil::Shader::update_entry_point(a, b) } }
pin! { fn f<'t>(a: &dxil::Shader<'t>) -> Result<bool> { dxil::Shader::has_minimum_precision(a) } }
pin! { fn f<'ctx>(a: &dxil::Shader<'ctx>) -> Result<Vec<dxil::resources::Resource<'ctx>>> { dxil::Shader::resources(a) } }
pin! { fn f<'ctx>(a: &mut dxil::Shader<'ctx>, b: &[dxil::resources::Resource<'ctx>]) -> Result<()> { dxil::Shader::set_resources(a, b) } }
pin! { fn f<'ctx>(a: &mut dxil::Shader<'ctx>, b: &str, c: dxil::resources::Binding, d: dxil::resources::ResourceType, e: inkwell::types::StructType<'ctx>) -> Result<dxil::resources::Resource<'ctx>> { dxil::Shader::add_resource(a, b, c, d, e) } }
pin! { fn f<'ctx>(a: &mut dxil::Shader<'ctx>, b: impl FnMut(&dxil::resources::Resource<'ctx>) -> bool) -> Result<usize> { dxil::Shader::remove_resources(a, b) } }
pin! { fn f<'ctx>(a: &dxil::Shader<'ctx>, b: dxil::resources::ResourceClass, c: u32) -> u32 { dxil::Shader::original_id(a, b, c) } }
pin! { fn f<'ctx>(a: &mut dxil::Shader<'ctx>) -> Result<Vec<dxil::resources::Resource<'ctx>>> { dxil::Shader::named_resources(a) } }
pin! { fn f<'ctx>(a: &mut dxil::Shader<'ctx>) -> Result<dxil::resources::ResourceMap<'ctx>> { dxil::Shader::named_resource_map(a) } }
pin! { fn f<'t>(a: &dxil::Shader<'t>) -> Result<rustc_hash::FxHashMap<u32, Vec<dxil::resources::Scalar>>> { dxil::Shader::constant_layouts(a) } }
pin! { fn f<'t>(a: &mut dxil::Shader<'t>, b: impl FnMut(container::root_signature::RootSignatureSite<'_>, &mut container::root_signature::RootSignature) -> Result<dxil::Verdict>) -> Result<()> { dxil::Shader::edit_root_signatures(a, b) } }
pin! { fn f<'ctx>(a: &'ctx inkwell::module::Module<'_>, b: container::Container) -> dxil::Shader<'ctx> { dxil::Shader::new(a, b) } }
pin! { fn f<'s, 'ctx>(a: &'s dxil::Shader<'ctx>) -> &'s llvm::ModuleRef<'ctx> { dxil::Shader::module(a) } }
pin! { fn f<'ctx>(a: &dxil::Shader<'ctx>) -> inkwell::context::ContextRef<'ctx> { dxil::Shader::context(a) } }
pin! { fn f<'ctx>(a: &dxil::Shader<'ctx>) -> dxil::Builder<'ctx> { dxil::Shader::builder(a) } }
pin! { fn f<'s, 'ctx>(a: &'s dxil::Shader<'ctx>) -> &'s container::Container { dxil::Shader::container(a) } }
pin! { fn f<'s, 'ctx>(a: &'s mut dxil::Shader<'ctx>) -> &'s mut dxil::Notes { dxil::Shader::notes(a) } }
pin! { fn f<'ctx>(a: &mut dxil::Shader<'ctx>, b: impl Into<String>) { dxil::Shader::warn(a, b) } }
pin! { fn f<'ctx>(a: &dxil::Shader<'ctx>) -> bool { dxil::Shader::is_dxil(a) } }
pin! { fn f<'ctx>(a: &dxil::Shader<'ctx>) -> Result<dxil::ShaderModel> { dxil::Shader::model(a) } }
pin! { fn f<'ctx>(a: &dxil::Shader<'ctx>) -> Result<dxil::Version> { dxil::Shader::dxil_version(a) } }
pin! { fn f<'ctx>(a: &dxil::Shader<'ctx>) -> Result<dxil::Version> { dxil::Shader::validator_version(a) } }
pin! { fn f<'ctx>(a: &dxil::Shader<'ctx>) -> impl Iterator<Item = dxil::Call<'ctx>> + use<'ctx> { dxil::Shader::calls(a) } }
pin! { fn f<'ctx>(a: &dxil::Shader<'ctx>, b: dxil::Op) -> impl Iterator<Item = dxil::Call<'ctx>> + use<'ctx> { dxil::Shader::calls_to(a, b) } }
pin! { fn f<'ctx>() { fn has<'ctx, T: std::fmt::Debug>() {} has::<dxil::Shader<'ctx>>() } }
pin! { fn f(it: &dxil::ComponentType) { use dxil::ComponentType as E; match it { E::Invalid | E::I1 | E::I16 | E::U16 | E::I32 | E::U32 | E::I64 | E::U64 | E::F16 | E::F32 | E::F64 | E::SnormF16 | E::UnormF16 | E::SnormF32 | E::UnormF32 | E::SnormF64 | E::UnormF64 | E::PackedI8 | E::PackedU8 => {} _ => {} } } }
pin! { const fn f(a: u32) -> Option<dxil::ComponentType> { dxil::ComponentType::from_repr(a) } }
pin! { fn f(a: dxil::ComponentType) -> u32 { dxil::ComponentType::size_in_bytes(a) } }
pin! { fn f(a: dxil::ComponentType) -> bool { dxil::ComponentType::is_float(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash>() {} has::<dxil::ComponentType>() } }
pin! { fn f(it: &dxil::Interpolation) { use dxil::Interpolation as E; match it { E::Undefined | E::Constant | E::Linear | E::LinearCentroid | E::LinearNoperspective | E::LinearNoperspectiveCentroid | E::LinearSample | E::LinearNoperspectiveSample | E::Invalid => {} _ => {} } } }
pin! { const fn f(a: u8) -> Option<dxil::Interpolation> { dxil::Interpolation::from_repr(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash>() {} has::<dxil::Interpolation>() } }
pin! { fn f(it: &dxil::SemanticKind) { use dxil::SemanticKind as E; match it { E::Arbitrary | E::VertexId | E::InstanceId | E::Position | E::RenderTargetArrayIndex | E::ViewportArrayIndex | E::ClipDistance | E::CullDistance | E::OutputControlPointId | E::DomainLocation | E::PrimitiveId | E::GsInstanceId | E::SampleIndex | E::IsFrontFace | E::Coverage | E::InnerCoverage | E::Target | E::Depth | E::DepthLessEqual | E::DepthGreaterEqual | E::StencilRef | E::DispatchThreadId | E::GroupId | E::GroupIndex | E::GroupThreadId | E::TessFactor | E::InsideTessFactor | E::ViewId | E::Barycentrics | E::ShadingRate | E::CullPrimitive | E::StartVertexLocation | E::StartInstanceLocation | E::Invalid => {} _ => {} } } }
pin! { const fn f(a: u8) -> Option<dxil::SemanticKind> { dxil::SemanticKind::from_repr(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash>() {} has::<dxil::SemanticKind>() } }
pin! { fn f(it: &dxil::SignatureElement) { let dxil::SignatureElement { id: v0, name: v1, component_type: v2, semantic: v3, semantic_indices: v4, interpolation: v5, rows: v6, columns: v7, start_row: v8, start_column: v9, stream: v10, dynamic_mask: v11, usage_mask: v12, .. } = it; let _: (&u32, &String, &dxil::ComponentType, &dxil::SemanticKind, &Vec<u32>, &dxil::Interpolation, &u32, &u8, &Option<u32>, &Option<u8>, &u32, &u32, &u32,) = (v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12,); } }
pin! { fn f() -> u32 { dxil::SignatureElement::MAX_ROWS } }
pin! { fn f(a: u32, b: u32) -> dxil::SignatureElement { dxil::SignatureElement::position(a, b) } }
pin! { fn f(a: &dxil::SignatureElement) -> std::ops::Range<u32> { dxil::SignatureElement::row_range(a) } }
pin! { fn f() { fn has<T: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<dxil::SignatureElement>() } }
pin! { fn f<'ctx>(a: &'ctx inkwell::context::Context, b: &[u8], c: &mut Vec<String>) -> Result<inkwell::module::Module<'ctx>> { llvm::io::read_bitcode(a, b, c) } }
pin! { fn f(a: &inkwell::module::Module<'_>, b: &mut Vec<String>) -> Result<Vec<u8>> { llvm::io::write_dxil(a, b) } }
pin! { fn f(a: &inkwell::module::Module<'_>) -> Result<()> { llvm::io::verify(a) } }
pin! { fn f(a: &inkwell::module::Module<'_>) { llvm::io::strip_debug_info(a) } }
pin! { fn f(it: &llvm::Effects) { use llvm::Effects as E; match it { E::Pure | E::Reads | E::Writes | E::Barrier => {} } } }
pin! { fn f(a: llvm::Effects, b: inkwell::values::FunctionValue<'_>) { llvm::Effects::declare_on(a, b) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<llvm::Effects>() } }
pin! { fn f<'ctx>(a: &inkwell::builder::Builder<'ctx>, b: inkwell::types::ArrayType<'ctx>, c: inkwell::values::PointerValue<'ctx>, d: inkwell::values::IntValue<'ctx>, e: &str) -> std::result::Result<inkwell::values::PointerValue<'ctx>, inkwell::builder::BuilderError> { llvm::build_element_pointer(a, b, c, d, e) } }
pin! { fn f<'ctx>(a: &inkwell::builder::Builder<'ctx>, b: inkwell::types::BasicTypeEnum<'ctx>, c: inkwell::values::PointerValue<'ctx>, d: &[u32]) -> std::result::Result<inkwell::values::PointerValue<'ctx>, inkwell::builder::BuilderError> { llvm::build_member_pointer(a, b, c, d) } }
pin! { fn f<'ctx>(a: inkwell::values::GlobalValue<'ctx>, b: inkwell::values::GlobalValue<'ctx>) { llvm::copy_attachments(a, b) } }
pin! { fn f(a: inkwell::values::PointerValue<'_>) -> std::result::Result<(), inkwell::builder::BuilderError> { llvm::merge_into_element_pointers(a) } }
pin! { fn f<'ctx>(a: inkwell::values::InstructionValue<'ctx>, b: &str) -> Option<inkwell::basic_block::BasicBlock<'ctx>> { llvm::split_block_before(a, b) } }
pin! { fn f<'ctx>(a: inkwell::context::ContextRef<'ctx>, b: impl IntoIterator<Item = impl Into<Option<llvm::Metadata<'ctx>>>>) -> llvm::Metadata<'ctx> { llvm::Metadata::tuple(a, b) } }
pin! { fn f<'ctx>(a: inkwell::context::ContextRef<'ctx>, b: &str) -> llvm::Metadata<'ctx> { llvm::Metadata::string(a, b) } }
pin! { fn f<'ctx>(a: impl Into<llvm::Value<'ctx>>) -> llvm::Metadata<'ctx> { llvm::Metadata::constant(a) } }
pin! { fn f<'ctx>(a: inkwell::context::ContextRef<'ctx>, b: bool) -> llvm::Metadata<'ctx> { llvm::Metadata::bool(a, b) } }
pin! { fn f<'ctx>(a: inkwell::context::ContextRef<'ctx>, b: u8) -> llvm::Metadata<'ctx> { llvm::Metadata::u8(a, b) } }
pin! { fn f<'ctx>(a: inkwell::context::ContextRef<'ctx>, b: u32) -> llvm::Metadata<'ctx> { llvm::Metadata::u32(a, b) } }
pin! { fn f<'ctx>(a: inkwell::context::ContextRef<'ctx>, b: u64) -> llvm::Metadata<'ctx> { llvm::Metadata::u64(a, b) } }
pin! { fn f<'ctx>(a: llvm::Metadata<'ctx>) -> Option<Vec<Option<llvm::Metadata<'ctx>>>> { llvm::Metadata::as_tuple(a) } }
pin! { fn f<'ctx>(a: llvm::Metadata<'ctx>) -> Option<String> { llvm::Metadata::as_string(a) } }
pin! { fn f<'ctx>(a: llvm::Metadata<'ctx>) -> Option<llvm::Value<'ctx>> { llvm::Metadata::as_value(a) } }
pin! { fn f<'ctx>(a: llvm::Metadata<'ctx>) -> Option<u64> { llvm::Metadata::as_u64(a) } }
pin! { fn f<'ctx>(a: llvm::Metadata<'ctx>) -> Option<u32> { llvm::Metadata::as_u32(a) } }
pin! { fn f<'ctx>() { fn has<'ctx, T: Clone + Copy + Eq + PartialEq + std::fmt::Debug + std::hash::Hash>() {} has::<llvm::Metadata<'ctx>>() } }
pin! { fn f<'ctx>(a: &'ctx inkwell::module::Module<'_>) -> llvm::ModuleRef<'ctx> { llvm::ModuleRef::new(a) } }
pin! { fn f<'ctx>(a: &llvm::ModuleRef<'ctx>, b: &str) -> Vec<llvm::Metadata<'ctx>> { llvm::ModuleRef::named_metadata(a, b) } }
pin! { fn f<'ctx>(a: &llvm::ModuleRef<'ctx>, b: &str, c: u32) -> Option<llvm::Metadata<'ctx>> { llvm::ModuleRef::named_operand(a, b, c) } }
pin! { fn f<'ctx>(a: &llvm::ModuleRef<'ctx>, b: &str, c: u32, d: llvm::Metadata<'ctx>) { llvm::ModuleRef::set_named_operand(a, b, c, d) } }
pin! { fn f<'ctx>(a: &llvm::ModuleRef<'ctx>, b: &str, c: &[llvm::Metadata<'ctx>]) { llvm::ModuleRef::set_named_metadata(a, b, c) } }
pin! { fn f<'ctx>(a: &llvm::ModuleRef<'ctx>, b: &str) { llvm::ModuleRef::erase_named_metadata(a, b) } }
pin! { fn f<'ctx>(a: &llvm::ModuleRef<'ctx>) -> impl Iterator<Item = llvm::Value<'ctx>> + use<'ctx> { llvm::ModuleRef::instructions(a) } }
pin! { fn f<'ctx>(a: &llvm::ModuleRef<'ctx>, b: impl IntoIterator<Item = llvm::Value<'ctx>>) -> Vec<String> { llvm::ModuleRef::print_values(a, b) } }
pin! { fn f<'ctx>() { fn has<'ctx, T: Clone + std::fmt::Debug + std::ops::Deref>() {} has::<llvm::ModuleRef<'ctx>>() } }
pin! { fn f(a: inkwell::values::FunctionValue<'_>) -> impl Iterator<Item = llvm::Value<'_>> { llvm::instructions(a) } }
pin! { fn f(a: inkwell::basic_block::BasicBlock<'_>) -> impl Iterator<Item = llvm::Value<'_>> { llvm::instructions_in(a) } }
pin! { fn f(a: inkwell::values::FunctionValue<'_>) -> Vec<inkwell::values::InstructionValue<'_>> { llvm::returns(a) } }
pin! { fn f<'ctx>(it: &llvm::TargetType<'ctx>) { let llvm::TargetType { name: v0, types: v1, integers: v2 } = it; let _: (&String, &Vec<llvm::Type<'ctx>>, &Vec<u32>,) = (v0, v1, v2,); } }
pin! { fn f<'ctx>() { fn has<'ctx, T: Clone + PartialEq + std::fmt::Debug>() {} has::<llvm::TargetType<'ctx>>() } }
pin! { fn f<'ctx>(a: llvm::Type<'ctx>) -> llvm::TypeKind<'ctx> { llvm::Type::kind(a) } }
pin! { fn f<'ctx>(a: llvm::Type<'ctx>) -> Option<u32> { llvm::Type::integer_width(a) } }
pin! { fn f<'ctx>(a: llvm::Type<'ctx>) -> u64 { llvm::Type::element_count(a) } }
pin! { fn f<'ctx>(a: llvm::Type<'ctx>) -> llvm::Type<'ctx> { llvm::Type::scalar(a) } }
pin! { fn f<'ctx>(a: llvm::Type<'ctx>) -> Option<String> { llvm::Type::struct_name(a) } }
pin! { fn f<'ctx>(a: llvm::Type<'ctx>) -> Option<inkwell::types::BasicTypeEnum<'ctx>> { llvm::Type::as_basic(a) } }
pin! { fn f<'ctx>(a: llvm::Type<'ctx>, b: u32) -> inkwell::types::PointerType<'ctx> { llvm::Type::pointer(a, b) } }
pin! { fn f<'ctx>() { fn has<'ctx, T: Clone + Copy + Eq + PartialEq + std::fmt::Debug + std::fmt::Display + std::hash::Hash>() {} has::<llvm::Type<'ctx>>() } }
pin! { fn f<'ctx>(it: &llvm::TypeKind<'ctx>) { use llvm::TypeKind as E; match it { E::Void | E::Other => {} E::Integer { 0: v0 } => { let _: (&u32,) = (v0,); } E::Float { 0: v0 } => { let _: (&u32,) = (v0,); } E::Pointer { 0: v0 } => { let _: (&Option<llvm::Type<'ctx>>,) = (v0,); } E::Array { 0: v0, 1: v1 } => { let _: (&llvm::Type<'ctx>, &u32,) = (v0, v1,); } E::Vector { 0: v0, 1: v1 } => { let _: (&llvm::Type<'ctx>, &u32,) = (v0, v1,); } E::Struct { 0: v0 } => { let _: (&Vec<llvm::Type<'ctx>>,) = (v0,); } E::Target { 0: v0 } => { let _: (&llvm::TargetType<'ctx>,) = (v0,); } _ => {} } } }
pin! { fn f<'ctx>() { fn has<'ctx, T: Clone + PartialEq + std::fmt::Debug>() {} has::<llvm::TypeKind<'ctx>>() } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> llvm::Type<'ctx> { llvm::Value::ty(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<llvm::Type<'ctx>> { llvm::Value::global_type(a) } }
pin! { fn f<'s, 'ctx>(a: &'s llvm::Value<'ctx>) -> std::borrow::Cow<'s, str> { llvm::Value::name(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>, b: &str) -> bool { llvm::Value::name_starts_with(a, b) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> bool { llvm::Value::is_constant(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> bool { llvm::Value::is_undef(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<u64> { llvm::Value::as_u64(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<u32> { llvm::Value::as_u32(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<f64> { llvm::Value::as_f64(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>, b: u32) -> Option<llvm::Value<'ctx>> { llvm::Value::element(a, b) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<Vec<u32>> { llvm::Value::as_integers(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<llvm::Value<'ctx>> { llvm::Value::initializer(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<inkwell::values::InstructionOpcode> { llvm::Value::opcode(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<inkwell::values::FunctionValue<'ctx>> { llvm::Value::callee(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<inkwell::values::FunctionValue<'ctx>> { llvm::Value::function(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<(String, u32, u32)> { llvm::Value::source_location(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>, b: u32) -> Option<llvm::Value<'ctx>> { llvm::Value::parameter(a, b) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> u32 { llvm::Value::operand_count(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>, b: u32) -> Option<llvm::Value<'ctx>> { llvm::Value::operand(a, b) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> impl Iterator<Item = llvm::Value<'ctx>> { llvm::Value::operands(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>, b: u32, c: impl Into<llvm::Value<'ctx>>) { llvm::Value::set_operand(a, b, c) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Vec<llvm::Value<'ctx>> { llvm::Value::users(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> bool { llvm::Value::is_used(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>, b: impl Into<llvm::Value<'ctx>>) { llvm::Value::replace_all_uses_with(a, b) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) { llvm::Value::erase_global(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<u32> { llvm::Value::address_space(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> llvm::Value<'ctx> { llvm::Value::base_pointer(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<inkwell::values::InstructionValue<'ctx>> { llvm::Value::as_instruction(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<inkwell::values::FunctionValue<'ctx>> { llvm::Value::as_function(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<inkwell::values::GlobalValue<'ctx>> { llvm::Value::as_global(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<inkwell::values::BasicValueEnum<'ctx>> { llvm::Value::as_basic(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<inkwell::values::IntValue<'ctx>> { llvm::Value::as_int(a) } }
pin! { fn f<'ctx>(a: llvm::Value<'ctx>) -> Option<inkwell::values::FloatValue<'ctx>> { llvm::Value::as_float(a) } }
pin! { fn f<'ctx>() { fn has<'ctx, T: Clone + Copy + Eq + From<inkwell::values::ArrayValue<'ctx>> + From<inkwell::values::BasicValueEnum<'ctx>> + From<inkwell::values::CallSiteValue<'ctx>> + From<inkwell::values::FloatValue<'ctx>> + From<inkwell::values::FunctionValue<'ctx>> + From<inkwell::values::GlobalValue<'ctx>> + From<inkwell::values::InstructionValue<'ctx>> + From<inkwell::values::IntValue<'ctx>> + From<inkwell::values::PointerValue<'ctx>> + From<inkwell::values::StructValue<'ctx>> + From<inkwell::values::VectorValue<'ctx>> + PartialEq + std::fmt::Debug + std::fmt::Display + std::hash::Hash>() {} has::<llvm::Value<'ctx>>() } }
pin! { fn f() -> pass::OptionInfo { pass::buffer::REGISTER } }
pin! { fn f() -> pass::OptionInfo { pass::buffer::SPACE } }
pin! { fn f(a: &pass::Options) -> Result<pass::buffer::BufferSlot> { pass::buffer::BufferSlot::new(a) } }
pin! { fn f<'ctx>(a: &pass::buffer::BufferSlot, b: &mut dxil::Shader<'ctx>, c: &str, d: u32) -> Result<dxil::resources::Resource<'ctx>> { pass::buffer::BufferSlot::add_raw_uav(a, b, c, d) } }
pin! { fn f<'ctx>(a: &pass::buffer::BufferSlot, b: &mut dxil::Shader<'ctx>, c: &str, d: inkwell::types::StructType<'ctx>, e: u32) -> Result<dxil::resources::Resource<'ctx>> { pass::buffer::BufferSlot::add_constant_buffer(a, b, c, d, e) } }
pin! { fn f() { fn has<T: Clone + Copy + Send + Sync + std::fmt::Debug>() {} has::<pass::buffer::BufferSlot>() } }
pin! { fn f(it: &pass::OptionInfo) { let pass::OptionInfo { name: v0, summary: v1, kind: v2, aliases: v3, default: v4, dxc_default: v5, .. } = it; let _: (&&'static str, &&'static str, &pass::OptionKind, &&'static [&'static str], &Option<&'static str>, &Option<&'static str>,) = (v0, v1, v2, v3, v4, v5,); } }
pin! { const fn f(a: &'static str, b: pass::OptionKind, c: &'static str) -> pass::OptionInfo { pass::OptionInfo::new(a, b, c) } }
pin! { const fn f(a: &'static str, b: &'static str) -> pass::OptionInfo { pass::OptionInfo::flag(a, b) } }
pin! { const fn f(a: &'static str, b: u32, c: u32, d: &'static str) -> pass::OptionInfo { pass::OptionInfo::integer(a, b, c, d) } }
pin! { const fn f(a: pass::OptionInfo, b: &'static [&'static str]) -> pass::OptionInfo { pass::OptionInfo::aliases(a, b) } }
pin! { const fn f(a: pass::OptionInfo, b: &'static str) -> pass::OptionInfo { pass::OptionInfo::default(a, b) } }
pin! { const fn f(a: pass::OptionInfo, b: &'static str) -> pass::OptionInfo { pass::OptionInfo::dxc_default(a, b) } }
pin! { fn f(a: &pass::OptionInfo) -> impl Iterator<Item = &'static str> + use<> { pass::OptionInfo::names(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<pass::OptionInfo>() } }
pin! { fn f(it: &pass::OptionKind) { use pass::OptionKind as E; match it { E::Flag | E::Float | E::Text | E::List | E::Assignments => {} E::Integer { min: v0, max: v1 } => { let _: (&u32, &u32,) = (v0, v1,); } E::Choice { 0: v0 } => { let _: (&&'static [&'static str],) = (v0,); } _ => {} } } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<pass::OptionKind>() } }
pin! { fn f(it: &pass::PassInfo) { let pass::PassInfo { name: v0, summary: v1, aliases: v2, dxc_names: v3, stages: v4, options: v5, takes_any_module: v6, .. } = it; let _: (&&'static str, &&'static str, &&'static [&'static str], &&'static [&'static str], &&'static [dxil::Stage], &&'static [pass::OptionInfo], &bool,) = (v0, v1, v2, v3, v4, v5, v6,); } }
pin! { const fn f(a: &'static str, b: &'static str) -> pass::PassInfo { pass::PassInfo::new(a, b) } }
pin! { const fn f(a: pass::PassInfo, b: &'static [&'static str]) -> pass::PassInfo { pass::PassInfo::aliases(a, b) } }
pin! { const fn f(a: pass::PassInfo, b: &'static [&'static str]) -> pass::PassInfo { pass::PassInfo::dxc_names(a, b) } }
pin! { const fn f(a: pass::PassInfo, b: &'static [dxil::Stage]) -> pass::PassInfo { pass::PassInfo::stages(a, b) } }
pin! { const fn f(a: pass::PassInfo, b: &'static [pass::OptionInfo]) -> pass::PassInfo { pass::PassInfo::options(a, b) } }
pin! { const fn f(a: pass::PassInfo) -> pass::PassInfo { pass::PassInfo::any_module(a) } }
pin! { fn f(a: &pass::PassInfo) -> impl Iterator<Item = &'static str> + use<> { pass::PassInfo::names(a) } }
pin! { fn f(a: &pass::PassInfo, b: dxil::Stage) -> bool { pass::PassInfo::serves(a, b) } }
pin! { fn f() { fn has<T: Clone + Copy + Send + Sync + std::fmt::Debug>() {} has::<pass::PassInfo>() } }
pin! { fn f(a: pass::PassInfo, b: &str, c: bool) -> Result<pass::Options> { pass::Options::parse(a, b, c) } }
pin! { fn f(a: &pass::Options) -> pass::PassInfo { pass::Options::info(a) } }
pin! { fn f(a: &pass::Options) -> bool { pass::Options::under_dxc_name(a) } }
pin! { fn f(a: &pass::Options, b: &pass::OptionInfo) -> bool { pass::Options::is_given(a, b) } }
pin! { fn f(a: &pass::Options, b: &pass::OptionInfo) -> bool { pass::Options::flag(a, b) } }
pin! { fn f(a: &pass::Options, b: &pass::OptionInfo) -> Result<u32> { pass::Options::u32(a, b) } }
pin! { fn f(a: &pass::Options, b: &pass::OptionInfo) -> Option<u32> { pass::Options::optional_u32(a, b) } }
pin! { fn f(a: &pass::Options, b: &pass::OptionInfo) -> Result<f64> { pass::Options::f64(a, b) } }
pin! { fn f<'s>(a: &'s pass::Options, b: &pass::OptionInfo) -> Result<&'s str> { pass::Options::text(a, b) } }
pin! { fn f<'a>(a: &'a pass::Options, b: &pass::OptionInfo) -> impl Iterator<Item = &'a str> + use<'a> { pass::Options::all(a, b) } }
pin! { fn f<'s>(a: &'s pass::Options) -> &'s [(String, String)] { pass::Options::assignments(a) } }
pin! { fn f() { fn has<T: Clone + Send + Sync + std::fmt::Debug>() {} has::<pass::Options>() } }
pin! { fn f(a: &str) -> Option<(dxil::resources::ResourceClass, dxil::resources::Binding)> { pass::parse_register(a) } }
pin! { fn f(a: &str) -> Option<u32> { pass::parse_u32(a) } }
pin! { fn f(a: &str, b: impl IntoIterator<Item = impl AsRef<str>>) -> String { pass::did_you_mean(a, b) } }
pin! { fn f() -> &'static [pass::Registration] { pass::REGISTRY } }
pin! { use dxil_opt::pass::Pass; }
pin! { fn f(it: &pass::Outcome) { use pass::Outcome as E; match it { E::Unchanged | E::Changed => {} } } }
pin! { fn f(a: bool) -> pass::Outcome { pass::Outcome::changed_if(a) } }
pin! { fn f() { fn has<T: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug>() {} has::<pass::Outcome>() } }
pin! { fn f(it: &pass::Registration) { let pass::Registration { info: v0, .. } = it; let _: (&pass::PassInfo,) = (v0,); } }
pin! { const fn f<P: pass::Pass>() -> pass::Registration { pass::Registration::of::<P>() } }
pin! { fn f() { fn has<T: Clone + Copy + Send + Sync + std::fmt::Debug>() {} has::<pass::Registration>() } }
pin! { fn f(it: &pipeline::Output) { let pipeline::Output { bytes: v0, report: v1, .. } = it; let _: (&Vec<u8>, &pipeline::Report,) = (v0, v1,); } }
pin! { fn f() { fn has<T: Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug>() {} has::<pipeline::Output>() } }
pin! { fn f(it: &pipeline::Report) { let pipeline::Report { status: v0, warnings: v1, printed: v2, resources: v3, instrumentation: v4, .. } = it; let _: (&pipeline::Status, &Vec<String>, &String, &Vec<dxil::resources::ResourceSummary>, &Vec<dxil::Instrumentation>,) = (v0, v1, v2, v3, v4,); } }
pin! { fn f() { fn has<T: Clone + Default + Eq + PartialEq + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug>() {} has::<pipeline::Report>() } }
pin! { fn f(it: &pipeline::Status) { use pipeline::Status as E; match it { E::Changed | E::Unchanged => {} } } }
pin! { fn f() { fn has<T: Clone + Copy + Default + Eq + PartialEq + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug>() {} has::<pipeline::Status>() } }
pin! { fn f(it: &pipeline::Emit) { use pipeline::Emit as E; match it { E::Container | E::Text | E::Bitcode | E::Nothing => {} _ => {} } } }
pin! { fn f() { fn has<T: Clone + Copy + Default + Eq + PartialEq + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug>() {} has::<pipeline::Emit>() } }
pin! { fn f(it: &pipeline::Settings) { let pipeline::Settings { emit: v0, rewrite: v1, strip: v2, verify_each: v3, print_before_all: v4, print_after_all: v5, time_passes: v6, resource_table: v7, describe_resources: v8, .. } = it; let _: (&pipeline::Emit, &bool, &container::Strip, &bool, &bool, &bool, &bool, &bool, &bool,) = (v0, v1, v2, v3, v4, v5, v6, v7, v8,); } }
pin! { fn f() { fn has<T: Clone + Default + Eq + PartialEq + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug>() {} has::<pipeline::Settings>() } }
pin! { fn f(a: &str) -> Result<pipeline::Pipeline> { pipeline::Pipeline::parse(a) } }
pin! { fn f(a: &str, b: &[pass::Registration]) -> Result<pipeline::Pipeline> { pipeline::Pipeline::parse_with(a, b) } }
pin! { fn f<'s, P: pass::Pass>(a: &'s mut pipeline::Pipeline, b: P) -> &'s mut pipeline::Pipeline { pipeline::Pipeline::push::<P>(a, b) } }
pin! { fn f(a: &pipeline::Pipeline, b: &[u8], c: &pipeline::Settings) -> Result<pipeline::Output> { pipeline::Pipeline::run(a, b, c) } }
pin! { fn f(a: &pipeline::Pipeline, b: &inkwell::module::Module<'_>) -> Result<pipeline::Report> { pipeline::Pipeline::run_on_module(a, b) } }
pin! { fn f() { fn has<T: Default + Send + Sync + std::fmt::Debug + std::str::FromStr>() {} has::<pipeline::Pipeline>() } }
pin! { fn f(a: fn(&str) -> Result<pipeline::Pipeline>) { runner::serve_if_worker(a) } }
pin! { fn f(a: &std::path::Path, b: &[u8]) -> std::io::Result<()> { runner::write_whole_file(a, b) } }
pin! { fn f(it: &runner::Limits) { let runner::Limits { size_mib: v0, time: v1, memory_mib: v2, .. } = it; let _: (&u64, &std::time::Duration, &u64,) = (v0, v1, v2,); } }
pin! { fn f(a: &runner::Limits, b: u64) -> std::result::Result<(), runner::Failure> { runner::Limits::check_size(a, b) } }
pin! { fn f() { fn has<T: Clone + Copy + Default + Send + Sync + std::fmt::Debug>() {} has::<runner::Limits>() } }
pin! { fn f(it: &runner::Failure) { use runner::Failure as E; match it { E::NotApplicable { 0: v0 } => { let _: (&String,) = (v0,); } E::Rejected { 0: v0 } => { let _: (&String,) = (v0,); } E::TooLarge { limit_mib: v0 } => { let _: (&u64,) = (v0,); } E::TimedOut { 0: v0 } => { let _: (&std::time::Duration,) = (v0,); } E::OutOfMemory { limit_mib: v0 } => { let _: (&u64,) = (v0,); } E::Crashed { 0: v0 } => { let _: (&String,) = (v0,); } E::Start { 0: v0 } => { let _: (&std::io::Error,) = (v0,); } _ => {} } } }
pin! { fn f() { fn has<T: Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display>() {} has::<runner::Failure>() } }
pin! { fn f(a: impl Into<std::path::PathBuf>, b: &str, c: &pipeline::Settings, d: runner::Limits) -> runner::Worker { runner::Worker::new(a, b, c, d) } }
pin! { fn f(a: &mut runner::Worker, b: &[u8]) -> std::result::Result<pipeline::Output, runner::Failure> { runner::Worker::run(a, b) } }
pin! { fn f(a: &mut runner::Worker, b: &[&[u8]]) -> Vec<std::result::Result<pipeline::Output, runner::Failure>> { runner::Worker::run_all(a, b) } }
pin! { fn f() { fn has<T: Send + Sync>() {} has::<runner::Worker>() } }
pin! { fn f<'ctx>(a: &'ctx inkwell::context::Context, b: &[u8], c: &mut Vec<String>) -> Result<inkwell::module::Module<'ctx>> { text::parse(a, b, c) } }
pin! { fn f(a: &inkwell::module::Module<'_>) -> String { text::print(a) } }
pin! { fn f(it: &Error) { use Error as E; match it { E::Container { 0: v0 } => { let _: (&container::Error,) = (v0,); } E::Bitcode { 0: v0 } => { let _: (&bitcode::Error,) = (v0,); } E::Parse { 0: v0 } => { let _: (&String,) = (v0,); } E::Malformed { 0: v0 } => { let _: (&String,) = (v0,); } E::Pipeline { 0: v0 } => { let _: (&String,) = (v0,); } E::NotApplicable { 0: v0 } => { let _: (&String,) = (v0,); } E::Refused { 0: v0 } => { let _: (&String,) = (v0,); } E::Limit { 0: v0 } => { let _: (&String,) = (v0,); } E::Builder { 0: v0 } => { let _: (&inkwell::builder::BuilderError,) = (v0,); } _ => {} } } }
pin! { fn f() { fn has<T: From<bitcode::Error> + From<container::Error> + From<inkwell::builder::BuilderError> + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display>() {} has::<Error>() } }
pin! { use dxil_opt::Result; }
pin! { use dxil_opt::inkwell; }
pin! { use dxil_opt::Emit; }
pin! { use dxil_opt::Output; }
pin! { use dxil_opt::Pipeline; }
pin! { use dxil_opt::Report; }
pin! { use dxil_opt::Settings; }
pin! { use dxil_opt::Status; }
