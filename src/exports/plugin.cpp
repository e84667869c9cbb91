// The pass manager's side of the opt plugin, which LLVM's C API does not reach.

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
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
