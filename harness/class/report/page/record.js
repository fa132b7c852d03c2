// What a panel says of a team.

/** @param {Team} team */
function diagnosis(team) {
  return mistakes(team).map((asIf) => element("p", { class: "diagnosis" }, withCode(`It behaves as if ${asIf}.`)));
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
 * @param {Fest} fest
 * @param {Team} team
 */
function record(fest, team) {
  const { grade, flags, notes, tests } = team;
  const remarks = tests.flatMap(({ name, standing, reason }) => (reason ? `${name} (${standing}): ${reason}` : []));
  const lines = [...circumstances(team), ...new Set([...flags, ...notes]), ...remarks];
  return [grade && arithmetic(fest, team, grade), bullets(lines)];
}

/**
 * What moves a team's grade besides its work: lateness, the staff's decision, and being held.
 * @param {Team} team
 */
function circumstances({ grade, days_late, handed_in, deadline, adjustment, is_held, total_now }) {
  const when = handed_in && deadline ? `: handed in ${handed_in}, due ${forPeople(deadline)}` : "";
  // No grade goes below 0, so a penalty may cost less than it is.
  const cost = grade?.late_penalty ? Math.max(0, sumOf(grade) + grade.late_penalty) - grade.total : 0;
  const decided = [
    adjustment?.points && `${signed(adjustment.points)} points`,
    adjustment?.deadline && `due ${forPeople(adjustment.deadline)}`,
  ];
  const now = total_now !== null && total_now !== grade?.total ? ` It would now be ${points(total_now)}.` : "";
  return [
    days_late > 0 && `${counted(days_late, "day")} late${when}. That cost ${cost > 0 ? points(cost) : "no"} points.`,
    adjustment && `Adjusted (${decided.filter(Boolean).join(", ")}): ${adjustment.reason}`,
    is_held && `The grade is held from the last run.${now}`,
  ].flatMap((line) => line || []);
}

/** @param {Grade} grade */
function sumOf({ program, suite, bonus, late_penalty, adjustment }) {
  return program + suite + bonus - late_penalty + adjustment;
}

/**
 * A grade as a sum, with how each part comes about.
 * @param {Fest} fest
 * @param {Team} team
 * @param {Grade} grade
 */
function arithmetic(fest, team, grade) {
  const { suite_earned: earned, suite_possible: possible, suite_weight: weight } = grade;
  const groups = grade.groups.map(({ name, passed, total, earned, worth, all_or_nothing }) => {
    const how = `${passed} of ${total} passed${all_or_nothing ? ", all or nothing" : ""}`;
    const style = { class: passed < total ? "short" : "" };
    const title = element("b", {}, name || "The staff's tests");
    return element("li", style, title, ` ${points(earned)} of ${points(worth)} `, quiet(`(${how})`));
  });
  const merit =
    fest.results.mutants.length > 0
      ? `Its tests catch ${earned} of the ${possible} mutants, which are programs made wrong on purpose`
      : `It has ${earned} of the ${possible} distinct valid tests that earn points`;
  const finds = team.tests.filter((test) => test.earns_bonus).map((test) => test.name);
  const bonus = `A point for each test that catches another set of working programs, up to ${grade.bonus_cap}`;
  /** @type {(title: string, value: string, how: Contents) => HTMLElement} */
  const row = (title, value, how) =>
    element("tr", {}, element("th", {}, title), element("td", { class: "number" }, value), element("td", {}, how));
  const rows = [
    row(`Program, of ${grade.program_weight}`, points(grade.program), element("ul", { class: "groups" }, groups)),
    weight > 0 && row(`Suite, of ${weight}`, signed(grade.suite), `${merit}: ${weight} × ${earned} ÷ ${possible || 1}`),
    grade.bonus > 0 && row("Bonus", signed(grade.bonus), `${bonus}: ${finds.join(", ")}`),
    grade.late_penalty > 0 &&
      row("Late", signed(-grade.late_penalty), `${counted(team.days_late, "day")} × ${grade.late_penalty_a_day} points`),
    grade.adjustment !== 0 && row("Adjusted", signed(grade.adjustment), "By the staff"),
    row("Grade", points(grade.total), sumOf(grade) < 0 && "No grade goes below 0"),
  ];
  return element("table", { class: "arithmetic" }, element("tbody", {}, rows));
}

/**
 * A deadline in the form of the time of a hand-in.
 * @param {string} deadline
 */
function forPeople(deadline) {
  return deadline.replace(/T(\d\d:\d\d:\d\d)/, " $1 ").replace("[", " [");
}
