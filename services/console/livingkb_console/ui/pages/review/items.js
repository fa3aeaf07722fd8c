// The pieces that a diff is listed in.

import { diffPath, pageOf, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { valueInput } from "../lib/edits.js";
import { number } from "../lib/format.js";
import { button, dialog, field } from "../lib/ui.js";
import { STATEMENTS } from "./draft.js";

export function section(title, count, ...content) {
  return count > 0 && h("section", h("h2.label", title, h("span.count", number(count))), content);
}

/** The box that keeps something in the diff. `ids` is one id, or several that go together. */
export function keeper(draft, ids, label) {
  if (!draft.divisible) return null;
  const all = [ids].flat();
  const box = h("input.keep", {
    type: "checkbox",
    "aria-label": `Include: ${label}`,
    onchange: () => draft.toggle(...all),
  });
  draft.watch(() => (box.checked = !draft.excluded.has(all[0])));
  return box;
}

/** A line that the keyboard can move to. `sign` is "plus", "minus" or "changed". */
export function item(draft, ids, sign, text, ...details) {
  const line = h(
    `li.item.${sign}`,
    { tabindex: -1, "data-step": true },
    keeper(draft, ids, text.ariaLabel ?? text.textContent ?? text),
    h("div.grow", h("div.said", text), details),
  );
  draft.watch(() => line.classList.toggle("out", draft.excluded.has([ids].flat()[0])));
  return line;
}

/** Lets `element`, which shows a proposed claim, be corrected, and shows when the claim is left out. */
export function correctable(element, claim, draft, place = element) {
  const correction = h("p.correction");
  place.append(correction);
  if (isInText(claim)) place.append(sentenceChoice(claim, draft));
  draft.watch(() => {
    const value = draft.corrections.get(claim.id);
    fill(correction, value != null && `Corrected to: ${value}`);
    element.classList.toggle("out", draft.excluded.has(claim.id) || value != null || draft.takesAlong(claim));
  });
  if (draft.divisible && ["source", "addition"].includes(draft.diff.kind)) {
    element.append(
      button("Correct…", () => correct(claim, draft), ".quiet.correct", {
        "aria-label": `Correct: ${claim.sentence}`,
      }),
    );
  }
  return element;
}

/** The box with which a reviewer says that a linked name is not the stored entity. */
export function otherChoice({ id, labels }, draft) {
  const onchange = () => draft.resolve(id, box.checked && "new");
  const label = `Someone else: ${labels[0] ?? id}`;
  const box = h("input", { type: "checkbox", onchange, disabled: !draft.editable, "aria-label": label });
  draft.watch(() => (box.checked = draft.isOther(id)));
  return h(
    "span.other.small",
    h("a", { href: pageOf.card(id), target: "_blank" }, "already stored"),
    h("label.check", box, "Someone else"),
  );
}

const isInText = ({ evidence: [{ start, locator }] }) =>
  start !== null || /^(table|infobox)\b(?!.*corrected in review$)/.test(locator);

/** Says what else goes with a claim, before it is approved. */
function sentenceChoice(claim, draft) {
  const unit = claim.evidence[0].start === null ? "row" : "sentence";
  const onchange = () => draft.keepSentence(claim.id, box.checked);
  const box = h("input", { type: "checkbox", onchange, disabled: !draft.editable });
  const goes = h(
    "p",
    `Its ${unit} is withdrawn too, so that no answer quotes it. The rest of the text stays.`,
  );
  const choice = h("label.check", box, `Keep the ${unit}: it is true, and was only misread`);
  const both = h("div.consequence.small", goes, choice);
  draft.watch(() => {
    box.checked = draft.misread.has(claim.id);
    goes.hidden = !draft.silences(claim);
    choice.hidden = draft.takesAlong(claim);
    both.hidden =
      (goes.hidden && !draft.excluded.has(claim.id) && !draft.corrections.has(claim.id)) ||
      draft.excluded.has(STATEMENTS);
  });
  return both;
}

function correct(claim, draft) {
  const value = valueInput(claim, draft.corrections.get(claim.id));
  const hint = "Yours takes the place of the proposed value when the diff is approved.";
  const submit = async () => {
    const { diff_id, digest } = draft.diff;
    const object = value.value.trim();
    const decision = {
      decision: "approve",
      digest,
      exclude: [],
      corrections: [{ claim_id: claim.id, object }],
    };
    if (object !== claim.object.label) await post(`${diffPath(diff_id)}/decision?dry_run=true`, decision);
    draft.correct(claim, object);
  };
  const content = [h("p.prose", claim.sentence), field("Correct value", value, hint)];
  return dialog({ title: "Correct this claim", content, action: "Correct", submit });
}
