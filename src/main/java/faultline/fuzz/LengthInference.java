package faultline.fuzz;

import faultline.exec.Execution;
import faultline.exec.Executor.Tracing;
import faultline.fuzz.Entry.Shape;
import faultline.model.TestCase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds an entry's length and offset fields by experiment, as FrameShift does: an integer is one if
 * raising it loses coverage, and inserting that many bytes in the right place wins most of it back.
 */
record LengthInference(Runner runner) implements Stage {
  private static final int PADDING = 16;
  private static final int MOST_CANDIDATES = 512;
  private static final int MOST_FIELDS = 24;

  /** What a field measures may start a few fields after it, as in PNG and zip. */
  private static final int[] GAPS = {0, 1, 2, 4, 8};

  /** An integer that is small enough to be a length. */
  private record Candidate(int position, int width, boolean bigEndian, int value) {
    LengthField measuringFrom(int start) {
      return new LengthField(position, width, bigEndian, start, start + value);
    }
  }

  @Override
  public void perform(Entry entry) throws IOException {
    Shape shape = entry.shape();
    Origin.Mutation origin = new Origin.Mutation(entry, "length");
    List<LengthField> fields = new ArrayList<>(shape.lengthFields());
    BitSet taken = new BitSet();
    fields.forEach(field -> taken.set(field.position(), field.position() + field.width()));

    List<Candidate> candidates = candidates(shape, taken);
    List<TestCase> raised = candidates.stream().map(it -> raise(shape, it)).toList();
    List<Execution> runs = runner.run(raised, origin, Tracing.ALWAYS);
    int leastLoss = Math.max(3, entry.trace().size() / 25);
    for (int i = 0; i < candidates.size() && fields.size() < MOST_FIELDS; i++) {
      Candidate candidate = candidates.get(i);
      int loss = loss(entry, runs.get(i));
      int end = candidate.position + candidate.width;
      if (loss < leastLoss || !taken.get(candidate.position, end).isEmpty()) {
        continue;
      }
      List<LengthField> guesses = guesses(candidate, fields, shape.input().bytes().length);
      List<TestCase> padded = guesses.stream().map(guess -> pad(shape, fields, guess)).toList();
      List<Integer> losses =
          runner.run(padded, origin, Tracing.ALWAYS).stream().map(run -> loss(entry, run)).toList();
      int least = losses.stream().min(Integer::compare).orElse(loss);
      if (least <= loss / 2) {
        fields.add(guesses.get(losses.indexOf(least)));
        taken.set(candidate.position, end);
      }
    }
    entry.reshape(shape.withLengthFields(List.copyOf(fields)));
  }

  private static int loss(Entry entry, Execution run) {
    return entry.trace().size() - entry.trace().edgesSharedWith(run.trace());
  }

  /** For each byte, the widest integer that it can be the low end of. */
  private static List<Candidate> candidates(Shape shape, BitSet taken) {
    byte[] bytes = shape.input().bytes();
    List<Candidate> found = new ArrayList<>();
    for (int low = 0;
        low < bytes.length && found.size() < Costs.copiesToHold(shape.input(), MOST_CANDIDATES);
        low++) {
      for (boolean bigEndian : new boolean[] {false, true}) {
        for (int width = 4; width > (bigEndian ? 1 : 0) && !taken.get(low); width /= 2) {
          int position = bigEndian ? low - width + 1 : low;
          if (position >= 0 && position + width <= bytes.length) {
            long value = Integers.read(bytes, position, width, bigEndian);
            // Zero is everywhere. It is tried where it starts, as an empty field's length would.
            boolean plausible = value > 0 || (width <= 2 && !bigEndian && followsData(bytes, low));
            if (plausible && value <= bytes.length && Operands.fits(value + PADDING, width)) {
              found.add(new Candidate(position, width, bigEndian, (int) value));
              break;
            }
          }
        }
      }
    }
    return found;
  }

  private static boolean followsData(byte[] bytes, int position) {
    return position >= 2 && bytes[position - 2] != 0;
  }

  private static TestCase raise(Shape shape, Candidate it) {
    byte[] bytes = shape.input().bytes().clone();
    Integers.write(bytes, it.position, it.width, it.bigEndian, it.value + PADDING);
    return shape.input().withBytes(bytes);
  }

  private static List<LengthField> guesses(Candidate it, List<LengthField> known, int length) {
    Set<Integer> starts = new LinkedHashSet<>();
    for (int gap : GAPS) {
      starts.add(it.position + it.width + gap);
    }
    starts.addAll(List.of(0, it.position, length - it.value));
    known.forEach(field -> starts.add(field.end()));
    // The data may also follow the rest of a longer header.
    for (int gap = 10; gap <= 20; gap += 2) {
      starts.add(it.position + it.width + gap);
    }
    return starts.stream()
        .filter(start -> start + it.value <= length)
        .map(it::measuringFrom)
        .toList();
  }

  private static TestCase pad(Shape shape, List<LengthField> known, LengthField guess) {
    Mutant mutant =
        new Mutant(
            shape.withLengthFields(Stream.concat(known.stream(), Stream.of(guess)).toList()));
    mutant.replace(guess.end(), 0, new byte[PADDING], 0, PADDING);
    return mutant.toTestCase();
  }
}
