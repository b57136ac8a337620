"""Development tools. Run one from the checkout's root, as `python -m tools.NAME`."""
