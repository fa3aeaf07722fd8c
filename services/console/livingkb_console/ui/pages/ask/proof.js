// A proof as a picture: stored claims above what follows from them.

import { pageOf } from "../lib/api.js";
import { diagram } from "../lib/diagram.js";
import { h } from "../lib/dom.js";

const MOST_STEPS = 60;
const REASONS = {
  __proto__: null,
  stored: "a source says so",
  cell: "a source says so",
  plan_value: "given in the question",
  refuted: "a source refutes it",
  dated: "it holds at that time",
  transitive: "by following the chain",
  symmetric: "it holds both ways",
  inverse: "said the other way round",
  opposite: "its opposite holds",
  inherited: "it holds of all of that kind",
  disjoint: "nothing is both",
  denied_kind: "it is not of the wider kind",
  within: "one place lies in the other",
  date_precision: "the date lies in that period",
  one_value: "it has only one value",
  conflict: "the sources disagree",
  subtype: "one type is a kind of the other",
  argument_type: "only that type can have it",
  usually: "it usually holds",
  more_specific: "the closer fact wins",
  closed_world: "nothing says otherwise",
};
const COMPUTATIONS = new Set(["count", "count_distinct", "sum", "mean", "min", "max", "difference"]);

export const isComputation = ({ rule }) => COMPUTATIONS.has(rule);

export function proof(title, all) {
  // Premises come before their conclusions, so any beginning of a proof is whole.
  const steps = all.slice(0, MOST_STEPS);
  if (!steps.length) return null;
  const boxes = steps.map(box);
  const arrows = steps.flatMap((step, index) =>
    step.premises.map((premise) => [boxes[premise], boxes[index]]),
  );
  const layers = [];
  depths(steps).forEach((depth, index) => (layers[depth] ??= []).push(boxes[index]));
  return h(
    "section",
    h("h2.label", title),
    diagram("proof", title, layers, arrows),
    all.length > steps.length &&
      h("p.small.muted", `These are the first ${steps.length} of ${all.length} steps.`),
  );
}

/** Each step sits just above the first that needs it, which keeps the arrows short. */
function depths(steps) {
  const depth = [];
  for (const step of steps) depth.push(Math.max(-1, ...step.premises.map((premise) => depth[premise])) + 1);
  for (let index = steps.length - 1; index >= 0; index--) {
    const users = depth.filter((_, user) => steps[user].premises.includes(index));
    if (users.length) depth[index] = Math.min(...users) - 1;
  }
  return depth;
}

function box(step, index) {
  const from = step.premises.length
    ? `, from ${step.premises.map((premise) => premise + 1).join(" and ")}`
    : "";
  const reason = isComputation(step) ? "computed" : (REASONS[step.rule] ?? "by a rule of this KB");
  const caption = `${index + 1} · ${step.assumed ? "assumed, " : ""}${reason}${from}`;
  const content = [h("span.caption", caption), h("span.prose", step.sentence)];
  const kind = `.node${step.claim_id ? "" : ".derived"}${step.assumed ? ".assumed" : ""}`;
  return step.claim_id
    ? h(`a${kind}`, { href: pageOf.quote(step.claim_id, step.evidence[0]) }, content)
    : h(`div${kind}`, content);
}
