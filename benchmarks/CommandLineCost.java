import faultline.confine.Sandbox;
import faultline.exec.Executor;
import faultline.exec.Target;
import faultline.instrument.Variant;
import faultline.instrument.Variants;
import faultline.model.Arguments;
import faultline.model.Limits;
import faultline.model.TestCase;
import faultline.store.Cache;
import faultline.toolchain.Program;

/**
 * Times a run with and without a change of command line, which here adds or drops one option.
 *
 * <pre>java -cp faultline.jar CommandLineCost.java INPUT OPTION PROGRAM ARGS...</pre>
 */
void main(String[] words) throws IOException {
  byte[] bytes = Files.readAllBytes(Path.of(words[0]));
  List<String> usual = List.of(words).subList(3, words.length);
  List<String> longer = Stream.concat(Stream.of(words[1]), usual.stream()).toList();
  TestCase first = new TestCase(new Arguments(usual), bytes);
  TestCase second = new TestCase(new Arguments(longer), bytes);
  Variants variants = new Variants(Program.open(Path.of(words[2])), Cache.ofUser());
  Target target = new Target(variants, Sandbox.confined(List.of(), Limits.DEFAULT), first.arguments());
  Duration limit = Duration.ofSeconds(10);

  time("same command line", target.fast(limit, IO::println), first, first);
  time("changed, snapshot at main", target.fromMain(Variant.FAST, limit), first, second);
  time("changed, new snapshot", target.fast(limit, IO::println), first, second);
  time("checked: same command line", target.checked(limit), first, first);
  time("checked: changed, snapshot at main", target.fromMain(Variant.CHECKED, limit), first, second);
  time("checked: changed, new snapshot", target.checked(limit), first, second);
}

void time(String what, Executor executor, TestCase even, TestCase odd) throws IOException {
  long[] nanos = new long[61];
  try (executor) {
    for (int i = 0; i < nanos.length; i++) {
      long start = System.nanoTime();
      executor.run(i % 2 == 0 ? even : odd, Integer.MAX_VALUE, Executor.Tracing.IF_NEW);
      nanos[i] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    IO.println("%-36s %8.3f ms".formatted(what, nanos[nanos.length / 2] / 1e6));
  }
}
