"""Finding reused text: pure functions on text and arrays."""
