"""Keys and artifacts in object storage."""
