/* What the examples share. */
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
