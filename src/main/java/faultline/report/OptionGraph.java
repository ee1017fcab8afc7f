package faultline.report;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import faultline.options.impact.ImpactGraph;
import faultline.options.impact.ImpactGraph.Dependence;
import faultline.options.impact.ImpactGraph.Edge;
import faultline.options.impact.ImpactGraph.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The option impact graph, cut down to what can be read: the options that decide most conditions,
 * the variables that they set, and the functions in which those conditions lie.
 */
final class OptionGraph {
  private static final int MOST_OPTIONS = 20;
  private static final int VARIABLES_PER_OPTION = 2;
  private static final int FUNCTIONS_PER_VARIABLE = 2;
  private static final int MOST_FUNCTIONS = 28;
  private static final int LONGEST_LABEL = 28;

  private static final int ROW = 30;
  private static final int BOX = 226;
  private static final int GAP = 160;

  /** A variable, and how many conditions it decides in each function. */
  private record Variable(String name, Map<String, Long> decides) {
    int weight() {
      return decides.values().stream().mapToInt(Long::intValue).sum();
    }

    List<String> chiefFunctions() {
      return decides.keySet().stream()
          .sorted(comparingDouble(it -> -decides.getOrDefault(it, 0L)))
          .limit(FUNCTIONS_PER_VARIABLE)
          .toList();
    }
  }

  private record Option(String names, List<Variable> sets) {}

  private final List<Option> options;
  private final List<Variable> variables;
  private final List<String> functions;
  private final int height;

  private OptionGraph(List<Option> options) {
    this.options = options;
    variables = options.stream().flatMap(it -> it.sets.stream()).distinct().toList();
    // Each function stands level with its variables, which keeps the links from crossing.
    Map<String, List<Integer>> rows = new LinkedHashMap<>();
    for (Variable variable : variables) {
      for (String function : variable.chiefFunctions()) {
        rows.computeIfAbsent(function, _ -> new ArrayList<>()).add(variables.indexOf(variable));
      }
    }
    functions =
        rows.entrySet().stream()
            .sorted(comparingInt(it -> -it.getValue().size()))
            .limit(MOST_FUNCTIONS)
            .sorted(
                comparingDouble(
                    it -> it.getValue().stream().collect(Collectors.averagingInt(n -> n))))
            .map(Map.Entry::getKey)
            .toList();
    height = ROW * Math.max(options.size(), Math.max(variables.size(), functions.size()));
  }

  /** Nothing if no option decides a condition. */
  static Html of(ImpactGraph graph) {
    Map<Integer, List<Edge>> leaving = graph.edges().stream().collect(groupingBy(Edge::from));
    Map<Integer, Variable> known = new TreeMap<>();
    Function<Edge, Variable> target =
        edge -> known.computeIfAbsent(edge.to(), node -> variable(node, graph, leaving));
    List<Option> options =
        IntStream.range(0, graph.nodes().size())
            .filter(node -> graph.nodes().get(node).kind() == Kind.OPTION)
            .mapToObj(node ->
                new Option(
                    graph.nodes().get(node).label(),
                    leaving.getOrDefault(node, List.of()).stream()
                        .map(target)
                        .filter(it -> it.weight() > 0)
                        .sorted(comparingInt(it -> -it.weight()))
                        .limit(VARIABLES_PER_OPTION)
                        .toList()))
            .filter(option -> !option.sets.isEmpty())
            .sorted(comparingInt(option -> -option.sets.getFirst().weight()))
            .limit(MOST_OPTIONS)
            .toList();
    return options.isEmpty() ? Html.NONE : new OptionGraph(options).svg();
  }

  /** Follows the value through its copies. What it only controls would soon be everything. */
  private static Variable variable(int start, ImpactGraph graph, Map<Integer, List<Edge>> leaving) {
    BitSet seen = new BitSet();
    List<Integer> waiting = new ArrayList<>(List.of(start));
    while (!waiting.isEmpty()) {
      for (Edge edge : leaving.getOrDefault(waiting.removeLast(), List.of())) {
        if (edge.kind() == Dependence.DATA && !seen.get(edge.to())) {
          seen.set(edge.to());
          waiting.add(edge.to());
        }
      }
    }
    return new Variable(
        graph.nodes().get(start).label(),
        seen.stream()
            .mapToObj(graph.nodes()::get)
            .filter(node -> node.kind() == Kind.CONDITION)
            .map(node -> Objects.requireNonNullElse(node.place().function(), node.label()))
            .collect(groupingBy(name -> name, TreeMap::new, counting())));
  }

  private Html svg() {
    return Html.of(
        """
        <div class="graph" tabindex="0"><svg viewBox="-1 -30 {} {}" role="img" aria-label="Options, their variables, and the functions that test them">
        <text class="column" x="0" y="-12">Option</text><text class="column" x="{}" y="-12">sets</text>\
        <text class="column" x="{}" y="-12">which is tested in</text>{}{}{}</svg></div>
        """,
        left(2) + BOX + 2,
        height + 32,
        left(1),
        left(2),
        Html.each(options, this::withLinks),
        Html.each(variables, it -> box(1, middle(variables, it), it.name)),
        Html.each(functions, it -> box(2, middle(functions, it), it)));
  }

  /** In one group, so that pointing at the option lights up all that it reaches. */
  private Html withLinks(Option option) {
    int from = middle(options, option);
    List<Html> links = new ArrayList<>();
    for (Variable variable : option.sets) {
      int through = middle(variables, variable);
      links.add(link(0, from, through, variable.weight()));
      variable.chiefFunctions().stream()
          .filter(functions::contains)
          .map(it -> link(1, through, middle(functions, it), variable.decides.getOrDefault(it, 0L)))
          .forEach(links::add);
    }
    return Html.of(
        "<g class=\"option\">{}{}</g>\n", Html.join(links.stream()), box(0, from, option.names));
  }

  private static Html link(int column, int from, int to, long conditions) {
    int x = left(column) + BOX;
    return Html.of(
        "<path d=\"M{} {}C{} {} {} {} {} {}\" stroke-width=\"{}\"/>",
        x,
        from,
        x + GAP / 2,
        from,
        x + GAP / 2,
        to,
        x + GAP,
        to,
        Words.decimal(Math.min(8, 1 + Math.log((double) conditions))));
  }

  private static Html box(int column, int middle, String label) {
    return Html.of(
        "<g class=\"node\"><title>{}</title><rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"24\" rx=\"6\"/><text x=\"{}\" y=\"{}\">{}</text></g>",
        label,
        left(column),
        middle - 12,
        BOX,
        left(column) + 10,
        middle + 4,
        label.length() > LONGEST_LABEL ? label.substring(0, LONGEST_LABEL - 1) + "…" : label);
  }

  private static int left(int column) {
    return column * (BOX + GAP);
  }

  private <T> int middle(List<T> column, T item) {
    return (2 * column.indexOf(item) + 1) * height / (2 * column.size());
  }
}
