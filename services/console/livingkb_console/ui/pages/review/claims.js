// The proposed claims, by entity, the doubtful ones first.

import { collect } from "../lib/api.js";
import { append, h } from "../lib/dom.js";
import { quoted } from "../lib/quotes.js";
import { badge, button } from "../lib/ui.js";
import { correctable, item, keeper, otherChoice, section } from "./items.js";
import { isLinked } from "./names.js";

const SURE = 0.9;
const MORE_AT_ONCE = 1000;

/** `paired` has the ids of those that are shown as changes, and `count` is of the rest. */
export function claimGroups(diff, page, paired, count, entities, draft, pane) {
  const known = new Map(entities.map((entity) => [entity.id, entity]));
  const doubtsOf = doubter(diff);
  const line = ({ claim, doubts }) => claimLine(claim, doubts, draft, pane);
  const groups = (claims) =>
    byEntity(
      claims.filter(({ id }) => !paired.has(id)),
      doubtsOf,
    ).map((own) => group(own[0].claim.subject, known, draft, own.map(line)));
  const list = h("div.stack", groups(page.items));
  let { next } = page;
  const more = button(
    "Show more claims",
    async () => {
      const following = await collect(next, MORE_AT_ONCE);
      append(list, groups(following.items));
      ({ next } = following);
      if (!next) more.remove();
    },
    ".more",
  );
  const claimed = new Set(page.items.flatMap((claim) => [claim.subject.id, claim.object.id]));
  const bare = next ? [] : [...known.values()].filter((entity) => entity.new && !claimed.has(entity.id));
  const named = (entity) =>
    item(draft, entity.id, "plus", `${entity.labels[0] ?? entity.id} (${entity.type})`);
  return [
    section("Claims", count, list, next && more),
    section("New entities without claims", bare.length, h("ul.items", bare.map(named))),
  ];
}

/** For each claim, the reasons to look at it twice, as [weight, words, tone]. */
function doubter(diff) {
  const contested = new Set(diff.conflicts.map((conflict) => conflict.proposed.id));
  const unsettled = new Set(
    diff.link_questions.flatMap((question) => [question.entity_id, question.suggested]),
  );
  return (claim) => {
    const confidence = Math.max(...claim.evidence.map((quote) => quote.confidence ?? 1));
    return [
      contested.has(claim.id) && [4, "in conflict", "bad"],
      confidence < SURE && [3 - confidence, "unsure reading", "warn"],
      claim.evidence.some((quote) => quote.qualifier) && [1, "hedged", "warn"],
      claim.negated && [1, "denial", "warn"],
      (unsettled.has(claim.subject.id) || unsettled.has(claim.object.id)) && [
        0.5,
        "name in question",
        "info",
      ],
    ].filter(Boolean);
  };
}

function byEntity(claims, doubtsOf) {
  const weighed = claims.map((claim) => ({ claim, doubts: doubtsOf(claim) }));
  const weight = ({ doubts }) => doubts[0]?.[0] ?? 0;
  weighed.sort((one, other) => weight(other) - weight(one));
  return [...Map.groupBy(weighed, ({ claim }) => claim.subject.id).values()];
}

function group(subject, known, draft, lines) {
  const entity = known.get(subject.id);
  const title = h(
    "header",
    entity && keeper(draft, subject.id, `${subject.label}, with all its claims`),
    h("h3", subject.label),
    entity && entity.type !== "Thing" && h("span.muted.small", entity.type),
    entity?.new && badge("new", "good"),
    entity && isLinked(entity, draft.diff) && otherChoice(entity, draft),
  );
  return h("section.group", title, h("ul.items", lines));
}

function claimLine(claim, doubts, draft, pane) {
  const [quote] = claim.evidence;
  const flags = doubts.map(([, words, tone]) => badge(words, tone));
  const isTyped = quote.source_id.startsWith("added:");
  const where = h("p.evidence", flags, !isTyped && [quoted(quote), " ", h("cite", quote.locator)]);
  const line = item(draft, claim.id, "plus", h("span.prose", claim.sentence), where);
  pane?.tie(claim, line);
  return correctable(line, claim, draft, line.querySelector(".grow"));
}
