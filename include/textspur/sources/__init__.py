"""Where files come from, and what their paths and manifests say about them."""
