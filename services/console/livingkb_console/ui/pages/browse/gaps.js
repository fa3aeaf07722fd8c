// What people asked in vain, and the answers that they reported.

import { address, get, may, pageOf, post, remove } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { open } from "../lib/edits.js";
import { ago, apart, counted, person } from "../lib/format.js";
import { formatted } from "../lib/markup.js";
import { refresh } from "../lib/router.js";
import { button, empty, heading, paged } from "../lib/ui.js";
import { browsing } from "./frame.js";

const REASONS = {
  card_missing: "nothing has that name",
  field_missing: "the fact is not stored",
  not_understood: "not understood",
};

export async function gaps({ signal }) {
  const page = await get("/v1/gaps", {}, signal);
  return browsing(
    "Gaps",
    heading(
      "Gaps",
      "Questions that went unanswered, the most asked first. Each leaves the list once it has an answer, or is dismissed.",
    ),
    page.items.length
      ? paged(h("ul.rows"), page, gap)
      : empty("No gaps", "No question is waiting for an answer."),
  );
}

function gap({ id, question, count, status, entity_id, last_asked, related }) {
  const pin = ({ text, source_id, statement_id }) => {
    const propose = () => open(post("/v1/ontology", { pins: { [question]: statement_id } }));
    const passage = formatted(text, { source_id, start: 0, locator: "line 1" }, { blocks: true });
    return h("div.side", h("div.prose.clipped", passage), statement_id && button("This answers it", propose));
  };
  const detail = [
    count === 1 ? "asked once" : `asked ${counted(count, "time")}`,
    REASONS[status],
    entity_id && h("a", { href: pageOf.card(entity_id) }, "its card"),
    ago(last_asked),
  ];
  return h(
    "li",
    h(
      "div.grow",
      h("a.title", { href: pageOf.question(question) }, question),
      h("p.small.muted", apart(detail)),
      related.length > 0 &&
        h(
          "details",
          h("summary.small", counted(related.length, "related passage")),
          h("div.stack", related.map(pin)),
        ),
    ),
    may("reviewer") &&
      button("Dismiss", () => remove(`/v1/gaps/${id}`).then(refresh), "", {
        "aria-label": `Dismiss: ${question}`,
      }),
  );
}

export async function reports({ signal }) {
  const { items } = await get("/v1/reports", {}, signal);
  return browsing(
    "Reports",
    heading("Reports", "Answers that readers say are wrong."),
    items.length
      ? h("ul.rows", items.map(report))
      : empty("No reports", "Anyone can report an answer, from the Ask page."),
  );
}

function report({ id, question, comment, by, time, revision, entity_id, mode }) {
  const asked = { q: question, entity: entity_id, mode };
  const then = h("a", { href: address("/", { ...asked, as_of: revision }) }, "the answer that they saw");
  return h(
    "li",
    h(
      "div.grow",
      h("a.title", { href: address("/", asked) }, question),
      h("p.prose", comment),
      h("p.small.muted", apart([person(by), ago(time), then])),
    ),
    may("reviewer") &&
      button("Close", () => remove(`/v1/reports/${id}`).then(refresh), "", {
        "aria-label": `Close: ${question}`,
      }),
  );
}
