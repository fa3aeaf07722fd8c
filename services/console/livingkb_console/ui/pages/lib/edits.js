// Hand edits. Each proposes a diff, and opens it so that its consequences are seen before it is approved.

import { address, pageOf, post, remove } from "./api.js";
import { h } from "./dom.js";
import { labelsOf, sourceName } from "./format.js";
import { go, here } from "./router.js";
import { dialog, field, select } from "./ui.js";

export async function open(proposing, then = here()) {
  go(pageOf.diff((await proposing).diff_id, then));
}

export function valueInput(claim, value = claim.object.label) {
  return h("input", { value, required: true, autofocus: true });
}

export function correct(claim) {
  const value = valueInput(claim);
  const content = [h("p.prose", claim.sentence), field("Correct value", value)];
  const send = (reason) => post("/v1/edits/correct", { claim_id: claim.id, object: value.value, reason });
  return propose("Correct this fact", content, "Propose correction", send);
}

export function retractClaim(claim) {
  const send = (reason) => post("/v1/edits/retract", { claim_ids: [claim.id], reason });
  return propose("Retract this fact", h("p.prose", claim.sentence), "Propose retraction", send);
}

export function retractSource(source) {
  const send = (reason) => remove(address(`/v1/sources/${encodeURIComponent(source.id)}`, { reason }));
  const content = h(
    "p",
    `All that rests only on “${source.title ?? sourceName(source.id)}” would be withdrawn.`,
  );
  return propose("Retract this source", content, "Propose retraction", send, "/browse/sources");
}

export function addFact(entity, ontology) {
  const property = select([["", "Choose…"], ...labelsOf(ontology)], "", {
    required: true,
  });
  const value = h("input", { required: true });
  const send = (reason) => {
    const fact = { subject: entity.labels[0] ?? entity.id, subject_entity: entity.id };
    return post("/v1/edits/add", {
      fact: { ...fact, property: property.value, object: value.value },
      reason,
    });
  };
  return propose("Add a fact", [field("Property", property), field("Value", value)], "Propose fact", send);
}

export function undo(diffId, then) {
  return open(post("/v1/edits/undo", { diff_id: diffId }), then);
}

function propose(title, content, action, send, then) {
  const reason = h("input", { maxlength: 2000 });
  const submit = () => open(send(reason.value || null), then);
  return dialog({
    title,
    content: [content, field("Reason", reason, "Optional. It goes into the history.")],
    action,
    submit,
  });
}
