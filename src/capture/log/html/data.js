// What data.rs writes.

/** @typedef {[file: number, line: number]} SourceLine */
/** @typedef {SourceLine | string} At A source line, or failing that an instruction. */
/** @typedef {[x: number, y: number, z: number]} Invocation */
/** @typedef {number | null} Tag */
/** @typedef {[at: SourceLine, lanes: number, waves: number, divergence: number]} Line */
/** @typedef {[at: At, lanes: number, waves: number, divergence: number, length: number]} Block */
/** @typedef {[at: At, lanes: number[]]} Branch */
/** @typedef {[at: At, text: string, invocation: Invocation, tag: Tag]} Print */
/** @typedef {[resource: string, register: string | null, tag: Tag]} Declared */
/** @typedef {[...Declared, index: number, read: boolean, written: boolean]} Access */
/** @typedef {[at: At, name: string, index: number, tag: Tag, count: number]} Counter */
/**
 * @typedef {[at: At, operation: string, variable: string | null, value: string,
 *            invocation: Invocation, run: number]} Step
 */

/**
 * @typedef {object} Finding
 * @property {At} at
 * @property {[at: SourceLine, caller: string][]} callers
 * @property {At[]} related
 * @property {string} check
 * @property {"error" | "warning"} level
 * @property {string} message
 * @property {number} count
 * @property {Invocation | null} invocation
 * @property {Tag} tag
 */

/**
 * @typedef {object} Shader
 * @property {string} name
 * @property {string} stage
 * @property {string} passes
 * @property {string[]} notes
 * @property {{name: string, source: number | null}[]} files
 * @property {Finding[]} findings
 * @property {Print[]} prints Only the first of each place.
 * @property {number} printCount
 * @property {number} vertexCount
 * @property {Line[]} lines
 * @property {Branch[]} branches
 * @property {Block[]} blocks
 * @property {Access[]} accesses
 * @property {Declared[]} untouched
 * @property {Step[]} trace
 * @property {Counter[]} counters
 */

/** @type {{shaders: Shader[], sources: string[], warnings: string[], errors: string[]}} */
const report = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, next) => total + next, 0);

/** @param {number[]} numbers */
const greatest = (numbers) => numbers.reduce((most, next) => Math.max(most, next), 0);

/**
 * How many instructions the lanes of a profiled shader ran.
 * @param {Shader} shader
 */
const workOf = (shader) => sum(shader.blocks.map(([, lanes, , , length]) => lanes * length));

/** @param {Finding[]} findings */
const errorsAmong = (findings) => findings.filter(({ level }) => level === "error").length;

/** The shaders by what most needs a look. Links name them by their place here. */
const shaders = report.shaders
  .map((shader) => ({ shader, errors: errorsAmong(shader.findings), work: workOf(shader) }))
  .sort(
    (left, right) =>
      right.errors - left.errors ||
      right.shader.findings.length - left.shader.findings.length ||
      right.work - left.work ||
      right.shader.printCount - left.shader.printCount,
  )
  .map(({ shader }) => shader);

/**
 * @template K, V
 * @param {(key: K) => V} compute
 * @returns {(key: K) => V}
 */
function remembering(compute) {
  /** @type {Map<K, V>} */
  const known = new Map();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}

const sourceLines = remembering((/** @type {number} */ source) =>
  report.sources[source].replace(/^\ufeff|\r?\n$/g, "").split(/\r?\n/),
);

/**
 * @param {Shader} shader
 * @param {At} at
 */
function codeAt(shader, at) {
  const source = typeof at === "string" ? null : shader.files[at[0]].source;
  return source === null ? "" : (sourceLines(source)[Number(at[1]) - 1] ?? "").trim();
}
