"""What may be concluded: a property's traits, the ontology's rules, and assumptions."""
