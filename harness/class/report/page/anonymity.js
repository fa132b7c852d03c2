// Keeping names, and whatever a team wrote, off a page that is projected.

const HIDDEN = "anonymous";

/** Whether the page should open with names hidden. */
function startsAnonymous() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // Back may lead to an address from before the names were hidden.
  const wasHidden = visit?.type !== "navigate" && tabMemory()?.getItem(HIDDEN) === "true";
  return wasHidden || new URLSearchParams(location.search).has(HIDDEN);
}

/** @param {boolean} isAnonymous */
function rememberAnonymity(isAnonymous) {
  tabMemory()?.setItem(HIDDEN, String(isAnonymous));
}

function tabMemory() {
  try {
    return sessionStorage;
  } catch {
    // The browser is set to store nothing.
    return null;
  }
}

/**
 * An order that says nothing about the names, and is the same whenever this file is opened.
 * @param {Team[]} teams
 * @param {string} secret what only those who have the file know
 */
function shuffled(teams, secret) {
  const seed = hash(secret, 0);
  const drawn = teams.map((team) => ({ team, lot: hash(team.name, seed) }));
  return drawn.sort((a, b) => a.lot - b.lot).map(({ team }) => team);
}

/**
 * @param {string} text
 * @param {number} seed
 */
function hash(text, seed) {
  let state = seed;
  for (let index = 0; index < text.length + 2; index++) {
    state = Math.imul(state ^ (state >>> 15) ^ (text.charCodeAt(index) || 0), 0x9e3779b1);
  }
  return state;
}

const WORD = /[\p{L}\p{M}\p{N}_]+/gu;

/**
 * A case's input or a step of an answer to it, less any words of a team's own if names are hidden.
 * @param {Fest} fest
 * @param {number} index of the case
 * @param {string} text
 */
function projectable(fest, index, text) {
  if (!fest.isAnonymous) return text;
  // A game's documents are in the kit's own spelling, but for these two attributes.
  if (fest.results.cases[index].kind !== "input") return text.replace(/\b(reason|text)="(?!\d*")[^"]*"?/g, '$1="…"');
  return text.replace(WORD, (word) => (/^\d{1,5}$/.test(word) || staffWords(fest).has(word) ? word : "…"));
}

/**
 * The words of the staff's own tests.
 * @param {Fest} fest
 */
function staffWords(fest) {
  if (!fest.staffWords) {
    const { cases, scenes, teams } = fest.results;
    const misses = fest.students.flatMap((team) => fest.missesOf(team, teams[0]));
    const answers = misses.map(({ failure }) => (failure.scene === null ? "" : scenes[failure.scene].expected));
    const inputs = fest.casesOf(teams[0]).map((index) => cases[index].input);
    fest.staffWords = new Set([...inputs, ...new Set(answers)].join(" ").match(WORD));
  }
  return fest.staffWords;
}
