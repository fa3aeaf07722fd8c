// Sending a decision and its corrections, and going on to the next diff.

import { collect, diffPath, get, pageOf, post, settled } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { apart, counted, titleOf } from "../lib/format.js";
import { go, here, refresh } from "../lib/router.js";
import { button, dialog, field, toast } from "../lib/ui.js";
import { STATEMENTS } from "./draft.js";

const KEYS = [
  ["j k", "move"],
  ["x", "leave out"],
  ["c", "correct"],
];

// A second press that was meant for one diff must not approve the next.
const PAUSE_MS = 1000;
let cameFromAnother = false;

/** `then` is the page to return to, in place of the next diff. */
export function decisionBar(diff, draft, then) {
  const keyed = (label, key, action, classes) =>
    button([label, h("kbd", { "aria-hidden": "true" }, key)], action, classes, { "aria-keyshortcuts": key });
  const choices = h("span.grow.small", { role: "status" });
  draft.watch(() => {
    const [corrected, out] = [draft.corrections.size, draft.excluded.size - draft.corrections.size];
    fill(choices, apart([out > 0 && `${out} left out`, corrected > 0 && `${corrected} corrected`]));
  });
  const approval = keyed("Approve", "a", () => approve(diff, draft, then), ".primary");
  approval.disabled = cameFromAnother;
  cameFromAnother = false;
  setTimeout(() => (approval.disabled = false), PAUSE_MS);
  return h(
    "div.decide",
    draft.divisible &&
      h(
        "span.keys.small.muted",
        KEYS.map(([keys, does]) =>
          h(
            "span",
            keys.split(" ").map((key) => h("kbd", key)),
            does,
          ),
        ),
      ),
    choices,
    keyed("Skip", "n", () => closing(draft, async () => goOn(await following(diff))), ".quiet"),
    keyed("Reject", "r", () => reject(diff, draft, then)),
    approval,
  );
}

/** Nothing more can be chosen or decided, unless `work` fails. */
async function closing(draft, work) {
  draft.close(true);
  try {
    await work();
  } catch (error) {
    draft.close(false);
    throw error;
  }
}

function goOn(href) {
  cameFromAnother = href.startsWith("/review/");
  go(href);
}

async function approve(diff, draft, then) {
  const warning = h("p", "A purge erases the source's text for good, and cannot be undone.");
  if (
    diff.kind === "purge" &&
    !(await dialog({ title: "Purge it?", content: warning, action: "Purge", tone: "danger" }))
  )
    return;
  await closing(draft, async () => {
    draft.dropOrphanedCorrections();
    const exclude = [...draft.excluded].filter((id) => id !== STATEMENTS);
    exclude.push(...(await statementsLeftOut(diff, draft)));
    const asked = new Set([...diff.conflicts, ...diff.link_questions].map(({ id }) => id));
    const resolutions = Object.fromEntries([...draft.resolutions].filter(([id]) => asked.has(id)));
    await decide(diff, draft, { decision: "approve", exclude, resolutions }, then);
  });
}

async function statementsLeftOut(diff, draft) {
  const all = draft.excluded.has(STATEMENTS);
  if (!all && !draft.withPassages().length) return [];
  const { items } = await collect(`${diffPath(diff.diff_id)}/statements`);
  return items.filter((statement) => all || draft.dropsPassage(statement)).map(({ id }) => id);
}

function reject(diff, draft, then) {
  const note = h("input", { maxlength: 2000, autofocus: true });
  return dialog({
    title: "Reject this diff",
    content: field("Note", note, "Optional. Whoever proposed it can read it."),
    action: "Reject",
    tone: "danger",
    submit: () =>
      closing(draft, () => decide(diff, draft, { decision: "reject", note: note.value || null }, then)),
  });
}

async function decide(diff, draft, decision, then) {
  const origin = here();
  draft.changed();
  await post(`${diffPath(diff.diff_id)}/decision`, { ...decision, digest: diff.digest });
  const progress = ({ progress: { done, total } }) =>
    total > 1 && toast(`Applying part ${Math.min(done + 1, total)} of ${total}…`, "plain");
  const outcome = await settled(diff.diff_id, progress);
  if (!["committed", "rejected"].includes(outcome.status)) return here() === origin && refresh();
  const waiting = outcome.status === "committed" ? await sendCorrections(outcome, draft) : 0;
  draft.discard();
  const link = h("a", { href: pageOf.diff(diff.diff_id) }, titleOf(diff));
  const rest = waiting > 0 && ` Still to be approved: ${counted(waiting, "correction")}.`;
  toast([outcome.status === "committed" ? "Committed: " : "Rejected: ", link, ".", rest]);
  const next = /^\/(?![/\\])/.test(then ?? "") ? then : await following(diff);
  if (here() === origin) goOn(next);
}

async function following(diff) {
  const { items } = await get("/v1/diffs", { status: "pending" });
  const others = items.filter(({ diff_id }) => diff_id !== diff.diff_id);
  const next = others.find(({ created }) => created > diff.created) ?? others[0];
  return next ? pageOf.diff(next.diff_id) : "/review";
}

/** Each is a fact added by hand, once its entity is stored. Returns how many were left for review. */
export async function sendCorrections(diff, draft) {
  let waiting = 0;
  for (const [id, { claim, value }] of draft.corrections) {
    const subject = await storedSubject(claim, diff);
    const { property, negated, valid_from, valid_to } = claim;
    const fact = {
      subject: claim.subject.label,
      subject_entity: subject,
      property,
      object: value,
      negated,
      valid_from,
      valid_to,
    };
    const receipt = await post("/v1/edits/add", {
      fact,
      reason: `Corrected in the review of ${diff.diff_id}`,
    });
    draft.corrections.delete(id);
    draft.changed();
    if (!(await approvedIfPlain(await settled(receipt.diff_id), subject ?? claim.subject.id))) waiting += 1;
  }
  return waiting;
}

/** The id that the claim's subject has now, given the answer to its link question; null if it is not stored. */
async function storedSubject({ subject }, { link_questions, decision }) {
  const shownAs = (question) => (question.suggested === "new" ? question.entity_id : question.suggested);
  const question = link_questions.find(
    (each) => shownAs(each) === subject.id && each.mention === subject.mention,
  );
  const answer = question && decision.resolutions[question.id];
  const id = answer === "new" ? question.entity_id : (answer ?? subject.id);
  try {
    return (await get(`/v1/cards/${encodeURIComponent(id)}`)).id;
  } catch (error) {
    if (error.status === 404) return null;
    throw error;
  }
}

/** The reviewer has not seen this diff, so it is approved only if it holds just what they typed. */
async function approvedIfPlain({ diff_id, digest, status, counts }, subjectId) {
  if (status !== "pending") return ["committed", "unchanged"].includes(status);
  const { items } = await get(`${diffPath(diff_id)}/claims`);
  const surprises = counts.conflicts + counts.link_questions + counts.declarations + counts.quarantined;
  if (surprises || items.some((claim) => claim.subject.id !== subjectId)) return false;
  try {
    await post(`${diffPath(diff_id)}/decision`, { decision: "approve", digest });
  } catch (error) {
    if (error.status === 403) return false; // Nobody approves their own here.
    throw error;
  }
  return (await settled(diff_id)).status === "committed";
}
