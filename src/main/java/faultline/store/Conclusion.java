package faultline.store;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import faultline.model.Finding;
import faultline.model.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * A campaign's findings as they were last worked out: {@code findings.json}, which docs/fuzzing.md
 * describes. It holds all that a report shows of them, so it outlives the program and its source.
 *
 * @param folder where the file was when it was written, as the replay commands have it
 * @param program the id of the build that showed them
 * @param explained whether causes were looked for
 * @param examined the saved inputs that were looked at; with any other on a shelf, it is outdated
 * @param source the lines around each place that the findings name, by file and number
 */
public record Conclusion(
    int format,
    String folder,
    String program,
    String sourceRoot,
    boolean explained,
    List<Path> examined,
    List<Finding> findings,
    Map<String, SortedMap<Integer, String>> source) {
  public static final int FORMAT = 1;

  private static final String NAME = "findings.json";

  public Conclusion {
    examined = List.copyOf(examined);
    findings = List.copyOf(findings);
    source = Map.copyOf(source);
  }

  /** Empty if there is none, or it is damaged: the saved inputs can give it again. */
  public static Optional<Conclusion> in(CampaignFolder folder) throws IOException {
    Path file = folder.instance().resolve(NAME);
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    try {
      JsonMapper json = mapper(folder.instance());
      JsonNode document = json.readTree(Files.readAllBytes(file));
      if (document.path("format").asInt(0) > FORMAT) {
        throw new UserError(
            "%s has format %s, and this faultline reads format %d. Use a newer faultline."
                .formatted(file, document.get("format"), FORMAT));
      }
      return Optional.ofNullable(json.treeToValue(document, Conclusion.class));
    } catch (JacksonException _) {
      return Optional.empty();
    }
  }

  public void writeIn(CampaignFolder campaign) throws IOException {
    JsonMapper json = mapper(campaign.instance());
    campaign.write(NAME, json.writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n");
  }

  /** Whether no faulty input has been saved since. */
  public boolean covers(CampaignFolder campaign) throws IOException {
    return campaign.faulty().stream().map(SavedInput::file).allMatch(examined::contains);
  }

  public Conclusion with(String otherFolder, List<Finding> others) {
    return new Conclusion(
        format, otherFolder, program, sourceRoot, explained, examined, others, source);
  }

  /** Paths are written from {@code base}, so that the folder can move. */
  private static JsonMapper mapper(Path base) {
    SimpleModule paths = new SimpleModule();
    paths.addSerializer(
        Path.class,
        new ValueSerializer<>() {
          @Override
          public void serialize(Path path, JsonGenerator out, SerializationContext context) {
            out.writeString(base.relativize(path).toString());
          }
        });
    paths.addDeserializer(
        Path.class,
        new ValueDeserializer<>() {
          @Override
          public Path deserialize(JsonParser in, DeserializationContext context) {
            // A report holds these files, and is passed on.
            Path path = base.resolve(in.getString()).normalize();
            return path.startsWith(base) && !Files.isSymbolicLink(path)
                ? path
                : context.reportInputMismatch(Path.class, "outside the campaign");
          }
        });
    return JsonMapper.builder()
        .addModule(paths)
        .changeDefaultVisibility(it -> it.withIsGetterVisibility(Visibility.NONE))
        .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
        .build();
  }
}
