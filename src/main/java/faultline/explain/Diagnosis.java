package faultline.explain;

import faultline.model.Explanation;
import faultline.model.TestCase;
import faultline.program.Instruction;
import java.util.List;
import java.util.Set;

/** An explanation, with what it takes to tell whether another crash has the same cause. */
public final class Diagnosis {
  private final Explanation explanation;

  /** Those on the faulty value that stop every variant and change no valid run. */
  final List<Condition> guards;

  /** The instructions that the faulty value came through. */
  final Set<Instruction> carriers;

  /** The crashing input and some of its crashing neighbours. */
  final List<TestCase> variants;

  Diagnosis(
      Explanation explanation,
      List<Condition> guards,
      Set<Instruction> carriers,
      List<TestCase> variants) {
    this.explanation = explanation;
    this.guards = guards;
    this.carriers = carriers;
    this.variants = variants;
  }

  Diagnosis(Explanation explanation) {
    this(explanation, List.of(), Set.of(), List.of());
  }

  public Explanation explanation() {
    return explanation;
  }
}
