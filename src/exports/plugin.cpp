// The pass manager's side of the opt plugin, which LLVM's C API does not reach.

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

// Defined in plugin.rs.
extern "C" bool dxil_opt_plugin_has_pass(const char *Text, size_t Length);
extern "C" bool dxil_opt_plugin_run(const char *Text, size_t Length, LLVMModuleRef M);

namespace {

class Diagnostic : public DiagnosticInfo {
public:
  Diagnostic(StringRef Message, DiagnosticSeverity Severity)
      : DiagnosticInfo(kind(), Severity), Message(Message) {}

  void print(DiagnosticPrinter &Printer) const override { Printer << Message; }

private:
  static int kind() {
    static const int Kind = getNextAvailablePluginDiagnosticKind();
    return Kind;
  }

  StringRef Message;
};

struct DxilOptPass : PassInfoMixin<DxilOptPass> {
  explicit DxilOptPass(StringRef Text) : Text(Text) {}

  static StringRef name() { return "DxilOptPass"; }
  static bool isRequired() { return true; }

  void printPipeline(raw_ostream &Stream, function_ref<StringRef(StringRef)>) { Stream << Text; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    bool Changed = dxil_opt_plugin_run(Text.data(), Text.size(), wrap(&M));
    return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }

  std::string Text;
};

// Leaves out the promises that LLVM 16 has no words for, which is always sound. The reader copes
// with what the printer alone decides: splats and debug records.
struct ExportPass : PassInfoMixin<ExportPass> {
  static StringRef name() { return "dxil-opt-export"; }
  static bool isRequired() { return true; }

  void printPipeline(raw_ostream &Stream, function_ref<StringRef(StringRef)>) { Stream << name(); }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
#if LLVM_VERSION_MAJOR > 16
    for (Function &F : M)
      for (Instruction &I : make_early_inc_range(instructions(F)))
        downgrade(I);
    for (Function &F : make_early_inc_range(M))
      if (F.isIntrinsic() && F.use_empty())
        F.eraseFromParent();
      else
        F.setAttributes(downgraded(F.getAttributes(), M.getContext()));
#endif
    return PreservedAnalyses::none();
  }

#if LLVM_VERSION_MAJOR > 16
private:
  static void downgrade(Instruction &I) {
    // Markers have lost their size.
    if (I.isLifetimeStartOrEnd()) {
      I.eraseFromParent();
      return;
    }
    for (Use &Operand : I.operands())
      if (auto *Expression = dyn_cast<ConstantExpr>(Operand))
        Operand = downgraded(Expression);
    if (auto *Call = dyn_cast<CallBase>(&I))
      Call->setAttributes(downgraded(Call->getAttributes(), I.getContext()));
    else if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
      Address->setNoWrapFlags(GEPNoWrapFlags::none());
    else if (isa<CastInst>(I) && isa<FPMathOperator>(I))
      I.copyFastMathFlags(FastMathFlags());
    else if (isa<CastInst, ICmpInst, PossiblyDisjointInst>(I))
      I.dropPoisonGeneratingFlags();
    I.setMetadata(LLVMContext::MD_DIAssignID, nullptr);
  }

  static Constant *downgraded(ConstantExpr *Expression) {
    SmallVector<Constant *> Operands;
    for (Value *Operand : Expression->operand_values()) {
      auto *Inner = dyn_cast<ConstantExpr>(Operand);
      Operands.push_back(Inner ? downgraded(Inner) : cast<Constant>(Operand));
    }
    auto *Address = dyn_cast<GEPOperator>(Expression);
    return Address ? ConstantExpr::getGetElementPtr(Address->getSourceElementType(), Operands[0],
                                                    ArrayRef(Operands).drop_front())
                   : Expression->getWithOperands(Operands);
  }

  static AttributeList downgraded(AttributeList Old, LLVMContext &Context) {
    AttributeList New;
    for (unsigned Index : Old.indexes())
      for (Attribute Each : Old.getAttributes(Index))
        if (Each.hasAttribute(Attribute::Memory))
          New = New.addFnAttribute(Context, Attribute::getWithMemoryEffects(
                                                Context, downgraded(Each.getMemoryEffects())));
        else if (Each.isStringAttribute() || is_contained(DxilAttributes, Each.getKindAsEnum()))
          New = New.addAttributeAtIndex(Context, Index, Each);
    return New;
  }

  // DXIL does not tell kinds of memory apart.
  static MemoryEffects downgraded(MemoryEffects Effects) {
    return MemoryEffects(Effects.getModRef());
  }

  static constexpr Attribute::AttrKind DxilAttributes[] = {
      Attribute::AlwaysInline, Attribute::ByVal,       Attribute::Convergent, Attribute::ImmArg,
      Attribute::NoAlias,      Attribute::NoDuplicate, Attribute::NoInline,   Attribute::NonNull,
      Attribute::NoReturn,     Attribute::NoUnwind,    Attribute::ReadNone,   Attribute::ReadOnly,
      Attribute::SExt,         Attribute::StructRet,   Attribute::ZExt};
#endif
};

// A plugin is asked before LLVM's function passes are, so it could take their names from them.
bool isLLVMPass(StringRef Text) {
  ModulePassManager Unused;
  return !errorToBool(PassBuilder().parsePassPipeline(Unused, Text));
}

using Elements = ArrayRef<PassBuilder::PipelineElement>;

bool isOurs(StringRef Text, Elements Nested) {
  return Nested.empty() && dxil_opt_plugin_has_pass(Text.data(), Text.size()) && !isLLVMPass(Text);
}

bool addPass(StringRef Text, ModulePassManager &Passes, Elements Nested) {
  if (!isOurs(Text, Nested))
    return false;
  if (Text == ExportPass::name())
    Passes.addPass(ExportPass());
  else
    Passes.addPass(DxilOptPass(Text));
  return true;
}

// The first pass of a pipeline decides what opt runs all of it on, and opt then says only that ours
// is unknown.
template <typename Manager> bool explainNesting(StringRef Text, Manager &, Elements Nested) {
  if (isOurs(Text, Nested))
    WithColor::note() << "'" << Text << "' takes a whole module: put it outside function(...), "
                      << "or write -passes='module(...)' around the pipeline\n";
  return false;
}

} // namespace

extern "C" void dxil_opt_plugin_register(PassBuilder &Builder) {
  Builder.registerPipelineParsingCallback(addPass);
  Builder.registerPipelineParsingCallback(explainNesting<CGSCCPassManager>);
  Builder.registerPipelineParsingCallback(explainNesting<FunctionPassManager>);
}

extern "C" void dxil_opt_plugin_diagnose(LLVMModuleRef M, bool IsError, const char *Message,
                                         size_t Length) {
  // opt exits on an error without unwinding, which would leave its empty output file behind.
  if (IsError)
    sys::RunInterruptHandlers();
  unwrap(M)->getContext().diagnose(Diagnostic({Message, Length}, IsError ? DS_Error : DS_Warning));
}
