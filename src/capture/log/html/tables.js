// The views that are lists.

/** @typedef {string | number | HTMLElement | null} Cell */
/** @typedef {{name: string, count?: number, draw: (line?: SourceLine) => HTMLElement}} View */

const TOP_LINES = 200;

/**
 * A table with a filter of its own. Columns that `cells` always leaves `null` are left out.
 * @template T
 * @param {string} name
 * @param {T[]} items
 * @param {string[]} headings
 * @param {(item: T) => (Cell | (() => HTMLElement))[]} cells Functions are called only when shown,
 *   and so are not searched.
 * @param {string | false} [remark]
 * @returns {View}
 */
function tableView(name, items, headings, cells, remark) {
  const draw = () => {
    const rows = items.map(cells);
    const columns = [...headings.keys()].filter((at) => rows.some((row) => row[at] !== null));
    const isNumeric = headings.map((_, at) => rows.some((row) => typeof row[at] === "number"));
    const aligned = (/** @type {number} */ at) => ({ class: isNumeric[at] ? "numeric" : "" });
    const drawRow = (/** @type {typeof rows[0]} */ row) => {
      const shown = row.map((it) =>
        typeof it === "function" ? it() : typeof it === "number" ? exact(it) : it,
      );
      return element("tr", {}, ...columns.map((at) => element("td", aligned(at), shown[at])));
    };
    const searched = (/** @type {typeof rows[0]} */ row) =>
      row
        .map((it) => (typeof it === "function" ? "" : it instanceof Node ? it.textContent : it))
        .join(" ");

    const label = `Filter ${name.toLowerCase()}`;
    const filter = element("input", { type: "search", placeholder: label, "aria-label": label });
    const result = div("table");
    const show = () => {
      const matches = matcher(filter.value);
      const kept = filter.value ? rows.filter((row) => matches(searched(row))) : rows;
      const head = element(
        "tr",
        {},
        ...columns.map((at) => element("th", aligned(at), headings[at])),
      );
      const body = element("tbody", {});
      const table = element("table", {}, element("thead", {}, head), body);
      result.replaceChildren(table, paged(body, kept, drawRow));
    };
    filter.oninput = show;
    show();
    return div("", div("tools", filter, span("muted", remark ?? null)), result);
  };
  return { name, count: items.length, draw };
}

/**
 * @param {Shader} shader
 * @param {At} at
 */
const codeCell = (shader, at) =>
  typeof at === "string"
    ? null
    : () => element("code", { class: "muted", title: codeAt(shader, at) }, codeAt(shader, at));

/**
 * @param {Shader[]} among
 * @param {boolean} namesShaders
 */
function findingsView(among, namesShaders) {
  const all = among.flatMap((shader) => shader.findings.map((finding) => ({ shader, ...finding })));
  const headings = ["Check", "Message", "Place", "Shader", "Invocations", "Such as"];
  return tableView("Findings", all, headings, ({ shader, invocation, ...it }) => [
    span(`chip ${it.level}`, it.check),
    it.message,
    placeLink(shader, it.at),
    namesShaders ? shader.name : null,
    it.count,
    invocation && who(invocation, it.tag),
  ]);
}

/**
 * The lines of the frame that have most of something.
 * @param {string} name
 * @param {(line: Line) => number} weigh
 * @returns {View}
 */
function topLinesView(name, weigh) {
  const draw = () => {
    const all = shaders.flatMap((shader) =>
      shader.lines.map((line) => ({ shader, line, weight: weigh(line) })),
    );
    const top = all
      .filter(({ weight }) => weight > 0)
      .sort((left, right) => right.weight - left.weight);
    const headings = ["Lanes", "Waves", "Idle %", "Place", "Shader", "Source"];
    return tableView(
      name,
      top.slice(0, TOP_LINES),
      headings,
      ({ shader, line: [at, ...numbers] }) => [
        ...numbers,
        placeLink(shader, at),
        shader.name,
        codeCell(shader, at),
      ],
    ).draw();
  };
  return { name, draw, count: shaders.some(({ lines }) => lines.some(weigh)) ? undefined : 0 };
}

/** @returns {View[]} */
function frameViews() {
  const headings = ["Shader", "Stage", "Findings", "Prints", "Instructions run"];
  return [
    findingsView(shaders, true),
    topLinesView("Hottest lines", ([, lanes]) => lanes),
    topLinesView("Divergent lines", ([, , waves, divergence]) => waves * divergence),
    tableView("Shaders", shaders, headings, (shader) => [
      element("a", { href: address(shader) }, shader.name),
      shader.stage,
      shader.findings.length,
      shader.printCount,
      shader.blocks.length ? workOf(shader) : null,
    ]),
  ];
}

/** @param {Shader} shader */
function accessesView({ accesses, untouched }) {
  const headings = ["Resource", "Register", "Index", "Tag", "Use"];
  return tableView("Accesses", [...accesses, ...untouched], headings, (row) => {
    const [resource, register, tag, index = null, read, written] = row;
    const use = [read && "read", written && "written"].filter(Boolean).join(" and ");
    return [resource, register, index, tag, use || "never touched"];
  });
}

/**
 * @param {Shader} shader
 * @returns {View[]}
 */
function shaderViews(shader) {
  const { prints, printCount, trace, blocks, counters, files } = shader;
  const link = (/** @type {At} */ at) => () => placeLink(shader, at);
  const hasRuns = trace.some((step) => step[5] !== trace[0][5]);
  return [
    {
      name: "Source",
      count: files.length ? undefined : 0,
      draw: (line) => sourceView(shader, line),
    },
    findingsView([shader], false),
    tableView(
      "Prints",
      prints,
      ["Place", "Invocation", "Text"],
      ([at, text, invocation, tag]) => [link(at), who(invocation, tag), text.replace(/\n$/, "")],
      printCount > prints.length &&
        `Of ${exact(printCount)}, these are the first of each place. The JSON output has all.`,
    ),
    accessesView(shader),
    tableView(
      "Trace",
      trace,
      ["Run", "Place", "Operation", "Variable", "Value", "Source"],
      ([at, operation, variable, value, , run]) => [
        hasRuns ? run : null,
        link(at),
        operation,
        variable,
        value,
        codeCell(shader, at),
      ],
      trace.length > 0 && `Invocation ${who(trace[0][4], null)}`,
    ),
    tableView(
      "Blocks",
      blocks,
      ["Start", "Lanes", "Waves", "Idle %", "Instructions"],
      ([at, ...numbers]) => [link(at), ...numbers],
    ),
    tableView("Counters", counters, ["Place", "Name", "Index", "Tag", "Count"], ([at, ...rest]) => [
      link(at),
      ...rest,
    ]),
  ];
}
