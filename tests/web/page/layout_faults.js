// Run in a page or a report. It lists what a visitor could not reach or could not read whole.
() => {
  const CONTROLS = "a[href], button, input, select, summary, textarea";
  // These are as wide as their contents need, and are meant to be scrolled sideways.
  const SCROLLED_SIDEWAYS = ".roads, .tabs, .side-bets, .multipliers, .preview, .scroll";
  const faults = new Set();
  const report = (fault, part) => faults.add(`${fault}: ${part.outerHTML.slice(0, 110)}`);
  const root = document.documentElement;
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const parents = (part) => (part ? [part, ...parents(part.parentElement)] : []);
  // What is there only for screen readers is clipped to nothing.
  const shown = (part) =>
    part.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    parents(part).every((parent) => getComputedStyle(parent).clipPath !== "inset(50%)");

  function checkWords(text) {
    const range = document.createRange();
    range.selectNode(text);
    const words = range.getBoundingClientRect();
    // A line's box is a little taller than its letters.
    const slack = words.height / range.getClientRects().length / 4;
    let scrolls = false;
    for (const parent of parents(text.parentElement)) {
      const { overflowX, overflowY, backgroundColor, textOverflow } = getComputedStyle(parent);
      const box = parent.getBoundingClientRect();
      const beside = words.left < box.left - 1 || words.right > box.right + 1;
      const beyond = words.top < box.top - slack || words.bottom > box.bottom + slack;
      if (overflowX === "auto" && parent.closest(SCROLLED_SIDEWAYS)) return;
      // A long name may be shortened on purpose, if that is shown and the whole is given too.
      if (textOverflow === "ellipsis" && parent.title === text.data) return;
      const hasEdges =
        backgroundColor !== "rgba(0, 0, 0, 0)" || parent.matches(`td, th, ${CONTROLS}`);
      const contains = overflowX !== "visible" || hasEdges || parent === root;
      scrolls ||= overflowY === "auto";
      if ((beside && contains) || (beyond && overflowY === "hidden" && !scrolls))
        return report("cut off", text.parentElement);
    }
  }

  function checkMenu(menu) {
    const whole = menu.cloneNode();
    whole.append(menu.selectedOptions[0]?.cloneNode(true) ?? "");
    whole.style.cssText = "position: fixed; width: auto; min-width: 0; max-width: none";
    menu.after(whole);
    if (whole.offsetWidth > menu.offsetWidth + 1) report("cut off", menu.selectedOptions[0]);
    whole.remove();
  }

  function canBeHit(control) {
    return ["center", "end", "start"].some((block) => {
      control.scrollIntoView({ block, inline: "center" });
      // A link in a sentence may have several lines.
      const { left, top, width, height } = control.getClientRects()[0];
      return [0.25, 0.75].every((share) =>
        control.contains(document.elementFromPoint(left + width * share, top + height * share)),
      );
    });
  }

  if (root.scrollWidth > root.clientWidth) faults.add("the page scrolls sideways");
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode());)
    if (text.data.trim() && !text.parentElement.closest("svg, textarea"))
      if (shown(text.parentElement)) checkWords(text);
  [...scope.querySelectorAll("select")].filter(shown).forEach(checkMenu);

  const scrolled = [...document.querySelectorAll("*")].map((part) => [
    part,
    { top: part.scrollTop, left: part.scrollLeft },
  ]);
  for (const control of scope.querySelectorAll(CONTROLS))
    if (shown(control) && !control.closest("[inert]") && !canBeHit(control))
      report("cannot be hit", control);
  for (const [part, place] of scrolled) part.scrollTo(place);
  return [...faults];
};
