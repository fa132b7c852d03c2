// What the staff type on a bug: kept in the browser until a fest has read it from bugs.toml.

/** @typedef {{ typed: string, over: string }} Draft `over` is the comment that the fest had then. */

/**
 * @param {Fest} fest
 * @param {Bug} bug
 */
function draftKey(fest, bug) {
  return `testfest/${fest.results.contract}/${bug.id}`;
}

/**
 * @param {Fest} fest
 * @param {Bug} bug
 * @returns {Draft | null}
 */
function draftOn(fest, bug) {
  return JSON.parse(recall(draftKey(fest, bug)) ?? "null");
}

/**
 * What was typed, unless the file's comment has changed since.
 * @param {Fest} fest
 * @param {Bug} bug
 */
function commentOn(fest, bug) {
  const draft = draftOn(fest, bug);
  return draft?.over === bug.comment ? draft.typed : bug.comment;
}

/**
 * @param {Fest} fest
 * @param {Bug} bug
 * @param {() => void} onTyping
 */
function commentBox(fest, bug, onTyping) {
  const placeholder = "What should these students be told?";
  const box = element("textarea", { rows: 3, placeholder, "aria-label": "Comment", autocomplete: "off" });
  const note = element("p", { class: "quiet" });
  box.value = commentOn(fest, bug);
  const typed = draftOn(fest, bug)?.typed.trim();
  if (typed && typed !== box.value.trim()) fill(note, `The file's comment has replaced what was typed here: ${typed}`);
  box.addEventListener("input", () => {
    const isKept = remember(draftKey(fest, bug), JSON.stringify({ typed: box.value, over: bug.comment }));
    if (!isKept) fill(note, "This browser stores nothing, so save the file before you leave.");
    onTyping();
  });
  return element("div", {}, box, note);
}

/**
 * The file as a fest writes it, with the comments as they stand here.
 * @param {Fest} fest
 */
function bugsFile(fest) {
  // JSON's strings are TOML's, but for one control character and halves of a pair.
  const quoted = (/** @type {string} */ text) =>
    JSON.stringify(text.replace(/\p{Cs}/gu, "\ufffd")).replaceAll("\x7f", "\\u007f");
  const entry = (/** @type {Bug} */ bug) =>
    `\n[[bug]]\ntitle = ${quoted(bug.title)}\ncomment = ${quoted(commentOn(fest, bug).trim())}\n${bug.evidence}`;
  return `format = 1\n${fest.results.bugs.map(entry).join("")}`;
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  element("a", { href, download: name }).click();
}
