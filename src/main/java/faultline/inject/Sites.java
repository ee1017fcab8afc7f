package faultline.inject;

import faultline.inject.Result.Skipped;
import faultline.inject.change.Candidate;
import faultline.inject.change.Scope;
import faultline.inject.change.Technique;
import faultline.inject.history.Fix;
import faultline.inject.history.History;
import faultline.inject.history.History.Unapplied;
import faultline.inject.history.Lessons;
import faultline.inject.host.Host;
import faultline.inject.patterns.Guards;
import faultline.inject.patterns.Mutants;
import faultline.inject.traced.Probe;
import faultline.inject.traced.Probes;
import faultline.model.Steps;
import faultline.store.Parallel;
import faultline.syntax.Kind;
import faultline.syntax.Node;
import faultline.syntax.Parse;
import faultline.syntax.SyntaxTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What the techniques find in the source: candidates, and places for probes. */
record Sites(
    List<Candidate> candidates, List<Probe> probes, Skipped skipped, List<Unapplied> unapplied) {
  /** A patch to such a file would be lost when it is made again. */
  private static final Pattern GENERATED =
      Pattern.compile(
          "(?is)\\A.{0,1500}?(do not edit|(automatically |auto-?|parser, )(generated|made)|generated (by|from|automatically))|\\n#\\s*line\\s+\\d+\\s+\"");

  /**
   * {@code reached} has the lines that the search has got to. Sites elsewhere would be of no use.
   */
  static Sites find(
      Host host, Request request, List<Fix> fixes, Map<String, Set<Integer>> reached, Steps steps)
      throws IOException {
    // A mutation score counts the mutants that no input comes near, too.
    boolean everywhere = request.wants(Technique.MUTATION);
    boolean reads = request.techniques().stream().anyMatch(it -> it != Technique.HISTORY);
    boolean probing = request.techniques().stream().anyMatch(Technique::isTraced);
    List<String> sources =
        host.sources().stream()
            .filter(it -> everywhere || (reads && reached.containsKey(it)))
            .toList();
    List<Fix> reversed = request.wants(Technique.HISTORY) ? fixes : List.of();
    Lessons lessons = new Lessons(request.wants(Technique.LEARNED) ? fixes : List.of());
    List<Sites> parts = new ArrayList<>();
    try (Steps.Step step = steps.begin("Finding sites", sources.size() + reversed.size())) {
      for (History.Reversed fix : Parallel.map(reversed, step, fix -> History.reverse(host, fix))) {
        parts.add(new Sites(fix.candidates(), List.of(), Skipped.NOTHING, fix.unapplied()));
      }
      parts.addAll(
          Parallel.map(
              sources,
              step,
              it ->
                  in(
                      host,
                      it,
                      request,
                      lessons,
                      probing ? reached.getOrDefault(it, Set.of()) : Set.of())));
    }
    Set<Object> edits = new HashSet<>();
    return new Sites(
        parts.stream()
            .flatMap(part -> part.candidates.stream())
            .sorted(Comparator.comparing(Candidate::technique))
            .filter(
                candidate -> edits.add(List.of(candidate.technique(), candidate.change().edits())))
            .toList(),
        parts.stream().flatMap(part -> part.probes.stream()).toList(),
        parts.stream().map(Sites::skipped).reduce(Skipped.NOTHING, Skipped::plus),
        parts.stream().flatMap(part -> part.unapplied.stream()).toList());
  }

  private static Sites in(
      Host host, String source, Request request, Lessons lessons, Set<Integer> probed)
      throws IOException {
    if (GENERATED.matcher(host.text(source).content()).find()) {
      return skipping(new Skipped(0, 0, 1, 0));
    }
    SyntaxTree tree;
    try (Parse parse = host.parse(source, host.text(source))) {
      if (!parse.errors().isEmpty()) {
        return skipping(new Skipped(0, 0, 0, 1));
      }
      tree = parse.tree();
    }
    List<Candidate> candidates = new ArrayList<>();
    List<Probe> probes = new ArrayList<>();
    int inMacros = 0;
    for (SyntaxTree.Function function : tree.functions()) {
      Scope scope = Scope.of(source, function);
      Node body = function.body();
      candidates.addAll(request.wants(Technique.GUARD) ? Guards.in(scope, body) : List.of());
      candidates.addAll(request.wants(Technique.LEARNED) ? lessons.in(scope, body) : List.of());
      candidates.addAll(request.wants(Technique.MUTATION) ? Mutants.in(scope, body) : List.of());
      if (!probed.isEmpty()) {
        Probes.in(scope, body).stream()
            .filter(probe -> probed.contains(probe.line()))
            .forEach(probes::add);
      }
      inMacros +=
          (int)
              body.walk()
                  .filter(it ->
                      (it.is(Kind.IF) || it.is(Kind.CHOICE)) && (it.isMacro() || !it.isWritten()))
                  .count();
    }
    return new Sites(
        candidates, probes, new Skipped(inMacros, tree.functionsInHeaders(), 0, 0), List.of());
  }

  static Sites skipping(Skipped skipped) {
    return new Sites(List.of(), List.of(), skipped, List.of());
  }
}
