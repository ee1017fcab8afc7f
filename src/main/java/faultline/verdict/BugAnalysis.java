package faultline.verdict;

import faultline.results.Bug;
import faultline.results.Metric;
import faultline.results.Results;
import faultline.results.Sighting;
import faultline.results.Sighting.Cause;
import faultline.results.Sighting.Event;
import faultline.results.Trial;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The real bugs or the synthetic ones. They are never added up: finding one kind says little about
 * finding the other.
 *
 * @param kind "real" or "synthetic"
 * @param counts the number of bugs over time, for each event
 */
public record BugAnalysis(
    String kind,
    List<Bug> bugs,
    List<Tally> tallies,
    List<MetricAnalysis> counts,
    List<BugRace> races) {

  /** At how many times of a trial its bugs are counted. */
  private static final int TIMES = 60;

  /**
   * The bugs that any trial of a fuzzer met.
   *
   * @param met for each event that can be observed
   * @param individual how many it detected as the only cause of a failure
   * @param combined how many it detected only together with others
   */
  public record Tally(String fuzzer, Map<Event, List<Bug>> met, int individual, int combined) {
    public List<Bug> detected() {
      return met.getOrDefault(Event.DETECTED, List.of());
    }
  }

  /** For each kind of which there are bugs. */
  static List<BugAnalysis> of(Results results) {
    BugLog log = new BugLog(results);
    List<BugRace> races =
        Stream.of(Event.values()).flatMap(it -> BugRace.of(results, log, it).stream()).toList();
    return results.bugs().stream()
        .collect(Collectors.groupingBy(BugAnalysis::kindOf, TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(group -> of(results, log, group.getKey(), group.getValue(), races))
        .toList();
  }

  private static BugAnalysis of(
      Results results, BugLog log, String kind, List<Bug> bugs, List<BugRace> races) {
    List<Event> events =
        Stream.of(Event.values())
            .filter(event -> bugs.stream().anyMatch(it -> BugLog.observable(it, event)))
            .toList();
    Map<Bug, Bug> firsts = results.firstOfEachBug();
    UnaryOperator<Bug> first = bug -> firsts.getOrDefault(bug, bug);
    Map<String, Map<Bug, Set<Cause>>> causes = causes(results, log, bugs, first);
    return new BugAnalysis(
        kind,
        bugs.stream().map(first).distinct().toList(),
        results.fuzzers().stream()
            .map(it -> tally(it, log, bugs, first, events, causes.getOrDefault(it, Map.of())))
            .toList(),
        events.stream()
            .map(event ->
                MetricAnalysis.of(results, count(kind, log, bugs, event, results.seconds())))
            .toList(),
        races.stream().filter(race -> kindOf(race.bug()).equals(kind)).toList());
  }

  /** On how many bugs one fuzzer is shown to get there before another. */
  public String verdict() {
    List<BugRace> detections = races.stream().filter(it -> it.event() == Event.DETECTED).toList();
    String sooner =
        Phrases.howOften(
            detections.stream()
                .flatMap(race ->
                    race.duels().stream()
                        .filter(BugRace.Duel::shown)
                        .map(BugRace.Duel::a)
                        .distinct()));
    long detected = tallies.stream().flatMap(it -> it.detected().stream()).distinct().count();
    // Of wild bugs, only those that were detected are known at all.
    String found =
        detected > 0 && bugs.stream().allMatch(it -> it.origin() == Bug.Origin.WILD)
            ? "Distinct real bugs detected: %d.".formatted(detected)
            : "Of the %s bugs, %d of %d were detected.".formatted(kind, detected, bugs.size());
    if (detections.isEmpty()) {
      return found;
    } else if (sooner.isEmpty()) {
      return found + " On no single bug is one fuzzer shown to be sooner than another.";
    }
    return "%s Shown to be sooner than another fuzzer: %s.".formatted(found, sooner);
  }

  private static String kindOf(Bug bug) {
    return bug.origin() == Bug.Origin.SYNTHETIC ? "synthetic" : "real";
  }

  /** From every sighting, since a bug may first show with others and later by itself. */
  private static Map<String, Map<Bug, Set<Cause>>> causes(
      Results results, BugLog log, List<Bug> bugs, UnaryOperator<Bug> first) {
    Map<List<String>, Bug> byName = new HashMap<>();
    bugs.forEach(bug -> byName.put(List.of(bug.target(), bug.id()), first.apply(bug)));
    Map<String, Map<Bug, Set<Cause>>> causes = new HashMap<>();
    for (Sighting sighting : results.sightings()) {
      Trial trial = sighting.trial();
      Bug bug = byName.get(List.of(trial.target(), sighting.bug()));
      if (bug != null
          && sighting.cause() != null
          && log.trialsOn(trial.target()).containsKey(trial)) {
        causes
            .computeIfAbsent(trial.fuzzer(), _ -> new HashMap<>())
            .computeIfAbsent(bug, _ -> new HashSet<>())
            .add(sighting.cause());
      }
    }
    return causes;
  }

  private static Tally tally(
      String fuzzer,
      BugLog log,
      List<Bug> bugs,
      UnaryOperator<Bug> first,
      List<Event> events,
      Map<Bug, Set<Cause>> causes) {
    Map<Event, List<Bug>> met = new EnumMap<>(Event.class);
    for (Event event : events) {
      met.put(
          event,
          bugs.stream()
              .filter(bug ->
                  log.sightings(bug, event).keySet().stream()
                      .anyMatch(it -> it.fuzzer().equals(fuzzer)))
              .map(first)
              .distinct()
              .toList());
    }
    int individual =
        (int) causes.values().stream().filter(it -> it.contains(Cause.INDIVIDUAL)).count();
    return new Tally(fuzzer, met, individual, causes.size() - individual);
  }

  private static Metric count(
      String kind, BugLog log, List<Bug> bugs, Event event, double seconds) {
    Metric.Builder metric = Metric.named(kind + " bugs " + Phrases.label(event));
    bugs.stream()
        .filter(bug -> BugLog.observable(bug, event))
        .collect(Collectors.groupingBy(Bug::target))
        .forEach((target, own) -> {
          List<Map<Trial, Sighting>> sightings =
              own.stream().map(bug -> log.sightings(bug, event)).toList();
          log.trialsOn(target)
              .forEach((trial, end) -> {
                double[] found =
                    sightings.stream()
                        .map(it -> it.get(trial))
                        .filter(Objects::nonNull)
                        .mapToDouble(it -> Math.min(end, it.seconds()))
                        .toArray();
                IntStream.rangeClosed(0, TIMES)
                    .mapToDouble(i -> Math.min(end, seconds * ((double) i / TIMES)))
                    .forEach(time -> metric.add(trial, time, countUpTo(time, found)));
              });
        });
    return metric.build();
  }

  private static int countUpTo(double limit, double[] times) {
    int count = 0;
    for (double time : times) {
      count += time <= limit ? 1 : 0;
    }
    return count;
  }
}
