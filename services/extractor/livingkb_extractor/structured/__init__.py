"""Facts and TopicCards as claims."""
