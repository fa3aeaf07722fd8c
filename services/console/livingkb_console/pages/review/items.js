// The pieces that a diff is listed in.

import { fill, h } from "../lib/dom.js";
import { valueInput } from "../lib/edits.js";
import { number } from "../lib/format.js";
import { button, dialog, field } from "../lib/ui.js";
import { STATEMENTS } from "./draft.js";

export function section(title, count, ...content) {
  return count > 0 && h("section", h("h2.label", title, h("span.count", number(count))), content);
}

/** The box that keeps something in the diff. */
export function keeper(draft, id, label) {
  if (!draft.divisible) return null;
  draft.describe(id, { label });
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
  draft.describe(claim.id, { claim });
  if (draft.divisible && draft.isQuotable(claim)) place.append(passageChoice(claim, draft));
  draft.watch(() => {
    const value = draft.corrections.get(claim.id)?.value;
    fill(correction, value && `Corrected to: ${value}`);
    element.classList.toggle("out", draft.excluded.has(claim.id) || draft.takesAlong(claim));
  });
  // A fact that is added by hand has no row, so a record's value is corrected from its card.
  if (draft.divisible && !claim.record) {
    element.append(
      button("Correct…", () => correct(claim, draft), ".quiet.correct", {
        "aria-label": `Correct: ${claim.sentence}`,
      }),
    );
  }
  return element;
}

/** The text is kept apart from its claims, so an answer could still quote what was left out. */
function passageChoice({ id }, draft) {
  const onchange = () => {
    draft.describe(id, { withPassage: box.checked });
    draft.changed();
  };
  const box = h("input", { type: "checkbox", onchange });
  const choice = h("label.check.small", box, "Leave out its passage too, so that no answer quotes it");
  draft.watch(() => {
    choice.hidden = !draft.excluded.has(id) || draft.excluded.has(STATEMENTS);
    box.checked = Boolean(draft.items.get(id).withPassage);
  });
  return choice;
}

async function correct(claim, draft) {
  const value = valueInput(claim, draft.corrections.get(claim.id)?.value);
  const hint = "The proposed value is left out, and yours is added by hand once you approve the rest.";
  const content = [h("p.prose", claim.sentence), field("Correct value", value, hint)];
  const given = await dialog({ title: "Correct this claim", content, action: "Correct" });
  if (given && value.value.trim() && value.value !== claim.object.label) draft.correct(claim, value.value);
}
