package faultline.report;

import faultline.model.Cause;
import faultline.model.Explanation;
import faultline.model.Fault;
import faultline.model.Finding;
import faultline.model.Kind;
import faultline.model.Place;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Findings in SARIF 2.1.0, as docs/ci.md describes. */
public final class Sarif {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
  private static final String ROOT = "SRCROOT";
  private static final int MOST_CAUSES = 5;
  private static final int MOST_FRAMES = 50;

  private final Path root;
  private final Path program;

  private Sarif(Path root, Path program) {
    this.root = root;
    this.program = program;
  }

  /**
   * Files are named from the top of the repository that holds {@code sourceRoot}, or else from it.
   */
  public static String of(List<Finding> findings, Path sourceRoot, Path program) {
    Path top =
        Stream.iterate(sourceRoot, Objects::nonNull, Path::getParent)
            .filter(folder -> Files.exists(folder.resolve(".git")))
            .findFirst()
            .orElse(sourceRoot);
    return new Sarif(top, program).log(findings).toPrettyString() + "\n";
  }

  private ObjectNode log(List<Finding> findings) {
    ObjectNode log = JsonMapper.shared().createObjectNode();
    ObjectNode run =
        log.put("$schema", SCHEMA).put("version", "2.1.0").putArray("runs").addObject();
    ObjectNode driver = run.putObject("tool").putObject("driver").put("name", "faultline");
    String version = Sarif.class.getPackage().getImplementationVersion();
    if (version != null) {
      driver.put("semanticVersion", version);
    }
    List<Kind> kinds = findings.stream().map(it -> it.fault().kind()).distinct().sorted().toList();
    ArrayNode rules = driver.putArray("rules");
    kinds.forEach(kind -> rule(rules.addObject(), kind, findings));
    run.putObject("originalUriBaseIds").putObject(ROOT).put("uri", rootUri());
    ArrayNode results = run.putArray("results");
    findings.forEach(it -> result(results.addObject(), it, kinds.indexOf(it.fault().kind())));
    return log;
  }

  private static void rule(ObjectNode rule, Kind kind, List<Finding> findings) {
    rule.put("id", kind.label());
    say(rule, "shortDescription", Words.title(kind));
    say(rule, "fullDescription", Words.title(kind) + ", shown by an input in a fresh process.");
    say(rule, "help", "`faultline replay` shows it again with the input that the result names.");
    rule.putObject("defaultConfiguration").put("level", level(kind));
    ArrayNode tags = rule.putObject("properties").put("precision", "very-high").putArray("tags");
    findings.stream()
        .map(Finding::fault)
        .filter(fault -> fault.kind() == kind)
        .map(fault -> "external/cwe/cwe-" + fault.cwe())
        .distinct()
        .forEach(tags.add("security")::add);
  }

  private static String level(Kind kind) {
    return kind.category() == Kind.Category.CRASH ? "error" : "warning";
  }

  private void result(ObjectNode result, Finding finding, int rule) {
    Fault fault = finding.fault();
    List<Cause> causes = finding.causes().stream().limit(MOST_CAUSES).toList();
    result
        .put("ruleId", fault.kind().label())
        .put("ruleIndex", rule)
        .put("level", level(fault.kind()));
    say(result, "message", message(finding, causes));
    locate(result.putArray("locations").addObject(), fault.place(), "");
    result.putObject("partialFingerprints").put("faultlineId/v1", finding.id());

    ArrayNode related = result.putArray("relatedLocations");
    for (Cause cause : causes) {
      locate(related.addObject().put("id", related.size()), cause.place(), blame(cause));
    }
    finding.members().stream()
        .skip(1)
        .map(Finding::fault)
        .forEach(it ->
            locate(
                related.addObject().put("id", related.size()),
                it.place(),
                "Also shows as: " + Words.title(it)));

    causes.stream()
        .filter(cause -> !cause.path().places().isEmpty())
        .forEach(cause -> dataFlow(result, cause, fault));
    List<Place> stack = fault.stack().stream().limit(MOST_FRAMES).toList();
    if (!stack.isEmpty()) {
      flow(
          result,
          "The calls that lead to the fault",
          stack.reversed(),
          place -> "In " + Objects.toString(place.function(), "unnamed code"));
      ArrayNode frames = result.putArray("stacks").addObject().putArray("frames");
      stack.forEach(place -> locate(frames.addObject().putObject("location"), place, ""));
    }
    ObjectNode attachment = result.putArray("attachments").addObject();
    say(attachment, "description", "The input");
    artifact(attachment, finding.input());
    result.putObject("properties").put("cwe", fault.cwe()).put("replay", finding.replay());
  }

  private static String message(Finding finding, List<Cause> causes) {
    Explanation explanation = finding.explanation();
    String what = explanation != null ? explanation.violation() : finding.fault().detail();
    List<String> sentences = new ArrayList<>();
    sentences.add(plain(Words.title(finding.fault()) + (what.isEmpty() ? "." : ": " + what + ".")));
    causes.stream()
        .limit(1)
        .map(it ->
            "See [%s](1). %s"
                .formatted(
                    it.place().brief().replaceAll("[\\[\\]\\\\]", "\\\\$0"), plain(blame(it))))
        .forEach(sentences::add);
    return String.join(" ", sentences);
  }

  private static String blame(Cause cause) {
    return "Likely cause"
        + (cause.condition().isEmpty() ? "" : ": it crashes when " + cause.condition())
        + (cause.guard() == null ? "" : "; " + cause.guard().describe())
        + ".";
  }

  private void dataFlow(ObjectNode result, Cause cause, Fault fault) {
    List<Place> places = cause.path().places();
    List<Cause.Bytes> input = cause.path().input();
    flow(
        result,
        "Through " + cause.place().brief() + " to the fault",
        places,
        place -> {
          List<String> parts = new ArrayList<>();
          if (place.equals(places.getFirst()) && !input.isEmpty()) {
            parts.add("From input " + Words.bytes(input) + ".");
          }
          if (place.sameLine(cause.place())) {
            parts.add(blame(cause));
          }
          if (place.sameLine(fault.place())) {
            parts.add(Words.title(fault.kind()) + ".");
          }
          return parts.isEmpty() ? "The value passes here." : String.join(" ", parts);
        });
  }

  private void flow(
      ObjectNode result, String title, List<Place> places, Function<Place, String> step) {
    ObjectNode flow = result.withArray("codeFlows").addObject();
    say(flow, "message", plain(title));
    ArrayNode steps = flow.putArray("threadFlows").addObject().putArray("locations");
    places.forEach(
        place -> locate(steps.addObject().putObject("location"), place, step.apply(place)));
  }

  /** Viewers refuse a location without a file, so the program stands in for an unknown one. */
  private void locate(ObjectNode location, Place place, String message) {
    ObjectNode physical = location.putObject("physicalLocation");
    artifact(physical, place.file() == null ? program : Path.of(place.file()));
    Integer line = place.line();
    if (place.file() != null && line != null && line > 0) {
      physical.putObject("region").put("startLine", line);
    }
    if (place.function() != null) {
      location
          .putArray("logicalLocations")
          .addObject()
          .put("name", place.function())
          .put("kind", "function");
    }
    if (!message.isEmpty()) {
      say(location, "message", plain(message));
    }
  }

  private void artifact(ObjectNode parent, Path file) {
    String uri = file.toAbsolutePath().normalize().toUri().toASCIIString();
    ObjectNode artifact = parent.putObject("artifactLocation");
    if (uri.startsWith(rootUri())) {
      // Left as it is, a colon would make a scheme of what stands before it.
      artifact
          .put("uri", uri.substring(rootUri().length()).replace(":", "%3A"))
          .put("uriBaseId", ROOT);
    } else {
      artifact.put("uri", uri);
    }
  }

  private String rootUri() {
    return root.toUri().toASCIIString().replaceFirst("/?$", "/");
  }

  /** In a message, braces mark a placeholder unless they are doubled. */
  private static void say(ObjectNode parent, String field, String text) {
    parent.putObject(field).put("text", text.replaceAll("[{}]", "$0$0"));
  }

  /** C such as {@code table[i](x)} would read as a link. */
  private static String plain(String text) {
    return text.replace("](", "] (");
  }
}
