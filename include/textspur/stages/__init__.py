"""One file a stage. A stage is a plain function from artifacts to artifacts."""
