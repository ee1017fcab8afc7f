package faultline.inject;

import faultline.benchmark.Unproven;
import faultline.history.Mix;
import faultline.history.Selection;
import faultline.inject.change.Candidate;
import faultline.inject.change.Claims;
import faultline.inject.change.Technique;
import faultline.inject.change.Witnessed;
import faultline.inject.host.Host;
import faultline.inject.search.Catch;
import faultline.inject.search.Hunt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How far each candidate has got, in this run and in earlier ones. Thread-safe. */
final class Ledger implements Catch {
  /** Some witnesses will not stand up to an optimising compiler, so the search finds more. */
  private static final double SURPLUS = 1.25;

  private final Journal journal;
  private final int count;
  private final Claims claims;
  private final List<Witnessed> witnessed = new ArrayList<>();
  private final List<Proof> proven = new ArrayList<>();
  private final Map<Technique, Integer> taken = new HashMap<>();
  private final Map<Technique, Integer> provenCounts = new HashMap<>();
  private final Map<String, Set<Integer>> seedLines = new HashMap<>();
  private final Map<String, Unproven> unproven = new LinkedHashMap<>();

  Ledger(Journal journal, Host host, int count) throws IOException {
    this.journal = journal;
    this.count = count;
    claims = new Claims(host::text);
    journal.proven().stream().filter(proof -> take(proof.candidate())).forEach(this::keep);
    journal.witnessed().stream().filter(bug -> take(bug.candidate())).forEach(witnessed::add);
  }

  private boolean take(Candidate candidate) {
    boolean free = claims.claim(candidate);
    taken.merge(candidate.technique(), free ? 1 : 0, Integer::sum);
    return free;
  }

  @Override
  public synchronized boolean wants(Technique technique) {
    return !isFull(technique) && taken.getOrDefault(technique, 0) < SURPLUS * count + 1;
  }

  synchronized boolean isFull(Technique technique) {
    return provenCounts.getOrDefault(technique, 0) >= count;
  }

  @Override
  public boolean isFree(Candidate candidate) {
    return claims.isFree(candidate);
  }

  @Override
  public boolean isFree(String file, int line) {
    return claims.isFree(file, line);
  }

  @Override
  public synchronized boolean isOnSeedPath(String file, int line) {
    return seedLines.getOrDefault(file, Set.of()).contains(line);
  }

  /** Tells it the lines that the seeds run, by file. */
  synchronized void seedsRun(Map<String, Set<Integer>> lines) {
    seedLines.putAll(lines);
  }

  @Override
  public synchronized boolean add(Candidate candidate, byte[] witness, boolean seedsReachIt)
      throws IOException {
    if (!take(candidate)) {
      return false;
    }
    Witnessed bug =
        new Witnessed(
            candidate,
            witness,
            seedsReachIt || isOnSeedPath(candidate.site().file(), candidate.site().line()));
    journal.add(bug);
    return witnessed.add(bug);
  }

  synchronized void prove(Proof proof) throws IOException {
    if (!isFull(proof.candidate().technique())) {
      journal.add(proof);
      witnessed.remove(proof.bug());
      keep(proof);
    }
  }

  private void keep(Proof proof) {
    proven.add(proof);
    provenCounts.merge(proof.candidate().technique(), 1, Integer::sum);
  }

  synchronized void reject(Witnessed bug, String reason) throws IOException {
    journal.remove(bug);
    witnessed.remove(bug);
    note(List.of(bug.candidate().unproven(reason)));
  }

  /** A later word on a candidate replaces an earlier one. */
  synchronized void note(Collection<Unproven> candidates) {
    candidates.forEach(candidate -> unproven.put(candidate.id(), candidate));
  }

  synchronized List<Witnessed> witnessed() {
    return List.copyOf(witnessed);
  }

  synchronized List<Proof> proven() {
    return List.copyOf(proven);
  }

  /** Sets aside the proven bugs that do not fit. The journal keeps them for another run. */
  synchronized void keepLike(Mix mix) {
    List<Proof> fitting = Selection.like(mix, proven, Proof::cwe);
    proven.removeAll(fitting);
    note(
        proven.stream()
            .map(it -> it.candidate().unproven("holds, but does not fit the mix of --like"))
            .toList());
    proven.clear();
    proven.addAll(fitting);
  }

  /** All that are not among these bugs. */
  synchronized List<Unproven> unproven(List<Proof> bugs) {
    note(witnessed.stream().map(bug -> bug.candidate().unproven(Hunt.UNCONFIRMED)).toList());
    note(
        proven.stream()
            .map(proof ->
                proof
                    .candidate()
                    .unproven("together with the others, it breaks the build or a seed"))
            .toList());
    bugs.forEach(bug -> unproven.remove(bug.candidate().id()));
    return List.copyOf(unproven.values());
  }
}
