"""Sentences that end a job or a membership."""
