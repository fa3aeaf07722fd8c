"""An LLM proposes a plan for a question that nothing else understood. It never writes the answer."""
