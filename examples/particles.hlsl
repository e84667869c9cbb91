// The vertex shader behind the pictures in the docs: a spiral of discs, drawn with overdraw.ll.
// Each disc is a fan of 24 triangles, which fades towards its rim.
void main(uint vertex : SV_VertexID, uint disc : SV_InstanceID,
          out float4 position : SV_Position, out float4 colour : COLOR) {
  float along = sqrt(disc / 400.0), turn = 2.39996 * disc;
  float2 centre = along * float2(0.88 * cos(turn), 0.8 * sin(turn));
  bool isRim = vertex % 3 != 0;
  float angle = -6.28319 * (vertex / 3 + vertex % 3) / 24;
  float2 offset = isRim * lerp(0.42, 0.08, along) * float2(0.5625 * cos(angle), sin(angle));
  position = float4(centre + offset, frac(0.618034 * disc), 1);
  colour = float4(along, 0.5, 1 - along, !isRim);
}
