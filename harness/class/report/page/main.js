// Putting the page together.

/** The short name of each section, for the list of contents. @type {Record<string, string>} */
const CONTENTS = {
  questions: "Questions",
  attention: "Attention",
  bugs: "Bugs",
  matrix: "Matrix",
  rules: "Rules",
  tests: "Tests",
  decisions: "Decisions",
  moved: "Moved",
  spread: "Spread",
  grades: "Grades",
};

/**
 * Draws everything anew, so that what is hidden is not on the page at all.
 * @param {Fest} fest
 */
function drawPage(fest) {
  const main = byId("main");
  const findings = element("div", { class: "findings" }, rulesFailed(fest), bestTests(fest));
  const forStaff = (/** @type {((fest: Fest) => Content)[]} */ ...parts) =>
    fest.isAnonymous ? [] : parts.map((part) => part(fest));
  fill(byId("panel"));
  const overview = element("div", { class: "overview" }, new HeatMap(fest).section(), findings);
  const grading = forStaff(decisions, moved, spread, grades, settings);
  fill(main, forStaff(questions), figures(fest), forStaff(attention), bugs(fest), overview, grading);
  const links = [...main.querySelectorAll("section")].map(({ id }) => {
    const count = id === "attention" && main.querySelectorAll("#attention :is(tr, .warning, .dispute)").length;
    return element("a", { href: `#${id}` }, CONTENTS[id], count ? tag(String(count)) : null);
  });
  fill(byId("contents"), links);
}

async function start() {
  const packed = byId("results").textContent ?? "";
  const fest = new Fest(await unpack(packed), packed);
  document.title = byId("title").textContent = `Test fest: ${fest.results.contract}`;

  const anonymous = /** @type {HTMLInputElement} */ (byId("anonymous"));
  const obeySwitch = () => {
    fest.isAnonymous = anonymous.checked;
    remember(HIDING, String(fest.isAnonymous));
    drawPage(fest);
    follow(fest);
    // The browser looked for the section before there was one.
    target()?.scrollIntoView();
  };
  anonymous.addEventListener("change", obeySwitch);
  anonymous.checked = startsAnonymous();
  obeySwitch();

  const panel = dialog();
  panel.addEventListener("mousedown", (event) => event.target === panel && panel.close());
  panel.addEventListener("close", () => !panel.open && isAtPanel() && visit(fest, {}));
  addEventListener("popstate", () => follow(fest));
}

start().catch((error) => {
  fill(byId("main"), `This report cannot be shown (${error}). It needs a browser from 2023 or later.`);
});
