package faultline.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import faultline.exec.Execution.Route;
import faultline.exec.Executor.Tracing;
import faultline.exec.Outcome.Stopped;
import faultline.model.TestCase;
import faultline.model.UserError;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * faultline's end of the memory that it shares with the program: {@code struct channel} in {@code
 * runtime/protocol.h}, which describes the protocol. A faulty program can overwrite any of it, so
 * nothing read from here is used as an index unchecked.
 */
final class Channel implements AutoCloseable {
  static final int MAX_RUNS = 512;
  private static final int INPUT_BYTES = 4 << 20;
  private static final int REPORT_BYTES = 8 << 20;

  private static final int USE_SNAPSHOT = 0;
  private static final int TIME_LIMIT_MS = 4;
  private static final int COMMAND_SERIAL = 8;
  private static final int WORD_COUNT = 12;
  private static final int INPUT_ON_STDIN = 16;
  private static final int OWNS_TMP = 18;
  private static final int RUN_COUNT = 20;
  private static final int NEXT = 24;
  private static final int REPORT_USED = 28;
  private static final int EDGE_COUNT = 32;
  private static final int ESCAPE_CALL = 36;
  private static final int PREFIX_COST = 40;
  private static final int SCRATCH = 64;
  private static final int INPUT = 2080;
  private static final int WORDS = 4096;
  private static final int RUNS = 64 << 10;

  private static final int RUN_BYTES = 64;
  private static final int INPUT_OFFSET = 0;
  private static final int INPUT_LENGTH = 4;
  private static final int FUEL = 8;
  private static final int TRACING = 16;
  private static final int ENDING = 20;
  private static final int ROUTE = 22;
  private static final int CODE = 24;
  private static final int FRESH_PAGES = 28;
  private static final int REPORT_OFFSET = 32;
  private static final int REPORT_LENGTH = 36;
  private static final int COST = 40;
  private static final int PATH = 48;
  private static final int SIGNATURE = 56;

  private static final int INPUTS = RUNS + MAX_RUNS * RUN_BYTES;
  private static final int REPORTS = INPUTS + INPUT_BYTES;
  private static final int PLAN = REPORTS + REPORT_BYTES + Trace.MAX_EDGES;
  static final int SIZE = PLAN + Plan.BYTES;

  static final byte[] NO_REPORT = {};
  private static final Route[] ROUTES = Route.values();

  private final Arena arena = Arena.ofShared();
  private final ByteBuffer memory;

  Channel(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, READ, WRITE)) {
      memory =
          channel
              .map(FileChannel.MapMode.READ_WRITE, 0, SIZE, arena)
              .asByteBuffer()
              .order(ByteOrder.LITTLE_ENDIAN);
    }
  }

  /** Before the program starts. */
  @SuppressWarnings("EnumOrdinal") // Snapshot is in the order of `enum snapshot`.
  void offerSnapshot(Snapshot offered) {
    memory.putInt(USE_SNAPSHOT, offered.ordinal());
  }

  /** Once it has started: false if the kernel lacks what a snapshot needs. */
  boolean usesSnapshot() {
    return memory.getInt(USE_SNAPSHOT) != 0;
  }

  void setPlaces(String scratch, String input, boolean ownsTmp) {
    memory.put(SCRATCH, terminated(scratch)).put(INPUT, terminated(input));
    memory.putShort(OWNS_TMP, (short) (ownsTmp ? 1 : 0));
  }

  void setTimeLimit(Duration limit) {
    memory.putInt(TIME_LIMIT_MS, (int) limit.toMillis());
  }

  void setCommand(List<String> words, boolean inputOnStdin) {
    byte[] text = terminated(String.join("\0", words));
    if (text.length > RUNS - WORDS) {
      throw new UserError("the program's command line is longer than 60 KB. Shorten it.");
    }
    memory.put(WORDS, text).putInt(WORD_COUNT, words.size());
    memory.putShort(INPUT_ON_STDIN, (short) (inputOnStdin ? 1 : 0));
    memory.putInt(COMMAND_SERIAL, memory.getInt(COMMAND_SERIAL) + 1);
  }

  /** Places as many of the inputs as fit and share the first one's arguments. Returns how many. */
  @SuppressWarnings("EnumOrdinal") // Tracing is in the order of `enum tracing`.
  int setBatch(List<TestCase> inputs, long fuel, Tracing tracing) {
    int count = 0;
    int used = 0;
    for (TestCase input : inputs) {
      byte[] bytes = input.bytes();
      if (count == MAX_RUNS
          || bytes.length > INPUT_BYTES - used
          || !input.arguments().equals(inputs.getFirst().arguments())) {
        break;
      }
      int run = RUNS + count++ * RUN_BYTES;
      memory.put(INPUTS + used, bytes);
      memory.putInt(run + INPUT_OFFSET, used).putInt(run + INPUT_LENGTH, bytes.length);
      memory.putLong(run + FUEL, fuel).putInt(run + TRACING, tracing.ordinal());
      used += bytes.length;
    }
    memory.putInt(RUN_COUNT, count).putInt(NEXT, 0).putInt(REPORT_USED, 0);
    return count;
  }

  /** The part that {@link Plan} fills in. */
  ByteBuffer plan() {
    return memory.slice(PLAN, Plan.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }

  int finishedRuns() {
    return memory.getInt(NEXT);
  }

  Execution execution(int index, TestCase input) {
    int run = RUNS + index * RUN_BYTES;
    Outcome outcome =
        switch (memory.getShort(run + ENDING)) {
          case 0 -> new Outcome.Exited(memory.getInt(run + CODE));
          case 2 -> Stopped.OUT_OF_FUEL;
          case 3 -> Stopped.OUT_OF_TIME;
          default -> new Outcome.Crashed(memory.getLong(run + SIGNATURE));
        };
    int offset = Math.clamp(memory.getInt(run + REPORT_OFFSET), 0, REPORT_BYTES);
    int length = Math.clamp(memory.getInt(run + REPORT_LENGTH), 0, REPORT_BYTES - offset);
    byte[] report = NO_REPORT;
    if (length > 0) {
      report = new byte[length];
      memory.get(REPORTS + offset, report);
    }
    return new Execution(
        input,
        outcome,
        ROUTES[Math.floorMod(memory.getShort(run + ROUTE), ROUTES.length)],
        Math.clamp(memory.getLong(run + COST), 0, 1L << 40),
        Math.clamp(memory.getInt(run + FRESH_PAGES), 0, 1 << 20),
        memory.getLong(run + PATH),
        report);
  }

  int edgeCount() {
    return memory.getInt(EDGE_COUNT);
  }

  /** The number of the last system call that made a run leave its snapshot, or -1. */
  int escapeCall() {
    return memory.getInt(ESCAPE_CALL) - 1;
  }

  long prefixCost() {
    return Math.clamp(memory.getLong(PREFIX_COST), 0, 1L << 40);
  }

  private static byte[] terminated(String text) {
    return (text + "\0").getBytes(UTF_8);
  }

  @Override
  public void close() {
    arena.close();
  }
}
