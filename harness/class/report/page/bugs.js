// The bugs that teams share, each with the staff's comment on it.

/** How many bugs are laid out before anybody asks for more, and how many programs beside each. */
const SHOWN = { bugs: 10, programs: 3 };

/** @param {Fest} fest */
function bugs(fest) {
  const all = fest.results.bugs;
  if (all.length === 0) return null;
  const progress = element("span", { id: "reach", role: "status" });
  const update = () => fill(progress, reach(fest));
  const card = (/** @type {Bug} */ bug) => bugCard(fest, bug, update);
  const rest = all.slice(SHOWN.bugs);
  const more = element("details", {}, element("summary", {}, counted(rest.length, "rarer bug")), rest.map(card));
  const save = button("action", () => download("bugs.toml", bugsFile(fest)), "Save bugs.toml");
  const lead = "A comment reaches every program that has the bug. Save the file, name it in contract.toml, and run the fest again.";
  update();
  const tools = element("div", { class: "saving" }, progress, save);
  return section("bugs", "The class's bugs", lead, tools, all.slice(0, SHOWN.bugs).map(card), rest.length > 0 && more);
}

/** @param {Fest} fest */
function reach(fest) {
  const commented = fest.results.bugs.filter((bug) => commentOn(fest, bug).trim());
  const reached = new Set(commented.flatMap((bug) => bug.teams)).size;
  const wrong = Math.max(reached, smallestOfEachTeam(fest.observed()).length);
  const done = `${commented.length} of ${counted(fest.results.bugs.length, "bug")} commented on`;
  return `${done}, reaching ${reached} of ${counted(wrong, "wrong program")}`;
}

/**
 * @param {Fest} fest
 * @param {Bug} bug
 * @param {() => void} onTyping
 */
function bugCard(fest, bug, onTyping) {
  const id = `bug=${bug.id}`;
  const most = Math.max(1, fest.results.bugs[0].teams.length);
  const title = element("h3", {}, element("a", { class: "link", href: `#${id}` }, titleOf(fest, bug)));
  const count = element("span", { class: "count" }, bar(bug.teams.length / most), counted(bug.teams.length, "team"));
  const words = element("div", {}, example(fest, bug), commentBox(fest, bug, onTyping), teamsWith(fest, bug));
  const body = element("div", { class: "beside" }, words, !fest.isAnonymous && programsWith(fest, bug));
  return element("article", { id, class: "bug" }, element("div", { class: "head" }, title, count), body);
}

/**
 * @param {Fest} fest
 * @param {Bug} bug
 */
function titleOf(fest, bug) {
  return fest.isAnonymous && bug.may_quote_hidden ? `Bug ${fest.results.bugs.indexOf(bug) + 1}` : bug.title;
}

/**
 * @param {Fest} fest
 * @param {Bug} bug
 */
function example(fest, { case: index, input, expected, actual, may_quote_hidden }) {
  const isWithheld = index === null ? fest.isAnonymous && may_quote_hidden : fest.withholds(index);
  if (isWithheld) return element("p", {}, quiet("Its test is hidden from students."));
  const shown = (/** @type {string} */ text) => projectable(fest, index, text);
  return [
    input && element("pre", { class: "input", "aria-label": "Input", tabindex: 0 }, shown(input).trimEnd()),
    (expected || actual) && sideBySide(shown(expected), shown(actual)),
  ];
}

/**
 * @param {Fest} fest
 * @param {Bug} bug
 */
function teamsWith(fest, bug) {
  const teams = bug.teams.map((index) => fest.results.teams[index]).sort((a, b) => fest.byName(a, b));
  const list = element("details", { class: "teams" }, element("summary", {}, "Who has it"));
  const link = (/** @type {Team} */ team) => {
    const test = fest.missesOf(team).find((miss) => miss.case === bug.case)?.case;
    return button("link", () => visit(fest, { team, test }), fest.name(team));
  };
  // A large class has thousands of these.
  list.addEventListener("toggle", () => list.append(...teams.map(link)), { once: true });
  return teams.length > 0 ? list : element("p", {}, quiet("No team has it now. Its comment is kept."));
}

/**
 * For a team's panel: the bugs that it shares, and what it was told of them.
 * @param {Fest} fest
 * @param {Team} team
 */
function bugsOf(fest, team) {
  const index = fest.results.teams.indexOf(team);
  const line = (/** @type {Bug} */ bug) => [
    element("a", { class: "link", href: `#bug=${bug.id}` }, titleOf(fest, bug)),
    bug.comment && quiet(` ${bug.comment}`),
  ];
  return bullets(fest.results.bugs.filter((bug) => bug.teams.includes(index)).map(line));
}

/**
 * The source of a few programs, those with the fewest other bugs first.
 * @param {Fest} fest
 * @param {Bug} bug
 */
function programsWith(fest, bug) {
  const { teams } = fest.results;
  const count = (/** @type {number} */ team) => fest.results.bugs.filter((it) => it.teams.includes(team)).length;
  const known = bug.teams.filter((team) => teams[team].source).sort((a, b) => count(a) - count(b));
  const distinct = [...grouped(known, (team) => teams[team].program).values()].map(([team]) => teams[team]);
  const listings = distinct.slice(0, SHOWN.programs).map((team) => {
    const files = (team.source ?? []).flatMap(([name, text]) => [quiet(`${name}\n`), ...listing(text)]);
    return element("div", {}, teamLink(fest, team), element("pre", { tabindex: 0 }, files));
  });
  return listings.length > 0 && element("div", { class: "sources" }, listings);
}

/**
 * A file's lines, each apart so that it can wrap with an indent, and never two blank ones together.
 * @param {string} text
 */
function listing(text) {
  const lines = text.replace(/^\s*\n/, "").replace(/\n\s*\n/g, "\n\n").trimEnd().split("\n");
  return lines.map((line) => element("span", { class: "line" }, `${line}\n`));
}
