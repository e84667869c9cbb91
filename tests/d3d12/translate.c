/* translate FILE...: has vkd3d turn each container into SPIR-V, and prints a line about it:
 * its path, a tab, and then `ok` with a digest of the SPIR-V, or `FAIL` with the cause. */

#include <stdarg.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vkd3d_shader.h>

#include "files.h"

enum { TIME_LIMIT_SECONDS = 60 };

static char logged[1024];

/* vkd3d only logs some misreadings, and goes on to produce a wrong shader. */
static void log_message(const char *format, va_list arguments) {
  size_t used = strlen(logged);
  vsnprintf(logged + used, sizeof logged - used, format, arguments);
}

/* Covers each instruction's opcode and length, and each constant's value. Their order is left out,
 * since it follows that of the module's constants, which DXC itself does not fix. */
static uint64_t digest(struct vkd3d_shader_code spirv) {
  enum { HEADER_WORDS = 5, OP_CONSTANT = 43, FIRST_LITERAL = 3 };
  const uint64_t odd = 0x9e3779b97f4a7c15;
  const uint32_t *words = spirv.code;
  uint64_t sum = 0;
  for (size_t at = HEADER_WORDS; at < spirv.size / 4; at += words[at] >> 16) {
    uint64_t hash = words[at] * odd;
    if ((words[at] & 0xffff) == OP_CONSTANT)
      for (size_t literal = FIRST_LITERAL; literal < words[at] >> 16; literal++)
        hash = (hash ^ words[at + literal]) * odd;
    sum += hash ^ hash >> 32;
  }
  return sum;
}

static void translate(const char *path) {
  static const enum vkd3d_shader_spirv_extension extensions[] = {
      VKD3D_SHADER_SPIRV_EXTENSION_EXT_DEMOTE_TO_HELPER_INVOCATION,
      VKD3D_SHADER_SPIRV_EXTENSION_EXT_DESCRIPTOR_INDEXING,
      VKD3D_SHADER_SPIRV_EXTENSION_EXT_STENCIL_EXPORT,
      VKD3D_SHADER_SPIRV_EXTENSION_EXT_VIEWPORT_INDEX_LAYER,
      VKD3D_SHADER_SPIRV_EXTENSION_EXT_FRAGMENT_SHADER_INTERLOCK,
  };
  static const struct vkd3d_shader_compile_option features = {
      VKD3D_SHADER_COMPILE_OPTION_FEATURE, VKD3D_SHADER_COMPILE_OPTION_FEATURE_INT64 |
                                               VKD3D_SHADER_COMPILE_OPTION_FEATURE_FLOAT64 |
                                               VKD3D_SHADER_COMPILE_OPTION_FEATURE_WAVE_OPS};
  struct vkd3d_shader_spirv_target_info target = {
      .type = VKD3D_SHADER_STRUCTURE_TYPE_SPIRV_TARGET_INFO,
      .environment = VKD3D_SHADER_SPIRV_ENVIRONMENT_VULKAN_1_1,
      .extensions = extensions,
      .extension_count = sizeof extensions / sizeof *extensions,
  };
  Contents container = read_file(path);
  struct vkd3d_shader_compile_info request = {
      .type = VKD3D_SHADER_STRUCTURE_TYPE_COMPILE_INFO,
      .next = &target,
      .source = {container.bytes, container.size},
      .source_type = VKD3D_SHADER_SOURCE_DXBC_DXIL,
      .target_type = VKD3D_SHADER_TARGET_SPIRV_BINARY,
      .options = &features,
      .option_count = 1,
      .log_level = VKD3D_SHADER_LOG_ERROR,
  };
  struct vkd3d_shader_code spirv;
  char *messages = NULL;
  const char *cause = NULL;
  if (vkd3d_shader_compile(&request, &spirv, &messages) < 0)
    cause = messages ? messages : "refused";
  else
    cause = strstr(logged, ":err:");
  if (cause)
    printf("%s\tFAIL %.*s\n", path, (int)strcspn(cause, "\n"), cause);
  else
    printf("%s\tok %016llx\n", path, (unsigned long long)digest(spirv));
}

int main(int argc, char **argv) {
  setenv("VKD3D_SHADER_DEBUG", "err", 1);
  vkd3d_shader_set_log_callback(log_message);
  for (int index = 1; index < argc; index++) {
    fflush(stdout);
    /* A process for each, so that a crash or a hang fails only that file. */
    if (fork() == 0) {
      alarm(TIME_LIMIT_SECONDS);
      translate(argv[index]);
      return 0;
    }
    int status;
    if (wait(&status) < 0 || status != 0)
      printf("%s\tFAIL the translator crashed, hung or could not read the file\n", argv[index]);
  }
  return 0;
}
