package faultline.options.impact;

import faultline.model.Place;
import java.util.List;

/** OSmart's option impact graph: from options, through variables, to the conditions they decide. */
public record ImpactGraph(List<Node> nodes, List<Edge> edges) {
  /** What a node stands for. A compound condition has a node for each of its parts. */
  public enum Kind {
    OPTION,
    VARIABLE,
    CONDITION
  }

  /** How the end of an edge depends on its start. */
  public enum Dependence {
    SETS,
    DATA,
    CONTROL
  }

  /** Its number is its index among the nodes. */
  public record Node(Kind kind, String label, Place place) {}

  /** Between two nodes, by their numbers. */
  public record Edge(int from, int to, Dependence kind) {}
}
