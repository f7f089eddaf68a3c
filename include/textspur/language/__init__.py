"""Language, sentences, tokens, lemmas and measures."""
