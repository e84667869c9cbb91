// dxc: -T cs_6_0 -Zi -Qembed_debug
// Thread 2 divides by zero, and thread 3 writes past a buffer of three.
RWStructuredBuffer<float> results : register(u0);

[numthreads(4, 1, 1)]
void main(uint t : SV_DispatchThreadID) {
    results[t] = 12 / (t - 2);
}
