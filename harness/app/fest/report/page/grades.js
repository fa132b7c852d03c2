// What only the staff should see: grades, what needs a person, and what changed.

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(team: Team) => string | number} value what it is sorted by
 * @property {(team: Team) => Contents} [show]
 */

/**
 * @param {Fest} fest
 * @param {Team} team
 */
function teamLink(fest, team) {
  return button("link", () => showTeam(fest, team), fest.name(team));
}

/** @param {Team} team */
function statusTag(team) {
  return team.status !== "ok" && element("span", { class: "tag" }, team.status);
}

/** @param {Fest} fest */
function attention(fest) {
  const { teams, warnings } = fest.results;
  const needy = teams.filter((team) => team.status !== "ok" || team.flags.length > 0);
  const rows = needy.map((team) => {
    const concerns = [team.status !== "ok" && team.cause.split("\n")[0], ...team.flags];
    const lines = concerns.map((concern) => concern && element("div", {}, concern));
    const name = element("th", { scope: "row" }, teamLink(fest, team), statusTag(team));
    return element("tr", {}, name, element("td", {}, lines));
  });
  return section(
    "attention",
    "Needs attention",
    needy.length === 0 ? "No team needs attention." : "",
    needy.length > 0 && element("table", { class: "sheet" }, element("tbody", {}, rows)),
    warnings.map((warning) => element("p", { class: "warning" }, warning)),
  );
}

/**
 * @param {Fest} fest
 * @returns {Column[]}
 */
function gradeColumns(fest) {
  const { students } = fest;
  const highest = Math.max(1, ...students.map((team) => team.grade?.total ?? 0));
  /** @type {(title: string, part: keyof Grade) => Column} */
  const part = (title, part) => {
    const value = (/** @type {Team} */ team) => team.grade?.[part] ?? 0;
    return { title, value, show: (team) => points(value(team)) };
  };
  const total = part("Total", "total");
  const hasTests = students.some((team) => team.tests.length > 0);
  /** @type {(Column | false)[]} */
  const columns = [
    {
      title: "Team",
      value: (team) => team.name,
      show: (team) => [teamLink(fest, team), team.late && element("span", { class: "tag" }, "late")],
    },
    students.some((team) => team.id) && { title: "ID", value: (team) => team.id ?? "" },
    { title: "Status", value: (team) => team.status, show: (team) => statusTag(team) || "ok" },
    part("Program", "program"),
    hasTests && part("Suite", "suite"),
    hasTests && part("Bonus", "bonus"),
    { ...total, show: (team) => [bar(Number(total.value(team)) / highest), points(Number(total.value(team)))] },
    { title: "Failed", value: (team) => team.failed.length },
    hasTests && {
      title: "Valid tests",
      value: (team) => fest.casesOf(team).length,
      show: (team) => `${fest.casesOf(team).length} of ${fest.casesOf(team).length + invalidTests(team).length}`,
    },
    students.some((team) => team.diagnosis) && {
      title: "Behaves as if",
      value: (team) => team.diagnosis?.as_if ?? "",
      show: (team) => withCode(team.diagnosis?.as_if ?? ""),
    },
  ];
  return columns.filter((column) => column !== false);
}

/** @param {Fest} fest */
function grades(fest) {
  const { students } = fest;
  if (students.length === 0) return null;
  const columns = gradeColumns(fest);
  const isNumber = (/** @type {Column} */ column) => typeof column.value(students[0]) === "number";
  const styleOf = (/** @type {Column} */ column) => ({ class: isNumber(column) ? "number" : "" });
  const heads = columns.map((column, index) =>
    element(
      "th",
      { scope: "col", ...styleOf(column) },
      button("sort", () => sortBy(index), column.title),
    ),
  );
  const body = element("tbody", {});

  /** @param {Team} team */
  function row(team) {
    const cell = (/** @type {Column} */ column) =>
      element("td", styleOf(column), column.show?.(team) ?? String(column.value(team)));
    return element("tr", {}, columns.map(cell));
  }

  /** @param {number} index */
  function sortBy(index) {
    const { value } = columns[index];
    const before = heads[index].getAttribute("aria-sort");
    const descends = before ? before === "ascending" : isNumber(columns[index]);
    for (const head of heads) head.removeAttribute("aria-sort");
    heads[index].setAttribute("aria-sort", descends ? "descending" : "ascending");
    const sorted = students.toSorted((a, b) => {
      const [x, y] = descends ? [value(b), value(a)] : [value(a), value(b)];
      return typeof x === "number" ? x - Number(y) : naturally(x, String(y));
    });
    fill(body, sorted.map(row));
  }

  sortBy(0);
  const table = element("table", { class: "sheet" }, element("thead", {}, element("tr", {}, heads)), body);
  return section("grades", "Grades", "", element("div", { class: "wide" }, table));
}

/** @param {Fest} fest */
function moved(fest) {
  const { changes } = fest.results;
  if (!changes) return null;
  /** @param {Change<number>} change */
  const grade = ({ name, before, after }) => {
    if (before === null || after === null) {
      return `${name}: ${before === null ? "new, with" : "gone, and had"} ${points(before ?? after ?? 0)}`;
    }
    const step = `${after > before ? "up" : "down"} ${points(Math.abs(after - before))}`;
    return `${name}: ${points(before)} → ${points(after)} (${step})`;
  };
  /** @param {Change<string>} change */
  const option = ({ name, before, after }) => `The option ${name}: ${before ?? "none"} → ${after ?? "none"}`;
  const lead = changes.grades.length === 0 ? "No grade moved since the last run." : "Since the last run.";
  return section(
    "moved",
    "Grades that moved",
    lead,
    bullets([...changes.options.map(option), ...changes.grades.map(grade)]),
  );
}

/** @param {Fest} fest */
function settings({ results }) {
  const options = Object.entries(results.options).map(([name, value]) => `${name}: ${value}`);
  const summary = element("summary", {}, `Held with testfest ${results.kit} and these options`);
  return element("details", { id: "settings" }, summary, bullets(options));
}
