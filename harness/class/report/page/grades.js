// What only the staff should see: the grades, how they are spread, and what changed.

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
  return button("link", () => visit(fest, { team }), fest.name(team));
}

/** @param {Team} team */
function statusTag(team) {
  return team.status !== "ok" && tag(team.status);
}

/**
 * @param {Fest} fest
 * @returns {Column[]}
 */
function gradeColumns(fest) {
  const { students } = fest;
  const highest = Math.max(1, ...students.map((team) => team.grade?.total ?? 0));
  /** @type {(title: string, part: "program" | "suite" | "bonus" | "total") => Column} */
  const part = (title, part) => {
    const value = (/** @type {Team} */ team) => team.grade?.[part] ?? 0;
    return { title, value, show: (team) => (team.grade ? points(value(team)) : "") };
  };
  /** @type {(title: string, of: (grade: Grade) => number) => Column | false} */
  const change = (title, of) => {
    const value = (/** @type {Team} */ team) => (team.grade ? of(team.grade) : 0);
    return students.some(value) && { title, value, show: (team) => (value(team) ? signed(value(team)) : "") };
  };
  const total = part("Total", "total");
  const hasTests = students.some((team) => team.tests.length > 0);
  /** @type {(Column | false)[]} */
  const columns = [
    {
      title: "Team",
      value: (team) => team.name,
      show: (team) => [
        teamLink(fest, team),
        statusTag(team),
        team.ungraded && tag(team.ungraded),
        team.late && tag("late"),
        team.is_held && tag("held"),
        ...mistakes(team).map((asIf) => element("div", { class: "prose quiet" }, withCode(`As if ${asIf}`))),
      ],
    },
    { ...total, show: ({ grade }) => (grade ? [bar(grade.total / highest), points(grade.total)] : "") },
    part("Program", "program"),
    hasTests && part("Suite", "suite"),
    hasTests && part("Bonus", "bonus"),
    change("Late", (grade) => -grade.late_penalty),
    change("Adjusted", (grade) => grade.adjustment),
    { title: "Failed", value: (team) => fest.missesOf(team).length },
    hasTests && {
      title: "Valid tests",
      value: (team) => fest.casesOf(team).length,
      show: (team) => `${fest.casesOf(team).length} of ${fest.casesOf(team).length + invalidTests(team).length}`,
    },
    students.some((team) => team.id) && { title: "ID", value: (team) => team.id ?? "" },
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

/**
 * The grade below which this share of the class lies.
 * @param {Fest} fest
 * @param {number} share
 */
function quantile({ students }, share) {
  const totals = students.flatMap((team) => team.grade?.total ?? []).sort((a, b) => a - b);
  const place = (totals.length - 1) * share;
  const [below, above] = [totals[Math.floor(place)], totals[Math.ceil(place)]];
  return below + (above - below) * (place % 1);
}

/**
 * A histogram of the grades, in tenths of full marks.
 * @param {Fest} fest
 */
function spread(fest) {
  const all = fest.students.flatMap((team) => team.grade ?? []);
  const full = Math.max(0, ...all.map((grade) => grade.program_weight + grade.suite_weight));
  if (full === 0) return null;
  const tenths = grouped(all, (grade) => Math.min(10, Math.floor((10 * grade.total) / full + 1e-9)));
  const counts = Array.from({ length: 11 }, (_, tenth) => tenths.get(tenth)?.length ?? 0);
  const columns = counts.map((count, tenth) => {
    const from = `${Number(((tenth * full) / 10).toFixed(2))}${tenth === 10 ? "+" : ""}`;
    const column = element("span", { class: "column", style: `height: ${(90 * count) / Math.max(...counts)}px` });
    const label = { "aria-label": `From ${from}: ${counted(count, "team")}` };
    return element("li", label, count > 0 && element("b", {}, String(count)), column, quiet(from));
  });
  const [lowest, lower, median, upper, highest] = [0, 0.25, 0.5, 0.75, 1].map((share) => points(quantile(fest, share)));
  const lead = `The median is ${median}. The middle half lie from ${lower} to ${upper}, and all from ${lowest} to ${highest}.`;
  return section("spread", "How the grades are spread", lead, element("ol", { class: "histogram" }, columns));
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
