package faultline.program;

import org.jspecify.annotations.Nullable;

/**
 * A procedure's parameter. Most are stored into an alloca at once, which then has the variable.
 *
 * @param variable what it points to, for a structure that is passed or returned in memory
 * @param copiedBytes the size of a structure passed by value in memory, which it points to a copy
 *     of; else 0
 */
public record Parameter(
    Procedure procedure, int index, Shape shape, @Nullable Variable variable, long copiedBytes)
    implements Operand {}
