// One failure in full.

/**
 * @param {Fest} fest
 * @param {Miss} miss
 */
function explanation(fest, miss) {
  const { failure } = miss;
  const scene = failure.scene === null ? null : fest.results.scenes[failure.scene];
  // Whatever a program printed may hold its authors' names.
  const unlessAnonymous = (/** @type {string} */ text) => (fest.isAnonymous ? "" : text);
  const namesOnlyARule = failure.rules.some((rule) => failure.headline.endsWith(rule));
  const isPlain = /^\w+: the (program printed nothing on standard output|answer differs only in [a-z ]+)$/;
  const isKits = (namesOnlyARule && failure.verdict === "wrong") || isPlain.test(failure.headline);
  const headline = fest.isAnonymous && !isKits ? failure.verdict : failure.headline;
  const shown = (/** @type {string | null} */ text) => text && projectable(fest, miss.case, text);
  const input = titled("Input", shown(fest.results.cases[miss.case].input) ?? "");
  const heading = [
    element("h3", {}, headline),
    element("p", {}, quiet(`${fest.name(miss.team)} on ${fest.caseName(miss.case)}`)),
  ];
  if (fest.withholds(miss.case)) return [...heading, element("p", {}, "This test is hidden from students.")];
  const words = element(
    "div",
    {},
    rulesBehind(fest, "Rules", failure.rules),
    rulesBehind(fest, "One of these may be broken", failure.candidates),
    titled("Working", scene?.working ?? ""),
    titled("Standard output", unlessAnonymous(failure.stdout)),
    titled("End of standard error", unlessAnonymous(failure.stderr)),
    scene?.svg ? input : [],
  );
  return [
    ...heading,
    unlessAnonymous(failure.detail) && element("pre", {}, failure.detail),
    !fest.isAnonymous && bullets(failure.notes),
    scene && element("h4", {}, `Step ${scene.step}`, scene.action && `, ${shown(scene.action)}`),
    scene && sideBySide(shown(scene.expected), shown(failure.actual)),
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
function sideBySide(expected, actual, titles = ["Expected", "Actual"]) {
  const wordsOf = (/** @type {string | null} */ step) => step?.split(/(\s+|\/?>|<\/?|[,{}[\]])/) ?? [];
  const areAlike = expected?.match(/\w+/)?.[0] === actual?.match(/\w+/)?.[0];
  /** @type {(style: string, title: string, step: string | null, other: string | null) => HTMLElement} */
  const side = (style, title, step, other) => {
    const shared = new Set(wordsOf(other));
    const isOwn = (/** @type {string} */ word) => areAlike && /\w/.test(word) && !shared.has(word);
    const words = wordsOf(step).map((word) => (isOwn(word) ? element("mark", {}, word) : word));
    const text = step === null ? quiet("(the end of the answer)") : words;
    return element("div", { class: style }, element("b", {}, title), element("pre", {}, text));
  };
  const sides = [side("expected", titles[0], expected, actual), side("actual", titles[1], actual, expected)];
  return element("div", { class: "sides" }, sides);
}

/**
 * @param {Fest} fest
 * @param {string} title
 * @param {string[]} names the one to blame first
 */
function rulesBehind(fest, title, names) {
  const entries = names.map((name, index) => {
    const rule = fest.rule(name);
    const summary = element("summary", {}, name, rule?.is_ruling && quiet(" (a ruling)"));
    return element("details", index === 0 ? { open: "" } : {}, summary, withCode(rule?.text ?? ""));
  });
  return names.length > 0 ? [element("h4", {}, title), ...entries] : [];
}

/** @param {Scene} scene */
function picture({ svg, picture }) {
  if (!svg) return picture && element("figure", {}, element("pre", {}, picture.trimEnd()));
  // As an image, a drawing can run no script, whatever results.json may hold.
  const title = new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("title");
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: title?.textContent ?? "" });
  return element("figure", {}, image);
}
