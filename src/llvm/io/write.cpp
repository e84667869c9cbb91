// Writes LLVM 16's bitcode in the shape that the transcoder needs.

#include "bridge.h"
#include "debug_info.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace {

// While it lives, named metadata makes the writer number two things at module level: the metadata
// that functions use, as 3.7 does, and the elements of packed `half` data, which 3.7 refers to one
// by one. It has a node for each.
class Anchor {
public:
  Anchor(Module &module, StringRef name) {
    for (GlobalVariable &variable : module.globals())
      if (variable.hasInitializer())
        visit(variable.getInitializer());
    // DXIL's own metadata is most of a reflection module, and holds no `half` data.
    for (NamedMDNode &named : module.named_metadata())
      if (!named.getName().starts_with("dx."))
        for (MDNode *node : named.operands())
          visit(node);
    for (Function &function : module)
      visit(function);
    while (!unvisited.empty())
      for (Metadata *operand : unvisited.pop_back_val()->operands())
        visit(operand);

    list = module.getOrInsertNamedMetadata(name);
    list->addOperand(MDTuple::get(module.getContext(), used.getArrayRef()));
    list->addOperand(MDTuple::get(module.getContext(), halves.getArrayRef()));
  }

  ~Anchor() { list->eraseFromParent(); }

private:
  void visit(Function &function) {
    SmallVector<std::pair<unsigned, MDNode *>> attachments;
    function.getAllMetadata(attachments);
    for (auto [kind, node] : attachments)
      hoist(node);
    for (Instruction &instruction : instructions(function)) {
      for (Value *operand : instruction.operand_values())
        if (auto *constant = dyn_cast<Constant>(operand))
          visit(constant);
        else if (auto *wrapped = dyn_cast<MetadataAsValue>(operand))
          hoist(wrapped->getMetadata());
      attachments.clear();
      instruction.getAllMetadataOtherThanDebugLoc(attachments);
      for (auto [kind, node] : attachments)
        hoist(node);
      // A location is part of its instruction's record; only its operands are nodes.
      if (MDNode *location = instruction.getDebugLoc().getAsMDNode())
        for (Metadata *operand : location->operands())
          hoist(operand);
    }
  }

  void hoist(Metadata *metadata) {
    if (isa_and_nonnull<MDNode, MDString, ConstantAsMetadata>(metadata))
      used.insert(metadata);
    visit(metadata);
  }

  void visit(Metadata *metadata) {
    if (auto *wrapped = dyn_cast_or_null<ConstantAsMetadata>(metadata))
      visit(wrapped->getValue());
    else if (auto *node = dyn_cast_or_null<MDNode>(metadata); node && seen.insert(node).second)
      unvisited.push_back(node);
  }

  void visit(Constant *constant) {
    if (auto *data = dyn_cast<ConstantDataSequential>(constant)) {
      if (data->getElementType()->isHalfTy() && seen.insert(data).second)
        for (unsigned index = 0; index < data->getNumElements(); ++index)
          halves.insert(ConstantAsMetadata::get(data->getElementAsConstant(index)));
    } else if (isa<ConstantAggregate, ConstantExpr>(constant) && seen.insert(constant).second) {
      for (Value *operand : constant->operand_values())
        visit(cast<Constant>(operand));
    }
  }

  NamedMDNode *list;
  SetVector<Metadata *> used;
  SetVector<Metadata *> halves;
  DenseSet<const void *> seen;
  SmallVector<MDNode *> unvisited;
};

} // namespace

extern "C" bool dxilopt_has_opaque_pointers(LLVMModuleRef module) {
#if LLVM_VERSION_MAJOR == 16
  return !unwrap(module)->getContext().supportsTypedPointers();
#else
  return true;
#endif
}

extern "C" size_t dxilopt_write_prepared(LLVMModuleRef handle, Bytes anchorName, Bytes linksName,
                                         Sink bitcode) {
  Module &module = *unwrap(handle);
  CurrentLinks links(module, linksName.text());
  OldDebugCalls calls(module);
  Anchor anchor(module, anchorName.text());
  SmallVector<char, 0> buffer;
  BitcodeWriter writer(buffer);
  writer.writeModule(module);
  writer.writeStrtab();
  bitcode.write({buffer.data(), buffer.size()});
  return calls.lostLocations();
}
