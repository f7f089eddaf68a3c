"""Public collections, baskets and orders."""
