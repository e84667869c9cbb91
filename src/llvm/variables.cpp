// What debug info says of the source's variables. Declared for Rust in variables.rs.

#include "llvm-c/Core.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace {

// Damaged debug info may run in a circle.
constexpr unsigned MaxDepth = 64;

const DIType *withoutAliases(const DIType *type) {
  for (unsigned depth = 0; depth < MaxDepth && isa_and_nonnull<DIDerivedType>(type); ++depth)
    type = cast<DIDerivedType>(type)->getBaseType();
  return type;
}

// Each of these steps from `whole` to its part at the bit `offset`, and adds that to `name`.
const DIType *enterArray(const DICompositeType &whole, uint64_t &offset, std::string &name) {
  uint64_t stride = whole.getSizeInBits();
  for (const DINode *node : whole.getElements()) {
    auto *range = dyn_cast_or_null<DISubrange>(node);
    auto *count = range ? range->getCount().dyn_cast<ConstantInt *>() : nullptr;
    uint64_t length = count ? count->getLimitedValue() : 0;
    if (length == 0 || stride < length)
      return nullptr;
    // The last element of an array may lack its padding.
    stride = divideCeil(stride, length);
    name += "[" + std::to_string(offset / stride) + "]";
    offset %= stride;
  }
  return whole.getBaseType();
}

const DIType *enterRecord(const DICompositeType &whole, uint64_t &offset, std::string &name) {
  for (const DINode *node : whole.getElements()) {
    auto *member = dyn_cast_or_null<DIDerivedType>(node);
    const DIType *type = withoutAliases(member);
    if (!type || member->isStaticMember() || offset < member->getOffsetInBits() ||
        offset - member->getOffsetInBits() >= type->getSizeInBits())
      continue;
    if (!member->getName().empty())
      name += "." + member->getName().str();
    offset -= member->getOffsetInBits();
    return type;
  }
  return nullptr;
}

} // namespace

extern "C" {

// The value or the memory that `note` describes, or null. `name` is the caller's to free.
LLVMValueRef dxilopt_described_variable(LLVMValueRef note, char **name, bool *is_unsigned) {
  auto *call = dyn_cast<DbgVariableIntrinsic>(unwrap(note));
  auto *place = call ? dyn_cast_or_null<ValueAsMetadata>(call->getRawLocation()) : nullptr;
  auto *variable = place ? dyn_cast_or_null<DILocalVariable>(call->getRawVariable()) : nullptr;
  auto *expression = variable ? dyn_cast_or_null<DIExpression>(call->getRawExpression()) : nullptr;
  if (!expression)
    return nullptr;
  auto fragment = expression->getFragmentInfo();
  uint64_t offset = fragment ? fragment->OffsetInBits : 0;
  std::string path;
  const DIType *type = withoutAliases(variable->getType());
  for (unsigned depth = 0; depth < MaxDepth && isa_and_nonnull<DICompositeType>(type); ++depth) {
    auto &whole = *cast<DICompositeType>(type);
    auto enter = whole.getTag() == dwarf::DW_TAG_array_type ? enterArray : enterRecord;
    type = withoutAliases(enter(whole, offset, path));
  }
  // Memory holds many parts.
  if (place->getValue()->getType()->isPointerTy())
    path.clear();
  auto *scalar = dyn_cast_or_null<DIBasicType>(type);
  *is_unsigned = scalar && scalar->getEncoding() == dwarf::DW_ATE_unsigned;
  *name = LLVMCreateMessage((variable->getName() + path).str().c_str());
  return wrap(place->getValue());
}

bool dxilopt_has_no_signed_wrap(LLVMValueRef value) {
  auto *operation = dyn_cast<OverflowingBinaryOperator>(unwrap(value));
  return operation && operation->hasNoSignedWrap() && !operation->hasNoUnsignedWrap();
}
}
