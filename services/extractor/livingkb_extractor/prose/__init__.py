"""Reading English prose with spaCy's dependency parse."""
