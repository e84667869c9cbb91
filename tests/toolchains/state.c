/* state PIPELINE INPUT...: writes each output of one pipeline state to INPUT.out. */
#include "../../examples/c/files.h"
#include <dxil_opt.h>

int main(int argc, char **argv) {
  dxil_opt_input inputs[8];
  size_t count = (size_t)argc - 2;
  for (size_t index = 0; index < count; index++) {
    inputs[index].name = argv[index + 2];
    inputs[index].data = read_file(argv[index + 2], &inputs[index].size);
  }
  dxil_opt_result *result = dxil_opt_run_state(inputs, count, argv[1], NULL);
  const dxil_opt_result *output;
  for (size_t index = 0; (output = dxil_opt_result_output(result, index)); index++) {
    char path[256];
    snprintf(path, sizeof path, "%s.out", inputs[index].name);
    write_file(path, dxil_opt_result_data(output), dxil_opt_result_size(output));
  }
  int failed = dxil_opt_result_status(result) < 0;
  puts(failed ? dxil_opt_result_error(result) : dxil_opt_result_report(result));
  dxil_opt_result_free(result);
  return failed;
}
