// The address says which panel is open, so that it can be linked and Back closes it.
//
// `#team=oak&suite=elm&test=elm/in3` is oak's panel, narrowed to a suite, at one failure. The first
// key names the panel. While names are hidden, teams and tests go by numbers.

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

function isAtPanel() {
  return location.hash.includes("=");
}

/**
 * Shows what the address names.
 * @param {Fest} fest
 */
function follow(fest) {
  // A step of history may be from before the switch was turned.
  history.replaceState(null, "", addressOf(fest, location.hash));
  if (isAtPanel()) showPlace(fest, placeIn(fest, location.hash));
  else dialog().close();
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
    const word = typeof value === "string" ? value : spellings(fest, value)[Number(fest.isAnonymous)];
    return `${key}=${encodeURIComponent(word).replaceAll("%2F", "/")}`;
  });
  return pairs.length > 0 ? `#${pairs.join("&")}` : "";
}

/**
 * The name and the number of a team, or of the case with an index.
 * @param {Fest} fest
 * @param {Team | number} thing
 */
function spellings(fest, thing) {
  if (typeof thing !== "number") return [thing.name, `number/${fest.aliases.indexOf(thing) + 1}`];
  const [{ team, test }] = fest.authors[thing];
  return [`${team.name}/${test.name}`, String(thing + 1)];
}

/**
 * What a fragment names, less whatever this fest does not have.
 * @param {Fest} fest
 * @param {string} fragment
 * @returns {Place}
 */
function placeIn(fest, fragment) {
  const { teams, cases } = fest.results;
  /** @type {(things: (Team | number)[], word: string) => Team | number | undefined} */
  const named = (things, word) => things.find((thing) => spellings(fest, thing).includes(word));
  const entries = [...new URLSearchParams(fragment.slice(1))].map(([key, word]) => {
    return [key, key === "cause" ? word : named(key === "test" ? [...cases.keys()] : teams, word)];
  });
  return Object.fromEntries(entries);
}
