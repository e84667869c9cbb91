// Queries and edits that LLVM's C API lacks. Declared for Rust in rewrite.rs.

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace {

// `contract` changes nothing in LLVM's passes and DXIL lacks it, so it marks what was `fast`.
FastMathFlags tamed() {
  FastMathFlags flags;
  flags.setNoSignedZeros();
  flags.setAllowContract();
  return flags;
}

// DXIL's loop node holds itself and at most one of three unrolling hints.
MDNode *loopNodeForDxil(MDNode *loop) {
  auto isKnownHint = [](const MDOperand &operand) {
    auto *hint = dyn_cast_or_null<MDTuple>(operand.get());
    auto *name = hint && hint->getNumOperands()
                     ? dyn_cast_or_null<MDString>(hint->getOperand(0).get())
                     : nullptr;
    StringRef text = name ? name->getString() : "";
    return text.consume_front("llvm.loop.unroll.") &&
           (text == "full" || text == "disable" || text == "count");
  };
  auto hint = find_if(loop->operands(), isKnownHint);
  bool hasHint = hint != loop->op_end();
  if (loop->getNumOperands() == 1u + hasHint)
    return loop;
  if (!hasHint)
    return nullptr;
  MDNode *node = MDNode::getDistinct(loop->getContext(), {nullptr, hint->get()});
  node->replaceOperandWith(0, node);
  return node;
}

Constant *withoutPoison(Constant *constant) {
  if (isa<PoisonValue>(constant))
    return UndefValue::get(constant->getType());
  if (!isa<ConstantVector>(constant))
    return constant;
  SmallVector<Constant *> elements;
  for (Value *element : constant->operand_values())
    elements.push_back(withoutPoison(cast<Constant>(element)));
  return ConstantVector::get(elements);
}

} // namespace

extern "C" {

void dxilopt_tame_fast_math(LLVMModuleRef module) {
  for (Function &function : *unwrap(module))
    for (Instruction &instruction : instructions(function))
      if (isa<FPMathOperator>(instruction) && instruction.isFast())
        instruction.copyFastMathFlags(tamed());
}

void dxilopt_restore_fast_math(LLVMModuleRef module) {
  for (Function &function : *unwrap(module))
    for (Instruction &instruction : instructions(function))
      if (!isa<FPMathOperator>(instruction))
        continue;
      else if (!isa<BinaryOperator, FCmpInst>(instruction))
        instruction.copyFastMathFlags(FastMathFlags());
      else if (instruction.hasAllowContract())
        instruction.setFast(true);
}

bool dxilopt_is_fast(LLVMValueRef value) {
  auto *operation = dyn_cast<FPMathOperator>(unwrap(value));
  return operation && operation->hasAllowContract();
}

void dxilopt_set_fast(LLVMValueRef value, bool isFast) {
  auto *instruction = dyn_cast<Instruction>(unwrap(value));
  if (instruction && isa<FPMathOperator>(instruction))
    instruction->copyFastMathFlags(isFast ? tamed() : FastMathFlags());
}

void dxilopt_drop_foreign_attachments(LLVMModuleRef handle) {
  Module &module = *unwrap(handle);
  SmallVector<StringRef> names;
  module.getMDKindNames(names);
  SmallVector<unsigned> known = {LLVMContext::MD_tbaa, LLVMContext::MD_range, LLVMContext::MD_loop,
                                 LLVMContext::MD_noalias, LLVMContext::MD_alias_scope};
  for (unsigned kind = 0; kind < names.size(); ++kind)
    if (names[kind].starts_with("dx"))
      known.push_back(kind);
  DenseMap<MDNode *, MDNode *> loops;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function)) {
      if (!instruction.hasMetadataOtherThanDebugLoc())
        continue;
      instruction.dropUnknownNonDebugMetadata(known);
      if (MDNode *loop = instruction.getMetadata(LLVMContext::MD_loop)) {
        auto [entry, isNew] = loops.try_emplace(loop);
        if (isNew)
          entry->second = loopNodeForDxil(loop);
        instruction.setMetadata(LLVMContext::MD_loop, entry->second);
      }
    }
}

LLVMValueRef dxilopt_simplify(LLVMValueRef value, bool constantsOnly) {
  auto *instruction = unwrap<Instruction>(value);
  const DataLayout &layout = instruction->getModule()->getDataLayout();
  Value *simpler = constantsOnly ? ConstantFoldInstruction(instruction, layout)
                                 : simplifyInstruction(instruction, {layout, instruction});
  return simpler == instruction ? nullptr : wrap(simpler);
}

void dxilopt_replace(LLVMValueRef value, LLVMValueRef handle) {
  auto *instruction = unwrap<Instruction>(value);
  Value *replacement = unwrap(handle);
  if (isa<Instruction>(replacement) && !replacement->hasName())
    replacement->takeName(instruction);
  instruction->replaceAllUsesWith(replacement);
  instruction->eraseFromParent();
}

LLVMValueRef dxilopt_build_copy(LLVMBuilderRef builder, LLVMValueRef value) {
  auto *expression = dyn_cast<ConstantExpr>(unwrap(value));
  Instruction *copy =
      expression ? expression->getAsInstruction() : unwrap<Instruction>(value)->clone();
  return wrap(unwrap(builder)->Insert(copy));
}

// `blocks` has room for all of the function's. Returns how many are reachable.
size_t dxilopt_reverse_post_order(LLVMValueRef function, LLVMBasicBlockRef *blocks) {
  size_t count = 0;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(unwrap<Function>(function)))
    blocks[count++] = wrap(block);
  return count;
}

void dxilopt_widen_switch(LLVMValueRef instruction, LLVMValueRef condition) {
  auto *choice = unwrap<SwitchInst>(instruction);
  choice->setCondition(unwrap(condition));
  auto *type = cast<IntegerType>(choice->getCondition()->getType());
  for (auto &label : choice->cases())
    label.setValue(ConstantInt::get(type, label.getCaseValue()->getZExtValue()));
}

void dxilopt_default_to_last_case(LLVMValueRef instruction) {
  auto *choice = unwrap<SwitchInst>(instruction);
  if (choice->getNumCases() == 0)
    return;
  auto last = std::prev(choice->case_end());
  choice->getDefaultDest()->removePredecessor(choice->getParent(), /*KeepOneInputPHIs=*/true);
  choice->setDefaultDest(last->getCaseSuccessor());
  choice->removeCase(last);
}

LLVMValueRef dxilopt_integer_constant(LLVMTypeRef type, uint64_t value) {
  APInt bits = APInt(64, value).sextOrTrunc(unwrap(type)->getScalarSizeInBits());
  return wrap(ConstantInt::get(unwrap(type), bits));
}

// One bit each for `nsw`, `nuw` and `exact`.
uint8_t dxilopt_take_promises(LLVMValueRef value) {
  auto *operation = dyn_cast<BinaryOperator>(unwrap(value));
  if (!operation || isa<FPMathOperator>(operation))
    return 0;
  uint8_t promises = isa<OverflowingBinaryOperator>(operation)
                         ? operation->hasNoSignedWrap() | operation->hasNoUnsignedWrap() << 1
                         : (isa<PossiblyExactOperator>(operation) && operation->isExact()) << 2;
  operation->dropPoisonGeneratingFlags();
  return promises;
}

void dxilopt_set_promises(LLVMValueRef value, uint8_t promises) {
  auto *operation = dyn_cast<BinaryOperator>(unwrap(value));
  if (operation && isa<OverflowingBinaryOperator>(operation)) {
    operation->setHasNoSignedWrap(promises & 1);
    operation->setHasNoUnsignedWrap(promises & 2);
  } else if (operation && isa<PossiblyExactOperator>(operation)) {
    operation->setIsExact(promises & 4);
  }
}

bool dxilopt_is_below(LLVMValueRef value, uint64_t limit, LLVMValueRef user) {
  const DataLayout &layout = unwrap<Instruction>(user)->getModule()->getDataLayout();
  return unwrap(value)->getType()->isIntOrIntVectorTy() &&
         computeKnownBits(unwrap(value), layout).getMaxValue().ult(limit);
}

LLVMBasicBlockRef dxilopt_certain_successor(LLVMValueRef value) {
  if (auto *branch = dyn_cast<BranchInst>(unwrap(value)); branch && branch->isConditional())
    if (auto *condition = dyn_cast<ConstantInt>(branch->getCondition()))
      return wrap(branch->getSuccessor(condition->isZero()));
  if (auto *choice = dyn_cast<SwitchInst>(unwrap(value)))
    if (auto *condition = dyn_cast<ConstantInt>(choice->getCondition()))
      return wrap(choice->findCaseValue(condition)->getCaseSuccessor());
  return nullptr;
}

LLVMValueRef dxilopt_without_poison(LLVMValueRef constant) {
  return wrap(withoutPoison(unwrap<Constant>(constant)));
}
}
