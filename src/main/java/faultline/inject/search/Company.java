package faultline.inject.search;

import faultline.inject.change.Candidate;
import faultline.inject.search.Rig.Look;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Bugs that can share one program: with all of them on, each one's witness still ends as it does
 * with that bug alone. A bug that others always stop first could be found by no tool. Thread-safe.
 */
public final class Company {
  /** What is in a bug's way. */
  public enum Obstacle {
    HIDDEN("another bug stops its witness first"),
    HIDES("it would stop another bug's witness");

    private final String reason;

    Obstacle(String reason) {
      this.reason = reason;
    }

    public String reason() {
      return reason;
    }
  }

  /** {@code seen} gathers the canaries of its witness's runs, in whatever company. */
  private record Member(int canary, Look alone, Look seen) {
    boolean showsWith(Collection<Integer> on, Rig rig) throws IOException {
      Look look = rig.run(alone.run().input().bytes(), on, Rig.fuelAround(alone));
      seen.reached().or(look.reached());
      seen.triggered().or(look.triggered());
      return look.run().outcome().equals(alone.run().outcome())
          && look.triggered().get(canary) == alone.triggered().get(canary);
    }
  }

  private final List<Member> members = new ArrayList<>();

  /** Takes the bug in, unless something is in its way. */
  public synchronized Optional<Obstacle> admit(
      int canary, Candidate candidate, byte[] witness, Rig rig) throws IOException {
    Member newcomer = memberFor(canary, witness, rig);
    List<Integer> on =
        Stream.concat(members.stream().map(Member::canary), Stream.of(canary)).toList();
    if (!newcomer.showsWith(on, rig)) {
      return Optional.of(Obstacle.HIDDEN);
    }
    for (Member member : members) {
      if (member.seen.mayDependOn(canary, candidate) && !member.showsWith(on, rig)) {
        return Optional.of(Obstacle.HIDES);
      }
    }
    members.add(newcomer);
    return Optional.empty();
  }

  synchronized void dismiss(int canary) {
    members.removeIf(member -> member.canary == canary);
  }

  /** For one that is in the benchmark already. */
  public synchronized void include(int canary, byte[] witness, Rig rig) throws IOException {
    members.add(memberFor(canary, witness, rig));
  }

  /** With every bug off no canary ends the record, so that run shows all that it reaches. */
  private static Member memberFor(int canary, byte[] witness, Rig rig) throws IOException {
    Look alone = rig.run(witness, canary);
    Look seen = rig.run(witness, Rig.NONE);
    seen.triggered().or(alone.triggered());
    return new Member(canary, alone, seen);
  }
}
