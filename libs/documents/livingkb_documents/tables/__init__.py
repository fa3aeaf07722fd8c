"""Tables in any format, as rows whose name column and spellings are settled."""
