package faultline.cli;

import faultline.options.impact.ImpactGraph;
import java.io.PrintWriter;

/** The option impact graph in Graphviz's language. */
final class OptionsDot {
  private OptionsDot() {}

  static void print(PrintWriter out, ImpactGraph graph) {
    out.println("digraph impact {");
    out.println("  rankdir=LR;");
    int id = 0;
    for (ImpactGraph.Node node : graph.nodes()) {
      String shape =
          switch (node.kind()) {
            case OPTION -> "box";
            case VARIABLE -> "ellipse";
            case CONDITION -> "diamond";
          };
      out.printf("  n%d [shape=%s, label=\"%s\"];%n", id++, shape, quoted(node.label()));
    }
    for (ImpactGraph.Edge edge : graph.edges()) {
      String style =
          switch (edge.kind()) {
            case SETS -> "bold";
            case DATA -> "solid";
            case CONTROL -> "dashed";
          };
      out.printf("  n%d -> n%d [style=%s];%n", edge.from(), edge.to(), style);
    }
    out.println("}");
  }

  /** Graphviz reads backslashes as escapes and ampersands as entities, even between quotes. */
  private static String quoted(String text) {
    return OptionsText.oneLine(text)
        .replace("\\", "\\\\")
        .replace("\"", "\\\"")
        .replace("&", "&amp;");
  }
}
