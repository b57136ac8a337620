"""`make planted`: measures how well conform groups failures, on bugs whose number is known.

Each file in `libraries` names a published library and lists model-written one-line edits to it. The
pristine library is the reference, and an edited copy is the port. `programs` holds the functions
that call the libraries.
"""
