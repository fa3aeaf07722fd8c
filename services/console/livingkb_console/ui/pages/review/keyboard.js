// Reviewing without the mouse. Each key presses a control that is on the page.

const TYPING = "textarea, select, input:not([type=checkbox], [type=radio]), dialog *";

export function listen(page, signal) {
  const current = () => document.activeElement.closest("[data-step]");
  const move = (by) => {
    const steps = [...page.querySelectorAll("[data-step]")];
    const target = steps[Math.max(0, Math.min(steps.length - 1, steps.indexOf(current()) + by))];
    target?.focus({ preventScroll: true });
    target?.scrollIntoView({ block: "nearest" });
  };
  const control = (key) => {
    if (/^[1-9]$/.test(key)) return current()?.querySelectorAll("input[type=radio]")[key - 1];
    if (key === "x" || key === "c") return current()?.querySelector(key === "x" ? ".keep" : ".correct");
    return [...page.querySelectorAll("[aria-keyshortcuts]")].find(
      (each) => each.getAttribute("aria-keyshortcuts") === key,
    );
  };
  const press = (event) => {
    if (page.inert || event.ctrlKey || event.metaKey || event.altKey || event.target.matches(TYPING)) return;
    const by = { j: 1, k: -1 }[event.key];
    // A key that is held down must not decide the diffs that follow.
    const target = event.repeat ? null : control(event.key);
    if (by || target) event.preventDefault();
    if (by) move(by);
    else target?.click();
  };
  document.addEventListener("keydown", press, { signal });
}
