"""All that the project knows of English."""
