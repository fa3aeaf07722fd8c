"""The names in a text, and what each word refers to."""
