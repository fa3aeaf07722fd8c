// A reviewer's choices on one diff. They are kept in the tab until the decision has gone through.

// Stands for all of a document's statements, which are approved as one.
export const STATEMENTS = "statements";

export class Draft {
  deciding = false;
  #listeners = [];

  constructor(diff, editable) {
    this.key = `draft:${diff.diff_id}`;
    const kept = JSON.parse(sessionStorage.getItem(this.key)) ?? {};
    const decided = diff.decision;
    this.digest = diff.digest;
    this.editable = editable;
    this.divisible = editable && !["merge", "split", "undo", "purge"].includes(diff.kind);
    this.outdated = Boolean(kept.digest) && kept.digest !== diff.digest;
    this.excluded = new Set(decided?.exclude ?? kept.excluded);
    this.resolutions = new Map(decided ? Object.entries(decided.resolutions) : kept.resolutions);
    // By a claim's id, { claim, value }.
    this.corrections = new Map(kept.corrections);
  }

  /** `listener` is called now, and after each change. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** Of a diff that was drawn up again: forget the choices on what it no longer has. */
  keepOnly(ids) {
    for (const id of this.excluded) if (!ids.has(id)) this.excluded.delete(id);
    for (const id of this.corrections.keys()) if (!ids.has(id)) this.corrections.delete(id);
  }

  /** Whether a claim goes with its entity or its property. */
  takesAlong(claim) {
    return [claim.subject.id, claim.object.id, `properties:${claim.property}`].some((id) =>
      this.excluded.has(id),
    );
  }

  toggle(id) {
    if (!this.excluded.delete(id)) this.excluded.add(id);
    this.corrections.delete(id);
    this.changed();
  }

  correct(claim, value) {
    this.excluded.add(claim.id);
    this.corrections.set(claim.id, { claim, value });
    this.changed();
  }

  resolve(id, choice) {
    this.resolutions.set(id, choice);
    this.changed();
  }

  changed() {
    const { digest, excluded, resolutions, corrections } = this;
    const kept = {
      digest,
      excluded: [...excluded],
      resolutions: [...resolutions],
      corrections: [...corrections],
    };
    sessionStorage.setItem(this.key, JSON.stringify(kept));
    for (const listener of this.#listeners) listener();
  }

  discard() {
    sessionStorage.removeItem(this.key);
  }
}
