// A reviewer's choices on one diff. The tab keeps them until the decision, which carries them all.

// Stands for all of a document's statements, which are approved as one.
export const STATEMENTS = "statements";

const LISTS = ["excluded", "misread", "resolutions", "corrections"];

const keyOf = (diff) => `draft:${diff.diff_id}`;

function kept(diff) {
  const choices = JSON.parse(sessionStorage.getItem(keyOf(diff)));
  return choices?.digest === diff.digest ? choices : null;
}

export function hasChoices(diff) {
  const choices = kept(diff);
  return Boolean(choices) && (diff.left_out.length > 0 || LISTS.some((name) => choices[name].length));
}

export class Draft {
  // From when a decision is sent, or the diff is skipped.
  closed = false;
  #listeners = [];

  constructor(diff, editable) {
    const { decision } = diff;
    const choices = decision
      ? {
          excluded: decision.exclude,
          misread: decision.keep_sentences,
          resolutions: Object.entries(decision.resolutions),
          corrections: decision.corrections.map(({ claim_id, object }) => [claim_id, object]),
        }
      : (kept(diff) ?? { excluded: diff.left_out, misread: diff.kept_sentences });
    this.diff = diff;
    this.editable = editable;
    this.divisible = editable && !["merge", "split", "undo", "purge"].includes(diff.kind);
    // The diff was drawn up again under choices that had not been sent.
    this.outdated = sessionStorage.getItem(keyOf(diff)) !== null && !kept(diff);
    this.excluded = new Set(choices.excluded);
    // Of the claims that are left out or corrected, those whose sentences stay.
    this.misread = new Set(choices.misread);
    this.resolutions = new Map(choices.resolutions);
    this.corrections = new Map(choices.corrections);
  }

  /** `listener` is called now, and after each change. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  close(closed) {
    this.closed = closed;
    for (const listener of this.#listeners) listener();
  }

  /** Whether a claim goes with its entity or its property. */
  takesAlong(claim) {
    return [claim.subject.id, claim.object.id, `properties:${claim.property}`].some((id) =>
      this.excluded.has(id),
    );
  }

  /** Whether a claim takes its sentence out of the text. */
  silences(claim) {
    const isOut = this.excluded.has(claim.id) || this.corrections.has(claim.id);
    return this.takesAlong(claim) || (isOut && !this.misread.has(claim.id));
  }

  toggle(...ids) {
    const out = !this.excluded.has(ids[0]);
    for (const id of ids) {
      this.excluded[out ? "add" : "delete"](id);
      this.corrections.delete(id);
      this.misread.delete(id);
    }
    this.changed();
  }

  /** The proposed value takes a correction back. */
  correct(claim, value) {
    this.excluded.delete(claim.id);
    if (value === claim.object.label) this.corrections.delete(claim.id);
    else this.corrections.set(claim.id, value);
    this.changed();
  }

  keepSentence(id, keep) {
    this.misread[keep ? "add" : "delete"](id);
    this.changed();
  }

  /** Without a `choice`, it takes the default again. */
  resolve(id, choice) {
    if (choice) this.resolutions.set(id, choice);
    else this.resolutions.delete(id);
    this.changed();
  }

  /** Whether the reviewer says that the source means someone else than this stored entity. */
  isOther(entityId) {
    return (
      this.resolutions.get(entityId) === "new" && !this.diff.link_questions.some(({ id }) => id === entityId)
    );
  }

  /** A conflict with what is stored of an entity is none if the source means someone else. */
  isMoot({ proposed }) {
    return this.isOther(proposed.subject.id);
  }

  /** The fields of an approval. `statements` are the ids of all the diff's own, if those are left out. */
  asDecision(statements) {
    const moot = new Set(this.diff.conflicts.filter((each) => this.isMoot(each)).map(({ id }) => id));
    return {
      exclude: [...new Set([...this.excluded, ...statements])].filter((id) => id !== STATEMENTS),
      corrections: [...this.corrections].map(([claim_id, object]) => ({ claim_id, object })),
      keep_sentences: [...this.misread].filter((id) => this.excluded.has(id) || this.corrections.has(id)),
      resolutions: Object.fromEntries([...this.resolutions].filter(([id]) => !moot.has(id))),
    };
  }

  changed() {
    const lists = LISTS.map((name) => [name, [...this[name]]]);
    sessionStorage.setItem(
      keyOf(this.diff),
      JSON.stringify({ digest: this.diff.digest, ...Object.fromEntries(lists) }),
    );
    for (const listener of this.#listeners) listener();
  }

  discard() {
    sessionStorage.removeItem(keyOf(this.diff));
  }
}
