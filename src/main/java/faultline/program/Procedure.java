package faultline.program;

import faultline.model.Place;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A function, defined or only declared. Equal only to itself. */
public final class Procedure implements Symbol {
  private final UnitCode unit;
  private final String name;
  private final boolean local;
  private final Place place;
  List<Parameter> parameters = List.of();
  List<BasicBlock> blocks = List.of();
  private volatile @Nullable ControlFlow flow;

  Procedure(UnitCode unit, String name, boolean local, Place place) {
    this.unit = unit;
    this.name = name;
    this.local = local;
    this.place = place;
  }

  public UnitCode unit() {
    return unit;
  }

  @Override
  public String name() {
    return name;
  }

  /** As the source has it, such as {@code Parser::next}. */
  public String sourceName() {
    String function = place.function();
    return function == null ? name : function;
  }

  @Override
  public boolean isDefined() {
    return !blocks.isEmpty();
  }

  @Override
  public boolean isLocal() {
    return local;
  }

  /** Where its definition starts. */
  public Place place() {
    return place;
  }

  /** Empty unless it is defined. */
  public List<Parameter> parameters() {
    return parameters;
  }

  /** The entry first; none if it is only declared. */
  public List<BasicBlock> blocks() {
    return blocks;
  }

  public Stream<Instruction> instructions() {
    return blocks.stream().flatMap(block -> block.instructions().stream());
  }

  /** False for one such as {@code die}, whose every path ends the program. */
  public boolean canReturn() {
    return blocks.stream().anyMatch(block -> block.terminator().is(Opcode.RETURN));
  }

  /** Worked out when first asked for. */
  public ControlFlow flow() {
    ControlFlow known = flow;
    if (known == null) {
      known = new ControlFlow(blocks, _ -> false);
      flow = known;
    }
    return known;
  }

  @Override
  public String toString() {
    return name;
  }
}
