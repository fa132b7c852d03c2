// What needs a person, and what a person has decided. Only the staff should see it.

/**
 * What may be the matter with a team, the gravest first, as attention.rs has it.
 * @type {[title: string, words: string[]][]}
 */
const CONCERNS = JSON.parse(byId("concerns").textContent ?? "");

/** @param {string} line a status or a flag */
function rank(line) {
  const fits = (/** @type {string} */ words) => (words.startsWith(" ") ? line.includes(words) : line.startsWith(words));
  const place = CONCERNS.findIndex(([, words]) => words.some(fits));
  return place < 0 ? CONCERNS.findIndex(([, words]) => words.length === 0) : place;
}

/** With more teams than this, the kinds of concern are folded, so that the bugs stay in sight. */
const UNFOLDED = 6;

/**
 * A row for each team of which there is something to say.
 * @param {Fest} fest
 * @param {Team[]} teams
 * @param {(team: Team) => string[]} linesOn
 */
function remarks(fest, teams, linesOn) {
  const rows = teams.flatMap((team) => {
    const lines = linesOn(team).map((line) => element("div", {}, line));
    const name = element("th", { scope: "row" }, teamLink(fest, team), statusTag(team));
    return lines.length > 0 ? element("tr", {}, name, element("td", {}, lines)) : [];
  });
  return rows.length > 0 && element("table", { class: "sheet remarks" }, element("tbody", {}, rows));
}

/** @param {Fest} fest */
function questions({ results }) {
  /** @param {Question} question */
  const one = ({ asks, remedies }) => {
    const ways = remedies.map(({ how, lines }) => [how, lines && element("pre", {}, lines)]);
    return element("div", { class: "warning question" }, element("b", {}, asks), bullets(ways));
  };
  const lead = "No cell of the gradebook that hangs on one of these is filled in. Settle them, and run the fest again.";
  return results.questions.length > 0 && section("questions", "Open questions", lead, results.questions.map(one));
}

/** @param {Fest} fest */
function attention(fest) {
  const { disputes, warnings } = fest.results;
  const cause = (/** @type {Team} */ team) => (team.status === "ok" || team.ungraded ? [] : team.cause.split("\n", 1));
  const gravity = (/** @type {Team} */ team) =>
    Math.min(...[...cause(team).map(() => team.status), ...team.flags].map(rank));
  const linesOn = (/** @type {Team} */ team) => [...cause(team), ...team.flags.toSorted((a, b) => rank(a) - rank(b))];
  const needy = fest.results.teams.filter((team) => linesOn(team).length > 0);
  const byGravity = grouped(needy, gravity);
  const kinds = CONCERNS.flatMap(([title], index) => {
    const teams = byGravity.get(index);
    if (!teams) return [];
    const summary = element("summary", {}, element("b", {}, title), quiet(` · ${counted(teams.length, "team")}`));
    return element("details", needy.length > UNFOLDED ? {} : { open: "" }, summary, remarks(fest, teams, linesOn));
  });
  return section(
    "attention",
    "Needs attention",
    needy.length > 0 ? "" : "No team needs attention.",
    disputes.map((one) => dispute(fest, one)),
    warnings.map((warning) => element("p", { class: "warning" }, warning)),
    kinds,
  );
}

/**
 * @param {Fest} fest
 * @param {Dispute} dispute
 */
function dispute(fest, { case: test, agreeing, working, headline, step, expected, actual }) {
  const link = button("link", () => visit(fest, { test }), fest.caseName(test));
  const claim = `: ${agreeing} of ${working} working programs give one answer, which is not the staff's. Is the test right?`;
  const evidence = step === null ? element("p", {}, headline) : sideBySide(expected, actual, ["Staff", "Class"]);
  return element("div", { class: "dispute" }, element("p", {}, link, claim), evidence);
}

/** @param {Fest} fest */
function decisions(fest) {
  const { teams, regraded } = fest.results;
  // Nearly every grade is held after a regrade, so only those that would move get a row.
  const isNews = (/** @type {Team} */ team) => team.is_held && team.total_now !== team.grade?.total;
  const table = remarks(fest, teams, (team) => [
    ...circumstances({ ...team, is_held: isNews(team) }),
    ...team.tests.flatMap(({ name, drop_reason }) =>
      drop_reason ? `Its test ${name} is dropped: ${drop_reason}` : [],
    ),
  ]);
  const held = teams.filter((team) => team.grade && team.is_held);
  const others = counted(held.length, "other grade");
  const lead = regraded.length > 0 ? `This run regraded ${regraded.join(", ")}, and held ${others} from the last.` : "";
  const links = held.map((team) => teamLink(fest, team));
  const who = held.length > 0 && element("p", { class: "teams" }, element("b", {}, "Held: "), links);
  return (table || lead) && section("decisions", "Lateness, adjustments and held grades", lead, table, who);
}
