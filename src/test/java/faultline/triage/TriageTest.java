package faultline.triage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import faultline.confine.Sandbox;
import faultline.model.Arguments;
import faultline.model.Fault;
import faultline.model.Kind;
import faultline.model.Limits;
import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.store.Cache;
import faultline.testing.Programs;
import faultline.triage.Bugs.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TriageTest {
  private static final Sandbox SANDBOX =
      Sandbox.confined(List.of(), new Limits(Duration.ofSeconds(2), 200 << 20, 128, 64 << 20));
  private static final Map<Build, Triage> builds = new EnumMap<>(Build.class);

  @TempDir static Path folders;
  @TempDir Path folder;

  @BeforeAll
  static void build() throws IOException {
    for (Build build : Build.values()) {
      builds.put(build, triage(build.in(folders.resolve(build.name()))));
    }
  }

  @AfterAll
  static void close() {
    builds.values().forEach(Triage::close);
  }

  @TestFactory
  Stream<DynamicNode> namesTheKindAndLineOfEachBug() throws IOException {
    List<Bugs.Bug> bugs = Bugs.marked();
    return Stream.of(Build.values())
        .map(build ->
            dynamicContainer(
                build.name(),
                bugs.stream()
                    .filter(bug -> build != Build.GCC_PLAIN || bug.showsWithoutSanitizer())
                    .map(bug -> dynamicTest(bug.toString(), () -> assertFinds(build, bug)))));
  }

  private static void assertFinds(Build build, Bugs.Bug bug) {
    Fault fault = fault(build, bug.input());
    assertThat(
            List.of(
                fault.kind().label(),
                fault.cwe(),
                fault.place().file() + ":" + fault.place().line()))
        .as("%s %s%n%s", build, bug, fault.report())
        .containsExactly(
            bug.kind(), bug.cwe(), folders.resolve(build + "/bugs.c") + ":" + bug.line());
  }

  @ParameterizedTest
  @EnumSource
  void anErrorExitIsNoCrashWhateverItPrints(Build build) {
    assertThat(builds.get(build).confirm(input("e"))).isEmpty();
    assertThat(builds.get(build).confirm(input(""))).isEmpty();
  }

  @Test
  void passingTheMemoryLimitIsExhaustion() {
    assertThat(fault(Build.FAULTLINE, "B").kind()).isEqualTo(Kind.MEMORY_EXHAUSTION);
  }

  @Test
  void aLeakDoesNotMaskAnUninitialisedRead() {
    assertThat(fault(Build.CLANG_ASAN, "v").kind()).isEqualTo(Kind.MEMORY_LEAK);
    assertThat(fault(Build.FAULTLINE, "v").kind()).isEqualTo(Kind.UNINITIALISED_VALUE);
  }

  @Test
  void oneBugIsOneGroup() {
    assertThat(group("r")).as("either way into a recursion").isEqualTo(group("R"));
    assertThat(group("x8")).as("a near and a wild index").isEqualTo(group("x999999999999"));
    assertThat(group("h"))
        .as("another compiler and folder")
        .isEqualTo(fault(Build.GCC_ASAN, "h").group());
  }

  @Test
  void distinctBugsStayApart() {
    assertThat(Stream.of("h", "H", "m", "t", "n", "S").map(TriageTest::group))
        .doesNotHaveDuplicates();
  }

  @Test
  void minimisesInFreshProcesses() {
    TestCase large = input("k" + "abc".repeat(9) + "!" + "def".repeat(99));
    Triage triage = builds.get(Build.FAULTLINE);
    TestCase small =
        triage.minimise(large, triage.confirm(large).orElseThrow(), Duration.ofMinutes(5));
    assertThat(small).isEqualTo(input("k!"));
  }

  @Test
  void aWrongGuessLeavesTheOriginal() {
    TestCase large = input("k..!..");
    Triage triage = builds.get(Build.FAULTLINE);
    assertThat(triage.minimise(large, triage.confirm(large).orElseThrow(), _ -> true, 100))
        .isEqualTo(large);
  }

  @Test
  void readsCppFailures() throws IOException {
    String source =
        """
        #include <cstdio>
        #include <vector>
        struct Reader {
          int next(int c) const {
            if (c == 'b') return std::vector<char>(1L << 45).size();
            return std::vector<int>(2).at(c);
          }
        };
        int main() { return Reader().next(getchar()); }
        """;
    try (Triage triage = triage(Programs.build(folder, "reader.cpp", source))) {
      Fault thrown = triage.confirm(input("x")).orElseThrow();
      assertThat(
              List.of(
                  thrown.kind(), thrown.detail(), thrown.place().function(), thrown.place().line()))
          .containsExactly(Kind.UNCAUGHT_EXCEPTION, "std::out_of_range", "Reader::next", 6);
      assertThat(triage.confirm(input("b")).map(Fault::kind)).contains(Kind.MEMORY_EXHAUSTION);
    }
  }

  @Test
  void findsTheLibrariesOfAForeignExecutable() throws IOException {
    Programs.write(folder, "lib/poke.c", "void poke(int *p) { *p = 1; }");
    Programs.write(folder, "bin/main.c", "void poke(int *); int main(void) { poke(0); }");
    Programs.shell(
        folder,
        """
        /usr/bin/gcc -g -shared -fPIC lib/poke.c -o lib/libpoke.so
        /usr/bin/gcc -g bin/main.c -Llib -lpoke '-Wl,-rpath,$ORIGIN/../lib' -o bin/main
        """);
    try (Triage triage = triage(folder.resolve("bin/main"))) {
      assertThat(triage.confirm(input("")).orElseThrow().place().function()).isEqualTo("poke");
      Files.delete(folder.resolve("lib/libpoke.so"));
      assertThatThrownBy(() -> triage.confirm(input("")))
          .isInstanceOf(UserError.class)
          .hasMessageContainingAll("libpoke.so", "LD_LIBRARY_PATH");
    }
  }

  @Test
  void groupsTheCrashesOfAStrippedExecutable() throws IOException {
    Path program = Build.GCC_PLAIN.in(folder);
    Programs.shell(folder, "strip bugs");
    try (Triage triage = triage(program)) {
      List<String> groups = new ArrayList<>();
      for (String text : List.of("n", "n again", "S")) {
        groups.add(triage.confirm(input(text)).orElseThrow().group());
      }
      assertThat(groups.get(0)).isEqualTo(groups.get(1)).isNotEqualTo(groups.get(2));
    }
  }

  private static Triage triage(Path program) throws IOException {
    return Triage.of(program, SANDBOX, Cache.ofUser());
  }

  private static String group(String text) {
    return fault(Build.FAULTLINE, text).group();
  }

  private static Fault fault(Build build, String text) {
    return builds
        .get(build)
        .confirm(input(text))
        .orElseThrow(() -> new AssertionError(build + " shows nothing on " + text));
  }

  private static TestCase input(String text) {
    return new TestCase(Arguments.of(), text.getBytes(UTF_8));
  }
}
