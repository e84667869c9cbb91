// What LLVM's C API cannot do to values, types and metadata. Declared for Rust in shim.rs.

#include "llvm-c/Core.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"

using namespace llvm;

extern "C" {

void dxilopt_erase_named_metadata(LLVMModuleRef module, const char *name, size_t length) {
  if (NamedMDNode *node = unwrap(module)->getNamedMetadata(StringRef(name, length)))
    node->eraseFromParent();
}

void dxilopt_clear_named_metadata(LLVMModuleRef module, const char *name, size_t length) {
  if (NamedMDNode *node = unwrap(module)->getNamedMetadata(StringRef(name, length)))
    node->clearOperands();
}

// An index one past the end appends.
void dxilopt_set_named_operand(LLVMModuleRef module, const char *name, size_t length,
                               unsigned index, LLVMMetadataRef operand) {
  NamedMDNode *node = unwrap(module)->getOrInsertNamedMetadata(StringRef(name, length));
  if (index < node->getNumOperands())
    node->setOperand(index, unwrap<MDNode>(operand));
  else
    node->addOperand(unwrap<MDNode>(operand));
}

LLVMMetadataRef dxilopt_named_operand(LLVMModuleRef module, const char *name, size_t length,
                                      unsigned index) {
  NamedMDNode *node = unwrap(module)->getNamedMetadata(StringRef(name, length));
  return node && index < node->getNumOperands() ? wrap(node->getOperand(index)) : nullptr;
}

bool dxilopt_involves_16_or_64_bits(LLVMValueRef handle) {
  auto has = [](const Value *value) {
    Type *type = value->getType();
    return type->isHalfTy() || type->isDoubleTy() ||
           (type->isIntegerTy() && is_contained({16u, 64u}, type->getIntegerBitWidth()));
  };
  auto *user = dyn_cast<User>(unwrap(handle));
  return has(unwrap(handle)) || (user && any_of(user->operand_values(), has));
}

// Negative for anything but a tuple.
int dxilopt_tuple_length(LLVMMetadataRef metadata) {
  auto *tuple = dyn_cast<MDTuple>(unwrap(metadata));
  return tuple ? static_cast<int>(tuple->getNumOperands()) : -1;
}

LLVMMetadataRef dxilopt_tuple_operand(LLVMMetadataRef tuple, unsigned index) {
  return wrap(unwrap<MDTuple>(tuple)->getOperand(index).get());
}

LLVMValueRef dxilopt_metadata_value(LLVMMetadataRef metadata) {
  auto *value = dyn_cast<ValueAsMetadata>(unwrap(metadata));
  return value ? wrap(value->getValue()) : nullptr;
}

const char *dxilopt_metadata_string(LLVMMetadataRef metadata, size_t *length) {
  auto *string = dyn_cast<MDString>(unwrap(metadata));
  if (!string)
    return nullptr;
  *length = string->getLength();
  return string->getString().data();
}

LLVMTypeRef dxilopt_pointee(LLVMTypeRef type) {
#if LLVM_VERSION_MAJOR < 17
  auto *pointer = dyn_cast<PointerType>(unwrap(type));
  if (pointer && !pointer->isOpaque())
    return wrap(pointer->getNonOpaquePointerElementType());
#endif
  return nullptr;
}

struct DxiloptTargetType {
  const char *name;
  size_t name_length;
  Type *const *types;
  size_t type_count;
  const unsigned *integers;
  size_t integer_count;
};

bool dxilopt_target_type(LLVMTypeRef type, DxiloptTargetType *parts) {
  auto *target = dyn_cast<TargetExtType>(unwrap(type));
  if (target)
    *parts = {target->getName().data(),     target->getName().size(),
              target->type_params().data(), target->type_params().size(),
              target->int_params().data(),  target->int_params().size()};
  return target != nullptr;
}

// The C API's memory attribute has a different encoding in each LLVM.
void dxilopt_set_effects(LLVMValueRef declaration, bool reads, bool writes, bool duplicable) {
  Function *function = unwrap<Function>(declaration);
  function->setDoesNotThrow();
  if (!duplicable)
    function->addFnAttr(Attribute::NoDuplicate);
  if (!writes && reads)
    function->setOnlyReadsMemory();
  if (!writes && !reads)
    function->setDoesNotAccessMemory();
}

// From LLVM 22 these are no operands.
LLVMValueRef dxilopt_case_value(LLVMValueRef instruction, unsigned index) {
  return wrap((unwrap<SwitchInst>(instruction)->case_begin() + index)->getCaseValue());
}

// Stores each block's immediate post-dominator, in order: null where paths never meet again.
void dxilopt_post_dominators(LLVMValueRef function, LLVMBasicBlockRef *parents) {
  Function &body = *unwrap<Function>(function);
  PostDominatorTree tree(body);
  for (BasicBlock &block : body) {
    DomTreeNode *node = tree.getNode(&block);
    *parents++ = node && node->getIDom() ? wrap(node->getIDom()->getBlock()) : nullptr;
  }
}

// One tracker numbers the module once, where LLVMPrintValueToString does so for each value.
void dxilopt_print_values(LLVMModuleRef module, const LLVMValueRef *values, size_t count,
                          char **texts) {
  ModuleSlotTracker slots(unwrap(module));
  for (size_t index = 0; index < count; ++index) {
    std::string text;
    raw_string_ostream stream(text);
    Value *value = unwrap(values[index]);
    if (isa<Instruction>(value))
      value->print(stream, slots);
    else
      value->printAsOperand(stream, /*PrintType=*/true, slots);
    texts[index] = LLVMCreateMessage(stream.str().c_str());
  }
}

// Takes an instruction or a global out of its module. False if it was out already.
bool dxilopt_detach(LLVMValueRef raw) {
  Value *value = unwrap(raw);
  if (auto *instruction = dyn_cast<Instruction>(value)) {
    if (!instruction->getParent())
      return false;
    instruction->removeFromParent();
    instruction->dropAllReferences();
  } else if (!cast<GlobalValue>(value)->getParent()) {
    return false;
  } else if (auto *function = dyn_cast<Function>(value)) {
    function->removeFromParent();
    for (BasicBlock &block : *function)
      block.dropAllReferences();
  } else {
    cast<GlobalVariable>(value)->removeFromParent();
    cast<GlobalVariable>(value)->setInitializer(nullptr);
  }
  if (value->isUsedByMetadata())
    ValueAsMetadata::handleDeletion(value);
  return true;
}

// Frees what is still detached. False if something used it, which then has undef instead.
bool dxilopt_free_detached(LLVMValueRef raw) {
  Value *value = unwrap(raw);
  auto *global = dyn_cast<GlobalValue>(value);
  if (global ? global->getParent() != nullptr : cast<Instruction>(value)->getParent() != nullptr)
    return true;
  if (global)
    global->removeDeadConstantUsers();
  bool isUnused = value->use_empty();
  if (!isUnused)
    value->replaceAllUsesWith(UndefValue::get(value->getType()));
  if (!global)
    value->deleteValue();
  else if (auto *function = dyn_cast<Function>(global))
    delete function;
  else
    delete cast<GlobalVariable>(global);
  return isUnused;
}

const char *dxilopt_attachment_name(LLVMModuleRef module, unsigned kind, size_t *length) {
  SmallVector<StringRef, 64> names;
  unwrap(module)->getMDKindNames(names);
  StringRef name = kind < names.size() ? names[kind] : StringRef();
  *length = name.size();
  return name.data();
}

LLVMBasicBlockRef dxilopt_split_block(LLVMValueRef before, const char *name, size_t length) {
  Instruction *instruction = unwrap<Instruction>(before);
  return wrap(instruction->getParent()->splitBasicBlock(instruction, StringRef(name, length)));
}
}
