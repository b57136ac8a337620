"""What the benchmarks and the experiments share: running programs, and reporting figures."""
