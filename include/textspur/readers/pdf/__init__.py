"""PDF: PDFium reads the pages, pypdf the metadata."""
