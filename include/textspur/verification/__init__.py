"""Check sources, storage, warehouse and indexes against each other, and mend what is derived."""
