// Every stage of the pipelines in output_dynamic/generated.rs, which defines:
//   TYPE, ROWS   the output array, whose TYPE has COLUMNS components
//   FLOW(rows)   statements that write it, given `pick`, which is below ROWS
// Primitive number `pick` covers line `pick` of the target, and column x shows row x.

#define VALUE(number) ((TYPE)(int4(0, 100, 200, 300) + int(number)))
#define WRITE(rows)                                                                                \
  [unroll] for (uint row = 0; row < ROWS; ++row) rows[row] = VALUE(row);                           \
  FLOW(rows)
#define TRIANGLES                                                                                  \
  [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]

float4 corner(uint pick, uint vertex) {
  return float4(vertex == 1 ? 7 : -1, 1 - 2.0 * (pick + (vertex == 2)) / ROWS, 0, 1);
}

struct Position { float4 position : SV_Position; };
struct Rows { nointerpolation TYPE rows[ROWS] : VALUES; };
struct Vertex { float4 position : SV_Position; nointerpolation TYPE rows[ROWS] : VALUES; };
struct Factors { float edge[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
struct Point { float4 position : POSITION; TYPE rows[ROWS] : VALUES; };

float4 interpolate(float4 a, float4 b, float4 c, float3 weights) {
  return a * weights.x + b * weights.y + c * weights.z;
}

Factors untessellated() {
  Factors factors = { 1, 1, 1, 1 };
  return factors;
}

// The stages under test.

void write_vertex(uint id : SV_VertexID, out float4 position : SV_Position,
                  out nointerpolation TYPE rows[ROWS] : VALUES) {
  uint pick = id / 3;
  position = corner(pick, id % 3);
  WRITE(rows)
}

TRIANGLES [patchconstantfunc("untessellated")]
void write_control_point(InputPatch<Position, 3> points, uint id : SV_OutputControlPointID,
                         uint pick : SV_PrimitiveID, out float4 position : POSITION,
                         out TYPE rows[ROWS] : VALUES) {
  position = points[id].position;
  WRITE(rows)
}

void constants(uint pick : SV_PrimitiveID, out Factors factors, out TYPE rows[ROWS] : VALUES) {
  factors = untessellated();
  WRITE(rows)
}

TRIANGLES [patchconstantfunc("constants")]
Position write_patch_constant(InputPatch<Position, 3> points, uint id : SV_OutputControlPointID) {
  return points[id];
}

[domain("tri")]
void write_domain(Factors factors, const OutputPatch<Position, 3> points,
                  float3 weights : SV_DomainLocation, uint pick : SV_PrimitiveID,
                  out float4 position : SV_Position, out nointerpolation TYPE rows[ROWS] : VALUES) {
  position = interpolate(points[0].position, points[1].position, points[2].position, weights);
  WRITE(rows)
}

void fill(uint pick, out TYPE rows[ROWS]) { WRITE(rows) }

[maxvertexcount(3)]
void write_geometry(triangle Position corners[3], uint pick : SV_PrimitiveID,
                    inout TriangleStream<Vertex> stream) {
  [loop] for (uint id = 0; id < 3; ++id) {
    Vertex vertex;
    vertex.position = corners[id].position;
    fill(pick, vertex.rows);
    stream.Append(vertex);
  }
}

[outputtopology("triangle")] [numthreads(3, 1, 1)]
void write_mesh_vertex(uint id : SV_GroupIndex, uint pick : SV_GroupID,
                       out vertices Vertex corners[3], out indices uint3 triangles[1]) {
  SetMeshOutputCounts(3, 1);
  triangles[0] = uint3(0, 1, 2);
  corners[id].position = corner(pick, id);
  WRITE(corners[id].rows)
}

[outputtopology("triangle")] [numthreads(ROWS, 1, 1)]
void write_mesh_primitive(uint pick : SV_GroupIndex, out vertices Position corners[3 * ROWS],
                          out indices uint3 triangles[ROWS], out primitives Rows faces[ROWS]) {
  SetMeshOutputCounts(3 * ROWS, ROWS);
  triangles[pick] = 3 * pick + uint3(0, 1, 2);
  [unroll] for (uint id = 0; id < 3; ++id)
    corners[3 * pick + id].position = corner(pick, id);
  WRITE(faces[pick].rows)
}

// The stages around them.

float4 place(uint id : SV_VertexID) : SV_Position { return corner(id / 3, id % 3); }

TRIANGLES [patchconstantfunc("untessellated")]
Position pass_points(InputPatch<Position, 3> points, uint id : SV_OutputControlPointID) {
  return points[id];
}

[domain("tri")]
Vertex read_control_point(Factors factors, const OutputPatch<Point, 3> points,
                          float3 weights : SV_DomainLocation) {
  Vertex vertex;
  vertex.position = interpolate(points[0].position, points[1].position, points[2].position, weights);
  vertex.rows = points[1].rows;
  return vertex;
}

[domain("tri")]
Vertex read_patch_constant(Factors factors, TYPE rows[ROWS] : VALUES,
                           const OutputPatch<Position, 3> points, float3 weights : SV_DomainLocation) {
  Vertex vertex;
  vertex.position = interpolate(points[0].position, points[1].position, points[2].position, weights);
  vertex.rows = rows;
  return vertex;
}

float4 show(Vertex vertex) : SV_Target {
  float4 colour = 0;
  [unroll] for (uint row = 0; row < ROWS; ++row) {
    vector<float, COLUMNS> value = vertex.rows[row];
    [unroll] for (uint column = 0; column < COLUMNS; ++column)
      colour[column] += row == uint(vertex.position.x) ? value[column] : 0;
  }
  return colour;
}
