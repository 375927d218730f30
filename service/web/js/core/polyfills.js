/** What Safari 15.0 lacks of the functions that the client calls. */

/** @type {(owner: object, name: string, value: Function) => void} */
function supply(owner, name, value) {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

supply(AbortSignal, "timeout", (/** @type {number} */ milliseconds) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
});

/**
 * @this {unknown[]}
 * @param {number} index
 */
function at(index) {
  return this[index < 0 ? this.length + index : index];
}

supply(Array.prototype, "at", at);
