// dxc: -T cs_6_0 -DDXIL_OPT_DEBUG -Zi -Qembed_debug
#include "../../../include/dxil_opt.hlsli"

[numthreads(250, 1, 1)]
void main(uint thread : SV_DispatchThreadID) {
  printf("thread %u has %.3f", thread, sqrt(float(thread)));
}
