"""`make experiments`: what the tasks teach, measured in each language."""
