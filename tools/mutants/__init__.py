"""`make mutants`: plants one-token bugs in the solvers, and lists those that the vectors miss."""
