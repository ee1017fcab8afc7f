package faultline.results;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import faultline.model.UserError;
import faultline.results.Header.Column;
import faultline.store.Gzip;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Reads measurements from a CSV file, which may be gzipped, one row at a time. */
public final class ResultsFile {
  private static final int BUFFER_BYTES = 1 << 16;

  /** September 2001, in seconds. No trial is that long. */
  private static final double LEAST_DATE = 1e9;

  private final Header header;
  private final Map<Column, Integer> positions;
  private final Numbers numbers;
  private final String valueName;
  private final Map<String, String> names = new HashMap<>();
  private final Map<String, Metric.Builder> metrics = new LinkedHashMap<>();
  private final Map<String, Target> targets = new LinkedHashMap<>();
  private final Set<String> fuzzers = new LinkedHashSet<>();
  private final Metric.Builder bugs = Metric.named(Metric.BUGS);
  private boolean anyBug;
  private long gaps;
  private long firstGap;

  private ResultsFile(Header header) {
    this.header = header;
    positions = header.positions();
    valueName = header.metric();
    numbers = new Numbers(header.separator());
  }

  /**
   * Reads the whole file, or refuses it with the line and the cause.
   *
   * @param carryForward whether every trial ran to the end, though its rows may stop before
   */
  public static Results.Builder read(Path file, boolean carryForward) throws IOException {
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw new UserError("%s is not a file. Name a CSV file of results.".formatted(file));
    }
    try (InputStream raw = new BufferedInputStream(Files.newInputStream(file));
        InputStream bytes = Gzip.unpacked(raw)) {
      ResultsFile reader = new ResultsFile(Header.in(peek(bytes, BUFFER_BYTES)));
      try (CsvReader<CsvRecord> rows = Header.reader(reader.header.separator(), bytes)) {
        rows.forEach(reader::take);
      }
      return reader.results(String.valueOf(file.getFileName()), carryForward);
    } catch (UserError e) {
      throw new UserError(file + ": " + e.getMessage());
    } catch (CsvParseException | UncheckedIOException | EOFException | ZipException e) {
      throw new UserError(
          "%s is damaged or cut short (%s). Save or fetch it again."
              .formatted(file, Objects.requireNonNullElse(e.getCause(), e).getMessage()));
    }
  }

  private static byte[] peek(InputStream bytes, int count) throws IOException {
    bytes.mark(count);
    byte[] start = bytes.readNBytes(count);
    bytes.reset();
    return start;
  }

  private void take(CsvRecord row) {
    long line = row.getStartingLineNumber();
    if (line <= header.line() || isBlank(row, 0) || repeatsHeader(row)) {
      return;
    }
    if (!isBlank(row, header.names().size())) {
      throw new UserError(
          "line %d has more cells than there are columns. Put quotes around a cell that holds \"%c\"."
              .formatted(line, header.separator()));
    }
    Trial trial =
        new Trial(name(row, Column.FUZZER), name(row, Column.TARGET), name(row, Column.TRIAL));
    fuzzers.add(trial.fuzzer());
    targets.computeIfAbsent(
        trial.target(),
        it ->
            new Target(
                it,
                label(row, Column.PROGRAM),
                label(row, Column.VERSION),
                label(row, Column.SEEDS)));
    OptionalDouble time = number(row, Column.TIME);
    OptionalDouble value = number(row, Column.VALUE);
    if (time.isEmpty() || value.isEmpty()) {
      firstGap = gaps++ == 0 ? line : firstGap;
      return;
    }
    if (time.getAsDouble() < 0 || time.getAsDouble() >= LEAST_DATE) {
      throw new UserError(
          "line %d has %s. Count seconds from each trial's start."
              .formatted(
                  line, time.getAsDouble() < 0 ? "a negative time" : "a Unix date for its time"));
    }
    metrics
        .computeIfAbsent(
            positions.containsKey(Column.METRIC) ? name(row, Column.METRIC) : valueName,
            Metric::named)
        .add(trial, time.getAsDouble(), value.getAsDouble());
    number(row, Column.BUGS)
        .ifPresent(count -> {
          bugs.add(trial, time.getAsDouble(), count);
          anyBug |= count > 0;
        });
  }

  private Results.Builder results(String title, boolean carryForward) {
    numbers.requireOneReading();
    if (metrics.isEmpty()) {
      throw new UserError("no row has a time and a value. Add one for each measurement.");
    }
    if (anyBug) {
      metrics.putIfAbsent(Metric.BUGS, bugs);
    }
    Results.Builder results = Results.titled(title);
    fuzzers.forEach(results::fuzzer);
    targets.values().forEach(results::add);
    for (Metric.Builder metric : metrics.values()) {
      results.add(carryForward ? metric.build().carriedForward() : metric.build());
    }
    if (gaps > 0) {
      results.note(
          "Rows without a time or a value are left out: %,d, the first on line %d."
              .formatted(gaps, firstGap));
    }
    requireOneSpelling(fuzzers);
    requireOneSpelling(targets.keySet());
    return results;
  }

  /** Splitting one fuzzer's trials in two would go unnoticed, and so would merging two fuzzers. */
  private static void requireOneSpelling(Set<String> names) {
    Map<String, String> seen = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : names) {
      String earlier = seen.put(Normalizer.normalize(name, Normalizer.Form.NFKC), name);
      if (earlier != null) {
        throw new UserError(
            "\"%s\" and \"%s\" differ only in letter case or Unicode form. Spell them alike, or rename one."
                .formatted(earlier, name));
      }
    }
  }

  private static boolean isBlank(CsvRecord row, int from) {
    int cell = from;
    while (cell < row.getFieldCount() && row.getField(cell).isBlank()) {
      cell++;
    }
    return cell >= row.getFieldCount();
  }

  /** As where several files were joined. */
  private boolean repeatsHeader(CsvRecord row) {
    return cell(row, Column.TIME).equalsIgnoreCase(Column.TIME.name())
        && Header.namesIn(row).equals(header.names());
  }

  private OptionalDouble number(CsvRecord row, Column column) {
    return positions.containsKey(column)
        ? numbers.read(cell(row, column), column.label(), row.getStartingLineNumber())
        : OptionalDouble.empty();
  }

  private String name(CsvRecord row, Column column) {
    String name = label(row, column);
    if (name == null) {
      throw new UserError(
          "line %d names no %s. Fill that in, or remove the line."
              .formatted(row.getStartingLineNumber(), column.label()));
    }
    return name;
  }

  private @Nullable String label(CsvRecord row, Column column) {
    String name = names.computeIfAbsent(cell(row, column), Cells::name);
    if (name.contains("\uFFFD")) {
      throw new UserError(
          "line %d is not in UTF-8. Save the file as \"CSV UTF-8\"."
              .formatted(row.getStartingLineNumber()));
    }
    return name.isEmpty() ? null : name;
  }

  private String cell(CsvRecord row, Column column) {
    Integer position = positions.get(column);
    return position == null || position >= row.getFieldCount() ? "" : row.getField(position);
  }
}
