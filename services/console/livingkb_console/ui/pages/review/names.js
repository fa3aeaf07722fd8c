// The names that a diff links to stored entities without asking. Any of them may be someone else.

import { collect, diffPath } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { failure, loading } from "../lib/ui.js";
import { otherChoice, section } from "./items.js";

const SHOWN = 50;

/** Whether the reviewer can be asked about it here, and is not asked in a link question. */
export function isLinked(entity, diff) {
  return !entity.new && !diff.link_questions.some(({ suggested }) => suggested === entity.id);
}

export function linkedNames(diff, draft, signal) {
  const body = h("div.stack");
  const load = async () => {
    fill(body, loading());
    const { items } = await collect(`${diffPath(diff.diff_id)}/entities`, Infinity, signal);
    const linked = new Map(items.filter((each) => isLinked(each, diff)).map((each) => [each.id, each]));
    fill(body, filtered([...linked.values()], draft));
  };
  const ontoggle = () => body.firstChild || load().catch((error) => fill(body, failure(error, load)));
  const summary = h("summary", "Check that each means the entity that is already stored");
  const count = ["source", "addition"].includes(diff.kind) ? diff.counts.linked_entities : 0;
  return section("Linked names", count, h("details", { ontoggle }, summary, body));
}

function filtered(entities, draft) {
  const list = h("ul.rows");
  const more = h("p.small.muted");
  const draw = () => {
    const words = box.value.trim().toLowerCase();
    const found = entities.filter(({ labels }) =>
      labels.some((label) => label.toLowerCase().includes(words)),
    );
    fill(
      list,
      found
        .slice(0, SHOWN)
        .map((entity) => h("li", h("span.grow", entity.labels[0]), otherChoice(entity, draft))),
    );
    fill(more, found.length > SHOWN && `These are the first ${SHOWN}. Type a name to find another.`);
  };
  const box = h("input", {
    type: "search",
    "aria-label": "Find a linked name",
    placeholder: "Find a name",
    oninput: draw,
  });
  draw();
  return [entities.length > SHOWN && box, list, more];
}
