const MOST_WORDS = 4;

/** @param {string} words */
function plain(words) {
  const letters = words.toLowerCase().replaceAll("œ", "oe").normalize("NFD").replace(/\p{M}/gu, "");
  return letters.replace(/[^\p{L}\p{N}]+/gu, " ").trimStart();
}

/** @param {string} typed */
function beginning(typed) {
  return plain(typed)
    .replace(/^(?:a|an|the|un|une|le|la|les|des|l) (?=.)/, "")
    .trim();
}

/**
 * The labels that a typed beginning could be, those that start with it first.
 * @param {string} typed
 * @param {string[]} labels
 */
export function completions(typed, labels) {
  const start = beginning(typed);
  if (!start) return [];
  const byLength = [...labels].sort((a, b) => a.length - b.length);
  const first = byLength.filter((label) => plain(label).startsWith(start));
  const later = byLength.filter((label) => plain(label).includes(` ${start}`));
  return [...new Set([...first, ...later])].slice(0, MOST_WORDS);
}

/**
 * What Enter sends: the only offer, if the typing stops in the middle of it. `poulet` is not `poulet rôti`.
 * @param {string} typed
 * @param {string[]} offered
 */
export function finished(typed, offered) {
  if (offered.length !== 1) return typed;
  const start = beginning(typed);
  const endsOnAWord = ` ${plain(offered[0])} `.includes(` ${start} `) && !/ \S{1,3}$/.test(start);
  return endsOnAWord ? typed : offered[0];
}
