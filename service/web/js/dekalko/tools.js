import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { redraw } from "../core/redraw.js";
import { icon } from "../widgets/icons.js";

/** @import { Content } from "../core/dom.js" */
/** @import { Pad } from "./pad.js" */

/**
 * @param {Pad} pad
 * @param {boolean} locked
 * @param {...Content} more
 */
export function drawingTools(pad, locked, ...more) {
  /** @param {"pen" | "eraser"} tool */
  const toolButton = (tool) => {
    const onclick = () => {
      pad.tool = tool;
      redraw();
    };
    return h(
      "button.tool",
      { "aria-pressed": pad.tool === tool, disabled: locked, onclick },
      icon(tool),
      text.tools[tool],
    );
  };
  return h(
    "div.tools",
    { role: "group", "aria-label": text.tools.title },
    toolButton("pen"),
    toolButton("eraser"),
    h(
      "button.tool",
      { disabled: locked || !pad.canUndo, onclick: () => pad.undo() },
      icon("undo"),
      text.tools.undo,
    ),
    ...more,
  );
}
