/* Decodes a log through the C API, and prints the result.
 *
 *   decode BUFFER MANIFEST [text|json|sarif]
 */
#include "files.h"
#include <dxil_opt.h>

int main(int argc, char **argv) {
  if (argc != 3 && argc != 4) {
    fputs("usage: decode BUFFER MANIFEST [text|json|sarif]\n", stderr);
    return 2;
  }
  size_t buffer_size = 0, manifest_size = 0;
  void *buffer = read_file(argv[1], &buffer_size);
  void *manifest = read_file(argv[2], &manifest_size);
  dxil_opt_result *result =
      dxil_opt_decode_log(buffer, buffer_size, manifest, manifest_size, argc == 4 ? argv[3] : NULL);
  free(buffer);
  free(manifest);

  fwrite(dxil_opt_result_data(result), 1, dxil_opt_result_size(result), stdout);
  dxil_opt_status status = dxil_opt_result_status(result);
  if (status < 0)
    fprintf(stderr, "%s: status %d: %s\n", argv[1], status, dxil_opt_result_error(result));
  dxil_opt_result_free(result);
  return status != DXIL_OPT_NO_FINDINGS;
}
