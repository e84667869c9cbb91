/* Runs a pipeline on a shader through the C API, and prints the report.
 *
 *   instrument INPUT OUTPUT PIPELINE [SETTINGS]
 */
#include <dxil_opt.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static void *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  if (!file)
    return NULL;
  long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  void *data = length < 0 ? NULL : malloc((size_t)length + 1);
  if (data) {
    rewind(file);
    *size = fread(data, 1, (size_t)length, file);
  }
  fclose(file);
  return data;
}

static bool write_file(const char *path, const void *data, size_t size) {
  FILE *file = fopen(path, "wb");
  if (!file)
    return false;
  bool written = fwrite(data, 1, size, file) == size;
  return fclose(file) == 0 && written;
}

int main(int argc, char **argv) {
  if (argc != 4 && argc != 5) {
    fputs("usage: instrument INPUT OUTPUT PIPELINE [SETTINGS]\n", stderr);
    return 2;
  }
  size_t size = 0;
  void *shader = read_file(argv[1], &size);
  if (!shader) {
    perror(argv[1]);
    return 1;
  }

  dxil_opt_result *result = dxil_opt_run(shader, size, argv[3], argc == 5 ? argv[4] : NULL);
  free(shader);

  int exit_status = 1;
  dxil_opt_status status = dxil_opt_result_status(result);
  if (status < 0) {
    fprintf(stderr, "%s: status %d: %s\n", argv[1], status, dxil_opt_result_error(result));
  } else if (!write_file(argv[2], dxil_opt_result_data(result), dxil_opt_result_size(result))) {
    perror(argv[2]);
  } else {
    puts(dxil_opt_result_report(result));
    exit_status = 0;
  }
  dxil_opt_result_free(result);
  return exit_status;
}
