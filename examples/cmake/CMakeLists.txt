# Instruments shaders as a build step:
#
#   cmake -S examples/cmake -B build -G Ninja && ninja -C build
cmake_minimum_required(VERSION 3.20)
project(overdraw LANGUAGES NONE)

include(DxilOpt.cmake)

set(SHADERS ../overdraw.ll CACHE STRING "The compiled pixel shaders")
set(WIDTH 1920 CACHE STRING "The render target's width")
set(HEIGHT 1080 CACHE STRING "The render target's height")
math(EXPR pixels "${WIDTH} * ${HEIGHT}")

dxil_opt(counting_shaders
  PASSES "pixel-hit<rt-width=${WIDTH};num-pixels=${pixels}>"
  OUTPUT_DIR counting
  SHADERS ${SHADERS})
