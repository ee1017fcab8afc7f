package faultline.report.comparison;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import faultline.results.Cells;
import faultline.store.AtomicFiles;
import faultline.verdict.Phrases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows that are handed out both as a CSV file and as a JSON array of objects. */
final class Table {
  private final String name;
  private final List<String> columns;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  /** The columns' names have spaces between them. */
  Table(String name, String columns) {
    this.name = name;
    this.columns = List.of(columns.split(" "));
  }

  String name() {
    return name;
  }

  /** An empty optional is an empty cell. */
  void add(@Nullable Object... cells) {
    List<@Nullable Object> row = new ArrayList<>(cells.length);
    for (Object cell : cells) {
      row.add(
          switch (cell) {
            case OptionalDouble value -> value.isPresent() ? value.getAsDouble() : null;
            case OptionalInt value -> value.isPresent() ? value.getAsInt() : null;
            case Optional<?> value -> value.orElse(null);
            case Enum<?> constant -> Phrases.label(constant);
            case null, default -> cell;
          });
    }
    rows.add(row);
  }

  List<Map<String, @Nullable Object>> objects() {
    List<Map<String, @Nullable Object>> objects = new ArrayList<>();
    for (List<@Nullable Object> row : rows) {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      for (int i = 0; i < columns.size(); i++) {
        object.put(columns.get(i), row.get(i));
      }
      objects.add(object);
    }
    return objects;
  }

  /** With no rows there is no file, not even one from an earlier run. */
  void write(Path file) throws IOException {
    if (rows.isEmpty()) {
      Files.deleteIfExists(file);
      return;
    }
    write(
        file,
        columns,
        csv -> rows.forEach(row -> csv.writeRecord(row.stream().map(Table::text).toList())));
  }

  static void write(Path file, List<String> columns, Consumer<CsvWriter> rows) throws IOException {
    AtomicFiles.produce(
        file,
        draft -> {
          try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(draft)) {
            csv.writeRecord(columns);
            rows.accept(csv);
          }
        });
  }

  static String text(@Nullable Object cell) {
    return switch (cell) {
      case null -> "";
      case String words -> Cells.text(words);
      case Double number -> Cells.number(number);
      default -> cell.toString();
    };
  }
}
