// The results, indexed for the questions that the page asks.

/** @typedef {{ team: Team, case: number, failure: Failure }} Miss One team failing one case. */

/** @param {Team} team */
function isStaff(team) {
  return team.name === "_staff";
}

class Fest {
  /**
   * @param {Results} results
   * @param {string} packed the same as the file holds them
   */
  constructor(results, packed) {
    this.results = results;
    /** Whether names, grades and any text that may hold a name are kept off the page. */
    this.isAnonymous = false;
    /** Every team but the staff. */
    this.students = results.teams.filter((team) => !isStaff(team));
    this.aliases = shuffled(this.students, packed);
    /** Tells this run's links from another's. */
    this.stamp = (hash(packed, 1) >>> 0).toString(36);
    /** Gathered when first needed. @type {Set<string> | undefined} */
    this.commonWords = undefined;
    /** @type {Map<Team, Map<number, Miss>>} */
    this.misses = new Map();
    /** The cases that a team never met, since it is held or their authors are. @type {Map<Team, Set<number>>} */
    this.untried = new Map();
    /** The case of each valid test. @type {Map<Team, number[]>} */
    this.suites = new Map();
    /** Who wrote each case. @type {{ team: Team, test: Test }[][]} */
    this.authors = results.cases.map(() => []);
    for (const team of results.teams) this.index(team);
  }

  /** @param {Team} team */
  index(team) {
    const [misses, untried] = [new Map(), new Set()];
    for (const { case: index, failure } of team.failed) {
      const miss = { team, case: index, failure: this.results.failures[failure] };
      if (miss.failure.is_untried) untried.add(index);
      else misses.set(index, miss);
    }
    this.misses.set(team, misses);
    this.untried.set(team, untried);
    for (const test of team.tests) if (test.case !== null) this.authors[test.case].push({ team, test });
    this.suites.set(
      team,
      team.tests.flatMap((test) => test.case ?? []),
    );
  }

  /** @param {Team} team */
  name(team) {
    if (isStaff(team)) return "Staff";
    return this.isAnonymous ? `Team ${this.aliases.indexOf(team) + 1}` : team.name;
  }

  /**
   * What a case is called: as `suite` calls it, or else as its first author does.
   * @param {number} index
   * @param {Team} [suite]
   */
  caseName(index, suite) {
    const authors = this.authors[index];
    const { team, test } = authors.find((author) => author.team === suite) ?? authors[0];
    const name =
      this.isAnonymous && (!isStaff(team) || this.withholds(index))
        ? `test ${team.tests.indexOf(test) + 1}`
        : test.name;
    return `${this.name(team)} · ${name}`;
  }

  /**
   * Whether a case is kept off the page, because the class is looking and the staff have hidden it.
   * @param {number} index
   */
  withholds(index) {
    const around = (/** @type {Test} */ { name }) =>
      this.results.scheme.filter(({ folder, visibility }) => visibility && name.startsWith(`${folder}/`));
    const isHidden = (/** @type {Test} */ test) => around(test).at(-1)?.visibility === "hidden";
    return this.isAnonymous && this.authors[index].some(({ team, test }) => isStaff(team) && isHidden(test));
  }

  /** @param {Team} team */
  casesOf(team) {
    return this.suites.get(team) ?? [];
  }

  /**
   * What a team's program failed: of one suite, or else of all.
   * @param {Team} team
   * @param {Team} [suite]
   */
  missesOf(team, suite) {
    const misses = this.misses.get(team) ?? new Map();
    const cases = suite ? this.casesOf(suite) : [...misses.keys()];
    return cases.flatMap((index) => /** @type {Miss | undefined} */ (misses.get(index)) ?? []);
  }

  /**
   * How many cases a team's program has met: of one suite, or else of all.
   * @param {Team} team
   * @param {Team} [suite]
   */
  tried(team, suite) {
    const untried = this.untried.get(team) ?? new Set();
    if (!suite) return this.results.cases.length - untried.size;
    return this.casesOf(suite).filter((index) => !untried.has(index)).length;
  }

  /** The failures of the class on the cases that were run, team by team, the smallest first. */
  observed() {
    return this.students.flatMap((team) => this.missesOf(team).filter(wasRun));
  }

  /** For each case, the working programs that it finds fault with. A broken one is no test's find. */
  finds() {
    const misses = this.observed().filter(({ team }) => team.grade?.is_working);
    return grouped(misses, (miss) => miss.case);
  }

  /**
   * Whether the program was run on anything.
   * @param {Team} team
   */
  ran(team) {
    return team.failed.length < this.results.cases.length || this.missesOf(team).some(wasRun);
  }

  /** @param {string} name */
  rule(name) {
    return this.results.rules.find((rule) => rule.name === name);
  }

  /**
   * @param {Team} a
   * @param {Team} b
   */
  byName(a, b) {
    return naturally(this.name(a), this.name(b));
  }
}

/** @param {Team} team */
function invalidTests(team) {
  return team.tests.filter((test) => ["invalid", "unsteady"].includes(test.standing));
}

/** @param {Miss[]} misses each team's from the smallest on */
function smallestOfEachTeam(misses) {
  return [...grouped(misses, (miss) => miss.team).values()].map((its) => its[0]);
}

/** @param {Miss} miss */
function wasRun(miss) {
  return miss.failure.verdict !== "not-run";
}

/**
 * The rule to blame, or else the verdict.
 * @param {Miss} miss
 */
function blame({ failure }) {
  return failure.blame.mistake?.rule ?? failure.blame.rule ?? failure.verdict;
}

/**
 * The same for the failures of one bug.
 * @param {Miss} miss
 */
function bug({ failure }) {
  return JSON.stringify(failure.blame);
}

/**
 * Orders one team's bugs, or one test's: from the one that fails the most graded tests, and then the most of any.
 * @param {Fest} fest
 * @param {Miss[][]} bugs
 */
function gravestFirst(fest, bugs) {
  const isGraded = (/** @type {Miss} */ miss) => fest.authors[miss.case].some(({ team }) => isStaff(team));
  const ranked = bugs.map((its) => ({ its, cost: its.filter(isGraded).length, ran: Number(wasRun(its[0])) }));
  ranked.sort((a, b) => b.cost - a.cost || a.ran - b.ran || b.its.length - a.its.length);
  return ranked.map(({ its }) => its);
}

/**
 * What completes "It behaves as if …" for each of a team's mistakes.
 * @param {Team} team
 */
function mistakes({ diagnoses }) {
  return diagnoses.flatMap((mutant) => mutant.as_if ?? []);
}

/** @param {string} packed JSON, in gzip, in base 64 */
async function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return /** @type {Results} */ (await new Response(json).json());
}
