"""The dump: a whole KB as lines of JSON, the same from either store. docs/reference/exports.md lists them."""
