package faultline.trace;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import faultline.confine.Sandbox;
import faultline.exec.Executor;
import faultline.exec.Plan;
import faultline.exec.Target;
import faultline.exec.TracedExecutor;
import faultline.instrument.Variants;
import faultline.model.Arguments;
import faultline.model.Kind;
import faultline.model.Limits;
import faultline.model.TestCase;
import faultline.program.Code;
import faultline.store.Cache;
import faultline.testing.Programs;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.BeforeContainer;

/** The recording lies in the memory of a faulty program, which may overwrite any of it. */
class DamagedRecordingTest {
  private static final String SOURCE =
      """
      #include <setjmp.h>
      #include <stdio.h>
      #include <stdlib.h>
      #include <string.h>
      struct wide { long cells[4]; };
      static jmp_buf back;
      static int order(const void *a, const void *b) { return *(char *)a - *(char *)b; }
      static long sum(struct wide w, int n) { return n ? w.cells[n] + sum(w, n - 1) : 0; }
      static void leave(int c) { if (c == 'j') longjmp(back, 1); }
      int main(void) {
        char text[16] = "", *copy = malloc(8);
        size_t size = fread(text, 1, 8, stdin);
        struct wide w = {{text[0], text[1], size}};
        volatile int i = 0;
        qsort(text, 3, 1, order);
        for (setjmp(back); i < size;) switch (text[i++]) {
          case 'a': memcpy(copy, text, i); break;
          case 'b': copy = realloc(copy, i > 2 && size ? 16 : 12); break;
          case 'c': printf("%ld", sum(w, 3)); break;
          default: leave(text[i - 1]);
        }
        free(copy);
        return copy[strlen(text)];
      }
      """;

  private static final long ROOM = 100_000;

  // Of struct recording.
  private static final int WRITTEN = 32;
  private static final int BYTES = 40;
  private static final int DATA = 56;

  private static Code code;
  private static byte[] whole;
  private static int wholeSteps;

  @BeforeContainer
  static void record() throws IOException {
    Path folder = Path.of("target/test-programs/recorded").toAbsolutePath();
    Program program = Program.open(Programs.build(folder, "recorded.c", SOURCE, "-w"));
    code = new Code(program);
    Sandbox sandbox = Sandbox.confined(List.of(), Limits.DEFAULT);
    Target target = new Target(new Variants(program, Cache.ofUser()), sandbox, Arguments.of());
    try (Recording recording = new Recording(Recording.MAIN_THREAD, 0, ROOM);
        TracedExecutor executor =
            target.recording(Kind.HEAP_USE_AFTER_FREE, recording.path(), Duration.ofMinutes(1));
        FileChannel file = FileChannel.open(recording.path(), READ)) {
      TestCase input = new TestCase(Arguments.of(), "cbajxbac".getBytes(US_ASCII));
      executor.run(new Plan(List.of()), input, Executor.UNLIMITED_FUEL);
      ByteBuffer content = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
      file.read(content, 0);
      whole = Arrays.copyOf(content.array(), DATA + (int) content.getLong(BYTES));
      wholeSteps = History.replay(recording, code, 0).size();
    }
    assertThat(wholeSteps).isGreaterThan(300);
  }

  @Property(seed = "1", tries = 1500)
  void overwrittenBytesLeaveAHistoryThatCanBeWalked(
      @ForAll Random random, @ForAll @IntRange(min = 1, max = 6) int edits) throws IOException {
    byte[] damaged = whole.clone();
    for (int i = 0; i < edits; i++) {
      int at = DATA + random.nextInt(whole.length - DATA);
      int length = Math.min(1 + random.nextInt(12), whole.length - at);
      switch (random.nextInt(4)) {
        case 0 -> damaged[at] = (byte) (damaged[at] ^ 1 << random.nextInt(Byte.SIZE));
        case 1 -> damaged[at] = (byte) random.nextInt();
        case 2 -> Arrays.fill(damaged, at, at + length, (byte) (random.nextInt(3) * 0x80 - 1));
        default ->
            System.arraycopy(whole, random.nextInt(whole.length - length), damaged, at, length);
      }
    }
    walk(replay(damaged));
  }

  @Property(seed = "2", tries = 100)
  void aWrongCountOfEventsAddsNoStep(@ForAll long count) throws IOException {
    byte[] damaged = whole.clone();
    ByteBuffer.wrap(damaged).order(ByteOrder.LITTLE_ENDIAN).putLong(WRITTEN, count);

    History history = replay(damaged);
    assertThat(history.size()).isLessThanOrEqualTo(wholeSteps);
    walk(history);
  }

  private static History replay(byte[] content) throws IOException {
    try (Recording recording = new Recording(Recording.MAIN_THREAD, 0, ROOM);
        FileChannel file = FileChannel.open(recording.path(), WRITE)) {
      file.write(ByteBuffer.wrap(content), 0);
      return History.replay(recording, code, 0);
    }
  }

  /** Whatever it says, nothing depends on what came after it. */
  private static void walk(History history) {
    for (int time = 0; time < history.size(); time++) {
      Step step = history.step(time);
      for (Dependence dependence : Dependence.of(Piece.of(step))) {
        assertThat(dependence.on().step().time()).isLessThan(time);
      }
      assertThat(step.stack(Integer.MAX_VALUE)).allMatch(call -> call.compareTo(step) <= 0);
    }
  }
}
