"""Readers for the files of Microsoft Office, LibreOffice and their kin."""
