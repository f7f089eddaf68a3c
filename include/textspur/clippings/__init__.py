"""From the scanned pages of a dossier to articles. Nothing here stores anything."""
