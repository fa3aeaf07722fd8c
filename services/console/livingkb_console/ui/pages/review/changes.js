// All that a diff would change, beside its source or, if it is a large import, in summary.

import { collect, diffPath, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { counted, message, number } from "../lib/format.js";
import { formatted } from "../lib/markup.js";
import { evidence } from "../lib/quotes.js";
import { paged } from "../lib/ui.js";
import { claimGroups } from "./claims.js";
import { columnSummary, sample } from "./columns.js";
import { declared } from "./declarations.js";
import { STATEMENTS } from "./draft.js";
import { item, section } from "./items.js";
import { linkedNames } from "./names.js";
import { conflict, linkQuestion } from "./questions.js";
import { SourcePane } from "./source.js";
import { changedItems } from "./versions.js";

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
  const [changed, summary, claims, entities, statements, withdrawn, names, unsaid, quarantined] =
    await Promise.all([
      counts.withdrawn + counts.withdrawn_statements ? get(`${path}/changes`, {}, signal) : { items: [] },
      isImport && get(`${path}/summary`, {}, signal),
      list("claims", !isImport && counts.claims, CLAIMS_AT_ONCE),
      list("entities", !isImport && counts.new_entities + counts.linked_entities, CLAIMS_AT_ONCE),
      list("statements", counts.statements),
      list("withdrawn", counts.withdrawn),
      list("withdrawn_names", counts.withdrawn_names),
      list("withdrawn_statements", counts.withdrawn_statements),
      list("quarantined", counts.quarantined),
    ]);
  const paired = new Set(changed.items.flatMap(({ before, after }) => [before.id, after.id]));
  const [changedClaims, changedTexts] = ["sentence", "text"].map(
    (key) => changed.items.filter(({ after }) => key in after).length,
  );
  const hasSource = !isImport && diff.kind === "source" && Boolean(kind);
  const pane = hasSource
    ? new SourcePane(first, diff.source_id, claims.items, counts.repeated ? statements.items : [], draft)
    : null;
  const withdrawal = (each) =>
    !paired.has(each.id) &&
    item(
      draft,
      each.id,
      "minus",
      each.sentence ? h("span.prose", each.sentence) : passage(each),
      each.sentence && evidence(each, [], { linked: false, most: 1 }),
      each.partial && h("p.small.muted", "Only this goes. The rest of its passage stays."),
    );
  const asked = [
    ...diff.conflicts.map((each) => conflict(each, draft)),
    ...diff.link_questions.map((each) => linkQuestion(each, draft)),
  ];
  const columns = new Set(summary.properties?.map(({ property }) => `properties:${property}`));
  const declarations = diff.declarations.filter(({ id }) => !columns.has(id));
  const sections = [
    section("To settle", asked.length, h("div.stack", asked)),
    changedItems(changed, draft, pane),
    isImport && [columnSummary(summary, diff, draft), sample(summary, draft)],
    !isImport &&
      claimGroups(diff, claims, paired, counts.claims - changedClaims, entities.items, draft, pane),
    linkedNames(diff, draft, signal),
    section("Statements", counts.statements, statementsAsOne(diff, statements, draft, hasSource)),
    section(
      "Withdrawn claims",
      counts.withdrawn - changedClaims,
      paged(h("ul.items"), withdrawn, withdrawal),
    ),
    section(
      "Withdrawn statements",
      counts.withdrawn_statements - changedTexts,
      paged(h("ul.items"), unsaid, withdrawal),
    ),
    section("Withdrawn names and types", counts.withdrawn_names, paged(h("ul.items"), names, withdrawal)),
    section(
      "Ontology",
      declarations.length,
      h(
        "ul.items",
        declarations.map((each) => item(draft, each.id, "plus", declared(each))),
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

const passage = ({ text, evidence: [quote] }) =>
  h("div.prose.grow", formatted(text, quote, { blocks: true }));

function statementsAsOne(diff, page, draft, hasSource) {
  const count = diff.counts.statements;
  const label = `Keep ${counted(count, "passage")} of the text word for word, for answers to quote`;
  const marks =
    hasSource && diff.counts.repeated > 0 && h("p.small.muted", "The new ones are green in the source.");
  // A decision lists them one by one.
  const out = page.items.map(({ id }) => id).filter((id) => draft.excluded.has(id));
  const allOut = out.length > 0 && out.length === page.items.length && !diff.counts.withdrawn_statements;
  if (allOut) draft.excluded.add(STATEMENTS);
  const texts = paged(h("ul.items"), page, (statement) => h("li.item", passage(statement)));
  return [
    h("ul.items", item(draft, [STATEMENTS, ...(allOut ? out : [])], "plus", label, marks)),
    !hasSource && h("details", h("summary", `Read the ${number(count)}`), texts),
  ];
}

function setAside({ text, locator, reason }) {
  return h(
    "li.item",
    h("div", h("span.prose", text), h("p.small.muted", locator && `${locator}: `, message(reason))),
  );
}
