package faultline.cli;

import faultline.model.Option;
import faultline.model.Options;
import faultline.model.ValueType;
import faultline.options.OptionAnalysis;
import faultline.options.impact.ImpactGraph;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A program's options as a JSON document. */
final class OptionsJson {
  private OptionsJson() {}

  static Map<String, Object> of(OptionAnalysis analysis) {
    List<Options.Group> groups = analysis.options().groups();
    ImpactGraph graph = analysis.graph();
    Map<String, Object> document = new LinkedHashMap<>();
    document.put("options", analysis.options().options().stream().map(OptionsJson::of).toList());
    document.put("cutShort", analysis.cutShort());
    document.put("groups", groups.stream().map(Options.Group::names).toList());
    document.put("groupWeights", groups.stream().map(Options.Group::weight).toList());
    document.put(
        "nodes",
        IntStream.range(0, graph.nodes().size())
            .mapToObj(id -> of(id, graph.nodes().get(id)))
            .toList());
    document.put("edges", graph.edges().stream().map(OptionsJson::of).toList());
    return document;
  }

  static String label(ValueType type) {
    return switch (type) {
      case ValueType.None _ -> "none";
      case ValueType.Whole _ -> "integer";
      case ValueType.Real _ -> "float";
      case ValueType.Text _ -> "string";
      case ValueType.Choice _ -> "choice";
      case ValueType.InputFile _ -> "input-file";
      case ValueType.OutputFile _ -> "output-file";
    };
  }

  static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static Map<String, @Nullable Object> of(Option option) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("names", option.names());
    fields.put("argument", label(option.argument()));
    fields.put("type", label(option.type()));
    if (option.type() instanceof ValueType.Whole(List<Long> bounds)) {
      fields.put("bounds", bounds);
    } else if (option.type() instanceof ValueType.Choice(List<String> words)) {
      fields.put("words", words);
    }
    if (option.argument() != Option.Argument.NONE) {
      fields.put("values", option.valueCount());
      fields.put(
          "attachments", option.spellings().stream().map(it -> label(it.attachment())).toList());
    }
    fields.put("documented", option.documented());
    fields.put("onlyExits", option.onlyExits());
    fields.put("variables", option.variables());
    fields.putAll(FindingsJson.of(option.place()));
    return fields;
  }

  private static Map<String, @Nullable Object> of(int id, ImpactGraph.Node node) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("id", id);
    fields.put("kind", label(node.kind()));
    fields.put("label", node.label());
    fields.putAll(FindingsJson.of(node.place()));
    return fields;
  }

  private static Map<String, Object> of(ImpactGraph.Edge edge) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("from", edge.from());
    fields.put("to", edge.to());
    fields.put("kind", label(edge.kind()));
    return fields;
  }
}
