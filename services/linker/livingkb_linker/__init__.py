"""The linker: gives each mention the id of a stored entity, or a new one."""
