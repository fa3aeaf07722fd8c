// How an answer's figures were computed. A picture holds a few values, and a list the figures of many.

import { pageOf } from "../lib/api.js";
import { append, h } from "../lib/dom.js";
import { gradually } from "../lib/ui.js";
import { acrossPages, hasPagedCitations } from "./paging.js";
import { isComputation, proof } from "./proof.js";

const MOST_CELLS_DRAWN = 4;
const VALUES_HINTED = 2;

export function working(pages) {
  const { proof: steps, segments } = pages.shown;
  const cells = steps.filter(({ rule }) => rule === "cell");
  // The computations come last, and may all be on later pages.
  const hasFigures = steps.some(isComputation) || segments.some(({ origin }) => origin === "computed");
  const isLarge = cells.length > MOST_CELLS_DRAWN || hasPagedCitations(pages.shown);
  // Cells from which nothing follows are all under the sources.
  if (!hasFigures || !isLarge) return cells.length < steps.length && proof("Proof", steps);

  // A step's premises are positions in the whole proof, and always come before it.
  const whole = [];
  const figuresIn = (page) => {
    whole.push(...page.proof);
    return page.proof.filter(isComputation);
  };
  const list = acrossPages(
    h("ul.working"),
    pages,
    figuresIn,
    (step) => figure(step, whole),
    "Show more of the proof",
  );
  return h("section", h("h2.label", "Proof"), list);
}

function figure(step, whole) {
  const premises = step.premises.map((position) => whole[position]);
  const hint = premises.slice(0, VALUES_HINTED).map(({ sentence }) => sentence);
  if (premises.length > hint.length) hint.push("…");
  const ontoggle = ({ target }) => {
    if (target.children.length > 1) return;
    append(target, gradually(h("ul"), premises, premise));
  };
  return h(
    "li",
    h("details", { ontoggle }, h("summary.prose", step.sentence, h("span.caption", hint.join(" · ")))),
  );
}

function premise({ claim_id, evidence, sentence }) {
  return h("li", claim_id ? h("a", { href: pageOf.quote(claim_id, evidence[0]) }, sentence) : sentence);
}
