/* Reading a shader. */

#pragma once

#include <stdio.h>
#include <stdlib.h>

typedef struct {
  void *bytes;
  size_t size;
} Contents;

/* Ends the program if the file cannot be read. */
static Contents read_file(const char *path) {
  FILE *file = fopen(path, "rb");
  long size = file && !fseek(file, 0, SEEK_END) ? ftell(file) : -1;
  void *bytes = size < 0 ? NULL : malloc(size + 1);
  if (!bytes || fseek(file, 0, SEEK_SET) || fread(bytes, 1, size, file) != (size_t)size) {
    perror(path);
    exit(2);
  }
  fclose(file);
  return (Contents){bytes, size};
}
