"""Textspur: a star schema of text features and hidden metadata from a document archive."""
