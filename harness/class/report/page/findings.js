// What the fest found out about the class as a whole.

/** Said of a test whose bonus is held. */
const MENDED = "What it found has been mended in a regrade.";

/** @param {Fest} fest */
function figures(fest) {
  const { students, results } = fest;
  const missing = students.filter((team) => team.status === "missing");
  /** @type {(value: number | string, label: string) => HTMLElement} */
  const figure = (value, label) => element("li", {}, element("b", {}, value.toLocaleString("en")), ` ${label}`);
  return element(
    "ul",
    { id: "figures" },
    figure(students.length, students.length === 1 ? "team" : "teams"),
    figure(students.filter((team) => team.status === "ok" && fest.missesOf(team).length === 0).length, "passed everything"),
    missing.length > 0 && figure(missing.length, "missing"),
    figure(results.cases.length, "distinct tests"),
    students.some((team) => team.tests.length > 0) && figure(students.flatMap(invalidTests).length, "invalid"),
    !fest.isAnonymous && students.some((team) => team.grade) && figure(quantile(fest, 0.5).toFixed(1), "median grade"),
  );
}

/** @param {Fest} fest */
function rulesFailed(fest) {
  const causes = [...grouped(fest.observed(), blame)].sort(([, a], [, b]) => b.length - a.length);
  const hasRules = fest.results.rules.length > 0;
  const entries = causes.map(([cause, misses]) => ({
    name: cause,
    teams: smallestOfEachTeam(misses).length,
    about: fest.rule(cause)?.text ?? (hasRules ? "A failure for which no rule can be blamed." : ""),
    open: () => visit(fest, { cause }),
  }));
  const title = hasRules ? "Rules the class fails most" : "How the class fails";
  return section("rules", title, "", ranking(entries, "No program that ran failed a test."));
}

/**
 * Each test that earned a bonus, and of the others the smallest that finds each set of teams.
 * @param {Fest} fest
 */
function bestTests(fest) {
  const found = fest.finds();
  const finds = [...found].sort(([a], [b]) => a - b);
  /** @type {(index: number, misses: Miss[], remark: string, author?: Team) => Ranked} */
  const entry = (index, misses, remark, author) => ({
    name: fest.caseName(index, author),
    teams: misses.length,
    about: remark + (misses.length > 0 ? `Catches ${someOf(fest, misses.map((miss) => miss.team))}.` : MENDED),
    input: inputOf(fest, index).slice(0, 300),
    open: () => visit(fest, { test: index, suite: author }),
  });
  const earners = (/** @type {number} */ index) => fest.authors[index].filter(({ test }) => test.earns_bonus);
  const rewarded = fest.results.cases.flatMap((_, index) =>
    earners(index).map(({ team }) => entry(index, found.get(index) ?? [], "Earns a bonus. ", team)),
  );
  const alike = grouped(
    finds.filter(([index]) => earners(index).length === 0),
    ([, misses]) => misses.map((miss) => miss.team.name).join("\n"),
  );
  const others = [...alike.values()].map(([[index, misses], ...rest]) =>
    entry(index, misses, rest.length > 0 ? `The smallest of ${rest.length + 1} that find just these teams. ` : ""),
  );
  const lead = "Only working programs are counted, as for the bonus.";
  return section(
    "tests",
    "Tests that found the most",
    lead,
    ranking([...rewarded, ...others], "No test found a fault."),
  );
}

/**
 * @param {Fest} fest
 * @param {number} index of a case
 */
function inputOf(fest, index) {
  if (fest.withholds(index)) return "This test is hidden from students.";
  return projectable(fest, index, fest.results.cases[index].input).trimEnd() || "(an empty input)";
}

/**
 * The first few names.
 * @param {Fest} fest
 * @param {Team[]} teams
 */
function someOf(fest, teams) {
  const names = teams.map((team) => fest.name(team)).sort(naturally);
  return names.length > 6 ? `${names.slice(0, 5).join(", ")} and ${names.length - 5} more` : names.join(", ");
}

/** @typedef {{ name: string, teams: number, about: string, input?: string, open: () => void }} Ranked */

/**
 * @param {Ranked[]} entries
 * @param {string} ifNone
 */
function ranking(entries, ifNone) {
  if (entries.length === 0) return element("p", {}, quiet(ifNone));
  const ranked = entries.toSorted((a, b) => b.teams - a.teams);
  const items = ranked.map(({ name, teams, about, input, open }) => {
    const parts = [element("b", {}, name), bar(teams / Math.max(1, ranked[0].teams)), element("span", {}, counted(teams, "team"))];
    return element("li", {}, button("ranked", open, parts, quiet(input === undefined ? withCode(about) : about), input && quiet(element("code", {}, input))));
  });
  return element("ol", { class: "ranking" }, items);
}
