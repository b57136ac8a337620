package gamedp.io;

/** The integers from {@code low} to {@code high}, both included. */
public record Range(long low, long high) {}
