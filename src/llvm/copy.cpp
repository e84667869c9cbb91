// Copies a module within its context. Declared for Rust in shim.rs.

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace {

// Twice as fast as `CloneFunctionInto`, which tracks each value with a handle. The copies share
// their attachments, which without debug info name nothing of a module.
void copyBody(Function &from, Function &to, ValueToValueMapTy &globals) {
  DenseMap<Value *, Value *> copies(2 * from.getInstructionCount());
  auto pair = [&copies](Value &original, Value &copy) {
    copies[&original] = &copy;
    if (original.hasName())
      copy.setName(original.getName());
  };
  to.setLinkage(from.getLinkage());
  to.setDSOLocal(from.isDSOLocal());
  to.copyMetadata(&from, 0);
  for (auto [original, copy] : zip(from.args(), to.args()))
    pair(original, copy);
  for (BasicBlock &block : from) {
    BasicBlock *copy = BasicBlock::Create(to.getContext(), "", &to);
    pair(block, *copy);
    for (Instruction &instruction : block) {
      Instruction *clone = instruction.clone();
      clone->insertInto(copy, copy->end());
      pair(instruction, *clone);
    }
  }
  for (Instruction &instruction : instructions(to)) {
    for (Use &use : instruction.operands())
      if (!isa<ConstantData>(use)) {
        Value *&copy = copies[use.get()];
        if (!copy)
          copy = MapValue(use.get(), globals);
        use.set(copy);
      }
    if (auto *phi = dyn_cast<PHINode>(&instruction))
      for (unsigned index = 0; index < phi->getNumIncomingValues(); ++index)
        phi->setIncomingBlock(index, cast<BasicBlock>(copies[phi->getIncomingBlock(index)]));
  }
}

} // namespace

extern "C" LLVMModuleRef dxilopt_copy_module(LLVMModuleRef handle) {
  Module &module = *unwrap(handle);
  if (module.getNamedMetadata("llvm.dbg.cu"))
    return wrap(CloneModule(module).release());
  ValueToValueMapTy globals;
  auto copy = CloneModule(module, globals, [](auto *global) { return !isa<Function>(global); });
  for (Function &function : module)
    if (!function.isDeclaration())
      copyBody(function, *cast<Function>(globals[&function]), globals);
  return wrap(copy.release());
}
