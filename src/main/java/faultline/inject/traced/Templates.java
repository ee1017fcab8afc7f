package faultline.inject.traced;

import faultline.inject.change.Candidate;
import faultline.inject.change.Change;
import faultline.inject.change.Edit;
import faultline.inject.change.Scope;
import faultline.inject.change.Technique;
import faultline.inject.change.Wrap;
import faultline.inject.search.Allowance;
import faultline.inject.search.Trace;
import faultline.inject.traced.Condition.Comparison;
import faultline.inject.traced.Condition.Term;
import faultline.inject.traced.Probe.Operand;
import faultline.inject.traced.Probe.Stop;
import faultline.syntax.Tokens;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.IntStream;

/** Bug-Injector's bugs: a template goes where a run's values meet its precondition. */
public final class Templates {
  private static final int VISITS_PER_INPUT = 8;

  private final Evidence evidence;

  /** The one that has waited longest for a bug comes first. */
  private final List<Template> queue;

  private Templates(Evidence evidence, List<Template> templates) {
    this.evidence = evidence;
    queue = new ArrayList<>(templates);
  }

  public static void derive(Evidence evidence, List<Template> templates, Allowance allowance)
      throws IOException {
    evidence.tour(3, allowance, Technique.TEMPLATE, new Templates(evidence, templates)::attempt);
  }

  private void attempt(byte[] input, Trace trace) throws IOException {
    for (int i = 0; i < VISITS_PER_INPUT; i++) {
      Optional<Integer> visit = evidence.pickVisit(trace, Stop.class);
      for (Template template : visit.isPresent() ? queue : List.<Template>of()) {
        Stop stop = (Stop) evidence.probe(trace.probe(visit.get()));
        Optional<Binding> binding = bind(template, stop, trace, visit.get());
        if (binding.isPresent() && fit(binding.get(), input)) {
          queue.remove(template);
          queue.add(template);
          return; // Each gets a witness of its own.
        }
      }
    }
  }

  /** For each of a template's variables, the index of an operand at one visit of a stop. */
  private record Binding(
      Template template, List<Integer> operands, Stop stop, Trace trace, int visit) {
    Term term(String written) {
      if (!Template.PLACEHOLDER.matcher(written).matches()) {
        return new Condition.Constant(Long.parseLong(written));
      }
      int index = operands.get(template.indexOf(written.substring(1)));
      return written.startsWith("$")
          ? new Condition.Variable(index)
          : new Condition.Constant(trace.value(visit, index));
    }

    String text(String placeholder) {
      return switch (term(placeholder)) {
        case Condition.Variable(int index) -> {
          String text = stop.operands().get(index).text();
          yield text.startsWith("*") ? "(" + text + ")" : text;
        }
        case Condition.Constant(long value) ->
            value < 0 ? "(" + value + ")" : String.valueOf(value);
      };
    }
  }

  private Optional<Binding> bind(Template template, Stop stop, Trace trace, int visit) {
    List<Integer> free =
        new ArrayList<>(IntStream.range(0, stop.operands().size()).boxed().toList());
    Collections.shuffle(free, evidence.random);
    // The template's own variables must not hide the host's.
    List<String> names =
        Tokens.of(Template.PLACEHOLDER.matcher(template.code()).replaceAll("")).stream()
            .filter(it -> it.matches("[A-Za-z_]\\w*"))
            .toList();
    free.removeIf(index ->
        !Condition.isSteady(trace.value(visit, index))
            || !Collections.disjoint(Tokens.of(stop.operands().get(index).text()), names));
    List<Integer> bound = new ArrayList<>();
    for (Template.Variable variable : template.variables()) {
      Optional<Integer> fitting =
          free.stream().filter(index -> fits(stop.operands().get(index), variable)).findFirst();
      if (fitting.isEmpty()) {
        return Optional.empty();
      }
      free.removeIf(fitting.get()::equals);
      bound.add(fitting.get());
    }
    return Optional.of(new Binding(template, bound, stop, trace, visit));
  }

  private static boolean fits(Operand operand, Template.Variable variable) {
    return operand.type().isPointer() == variable.pointer();
  }

  /** False if it gives no bug. */
  private boolean fit(Binding binding, byte[] input) throws IOException {
    Template template = binding.template;
    List<Comparison> comparisons =
        template.precondition().stream()
            .map(it ->
                new Comparison(binding.term(it.left()), it.operator(), binding.term(it.right())))
            .toList();
    Condition condition =
        new Condition(binding.trace.probe(binding.visit), binding.stop, comparisons);
    if (!condition.holdsAt(binding.trace, binding.visit) || !evidence.isRare(condition::holdsIn)) {
      return false;
    }
    String code =
        Template.PLACEHOLDER
            .matcher(template.code())
            .replaceAll(use -> Matcher.quoteReplacement(binding.text(use.group())));
    Edit edit = binding.stop.inserting(code).markedOn(template.cause());
    Wrap wrap = Wrap.at(edit, "if (" + Wrap.canary(condition.text()) + ") { " + code + "\n} ");
    String summary = template.summary() + " when " + Scope.quote(condition.text());
    Candidate bug =
        binding
            .stop
            .scope()
            .candidate(Technique.TEMPLATE, template.name(), summary, Change.of(edit, wrap))
            .withCwe(template.cwe());
    return evidence.report(bug, input, binding.trace, condition::holdsIn);
  }
}
