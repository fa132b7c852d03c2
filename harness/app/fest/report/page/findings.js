// What the fest found out about the class as a whole.

/** How many entries a ranking shows until it is asked for the rest. */
const RANKED = 6;

/** @param {Fest} fest */
function figures(fest) {
  const { students, results } = fest;
  const totals = students.map((team) => team.grade?.total ?? 0).sort((a, b) => a - b);
  const median = (totals[(totals.length - 1) >> 1] + totals[totals.length >> 1]) / 2;
  /** @type {(value: number | string, label: string) => HTMLElement} */
  const figure = (value, label) => element("li", {}, element("b", {}, value.toLocaleString("en")), ` ${label}`);
  return element(
    "ul",
    { id: "figures" },
    figure(students.length, students.length === 1 ? "team" : "teams"),
    figure(students.filter((team) => team.failed.length === 0).length, "passed everything"),
    figure(results.cases.length, "distinct tests"),
    students.some((team) => team.tests.length > 0) && figure(students.flatMap(invalidTests).length, "invalid"),
    !fest.isAnonymous && totals.length > 0 && figure(median.toFixed(1), "median grade"),
  );
}

/** @param {Fest} fest */
function rulesFailed(fest) {
  const causes = [...grouped(fest.observed(), blame)].map(([cause, misses]) => {
    const smallest = [...grouped(misses, (miss) => miss.team).values()].map((its) => its[0]);
    return { cause, rule: fest.rule(cause), smallest, count: misses.length };
  });
  causes.sort((a, b) => b.smallest.length - a.smallest.length || b.count - a.count);
  const entries = causes.map(({ cause, rule, smallest }) => ({
    name: cause,
    teams: smallest.length,
    about: rule?.text ?? "A failure for which no rule can be blamed.",
    open: () => showCause(fest, cause, smallest),
  }));
  const title = fest.results.rules.length > 0 ? "Rules the class fails most" : "How the class fails";
  return section("rules", title, "", ranking(entries, "No program that ran failed a test."));
}

/** @param {Fest} fest */
function bestTests(fest) {
  // A program that was given up on, or that fails everything, is no test's find.
  const isWorking = (/** @type {Miss} */ { team }) =>
    team.status === "ok" && team.failed.length < fest.results.cases.length;
  const finds = [...grouped(fest.observed().filter(isWorking), (miss) => miss.case).values()];
  finds.sort((a, b) => b.length - a.length || a[0].case - b[0].case);
  const alike = grouped(finds, (misses) => misses.map((miss) => miss.team.name).join("\n"));
  const entries = [...alike.values()].map(([misses, ...others]) => {
    const index = misses[0].case;
    const twins = others.length > 0 ? ` The smallest of ${others.length + 1} tests that find just these teams.` : "";
    return {
      name: fest.caseName(index),
      teams: misses.length,
      about: `${[...new Set(misses.map(blame))].join(", ")}.${twins}`,
      open: () => showCase(fest, index, misses),
    };
  });
  return section("tests", "Tests that found the most", "", ranking(entries, "No test found a fault."));
}

/**
 * @param {{ name: string, teams: number, about: string, open: () => void }[]} entries the largest first
 * @param {string} ifNone
 */
function ranking(entries, ifNone) {
  if (entries.length === 0) return element("p", {}, quiet(ifNone));
  /** @param {(typeof entries)[number]} entry */
  const item = ({ name, teams, about, open }) => {
    const parts = [element("b", {}, name), bar(teams / entries[0].teams), element("span", {}, counted(teams, "team"))];
    return element("li", {}, button("ranked", open, parts, quiet(withCode(about))));
  };
  const list = element("ol", { class: "ranking" }, entries.slice(0, RANKED).map(item));
  const more = button("link", showAll, `Show all ${entries.length}`);
  function showAll() {
    list.append(...entries.slice(RANKED).map(item));
    list.querySelectorAll("button")[RANKED].focus();
    more.remove();
  }
  return [list, entries.length > RANKED && more];
}
