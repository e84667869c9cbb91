// What LLVM's C API cannot do to values, types and metadata.

#include "llvm/IR/Module.h"

using namespace llvm;

extern "C" void dxilopt_erase_named_metadata(LLVMModuleRef module, const char *name, size_t length) {
  if (NamedMDNode *node = unwrap(module)->getNamedMetadata(StringRef(name, length)))
    node->eraseFromParent();
}
