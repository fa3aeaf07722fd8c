"""The optional LLM.

`select_paragraphs` chooses what to send, `request` gets suggestions, and `validate` holds each against the
source.
"""
