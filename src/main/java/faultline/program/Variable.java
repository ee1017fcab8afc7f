package faultline.program;

/** A variable as the source declares it. */
public record Variable(String name, SourceType type, int line) {}
