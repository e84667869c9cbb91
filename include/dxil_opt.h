/* dxil-opt's C API: a shader and a pipeline in, a shader and a report out.
 *
 * Every function may be called from several threads at once. The work happens in the calling
 * process, where a damaged file can crash LLVM's reader: give untrusted files to the dxil-opt
 * program instead, which isolates each one.
 */
#ifndef DXIL_OPT_H
#define DXIL_OPT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Errors are negative. Later versions may add more. */
typedef enum dxil_opt_status {
  DXIL_OPT_CHANGED = 1,
  DXIL_OPT_UNCHANGED = 0,
  /* The input is damaged, or a pass refuses it. */
  DXIL_OPT_FAILED = -1,
  /* A pass does not serve the shader's stage, or names something that the shader lacks. */
  DXIL_OPT_NOT_APPLICABLE = -2,
  /* The pipeline or the settings are wrong, or a required pointer is null. */
  DXIL_OPT_WRONG_CALL = -3
} dxil_opt_status;

/* What a run produced. It owns everything that the accessors return. */
typedef struct dxil_opt_result dxil_opt_result;

/* Runs `pipeline`, such as "pixel-hit<rt-width=1920;num-pixels=2073600>", on a container, bitcode
 * or LLVM text. `settings` is null for the defaults, or a JSON object such as {"emit": "text"}.
 * Strings are UTF-8. Never returns null; release the result with dxil_opt_result_free. */
dxil_opt_result *dxil_opt_run(const void *input, size_t input_size, const char *pipeline,
                              const char *settings);

dxil_opt_status dxil_opt_result_status(const dxil_opt_result *result);

/* The output and its size in bytes, which is 0 after an error. */
const void *dxil_opt_result_data(const dxil_opt_result *result);
size_t dxil_opt_result_size(const dxil_opt_result *result);

/* The report as a JSON object, with the warnings and the buffers to bind; null after an error. */
const char *dxil_opt_result_report(const dxil_opt_result *result);

/* The cause of an error; null after a success. */
const char *dxil_opt_result_error(const dxil_opt_result *result);

/* Accepts null. */
void dxil_opt_result_free(dxil_opt_result *result);

#ifdef __cplusplus
}
#endif

#endif
