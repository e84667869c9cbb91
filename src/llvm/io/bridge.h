// Bytes that cross between C++ and `ffi.rs`.

#pragma once

#include "llvm/ADT/StringRef.h"

struct Bytes {
  const char *start;
  size_t length;

  llvm::StringRef text() const { return {start, length}; }
};

struct Sink {
  void *target;
  void (*append)(void *target, Bytes bytes);

  void write(llvm::StringRef text) const { append(target, {text.data(), text.size()}); }
};
