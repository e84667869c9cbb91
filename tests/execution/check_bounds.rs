//! `check-bounds`: each kind of access is found on its line. Each thread meets its own fault, so
//! that one run shows many.

use crate::job::Job;
use crate::logged::{Planted, builds};
use crate::scene::{self, POSITION};

const PASS: &str = "check-bounds";

/// `at(n, wrong, right)` is wrong only in thread `n`. Numbers come from a buffer, so that the
/// compiler cannot see them.
const PRELUDE: &str = "\
    StructuredBuffer<int> zeros : register(t15); static uint t, zero; \
    int at(uint n, int wrong, int right) { return zero + (t == n ? PICK(wrong, right) : right); } \
    void begin(uint thread) { t = thread; zero = zeros[0]; }";

fn job() -> Job {
    Job::new().zeroed("t15", 4).zeroed("u7", 64)
}

fn compute(declarations: &str, body: &str) -> String {
    format!(
        "{PRELUDE} {declarations}
         RWStructuredBuffer<uint> sums : register(u7);
         [numthreads(16, 1, 1)]
         void main(uint id : SV_DispatchThreadID) {{
           begin(id);
           uint sum = 0;
           {body}
           sums[id] = sum;
         }}"
    )
}

#[test]
fn buffers_are_checked_to_the_byte() {
    let text = &compute(
        "struct Light { uint kind; uint weights[3]; };
         ByteAddressBuffer bytes : register(t0);
         StructuredBuffer<Light> lights : register(t1);
         RWByteAddressBuffer target : register(u0);
         RWStructuredBuffer<Light> written : register(u1);
         cbuffer Table : register(b0) { uint4 rows[3]; };",
        "sum += bytes.Load(at(0, 32, 28));  // word
         sum += dot(bytes.Load4(at(1, 20, 16)), 1);  // straddles the end
         sum += dot(bytes.Load2(at(2, -4, 0)), 1);  // wraps round
         sum += lights[at(3, 2, 1)].kind;  // element
         sum += lights[0].weights[at(4, 3, 2)];  // past the structure
         target.Store2(at(5, 12, 8), 7);  // store
         target.InterlockedAdd(at(6, 16, 0), 1);  // atomic
         written[at(7, -1, 1)].kind = 5;  // negative
         written[0].weights[at(8, 3, 0)] = 9;  // into the next structure
         sum += rows[at(10, 3, 2)].y;  // row",
    );
    let job = job().buffer("t0", &[1u32; 8]).buffer("t1", &[1u32, 2, 3, 4, 100, 6, 7, 8]);
    let job = job.zeroed("u0", 16).zeroed("u1", 32).buffer("b0", &[1u32; 16]);
    let planted = Planted { passes: PASS, builds: &builds("cs"), text, job: &job, others: &[] };
    let results = planted.assert_finds(&[
        ("word", "bounds", 1, "read of 4 bytes at byte 32 of `bytes` (t0, space0), which has 32"),
        ("straddles the end", "bounds", 1, "read of 16 bytes at byte 20 of `bytes`"),
        ("wraps round", "bounds", 1, "read of 8 bytes at byte -4"),
        ("element", "bounds", 1, "read of element 2 of `lights` (t1, space0), which has 2 at [3,"),
        ("past the structure", "bounds", 1, "byte 16 of a structure in `lights` (t1, space0)"),
        ("store", "bounds", 1, "write of 8 bytes at byte 12 of `target`"),
        ("atomic", "bounds", 1, "atomic operation of 4 bytes at byte 16"),
        ("negative", "bounds", 1, "write of element -1 of `written`"),
        ("into the next structure", "bounds", 1, "write of 4 bytes at byte 16 of a structure"),
        ("row", "bounds", 1, "read of row 3 of `Table` (b0, space0), which has 3 rows"),
    ]);
    for results in results {
        let sums = results.read::<u32>("u7");
        assert_eq!(sums[4], sums[15] - 4, "the undefined load gives zero");
        assert_eq!(results.read::<u32>("u1")[4], 5, "the undefined store is skipped");
    }
}

#[test]
fn textures_are_checked_in_every_dimension() {
    let text = &compute(
        "Texture2D<uint> flat : register(t0);
         Texture2DArray<uint> layered : register(t1);
         Texture3D<uint> volume : register(t2);
         Texture2DMS<float> sampled : register(t3);
         Texture1D<uint> strip : register(t4);
         RWTexture2D<uint> image : register(u0);",
        "sum += flat[int2(at(0, 8, 7), 3)];  // column
         sum += flat.Load(int3(1, at(1, 2, 1), 1));  // row of a mip
         sum += flat.Load(int3(0, 0, at(2, 2, 1)));  // mip
         sum += flat.Load(int3(at(3, 0, 1), 0, 0), int2(-1, 0));  // offset
         sum += layered[int3(0, 0, at(4, 3, 2))];  // layer
         sum += volume[int3(0, 0, at(5, 2, 1))];  // depth
         sum += uint(sampled.Load(int2(0, 0), at(6, 4, 3)));  // sample
         sum += strip[at(7, 5, 4)];  // strip
         image[int2(0, at(8, 4, 3))] = 1;  // store
         InterlockedAdd(image[int2(at(9, -1, 1), 0)], 1);  // atomic",
    );
    let job = (job().texture("t0", "8x4,r32u,mips:2", &[1u32]))
        .texture("t1", "2x2,r32u,layers:3", &[1u32])
        .texture("t2", "2x2x2,r32u", &[1u32])
        .texture("t3", "2x2,r32f,samples:4", &[1f32])
        .texture("t4", "5,r32u", &[1u32])
        .texture("u0", "4x4,r32u", &[0u32]);
    Planted { passes: PASS, builds: &builds("cs"), text, job: &job, others: &[] }.assert_finds(&[
        (
            "column",
            "bounds",
            1,
            "read of texel (8, 3) of `flat` (t0, space0), which has 8x4 texels",
        ),
        (
            "row of a mip",
            "bounds",
            1,
            "(1, 2) of mip level 1 of `flat` (t0, space0), which has 4x2",
        ),
        ("mip", "bounds", 1, "read of mip level 2 of `flat` (t0, space0), which has 2 at [2,0,0]"),
        ("offset", "bounds", 1, "texel (-1, 0)"),
        ("layer", "bounds", 1, "in layer 3 of `layered` (t1, space0), which has 2x2 texels in 3"),
        ("depth", "bounds", 1, "texel (0, 0, 2) of `volume` (t2, space0), which has 2x2x2"),
        ("sample", "bounds", 1, "read of sample 4 of `sampled` (t3, space0), which has 4"),
        ("strip", "bounds", 1, "texel (5) of `strip`"),
        ("store", "bounds", 1, "write of texel (0, 4) of `image`"),
        ("atomic", "bounds", 1, "atomic operation of texel (-1, 0)"),
    ]);
}

#[test]
fn arrays_in_memory_are_checked_and_spared() {
    let text = &compute(
        "groupshared uint tile[16], neighbour[16];
         static const uint primes[4] = { 2, 3, 5, 7 };",
        "tile[id] = id;
         neighbour[id] = 1;
         uint local[3] = { id, 1, 2 };
         GroupMemoryBarrierWithGroupSync();
         sum += tile[at(0, 1 << 28, 15)];  // shared load
         GroupMemoryBarrierWithGroupSync();
         tile[at(1, 16, id)] = 0;  // shared store
         GroupMemoryBarrierWithGroupSync();
         InterlockedAdd(tile[at(2, -1, 0)], 1);  // shared atomic
         local[at(3, 3, 2)] = 10;  // local store
         sum += local[at(4, 1 << 28, 2)];  // local load
         sum += primes[at(5, 4, 3)];  // constant
         [loop] for (uint i = 0; i < PICK(5, 4); ++i)
           if (id >= 14) sum += 100 * primes[i];  // one past the end
         GroupMemoryBarrierWithGroupSync();
         sum += neighbour[0];",
    );
    let planted = Planted { passes: PASS, builds: &builds("cs"), text, job: &job(), others: &[] };
    let results = planted.assert_finds(&[
        ("shared load", "bounds", 1, "268435456 of the group-shared array `tile`, which has 16"),
        ("shared store", "bounds", 1, "write at index 16"),
        ("shared atomic", "bounds", 1, "atomic operation at index -1"),
        ("local store", "bounds", 1, "write at index 3"),
        ("local load", "bounds", 1, "which has 3 elements at [4,0,0]"),
        ("constant", "bounds", 1, "index 4 of the array `primes`"),
        ("one past the end", "bounds", 2, "read at index 4"),
    ]);
    let mut sums = [15 + 10 + 7 + 1; 16];
    [(0, 15), (3, 8), (4, 10), (5, 7)].into_iter().for_each(|(id, missing)| sums[id] -= missing);
    sums[14..].iter_mut().for_each(|sum| *sum += 1700);
    results.iter().for_each(|results| assert_eq!(results.read::<u32>("u7"), sums));
}

#[test]
fn a_descriptor_is_checked_before_its_size() {
    let text = &compute(
        "StructuredBuffer<uint> few[2] : register(t2);
         RWByteAddressBuffer open[] : register(u0, space1);",
        "sum += few[NonUniformResourceIndex(at(0, 1 << 20, 1))][0];  // bounded
         open[NonUniformResourceIndex(at(1, 2, 1))].InterlockedAdd(0, 1);  // unbounded
         sum += few[zero + 1][at(3, 1, 0)];  // within a descriptor",
    );
    let job = job().buffer("t2", &[10u32, 10]).buffer("t3", &[20u32]);
    let job = job.zeroed("u0:1", 4).zeroed("u1:1", 4);
    let passes = "check-bounds<array-size=2>";
    let planted = Planted { passes, builds: &builds("cs"), text, job: &job, others: &[] };
    let results = planted.assert_finds(&[
        ("bounded", "bounds", 1, "descriptor 1048576 of `few` (t2, space0), which has 2"),
        ("unbounded", "bounds", 1, "descriptor 2 of `open` (u0, space1), which has 2"),
        ("within a descriptor", "bounds", 1, "element 1 of `few` (t2, space0), which has 1"),
    ]);
    for results in results {
        assert_eq!(results.read::<u32>("u7")[..3], [20, 40, 40]);
        assert_eq!([results.read::<u32>("u0:1"), results.read("u1:1")], [[0], [15]]);
    }
}

#[test]
fn a_heap_is_checked_against_the_size_that_is_given() {
    let text = &compute(
        "",
        "ByteAddressBuffer found = ResourceDescriptorHeap[NonUniformResourceIndex(at(9, 2, 1))];
         sum += found.Load(0);  // heap",
    );
    let job = job().buffer("heap0", &[3u32]).buffer("heap1", &[4u32]);
    let (passes, builds) = ("check-bounds<heap-size=2>", &builds("cs")[2..]);
    Planted { passes, builds, text, job: &job, others: &[] }.assert_finds(&[(
        "heap",
        "bounds",
        1,
        "descriptor 2 of the resource heap, which has 2",
    )]);
}

#[test]
fn options_and_root_signatures_say_what_has_a_size() {
    let text = &compute(
        "StructuredBuffer<uint> in_root : register(t0), in_table : register(t1);
         StructuredBuffer<uint> open[] : register(t0, space1);",
        "sum += in_root[at(0, 1, 0)];  // root
         sum += in_table[at(1, 1, 0)];  // table
         sum += open[NonUniformResourceIndex(at(2, 1, 0))][0];  // range",
    );
    let root_signature = "[RootSignature(\"SRV(t0), SRV(t15), UAV(u7), DescriptorTable(SRV(t1), SRV(t0, space=1))\")]";
    let signed = &text.replace("[numthreads", &format!("{root_signature} [numthreads"));
    let job = &job().zeroed("t0", 4).zeroed("t1", 4).zeroed("t0:1", 4).zeroed("t1:1", 4);
    let [table, range] =
        [("table", "bounds", 1, "element 1"), ("range", "bounds", 1, "descriptor 1")];
    for (passes, text, expected) in [
        ("check-bounds", signed, &[table, range][..]),
        ("check-bounds<root-descriptor=t0>", text, &[table]),
        ("check-bounds<root-descriptor=all>", text, &[]),
        ("check-bounds<undefined-only;array-size=1>", text, &[range]),
    ] {
        Planted { passes, builds: &builds("cs")[1..2], text, job, others: &[] }
            .assert_finds(expected);
    }
}

#[test]
fn a_pixel_shader_names_the_pixel_and_keeps_its_derivatives() {
    let text = "
        Texture2D<float4> layers[2] : register(t0);
        SamplerState nearest : register(s0);
        Texture2D<float> mask : register(t2);
        float4 main(float4 position : SV_Position) : SV_Target {
          uint2 pixel = position.xy;
          uint layer = all(pixel == uint2(5, 3)) ? PICK(2, 1) : pixel.x >> 5;
          float4 color = layers[NonUniformResourceIndex(layer)].Sample(nearest, position.xy / 2);  // layer
          return color * mask[PICK(pixel, pixel % 60)];  // mask
        }";
    let job = scene::draw(scene::target("")).texture("t2", "60x60,r32f", &[0.5f32]);
    let texels: Vec<f32> = (0..84u8).map(f32::from).collect();
    let job =
        ["t0", "t1"].iter().fold(job, |job, it| job.texture(it, "4x4,rgba32f,mips:3", &texels));
    let past = scene::per_pixel(|x, y| if x >= 60 { scene::overdraw(x, y) } else { 0 });
    let others = &[&scene::vertex_shader(&[POSITION])];
    // A sampler costs lavapipe seconds.
    Planted { passes: PASS, builds: &builds("ps")[3..], text, job: &job, others }.assert_finds(&[
        (
            "layer",
            "bounds",
            1,
            "descriptor 2 of `layers` (t0, space0), which has 2, is used at [5,3,0]",
        ),
        ("mask", "bounds", past.iter().sum::<u32>().into(), "which has 60x60 texels at [6"),
    ]);
}

#[test]
fn a_pixel_shader_counts_no_helper_lane() {
    let text = "
        StructuredBuffer<float> shades : register(t0);
        float4 main(float4 position : SV_Position) : SV_Target {
          float shade = shades[PICK(position.x, position.x / 2)];  // shade
          return float4(shade, ddx_fine(shade), 0, 1);
        }";
    let job =
        scene::draw(scene::target("")).buffer("t0", &Vec::from_iter((0..33u8).map(f32::from)));
    let past = scene::per_pixel(|x, y| if x >= 33 { scene::overdraw(x, y) } else { 0 });
    let others = &[&scene::vertex_shader(&[POSITION])];
    Planted { passes: PASS, builds: &builds("ps"), text, job: &job, others }.assert_finds(&[(
        "shade",
        "bounds",
        past.iter().sum::<u32>().into(),
        "which has 33",
    )]);
}

#[test]
fn a_vertex_shader_names_the_vertex_and_the_instance() {
    let text = "
        StructuredBuffer<float4> corners : register(t0);
        float4 main(uint vertex : SV_VertexID, uint instance : SV_InstanceID) : SV_Position {
          return corners[vertex + PICK(instance, 0)];  // corner
        }";
    let job = Job::new().buffer("t0", &[[0f32, 0.0, 0.0, 1.0], [1.0; 4], [0.0, 1.0, 0.0, 1.0]]);
    let job = job.with("instances", 2);
    Planted { passes: PASS, builds: &builds("vs"), text, job: &job, others: &[] }
        .assert_finds(&[("corner", "bounds", 1, "which has 3 at [2,1,0]")]);
}

#[test]
fn a_mesh_keeps_to_its_counts() {
    let text = &format!(
        "{PRELUDE}
         struct Vertex {{ float4 position : SV_Position; }};
         struct Face {{ uint kind : KIND; }};
         [outputtopology(\"triangle\")] [numthreads(4, 1, 1)]
         void main(uint i : SV_GroupIndex, uint group : SV_GroupID, out vertices Vertex corners[4],
                   out indices uint3 triangles[2], out primitives Face faces[2]) {{
           begin(4 * group + i);
           SetMeshOutputCounts(group == 2 ? PICK(5, 3) : 3, 1);  // counts
           if (i < 3)
             corners[at(1, 3, i)].position = float4(i & 1, i >> 1, 0, 1);  // vertex
           if (i == 0)
             triangles[at(0, 1, 0)] = uint3(0, 1, 2);  // primitive
           if (i == 0)
             triangles[0] = uint3(0, 1, at(4, 3, 2));  // corner
           if (i == 3)
             faces[at(3, 1, 0)].kind = 1;  // attribute
         }}"
    );
    let job = job().with("dispatch", 3);
    Planted { passes: PASS, builds: &builds("ms"), text, job: &job, others: &[] }.assert_finds(&[
        ("counts", "bounds", 4, "the mesh is given 5 vertices, but the shader declares 4"),
        ("vertex", "bounds", 1, "write of vertex 3 of a mesh that has 3 vertices at [1,0,0]"),
        ("primitive", "bounds", 1, "write of primitive 1 of a mesh that has 1 primitives"),
        ("corner", "bounds", 1, "a primitive uses vertex 3"),
        ("attribute", "bounds", 1, "write of primitive 1"),
    ]);
}
