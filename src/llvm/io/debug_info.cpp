// Debug info on its way in and out. `src/bitcode/debug_links.rs` describes the links.

#include "debug_info.h"
#include "bridge.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace {

// The operands of a link that are of the given kinds. Text can hold anything, hence the care.
template <class Node> Node *subjectOf(const MDNode *link) {
  return link->getNumOperands() ? dyn_cast_or_null<Node>(link->getOperand(0)) : nullptr;
}

Metadata *targetOf(const MDNode *link) {
  return link->getNumOperands() > 1 ? link->getOperand(1).get() : nullptr;
}

template <class Global> Global *globalOf(const MDNode *link) {
  auto *constant = dyn_cast_or_null<ConstantAsMetadata>(targetOf(link));
  return constant ? dyn_cast<Global>(constant->getValue()) : nullptr;
}

ArrayRef<MDOperand> elementsOf(Metadata *list) {
  auto *tuple = dyn_cast_or_null<MDTuple>(list);
  return tuple ? ArrayRef(tuple->op_begin(), tuple->op_end()) : ArrayRef<MDOperand>();
}

SmallVector<DICompileUnit *> unitsOf(Module &module) {
  SmallVector<DICompileUnit *> units;
  if (NamedMDNode *list = module.getNamedMetadata("llvm.dbg.cu"))
    for (MDNode *node : list->operands())
      if (auto *unit = dyn_cast<DICompileUnit>(node))
        units.push_back(unit);
  return units;
}

DIGlobalVariableExpression *withEmptyExpression(DIGlobalVariable *variable) {
  LLVMContext &context = variable->getContext();
  return DIGlobalVariableExpression::get(context, variable, DIExpression::get(context, {}));
}

void follow(const MDNode *link) {
  if (auto *unit = subjectOf<DICompileUnit>(link)) {
    for (Metadata *element : elementsOf(targetOf(link)))
      if (auto *subprogram = dyn_cast_or_null<DISubprogram>(element))
        if (subprogram->isDistinct() && !subprogram->getRawUnit())
          subprogram->replaceUnit(unit);
  } else if (auto *subprogram = subjectOf<DISubprogram>(link)) {
    auto *function = globalOf<Function>(link);
    if (function && !function->empty() && !function->hasMetadata(LLVMContext::MD_dbg))
      function->setSubprogram(subprogram);
  } else if (auto *variable = subjectOf<DIGlobalVariable>(link)) {
    auto *global = globalOf<GlobalVariable>(link);
    if (global && !global->hasMetadata(LLVMContext::MD_dbg))
      global->addDebugInfo(withEmptyExpression(variable));
  }
}

void wrapBareGlobals(DICompileUnit &unit) {
  ArrayRef<MDOperand> listed = elementsOf(unit.getRawGlobalVariables());
  SmallVector<Metadata *> globals(listed.begin(), listed.end());
  for (Metadata *&global : globals)
    if (auto *variable = dyn_cast_or_null<DIGlobalVariable>(global))
      global = withEmptyExpression(variable);
  if (!equal(listed, globals))
    unit.replaceGlobalVariables(MDTuple::get(unit.getContext(), globals));
}

// Null if the call holds anything but a well-formed expression, which the verifier lets pass.
DIExpression *expressionOf(const DbgVariableIntrinsic &call) {
  auto *expression = dyn_cast<DIExpression>(call.getRawExpression());
  return expression && expression->isValid() ? expression : nullptr;
}

bool isExpressible(const DbgVariableIntrinsic &call) {
  DIExpression *expression = expressionOf(call);
  return expression && !call.hasArgList() && all_of(expression->expr_ops(), [](auto operation) {
           return is_contained<uint64_t>(
               {dwarf::DW_OP_deref, dwarf::DW_OP_plus_uconst, dwarf::DW_OP_LLVM_fragment},
               operation.getOp());
         });
}

// The call's location, variable and expression; or, for the same part of the variable, no location.
SmallVector<Value *, 4> expressibleArguments(DbgVariableIntrinsic &call) {
  if (isExpressible(call))
    return SmallVector<Value *, 4>(call.args());
  LLVMContext &context = call.getContext();
  SmallVector<uint64_t, 3> part;
  DIExpression *expression = expressionOf(call);
  if (auto fragment = expression ? expression->getFragmentInfo() : std::nullopt)
    part = {dwarf::DW_OP_LLVM_fragment, fragment->OffsetInBits, fragment->SizeInBits};
  auto *nowhere = ConstantAsMetadata::get(UndefValue::get(Type::getInt32Ty(context)));
  return {MetadataAsValue::get(context, nowhere), call.getArgOperand(1),
          MetadataAsValue::get(context, DIExpression::get(context, part))};
}

} // namespace

CurrentLinks::CurrentLinks(Module &module, StringRef name) {
  SmallVector<DICompileUnit *> units = unitsOf(module);
  if (units.empty())
    return;
  links = module.getOrInsertNamedMetadata(name);
  original.append(links->op_begin(), links->op_end());
  LLVMContext &context = module.getContext();
  auto link = [&](Metadata *subject, Metadata *target) {
    links->addOperand(MDTuple::get(context, {subject, target}));
  };

  DenseMap<Metadata *, SetVector<Metadata *>> subprograms;
  for (MDNode *old : original)
    if (auto *unit = subjectOf<DICompileUnit>(old))
      for (Metadata *subprogram : elementsOf(targetOf(old)))
        subprograms[unit].insert(subprogram);
  for (GlobalObject &global : module.global_objects()) {
    SmallVector<MDNode *, 1> attachments;
    global.getMetadata(LLVMContext::MD_dbg, attachments);
    for (MDNode *attachment : attachments) {
      link(attachment, ConstantAsMetadata::get(&global));
      if (auto *subprogram = dyn_cast<DISubprogram>(attachment))
        subprograms[subprogram->getRawUnit()].insert(subprogram);
    }
  }
  for (DICompileUnit *unit : units)
    link(unit, MDTuple::get(context, subprograms[unit].getArrayRef()));
}

CurrentLinks::~CurrentLinks() {
  if (!links)
    return;
  links->clearOperands();
  for (MDNode *link : original)
    links->addOperand(link);
  if (original.empty())
    links->eraseFromParent();
}

OldDebugCalls::OldDebugCalls(Module &module) : module(module) {
  constexpr StringLiteral name = "llvm.dbg.value";
  original = module.getFunction(name);
  if (!original && !module.getFunction("llvm.dbg.declare"))
    return;
  LLVMContext &context = module.getContext();
  Constant *offset = ConstantInt::get(Type::getInt64Ty(context), 0);
  if (original) {
    Type *metadata = Type::getMetadataTy(context);
    auto *type = FunctionType::get(Type::getVoidTy(context),
                                   {metadata, offset->getType(), metadata, metadata}, false);
    standIn = Function::Create(type, GlobalValue::ExternalLinkage, name);
    standIn->setAttributes(original->getAttributes());
    auto next = std::next(original->getIterator());
    original->removeFromParent();
    module.getFunctionList().insert(next, standIn);
  }

  for (Function &function : module)
    for (Instruction &instruction : make_early_inc_range(instructions(function))) {
      auto *call = dyn_cast<DbgVariableIntrinsic>(&instruction);
      if (!call)
        continue;
      lost += !isExpressible(*call);
      SmallVector<Value *, 4> arguments = expressibleArguments(*call);
      Function *callee = call->getCalledFunction();
      if (callee == original) {
        callee = standIn;
        arguments.insert(arguments.begin() + 1, offset);
      }
      CallInst *replacement = CallInst::Create(callee, arguments);
      replacement->setTailCallKind(call->getTailCallKind());
      replacement->setAttributes(call->getAttributes());
      replacement->copyMetadata(*call);
      replacement->insertAfter(call);
      call->removeFromParent();
      swaps.push_back({call, replacement});
    }
}

OldDebugCalls::~OldDebugCalls() {
  for (Swap swap : swaps) {
    swap.original->insertAfter(swap.standIn);
    swap.standIn->eraseFromParent();
  }
  if (standIn)
    module.getFunctionList().insert(module.getFunctionList().erase(standIn), original);
}

// LLVM's bitcode reader does this itself, but its assembly parser does not.
extern "C" void dxilopt_follow_debug_links(LLVMModuleRef handle, Bytes linksName) {
  Module &module = *unwrap(handle);
  if (NamedMDNode *links = module.getNamedMetadata(linksName.text()))
    for_each(links->operands(), follow);
  for (DICompileUnit *unit : unitsOf(module))
    wrapBareGlobals(*unit);
}

extern "C" void dxilopt_strip_debug_info(LLVMModuleRef handle, Bytes linksName) {
  Module &module = *unwrap(handle);
  StripDebugInfo(module);
  for (Function &function : make_early_inc_range(module))
    if (function.getName().starts_with("llvm.dbg.") && function.use_empty())
      function.eraseFromParent();

  SmallVector<Module::ModuleFlagEntry> flags;
  module.getModuleFlagsMetadata(flags);
  for (NamedMDNode &named : make_early_inc_range(module.named_metadata())) {
    StringRef name = named.getName();
    if (name.starts_with("dx.source.") || name == "dx.binding.table" || name == linksName.text() ||
        name == "llvm.module.flags")
      named.eraseFromParent();
  }
  for (const Module::ModuleFlagEntry &flag : flags)
    if (StringRef key = flag.Key->getString();
        key != "Dwarf Version" && key != "Debug Info Version")
      module.addModuleFlag(flag.Behavior, key, flag.Val);
}
