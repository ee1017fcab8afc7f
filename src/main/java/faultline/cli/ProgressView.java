package faultline.cli;

import faultline.model.Cause;
import faultline.model.Fault;
import faultline.terminal.Figures;
import faultline.terminal.Line;
import faultline.terminal.Line.Style;
import faultline.terminal.Screen;
import faultline.terminal.Terminal;
import faultline.terminal.Terminal.Size;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Progress as a live view: the search's panel, and a bar for each step under way. */
final class ProgressView implements ProgressDisplay {
  private static final int WIDEST_BAR = 30;

  private final Figures figures;
  private final ProgressPanel panel;
  private final Screen screen;
  private final List<Bar> bars = new CopyOnWriteArrayList<>();
  private volatile List<Advice> advice = List.of();

  ProgressView(PrintWriter err, Terminal terminal) {
    figures = new Figures(terminal.unicode());
    panel = new ProgressPanel(figures);
    screen = new Screen(err, terminal, this::picture);
    screen.start();
  }

  private List<Line> picture(Size room) {
    List<Line> steps = bars.stream().map(bar -> bar.line(room.columns())).toList();
    List<Line> lines =
        new ArrayList<>(panel.lines(room.columns(), room.rows() - steps.size(), advice));
    lines.addAll(steps);
    return lines;
  }

  @Override
  public void note(String message) {
    screen.println(FindingsText.printable(message));
  }

  @Override
  public void found(Fault fault) {
    panel.add(fault);
  }

  @Override
  public void foundBefore(Fault fault) {
    panel.add(fault);
  }

  @Override
  public void suspected(Fault fault, Cause cause) {
    panel.add(fault, cause);
  }

  @Override
  public void status(Status status, List<Advice> advice) {
    panel.add(status);
    this.advice = advice;
  }

  @Override
  public Step begin(String title, int parts) {
    Bar bar = new Bar(title, parts);
    bars.add(bar);
    return bar;
  }

  /** The summary repeats all that the panel showed, except for the advice. */
  @Override
  public void close() {
    screen.close();
    advice.forEach(it -> note(it.text()));
  }

  private final class Bar implements Step {
    private final int parts;
    private final long start = System.nanoTime();
    private final AtomicInteger done = new AtomicInteger();
    private volatile String title;

    Bar(String title, int parts) {
      this.title = title;
      this.parts = parts;
    }

    Line line(int width) {
      double share = (double) done.get() / Math.max(1, parts);
      String time = ProgressPanel.clock((System.nanoTime() - start) / 1_000_000_000);
      Line line = Line.of(Style.STRONG, title + "  ");
      if (parts > 1) {
        Line percent = Line.of(Style.PLAIN, " %3d%%  ".formatted((int) (100 * share)));
        int room = width - line.width() - percent.width() - time.length();
        line = line.and(figures.bar(share, Math.clamp(room, 0, WIDEST_BAR))).and(percent);
      }
      return line.and(Style.FAINT, time);
    }

    @Override
    public void advance() {
      done.incrementAndGet();
    }

    @Override
    public void doing(String part) {
      title = part;
    }

    @Override
    public void close() {
      bars.remove(this);
    }
  }
}
