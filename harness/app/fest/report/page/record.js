// What a panel says of a team.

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
  return [grade && arithmetic(grade), bullets([...flags, ...notes, ...remarks])];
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
  const sum = ` = ${parts.filter(Boolean).join(" + ")}`;
  const groups = grade.groups.map(({ name, passed, total, earned, worth, all_or_nothing }) => {
    const how = `${passed} of ${total} passed${all_or_nothing ? ", all or nothing" : ""}`;
    const style = { class: passed < total ? "short" : "" };
    const title = element("b", {}, name || "The staff's tests");
    return element("li", style, title, ` ${points(earned)} of ${points(worth)} `, quiet(`(${how})`));
  });
  const total = element("p", {}, element("b", {}, `Grade ${points(grade.total)}`), sum);
  return element("div", {}, total, element("ul", { class: "groups", "aria-label": "The program's points" }, groups));
}
