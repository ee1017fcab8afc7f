package faultline.experiment.fuzzers;

import faultline.confine.Sandbox;
import faultline.experiment.fuzzers.Contender.Layout;
import faultline.experiment.fuzzers.Contender.Recipe;
import faultline.store.Instance;
import faultline.store.Timeline;
import faultline.store.TomlTable;
import faultline.toolchain.Program;
import faultline.toolchain.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * The afl-fuzz on PATH, with the dictionary that its compiler collects.
 *
 * <p>It gets no {@code -s}: with a fixed seed it stops going by how long runs take, and times out
 * any that passes 20 ms, which would be a handicap.
 */
record AflPlusPlus(String name, boolean cmplog, boolean asan, List<String> flags)
    implements Contender {
  private static final String FUZZ = "afl-fuzz";
  private static final String TOKENS = "afl.dict";

  static AflPlusPlus read(String name, TomlTable table, Surroundings around) {
    around.program(table, FUZZ, "Run: sudo apt-get install afl++");
    return new AflPlusPlus(
        name, table.flag("cmplog", true), table.flag("asan", false), Bench.aflFlags(table, around));
  }

  @Override
  public List<Toolchain> toolchains() {
    Map<String, String> own = new HashMap<>();
    own.put("AFL_LLVM_DICT2FILE", Toolchain.TREE + "/" + TOKENS);
    if (asan) {
      own.put("AFL_USE_ASAN", "1");
    }
    Toolchain main = toolchain(asan ? "AFL++ with ASan" : "AFL++", own);
    return cmplog
        ? List.of(main, toolchain("AFL++'s CmpLog", Map.of("AFL_LLVM_CMPLOG", "1")))
        : List.of(main);
  }

  private static Toolchain toolchain(String name, Map<String, String> own) {
    Map<String, String> variables = new HashMap<>(own);
    variables.putAll(Map.of("CC", "afl-clang-fast", "CXX", "afl-clang-fast++", "AFL_QUIET", "1"));
    return Toolchain.of(name, "", variables);
  }

  /** Its help starts with that, and ends with a failure. */
  @Override
  public String version() throws IOException {
    String script = "afl-fuzz -h 2>&1 | grep -o -m1 'afl-fuzz++[0-9.a-z]*'";
    return Tools.run(Path.of("sh"), List.of("-c", script)).strip().replace(FUZZ + "++", "AFL++ ");
  }

  @Override
  public Recipe recipe(Bench bench) throws IOException {
    Path fuzzer = Program.resolve(Path.of(FUZZ));
    List<String> words = new ArrayList<>(List.of(fuzzer.toString()));
    words.addAll(bench.fill(List.of("-i {seeds} -o {out} -V {seconds} -x{dictionary}".split(" "))));
    Path tokens = bench.trees().getFirst().resolve(TOKENS);
    if (tokens.toFile().length() > 0) {
      words.addAll(List.of("-x", tokens.toString()));
    }
    if (cmplog) {
      words.addAll(List.of("-c", bench.program(1).toString()));
    }
    words.addAll(bench.fill(flags));
    words.addAll(bench.command());
    Map<String, String> environment = new HashMap<>(Map.of("AFL_TMPDIR", Sandbox.SCRATCH));
    // It would ask for changes to the system's settings, and choose a core of its own.
    Stream.of("SKIP_CPUFREQ", "I_DONT_CARE_ABOUT_MISSING_CRASHES", "NO_AFFINITY", "NO_UI")
        .forEach(it -> environment.put("AFL_" + it, "1"));
    return new Recipe(
        words,
        environment,
        Stream.concat(Stream.of(fuzzer), Bench.pathsIn(flags).stream()).toList(),
        true);
  }

  @Override
  public OptionalLong executions(Path out, Path log) throws IOException {
    return executionsIn(out);
  }

  static OptionalLong executionsIn(Path out) throws IOException {
    return Timeline.ofStatistics(out.resolve(Instance.DEFAULT)).count("execs_done");
  }

  @Override
  public Layout layout() {
    return Layout.AFL;
  }
}
