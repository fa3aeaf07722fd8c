"""Proposes changes to a repository's Python files, as a patch. It applies and runs nothing."""
