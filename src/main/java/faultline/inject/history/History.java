package faultline.inject.history;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import faultline.inject.change.Candidate;
import faultline.inject.change.Change;
import faultline.inject.change.Scope;
import faultline.inject.change.Technique;
import faultline.inject.host.Host;
import faultline.source.DiffHunk;
import faultline.syntax.Parse;
import faultline.syntax.SyntaxTree;
import faultline.syntax.SyntaxTree.Function;
import faultline.syntax.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Puts real bugs back into today's code. What a fix did within each function is one candidate, and
 * all of them together another. What it did outside functions stays.
 */
public final class History {
  /** A fix, or a part of it, that could not be taken out. */
  public record Unapplied(String fix, String reason) {}

  /** What one fix gives. */
  public record Reversed(List<Candidate> candidates, List<Unapplied> unapplied) {}

  private record Part(Scope scope, Change change) {}

  /** Starts the summary of a bug from a fix that could not all be undone. */
  private static final String PARTLY = "partly undoes ";

  private final Host host;
  private final Fix fix;
  private final List<Part> parts = new ArrayList<>();
  private final List<Unapplied> unapplied = new ArrayList<>();

  private History(Host host, Fix fix) {
    this.host = host;
    this.fix = fix;
  }

  /**
   * Whether a programmer once wrote this. With a hunk of the fix left in, the code is a mix that no
   * release had.
   */
  public static boolean isFaithful(Candidate candidate) {
    return candidate.technique() == Technique.HISTORY && !candidate.summary().startsWith(PARTLY);
  }

  public static Reversed reverse(Host host, Fix fix) throws IOException {
    History history = new History(host, fix);
    Map<String, List<DiffHunk>> byFile =
        fix.hunks().stream()
            .collect(groupingBy(hunk -> hunk.after().path(), LinkedHashMap::new, toList()));
    for (Map.Entry<String, List<DiffHunk>> file : byFile.entrySet()) {
      Optional<String> source = history.sourceFor(file.getKey());
      if (source.isPresent()) {
        history.reverse(source.get(), file.getValue());
      }
    }
    if (history.parts.isEmpty() && history.unapplied.isEmpty()) {
      history.fail("it changes no function in this program's source files");
    }
    return new Reversed(history.candidates(), history.unapplied);
  }

  /** A patch's paths start with folders of its own, such as {@code b/}. */
  private Optional<String> sourceFor(String spelt) {
    return host.sources().stream()
        .filter(name ->
            ("/" + spelt).endsWith("/" + host.project().relativize(host.root().resolve(name))))
        .max(Comparator.comparingInt(String::length));
  }

  private void reverse(String source, List<DiffHunk> hunks) throws IOException {
    Text today = host.text(source);
    Reversal reversal = new Reversal(today.content());
    for (DiffHunk hunk : hunks.reversed()) {
      if (!reversal.undo(hunk)) {
        fail("its hunk at %s:%d no longer applies".formatted(source, hunk.after().start()));
      }
    }
    if (reversal.text().equals(today.content())) {
      return;
    }
    try (Parse now = host.parse(source, today);
        Parse then = host.parse(source, new Text(reversal.text()))) {
      align(source, now.tree(), then.tree(), then.errors());
    }
  }

  private void align(String source, SyntaxTree now, SyntaxTree then, List<Integer> errors) {
    List<Function> unmatched = new ArrayList<>(then.functions());
    for (Function function : now.functions()) {
      // Overloads share a name, and are taken in order.
      Optional<Function> old =
          unmatched.stream().filter(it -> it.name().equals(function.name())).findFirst();
      old.ifPresent(unmatched::remove);
      if (old.isEmpty()
          || !function.body().isWritten()
          || old.get().body().text().equals(function.body().text())) {
        continue;
      }
      Scope scope = Scope.of(source, function);
      if (errors.stream()
          .anyMatch(at -> at >= old.get().body().start() && at < old.get().body().end())) {
        fail("the old %s in %s no longer compiles".formatted(function.name(), source));
      } else {
        Alignment.of(scope, function.body(), old.get().body())
            .ifPresent(change -> parts.add(new Part(scope, change)));
      }
    }
  }

  private List<Candidate> candidates() {
    String summary = (unapplied.isEmpty() ? "undoes " : PARTLY) + fix.name();
    List<Candidate> candidates = new ArrayList<>();
    for (Part part : parts) {
      String where = parts.size() > 1 ? " in " + part.scope.function() : "";
      candidates.add(
          part.scope.candidate(Technique.HISTORY, fix.name(), summary + where, part.change));
    }
    if (parts.size() > 1) {
      Change whole = parts.stream().map(Part::change).reduce(Change::and).orElseThrow();
      candidates.add(
          parts.getFirst().scope.candidate(Technique.HISTORY, fix.name(), summary, whole));
    }
    return candidates;
  }

  private void fail(String reason) {
    unapplied.add(new Unapplied(fix.name(), reason));
  }
}
