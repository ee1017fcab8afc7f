package faultline.explain;

import faultline.exec.Target;
import faultline.model.TestCase;
import java.util.List;
import java.util.Set;

/**
 * The terms on which a program's crashes are explained.
 *
 * @param valid inputs that the program ought to accept
 */
public record Inquiry(
    Target target, List<TestCase> valid, Set<Method> methods, long seed, Effort effort) {
  /** All methods but the baseline. */
  public static final Set<Method> ALL_METHODS =
      Set.of(Method.SLICE, Method.MUTATION, Method.STATISTICS, Method.SYMBOLIC);
}
