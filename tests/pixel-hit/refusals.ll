; RUN: not dxil-opt %{straight_line.hlsl} -passes='pixel-hit<num-pixels=64>' -S 2>&1 | FileCheck %s --check-prefix=MISSING
; MISSING: pixel-hit: the option `rt-width` is required

; RUN: not dxil-opt %{straight_line.hlsl} -passes='pixel-hit<rt-width=-1;num-pixels=64>' -S 2>&1 | FileCheck %s --check-prefix=NEGATIVE
; NEGATIVE: the option `rt-width` must be an integer from 1 to {{[0-9]+}}, not `-1`

; RUN: not dxil-opt %{straight_line.hlsl} -passes='pixel-hit<rt-width=16;num-pixels=0x40000000>' -S 2>&1 | FileCheck %s --check-prefix=HUGE
; HUGE: the option `num-pixels` must be an integer from 1 to 536870911

; RUN: not dxil-opt %{../reduce-msaa/heap_sm69.hlsl} -passes='pixel-hit<rt-width=16;num-pixels=64>' -S 2>&1 | FileCheck %s --check-prefix=STAGE
; STAGE: pixel-hit serves pixel shaders, but this is a compute shader

; RUN: not dxil-opt %{../reduce-msaa/library_raygen.hlsl} -passes='pixel-hit<rt-width=16;num-pixels=64>' -S 2>&1 | FileCheck %s --check-prefix=LIBRARY
; LIBRARY: pixel-hit serves pixel shaders, but this library has none
