"""The dump: a whole KB as lines of JSON, the same from either store. docs/backup.md lists the lines."""
