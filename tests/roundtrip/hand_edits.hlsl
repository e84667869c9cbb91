// dxc: -T cs_6_2 -enable-16bit-types
RWStructuredBuffer<float> numbers : register(u0);
RWStructuredBuffer<half> halves : register(u1);

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) {
  float value = sqrt(t);
  [loop] for (uint i = 0; i < t; ++i) value = value * 3;
  numbers[t] = value;
  halves[t] = 5;
}
