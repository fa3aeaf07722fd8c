// An envelope: its text with the stored pieces linked, its proof, and its quotes.

import { address, may, pageOf, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { apart, sourceName } from "../lib/format.js";
import { formatted } from "../lib/markup.js";
import { go } from "../lib/router.js";
import { badge, button, dialog, field, folded, outside, toast } from "../lib/ui.js";
import { proof } from "./proof.js";

const STATUSES = {
  answered: ["Answered", "good"],
  quoted: ["Quoted from a source", "good"],
  field_missing: ["Not known"],
  card_missing: ["Not known"],
  not_understood: ["Not understood"],
  ambiguous: ["Which one?", "warn"],
};
const TRUTHS = {
  true: ["Yes", "good"],
  false: ["No", "good"],
  unknown: ["Not known"],
  disputed: ["Disputed", "warn"],
};
const CITATIONS_SHOWN = 10;

export function answer(envelope, question, parameters) {
  const again = (changes) => go(address("/", { ...Object.fromEntries(parameters), ...changes }));
  const isAmbiguous = envelope.status === "ambiguous";
  const verdict =
    (!isAmbiguous && envelope.status !== "quoted" && TRUTHS[envelope.truth]) || STATUSES[envelope.status];
  const candidate = ({ id, label, entity_type, description }) =>
    button(
      [h("strong", label), h("span.muted", description ?? entity_type)],
      () => again({ entity: id }),
      ".choice",
    );
  return [
    h(
      "article.panel.answer",
      { "aria-label": "Answer" },
      badge(...verdict),
      !envelope.complete && badge("Incomplete", "warn"),
      h(
        "div.prose.reply",
        { dir: "auto" },
        isAmbiguous ? "Several entries have that name. Which do you mean?" : reply(envelope),
      ),
      isAmbiguous && h("div.stack", envelope.candidates.map(candidate)),
      envelope.next_offset != null && button("Next page", () => again({ offset: envelope.next_offset })),
      !isAmbiguous && footer(envelope, question),
    ),
    proof("Proof", envelope.proof),
    proof("With assumptions", envelope.assumed_proof),
    citations(envelope.citations),
  ];
}

function reply({ segments, citations, status }) {
  // A key sentence is marked where it stands, and not said a second time.
  const keyOf = ({ ref }) => /^claim:(\w+)\/(\d+)-(\d+)$/.exec(ref);
  const keysIn = (claim) =>
    segments
      .map(keyOf)
      .filter((key) => key?.[1] === claim)
      .map(([, , start, end]) => ({ start: +start, end: +end }));
  const citationOf = (claim) => citations.find((citation) => citation.claim_id === claim);
  const quoteOf = (claim) => {
    const keys = keysIn(claim).map(({ start, end }) => `${start}-${end}`);
    return pageOf.quote(claim, citationOf(claim), keys);
  };
  return segments.map((segment, index) => {
    // The picture of the proof says in words what the rules' names stand for.
    if (keyOf(segment) || ["reply:key_sentence", "reply:rules", "rule"].includes(segment.ref)) return null;
    if (segments[index - 1]?.ref === "rule") return null;
    if (segment.origin === "template")
      return h(segment.ref === "reply:opening" ? "span.opening" : "span", segment.text);
    const [, kind, rest] = /^(\w+):(.*)$/s.exec(segment.ref);
    // A name stands on the quote of the claim that its line goes on to make.
    const claim = claimOf(segment) ?? (kind === "entity" && claimOnLine(segments, index));
    if (!claim)
      return h(
        "a.stored",
        { href: kind === "entity" ? pageOf.card(rest.replace(/\/\w+$/, "")) : pageOf.source(rest) },
        kind === "source" && segment.text === rest ? sourceName(rest) : segment.text,
      );
    const link = { href: quoteOf(claim), title: "See the quote in its source" };
    if (status !== "quoted" || rest !== claim)
      return h("a.stored", link, formatted(segment.text, citationOf(claim), { links: false }));
    const mark = (piece, _, inLink) => h("mark", inLink ? piece : h("a.key", link, piece));
    return h(
      "blockquote.quotation",
      formatted(segment.text, citationOf(claim), { blocks: true, ranges: keysIn(claim), mark }),
    );
  });
}

const claimOf = (segment) => (segment.origin === "field" ? /^claim:(\w+)/.exec(segment.ref)?.[1] : undefined);

function claimOnLine(segments, from) {
  const next = segments.slice(from).find((segment) => claimOf(segment) || segment.text.includes("\n"));
  return next && claimOf(next);
}

function footer(envelope, question) {
  const hasCard = envelope.entity_id && envelope.status !== "quoted";
  const isGap = !envelope.citations.length && may("contributor");
  return h(
    "footer.small",
    h("span.muted", `Revision ${envelope.revision}`),
    hasCard && h("a", { href: pageOf.card(envelope.entity_id) }, "Open the card"),
    isGap && h("a", { href: "/add" }, "Add a source"),
    button("Report a wrong answer", () => report(envelope, question), ".quiet"),
  );
}

async function report({ revision }, { question, mode, entity_id }) {
  const comment = h("textarea", { rows: 4, maxlength: 2000, autofocus: true });
  const sent = await dialog({
    title: "Report a wrong answer",
    content: [
      h("p.prose", question),
      field("What is wrong?", comment, "The curators see this with your question."),
    ],
    action: "Send report",
    submit: () => post("/v1/reports", { question, mode, entity_id, revision, comment: comment.value }),
  });
  if (sent) toast("Thank you. The curators have your report.");
}

function citations(all) {
  const items = all.map((citation) => {
    const link = h(
      "a",
      { href: pageOf.quote(citation.claim_id, citation) },
      citation.title ?? sourceName(citation.source_id),
    );
    const credit = [
      link,
      citation.locator,
      citation.authors.join(", "),
      citation.year,
      outside(citation.url, "original"),
    ];
    return h(
      "li",
      h("blockquote.prose.clipped", formatted(citation.quote, citation, { blocks: true })),
      h("p.small.muted", apart(credit)),
    );
  });
  const list = (some, before) => h("ol.citations", { start: before + 1 }, some);
  return all.length > 0 && h("section", h("h2.label", "Sources"), folded(items, CITATIONS_SHOWN, list));
}
