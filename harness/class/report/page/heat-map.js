// Every program against every suite.

/** The largest share of failed tests that each shade stands for. */
const SHADES = [
  { most: 0, label: "none" },
  { most: 0.1, label: "to 10%" },
  { most: 0.3, label: "to 30%" },
  { most: 0.6, label: "to 60%" },
  { most: 1, label: "more" },
];

/** Sides of a cell with its gap, in pixels. From `counted` up, a cell has room for its number. */
const CELL = { least: 11, counted: 22, most: 42 };

/** Kept while the page is drawn again. */
const mapSettings = { byName: false, large: false };

class HeatMap {
  /** @param {Fest} fest */
  constructor(fest) {
    this.fest = fest;
    /** @type {Team[]} */
    this.programs = [];
    /** @type {Team[]} */
    this.suites = [];
    this.frame = element("div", { class: "frame" });
    this.readout = element("p", { id: "readout" });
    this.draw();
  }

  section() {
    const lead = "A row is a program and a column is a suite. Choose a cell to see its failures.";
    const controls = [
      this.toggle("byName", "Order by name"),
      this.suites.length > 30 && this.toggle("large", "Large cells"),
    ];
    const tools = element("div", { class: "tools" }, legend(), controls);
    return section("matrix", "Programs against suites", lead, tools, this.frame, this.readout);
  }

  /**
   * @param {keyof typeof mapSettings} setting
   * @param {string} label
   */
  toggle(setting, label) {
    const box = element("input", { type: "checkbox", name: setting });
    box.checked = mapSettings[setting];
    box.addEventListener("change", () => {
      mapSettings[setting] = box.checked;
      this.draw();
    });
    return element("label", {}, box, label);
  }

  /** The staff first, and then the faultiest programs and the sharpest suites, so that failures gather at the top left. */
  arrange() {
    const { fest } = this;
    const failing = grouped(fest.observed(), (miss) => miss.case);
    /** @param {Team} suite */
    const bluntness = (suite) => {
      const cases = fest.casesOf(suite);
      return -cases.reduce((sum, index) => sum + (failing.get(index)?.length ?? 0), 0) / cases.length;
    };
    /** @type {(teams: Team[], rank: (team: Team) => number) => Team[]} */
    const ordered = (teams, rank) =>
      teams.toSorted(
        (a, b) =>
          Number(isStaff(b)) - Number(isStaff(a)) || (mapSettings.byName ? 0 : rank(a) - rank(b)) || fest.byName(a, b),
      );
    const teams = fest.results.teams.filter((team) => team.status !== "missing");
    this.programs = ordered(teams, (team) => (fest.ran(team) ? -fest.missesOf(team).length : 1));
    this.suites = ordered(
      teams.filter((team) => fest.casesOf(team).length > 0),
      bluntness,
    );
  }

  draw() {
    this.arrange();
    const room = Math.min(innerWidth, 1500) - (innerWidth < 700 ? 190 : 290);
    const fitting = Math.min(room / this.suites.length, 700 / Math.min(this.programs.length, 30), CELL.most);
    const side = Math.floor(Math.max(fitting, mapSettings.large ? CELL.counted + 2 : CELL.least));
    const heads = this.suites.map((suite) => this.label(suite, "col"));
    const rows = this.programs.map((program) => this.row(program, side >= CELL.counted));
    const table = element(
      "table",
      { role: "grid", "aria-label": "Tests failed, by program and suite", style: `--side: ${side - 1}px` },
      element("thead", {}, element("tr", {}, element("td", {}), heads, element("th", { class: "sum" }, "Passed"))),
      element("tbody", {}, rows),
    );
    table.querySelector("tbody td")?.setAttribute("tabindex", "0");
    table.addEventListener("mouseover", (event) => this.point(event));
    table.addEventListener("focusin", (event) => this.point(event));
    table.addEventListener("click", (event) => this.open(event));
    table.addEventListener("keydown", (event) => this.press(event));
    this.frame.classList.toggle("large", mapSettings.large);
    fill(this.frame, table);
    fill(this.readout, quiet("Point at a cell, or move with the arrow keys and press Enter."));
  }

  /**
   * @param {Team} team
   * @param {"row" | "col"} scope
   */
  label(team, scope) {
    const name = this.fest.name(team);
    return element("th", { scope, title: name, class: isStaff(team) ? "staff" : "" }, element("span", {}, name));
  }

  /**
   * @param {Team} program
   * @param {boolean} withCounts
   */
  row(program, withCounts) {
    const cells = this.suites.map((suite) => {
      const misses = this.fest.missesOf(program, suite);
      const tried = this.fest.tried(program, suite);
      const share = tried > 0 ? misses.length / tried : 1;
      const isNotRun = share === 1 && !misses.some(wasRun);
      const shade = isNotRun ? "not-run" : `shade-${SHADES.findIndex(({ most }) => share <= most)}`;
      const count = withCounts && share > 0 && !isNotRun && String(misses.length);
      return element("td", { class: shade }, count);
    });
    const passed = 1 - this.fest.missesOf(program).length / Math.max(1, this.fest.tried(program));
    const sum = element("th", { class: "sum" }, `${Math.floor(100 * passed + 1e-9)}%`);
    return element("tr", {}, this.label(program, "row"), cells, sum);
  }

  /**
   * The cell or label at which an event happened.
   * @param {Event} event
   */
  place(event) {
    const cell = /** @type {Element} */ (event.target).closest("td, th");
    if (!(cell instanceof HTMLTableCellElement)) return null;
    const row = /** @type {HTMLTableRowElement} */ (cell.parentElement).rowIndex - 1;
    const column = cell.cellIndex - 1;
    return { cell, row, column, program: this.programs[row], suite: this.suites[column] };
  }

  /** @param {Event} event */
  point(event) {
    const place = this.place(event);
    if (!place?.program || !place.suite) return;
    const { cell, column, program, suite } = place;
    for (const label of this.frame.querySelectorAll(".pointed")) label.classList.remove("pointed");
    cell.parentElement?.firstElementChild?.classList.add("pointed");
    this.frame.querySelectorAll("th[scope=col]")[column].classList.add("pointed");
    const [programName, suiteName] = [program, suite].map((team) => element("b", {}, this.fest.name(team)));
    const causes = [...new Set(this.fest.missesOf(program, suite).map(blame))].join(", ");
    const score = ` ${tally(this.fest, program, suite)} from `;
    fill(this.readout, programName, score, suiteName, causes && quiet(` · ${causes}`));
    cell.ariaLabel = this.readout.textContent;
  }

  /** @param {Event} event */
  open(event) {
    const place = this.place(event);
    if (place?.program && place.suite) {
      this.focus(place.row, place.column);
      visit(this.fest, { team: place.program, suite: place.suite });
    } else if (place?.program || place?.suite) {
      visit(this.fest, { team: place.program ?? place.suite });
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const place = this.place(event);
    if (!place || event.altKey || event.ctrlKey || event.metaKey) return;
    const { row, column } = place;
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowUp: () => this.focus(row - 1, column),
      ArrowDown: () => this.focus(row + 1, column),
      ArrowLeft: () => this.focus(row, column - 1),
      ArrowRight: () => this.focus(row, column + 1),
      PageUp: () => this.focus(row - 10, column),
      PageDown: () => this.focus(row + 10, column),
      Home: () => this.focus(row, 0),
      End: () => this.focus(row, Infinity),
      Enter: () => this.open(event),
      " ": () => this.open(event),
    };
    if (!(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
  }

  /**
   * The whole map is one stop for the Tab key.
   * @param {number} row
   * @param {number} column
   */
  focus(row, column) {
    /** @type {(index: number, teams: Team[]) => number} */
    const within = (index, teams) => Math.max(0, Math.min(index, teams.length - 1)) + 1;
    const table = /** @type {HTMLTableElement} */ (this.frame.firstElementChild);
    const cell = table.rows[within(row, this.programs)].cells[within(column, this.suites)];
    const last = table.querySelector("[tabindex]");
    cell.tabIndex = 0;
    cell.focus();
    if (last !== cell) last?.removeAttribute("tabindex");
  }
}

function legend() {
  /** @type {(style: string, label: string) => HTMLElement} */
  const key = (style, label) => element("span", {}, element("i", { class: style }), label);
  const shades = SHADES.map(({ label }, index) => key(`shade-${index}`, label));
  return element("div", { class: "legend" }, "Tests failed:", shades, key("not-run", "not run"));
}

/**
 * @param {Fest} fest
 * @param {Team} program
 * @param {Team} suite
 */
function tally(fest, program, suite) {
  const total = fest.tried(program, suite);
  return `passes ${total - fest.missesOf(program, suite).length} of ${counted(total, "test")}`;
}
