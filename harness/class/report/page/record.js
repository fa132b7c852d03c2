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
 * @param {Team} team
 */
function record(team) {
  const { grade, flags, notes, tests } = team;
  const remarks = tests.flatMap(({ name, standing, reason }) => (reason ? `${name} (${standing}): ${reason}` : []));
  return [grade && arithmetic(grade), bullets([...circumstances(team), ...new Set([...flags, ...notes]), ...remarks])];
}

/**
 * What moves a team's grade besides its work: lateness, the staff's decision, and being held.
 * @param {Team} team
 */
function circumstances({ grade, days_late, handed_in, deadline, adjustment, is_held, total_now }) {
  const when = handed_in && deadline ? `: handed in ${handed_in}, due ${forPeople(deadline)}` : "";
  const decided = [
    adjustment?.points && `${signed(adjustment.points)} points`,
    adjustment?.deadline && `due ${forPeople(adjustment.deadline)}`,
  ];
  const now = total_now !== null && total_now !== grade?.total ? ` It would now be ${points(total_now)}.` : "";
  return [
    days_late > 0 && `${counted(days_late, "day")} late${when}.`,
    adjustment && `Adjusted (${decided.filter(Boolean).join(", ")}): ${adjustment.reason}`,
    is_held && `The grade is held from the last run.${now}`,
  ].flatMap((line) => line || []);
}

/**
 * The parts of a grade, and below them how the groups make up the program's points.
 * @param {Grade} grade
 */
function arithmetic(grade) {
  const suite = `suite ${points(grade.suite)} of ${grade.suite_weight} (${grade.suite_earned}/${grade.suite_possible})`;
  const parts = [
    `program ${points(grade.program)} of ${grade.program_weight}`,
    grade.suite_weight > 0 && suite,
    grade.bonus > 0 && `bonus ${points(grade.bonus)}`,
  ];
  const changes = [
    grade.late_penalty > 0 && ` − ${points(grade.late_penalty)} for lateness`,
    grade.adjustment !== 0 && ` ${grade.adjustment < 0 ? "−" : "+"} ${points(Math.abs(grade.adjustment))} by the staff`,
  ];
  const sum = ` = ${parts.filter(Boolean).join(" + ")}${changes.filter(Boolean).join("")}`;
  const groups = grade.groups.map(({ name, passed, total, earned, worth, all_or_nothing }) => {
    const how = `${passed} of ${total} passed${all_or_nothing ? ", all or nothing" : ""}`;
    const style = { class: passed < total ? "short" : "" };
    const title = element("b", {}, name || "The staff's tests");
    return element("li", style, title, ` ${points(earned)} of ${points(worth)} `, quiet(`(${how})`));
  });
  const total = element("p", {}, element("b", {}, `Grade ${points(grade.total)}`), sum);
  return element("div", {}, total, element("ul", { class: "groups", "aria-label": "The program's points" }, groups));
}

/**
 * A deadline in the form of the time of a hand-in.
 * @param {string} deadline
 */
function forPeople(deadline) {
  return deadline.replace(/T(\d\d:\d\d:\d\d)/, " $1 ").replace("[", " [");
}
