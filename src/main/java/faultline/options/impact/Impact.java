package faultline.options.impact;

import faultline.model.Option;
import faultline.model.Options;
import faultline.model.Place;
import faultline.options.code.Cell;
import faultline.options.impact.ImpactGraph.Dependence;
import faultline.options.impact.ImpactGraph.Edge;
import faultline.options.impact.ImpactGraph.Kind;
import faultline.options.impact.ImpactGraph.Node;
import faultline.program.Constant;
import faultline.program.Global;
import faultline.program.Instruction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a program's options affect, and which of them affect the same code. */
public final class Impact {
  private final List<Node> nodes = new ArrayList<>();
  private final Map<Object, Integer> numbers = new HashMap<>();
  private final Set<Edge> edges = new LinkedHashSet<>();
  private final List<Options.Group> groups;

  /**
   * @param variables those that each option sets
   * @param mayBeZero those that any option may set to zero
   */
  public Impact(Uses uses, Map<Option, Set<Cell>> variables, Set<Cell> mayBeZero) {
    Map<Cell, List<String>> setters = new LinkedHashMap<>();
    variables.forEach((option, cells) -> {
      int node = number(option);
      for (Cell cell : option.onlyExits() ? Set.<Cell>of() : cells) {
        edges.add(new Edge(node, number(cell), Dependence.SETS));
        setters.computeIfAbsent(cell, _ -> new ArrayList<>()).add(option.name());
      }
    });
    Meetings meetings = new Meetings(uses);
    setters.forEach((cell, names) -> {
      Flow flow = new Flow(uses, Flow.ALL, cell);
      meetings.add(names, mayBeZero.contains(cell) ? null : cell, flow.reached());
      flow.links()
          .forEach(
              link -> edges.add(new Edge(number(link.from()), number(link.to()), link.kind())));
    });
    groups = meetings.groups();
  }

  public ImpactGraph graph() {
    return new ImpactGraph(List.copyOf(nodes), List.copyOf(edges));
  }

  public List<Options.Group> groups() {
    return groups;
  }

  private int number(Object subject) {
    return numbers.computeIfAbsent(
        subject,
        _ -> {
          nodes.add(node(subject));
          return nodes.size() - 1;
        });
  }

  private static Node node(Object subject) {
    return switch (subject) {
      case Option option -> new Node(Kind.OPTION, String.join(" ", option.names()), option.place());
      case Cell.Whole(Constant.Address(Global global, _), _, String name) ->
          new Node(Kind.VARIABLE, name, global.place());
      case Cell cell -> new Node(Kind.VARIABLE, cell.name(), Place.UNKNOWN);
      case Instruction branch -> {
        // The operand's position is the part's; a branch has that of the whole condition.
        Instruction part =
            branch.operand(0) instanceof Instruction test && test.line() > 0 ? test : branch;
        String file = part.place().file();
        Path name = file == null ? null : Path.of(file).getFileName();
        String label = "%s:%d:%d".formatted(name == null ? "" : name, part.line(), part.column());
        yield new Node(Kind.CONDITION, label, part.place());
      }
      default -> throw new IllegalArgumentException(subject.toString());
    };
  }
}
