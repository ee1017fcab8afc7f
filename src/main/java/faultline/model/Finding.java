package faultline.model;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One bug and the inputs that show it.
 *
 * @param input the smallest input
 * @param inputs all inputs as they were found
 * @param foundAfterSeconds null unless a search found it
 * @param replay the shell command that shows it again
 * @param members the findings that have this one cause, itself the first; none if it stands alone
 */
public record Finding(
    Fault fault,
    Path input,
    Arguments arguments,
    List<Path> inputs,
    @Nullable Double foundAfterSeconds,
    String replay,
    @Nullable Explanation explanation,
    List<Finding> members) {
  public Finding {
    inputs = List.copyOf(inputs);
    members = List.copyOf(members);
  }

  /** One that has not been explained. */
  public Finding(
      Fault fault,
      Path input,
      Arguments arguments,
      List<Path> inputs,
      @Nullable Double foundAfterSeconds,
      String replay) {
    this(fault, input, arguments, inputs, foundAfterSeconds, replay, null, List.of());
  }

  /** The first of them, with the inputs of all. */
  public static Finding merged(List<Finding> members) {
    Finding first = members.getFirst();
    if (members.size() == 1) {
      return first;
    }
    List<Path> inputs = members.stream().flatMap(member -> member.inputs.stream()).toList();
    Double seconds =
        members.stream()
            .flatMap(it -> Stream.ofNullable(it.foundAfterSeconds))
            .min(Double::compare)
            .orElse(null);
    return new Finding(
        first.fault,
        first.input,
        first.arguments,
        inputs,
        seconds,
        first.replay,
        first.explanation,
        members);
  }

  public Finding explainedBy(Explanation found) {
    return new Finding(fault, input, arguments, inputs, foundAfterSeconds, replay, found, members);
  }

  /** The best first; none if it has not been explained. */
  public List<Cause> causes() {
    return explanation == null ? List.of() : explanation.causes();
  }

  public String id() {
    return fault.group();
  }
}
