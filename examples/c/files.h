/* What the examples share. */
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

static inline bool write_file(const char *path, const void *data, size_t size) {
  FILE *file = fopen(path, "wb");
  if (!file)
    return false;
  bool written = fwrite(data, 1, size, file) == size;
  return fclose(file) == 0 && written;
}
