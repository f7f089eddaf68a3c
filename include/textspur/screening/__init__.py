"""Screens the archive: the index, raw passages, and the findings derived from them."""
