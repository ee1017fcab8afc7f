package faultline.symbolic;

import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BitVecNum;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Model;
import com.microsoft.z3.Params;
import com.microsoft.z3.Statistics;
import com.microsoft.z3.Status;
import com.microsoft.z3.Z3Exception;
import faultline.program.Opcode;
import faultline.program.Relation;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The only class that names Z3, whose library is unpacked and loaded when one is first made. */
final class Z3 implements AutoCloseable {
  private final Context context = new Context();

  /**
   * Z3 frees what Java has collected and then uses its numbers again, and its search goes by those
   * numbers. Holding on to everything keeps the collector out of the answers.
   */
  private final List<Object> held = new ArrayList<>();

  private long steps;

  Session session(List<Term> facts) {
    return hold(new Session(facts));
  }

  /** By its own count, over all sessions. */
  long steps() {
    return steps;
  }

  @Override
  public void close() {
    context.close();
  }

  private <T> T hold(T object) {
    held.add(object);
    return object;
  }

  /** One incremental solver. */
  final class Session {
    private final com.microsoft.z3.Solver solver = context.mkSolver("QF_BV");
    private final Map<Term, BitVecExpr> translated = new HashMap<>();
    private final Map<Integer, BitVecExpr> bytes = new HashMap<>();

    private Session(List<Term> facts) {
      solver.add(facts.stream().map(this::holds).toArray(BoolExpr[]::new));
    }

    Answer check(Term goal, Term shown, Solver.Effort effort, Duration mostTime) {
      Params limits = context.mkParams();
      limits.add("rlimit", effort.each());
      limits.add("max_memory", effort.megabytes());
      limits.add("timeout", Math.clamp(mostTime.toMillis(), 1, Integer.MAX_VALUE));
      solver.setParameters(limits);
      Status status = decide(holds(goal));
      Statistics.Entry count = solver.getStatistics().get("rlimit count");
      steps = count == null ? steps : Long.parseLong(count.getValueString());
      return switch (status) {
        case SATISFIABLE -> read(hold(solver.getModel()), shown);
        case UNSATISFIABLE -> new Answer.Impossible();
        case UNKNOWN -> new Answer.Undecided();
      };
    }

    private Status decide(BoolExpr goal) {
      try {
        return solver.check(new BoolExpr[] {goal});
      } catch (Z3Exception _) {
        return Status.UNKNOWN; // Some parts of Z3 throw when they come to a limit.
      }
    }

    private Answer read(Model model, Term shown) {
      Map<Integer, Byte> chosen = new HashMap<>();
      bytes.forEach((offset, unknown) -> {
        if (hold(model.getConstInterp(unknown)) instanceof BitVecNum number) {
          chosen.put(offset, (byte) number.getInt());
        }
      });
      return hold(model.eval(translate(shown), true)) instanceof BitVecNum number
          ? new Answer.Possible(chosen, number.getBigInteger().longValue())
          : new Answer.Undecided();
    }

    private BoolExpr holds(Term truth) {
      return hold(context.mkEq(translate(truth), context.mkBV(1, 1)));
    }

    private BitVecExpr translate(Term root) {
      Deque<Term> pending = new ArrayDeque<>(List.of(root));
      while (!pending.isEmpty()) {
        Term term = pending.element();
        List<Term> missing =
            term.operands.stream().filter(it -> !translated.containsKey(it)).toList();
        missing.forEach(pending::push);
        if (missing.isEmpty()) {
          translated.computeIfAbsent(pending.pop(), this::expression);
        }
      }
      return Objects.requireNonNull(translated.get(root));
    }

    private BitVecExpr expression(Term term) {
      BitVecExpr[] of = term.operands.stream().map(translated::get).toArray(BitVecExpr[]::new);
      int bits = term.bits();
      return switch (term.operation) {
        case Operation.Fixed() -> context.mkBV(Long.toUnsignedString(term.value()), bits);
        case Operation.InputByte(int offset) ->
            bytes.computeIfAbsent(offset, _ -> context.mkBVConst("byte" + offset, bits));
        case Operation.Freed(int time) -> context.mkBVConst("step" + time, bits);
        case Operation.Binary(Opcode opcode) -> binary(opcode, of[0], of[1]);
        case Operation.Compare(Relation relation) -> bit(compare(relation, of[0], of[1]));
        case Operation.Overflow(Opcode opcode, boolean signed) ->
            overflow(opcode, signed, of[0], of[1]);
        case Operation.Extract(int low) -> context.mkExtract(low + bits - 1, low, of[0]);
        case Operation.Extend(boolean signed) -> extend(of[0], bits - of[0].getSortSize(), signed);
        case Operation.Concatenate() -> context.mkConcat(of[0], of[1]);
        case Operation.Choose() ->
            (BitVecExpr) context.mkITE(context.mkEq(of[0], context.mkBV(1, 1)), of[1], of[2]);
      };
    }
  }

  private BitVecExpr overflow(Opcode opcode, boolean signed, BitVecExpr left, BitVecExpr right) {
    int extra = opcode == Opcode.MULTIPLY ? left.getSortSize() : 1;
    BitVecExpr exact = binary(opcode, extend(left, extra, signed), extend(right, extra, signed));
    BitVecExpr wrapped = extend(binary(opcode, left, right), extra, signed);
    return bit(compare(Relation.NOT_EQUAL, exact, wrapped));
  }

  private BitVecExpr extend(BitVecExpr value, int extra, boolean signed) {
    return signed ? context.mkSignExt(extra, value) : context.mkZeroExt(extra, value);
  }

  private BitVecExpr bit(BoolExpr truth) {
    return (BitVecExpr) context.mkITE(truth, context.mkBV(1, 1), context.mkBV(0, 1));
  }

  private BitVecExpr binary(Opcode opcode, BitVecExpr left, BitVecExpr right) {
    return switch (opcode) {
      case ADD -> context.mkBVAdd(left, right);
      case SUBTRACT -> context.mkBVSub(left, right);
      case MULTIPLY -> context.mkBVMul(left, right);
      case DIVIDE_UNSIGNED -> context.mkBVUDiv(left, right);
      case DIVIDE_SIGNED -> context.mkBVSDiv(left, right);
      case REMAINDER_UNSIGNED -> context.mkBVURem(left, right);
      case REMAINDER_SIGNED -> context.mkBVSRem(left, right);
      case SHIFT_LEFT -> context.mkBVSHL(left, right);
      case SHIFT_RIGHT_UNSIGNED -> context.mkBVLSHR(left, right);
      case SHIFT_RIGHT_SIGNED -> context.mkBVASHR(left, right);
      case AND -> context.mkBVAND(left, right);
      case OR -> context.mkBVOR(left, right);
      case XOR -> context.mkBVXOR(left, right);
      default -> throw new IllegalArgumentException(opcode + " is not arithmetic");
    };
  }

  private BoolExpr compare(Relation relation, BitVecExpr left, BitVecExpr right) {
    return switch (relation) {
      case EQUAL -> context.mkEq(left, right);
      case NOT_EQUAL -> context.mkNot(context.mkEq(left, right));
      case ABOVE -> context.mkBVUGT(left, right);
      case ABOVE_OR_EQUAL -> context.mkBVUGE(left, right);
      case BELOW -> context.mkBVULT(left, right);
      case BELOW_OR_EQUAL -> context.mkBVULE(left, right);
      case GREATER -> context.mkBVSGT(left, right);
      case GREATER_OR_EQUAL -> context.mkBVSGE(left, right);
      case LESS -> context.mkBVSLT(left, right);
      case LESS_OR_EQUAL -> context.mkBVSLE(left, right);
    };
  }
}
