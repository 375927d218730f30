import { h } from "../core/dom.js";
import { redraw } from "../core/redraw.js";
import { icon } from "../widgets/icons.js";
import { dekalkoText } from "./text/index.js";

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
      dekalkoText().tools[tool],
    );
  };
  return h(
    "div.tools",
    { role: "group", "aria-label": dekalkoText().tools.title },
    toolButton("pen"),
    toolButton("eraser"),
    h(
      "button.tool",
      { disabled: locked || !pad.canUndo, onclick: () => pad.undo() },
      icon("undo"),
      dekalkoText().tools.undo,
    ),
    ...more,
  );
}
