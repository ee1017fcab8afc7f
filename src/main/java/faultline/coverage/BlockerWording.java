package faultline.coverage;

import faultline.exec.Tally;
import faultline.instrument.Probes;
import faultline.program.Code;
import faultline.program.Constant;
import faultline.program.Detail;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.source.Expression;
import faultline.source.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Puts a gate into the source's names. */
record BlockerWording(Code code, Tally tally) {
  private static final int MOST_CASES = 6;

  SourceCoverage.Blocker of(Gate gate) {
    Instruction fork = code.at(gate.site()).orElseThrow();
    Expressions expressions = new Expressions(code);
    String needs =
        fork.detail() instanceof Detail.Cases(List<Long> cases)
            ? cases(fork, cases, gate.closed(), expressions)
            : condition(lastTest(fork.operand(0)), gate.closed().getFirst() == 0, expressions);
    List<String> seen = new ArrayList<>();
    List<Operand> compared = Probes.compared(fork);
    for (int side = 0; side < compared.size(); side++) {
      Expression name = expressions.of(compared.get(side));
      if (name.isKnown() && !(compared.get(side) instanceof Constant)) {
        Tally.Span span = tally.span(gate.key(), gate.fork().cell(), side);
        String least = number(span.least(), fork);
        seen.add(
            span.least() == span.most()
                ? "%s is always %s".formatted(name, least)
                : "%s is %s to %s".formatted(name, least, number(span.most(), fork)));
      }
    }
    Integer input = gate.witness() < 0 ? null : gate.witness();
    return new SourceCoverage.Blocker(
        fork.place(), needs, seen, gate.lines(), gate.visits(), input);
  }

  private static String condition(Operand test, boolean truth, Expressions expressions) {
    String text = expressions.condition(test, truth).text();
    return text.startsWith("...") ? "the condition is " + truth : text;
  }

  /** A loop's condition with {@code &&} or {@code ||} is a phi, all constant but for its end. */
  private static Operand lastTest(Operand test) {
    return test instanceof Instruction phi && phi.is(Opcode.PHI) ? phi.operands().getLast() : test;
  }

  private static String cases(
      Instruction fork, List<Long> cases, List<Integer> closed, Expressions expressions) {
    String value = expressions.of(fork.operand(0)).text();
    List<String> values =
        closed.stream()
            .filter(way -> way > 0)
            .map(way -> fork.operand(0).shape().extend(cases.get(way - 1), true))
            .sorted()
            .map(Object::toString)
            .toList();
    if (values.size() <= 1) {
      return values.isEmpty() ? value + " matches no case" : value + " == " + values.getFirst();
    }
    String rest =
        values.size() > MOST_CASES ? " and %d more".formatted(values.size() - MOST_CASES) : "";
    return values.stream()
        .limit(MOST_CASES)
        .collect(Collectors.joining(", ", value + " is one of ", rest));
  }

  /** Flipping the sign bit has added it. */
  private static String number(long flipped, Instruction fork) {
    long sign = Probes.signBit(fork);
    return sign == 0 ? Long.toUnsignedString(flipped) : Long.toString(flipped - sign);
  }
}
