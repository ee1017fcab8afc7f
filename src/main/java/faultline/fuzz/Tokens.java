package faultline.fuzz;

import java.util.List;

/**
 * The constants that are known before the search.
 *
 * @param given by the user. They get half of all draws, however many the code has
 */
public record Tokens(List<byte[]> given, List<byte[]> inCode) {}
