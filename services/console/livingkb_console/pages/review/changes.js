// All that a diff would change, beside its source or, if it is a large import, in summary.

import { collect, diffPath, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { counted, message, number } from "../lib/format.js";
import { evidence } from "../lib/quotes.js";
import { notice, paged } from "../lib/ui.js";
import { claimGroups } from "./claims.js";
import { columnSummary, sample } from "./columns.js";
import { STATEMENTS } from "./draft.js";
import { item, section } from "./items.js";
import { conflict, linkQuestion } from "./questions.js";
import { SourcePane } from "./source.js";

// An import with more claims than this is reviewed by its summary.
const READABLE = 200;
const CLAIMS_AT_ONCE = 1000;
const OTHERS_AT_ONCE = 200;

export async function changes(diff, draft, signal) {
  const { counts } = diff;
  const path = diffPath(diff.diff_id);
  const list = (name, count, enough = OTHERS_AT_ONCE) =>
    collect(count ? `${path}/${name}` : null, enough, signal);
  const first = await get(`${path}/source`, {}, signal);
  const kind = first.items[0]?.content;
  const isImport =
    counts.claims > READABLE && ["rows", "facts", "cards"].includes(kind?.kind) && !kind.in_document;
  const [summary, claims, entities, statements, withdrawn, names, unsaid, quarantined] = await Promise.all([
    isImport && get(`${path}/summary`, {}, signal),
    list("claims", !isImport && counts.claims, CLAIMS_AT_ONCE),
    list("entities", !isImport && counts.new_entities + counts.linked_entities, CLAIMS_AT_ONCE),
    list("statements", counts.statements),
    list("withdrawn", counts.withdrawn),
    list("withdrawn_names", counts.withdrawn_names),
    list("withdrawn_statements", counts.withdrawn_statements),
    list("quarantined", counts.quarantined),
  ]);
  const lost = draft.outdated && draft.editable ? await carryOver(diff, draft, signal) : [];
  const hasSource = !isImport && diff.kind === "source" && Boolean(kind);
  const pane = hasSource
    ? new SourcePane(first, claims.items, counts.repeated ? statements.items : [])
    : null;
  const withdrawal = (each) =>
    item(
      draft,
      each.id,
      "minus",
      h("span.prose", each.sentence ?? each.text),
      each.sentence && evidence(each, [], { linked: false, most: 1 }),
    );
  const asked = [
    ...diff.conflicts.map((each) => conflict(each, draft)),
    ...diff.link_questions.map((each) => linkQuestion(each, draft)),
  ];
  const columns = new Set(summary.properties?.map(({ property }) => `properties:${property}`));
  const declarations = diff.declarations.filter(({ id }) => !columns.has(id));
  const sections = [
    lost.length > 0 &&
      notice(
        "warn",
        "These were left out or corrected, and are no longer in the diff as they were:",
        h(
          "ul",
          lost.map((label) => h("li", label)),
        ),
      ),
    section("To settle", asked.length, h("div.stack", asked)),
    isImport && [columnSummary(summary, diff, draft), sample(summary, draft)],
    !isImport && claimGroups(diff, claims, entities.items, draft, pane),
    section("Statements", counts.statements, statementsAsOne(diff, statements, draft, hasSource)),
    section("Withdrawn claims", counts.withdrawn, paged(h("ul.items"), withdrawn, withdrawal)),
    section("Withdrawn statements", counts.withdrawn_statements, paged(h("ul.items"), unsaid, withdrawal)),
    section("Withdrawn names and types", counts.withdrawn_names, paged(h("ul.items"), names, withdrawal)),
    section(
      "Ontology",
      declarations.length,
      h(
        "ul.items",
        declarations.map((each) => item(draft, each.id, "plus", each.sentence)),
      ),
    ),
    section(
      "Quarantined, and not to be stored",
      counts.quarantined,
      paged(h("ul.items"), quarantined, setAside),
    ),
  ];
  return h(
    `div.changes${pane ? ".beside" : isImport ? "" : ".narrow"}`,
    pane?.element,
    h("div.proposals", sections),
  );
}

/** Reads the whole diff, since a choice may be on what is no longer shown. */
async function carryOver(diff, draft, signal) {
  if (!draft.excluded.size) return [];
  const all = async (name) => (await collect(`${diffPath(diff.diff_id)}/${name}`, Infinity, signal)).items;
  const listings = ["claims", "entities", "withdrawn", "withdrawn_names", "withdrawn_statements"];
  const [claims, ...others] = await Promise.all(listings.map(all));
  const ids = [claims, ...others, diff.declarations].flat().map(({ id }) => id);
  const columns = claims.map(({ property }) => `properties:${property}`);
  return draft.carryOver(new Set([STATEMENTS, ...ids, ...columns]), claims);
}

function statementsAsOne(diff, page, draft, hasSource) {
  const count = diff.counts.statements;
  const label = `Keep ${counted(count, "passage")} of the text word for word, for answers to quote`;
  const marks =
    hasSource && diff.counts.repeated > 0 && h("p.small.muted", "The new ones are green in the source.");
  const texts = paged(h("ul.items"), page, (statement) => h("li.item.prose", statement.text));
  return [
    h("ul.items", item(draft, STATEMENTS, "plus", label, marks)),
    !hasSource && h("details", h("summary", `Read the ${number(count)}`), texts),
  ];
}

function setAside({ text, locator, reason }) {
  return h(
    "li.item",
    h("div", h("span.prose", text), h("p.small.muted", locator && `${locator}: `, message(reason))),
  );
}
