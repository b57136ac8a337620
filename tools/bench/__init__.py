"""`make bench`: how fast the harness is, and how much memory it takes."""
