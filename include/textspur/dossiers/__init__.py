"""Clipping collections: from a folder of pages to articles in storage and in the warehouse."""

# Raise this when pages are examined, split or written differently. No page is read by OCR again.
VERSION = 1
# Of the rows in fact_submission that a dossier has made. Its own stamp is in etl_dossier.
STAMP = "clipping"
