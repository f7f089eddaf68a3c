"""The report for an examination board: evidence, and no verdict."""
