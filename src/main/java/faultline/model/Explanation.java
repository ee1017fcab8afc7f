package faultline.model;

import java.util.List;

/**
 * Why one input goes wrong.
 *
 * @param violation what the run did wrong, in one line
 * @param causes the best first, one for each source line
 * @param options those of the command line without which it does not crash
 * @param missing what could not be found out, and why
 */
public record Explanation(
    Fault fault,
    String violation,
    List<Cause> causes,
    List<String> options,
    List<String> missing) {}
