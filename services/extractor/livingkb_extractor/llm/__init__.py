"""The optional LLM: `asking` gets its suggestions, and `vetting` holds each against the source."""
