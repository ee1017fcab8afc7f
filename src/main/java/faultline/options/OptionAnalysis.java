package faultline.options;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import faultline.model.Option;
import faultline.model.Options;
import faultline.model.ValueType;
import faultline.options.code.Cell;
import faultline.options.code.DeadEnds;
import faultline.options.code.Mentions;
import faultline.options.impact.Impact;
import faultline.options.impact.ImpactGraph;
import faultline.options.impact.Uses;
import faultline.options.impact.ValueUses;
import faultline.options.machine.Run;
import faultline.options.parser.Extraction;
import faultline.options.parser.Parsed;
import faultline.options.parser.Setting;
import faultline.program.Code;
import faultline.store.Cache;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.json.JsonMapper;

/**
 * All that is known of a program's options from its code, after OSmart (CCS 2024). The program is
 * not run.
 *
 * @param cutShort whether the search ran out of steps, so that there may be more options
 */
public record OptionAnalysis(Options options, ImpactGraph graph, boolean cutShort) {
  /** Part of the name in the cache. Raise it when the analysis or these records change. */
  private static final String VERSION = "6";

  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
  private interface Tagged {}

  /** Analyses the program, unless the result is in the cache. */
  public static OptionAnalysis of(Program program, Cache cache) throws IOException {
    JsonMapper json = JsonMapper.builder().addMixIn(ValueType.class, Tagged.class).build();
    String manual = ManualPages.of(program);
    // A program may go by its name, as bunzip2 does.
    String key = Cache.key(VERSION, program.id(), program.executable().soname(), manual);
    Path file =
        cache.file(
            "options/" + key + ".json",
            draft ->
                Files.write(draft, json.writeValueAsBytes(analyse(new Code(program), manual))));
    return json.readValue(Files.readAllBytes(file), OptionAnalysis.class);
  }

  private static OptionAnalysis analyse(Code code, String manual) {
    DeadEnds deadEnds = new DeadEnds(code);
    Extraction extraction = Extraction.of(code, deadEnds);
    Mentions mentions = new Mentions(extraction.help() + "\n" + manual);
    Uses uses = new Uses(code, deadEnds);
    Map<Option, Set<Cell>> variables = new LinkedHashMap<>();
    for (Parsed parsed : extraction.options()) {
      Set<Cell> cells = variablesOf(parsed, uses);
      Option option =
          new Option(
              parsed.spellings(),
              parsed.argument(),
              parsed.valueCount(),
              parsed.argument() == Option.Argument.NONE
                  ? new ValueType.None()
                  : parsed.clues().type(),
              parsed.listed()
                  || parsed.spellings().stream().anyMatch(it -> mentions.include(it.name())),
              parsed.onlyExits(),
              parsed.at().place(),
              cells.stream().map(Cell::name).distinct().toList());
      variables.put(option, cells);
    }
    // A number from the command line is not known, and what is not known is recorded as zero.
    Set<Cell> mayBeZero =
        extraction.options().stream()
            .flatMap(parsed -> parsed.settings().stream())
            .filter(setting -> setting.write().value() == 0)
            .map(Setting::cell)
            .collect(Collectors.toSet());
    Impact impact = new Impact(uses, variables, mayBeZero);
    return new OptionAnalysis(
        new Options(List.copyOf(variables.keySet()), impact.groups()),
        impact.graph(),
        extraction.cutShort());
  }

  /** On the way, adds what becomes of them to the clues to the value's type. */
  private static Set<Cell> variablesOf(Parsed parsed, Uses uses) {
    Set<Cell> cells = new LinkedHashSet<>();
    boolean converted = parsed.clues().isNumber();
    for (Setting setting : parsed.settings()) {
      boolean text = setting.write().holding() == Run.Holding.TEXT;
      if (cells.add(setting.cell()) && setting.holdsValue() && !(text && converted)) {
        ValueUses.follow(uses, setting.cell(), text, parsed.clues());
      }
    }
    return cells;
  }
}
