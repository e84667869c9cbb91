// Changes that give a module's debug info the shape of LLVM 3.7's for as long as they live.

#pragma once

#include "llvm/IR/Module.h"

// Adds debug links for what LLVM 16 states the other way round, by attachments.
// `src/bitcode/debug_links.rs` describes the links.
class CurrentLinks {
public:
  CurrentLinks(llvm::Module &module, llvm::StringRef name);
  ~CurrentLinks();

private:
  llvm::NamedMDNode *links = nullptr;
  llvm::SmallVector<llvm::MDNode *> original;
};

// Gives `llvm.dbg.value` its offset operand back, and leaves out locations that 3.7 cannot state.
class OldDebugCalls {
public:
  explicit OldDebugCalls(llvm::Module &module);
  ~OldDebugCalls();

  size_t lostLocations() const { return lost; }

private:
  struct Swap {
    llvm::Instruction *original;
    llvm::Instruction *standIn;
  };

  llvm::Module &module;
  llvm::Function *original = nullptr;
  llvm::Function *standIn = nullptr;
  llvm::SmallVector<Swap> swaps;
  size_t lost = 0;
};
