"""Replaying a proof, with none of the reasoner's code."""
