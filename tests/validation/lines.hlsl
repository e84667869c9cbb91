// dxc: -T ps_6_0 -E main -Zi -Qembed_debug
float main(float angle : ANGLE) : SV_Target {
  return sin(angle);
}
