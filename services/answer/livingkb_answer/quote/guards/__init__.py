"""Checks on words that refuse a passage or a sentence, however sure the models are."""
