/* Validates the shader on standard input through the C API, and prints its faults as JSON. */
#include <dxil_opt.h>
#include <stdio.h>

int main(void) {
  static char shader[16 << 20];
  size_t size = fread(shader, 1, sizeof shader, stdin);

  dxil_opt_result *result = dxil_opt_validate(shader, size);
  int failed = dxil_opt_result_status(result) < 0;
  if (dxil_opt_result_faults(result))
    puts(dxil_opt_result_faults(result));
  else if (failed)
    fprintf(stderr, "%s\n", dxil_opt_result_error(result));
  dxil_opt_result_free(result);
  return failed;
}
