// Conflicts and link questions, settled where they are shown.

import { pageOf } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { message } from "../lib/format.js";
import { evidence, quoted } from "../lib/quotes.js";
import { badge } from "../lib/ui.js";

const CONFLICT_CHOICES = [
  ["keep_both", "Keep both, as disputed"],
  ["keep_old", "Keep the stored one"],
  ["replace", "Take the proposed one"],
];

export function conflict(shown, draft) {
  const { id, reason, proposed, stored, premises, sources } = shown;
  const side = (name, claim, linked) =>
    h(
      "div.side",
      h("span.caption", name),
      h("p.prose", claim.sentence),
      evidence(claim, [...sources, { id: draft.diff.source_id, title: draft.diff.title }], {
        linked,
        most: 1,
      }),
    );
  const goes = h("p.consequence.small");
  const element = question(
    [badge("Conflict", "bad"), " ", message(reason)],
    h("div.pair", side("Proposed", proposed, false), side("Stored", stored, true)),
    premises.map((claim) => h("p.small.muted", "Given: ", claim.sentence)),
    choices(id, CONFLICT_CHOICES, "keep_both", draft),
    goes,
  );
  draft.watch(() => {
    const loser = { keep_old: proposed, replace: stored }[draft.resolutions.get(id)];
    const sentences = loser?.evidence
      .filter(({ start }) => start !== null)
      .map((quote) => [quoted(quote), " "]);
    fill(
      goes,
      sentences?.length > 0 && ["This is withdrawn, and the rest of its passage stays: ", sentences],
    );
    element.hidden = draft.isMoot(shown);
  });
  return element;
}

export function linkQuestion({ id, mention, candidates, suggested, reason }, draft) {
  const same = (entity) => {
    const card = h("a", { href: pageOf.card(entity.id), target: "_blank" }, "see its card");
    return [
      entity.id,
      [
        `The same as ${entity.labels[0] ?? entity.id} `,
        h("span.muted", entity.type === "Thing" ? "(" : `(${entity.type}, `, card, ")"),
      ],
    ];
  };
  const options = [...candidates.map(same), ["new", "A different one"]];
  const marked = options.map(([value, label]) => [
    value,
    [label, value === suggested && [" ", badge("suggested")]],
  ]);
  return question(
    [badge("Link question", "info"), ` Which is “${mention}”?`],
    h("p.small.muted", message(reason)),
    choices(id, marked, suggested, draft),
  );
}

function question(legend, ...content) {
  return h("fieldset.question", { tabindex: -1, "data-step": true }, h("legend", legend), content);
}

function choices(id, options, fallback, draft) {
  const given = draft.resolutions.get(id);
  const chosen = options.some(([value]) => value === given) ? given : fallback;
  const option = ([value, label], index) => {
    const attributes = { type: "radio", name: id, checked: value === chosen, disabled: !draft.editable };
    const radio = h("input", { ...attributes, onchange: () => draft.resolve(id, value) });
    return h(
      "label.check",
      radio,
      h("span.grow", label),
      draft.editable && index < 9 && h("kbd", { "aria-hidden": "true" }, index + 1),
    );
  };
  return h("div.choices", options.map(option));
}
