// Searching, or with no words, every entity.

import { address, collect, get, may, pageOf } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { passage } from "../lib/quotes.js";
import { go } from "../lib/router.js";
import { empty, paged } from "../lib/ui.js";
import { browsing } from "./frame.js";

export async function search({ parameters, signal }) {
  const q = parameters.get("q")?.trim() ?? "";
  const words = h("input.large", {
    type: "search",
    value: q,
    "aria-label": "Search",
    placeholder: "A name, or words from a document",
    autofocus: true,
  });
  const onsubmit = (event) => {
    event.preventDefault();
    go(address("/browse", { q: words.value }));
  };
  return browsing(
    "Search",
    h("h1.unseen", "Search"),
    h("form.bar", { onsubmit, role: "search" }, words, h("button.primary.large", "Search")),
    q
      ? matches(await get("/v1/search", { q }, signal), q)
      : everything(await collect("/v1/entities", 1, signal)),
  );
}

function matches({ entities, statements, sources }, q) {
  if (!entities.length && !statements.length) {
    return empty(
      "Nothing matches",
      "Only approved knowledge is searched.",
      h("a.button", { href: pageOf.question(q) }, "Ask it as a question"),
    );
  }
  return [
    entities.length > 0 && h("section", h("h2.label", "Entities"), h("ul.tiles", entities.map(tile))),
    statements.length > 0 &&
      h(
        "section",
        h("h2.label", "Passages"),
        h(
          "ul.passages",
          statements.map((each) => passage(each, sources)),
        ),
      ),
  ];
}

function everything(page) {
  if (page.items.length) return h("section", h("h2.label", "Entities"), paged(h("ul.tiles"), page, tile));
  const start = may("contributor") && h("a.button", { href: "/add" }, "Add a source");
  return empty(
    "No entities yet",
    "People, places and things appear here once their claims are approved.",
    start,
  );
}

function tile({ id, labels, type }) {
  return h(
    "li",
    h(
      "a",
      { href: pageOf.card(id) },
      h("strong", labels[0] ?? id),
      type !== "Thing" && h("span.small.muted", type),
    ),
  );
}
