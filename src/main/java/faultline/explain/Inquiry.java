package faultline.explain;

import faultline.exec.Target;
import faultline.model.Arguments;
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
  /** Further valid inputs are not used. */
  public static final int MOST_VALID = 200;

  /** All methods but the baseline. */
  public static final Set<Method> ALL_METHODS =
      Set.of(Method.SLICE, Method.MUTATION, Method.STATISTICS, Method.SYMBOLIC);

  /** With the valid inputs under another command line. */
  Inquiry under(Arguments arguments) {
    List<TestCase> moved =
        valid.stream().limit(MOST_VALID).map(it -> new TestCase(arguments, it.bytes())).toList();
    return new Inquiry(target, moved, methods, seed, effort);
  }
}
