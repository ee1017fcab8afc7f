package faultline.trace;

import org.jspecify.annotations.Nullable;

/**
 * A block that the run allocated.
 *
 * @param allocation the result of the call that made it
 * @param release the call that freed it; null while it lives
 */
public record HeapBlock(long address, long size, Step allocation, @Nullable Step release) {}
