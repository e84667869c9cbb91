// A digest of what a shader does, which is the same with and without its debug info, its
// reflection and its names, and in any context.

#include "bridge.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace {

// Each thing is numbered when it is first met, and described later, so nothing recurses.
class Digest {
public:
  explicit Digest(Module &module) {
    module.getMDKindNames(kinds);
    for (Function &function : module)
      if (!function.isDeclaration())
        for (Instruction &instruction : instructions(function))
          if (!isa<DbgInfoIntrinsic>(instruction))
            describe(instruction);
    for (StringRef name : {"dx.shaderModel", "dx.entryPoints"})
      if (NamedMDNode *named = module.getNamedMetadata(name))
        for (MDNode *node : named->operands())
          meet<Metadata>(nodes, node);
    // The lists grow on the way, but only with things of their own kind or a later one.
    for (size_t index = 0; index < nodes.size(); ++index)
      describe(*nodes[index]);
    for (size_t index = 0; index < values.size(); ++index)
      describeValue(*values[index]);
    for (size_t index = 0; index < types.size(); ++index)
      describe(*types[index]);
  }

  hash_code code = 0;

private:
  template <class... Facts> void add(const Facts &...facts) { code = hash_combine(code, facts...); }

  template <class Thing> void meet(std::vector<Thing *> &list, Thing *thing) {
    auto [entry, isNew] = numbers.try_emplace(thing, numbers.size());
    if (isNew && thing)
      list.push_back(thing);
    add(entry->second);
  }

  void describe(Instruction &instruction) {
    meet<Value>(values, &instruction);
    meet<Value>(values, instruction.getParent());
    add(instruction.getOpcode(), instruction.getRawSubclassOptionalData());
    for (Value *operand : instruction.operand_values())
      meet(values, operand);
    if (auto *comparison = dyn_cast<CmpInst>(&instruction))
      add(comparison->getPredicate());
    else if (auto *atomic = dyn_cast<AtomicRMWInst>(&instruction))
      add(atomic->getOperation());
    else if (auto *extract = dyn_cast<ExtractValueInst>(&instruction))
      add(extract->getIndices());
    else if (auto *insert = dyn_cast<InsertValueInst>(&instruction))
      add(insert->getIndices());
    else if (auto *shuffle = dyn_cast<ShuffleVectorInst>(&instruction))
      add(shuffle->getShuffleMask());
    else if (auto *phi = dyn_cast<PHINode>(&instruction))
      for (BasicBlock *block : phi->blocks())
        meet<Value>(values, block);

    SmallVector<std::pair<unsigned, MDNode *>> attachments;
    instruction.getAllMetadataOtherThanDebugLoc(attachments);
    for (StringRef hint : {"dx.precise", "dx.nonuniform", "dx.controlflow.hints"})
      add(any_of(attachments, [&](auto attachment) { return kinds[attachment.first] == hint; }));
  }

  void describe(Metadata &metadata) {
    if (auto *text = dyn_cast<MDString>(&metadata))
      return add(text->getString());
    if (auto *wrapped = dyn_cast<ValueAsMetadata>(&metadata))
      return meet(values, wrapped->getValue());
    auto *node = dyn_cast<MDNode>(&metadata);
    for (unsigned index = 0; node && index < node->getNumOperands(); ++index) {
      auto *wrapped = dyn_cast_or_null<ValueAsMetadata>(node->getOperand(index));
      // The symbol of a resource or an entry point, and the name after it, are reflection.
      if (wrapped && wrapped->getType()->isPointerTy())
        ++index;
      else
        meet(nodes, node->getOperand(index).get());
    }
  }

  void describeValue(Value &value) {
    add(value.getValueID());
    meet(types, value.getType());
    if (auto *integer = dyn_cast<ConstantInt>(&value))
      add(integer->getValue());
    else if (auto *number = dyn_cast<ConstantFP>(&value))
      add(number->getValueAPF().bitcastToAPInt());
    else if (auto *data = dyn_cast<ConstantDataSequential>(&value))
      add(data->getRawDataValues());
    else if (auto *argument = dyn_cast<Argument>(&value))
      add(argument->getArgNo());
    else if (auto *constant = dyn_cast<Constant>(&value); constant && !isa<Function>(constant))
      for (Value *operand : constant->operand_values())
        meet(values, operand);
  }

  void describe(Type &type) {
    add(type.getTypeID(), type.getPrimitiveSizeInBits().getKnownMinValue(),
        type.isArrayTy() ? type.getArrayNumElements() : 0);
    for (Type *part : type.subtypes())
      meet(types, part);
  }

  SmallVector<StringRef> kinds;
  DenseMap<const void *, size_t> numbers;
  std::vector<Metadata *> nodes;
  std::vector<Value *> values;
  std::vector<Type *> types;
};

} // namespace

extern "C" size_t dxilopt_code_digest(LLVMModuleRef module) { return Digest(*unwrap(module)).code; }

extern "C" void dxilopt_release_type_names(LLVMModuleRef module) {
  for (StructType *type : unwrap(module)->getIdentifiedStructTypes())
    type->setName("");
}
