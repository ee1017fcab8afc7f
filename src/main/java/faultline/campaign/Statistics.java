package faultline.campaign;

import faultline.campaign.Progress.Status;
import faultline.exec.AuditedExecutor;
import faultline.fuzz.Corpus;
import faultline.fuzz.Scheduler.Cycles;
import faultline.store.CampaignFolder;
import faultline.store.CampaignFolder.Shelf;
import faultline.store.SavedInput;
import faultline.store.Timeline;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes {@code fuzzer_stats} and {@code plot_data} with AFL++'s keys and columns. */
final class Statistics {
  private static final String STATS = "fuzzer_stats";
  private static final String PLOT = "plot_data";
  private static final String PLOT_HEADER =
      "# relative_time, cycles_done, cur_item, corpus_count, pending_total, pending_favs, map_size,"
          + " saved_crashes, saved_hangs, max_depth, execs_per_sec, total_execs, edges_found";

  /** The search that earlier runs of this campaign did. A resumed one counts on from there. */
  record Earlier(Duration time, long runs) {
    static Earlier in(CampaignFolder folder) throws IOException {
      Timeline timeline = Timeline.of(folder);
      return new Earlier(
          Duration.ofMillis(Math.round(1000 * timeline.seconds())),
          timeline.count("execs_done").orElse(0));
    }
  }

  private final CampaignFolder folder;
  private final Earlier earlier;
  private final String banner;
  private final Duration timeLimit;
  private final Instant start = Instant.now();

  Statistics(CampaignFolder folder, Earlier earlier, String programName, Duration timeLimit) {
    this.folder = folder;
    this.earlier = earlier;
    // AFL++'s scripts read this file as shell code.
    this.banner = programName.replaceAll("[^\\w.+-]", "_");
    this.timeLimit = timeLimit;
  }

  void write(Status status, Cycles cycles, Duration lastFind) throws IOException {
    Corpus.Summary corpus = status.corpus();
    if (corpus.entries() == 0) {
      return; // afl-whatsup would divide by it, and give up on the whole output folder.
    }
    AuditedExecutor.Health health = status.health();
    long seconds = earlier.time().plus(status.elapsed()).toSeconds();
    long runs = earlier.runs() + status.runs();
    String coverage = percent((double) corpus.edges() / Math.max(1, health.totalEdges()));
    List<SavedInput> crashes = folder.saved(Shelf.CRASHES);
    List<SavedInput> hangs = folder.saved(Shelf.HANGS);

    Map<String, Object> stats = new LinkedHashMap<>();
    stats.put("start_time", epochSecond(Duration.ZERO));
    stats.put("last_update", Instant.now().getEpochSecond());
    stats.put("run_time", seconds);
    stats.put("fuzzer_pid", ProcessHandle.current().pid());
    stats.put("cycles_done", cycles.done());
    stats.put("cycles_wo_finds", 0);
    stats.put("execs_done", runs);
    stats.put("execs_per_sec", decimal(status.runsPerSecond()));
    stats.put("corpus_count", corpus.entries());
    stats.put("corpus_imported", status.imported());
    stats.put("max_depth", corpus.depth());
    stats.put("cur_item", cycles.position());
    stats.put("pending_favs", cycles.pendingFavourites());
    stats.put("pending_total", corpus.unfuzzed());
    stats.put("stability", percent(health.stability()));
    stats.put("bitmap_cvg", coverage);
    stats.put("saved_crashes", crashes.size());
    stats.put("saved_hangs", hangs.size());
    stats.put("last_find", epochSecond(lastFind));
    stats.put("last_crash", crashes.isEmpty() ? 0 : epochSecond(crashes.getLast().time()));
    stats.put("last_hang", hangs.isEmpty() ? 0 : epochSecond(hangs.getLast().time()));
    stats.put("exec_timeout", timeLimit.toMillis());
    stats.put("edges_found", corpus.edges());
    stats.put("total_edges", health.totalEdges());
    stats.put("snapshot_runs", percent(health.restoredShare()));
    stats.put("afl_banner", banner);
    stats.put("afl_version", "faultline");
    folder.write(
        STATS,
        stats.entrySet().stream()
            .map(it -> "%-18s: %s\n".formatted(it.getKey(), it.getValue()))
            .collect(Collectors.joining()));

    if (!folder.has(PLOT)) {
      folder.write(PLOT, PLOT_HEADER + "\n");
    }
    List<Object> row =
        List.of(
            seconds,
            cycles.done(),
            cycles.position(),
            corpus.entries(),
            corpus.unfuzzed(),
            cycles.pendingFavourites(),
            coverage,
            crashes.size(),
            hangs.size(),
            corpus.depth(),
            decimal(status.recentSpeed()),
            runs,
            corpus.edges());
    folder.append(PLOT, row.stream().map(String::valueOf).collect(Collectors.joining(", ")));
  }

  /** As if the campaign had run without a break. */
  private long epochSecond(Duration campaignTime) {
    return start.minus(earlier.time()).plus(campaignTime).getEpochSecond();
  }

  private static String percent(double share) {
    return decimal(100 * share) + "%";
  }

  private static String decimal(double number) {
    return String.format(Locale.ROOT, "%.2f", number);
  }
}
