package faultline.symbolic;

import faultline.program.Opcode;
import faultline.trace.History;
import faultline.trace.Piece;
import faultline.trace.Step;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps whose value some unknowns go into: their taint, found in one pass forwards. */
final class Influence {
  private final History history;
  private final Unknowns unknowns;
  private final BitSet steps = new BitSet();

  /** For an input or a copy, which of its bytes. */
  private final Int2ObjectOpenHashMap<BitSet> parts = new Int2ObjectOpenHashMap<>();

  private final List<Step> decisions = new ArrayList<>();

  /** Looks only at the steps whose time is among {@code candidates}. */
  Influence(History history, Unknowns unknowns, BitSet candidates) {
    this.history = history;
    this.unknowns = unknowns;
    unknowns.steps().forEach(step -> steps.set(step.time()));
    int start = unknowns.bytes().isEmpty() ? Math.max(0, steps.nextSetBit(0)) : 0;
    for (int time = candidates.nextSetBit(start);
        time >= 0;
        time = candidates.nextSetBit(time + 1)) {
      Step step = history.step(time);
      if (reaches(step)) {
        steps.set(time);
        if (step.role() == Step.Role.DECISION) {
          decisions.add(step);
        }
      }
    }
  }

  /** That of fewer unknowns, or of steps that these go into. It costs no pass over the run. */
  Influence narrowed(Unknowns fewer) {
    return new Influence(history, fewer, steps);
  }

  /** In order. */
  List<Step> decisions() {
    return decisions;
  }

  boolean has(@Nullable Step step) {
    return step != null && steps.get(step.time());
  }

  private boolean has(Piece piece) {
    if (!has(piece.step()) || piece.isUnwritten()) {
      return false;
    }
    if (piece.inputOffset().isPresent()) {
      int start = piece.inputOffset().getAsInt();
      return !unknowns.bytes().get(start, start + piece.length()).isEmpty();
    }
    BitSet part = parts.get(piece.step().time());
    int next = part == null ? piece.offset() : part.nextSetBit(piece.offset());
    return next >= 0 && next < piece.offset() + piece.length();
  }

  private boolean reaches(Step step) {
    return switch (step.role()) {
      case ARGUMENT, DECISION -> has(step.forwarded());
      case RESULT -> reachesResult(step);
      case INPUT ->
          new Piece(step, step.destination(), 1).inputOffset().orElse(Integer.MAX_VALUE)
              < unknowns.bytes().length();
      case COPY -> keep(step, copiedPart(step));
      case ADDRESS, CALL, WRITE -> false;
    };
  }

  private boolean reachesResult(Step step) {
    Opcode opcode = step.instruction().opcode();
    return switch (opcode) {
      case LOAD -> reads(step);
      case STORE, RETURN, PHI -> has(step.forwarded());
      case CALL ->
          step.forwarded() != null
              ? has(step.forwarded())
              : (reads(step) || step.arguments().stream().anyMatch(this::has))
                  && LibraryTerms.models(step);
      case ALLOCA, ATOMIC, MEMBER, LANDING_PAD, OTHER -> false;
      default -> {
        for (int i = step.instruction().operands().size() - 1; i >= 0; i--) {
          if (has(step.operand(i))) {
            yield true;
          }
        }
        yield false;
      }
    };
  }

  private boolean reads(Step step) {
    for (Piece piece : step.reads()) {
      if (has(piece)) {
        return true;
      }
    }
    return false;
  }

  private BitSet copiedPart(Step copy) {
    BitSet part = new BitSet(0);
    long origin = new Piece(copy, copy.destination(), 1).sourceAddress();
    for (Piece source : copy.reads()) {
      if (has(source)) {
        int at = (int) (source.address() - origin);
        boolean input = source.inputOffset().isPresent();
        BitSet some = input ? unknowns.bytes() : parts.get(source.step().time());
        int from = source.inputOffset().orElse(source.offset());
        if (some == null) {
          part.set(at, at + source.length());
        } else {
          some.get(from, from + source.length()).stream().forEach(index -> part.set(at + index));
        }
      }
    }
    return part;
  }

  private boolean keep(Step step, BitSet part) {
    if (!part.isEmpty()) {
      parts.put(step.time(), part);
    }
    return !part.isEmpty();
  }
}
