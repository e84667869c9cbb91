// What instrumenting needs and LLVM's C API lacks. Declared for Rust in instrument.rs.

#include "llvm-c/Core.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace {

// An annotation, since LLVM's own passes hand those on to what replaces an instruction.
MDNode *addedMark(LLVMContext &context) {
  return MDNode::get(context, MDString::get(context, "dxil-opt.added"));
}

} // namespace

extern "C" {

void dxilopt_mark_what_is_built(LLVMBuilderRef builder) {
  LLVMContext &context = unwrap(builder)->getContext();
  Instruction *model = new UnreachableInst(context);
  model->setMetadata(LLVMContext::MD_annotation, addedMark(context));
  unwrap(builder)->CollectMetadataToCopy(model, {LLVMContext::MD_annotation});
  model->deleteValue();
}

bool dxilopt_is_added(LLVMValueRef value) {
  auto *instruction = dyn_cast<Instruction>(unwrap(value));
  MDNode *mark = instruction ? instruction->getMetadata(LLVMContext::MD_annotation) : nullptr;
  return mark && mark == addedMark(instruction->getContext());
}

void dxilopt_mark(LLVMValueRef value) {
  if (auto *instruction = dyn_cast<Instruction>(unwrap(value)))
    instruction->setMetadata(LLVMContext::MD_annotation, addedMark(instruction->getContext()));
}

void dxilopt_unmark(LLVMValueRef value) {
  if (dxilopt_is_added(value))
    unwrap<Instruction>(value)->setMetadata(LLVMContext::MD_annotation, nullptr);
}

LLVMValueRef dxilopt_insertion_point(LLVMBuilderRef builder) {
  BasicBlock *block = unwrap(builder)->GetInsertBlock();
  BasicBlock::iterator point = unwrap(builder)->GetInsertPoint();
  return block && point != block->end() ? wrap(&*point) : nullptr;
}

void dxilopt_move_after(LLVMValueRef instruction, LLVMValueRef previous) {
  unwrap<Instruction>(instruction)->moveAfter(unwrap<Instruction>(previous));
}

// Variables that are not only loaded and stored stay. The new phis are marked as added.
void dxilopt_promote(LLVMValueRef function, const LLVMValueRef *variables, size_t count) {
  Function &body = *unwrap<Function>(function);
  SmallVector<AllocaInst *> allocas;
  for (size_t index = 0; index < count; ++index) {
    auto *variable = dyn_cast<AllocaInst>(unwrap(variables[index]));
    if (variable && variable->getFunction() == &body && isAllocaPromotable(variable))
      allocas.push_back(variable);
  }
  SmallPtrSet<PHINode *, 32> old;
  for (BasicBlock &block : body)
    for (PHINode &phi : block.phis())
      old.insert(&phi);
  DominatorTree tree(body);
  PromoteMemToReg(allocas, tree);
  for (BasicBlock &block : body)
    for (PHINode &phi : block.phis())
      if (!old.count(&phi)) {
        phi.setName("");
        phi.setMetadata(LLVMContext::MD_annotation, addedMark(body.getContext()));
      }
}

struct DxiloptFrame {
  const char *file;
  size_t file_length;
  const char *function;
  size_t function_length;
  unsigned line;
  unsigned column;
};

// The instruction's own location for depth 0, and then those of the calls that were inlined.
bool dxilopt_source_frame(LLVMValueRef value, unsigned depth, DxiloptFrame *frame) {
  auto *instruction = dyn_cast<Instruction>(unwrap(value));
  const DILocation *location = instruction ? instruction->getDebugLoc().get() : nullptr;
  for (; location && depth > 0; --depth)
    location = location->getInlinedAt();
  if (!location)
    return false;
  StringRef file = location->getFilename();
  DISubprogram *program = location->getScope()->getSubprogram();
  StringRef function = program ? program->getName() : "";
  *frame = {file.data(),     file.size(),         function.data(),
            function.size(), location->getLine(), location->getColumn()};
  return true;
}
}
