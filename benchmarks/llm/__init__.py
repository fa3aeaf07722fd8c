"""Every use of an LLM, against a real one."""
