// The list of shaders, and the way around. The address after `#` says what is shown.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const filterBox = /** @type {HTMLInputElement} */ (byId("filter"));
const mostWork = greatest(shaders.map(workOf));

/** @param {Finding[]} findings */
function findingChips(findings) {
  const errors = errorsAmong(findings);
  return Object.entries({ error: errors, warning: findings.length - errors }).map(
    ([level, count]) =>
      count > 0 &&
      element("span", { class: `chip ${level}`, title: counted(count, level) }, exact(count)),
  );
}

/**
 * The list's entry for a shader, and the text that the filter finds it by.
 * @param {Shader} shader
 */
function listEntry(shader) {
  const { name, stage, findings, files, printCount } = shader;
  const work = workOf(shader);
  const facts = [
    stage,
    work && `${brief(work)} instr.`,
    printCount && counted(printCount, "print"),
  ];
  const link = element(
    "a",
    { href: address(shader), title: name, tabindex: "-1" },
    div("title", span("name", lastName(name)), ...findingChips(findings)),
    div("muted", facts.filter(Boolean).join(" · ")),
  );
  const words = [
    name,
    stage,
    ...files.map((it) => it.name),
    ...findings.map((it) => `${it.check} ${it.message}`),
  ];
  return { link: shaded(link, "heat", work / mostWork), text: words.join(" ") };
}

const entries = shaders.map(listEntry);
const frameLink = element(
  "a",
  { href: address(null), tabindex: "-1" },
  div("title", "Whole frame"),
);
const links = [frameLink, ...entries.map(({ link }) => link)];

function showTotals() {
  const findings = shaders.flatMap((shader) => shader.findings);
  const [errors, prints] = [errorsAmong(findings), sum(shaders.map((it) => it.printCount))];
  byId("totals").replaceChildren(
    span(
      "",
      span("chip", counted(shaders.length, "shader")),
      findings.length === 0 && span("chip", "no findings"),
      errors > 0 && span("chip error", counted(errors, "error")),
      findings.length > errors &&
        span("chip warning", counted(findings.length - errors, "warning")),
      prints > 0 && span("chip", counted(prints, "print")),
    ),
  );
}

/** @param {Shader | null} shader */
function heading(shader) {
  if (!shader) return element("h2", {}, "Whole frame");
  const { name, stage, vertexCount, passes } = shader;
  const facts = [stage, vertexCount && counted(vertexCount, "vertex", "vertices"), passes];
  return element("h2", {}, name, " ", span("muted", facts.filter(Boolean).join(" · ")));
}

/** @param {View} view */
const keyOf = ({ name }) => name.toLowerCase().replace(" ", "-");

function showAddress() {
  const [which, viewName, file, line] = location.hash.slice(1).split("/");
  const shader = shaders[Number(which)] ?? null;
  const views = (shader ? shaderViews(shader) : frameViews()).filter(({ count }) => count !== 0);
  const view = views.find((it) => keyOf(it) === viewName) ?? views[0];
  const tab = (/** @type {View} */ it) =>
    element(
      "a",
      { href: address(shader, keyOf(it)), "aria-current": String(it === view) },
      it.name,
      it.count !== undefined && span("muted", ` ${exact(it.count)}`),
    );
  const main = byId("view");
  const wasOnTab = document.activeElement?.parentElement?.className === "tabs";
  const tabs = div("tabs", ...views.map(tab));
  main.replaceChildren(
    ...report.errors.map((text) => div("note error", text)),
    ...report.warnings.map((text) => div("note warning", text)),
    heading(shader),
    ...(shader?.notes.map((text) => div("note", text)) ?? []),
    tabs,
    view?.draw(Number(line) > 0 ? [Number(file), Number(line)] : undefined) ??
      div("note", "It logged nothing."),
  );
  main.scrollTo(0, 0);
  if (wasOnTab)
    /** @type {HTMLElement | undefined} */ (tabs.children[views.indexOf(view)])?.focus();
  const wanted = document.getElementById(`line-${file}-${line}`);
  wanted?.classList.add("wanted");
  (wanted ?? main.querySelector(".finding"))?.scrollIntoView({
    block: wanted ? "center" : "nearest",
  });
  markCurrent(links[shader ? shaders.indexOf(shader) + 1 : 0]);
}

/**
 * Only the current link takes the focus, so that Tab passes the list in one step.
 * @param {HTMLAnchorElement} current
 */
function markCurrent(current) {
  const hadFocus = byId("shaders").contains(document.activeElement);
  for (const link of links.filter((it) => it === current || it.tabIndex === 0)) {
    link.tabIndex = link === current ? 0 : -1;
    link.setAttribute("aria-current", String(link === current));
  }
  current.scrollIntoView({ block: "nearest" });
  if (hadFocus) current.focus();
}

/**
 * Goes to the next or the previous shader that the filter lets through.
 * @param {1 | -1} direction
 */
function step(direction) {
  const at = links.findIndex((link) => link.tabIndex === 0);
  const ahead = direction > 0 ? links.slice(at + 1) : links.slice(0, at).reverse();
  go(ahead.find((link) => !link.hidden));
}

/**
 * The address changes at once, but its event comes later than the next key may.
 * @param {HTMLAnchorElement | undefined} link
 */
function go(link) {
  if (!link) return;
  history.replaceState(null, "", link.hash);
  showAddress();
}

function focusNextFinding() {
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".finding")]);
  const next = all[(all.findIndex((it) => it === document.activeElement) + 1) % all.length];
  next?.focus();
  next?.scrollIntoView({ block: "center" });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  /** @type {Record<string, () => void>} */
  const actions = {};
  if (target instanceof Element && target.closest("nav")) {
    actions.ArrowDown = () => step(1);
    actions.ArrowUp = () => step(-1);
  }
  if (target === filterBox) {
    actions.Enter = () => {
      go(links.slice(1).find((link) => !link.hidden));
      byId("view").focus();
    };
  }
  if (!(target instanceof HTMLInputElement)) {
    actions["/"] = () => filterBox.select();
    actions.j = () => step(1);
    actions.k = () => step(-1);
    actions.n = focusNextFinding;
  }
  if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, key)) return;
  event.preventDefault();
  actions[key]();
}

filterBox.oninput = () => {
  const matches = matcher(filterBox.value);
  for (const { link, text } of entries) link.hidden = !matches(text);
};
addEventListener("keydown", onKey);
addEventListener("hashchange", showAddress);
for (const link of links) byId("shaders").append(link);
showTotals();
showAddress();
