package faultline.trace;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps that some others depend on, nearest first. */
public final class Slice {
  /** What it costs to follow one dependence back. */
  @FunctionalInterface
  public interface Metric {
    /** Not negative; infinite for one that is not to be followed. */
    double cost(Step from, Dependence dependence);
  }

  /** Follows values alone: where something's bits come from. */
  public static final Metric VALUES =
      (_, dependence) -> dependence.kind() == Dependence.Kind.VALUE ? 1 : Double.POSITIVE_INFINITY;

  /**
   * A step and the cheapest way to it.
   *
   * @param user the member that depends on it; null for a root
   * @param direct whether that way is over values alone
   */
  public record Member(Piece piece, double distance, @Nullable Member user, boolean direct) {
    public Step step() {
      return piece.step();
    }

    /** From this step forward to a root. */
    public List<Member> path() {
      List<Member> path = new ArrayList<>();
      for (Member at = this; at != null; at = at.user) {
        path.add(at);
      }
      return path;
    }
  }

  private final Map<Step, Member> members = new LinkedHashMap<>();
  private final List<Member> inputs = new ArrayList<>();
  private final List<Member> unwritten = new ArrayList<>();

  /** With the nearest {@code limit} steps. */
  public Slice(Collection<Piece> roots, Metric metric, int limit) {
    PriorityQueue<Member> queue =
        new PriorityQueue<>(
            Comparator.comparingDouble(Member::distance)
                .thenComparing(Member::step, Comparator.reverseOrder()));
    roots.forEach(root -> queue.add(new Member(root, 0, null, true)));
    Set<Piece> done = new HashSet<>();
    while (!queue.isEmpty() && done.size() < limit) {
      Member member = queue.remove();
      if (!done.add(member.piece)) {
        continue;
      }
      members.putIfAbsent(member.step(), member);
      if (member.piece.inputOffset().isPresent()) {
        inputs.add(member);
      } else if (member.piece.isUnwritten()) {
        unwritten.add(member);
      }
      for (Dependence dependence : Dependence.of(member.piece)) {
        double distance = member.distance + metric.cost(member.step(), dependence);
        if (Double.isFinite(distance) && !done.contains(dependence.on())) {
          boolean direct = member.direct && dependence.kind() == Dependence.Kind.VALUE;
          queue.add(new Member(dependence.on(), distance, member, direct));
        }
      }
    }
  }

  /** Where one step's bits come from, with the nearest {@code limit} steps. */
  public static Slice ofValue(Step step, int limit) {
    return new Slice(List.of(Piece.of(step)), VALUES, limit);
  }

  /** Those of its members. */
  public Stream<Step> steps() {
    return members.keySet().stream();
  }

  public Collection<Member> members() {
    return members.values();
  }

  public Optional<Member> member(Step step) {
    return Optional.ofNullable(members.get(step));
  }

  /** The members that are bytes of the input. One step can have several. */
  public List<Member> inputs() {
    return inputs;
  }

  /** The members that are memory which was never given a value. */
  public List<Member> unwritten() {
    return unwritten;
  }

  /** The offsets of all those bytes of the input: the roots' taint. */
  public BitSet inputBytes() {
    BitSet offsets = new BitSet();
    for (Member input : inputs) {
      int offset = input.piece.inputOffset().orElseThrow();
      offsets.set(offset, offset + input.piece.length());
    }
    return offsets;
  }
}
