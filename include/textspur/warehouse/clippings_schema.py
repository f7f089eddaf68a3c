"""Dossiers, their pages and articles, and what admins have corrected."""
