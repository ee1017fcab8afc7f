package faultline.exec;

import static java.nio.charset.StandardCharsets.US_ASCII;

import faultline.confine.Confined;
import faultline.confine.Launch;
import faultline.confine.Sandbox;
import faultline.model.TestCase;
import faultline.toolchain.Program;
import faultline.toolchain.Unit;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A harness's {@code LLVMFuzzerCustomMutator} and {@code LLVMFuzzerCustomCrossOver}. They are the
 * user's code, so they run confined, in a process of their own that is started again if it fails.
 * {@code runtime/harness.c} describes the protocol. For one thread at a time.
 */
public final class CustomMutators implements AutoCloseable {
  static final String VARIABLE = "FAULTLINE_MUTATE";

  private static final String NAME_START = "LLVMFuzzerCustom";
  private static final byte[] GREETING = "\0faultline mutators".getBytes(US_ASCII);
  private static final int MUTATE = 0;
  private static final int CROSS = 1;
  private static final int HELP = 1;
  private static final Duration START_UP = Duration.ofSeconds(60);

  /** A mutator may ask for help with more than it finally returns, as before compressing. */
  private static final int LARGEST_BLOCK = 64 * TestCase.MAX_BYTES;

  /** What stands behind {@code LLVMFuzzerMutate}. */
  public interface Helper {
    byte[] mutate(byte[] bytes);
  }

  /** The mutator has crashed, hung or answered nonsense. */
  public static final class Failure extends Exception {
    private static final long serialVersionUID = 1;
  }

  private final Sandbox sandbox;
  private final Launch launch;
  private final Consumer<String> notes;
  private @Nullable Session session;
  private boolean toldOfFailure;

  CustomMutators(Sandbox sandbox, Launch launch, Consumer<String> notes) {
    this.sandbox = sandbox;
    this.launch = launch;
    this.notes = notes;
  }

  /** The {@code main} has to know of them too, which one from an older release does not. */
  static boolean mayBeIn(Program program) {
    List<Unit> units = program.executable().units();
    return units.stream().anyMatch(unit -> unit.isHarnessMain() && unit.mentions(NAME_START))
        && program.images().stream()
            .flatMap(image -> image.units().stream())
            .anyMatch(unit -> !unit.isHarnessMain() && unit.mentions(NAME_START));
  }

  /**
   * A new input of at most {@code longest} bytes, which is no less than any given. Empty if the
   * harness lacks the function that it takes, or that declines.
   *
   * @param other to cross {@code input} with; without it, {@code input} is mutated
   */
  public Optional<byte[]> apply(
      byte[] input, Optional<byte[]> other, int longest, int seed, Helper helper)
      throws IOException, Failure {
    boolean isNew = session == null;
    Session current = session == null ? new Session(sandbox.start(launch)) : session;
    session = current;
    Duration limit = isNew ? START_UP : sandbox.limits().time();
    // Completing the timer takes it off the clock, so that millions do not pile up.
    CompletableFuture<Void> timer = new CompletableFuture<>();
    var _ =
        timer
            .orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS)
            .whenComplete((_, late) -> {
              if (late != null) {
                current.process.kill();
              }
            });
    try {
      if (isNew) {
        current.awaitGreeting();
      }
      return current.ask(input, other, longest, seed, helper);
    } catch (IOException _) {
      close();
      if (!toldOfFailure) {
        toldOfFailure = true;
        notes.accept("The harness's custom mutator crashed or hung. It is restarted each time.");
      }
      throw new Failure();
    } finally {
      timer.complete(null);
    }
  }

  @Override
  public void close() {
    if (session != null) {
      session.process.close();
      session = null;
    }
  }

  /** One life of the process. */
  private static final class Session {
    final Confined process;
    private final DataInputStream answers;
    private final DataOutputStream requests;
    private int offers;

    Session(Confined process) {
      this.process = process;
      answers = new DataInputStream(process.stdout());
      requests = new DataOutputStream(process.stdin());
    }

    /** A constructor may have printed something first. */
    void awaitGreeting() throws IOException {
      for (int matched = 0; matched < GREETING.length; ) {
        byte next = answers.readByte();
        matched = next == GREETING[matched] ? matched + 1 : next == GREETING[0] ? 1 : 0;
      }
      offers = readNumber();
    }

    Optional<byte[]> ask(byte[] input, Optional<byte[]> other, int longest, int seed, Helper helper)
        throws IOException {
      int kind = other.isPresent() ? CROSS : MUTATE;
      if ((offers >> kind & 1) == 0) {
        return Optional.empty();
      }
      writeNumber(kind);
      writeNumber(seed);
      writeNumber(longest);
      writeBlock(input);
      if (other.isPresent()) {
        writeBlock(other.get());
      }
      while (true) {
        requests.flush();
        int tag = readNumber();
        int room = Math.max(0, readNumber());
        byte[] block = readBlock(tag == HELP ? LARGEST_BLOCK : longest);
        if (tag != HELP) {
          return Optional.of(block).filter(result -> result.length > 0);
        }
        byte[] mutated = helper.mutate(block);
        writeBlock(Arrays.copyOf(mutated, Math.min(mutated.length, room)));
      }
    }

    private int readNumber() throws IOException {
      return Integer.reverseBytes(answers.readInt());
    }

    private byte[] readBlock(int most) throws IOException {
      int size = readNumber();
      if (size < 0 || size > most) {
        throw new IOException("a block of " + size + " bytes");
      }
      byte[] block = new byte[size];
      answers.readFully(block);
      return block;
    }

    private void writeNumber(int number) throws IOException {
      requests.writeInt(Integer.reverseBytes(number));
    }

    private void writeBlock(byte[] block) throws IOException {
      writeNumber(block.length);
      requests.write(block);
    }
  }
}
