find_program(DXIL_OPT dxil-opt REQUIRED)

# dxil_opt(TARGET PASSES pipeline... OUTPUT_DIR folder SHADERS file...)
#
# Adds a target that runs the passes on each shader and writes OUTPUT_DIR/<name>.dxil, with its
# report beside it. Each shader is a step of its own, so only those that changed are redone.
function(dxil_opt target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OUTPUT_DIR" "PASSES;SHADERS")

  # A pipeline is full of semicolons, which CMake takes for list separators; a file is not.
  set(options "${CMAKE_CURRENT_BINARY_DIR}/${target}.rsp")
  list(JOIN arg_PASSES "," pipeline)
  file(CONFIGURE OUTPUT "${options}" CONTENT "\"-passes=@pipeline@\"\n" @ONLY)

  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIR BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  set(outputs "")
  foreach(shader IN LISTS arg_SHADERS)
    cmake_path(ABSOLUTE_PATH shader)
    cmake_path(GET shader STEM LAST_ONLY name)
    set(output "${arg_OUTPUT_DIR}/${name}")
    add_custom_command(
      OUTPUT "${output}.dxil" "${output}.json"
      COMMAND "${DXIL_OPT}" "${shader}" "@${options}" -o "${output}.dxil" --report "${output}.json"
      DEPENDS "${shader}" "${options}" "${DXIL_OPT}"
      COMMENT "dxil-opt ${name}"
      VERBATIM)
    list(APPEND outputs "${output}.dxil")
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
endfunction()
