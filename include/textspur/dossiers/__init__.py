"""Clipping collections: from a folder of pages to articles in storage and in the warehouse."""
