// The pieces that a diff is listed in.

import { fill, h } from "../lib/dom.js";
import { valueInput } from "../lib/edits.js";
import { number } from "../lib/format.js";
import { button, dialog, field } from "../lib/ui.js";

export function section(title, count, ...content) {
  return count > 0 && h("section", h("h2.label", title, h("span.count", number(count))), content);
}

/** The box that keeps something in the diff. */
export function keeper(draft, id, label) {
  if (!draft.divisible) return null;
  const box = h("input.keep", {
    type: "checkbox",
    "aria-label": `Include: ${label}`,
    onchange: () => draft.toggle(id),
  });
  draft.watch(() => (box.checked = !draft.excluded.has(id)));
  return box;
}

/** A line that the keyboard can move to. `sign` is "plus" or "minus". */
export function item(draft, id, sign, text, ...details) {
  const line = h(
    `li.item.${sign}`,
    { tabindex: -1, "data-step": true },
    keeper(draft, id, text.textContent ?? text),
    h("div.grow", h("div.said", text), details),
  );
  draft.watch(() => line.classList.toggle("out", draft.excluded.has(id)));
  return line;
}

/** Lets `element`, which shows a proposed claim, be corrected, and shows when the claim is left out. */
export function correctable(element, claim, draft, place = element) {
  const correction = h("p.correction");
  place.append(correction);
  draft.watch(() => {
    const value = draft.corrections.get(claim.id)?.value;
    fill(correction, value && `Corrected to: ${value}`);
    element.classList.toggle("out", draft.excluded.has(claim.id) || draft.takesAlong(claim));
  });
  if (draft.divisible) {
    element.append(
      button("Correct…", () => correct(claim, draft), ".quiet.correct", {
        "aria-label": `Correct: ${claim.sentence}`,
      }),
    );
  }
  return element;
}

async function correct(claim, draft) {
  const value = valueInput(claim, draft.corrections.get(claim.id)?.value);
  const hint = "The proposed value is left out, and yours is added by hand once you approve the rest.";
  const content = [h("p.prose", claim.sentence), field("Correct value", value, hint)];
  const given = await dialog({ title: "Correct this claim", content, action: "Correct" });
  if (given && value.value.trim() && value.value !== claim.object.label) draft.correct(claim, value.value);
}
