/* Runs a pipeline on a shader through the C API, and prints the report.
 *
 *   instrument INPUT OUTPUT PIPELINE [SETTINGS [MANIFEST]]
 */
#include "files.h"
#include <dxil_opt.h>
#include <string.h>

int main(int argc, char **argv) {
  if (argc < 4 || argc > 6) {
    fputs("usage: instrument INPUT OUTPUT PIPELINE [SETTINGS [MANIFEST]]\n", stderr);
    return 2;
  }
  size_t size = 0;
  void *shader = read_file(argv[1], &size);
  if (!shader) {
    perror(argv[1]);
    return 1;
  }

  dxil_opt_result *result = dxil_opt_run(shader, size, argv[3], argc >= 5 ? argv[4] : NULL);
  free(shader);

  int exit_status = 1;
  const char *manifest = dxil_opt_result_manifest(result);
  dxil_opt_status status = dxil_opt_result_status(result);
  if (status < 0) {
    fprintf(stderr, "%s: status %d: %s\n", argv[1], status, dxil_opt_result_error(result));
  } else if (!write_file(argv[2], dxil_opt_result_data(result), dxil_opt_result_size(result))) {
    perror(argv[2]);
  } else if (argc == 6 && !write_file(argv[5], manifest, strlen(manifest))) {
    perror(argv[5]);
  } else {
    puts(dxil_opt_result_report(result));
    exit_status = 0;
  }
  dxil_opt_result_free(result);
  return exit_status;
}
