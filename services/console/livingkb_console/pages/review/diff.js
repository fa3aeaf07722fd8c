// One diff, in whatever state it is.

import { diffPath, get, inProgress, may, pageOf, post, settled } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { undo } from "../lib/edits.js";
import { ago, apart, counted, countsOf, doneBy, message, titleOf } from "../lib/format.js";
import { every, refresh } from "../lib/router.js";
import { button, empty, failure, loading, notice, statusBadge } from "../lib/ui.js";
import { changes } from "./changes.js";
import { decisionBar, sendCorrections } from "./deciding.js";
import { Draft } from "./draft.js";
import { listen } from "./keyboard.js";

const OUTCOMES = {
  unchanged: "This says nothing that its source had not said.",
  superseded: "A newer version of its source was approved first.",
};

export async function diff({ rest, parameters, signal }) {
  const found = await get(diffPath(rest), { wait: 0.5 }, signal);
  if (inProgress(found)) return underWay(found, signal);
  const draft = new Draft(found, found.status === "pending" && may("reviewer"));
  const body = h("div", loading("Reading the diff…"));
  const page = h(
    "section.diff",
    header(found),
    state(found, draft),
    found.notes.map((note) => notice("plain", message(note))),
    body,
  );
  const show = (view) => {
    fill(body, view, draft.editable && decisionBar(found, draft, parameters.get("then")));
    draft.watch(() => (body.inert = draft.closed));
    listen(body, signal);
  };
  if (found.digest && !(found.kind === "purge" && found.decision)) {
    changes(found, draft, signal).then(show, (error) => fill(body, failure(error, refresh)));
  } else {
    fill(body, found.purged && empty("Its source was purged", "The text is gone for good."));
  }
  every(3000, signal, async () => {
    const now = await get(diffPath(rest), {}, signal);
    if (!draft.closed && (now.status !== found.status || now.digest !== found.digest)) refresh();
  });
  return page;
}

function header(diff) {
  const proposed = doneBy("proposed", diff.requested_by ?? diff.submitted_by);
  const isNamed =
    diff.kind === "source" &&
    diff.title &&
    !diff.source_id.startsWith("sha256:") &&
    diff.source_id !== diff.title;
  return h(
    "header",
    h("a.small", { href: "/review" }, "← Queue"),
    h("div.heading", h("h1", titleOf(diff)), statusBadge(diff)),
    h(
      "p.muted.small",
      apart([countsOf(diff), isNamed && diff.source_id, [`${proposed} `, ago(diff.created)]]),
    ),
    diff.reason && h("p.small", "Reason: ", diff.reason),
  );
}

function underWay(diff, signal) {
  const page = h("section.diff");
  const show = (now) => {
    const text =
      now.status === "received"
        ? "Reading the source. A first text also fetches the models."
        : "Applying the diff…";
    fill(page, header(now), loading(text));
  };
  show(diff);
  settled(diff.diff_id, show, signal).then(refresh, (error) => fill(page, failure(error, refresh)));
  return page;
}

function state(diff, draft) {
  if (diff.status === "failed") {
    const retry = button("Retry", () => post(`${diffPath(diff.diff_id)}/retry`).then(refresh));
    return notice(
      "bad",
      h("div.grow", `It failed in the ${diff.error.stage} stage. `, message(diff.error.reason)),
      retry,
    );
  }
  if (diff.status === "pending") {
    if (!may("reviewer")) return notice("plain", "This waits for a reviewer.");
    return (
      draft.outdated &&
      notice(
        "warn",
        "The KB has changed, so this was drawn up again. Check your choices, then decide once more.",
      )
    );
  }
  if (!diff.decided || OUTCOMES[diff.status]) return notice("plain", OUTCOMES[diff.status]);
  const { decision, decided, undone_by } = diff;
  const committed = diff.status === "committed";
  const unsent = committed ? draft.corrections.size : 0;
  const words = [
    [`${doneBy(committed ? "Approved" : "Rejected", decided.by)} `, ago(decided.time)],
    decision.exclude.length > 0 && `${counted(decision.exclude.length, "item")} left out`,
    decision.note,
    undone_by && h("a", { href: pageOf.diff(undone_by) }, "undone since"),
  ];
  return notice(
    committed ? "good" : "plain",
    h("div.grow", apart(words)),
    unsent > 0 &&
      button(
        `Send ${counted(unsent, "correction")}`,
        () => sendCorrections(diff, draft).then(refresh),
        ".primary",
      ),
    committed &&
      !undone_by &&
      !diff.purged &&
      diff.kind !== "purge" &&
      button("Undo", () => undo(diff.diff_id)),
  );
}
