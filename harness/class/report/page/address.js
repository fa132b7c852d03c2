// The address says which panel is open, so that it can be linked and Back closes it.
//
// `#team=oak&suite=elm&test=elm/in3` is oak's panel, narrowed to a suite, at one failure. The first
// key names the panel. While names are hidden, teams and tests go by numbers. Those mean something
// else in the next run, and a test may have changed by then, so such a link names its `run` too.

/** @typedef {{ team?: Team, suite?: Team, test?: number, cause?: string }} Place */

/**
 * Opens a panel, or with no place closes it, as a new step of the browser's history.
 * @param {Fest} fest
 * @param {Place} place
 */
function visit(fest, place) {
  history.pushState(null, "", addressOf(fest, fragmentOf(fest, place)));
  follow(fest);
}

/**
 * Makes the address say where we are, with no new step.
 * @param {Fest} fest
 * @param {Place} place
 */
function settle(fest, place) {
  history.replaceState(null, "", addressOf(fest, fragmentOf(fest, place)));
}

/** The section or the bug that the address names. */
function target() {
  return document.querySelector(`main :is(section, .bug)[id="${CSS.escape(location.hash.slice(1))}"]`);
}

function isAtPanel() {
  return location.hash.length > 1 && !target();
}

/**
 * Shows what the address names.
 * @param {Fest} fest
 */
function follow(fest) {
  // A step of history may be from before the switch was turned.
  history.replaceState(null, "", addressOf(fest, location.hash));
  for (const bug of document.querySelectorAll(".bug")) bug.classList.toggle("linked", bug === target());
  target()?.closest("details")?.setAttribute("open", "");
  if (!isAtPanel()) return dialog().close();
  const words = new URLSearchParams(location.hash.slice(1));
  const run = words.get("run");
  words.delete("run");
  const place = placeIn(fest, words, run === fest.stamp);
  // What it names may be a team.
  if (!place && fest.isAnonymous) history.replaceState(null, "", addressOf(fest, "#not-found"));
  showPlace(fest, place, run !== null && run !== fest.stamp);
}

/**
 * @param {Fest} fest
 * @param {string} fragment
 */
function addressOf(fest, fragment) {
  return location.pathname + (fest.isAnonymous ? `?${HIDDEN}` : "") + fragment;
}

/**
 * @param {Fest} fest
 * @param {Place} place
 */
function fragmentOf(fest, place) {
  const pairs = Object.entries(place).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const word = typeof value === "string" ? value : spellings(fest, value).at(fest.isAnonymous ? -1 : 0) ?? "";
    return `${key}=${encodeURIComponent(word).replaceAll("%2F", "/")}`;
  });
  if (place.test !== undefined || (fest.isAnonymous && place.team)) pairs.push(`run=${fest.stamp}`);
  return pairs.length > 0 ? `#${pairs.join("&")}` : "";
}

/**
 * The names and then the number of a team, or of the case with an index.
 * @param {Fest} fest
 * @param {Team | number} thing
 */
function spellings(fest, thing) {
  if (typeof thing !== "number") return [thing.name, `number/${fest.aliases.indexOf(thing) + 1}`];
  return [...fest.authors[thing].map(({ team, test }) => `${team.name}/${test.name}`), String(thing + 1)];
}

/**
 * What the words of a fragment name, if this fest has all of it.
 * @param {Fest} fest
 * @param {URLSearchParams} words
 * @param {boolean} byNumber whether its numbers are this run's
 * @returns {Place | null}
 */
function placeIn(fest, words, byNumber) {
  const { teams, cases } = fest.results;
  /** @type {(things: (Team | number)[], word: string) => Team | number | undefined} */
  const named = (things, word) => {
    const namesOf = (/** @type {Team | number} */ thing) => spellings(fest, thing).slice(0, byNumber ? undefined : -1);
    return things.find((thing) => namesOf(thing).includes(word));
  };
  const entries = [...words].map(([key, word]) => {
    if (key === "cause") return [key, fest.observed().map(blame).includes(word) ? word : undefined];
    return [key, named(key === "test" ? [...cases.keys()] : ["team", "suite"].includes(key) ? teams : [], word)];
  });
  return entries.every(([, thing]) => thing !== undefined) ? Object.fromEntries(entries) : null;
}
