/* Sends LLVM's allocations to mimalloc, through the linker's --wrap. */
#include <stdbool.h>
#include <stddef.h>

void *mi_malloc(size_t size);
void *mi_calloc(size_t count, size_t size);
void *mi_realloc(void *block, size_t size);
void mi_free(void *block);
bool mi_is_in_heap_region(const void *block);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

/* What the C library allocates itself, as in strdup, must go back to it. */
static bool is_foreign(const void *block) { return block && !mi_is_in_heap_region(block); }

void *__wrap_malloc(size_t size) { return mi_malloc(size); }

void *__wrap_calloc(size_t count, size_t size) { return mi_calloc(count, size); }

void *__wrap_realloc(void *block, size_t size) {
  return is_foreign(block) ? __real_realloc(block, size) : mi_realloc(block, size);
}

void __wrap_free(void *block) { is_foreign(block) ? __real_free(block) : mi_free(block); }
