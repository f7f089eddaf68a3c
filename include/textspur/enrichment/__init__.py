"""What is told about a text with no source at hand: its entities, its tone, changes of style."""
