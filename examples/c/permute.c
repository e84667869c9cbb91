/* Writes every permutation of a shader to the current folder, and prints which each one is.
 *
 *   permute INPUT 'specialize<useFog={0,1};flags&8={0,8}>'
 */
#include "files.h"
#include <dxil_opt.h>

static int show_progress(void *stream, size_t done, size_t total) {
  fprintf((FILE *)stream, "%zu of %zu\n", done, total);
  return 0;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fputs("usage: permute INPUT PIPELINE\n", stderr);
    return 2;
  }
  size_t size = 0;
  void *shader = read_file(argv[1], &size);
  if (!shader) {
    perror(argv[1]);
    return 1;
  }
  dxil_opt_result *all = dxil_opt_permute(shader, size, argv[2], NULL, show_progress, stderr);
  free(shader);

  int has_failed = dxil_opt_result_status(all) < 0;
  if (has_failed)
    fprintf(stderr, "%s: %s\n", argv[1], dxil_opt_result_error(all));
  const dxil_opt_result *one;
  for (size_t index = 0; !has_failed && (one = dxil_opt_result_output(all, index)); index++) {
    char path[32];
    snprintf(path, sizeof path, "%zu.dxil", index);
    has_failed = !write_file(path, dxil_opt_result_data(one), dxil_opt_result_size(one));
    if (has_failed)
      perror(path);
    else
      puts(dxil_opt_result_permutation(one));
  }
  dxil_opt_result_free(all);
  return has_failed;
}
