// A shader's source, with what happened on each line.

/**
 * @typedef {object} Notes
 * @property {Line} [profile]
 * @property {Branch[]} branches
 * @property {Finding[]} findings
 * @property {Print[]} prints
 * @property {Map<string, string>} values The last traced value of each variable.
 */

/** Quiet lines stay open this near to others, and wherever folding would hide fewer. */
const CONTEXT = 8;
const FIRST_PRINTS = 3;
const FIRST_BRANCHES = 2;

/**
 * The notes of each file, by line.
 * @param {Shader} shader
 * @param {At | undefined} wanted A line to show in any case.
 */
function notesOf(shader, wanted) {
  const files = shader.files.map(() => /** @type {Map<number, Notes>} */ (new Map()));
  const on = (/** @type {At | undefined} */ at) => {
    const lines = typeof at === "object" ? files[at[0]] : undefined;
    const number = Number(at?.[1]);
    const notes = lines?.get(number) ?? {
      branches: [],
      findings: [],
      prints: [],
      values: new Map(),
    };
    lines?.set(number, notes);
    return /** @type {Notes} */ (notes);
  };
  on(wanted);
  for (const line of shader.lines) on(line[0]).profile = line;
  for (const branch of shader.branches) on(branch[0]).branches.push(branch);
  for (const finding of shader.findings) on(finding.at).findings.push(finding);
  for (const print of shader.prints) on(print[0]).prints.push(print);
  for (const [at, operation, variable, value] of shader.trace) {
    // A phi passes on what another line computed.
    if (variable && operation !== "phi") on(at).values.set(variable, value);
  }
  return files;
}

/**
 * @param {Shader} shader
 * @param {Finding} finding
 */
function findingNote(shader, { level, check, message, count, invocation, tag, callers, related }) {
  const example = invocation ? `,${count > 1 ? " such as" : ""} ${who(invocation, tag)}` : "";
  return element(
    "div",
    { class: `note finding ${level}`, tabindex: "-1" },
    div("", span(`chip ${level}`, check), " ", element("strong", {}, message)),
    div(
      "details",
      span("", counted(count, "invocation") + example),
      ...callers.map(([at, caller]) =>
        span("", `called from ${caller} at `, placeLink(shader, at)),
      ),
      ...related.map((at) => span("", "the other place is ", placeLink(shader, at))),
    ),
  );
}

/** @param {Print[]} prints */
function printsNote(prints) {
  const draw = (/** @type {Print} */ [, text, invocation, tag]) =>
    div(
      "print",
      span("muted", who(invocation, tag)),
      " ",
      element("samp", {}, text.replace(/\n$/, "")),
    );
  const list = div("");
  return div("note prints", list, paged(list, prints, draw, FIRST_PRINTS));
}

/**
 * How a branch divided its lanes, if it did. The compiler may have turned the condition round, so
 * the shares go by size.
 * @param {Branch} branch
 */
function branchChip([, ways]) {
  const taken = ways.filter((lanes) => lanes > 0).sort((left, right) => right - left);
  const shares = taken.map((lanes) => percent(lanes / sum(taken)));
  const title = `Lanes that took each way: ${taken.map(exact).join(" : ")}`;
  return taken.length > 1 && element("span", { class: "chip branch", title }, shares.join(" : "));
}

/**
 * @param {number} number
 * @param {Token[]} tokens
 * @param {Notes | undefined} notes
 * @param {number} hottest The most lanes on any line of the shader.
 */
function sourceRow(number, tokens, notes, hottest) {
  const [, lanes, waves = 0, divergence = 0] = notes?.profile ?? [];
  const title = lanes === undefined ? "" : `${counted(lanes, "lane")} in ${counted(waves, "wave")}`;
  const values = [...(notes?.values ?? [])].map((pair) => pair.join(" = ")).join(", ");
  const branches = notes?.branches.map(branchChip).filter(Boolean) ?? [];
  const row = div(
    lanes === 0 ? "line never" : "line",
    element("span", { class: "lanes", title }, lanes !== undefined && brief(lanes)),
    span("divergence", divergence > 0 && `${divergence}%`),
    span("line-number", String(number)),
    span(
      "text",
      coloured(tokens),
      ...branches.slice(0, FIRST_BRANCHES),
      values && element("span", { class: "values", title: values }, values),
    ),
  );
  // The root keeps lines that ran once apart from those that never did.
  return shaded(shaded(row, "heat", Math.sqrt((lanes ?? 0) / hottest)), "idle", divergence / 100);
}

/**
 * @param {Shader} shader
 * @param {number} file
 * @param {Map<number, Notes>} notes
 * @param {number} hottest
 */
function fileSection(shader, file, notes, hottest) {
  const { name, source } = shader.files[file];
  const tokens = source === null ? [] : tokensOf(source);
  const body = div("lines");
  const rows = (/** @type {number} */ first, /** @type {number} */ end) => {
    const made = document.createDocumentFragment();
    for (let number = first; number < end; number++) {
      const own = notes.get(number);
      const row = sourceRow(number, tokens[number - 1] ?? [], own, hottest);
      row.id = `line-${file}-${number}`;
      made.append(row, ...(own?.findings.map((it) => findingNote(shader, it)) ?? []));
      if (own?.prints.length) made.append(printsNote(own.prints));
    }
    return made;
  };
  const quiet = (/** @type {number} */ first, /** @type {number} */ end) => {
    if (end - first < 3 * CONTEXT) return body.append(rows(first, end));
    const fold = element("button", { class: "fold" }, counted(end - first - 2 * CONTEXT, "line"));
    fold.onclick = () => fold.replaceWith(rows(first + CONTEXT, end - CONTEXT));
    body.append(rows(first, first + CONTEXT), fold, rows(end - CONTEXT, end));
  };
  let next = 1;
  for (const number of [...notes.keys()].sort((left, right) => left - right)) {
    quiet(next, Math.min(number, tokens.length + 1));
    body.append(rows(number, (next = number + 1)));
  }
  quiet(next, tokens.length + 1);
  const heading = element(
    "h3",
    { class: "line" },
    element("span", { class: "lanes", title: "How many lanes ran the line" }, "lanes"),
    element(
      "span",
      { class: "divergence", title: "Divergence: the share of lanes left idle" },
      "idle",
    ),
    span("line-number"),
    span("text", name, source === null && span("muted", " (the manifest lacks its text)")),
  );
  return element(
    "section",
    { class: shader.lines.length ? "file" : "file unprofiled" },
    heading,
    body,
  );
}

/**
 * @param {Shader} shader
 * @param {SourceLine} [wanted]
 */
function sourceView(shader, wanted) {
  const hottest = greatest(shader.lines.map(([, lanes]) => lanes));
  const files = notesOf(shader, wanted);
  return div("", ...files.map((notes, file) => fileSection(shader, file, notes, hottest)));
}
