// Keeping names, and whatever a team wrote, off a page that is projected.

const HIDDEN = "anonymous";
const HIDING = "testfest/hides-names";

/** Once hidden, names stay so until the switch is turned: after Back, a link, or in another tab. */
function startsAnonymous() {
  return recall(HIDING) === "true" || new URLSearchParams(location.search).has(HIDDEN);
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

const WORD = /\d+\.\d+|[\p{L}\p{M}\p{N}_]+/gu;
/** Small numbers, the literals of JSON and of the languages, and the kit's words for what a call did. */
const PLAIN_WORD =
  /^(\d{1,5}(\.\d+)?|null|nil|none|true|false|nan|inf|infinity|undefined|raises|throws|prints|returns|gives|nothing|then|no|value|it|did|not|finish|in|step)$/i;
/** A word that so many different programs answer with is nobody's signature. */
const COMMON = 3;

/**
 * An input or a step of an answer to it, less any words of a team's own if names are hidden.
 * @param {Fest} fest
 * @param {number | null} index of the case, if the input is a test's
 * @param {string} text
 */
function projectable(fest, index, text) {
  if (!fest.isAnonymous) return text;
  // A game's documents are in the kit's own spelling, but for these two attributes.
  const isGame = (fest.results.cases[index ?? 0]?.kind ?? "input") !== "input";
  if (isGame) return text.replace(/\b(reason|text)="(?!\d*")[^"]*"?/g, '$1="…"');
  return text.replace(WORD, (word) => (PLAIN_WORD.test(word) || commonWords(fest).has(word) ? word : "…"));
}

/**
 * The words of the staff's own tests, of the bugs' titles, and of many programs' answers.
 * @param {Fest} fest
 */
function commonWords(fest) {
  if (!fest.commonWords) {
    const { bugs, cases, scenes, teams } = fest.results;
    const wordsIn = (/** @type {(string | null)[]} */ texts) => [...new Set([...new Set(texts)].join(" ").match(WORD))];
    const misses = fest.students.flatMap((team) => fest.missesOf(team, teams[0]));
    const answers = misses.map(({ failure }) => (failure.scene === null ? "" : scenes[failure.scene].expected));
    const inputs = fest.casesOf(teams[0]).map((index) => cases[index].input);
    const titles = bugs.map((bug) => bug.title);
    const programs = [...grouped(misses, (miss) => miss.team.program).values()];
    const uses = programs.flatMap((its) => wordsIn(its.map((miss) => miss.failure.actual)));
    const shared = [...grouped(uses, String)].flatMap(([word, all]) => (all.length >= COMMON ? word : []));
    fest.commonWords = new Set([...wordsIn([...inputs, ...answers, ...titles]), ...shared]);
  }
  return fest.commonWords;
}
