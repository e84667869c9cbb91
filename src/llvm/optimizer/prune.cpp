// Clean-ups that cost little and reason about no value, so that they need no guard.
// Declared for Rust in prune.rs.

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

extern "C" LLVMBasicBlockRef dxilopt_certain_successor(LLVMValueRef value);

namespace {

bool foldBranch(BasicBlock &block) {
  Instruction *end = block.getTerminator();
  BasicBlock *taken = unwrap(dxilopt_certain_successor(wrap(end)));
  if (!taken)
    return false;
  bool isKept = false;
  for (BasicBlock *successor : successors(end))
    if (successor != taken || std::exchange(isKept, true))
      successor->removePredecessor(&block, /*KeepOneInputPHIs=*/true);
  BranchInst *jump = BranchInst::Create(taken, &block);
  jump->copyMetadata(*end, {LLVMContext::MD_loop, LLVMContext::MD_dbg});
  end->eraseFromParent();
  return true;
}

// LLVM's own function would let an `undef` into operations, which DXIL forbids.
bool foldLonePhis(BasicBlock &block) {
  if (!block.getSinglePredecessor() || block.phis().empty())
    return false;
  for (PHINode &phi : make_early_inc_range(block.phis())) {
    Value *only = phi.getIncomingValue(0);
    phi.replaceAllUsesWith(isa<UndefValue>(only) ? Constant::getNullValue(phi.getType()) : only);
    phi.eraseFromParent();
  }
  return true;
}

bool isNeeded(Instruction &instruction) {
  if (auto *call = dyn_cast<CallInst>(&instruction)) {
    // To LLVM an operation might never return.
    Function *callee = call->getCalledFunction();
    return !callee || !call->onlyReadsMemory() || !callee->getName().starts_with("dx.op.");
  }
  return instruction.isTerminator() || instruction.mayHaveSideEffects();
}

} // namespace

extern "C" {

bool dxilopt_remove_dead_branches(LLVMValueRef handle) {
  Function &function = *unwrap<Function>(handle);
  bool changed = false;
  for (BasicBlock &block : function)
    changed |= foldBranch(block);
  changed |= EliminateUnreachableBlocks(function, nullptr, /*KeepOneInputPHIs=*/true);
  for (BasicBlock &block : make_early_inc_range(function)) {
    changed |= foldLonePhis(block);
    changed |= MergeBlockIntoPredecessor(&block);
  }
  return changed;
}

void dxilopt_bypass(LLVMBasicBlockRef block) {
  TryToSimplifyUncondBranchFromEmptyBlock(unwrap(block));
}

void dxilopt_remove_dead_code(LLVMValueRef handle) {
  Function &function = *unwrap<Function>(handle);
  DenseSet<Instruction *> live(function.getInstructionCount());
  SmallVector<Instruction *> pending, dead;
  for (Instruction &instruction : instructions(function))
    if (isNeeded(instruction) && live.insert(&instruction).second)
      pending.push_back(&instruction);
  while (!pending.empty())
    for (Value *operand : pending.pop_back_val()->operand_values())
      if (auto *source = dyn_cast<Instruction>(operand); source && live.insert(source).second)
        pending.push_back(source);

  for (Instruction &instruction : instructions(function))
    if (!live.contains(&instruction))
      dead.push_back(&instruction);
  for (Instruction *instruction : reverse(dead))
    salvageDebugInfo(*instruction);
  for (Instruction *instruction : dead)
    instruction->dropAllReferences();
  for (Instruction *instruction : dead)
    instruction->eraseFromParent();
}

bool dxilopt_is_same_operation(LLVMValueRef left, LLVMValueRef right) {
  auto *first = unwrap<Instruction>(left), *second = unwrap<Instruction>(right);
  return first->isIdenticalTo(second) ||
         (isa<BinaryOperator>(first) && first->isCommutative() &&
          first->isSameOperationAs(second) && first->hasSameSubclassOptionalData(second) &&
          first->getOperand(0) == second->getOperand(1) &&
          first->getOperand(1) == second->getOperand(0));
}

void dxilopt_order_uses(LLVMModuleRef module) {
  for (Function &function : *unwrap(module))
    for (Instruction &instruction : instructions(function))
      for (Use &use : instruction.operands())
        use.set(use.get());
}
}
