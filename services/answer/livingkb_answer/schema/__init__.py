"""The shape of what the KB holds: its tables and types, their columns, and the values in those.

It is worked out from each source's evidence (`survey`), kept between questions (`cache`), and put together
as the kinds of things that a question can be about (`kinds`).
"""
