// The panel that opens over the page: a list of failures, and one of them in full.

/**
 * @typedef {object} Panel
 * @property {string} title
 * @property {Contents} about
 * @property {Miss[]} misses
 * @property {"team" | "test"} differBy what tells one of its failures from another
 */

function dialog() {
  return /** @type {HTMLDialogElement} */ (byId("panel"));
}

/**
 * @param {Fest} fest
 * @param {Place | null} place none, if the link names what is not here
 * @param {boolean} isOld whether the link was made in another run
 */
function showPlace(fest, place, isOld) {
  const { title, about, misses, differBy } = panelAt(fest, place ?? {});
  const panel = dialog();
  const close = button("close", () => panel.close(), "Close");
  // Where the team's status does not say why a case was not run, only the failure does.
  const shown = misses.filter((miss) => wasRun(miss) || miss.team.status === "ok");
  const notRun = misses.length - shown.length;
  const isMended = place?.[differBy] !== undefined && !misses.some((miss) => keyOf(miss, differBy) === place[differBy]);
  const news = [
    isOld && "This link is from another run of the fest.",
    isMended && "The failure that the link names is not in this run.",
  ].flatMap((line) => (line ? element("p", { class: "warning" }, line) : []));
  if (place && Object.keys(place).length > 0) settle(fest, place);
  fill(
    panel,
    element("div", { class: "top" }, element("h2", { id: "panel-title" }, title), close),
    element("div", { class: "about" }, news, about, notRun > 0 && element("p", {}, `Not run on ${counted(notRun, "test")}.`)),
    place && shown.length > 0 && browser(fest, shown, place, differBy),
  );
  if (!panel.open) panel.showModal();
  (panel.querySelector("select") ?? close).focus();
}

/**
 * @param {Fest} fest
 * @param {Place} place
 * @returns {Panel}
 */
function panelAt(fest, place) {
  const { team, suite, test, cause } = place;
  const [kind] = Object.keys(place);
  if (kind === "team" && team) return suite ? pairPanel(fest, team, suite) : teamPanel(fest, team);
  if (kind === "test" && test !== undefined) return testPanel(fest, test, suite);
  if (kind === "cause" && cause) return causePanel(fest, cause);
  const about = element("p", {}, `The link names something that this run of the fest does not have${fest.isAnonymous ? ", or that is hidden with the names" : ""}.`);
  return { title: "Not found", about, misses: [], differBy: "test" };
}

/**
 * @param {Fest} fest
 * @param {Team} team
 * @param {Team} suite
 * @returns {Panel}
 */
function pairPanel(fest, team, suite) {
  const whole = button("link", () => visit(fest, { team }), `All about ${fest.name(team)}`);
  return {
    title: `${fest.name(team)} ${tally(fest, team, suite)} from ${fest.name(suite)}`,
    about: [...diagnosis(team), ...trouble(fest, team), element("p", {}, whole)],
    misses: fest.missesOf(team, suite).sort((a, b) => a.case - b.case),
    differBy: "test",
  };
}

/**
 * @param {Fest} fest
 * @param {Team} team
 * @returns {Panel}
 */
function teamPanel(fest, team) {
  const total = fest.tried(team);
  return {
    title: `${fest.name(team)} passes ${total - fest.missesOf(team).length} of the class's ${counted(total, "distinct test")}`,
    about: [...diagnosis(team), ...trouble(fest, team), ...(fest.isAnonymous ? [] : record(fest, team)), bugsOf(fest, team)],
    misses: fest.missesOf(team),
    differBy: "test",
  };
}

/**
 * @param {Fest} fest
 * @param {string} cause a rule or a verdict
 * @returns {Panel}
 */
function causePanel(fest, cause) {
  const misses = smallestOfEachTeam(fest.observed().filter((miss) => blame(miss) === cause));
  return {
    title: `${cause}: ${counted(misses.length, "team")}`,
    about: element("p", {}, withCode(fest.rule(cause)?.text ?? ""), quiet(" Each team's smallest failure is shown.")),
    misses: misses.sort((a, b) => a.case - b.case || fest.byName(a.team, b.team)),
    differBy: "team",
  };
}

/**
 * @param {Fest} fest
 * @param {number} index
 * @param {Team} [author] one of those who wrote it
 * @returns {Panel}
 */
function testPanel(fest, index, author) {
  const { cases, mutants } = fest.results;
  const misses = fest.finds().get(index) ?? [];
  const authors = [...new Set(fest.authors[index].map(({ team }) => team))];
  const caught = `It also catches ${cases[index].catches.length} of the ${counted(mutants.length, "mutant")}.`;
  return {
    title: `${fest.caseName(index, author)} finds ${counted(misses.length, "team")}`,
    about: [
      element("pre", { class: "input", "aria-label": "Input", tabindex: 0 }, inputOf(fest, index)),
      authors.length > 1 && element("p", {}, `The same test is in the suites of ${someOf(fest, authors)}.`),
      mutants.length > 0 && element("p", {}, caught),
    ],
    misses: misses.toSorted((a, b) => fest.byName(a.team, b.team)),
    differBy: "team",
  };
}

/**
 * @param {Miss} miss
 * @param {Panel["differBy"]} differBy
 */
function keyOf(miss, differBy) {
  return differBy === "team" ? miss.team : miss.case;
}

/**
 * @param {Fest} fest
 * @param {Miss[]} misses
 * @param {Place} place
 * @param {Panel["differBy"]} differBy
 */
function browser(fest, misses, place, differBy) {
  const kinds = gravestFirst(fest, [...grouped(misses, bug).values()]);
  const listed = kinds.flat();
  const heading = (/** @type {Miss} */ miss) => (!fest.isAnonymous && miss.failure.blame.verdict?.[1]) || blame(miss);
  /** @param {Miss} miss */
  const option = (miss) => {
    const label = differBy === "team" ? fest.name(miss.team) : fest.caseName(miss.case, place.suite);
    return element("option", { title: label }, label);
  };
  const list = element(
    "select",
    { size: 2, "aria-label": "Failures" },
    kinds.map((its) => element("optgroup", { label: `${heading(its[0])} (${its.length})` }, its.map(option))),
  );
  const detail = element("article", { id: "failure", tabindex: 0 });
  const show = () => fill(detail, explanation(fest, listed[list.selectedIndex])).scrollTo(0, 0);
  list.addEventListener("change", () => {
    settle(fest, { ...place, [differBy]: keyOf(listed[list.selectedIndex], differBy) });
    show();
  });
  list.selectedIndex = Math.max(0, listed.findIndex((miss) => keyOf(miss, differBy) === place[differBy]));
  show();
  return element("div", { class: "browser" }, list, detail);
}
