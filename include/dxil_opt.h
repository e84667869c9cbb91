/* dxil-opt's C API: a shader and a pipeline in, a shader and a report out.
 *
 * Every function may be called from several threads at once. The work happens in the calling
 * process, where a damaged file can crash LLVM's reader: give untrusted files to the dxil-opt
 * program instead, which isolates each one. It happens on a thread of its own with a large stack,
 * so the caller's stack may be small.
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
  /* The same two, from dxil_opt_decode_log. */
  DXIL_OPT_FINDINGS = 1,
  DXIL_OPT_NO_FINDINGS = 0,
  /* The input is damaged, or a pass refuses it. */
  DXIL_OPT_FAILED = -1,
  /* No pass serves the shader's stage, or one names something that the shader lacks. */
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

/* A stage of a pipeline state, or its root signature. Messages use `name`, which may be null. */
typedef struct dxil_opt_input {
  const char *name;
  const void *data;
  size_t size;
} dxil_opt_input;

/* Does as dxil_opt_run for the stages of one pipeline state and at most one root signature, in any
 * order, so that they still work together. Every input gets an output, or none does. The result has
 * no data of its own, and its report is an array of the outputs' reports. */
dxil_opt_result *dxil_opt_run_state(const dxil_opt_input *inputs, size_t count,
                                    const char *pipeline, const char *settings);

/* Is told how many permutations are done. It is called from one thread, which is not the caller's.
 * To cancel, return anything but 0: the call then fails with no outputs. */
typedef int (*dxil_opt_progress)(void *user, size_t done, size_t total);

/* Does as dxil_opt_run for each combination of the choices in a pipeline such as
 * "specialize<useFog={0,1};flags&8={0,8}>", on all cores or on as many as the setting "threads"
 * says. `progress` may be null. The result has no data of its own, but an output for each
 * permutation, and its report is an array of what dxil_opt_result_permutation says of those. If
 * some fail, it has the status and the error of the first, and the others are still there. */
dxil_opt_result *dxil_opt_permute(const void *input, size_t input_size, const char *pipeline,
                                  const char *settings, dxil_opt_progress progress, void *user);

/* The same for a pipeline state: each output is like a result of dxil_opt_run_state. */
dxil_opt_result *dxil_opt_permute_state(const dxil_opt_input *inputs, size_t count,
                                        const char *pipeline, const char *settings,
                                        dxil_opt_progress progress, void *user);

/* What became of one input of dxil_opt_run_state, or of one permutation; null past the last, and
 * if the whole call failed. It belongs to `result`, so do not free it. */
const dxil_opt_result *dxil_opt_result_output(const dxil_opt_result *result, size_t index);

/* For an output that is a permutation, a JSON object with its "index", a "name" for a file, its
 * "values", and in "identical_to" null or the index of the first with the same bytes; else null. */
const char *dxil_opt_result_permutation(const dxil_opt_result *result);

/* Checks a container, bitcode or text against the rules of DXIL, and gives no output. The status is
 * DXIL_OPT_UNCHANGED if it is valid. To check what a run makes, set {"validate": true} there. */
dxil_opt_result *dxil_opt_validate(const void *input, size_t input_size);

dxil_opt_status dxil_opt_result_status(const dxil_opt_result *result);

/* The output and its size in bytes, which is 0 after an error in a run. */
const void *dxil_opt_result_data(const dxil_opt_result *result);
size_t dxil_opt_result_size(const dxil_opt_result *result);

/* The report as a JSON object, with the warnings and the buffers to bind; null after an error. */
const char *dxil_opt_result_report(const dxil_opt_result *result);

/* The manifest's lines for the shaders that write to the log, or "" if none does. Keep them for
 * dxil_opt_decode_log. The settings "name" and "pdb" give the shader's name and folders of PDBs. */
const char *dxil_opt_result_manifest(const dxil_opt_result *result);

/* Decodes the log that checks and observers wrote. `manifest` is the lines of all shaders, joined.
 * The result's data is in `format`: "json", which null means too, "sarif", "html", "lcov" or
 * "text". If only a part can be decoded, the result has both an error and that part. */
dxil_opt_result *dxil_opt_decode_log(const void *buffer, size_t buffer_size, const void *manifest,
                                     size_t manifest_size, const char *format);

/* The cause of an error; null after a success. */
const char *dxil_opt_result_error(const dxil_opt_result *result);

/* If the validator failed the shader, a JSON array of its faults, each with the "name" of a rule, a
 * "message" and a "place"; otherwise null. */
const char *dxil_opt_result_faults(const dxil_opt_result *result);

/* Accepts null. */
void dxil_opt_result_free(dxil_opt_result *result);

#ifdef __cplusplus
}
#endif

#endif
