// The browser's Back closes the topmost sheet instead of leaving the page.
//
// Each open sheet has a step in the history. Closing one by hand leaves its step for the next to use, since going
// back by script would race with whatever the closing leads to. With nothing open, Back passes over those steps.
// A guarded page has one more step beneath them, which takes a stray Back.

const depth = () => history.state?.sheets ?? 0;
let last = depth();
/** Set on a guarded page. @type {(() => void) | undefined} */
let warn;
let rearming;
const SECOND_BACK_WITHIN = 5000;

/** Makes sure of a step for each of `count` sheets. */
export function keepSteps(count) {
  const steps = count + (warn ? 1 : 0);
  if (steps && !history.state) history.replaceState({ sheets: 0 }, "");
  while (depth() < steps) history.pushState({ sheets: depth() + 1 }, "");
  last = depth();
}

/** From now on it takes two Backs running to leave, and the first calls `warning`. @param {() => void} warning */
export function guardBack(warning) {
  warn = warning;
  keepSteps(0);
  addEventListener("click", () => keepSteps(0), true);
  addEventListener("pagehide", () => clearTimeout(rearming));
}

/** `close` closes something and says so, or else gives false. */
export function onBack(close) {
  addEventListener("popstate", ({ state }) => {
    const wentBack = state?.sheets < last;
    last = depth();
    if (!wentBack || close()) return;
    if (!warn) return history.go(-last - 1);
    if (last) history.go(-last);
    last = 0;
    warn();
    clearTimeout(rearming);
    rearming = setTimeout(() => keepSteps(0), SECOND_BACK_WITHIN);
  });
}
