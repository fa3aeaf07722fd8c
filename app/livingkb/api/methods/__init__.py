"""The methods of `AsyncKB`, by what they do: read, propose, edit and review."""
