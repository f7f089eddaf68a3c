"""Erase submissions for good: `selection` says which, `rows` and `leftovers` do it."""
