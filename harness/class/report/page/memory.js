// What the page remembers across reloads, links and tabs.

/** What the browser would not store. @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} key */
function recall(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * Whether it will outlast the page. A browser may be set to store nothing.
 * @param {string} key
 * @param {string} value
 */
function remember(key, value) {
  try {
    localStorage.setItem(key, value);
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, value);
    return false;
  }
}
