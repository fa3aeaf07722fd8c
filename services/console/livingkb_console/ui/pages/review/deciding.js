// Sending a decision and its corrections, and going on to the next diff.

import { collect, diffPath, get, pageOf, post, settled } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { apart, titleOf } from "../lib/format.js";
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
    const [corrected, out] = [draft.corrections.size, draft.excluded.size];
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
    const all = draft.excluded.has(STATEMENTS) && `${diffPath(diff.diff_id)}/statements`;
    const statements = (await collect(all)).items.map(({ id }) => id);
    await decide(diff, draft, { decision: "approve", ...draft.asDecision(statements) }, then);
  });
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
  await post(`${diffPath(diff.diff_id)}/decision`, { ...decision, digest: diff.digest });
  draft.discard();
  const progress = ({ progress: { done, total, detail } }) =>
    (detail || total > 1) &&
    toast(detail ?? `Applying part ${Math.min(done + 1, total)} of ${total}…`, "plain");
  const outcome = await settled(diff.diff_id, progress);
  if (!["committed", "rejected"].includes(outcome.status)) return here() === origin && refresh();
  const link = h("a", { href: pageOf.diff(diff.diff_id) }, titleOf(diff));
  toast([outcome.status === "committed" ? "Committed: " : "Rejected: ", link, "."]);
  const next = /^\/(?![/\\])/.test(then ?? "") ? then : await following(diff);
  if (here() === origin) goOn(next);
}

async function following(diff) {
  const { items } = await get("/v1/diffs", { status: "pending" });
  const others = items.filter(({ diff_id }) => diff_id !== diff.diff_id);
  const next = others.find(({ created }) => created > diff.created) ?? others[0];
  return next ? pageOf.diff(next.diff_id) : "/review";
}
