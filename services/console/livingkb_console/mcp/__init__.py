"""The KB for LLM agents, over the Model Context Protocol. The SDK is slow to import, so only `tools` does."""
