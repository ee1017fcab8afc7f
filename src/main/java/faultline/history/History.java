package faultline.history;

import static java.util.stream.Collectors.joining;

import faultline.model.Oddities;
import faultline.model.UserError;
import faultline.store.Gzip;
import faultline.store.JsonFiles;
import faultline.store.Trees;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Adds up CVE records. Each weighs 1, which its CWEs share. */
public final class History {

  /** How many records a document of the NVD's held, and how many it says that there are. */
  record Page(int records, long total) {}

  private final @Nullable String product;
  private final Set<String> counted = new HashSet<>();
  private final SortedMap<Integer, Double> weights = new TreeMap<>();
  private final Oddities oddities = new Oddities();

  /** With a {@code product}, only the records that name it count. */
  public History(@Nullable String product) {
    this.product = product == null ? null : product.toLowerCase(Locale.ROOT);
  }

  /** JSON of either format, perhaps gzipped; a folder of that; or a {@link MixFile}. */
  public History read(Path path) throws IOException {
    if (!Files.exists(path)) {
      throw new UserError("there is no history %s. Check the path.".formatted(path));
    } else if (Files.isDirectory(path)) {
      for (Path file : Trees.list(path.toRealPath())) {
        if (Files.isRegularFile(file)
            && file.toString().matches("(?is).*\\.json(\\.gz)?")
            && !readJson(file)) {
          oddities.add("JSON files without a CVE record, left out", file.toString());
        }
      }
    } else if (path.toString().toLowerCase(Locale.ROOT).endsWith(".toml")) {
      MixFile.read(path).weights().forEach((cwe, it) -> weights.merge(cwe, it, Double::sum));
    } else if (!readJson(path)) {
      throw refusal(path, "it holds no CVE record");
    }
    return this;
  }

  /** Whether it had a record. */
  private boolean readJson(Path file) throws IOException {
    try (InputStream in = JsonFiles.stream(file)) {
      Page page = read(Gzip.unpacked(in));
      if (page.total > page.records) {
        oddities.add("Files that hold only one page of a longer answer", file.toString());
      }
      return page.records > 0;
    } catch (JacksonException e) {
      throw refusal(file, JsonFiles.complaint(e));
    } catch (ZipException | EOFException _) {
      throw refusal(file, "its compression is damaged");
    }
  }

  private static UserError refusal(Path file, String cause) {
    return new UserError(
        "cannot read %s: %s. Give NVD 2.0 or CVE JSON 5 records, or a mix in a .toml file."
            .formatted(file, cause));
  }

  Page read(InputStream in) {
    List<CveRecord> records = new ArrayList<>();
    long total = -1;
    try (JsonParser parser = JsonFiles.open(in)) {
      while (parser.nextToken() != null) {
        total = Math.max(total, readValue(parser, records));
      }
    }
    records.forEach(this::add);
    return new Page(records.size(), total);
  }

  /** A record, a list of them or an answer of the NVD's, whose total it returns; else -1. */
  private static long readValue(JsonParser parser, List<CveRecord> records) {
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      JsonFiles.eachElement(parser, () -> readValue(parser, records));
      return -1;
    }
    ObjectNode fields = JsonNodeFactory.instance.objectNode();
    JsonFiles.eachField(
        parser,
        name -> {
          if (name.equals("vulnerabilities")) {
            readValue(parser, records);
          } else {
            fields.set(name, JsonFiles.value(parser));
          }
        });
    JsonNode cve = fields.has("cve") ? fields.path("cve") : fields;
    if (fields.has("cveMetadata")) {
      records.add(CveRecord.ofJson5(fields.path("cveMetadata"), fields.path("containers")));
    } else if (JsonFiles.text(cve.path("id")).startsWith("CVE-")) {
      records.add(CveRecord.ofNvd(cve));
    }
    return fields.path("totalResults").asLong(-1);
  }

  private void add(CveRecord record) {
    if (record.rejected()) {
      oddities.add("Rejected records, left out", record.id());
    } else if (product != null && !record.products().contains(product)) {
      oddities.add("Records that do not name the product, left out", record.id());
    } else if (record.cwes().isEmpty()) {
      oddities.add("Records without a CWE, left out", record.id());
    } else if (!counted.add(record.id())) {
      oddities.add("Repeated records, counted once", record.id());
    } else {
      record.cwes().forEach(cwe -> weights.merge(cwe, 1.0 / record.cwes().size(), Double::sum));
    }
  }

  /** Refuses an empty one. */
  public Mix mix() {
    if (weights.isEmpty()) {
      String causes = oddities().stream().map(it -> it.sentence() + " ").collect(joining());
      throw new UserError(
          "the history has no record with a CWE. %sName other records.".formatted(causes));
    }
    return new Mix(weights);
  }

  /** How many are in the mix; none for one that was typed. */
  public int records() {
    return counted.size();
  }

  public List<Oddities.Oddity> oddities() {
    return oddities.list();
  }
}
