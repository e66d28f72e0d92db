// Shows a complete HTML report in a sandboxed iframe, which grows to the height of its content.

import { h } from "../lib/dom.js";

/**
 * @param {string} html
 * @param {string} title
 */
export function reportFrame(html, title) {
  // Without allow-scripts nothing in the report can run.
  const frame = h("iframe", {
    sandbox: "allow-same-origin allow-modals",
    srcdoc: html,
    title,
    class: "report",
  });
  frame.addEventListener("load", () => {
    if (!frame.contentWindow) return;
    const root = frame.contentWindow.document.documentElement;
    const fit = () => (frame.style.height = `${root.offsetHeight}px`);
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(root);
  });
  return frame;
}
