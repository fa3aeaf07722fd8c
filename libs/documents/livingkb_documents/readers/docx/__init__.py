"""DOCX files: their headings, lists, tables and footnotes."""
