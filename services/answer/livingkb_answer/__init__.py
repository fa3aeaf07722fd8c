"""The answer service: replies with stored, cited facts, or says that it does not know."""
