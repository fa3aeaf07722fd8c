// One entity: its facts with their evidence, its neighbours, and how it came to be so.

import { get, may, pageOf } from "../lib/api.js";
import { diagram } from "../lib/diagram.js";
import { h } from "../lib/dom.js";
import { addFact, correct, retractClaim } from "../lib/edits.js";
import { apart, inWords, number } from "../lib/format.js";
import { evidence, passage } from "../lib/quotes.js";
import { badge, button, folded, heading, paged } from "../lib/ui.js";
import { browsing } from "./frame.js";
import { commit } from "./history.js";

const NEIGHBOURS_A_SIDE = 10;
const SHOWN_AT_FIRST = 4;

export async function card({ parameters, signal }) {
  const id = parameters.get("id") ?? "";
  const [profile, history, ontology] = await Promise.all([
    get(`/v1/entities/${encodeURIComponent(id)}`, {}, signal),
    get("/v1/history", { card: id, newest_first: true }, signal),
    get("/v1/ontology", {}, signal),
  ]);
  const { entity, claims, disputed, incoming, statements, sources } = profile;
  const [name = entity.id, ...aliases] = entity.labels;
  const labelOf = (property) => ontology.properties[property]?.label ?? inWords(property);
  const part = (title, items, content) =>
    items.length > 0 && h("section", { "aria-label": title }, h("h2.label", title), content);
  const fact = (claim) => factRow(claim, labelOf(claim.property), sources, disputed.includes(claim.id));
  const about = [
    entity.type,
    aliases.length > 0 && `also ${aliases.join(", ")}`,
    entity.external_ids.join(", "),
  ];
  const pointing = (claim) =>
    h(
      "li",
      h(
        "div.grow",
        h("a.prose", { href: pageOf.card(claim.subject.id) }, claim.sentence),
        evidence(claim, sources, { most: 1 }),
      ),
    );
  const passages = statements.map((each) => passage(each, sources));
  return browsing(
    "Search",
    heading(name, apart(about), may("contributor") && button("Add a fact", () => addFact(entity, ontology))),
    part("Facts", claims, h("ul.rows.facts", byProperty(claims).map(fact))),
    neighbourhood(name, profile, labelOf),
    part("Named in", incoming, [
      folded(incoming.map(pointing), SHOWN_AT_FIRST, (some) => h("ul.rows", some)),
      beyond(incoming.length, profile.incoming_total),
    ]),
    part(
      "Mentioned in",
      statements,
      folded(passages, SHOWN_AT_FIRST, (some) => h("ul.passages", some)),
    ),
    part("History", history.items, paged(h("ol.rows"), history, commit)),
  );
}

/** Other names go last, since the heading has them too. */
function byProperty(claims) {
  const grouped = [...Map.groupBy(claims, (claim) => claim.property).values()].flat();
  return grouped.sort((one, other) => (one.property === "alias") - (other.property === "alias"));
}

function factRow(claim, label, sources, isDisputed) {
  const { object } = claim;
  const remarks = [
    ...Object.entries(claim.record ?? {}).map(([header, text]) => `${header}: ${text}`),
    claim.valid_from && `from ${claim.valid_from}`,
    claim.valid_to && (claim.valid_to === "unknown" ? "ended, date not known" : `until ${claim.valid_to}`),
    ...new Set(claim.evidence.map((quote) => quote.qualifier)),
  ];
  const edit = (verb, action) =>
    button(`${verb}…`, () => action(claim), ".quiet", { "aria-label": `${verb}: ${claim.sentence}` });
  return h(
    "li",
    h("span.property.muted", label),
    h(
      "div.grow",
      h(
        "p.prose",
        claim.negated && [badge("not", "bad"), " "],
        object.id ? h("a", { href: pageOf.card(object.id) }, object.label) : object.label,
        remarks.filter(Boolean).map((remark) => [" ", badge(remark, "warn")]),
        isDisputed && [" ", h("a", { href: "/browse/conflicts" }, badge("disputed", "bad"))],
      ),
      evidence(claim, sources),
    ),
    may("contributor") && h("div.actions", edit("Correct", correct), edit("Retract", retractClaim)),
  );
}

function neighbourhood(name, { claims, incoming, incoming_total }, labelOf) {
  const outgoing = claims.filter((claim) => claim.object.id);
  if (!outgoing.length && !incoming.length) return null;
  const side = (own, end) =>
    own.slice(0, NEIGHBOURS_A_SIDE).map((claim) => {
      const relation = h("span.caption", claim.negated && "not ", labelOf(claim.property));
      return h(
        "a.node",
        { href: pageOf.card(claim[end].id) },
        end === "object" ? [relation, claim.object.label] : [claim.subject.label, relation],
      );
    });
  const [before, centre, after] = [
    side(incoming, "subject"),
    h("div.node.derived", h("strong", name)),
    side(outgoing, "object"),
  ];
  const arrows = [...before.map((node) => [node, centre]), ...after.map((node) => [centre, node])];
  return h(
    "section",
    h("h2.label", "Neighbourhood"),
    diagram("neighbours", `The neighbours of ${name}`, [before, [centre], after], arrows),
    beyond(before.length + after.length, incoming_total + outgoing.length),
  );
}

function beyond(shown, total) {
  return total > shown && h("p.small.muted", `${number(shown)} of ${number(total)} are shown.`);
}
