package faultline.terminal;

import faultline.terminal.Terminal.Size;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A picture that is kept up to date below the lines printed so far. Thread-safe.
 *
 * <p>Between frames the cursor waits on an empty row <em>above</em> the picture. However the
 * terminal rewraps the picture when it is resized, erasing from the cursor down removes it; and the
 * echo of Ctrl-C lands on that row, where it harms nothing.
 */
public final class Screen implements AutoCloseable {
  /** Also the time before the first frame, so a command that is soon done draws nothing. */
  private static final Duration FRAME = Duration.ofMillis(500);

  private static final String ERASE_ROW = "\033[2K";
  private static final String ERASE_BELOW = "\033[J";
  private static final String WRAP_OFF = "\033[?7l";
  private static final String WRAP_ON = "\033[?7h";

  private final PrintWriter err;
  private final Terminal terminal;
  private final Function<Size, List<Line>> picture;
  private @Nullable Size size;
  private String shown = "";
  private boolean closed;

  /** {@code picture} is given the room that it has. */
  public Screen(PrintWriter err, Terminal terminal, Function<Size, List<Line>> picture) {
    this.err = err;
    this.terminal = terminal;
    this.picture = picture;
  }

  /** Draws from a thread of its own, so a terminal that is slow holds up no one. */
  public void start() {
    Thread.ofPlatform().daemon().name("screen").start(this::keepDrawing);
  }

  /** Prints a line for good, above the picture. */
  public synchronized void println(String text) {
    boolean wasShown = !shown.isEmpty();
    erase();
    err.println(text);
    if (wasShown) {
      draw();
    }
  }

  private void keepDrawing() {
    try {
      Thread.sleep(FRAME);
      if (isClosed()) {
        return; // The signals may be a later screen's by now.
      }
      Runtime.getRuntime().addShutdownHook(new Thread(this::close));
      Signals.handle("WINCH", this::resized);
      Signals.handle("TSTP", this::suspend);
      while (draw()) {
        Thread.sleep(FRAME);
      }
    } catch (InterruptedException | IllegalStateException _) {
      // The JVM is on its way out.
    }
  }

  private synchronized boolean isClosed() {
    return closed;
  }

  private synchronized void resized() {
    size = null;
    erase();
    draw();
  }

  /** Ctrl-Z. The shell is about to print where the picture is. */
  private synchronized void suspend() {
    erase();
    size = null;
    try {
      new ProcessBuilder("sh", "-c", "kill -STOP $PPID").start().onExit().join();
    } catch (IOException _) {
      // It runs on, then.
    }
  }

  /** False once it is closed. */
  private synchronized boolean draw() {
    if (closed || !Terminal.inForeground()) {
      shown = "";
      size = null; // A job in the background is not told of a change.
      return !closed;
    }
    size = size == null ? Terminal.size() : size;
    // Writing in the last column would leave the cursor where erasing takes a character with it.
    Size room = new Size(Math.max(1, size.columns() - 1), Math.max(1, size.rows() - 1));
    List<Line> lines = picture.apply(room).stream().limit(room.rows()).toList();
    if (lines.isEmpty()) {
      erase();
      return true;
    }
    StringBuilder frame = new StringBuilder(WRAP_OFF + "\r" + ERASE_ROW);
    for (Line line : lines) {
      frame.append("\r\n").append(ERASE_ROW).append(line.render(room.columns(), terminal.colour()));
    }
    frame.append(ERASE_BELOW + "\r\033[").append(lines.size()).append('A').append(WRAP_ON);
    if (!shown.contentEquals(frame)) {
      shown = frame.toString();
      write(shown);
    }
    return true;
  }

  private void erase() {
    if (!shown.isEmpty() && Terminal.inForeground()) {
      // From the very top of the screen, erasing below would count as clearing it, and some
      // terminals would keep the picture in their history.
      write("\r" + ERASE_ROW + " " + ERASE_BELOW + "\r");
    }
    shown = "";
  }

  private void write(String text) {
    err.print(text);
    err.flush();
  }

  /** Leaves only the printed lines. */
  @Override
  public synchronized void close() {
    erase();
    closed = true;
  }
}
