package faultline.campaign;

import faultline.confine.Shell;
import faultline.model.Cause;
import faultline.model.Explanation;
import faultline.model.Finding;
import faultline.source.Excerpts;
import faultline.source.Sources;
import faultline.store.AtomicFiles;
import faultline.store.CampaignFolder;
import faultline.store.Conclusion;
import faultline.store.SavedInput;
import faultline.toolchain.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps a campaign's findings in its folder, and takes them up again. */
public final class Conclusions {
  private Conclusions() {}

  /** Of findings that come from all the faulty inputs that the folder holds now. */
  public static Conclusion of(
      CampaignFolder folder, Program program, List<Finding> findings, boolean explained)
      throws IOException {
    return new Conclusion(
        Conclusion.FORMAT,
        folder.instance().toString(),
        program.id(),
        program.sourceRoot().toString(),
        explained,
        folder.faulty().stream().map(SavedInput::file).toList(),
        findings,
        Excerpts.of(findings, new Sources(program)).lines());
  }

  /** Returns it as it is kept: with its patches out of the cache and beside their inputs. */
  public static Conclusion keep(Conclusion conclusion, CampaignFolder folder) throws IOException {
    Conclusion kept = conclusion.with(conclusion.folder(), withOwnPatches(conclusion.findings()));
    kept.writeIn(folder);
    return kept;
  }

  /** The one that was kept, unless an input has been saved since, or a minimised one deleted. */
  public static Optional<Conclusion> in(CampaignFolder folder) throws IOException {
    Optional<Conclusion> kept = Conclusion.in(folder);
    if (kept.isEmpty()
        || !kept.get().covers(folder)
        || !kept.get().findings().stream().map(Finding::input).allMatch(Files::isRegularFile)) {
      return Optional.empty();
    }
    Path then = Path.of(kept.get().folder());
    Path now = folder.instance();
    return kept.map(it -> it.with(now.toString(), moved(it.findings(), then, now)));
  }

  /** With replay commands for where the folder is now. */
  private static List<Finding> moved(List<Finding> findings, Path then, Path now) {
    List<Finding> moved = new ArrayList<>();
    for (Finding it : findings) {
      String was = Shell.quote(then.resolve(now.relativize(it.input())).toString());
      String replay = it.replay().replace(was, Shell.quote(it.input().toString()));
      moved.add(with(it, replay, it.explanation(), moved(it.members(), then, now)));
    }
    return moved;
  }

  private static List<Finding> withOwnPatches(List<Finding> findings) throws IOException {
    List<Finding> changed = new ArrayList<>();
    for (Finding finding : findings) {
      Explanation explanation = finding.explanation();
      if (explanation != null) {
        List<Cause> causes = new ArrayList<>();
        for (Cause cause : explanation.causes()) {
          causes.add(
              withPatchAt(Path.of(finding.input() + "-" + (causes.size() + 1) + ".patch"), cause));
        }
        explanation =
            new Explanation(
                explanation.fault(),
                explanation.violation(),
                causes,
                explanation.options(),
                explanation.missing());
      }
      changed.add(with(finding, finding.replay(), explanation, withOwnPatches(finding.members())));
    }
    return changed;
  }

  private static Cause withPatchAt(Path file, Cause cause) throws IOException {
    Cause.Guard guard = cause.guard();
    if (guard == null || guard.patch() == null) {
      Files.deleteIfExists(file); // An earlier explanation's.
      return cause;
    }
    AtomicFiles.write(file, Files.readAllBytes(guard.patch()));
    return new Cause(
        cause.place(),
        cause.source(),
        cause.condition(),
        cause.evidence(),
        new Cause.Guard(guard.stopped(), guard.variants(), guard.changed(), guard.valid(), file),
        cause.path());
  }

  private static Finding with(
      Finding it, String replay, @Nullable Explanation explanation, List<Finding> members) {
    return new Finding(
        it.fault(),
        it.input(),
        it.arguments(),
        it.inputs(),
        it.foundAfterSeconds(),
        replay,
        explanation,
        members);
  }
}
