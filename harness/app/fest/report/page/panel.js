// The panel that opens over the page: a list of failures, and one of them in full.

/**
 * @param {Fest} fest
 * @param {Team} program
 * @param {Team} suite
 */
function showPair(fest, program, suite) {
  const title = `${fest.name(program)} ${tally(fest, program, suite)} from ${fest.name(suite)}`;
  const misses = fest.missesOf(program, suite).sort((a, b) => a.case - b.case);
  const whole = button("link", () => showTeam(fest, program), `All about ${fest.name(program)}`);
  const about = [diagnosis(program), ...trouble(fest, program), element("p", {}, whole)];
  showPanel(fest, title, about, misses, (miss) => fest.caseName(miss.case, suite));
}

/**
 * @param {Fest} fest
 * @param {Team} team
 */
function showTeam(fest, team) {
  const total = fest.results.cases.length;
  const title = `${fest.name(team)} passes ${total - team.failed.length} of ${counted(total, "distinct test")}`;
  const about = [diagnosis(team), ...trouble(fest, team), ...(fest.isAnonymous ? [] : record(team))];
  showPanel(fest, title, about, fest.missesOf(team), (miss) => fest.caseName(miss.case));
}

/**
 * @param {Fest} fest
 * @param {string} cause a rule or a verdict
 * @param {Miss[]} smallest one for each team
 */
function showCause(fest, cause, smallest) {
  const about = element(
    "p",
    {},
    withCode(fest.rule(cause)?.text ?? ""),
    quiet(" Each team's smallest failure is shown."),
  );
  const misses = smallest.toSorted((a, b) => a.case - b.case || fest.byName(a.team, b.team));
  showPanel(fest, `${cause}: ${counted(misses.length, "team")}`, about, misses, (miss) => fest.name(miss.team));
}

/**
 * @param {Fest} fest
 * @param {number} index
 * @param {Miss[]} misses
 */
function showCase(fest, index, misses) {
  const { cases, mutants } = fest.results;
  const caught = `It also catches ${cases[index].catches.length} of the ${counted(mutants.length, "mutant")}.`;
  const title = `${fest.caseName(index)} finds ${counted(misses.length, "team")}`;
  const ordered = misses.toSorted((a, b) => fest.byName(a.team, b.team));
  showPanel(fest, title, mutants.length > 0 && element("p", {}, caught), ordered, (miss) => fest.name(miss.team));
}

/**
 * @param {Fest} fest
 * @param {string} title
 * @param {Contents} about
 * @param {Miss[]} misses
 * @param {(miss: Miss) => string} label
 */
function showPanel(fest, title, about, misses, label) {
  const panel = /** @type {HTMLDialogElement} */ (byId("panel"));
  const close = button("close", () => panel.close(), "Close");
  // Where the team's status does not say why a case was not run, only the failure does.
  const shown = misses.filter((miss) => wasRun(miss) || miss.team.status === "ok");
  const notRun = misses.length - shown.length;
  fill(
    panel,
    element("div", { class: "top" }, element("h2", { id: "panel-title" }, title), close),
    element("div", { class: "about" }, about, notRun > 0 && element("p", {}, `Not run on ${counted(notRun, "test")}.`)),
    shown.length > 0 && browser(fest, shown, label),
  );
  if (!panel.open) panel.showModal();
  (panel.querySelector("select") ?? close).focus();
}

/**
 * @param {Fest} fest
 * @param {Miss[]} misses
 * @param {(miss: Miss) => string} label
 */
function browser(fest, misses, label) {
  const groups = [...grouped(misses, blame)];
  const listed = groups.flatMap(([, group]) => group);
  const option = (/** @type {Miss} */ miss) => element("option", { title: label(miss) }, label(miss));
  const list = element(
    "select",
    { size: 2, "aria-label": "Failures" },
    groups.map(([cause, group]) => element("optgroup", { label: `${cause} (${group.length})` }, group.map(option))),
  );
  const detail = element("article", { id: "failure", tabindex: 0 });
  const show = () => fill(detail, explanation(fest, listed[list.selectedIndex])).scrollTo(0, 0);
  list.addEventListener("change", show);
  list.selectedIndex = 0;
  show();
  return element("div", { class: "browser" }, list, detail);
}

/** @param {Team} team */
function diagnosis(team) {
  const mistake = team.diagnosis?.as_if;
  return mistake && element("p", { class: "diagnosis" }, withCode(`It behaves as if ${mistake}.`));
}

/**
 * @param {Fest} fest
 * @param {Team} team
 */
function trouble(fest, team) {
  if (team.status === "ok") return [];
  if (fest.isAnonymous) return [element("p", {}, statusTag(team))];
  const [first, ...rest] = team.cause.split("\n");
  const log = (team.status === "build-failed" && team.build_log) || rest.join("\n");
  return [element("p", {}, statusTag(team), " ", first), log && element("pre", {}, log)];
}

/**
 * A team's grade, flags, notes and tests.
 * @param {Team} team
 */
function record({ grade, flags, notes, tests }) {
  const remarks = tests.filter((test) => test.reason).map((test) => `${test.name} (${test.standing}): ${test.reason}`);
  const items = [...flags, ...notes, ...remarks];
  if (!grade) return [bullets(items)];
  const suite = `suite ${points(grade.suite)} of ${grade.suite_weight} (${grade.suite_earned}/${grade.suite_possible})`;
  const parts = [
    `program ${points(grade.program)} of ${grade.program_weight}`,
    grade.suite_weight > 0 && suite,
    grade.bonus > 0 && `bonus ${points(grade.bonus)}`,
  ];
  const sum = ` = ${parts.filter(Boolean).join(" + ")}`;
  return [element("p", {}, element("b", {}, `Grade ${points(grade.total)}`), sum), bullets(items)];
}

/**
 * @param {Fest} fest
 * @param {Miss} miss
 */
function explanation(fest, miss) {
  const { failure } = miss;
  const scene = failure.scene === null ? null : fest.results.scenes[failure.scene];
  // Whatever a program printed may hold its authors' names.
  const unlessAnonymous = (/** @type {string} */ text) => (fest.isAnonymous ? "" : text);
  const headline = fest.isAnonymous && !(scene && failure.verdict === "wrong") ? failure.verdict : failure.headline;
  const input = titled("Input", fest.results.cases[miss.case].input);
  const words = element(
    "div",
    {},
    rulesBehind(fest, failure.rules),
    titled("Working", scene?.working ?? ""),
    titled("Standard output", unlessAnonymous(failure.stdout)),
    titled("End of standard error", unlessAnonymous(failure.stderr)),
    scene?.svg ? input : [],
  );
  return [
    element("h3", {}, headline),
    element("p", {}, quiet(`${fest.name(miss.team)} on ${fest.caseName(miss.case)}`)),
    unlessAnonymous(failure.detail) && element("pre", {}, failure.detail),
    !fest.isAnonymous && bullets(failure.notes),
    scene && element("h4", {}, `Step ${scene.step}`, scene.action && `, ${scene.action}`),
    scene && sideBySide(scene.expected, failure.actual),
    element("div", { class: "columns" }, words, scene && picture(scene)),
    // A drawing is tall and leaves room beside it. A picture in text is wide, and does not.
    ...(scene?.svg ? [] : input),
  ];
}

/**
 * @param {string} title
 * @param {string} text
 */
function titled(title, text) {
  return text.trim() ? [element("h4", {}, title), element("pre", {}, text.trimEnd())] : [];
}

/**
 * Two steps. If they start alike, the words that only one has are marked.
 * @param {string | null} expected
 * @param {string | null} actual
 */
function sideBySide(expected, actual) {
  const wordsOf = (/** @type {string | null} */ step) => step?.split(/(\s+|\/?>|<\/?|[,{}[\]])/) ?? [];
  const areAlike = expected?.match(/\w+/)?.[0] === actual?.match(/\w+/)?.[0];
  /** @type {(title: string, step: string | null, other: string | null) => HTMLElement} */
  const side = (title, step, other) => {
    const shared = new Set(wordsOf(other));
    const isOwn = (/** @type {string} */ word) => areAlike && /\w/.test(word) && !shared.has(word);
    const words = wordsOf(step).map((word) => (isOwn(word) ? element("mark", {}, word) : word));
    const text = step === null ? quiet("(the end of the answer)") : words;
    return element("div", { class: title.toLowerCase() }, element("b", {}, title), element("pre", {}, text));
  };
  return element("div", { class: "sides" }, side("Expected", expected, actual), side("Actual", actual, expected));
}

/**
 * @param {Fest} fest
 * @param {string[]} names the one to blame first
 */
function rulesBehind(fest, names) {
  const entries = names.map((name, index) => {
    const rule = fest.rule(name);
    const summary = element("summary", {}, name, rule?.is_ruling && quiet(" (a ruling)"));
    return element("details", index === 0 ? { open: "" } : {}, summary, withCode(rule?.text ?? ""));
  });
  return names.length > 0 ? [element("h4", {}, "Rules"), ...entries] : [];
}

/** @param {Scene} scene */
function picture({ svg, picture }) {
  if (!svg) return picture && element("figure", {}, element("pre", {}, picture.trimEnd()));
  // As an image, a drawing can run no script, whatever results.json may hold.
  const title = new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("title");
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: title?.textContent ?? "" });
  return element("figure", {}, image);
}
