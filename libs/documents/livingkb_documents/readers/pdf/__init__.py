"""PDF files: their lines, rejoined into paragraphs under headings."""
