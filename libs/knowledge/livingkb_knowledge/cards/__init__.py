"""TopicCards, which are views of claims."""
