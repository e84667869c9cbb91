// Bands that start at the left edge, each half as wide as the one before.
#define ROOT "RootConstants(num32BitConstants = 1, b0)"

cbuffer Band : register(b0) { float widest; }

struct Vertex {
  float2 uv : TEXCOORD;
  float4 position : SV_Position;
};

Vertex vertex(uint corner : SV_VertexID, uint band : SV_InstanceID) {
  Vertex output;
  output.uv = float2(corner / 2, corner % 2);
  float width = widest / (1u << band);
  output.position = float4(2 * output.uv * float2(width, 1) - 1, 0, 1);
  return output;
}

// It takes no SV_Position, and SV_IsFrontFace has the row where the vertex shader writes that.
float4 pixel(float2 uv : TEXCOORD, bool is_front : SV_IsFrontFace) : SV_Target {
  return float4(uv, is_front, 1);
}
