//! The passes that DXC has, so that one which is missing here is not taken for a typo.

/// What `dxopt -passes` lists in DXC 1.9.
const NAMES: &str = "
    adce add-discriminators alignment-from-assumptions always-inline barrier basicaa bdce cfl-aa
    constmerge correlated-propagation dce deadargelim deadarghax0r die dse
    dxil-annotate-with-virtual-regs dxil-cond-mem2reg dxil-dbg-value-to-dbg-declare dxil-delete-loop
    dxil-delete-redundant-debug-values dxil-dfe dxil-elim-vector dxil-erase-dead-region
    dxil-finalize-preserves dxil-fix-array-init dxil-gvn-eliminate-region dxil-gvn-hoist
    dxil-insert-preserves dxil-legalize-sample-offset dxil-loop-deletion dxil-loop-unroll
    dxil-o0-legalize dxil-o0-simplify-inst dxil-preserves-to-select dxil-reinsert-nops
    dxil-remove-dead-blocks dxil-rename-resources dxil-rewrite-output-arg-debug-info
    dxil-value-cache dxilgen dynamic-vector-to-array early-cse elim-avail-extern float2int
    functionattrs globaldce globalopt gvn hl-dfe hl-expand-store-intrinsics hl-legalize-parameter
    hl-preprocess hlmatrixlower hlsl-cleanup-dxbreak hlsl-dxil-add-pixel-hit-instrmentation
    hlsl-dxil-allocate-resources-for-lib hlsl-dxil-cleanup-addrspacecast
    hlsl-dxil-cleanup-dynamic-resource-handle hlsl-dxil-constantcolor hlsl-dxil-convergent-clear
    hlsl-dxil-convergent-mark hlsl-dxil-debug-instrumentation hlsl-dxil-debugbreak-instrumentation
    hlsl-dxil-eliminate-output-dynamic hlsl-dxil-expand-trig hlsl-dxil-force-early-z
    hlsl-dxil-legalize-eval-operations hlsl-dxil-legalize-resources hlsl-dxil-lower-handle-for-lib
    hlsl-dxil-non-uniform-resource-index-instrumentation hlsl-dxil-pix-add-tid-to-as-payload
    hlsl-dxil-pix-dxr-invocations-log hlsl-dxil-pix-meshshader-output-instrumentation
    hlsl-dxil-pix-shader-access-instrumentation hlsl-dxil-precise hlsl-dxil-preserve-all-outputs
    hlsl-dxil-promote-local-resources hlsl-dxil-promote-static-resources
    hlsl-dxil-reduce-msaa-to-single hlsl-dxil-remove-discards hlsl-dxil-resources-to-handle
    hlsl-dxil-scalarize-vector-intrinsics hlsl-dxilemit hlsl-dxilfinalize hlsl-dxilload hlsl-hca
    hlsl-hlemit hlsl-hlensure hlsl-passes-nopause hlsl-passes-pause hlsl-passes-resume
    hlsl-translate-dxil-opcode-version hlsl-validate-wave-sensitivity indvars inline instcombine
    invalidate-undef-resource ipsccp jump-threading licm load-combine loop-deletion loop-distribute
    loop-idiom loop-interchange loop-reroll loop-rotate loop-unroll loop-unswitch lower-expect
    lowerbitsets matrixbitcastlower mem2reg mergefunc mldst-motion multi-dim-one-dim prune-eh
    reassociate red reg2mem_hlsl resource-handle rewrite-symbols sample-profile scalarizer
    scalarrepl scalarrepl-param-hlsl scalarrepl-ssa sccp scoped-noalias simplify-inst simplifycfg
    sroa static-global-to-alloca strip-dead-prototypes targetlibinfo tbaa tti verify viewid-state";

/// Those whose buffers only PIX reads, each with the pass that does its job here.
const COUNTERPARTS: [(&str, &str); 5] = [
    ("dxil-annotate-with-virtual-regs", "trace"),
    ("dxil-dbg-value-to-dbg-declare", "trace"),
    ("hlsl-dxil-debug-instrumentation", "trace"),
    ("hlsl-dxil-pix-dxr-invocations-log", "trace"),
    ("hlsl-dxil-pix-shader-access-instrumentation", "track-access"),
];

/// The pass to use instead of one of DXC's.
pub(crate) fn counterpart_of(name: &str) -> Option<&'static str> {
    COUNTERPARTS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|pair| pair.1)
}

/// Whether DXC has a pass of this name, in any letter case.
#[doc(hidden)]
pub fn is_dxc_pass(name: &str) -> bool {
    NAMES.split_whitespace().any(|known| known.eq_ignore_ascii_case(name))
}
