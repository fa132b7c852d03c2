// Putting the page together.

/** The short name of each section, for the list of contents. @type {Record<string, string>} */
const CONTENTS = {
  matrix: "Matrix",
  rules: "Rules",
  tests: "Tests",
  attention: "Attention",
  moved: "Moved",
  grades: "Grades",
};

/**
 * Draws everything anew, so that what is hidden is not on the page at all.
 * @param {Fest} fest
 */
function drawPage(fest) {
  const main = byId("main");
  const findings = element("div", { class: "findings" }, rulesFailed(fest), bestTests(fest));
  const forStaff = fest.isAnonymous ? [] : [attention(fest), moved(fest), grades(fest), settings(fest)];
  fill(byId("panel"));
  fill(main, figures(fest), element("div", { class: "overview" }, new HeatMap(fest).section(), findings), forStaff);
  const links = [...main.querySelectorAll("section")].map(({ id }) => {
    const count = id === "attention" && main.querySelectorAll("#attention :is(tr, .warning)").length;
    const tag = count ? element("span", { class: "tag" }, String(count)) : null;
    return element("a", { href: `#${id}` }, CONTENTS[id], tag);
  });
  fill(byId("contents"), links);
}

async function start() {
  const fest = new Fest(await unpack(byId("results").textContent ?? ""));
  document.title = byId("title").textContent = `Test fest: ${fest.results.contract}`;

  // The address keeps the switch, so that reloading on a projector shows no names.
  const anonymous = /** @type {HTMLInputElement} */ (byId("anonymous"));
  fest.isAnonymous = anonymous.checked = new URLSearchParams(location.search).has("anonymous");
  anonymous.addEventListener("change", () => {
    fest.isAnonymous = anonymous.checked;
    drawPage(fest);
    history.replaceState(null, "", location.pathname + (anonymous.checked ? "?anonymous" : ""));
  });

  const panel = /** @type {HTMLDialogElement} */ (byId("panel"));
  panel.addEventListener("mousedown", (event) => event.target === panel && panel.close());
  drawPage(fest);
}

start().catch((error) => {
  fill(byId("main"), `This report cannot be shown (${error}). It needs a browser from 2023 or later.`);
});
