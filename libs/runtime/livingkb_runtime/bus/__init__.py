"""Messages between services, on Kafka or in one process."""
