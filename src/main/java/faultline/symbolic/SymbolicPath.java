package faultline.symbolic;

import faultline.program.BasicBlock;
import faultline.program.Detail;
import faultline.program.Instruction;
import faultline.program.Relation;
import faultline.trace.Piece;
import faultline.trace.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The path of one run, seen as a function of some unknowns. For one thread at a time. */
public final class SymbolicPath {
  /** Of a longer run, the start and the end are followed. It takes about a second. */
  private static final int MOST_STEPS = 8_000_000;

  private static final int MOST_DECISIONS = 400;

  /** A loop's last rounds mostly imply its others. */
  private static final int MOST_ROUNDS = 72;

  private final Run run;
  private final Influence influence;
  private final Terms terms;

  /** Up to and including the step {@code end}. */
  public SymbolicPath(Run run, Unknowns unknowns, Step end) {
    this(run, unknowns, new Influence(run.history(), unknowns, followed(end.time() + 1)));
  }

  private SymbolicPath(Run run, Unknowns unknowns, Influence influence) {
    this.run = run;
    this.influence = influence;
    terms = new Terms(run, unknowns, influence);
  }

  private static BitSet followed(int count) {
    BitSet times = new BitSet();
    times.set(0, Math.min(count, MOST_STEPS / 2));
    times.set(Math.max(0, count - MOST_STEPS / 2), count);
    return times;
  }

  /** The same for fewer unknowns, or for steps that these go into. Far cheaper than a new one. */
  public SymbolicPath narrowed(Unknowns fewer) {
    return new SymbolicPath(run, fewer, influence.narrowed(fewer));
  }

  /** Of a step's value. */
  public Term term(Step step) {
    return terms.of(step);
  }

  /** Of one operand of a step that is no call or phi. */
  public Term operand(Step step, int index) {
    int bits = step.instruction().operand(index).shape().bits();
    Step source = step.operand(index);
    return source == null
        ? Term.fixed(step.operandValue(index), bits)
        : term(source).resized(bits, false);
  }

  /** Of the byte at an address that one of the pieces covers, if the run tells what it was. */
  public Optional<Term> byteAt(List<Piece> pieces, long address) {
    terms.memory().byteAt(pieces, address);
    terms.finish();
    return Optional.ofNullable(terms.memory().byteAt(pieces, address));
  }

  /** Those that the unknowns have a say in, in order. */
  public List<Step> decisions() {
    return influence.decisions();
  }

  /** That a decision goes the way it went. */
  public Term taken(Step decision) {
    return leadsTo(decision, decision.instruction().successorOn(decision.value()));
  }

  /** That a decision goes to this successor of its block. */
  public Term leadsTo(Step decision, BasicBlock target) {
    Term value = term(decision);
    List<BasicBlock> ways = decision.instruction().block().successors();
    boolean first = ways.getFirst().equals(target);
    if (!(decision.instruction().detail() instanceof Detail.Cases(List<Long> cases))) {
      return first ? value : value.not();
    }
    // For the default, no case that leads elsewhere; for another, one that leads there.
    Term none = Term.TRUE;
    for (int i = 0; i < cases.size(); i++) {
      if (ways.get(i + 1).equals(target) != first) {
        none = none.and(value.is(Relation.NOT_EQUAL, cases.get(i)));
      }
    }
    return first ? none : none.not();
  }

  /**
   * The path condition: that the decisions before {@code end} go as they went. Of very many, the
   * latest are kept, so an answer may leave the path, but none is ruled out wrongly.
   */
  public List<Term> condition(Step end) {
    List<Term> condition = new ArrayList<>();
    Map<Instruction, Integer> rounds = new HashMap<>();
    for (Step decision : decisions().reversed()) {
      if (decision.compareTo(end) < 0
          && condition.size() < MOST_DECISIONS
          && rounds.merge(decision.instruction(), 1, Integer::sum) <= MOST_ROUNDS) {
        Term taken = taken(decision);
        if (!taken.isFixed()) {
          condition.add(taken);
        }
      }
    }
    return condition;
  }
}
