// Reads bitcode and assembly. LLVM's usual entry points verify any module that has debug info,
// then strip that info or abort the process; these stop short of that step.

#include "bridge.h"

#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

struct ReadRequest {
  LLVMContextRef context;
  Bytes input;
  bool opaque_pointers;
  Bytes (*patch_layout)(Bytes layout, void *patched);
  void *patched_layout;
  Sink error;
  size_t *error_offset;
  Sink warnings;
};

namespace {

// Sets up a context for reading. While it lives, diagnostics become warnings: by default they
// would go to stderr, and an error would end the process.
class Reading {
public:
  explicit Reading(ReadRequest &request)
      : context(*unwrap(request.context)), previous(context.getDiagnosticHandler()) {
#if LLVM_VERSION_MAJOR == 16
    context.setOpaquePointers(request.opaque_pointers);
#endif
    context.setDiagnosticHandler(std::make_unique<Collector>(request.warnings));
  }

  ~Reading() { context.setDiagnosticHandler(std::move(previous)); }

  LLVMContext &context;

private:
  struct Collector : DiagnosticHandler {
    explicit Collector(Sink warnings) : warnings(warnings) {}

    bool handleDiagnostics(const DiagnosticInfo &diagnostic) override {
      std::string text;
      raw_string_ostream stream(text);
      DiagnosticPrinterRawOStream printer(stream);
      diagnostic.print(printer);
      warnings.write(text + "\n");
      return true;
    }

    Sink warnings;
  };

  std::unique_ptr<DiagnosticHandler> previous;
};

auto layoutHook(const ReadRequest &request) {
  return [&request](StringRef, StringRef layout) -> std::optional<std::string> {
    return request.patch_layout({layout.data(), layout.size()}, request.patched_layout)
        .text()
        .str();
  };
}

Expected<std::unique_ptr<Module>> readBitcode(ReadRequest &request) {
  Reading reading(request);
  auto module = getLazyBitcodeModule(MemoryBufferRef(request.input.text(), ""), reading.context,
                                     /*ShouldLazyLoadMetadata=*/false,
                                     /*IsImporting=*/false, ParserCallbacks(layoutHook(request)));
  if (!module)
    return module;
  for (Function &function : **module)
    if (Error error = function.materialize())
      return error;
  // Lets go of the reader, and so of the input.
  (*module)->setMaterializer(nullptr);
  // Upgrading an intrinsic's calls leaves its old declaration behind.
  for (Function &function : make_early_inc_range(**module))
    if (function.isIntrinsic() && function.use_empty() && !function.isUsedByMetadata())
      function.eraseFromParent();
  return module;
}

} // namespace

extern "C" LLVMModuleRef dxilopt_read_bitcode(ReadRequest request) {
  auto module = readBitcode(request);
  if (module)
    return wrap(module->release());
  request.error.write(toString(module.takeError()));
  return nullptr;
}

extern "C" LLVMModuleRef dxilopt_read_assembly(ReadRequest request) {
  Reading reading(request);
  SourceMgr sources;
  // The lexer needs a terminating zero, which the copy has.
  unsigned buffer =
      sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(request.input.text()), SMLoc());
  // The parser's only warning comes with an error; keep it off stderr.
  sources.setDiagHandler([](const SMDiagnostic &, void *) {});

  auto module = std::make_unique<Module>("", reading.context);
  SMDiagnostic error;
  StringRef text = sources.getMemoryBuffer(buffer)->getBuffer();
  LLParser parser(text, sources, error, module.get(),
                  /*Index=*/nullptr, reading.context);
  if (!parser.Run(/*UpgradeDebugInfo=*/false, layoutHook(request)))
    return wrap(module.release());
  request.error.write(error.getMessage());
  if (error.getLoc().isValid())
    *request.error_offset = error.getLoc().getPointer() - text.data();
  return nullptr;
}

extern "C" bool dxilopt_verify_code(LLVMModuleRef module, Sink report) {
  // Reporting is slow, and also covers debug info, so it waits for a real fault.
  bool brokenDebugInfo;
  if (!verifyModule(*unwrap(module), nullptr, &brokenDebugInfo))
    return true;
  std::string text;
  raw_string_ostream stream(text);
  verifyModule(*unwrap(module), &stream, &brokenDebugInfo);
  report.write(text);
  return false;
}
