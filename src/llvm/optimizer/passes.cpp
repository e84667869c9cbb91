// Runs one of LLVM's passes on every function. Declared for Rust in mod.rs.
//
// `PassBuilder` would link, and initialise at start-up, every pass that LLVM has, so the few
// analyses that these passes need are registered by hand.

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LazyValueInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemoryDependenceAnalysis.h"
#include "llvm/Analysis/MemorySSA.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/GVN.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/LoopDeletion.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Scalar/LoopUnrollPass.h"
#include "llvm/Transforms/Scalar/SCCP.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/LCSSA.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"
#include "llvm/Transforms/Utils/Mem2Reg.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"
#if LLVM_VERSION_MAJOR > 16
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/LastRunTrackingAnalysis.h"
#endif

#include <mutex>

using namespace llvm;

// `LlvmPass` in mod.rs, in the same order.
enum class DxiloptPass : uint32_t {
  Sccp,
  SimplifyCfg,
  Adce,
  EarlyCse,
  Gvn,
  InstSimplify,
  Mem2Reg,
  Sroa,
  LoopUnroll,
  InstCombine,
  UnrollChosen,
  DeleteLoops,
  Scalarize,
  ScalarizeWithMemory,
  MakeReducible,
  ShapeLoops,
};

// `RawLoop` and `Chooser` in unroll.rs.
struct DxiloptLoop {
  BasicBlock *const *blocks;
  size_t blockCount;
  Value *const *counters;
  size_t counterCount;
  uint32_t tripCount;
  bool isRequested;
  bool isForbidden;
};

struct DxiloptChooser {
  bool (*choose)(const void *policy, const DxiloptLoop &);
  const void *policy;
};

namespace {

// While any of these lives, two of LLVM's process-wide options are off. Both would change which
// lanes run an instruction together, and neither has a per-pass switch.
class LanesStayTogether {
public:
  LanesStayTogether() {
    std::lock_guard lock(mutex);
    if (holders++ == 0) {
      sinking = exchange("instcombine-code-sinking", false);
      threadedSize = exchange("simplifycfg-max-small-block-size", -1);
    }
  }

  ~LanesStayTogether() {
    std::lock_guard lock(mutex);
    if (--holders == 0) {
      exchange("instcombine-code-sinking", sinking);
      exchange("simplifycfg-max-small-block-size", threadedSize);
    }
  }

private:
  template <typename T> static T exchange(StringRef name, T value) {
    auto *option = static_cast<cl::opt<T> *>(cl::getRegisteredOptions().lookup(name));
    return std::exchange(option->getValue(), value);
  }

  static inline std::mutex mutex;
  static inline unsigned holders;
  static inline bool sinking;
  static inline int threadedSize;
};

class Analyses {
public:
  explicit Analyses(Module &module) {
    add<PassInstrumentationAnalysis>(loops);
    add<PassInstrumentationAnalysis, AssumptionAnalysis, BasicAA, BlockFrequencyAnalysis,
        BranchProbabilityAnalysis, DominatorTreeAnalysis, LazyValueAnalysis, LoopAnalysis,
        MemoryDependenceAnalysis, MemorySSAAnalysis, OptimizationRemarkEmitterAnalysis,
        PostDominatorTreeAnalysis, ScalarEvolutionAnalysis, TargetIRAnalysis>(functions);
#if LLVM_VERSION_MAJOR > 16
    add<CycleAnalysis, LastRunTrackingAnalysis>(functions);
#endif
    functions.registerPass([] {
      AAManager aliasing;
      aliasing.registerFunctionAnalysis<BasicAA>();
      return aliasing;
    });
    // A shader's function called `sin` is not C's.
    functions.registerPass([&module] {
      TargetLibraryInfoImpl library{Triple(module.getTargetTriple())};
      library.disableAllFunctions();
      return TargetLibraryAnalysis(library);
    });
    functions.registerPass([this] { return ModuleAnalysisManagerFunctionProxy(modules); });
    functions.registerPass([this] { return LoopAnalysisManagerFunctionProxy(loops); });
    loops.registerPass([this] { return FunctionAnalysisManagerLoopProxy(functions); });
    add<ProfileSummaryAnalysis>(modules);
  }

  template <typename Pass> void run(Pass pass, Function &function) {
    functions.invalidate(function, pass.run(function, functions));
  }

  template <typename Analysis> typename Analysis::Result &get(Function &function) {
    return functions.getResult<Analysis>(function);
  }

  void forget() { functions.clear(); }

private:
  template <typename... Analysis, typename Manager> static void add(Manager &manager) {
    (manager.registerPass([] { return Analysis(); }), ...);
  }

  // Inner managers must outlive the proxies that outer ones hold.
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  ModuleAnalysisManager modules;
};

// How often a loop runs, if that is known and it can be copied; else 0.
unsigned tripCount(Loop &loop, ScalarEvolution &evolution) {
  BasicBlock *exiting = loop.getLoopLatch();
  if (!exiting || !loop.isLoopExiting(exiting))
    exiting = loop.getExitingBlock();
  return exiting && loop.isSafeToClone() ? evolution.getSmallConstantTripCount(&loop, exiting) : 0;
}

bool isChosen(Loop &loop, unsigned count, ScalarEvolution &evolution, DxiloptChooser chooser) {
  SmallVector<Value *> counters;
  for (PHINode &phi : loop.getHeader()->phis()) {
    auto *steps = evolution.isSCEVable(phi.getType())
                      ? dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(&phi))
                      : nullptr;
    if (steps && all_of(steps->operands(), [](auto *step) { return isa<SCEVConstant>(step); }))
      counters.push_back(&phi);
  }
  TransformationMode hint = hasUnrollTransformation(&loop);
  return chooser.choose(chooser.policy, {loop.getBlocks().data(), loop.getNumBlocks(),
                                         counters.data(), counters.size(), count,
                                         hint == TM_ForcedByUser, (hint & TM_Disable) != 0});
}

void unrollChosen(Function &function, Analyses &analyses, DxiloptChooser chooser) {
  analyses.run(LoopSimplifyPass(), function);
  analyses.run(LCSSAPass(), function);
  auto &loops = analyses.get<LoopAnalysis>(function);
  auto &evolution = analyses.get<ScalarEvolutionAnalysis>(function);
  // Inner loops first; unrolling one frees only that loop.
  auto outerFirst = loops.getLoopsInPreorder();
  for (Loop *loop : reverse(outerFirst)) {
    UnrollLoopOptions options{};
    options.Count = tripCount(*loop, evolution);
    if (options.Count != 0 && isChosen(*loop, options.Count, evolution, chooser))
      UnrollLoop(loop, options, &loops, &evolution, &analyses.get<DominatorTreeAnalysis>(function),
                 &analyses.get<AssumptionAnalysis>(function),
                 &analyses.get<TargetIRAnalysis>(function),
                 &analyses.get<OptimizationRemarkEmitterAnalysis>(function),
                 /*PreserveLCSSA=*/true);
  }
}

ScalarizerPass scalarizer(ScalarizerPassOptions options) {
#if LLVM_VERSION_MAJOR > 16
  return ScalarizerPass(options);
#else
  ScalarizerPass pass;
  pass.setScalarizeLoadStore(*options.ScalarizeLoadStore);
  return pass;
#endif
}

void makeReducible(Function &function, Analyses &analyses) {
  removeUnreachableBlocks(function);
  ReversePostOrderTraversal<Function *> order(&function);
  if (!containsIrreducibleCFG<BasicBlock *>(order, analyses.get<LoopAnalysis>(function)))
    return;
  analyses.run(LowerSwitchPass(), function);
  analyses.run(FixIrreduciblePass(), function);
}

void run(DxiloptPass pass, Function &function, Analyses &analyses, DxiloptChooser chooser) {
  switch (pass) {
  case DxiloptPass::Sccp:
    return analyses.run(SCCPPass(), function);
  case DxiloptPass::SimplifyCfg:
    // The defaults hoist and sink nothing, build no tables, and keep each loop's shape.
    return analyses.run(SimplifyCFGPass(), function);
  case DxiloptPass::Adce:
    return analyses.run(ADCEPass(), function);
  case DxiloptPass::EarlyCse:
    return analyses.run(EarlyCSEPass(), function);
  case DxiloptPass::Gvn:
    // Partial redundancy elimination adds code, and phis of handles.
    return analyses.run(GVNPass(GVNOptions().setPRE(false).setLoadPRE(false)), function);
  case DxiloptPass::InstSimplify:
    return analyses.run(InstSimplifyPass(), function);
  case DxiloptPass::Mem2Reg:
    return analyses.run(PromotePass(), function);
  case DxiloptPass::Sroa:
    return analyses.run(SROAPass(SROAOptions::PreserveCFG), function);
  case DxiloptPass::LoopUnroll:
    return analyses.run(
        LoopUnrollPass(LoopUnrollOptions().setPartial(false).setRuntime(false).setPeeling(false)),
        function);
  case DxiloptPass::InstCombine:
    return analyses.run(InstCombinePass(), function);
  case DxiloptPass::UnrollChosen:
    return unrollChosen(function, analyses, chooser);
  case DxiloptPass::DeleteLoops:
    return analyses.run(createFunctionToLoopPassAdaptor(LoopDeletionPass()), function);
  case DxiloptPass::Scalarize:
  case DxiloptPass::ScalarizeWithMemory: {
    ScalarizerPassOptions options;
    options.ScalarizeLoadStore = pass == DxiloptPass::ScalarizeWithMemory;
    return analyses.run(scalarizer(options), function);
  }
  case DxiloptPass::MakeReducible:
    return makeReducible(function, analyses);
  case DxiloptPass::ShapeLoops:
    return analyses.run(LoopSimplifyPass(), function);
  }
}

} // namespace

extern "C" void dxilopt_run_llvm_pass(LLVMModuleRef handle, DxiloptPass pass,
                                      DxiloptChooser chooser) {
  Module &module = *unwrap(handle);
  LanesStayTogether options;
  Analyses analyses(module);
  // DXC strips the names of values, so LLVM should not make up new ones.
  bool discardedNames = module.getContext().shouldDiscardValueNames();
  module.getContext().setDiscardValueNames(true);
  for (Function &function : module)
    if (!function.isDeclaration()) {
      run(pass, function, analyses, chooser);
      analyses.forget();
    }
  module.getContext().setDiscardValueNames(discardedNames);
}
