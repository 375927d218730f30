import { h } from "../core/dom.js";

const PATHS = {
  back: "M19 12H5M11 6l-6 6 6 6",
  next: "M5 12h14M13 6l6 6-6 6",
  play: "M7 4.5v15L19.5 12z",
  pause: "M8 5v14M16 5v14",
  right: "M4.5 13l5 5L20 6.5",
  wrong: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  pen: "M4 20l1.2-4.8L16.5 4 20 7.5 8.8 18.8zM14 6.5l3.5 3.5",
  eraser: "M20 20H8.5L3.5 15 14 4.5l6.5 6.5-9 9M8.5 9.5L15 16",
  undo: "M9 4L4 9l5 5M4 9h10.5a5.5 5.5 0 010 11H11",
  again: "M20 4v5h-5M19.5 9A8 8 0 1020 13",
  bin: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  help: "M8.5 8.5a3.5 3.5 0 115.5 2.9c-1.2.8-2 1.5-2 3.1M12 19v.1",
  friends:
    "M9 11a3.5 3.5 0 100-7 3.5 3.5 0 000 7M2.5 20a6.5 6 0 0113 0M16 4.5a3.4 3.4 0 010 6.3M18.5 15a6 6 0 013 5",
  photo: "M3 8h4l2-3h6l2 3h4v11H3zM12 16a3 3 0 100-6 3 3 0 000 6",
  spark: "M11 3l2.2 6.3L19.5 11.5l-6.3 2.2L11 20l-2.2-6.3L2.5 11.5l6.3-2.2zM19.5 3v3M18 4.5h3",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  print: "M7 9V3h10v6M7 17H3V9h18v8h-4M7 14h10v7H7z",
  upload: "M12 16V4M7 9l5-5 5 5M4 16v4h16v-4",
  crown: "M4 18L3 7l5.5 4L12 4l3.5 7L21 7l-1 11z",
  target: "M12 21a9 9 0 100-18 9 9 0 000 18M12 16a4 4 0 100-8 4 4 0 000 8",
  warning: "M12 3.5L22 20H2zM12 10v4M12 17v.1",
  home: "M3 11.5L12 4l9 7.5M6 10v10h12V10",
  dots: "M5 12v.1M12 12v.1M19 12v.1",
  skip: "M6 12h12",
  screen: "M3 4.5h18V16H3zM12 16v4M8 20h8",
  steps: "M5 5v14l10-7zM19 5v14",
  chair: "M7 21V3h10v18M7 8h10M5 14h14",
};

/** @typedef {keyof typeof PATHS} IconName */

/**
 * @param {IconName} name
 * @param {string} [label] What the icon means, where no text beside it says so.
 */
export function icon(name, label) {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return h("svg.icon", { viewBox: "0 0 24 24", ...meaning }, h("path", { d: PATHS[name] }));
}
