"""Search over the text and metadata of the latest version of each submission."""
