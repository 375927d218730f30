/** `cqw` and `cqh` for Safari 15, which has no container queries. The styles read them through variables. */

const CONTAINERS = ".container";
const IS_NATIVE = CSS.supports("container-type", "size");

/** @type {Set<Element>} */
const observed = new Set();
const observer = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const { style } = /** @type {HTMLElement} */ (target);
    style.setProperty("--cqw", `${contentRect.width / 100}px`);
    style.setProperty("--cqh", `${contentRect.height / 100}px`);
  }
});

/** To call after each drawing of the page. */
export function measureContainers() {
  if (IS_NATIVE) return;
  for (const container of observed) {
    if (container.isConnected) continue;
    observer.unobserve(container);
    observed.delete(container);
  }
  for (const container of document.querySelectorAll(CONTAINERS)) {
    if (!observed.has(container)) observer.observe(container);
    observed.add(container);
  }
}
