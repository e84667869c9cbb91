/* Sends LLVM's allocations to mimalloc, through the linker's --wrap. */
#include <stdbool.h>
#include <stddef.h>
#include <windows.h>

void *mi_malloc(size_t size);
void *mi_calloc(size_t count, size_t size);
void *mi_realloc(void *block, size_t size);
void mi_free(void *block);
bool mi_is_in_heap_region(const void *block);

/* __real_free would jump through the import, which the linker wraps too, and so back here. */
static void *from_c_library(const char *name) {
  return (void *)GetProcAddress(GetModuleHandleA("msvcrt.dll"), name);
}

/* What the C library allocates itself, as in strdup, must go back to it. */
static bool is_foreign(const void *block) { return block && !mi_is_in_heap_region(block); }

void *__wrap_malloc(size_t size) { return mi_malloc(size); }

void *__wrap_calloc(size_t count, size_t size) { return mi_calloc(count, size); }

void *__wrap_realloc(void *block, size_t size) {
  if (!is_foreign(block))
    return mi_realloc(block, size);
  return ((void *(*)(void *, size_t))from_c_library("realloc"))(block, size);
}

void __wrap_free(void *block) {
  if (is_foreign(block))
    ((void (*)(void *))from_c_library("free"))(block);
  else
    mi_free(block);
}
