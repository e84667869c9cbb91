// Colours HLSL.

const KEYWORDS = `break case cbuffer const continue default discard do else export false for
  groupshared if in inout namespace out precise register return static struct switch template true
  typedef typename while`;
const TYPES = String.raw`void|(?:bool|double|half|(?:min\d+)?(?:float|u?int)(?:\d\d_t)?)(?:\d(?:x\d)?)?
  |\w*(?:Buffer|Texture(?:[123]D|Cube))(?:MS)?(?:Array)?|Sampler\w*State|Ray(?:Desc|Query)`;

const TOKEN = new RegExp(
  [
    String.raw`(?<comment>//.*|/\*[^]*?(?:\*/|$))`,
    String.raw`(?<string>"(?:\\.|[^"\\\n])*"?)`,
    String.raw`(?<keyword>#[ \t]*\w+|\b(?:${KEYWORDS.split(/\s+/).join("|")})\b)`,
    String.raw`(?<type>\b(?:${TYPES.replace(/\s/g, "")})\b)`,
    String.raw`(?<number>\b\d[\w.]*)`,
    String.raw`\w+|\s+|[^]`,
  ].join("|"),
  "g",
);

/** @typedef {[text: string, kind: string | undefined]} Token */

/** The tokens of each line of a source. */
const tokensOf = remembering((/** @type {number} */ source) => {
  /** @type {Token[][]} */
  const lines = [[]];
  for (const { 0: text, groups = {} } of sourceLines(source).join("\n").matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    text.split("\n").forEach((piece, index) => {
      if (index > 0) lines.push([]);
      const line = lines[lines.length - 1];
      const last = line.at(-1);
      if (last && last[1] === kind) last[0] += piece;
      else line.push([piece, kind]);
    });
  }
  return lines;
});

/** @param {Token[]} tokens */
const coloured = (tokens) =>
  element("code", {}, ...tokens.map(([text, kind]) => (kind ? span(kind, text) : text)));
