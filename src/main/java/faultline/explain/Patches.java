package faultline.explain;

import faultline.exec.Watch;
import faultline.instrument.Point;
import faultline.program.Instruction;
import faultline.program.Opcode;
import faultline.program.Operand;
import faultline.source.Expression;
import faultline.source.GuardPatch;
import faultline.source.Sources;
import faultline.store.Cache;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns tested guards into patch files. */
record Patches(Crash crash, Sources sources, Cache cache) {
  /** Empty for a guard that rejects a valid input, or that C cannot say at its line. */
  Optional<Path> of(Guards.Trial trial) throws IOException {
    Condition condition = trial.condition();
    Point point = condition.range().watch().point();
    // Ending the program would only leak more.
    if (crash.violation() instanceof Violation.Leak
        || trial.valid().stopped() > 0
        || !points(condition).allMatch(it -> meansTheSame(it, point))) {
      return Optional.empty();
    }
    Wording wording = new Wording(crash.expressions());
    Optional<Instruction> receiver = wording.receiver(point);
    Expression text = wording.of(condition);
    Optional<byte[]> patch =
        new GuardPatch(crash.code().program(), sources)
            .of(receiver.orElse(point.instruction()), text, receiver.isPresent());
    if (patch.isEmpty()) {
      return Optional.empty();
    }
    String name = "patches/" + Cache.key(ByteBuffer.wrap(patch.get())).substring(0, 12) + ".patch";
    return Optional.of(cache.file(name, draft -> Files.write(draft, patch.get())));
  }

  private static Stream<Point> points(Condition condition) {
    return condition.watches().stream()
        .flatMap(watch -> Stream.concat(Stream.of(watch), Stream.ofNullable(watch.minus())))
        .map(Watch::point);
  }

  /** A name from another function means something else here, and the text leaves casts out. */
  private static boolean meansTheSame(Point point, Point guarded) {
    return point.instruction().procedure().equals(guarded.instruction().procedure())
        && (point.shape().bits() == 1 || !dependsOnCast(point.subject(), point.shape().bits()));
  }

  /** C promotes to int unasked; any other change of width may have been written out. */
  private static boolean dependsOnCast(Operand value, int bits) {
    if (!(value instanceof Instruction it) || it.is(Opcode.LOAD) || it.is(Opcode.CALL)) {
      return false;
    }
    boolean changesSign =
        it.opcode().isCast()
            && bits > Integer.SIZE
            && !(it.operand(0) instanceof Instruction load && load.is(Opcode.LOAD));
    return it.is(Opcode.TRUNCATE)
        || changesSign
        || it.operands().stream().anyMatch(operand -> dependsOnCast(operand, bits));
  }
}
