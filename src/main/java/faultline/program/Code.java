package faultline.program;

import faultline.llvm.IrModule;
import faultline.llvm.Llvm;
import faultline.store.Parallel;
import faultline.toolchain.Program;
import faultline.toolchain.Unit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A whole program's code. Each unit is read when it is first needed. Thread-safe. */
public final class Code {
  private final Program program;
  private final Map<Integer, Unit> units = new LinkedHashMap<>();
  private final Map<Integer, UnitCode> read = new ConcurrentHashMap<>();
  private final Map<String, Optional<SourceType.Struct>> classes = new ConcurrentHashMap<>();
  private volatile @Nullable Map<String, Symbol> exports;

  public Code(Program program) {
    this.program = program;
    // The executable first, since its definitions win over a library's.
    program.images().reversed().stream()
        .flatMap(image -> image.units().stream())
        .forEach(unit -> units.putIfAbsent(UnitCode.keyOf(unit), unit));
  }

  public Program program() {
    return program;
  }

  /** Reads all that are left, on every core. */
  public List<UnitCode> units() {
    try {
      return Parallel.map(units.values(), this::read);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Something from each unit, one at a time and without keeping it, which saves memory. */
  public <T> List<T> digest(Function<UnitCode, T> digest) {
    return units.values().stream().map(this::parse).map(digest).toList();
  }

  /** The unit with this {@link UnitCode#key}. */
  private Optional<UnitCode> unit(int key) {
    return Optional.ofNullable(units.get(key)).map(this::read);
  }

  /** The instruction with this {@link Instruction#site}. */
  public Optional<Instruction> at(long site) {
    int index = (int) site;
    return unit((int) (site >>> Integer.SIZE))
        .map(UnitCode::instructions)
        .filter(all -> index >= 0 && index < all.size())
        .map(all -> all.get(index));
  }

  /** What the linker would take for this name. Reads every unit. */
  public Optional<Symbol> find(String name) {
    Map<String, Symbol> known = exports;
    if (known == null) {
      known = new HashMap<>();
      for (UnitCode unit : units()) {
        unit.exports.forEach(known::putIfAbsent);
      }
      exports = known;
    }
    return Optional.ofNullable(known.get(name));
  }

  /** The one object for a symbol in all units: its definition, or else {@code symbol} itself. */
  public Symbol definition(Symbol symbol) {
    return symbol.isLocal() ? symbol : find(symbol.name()).orElse(symbol);
  }

  /** The same for a procedure. One that stays undefined is a library's. */
  public Procedure definition(Procedure procedure) {
    return definition((Symbol) procedure) instanceof Procedure defined ? defined : procedure;
  }

  /**
   * The declaration of a structure that {@link Detail.Offset#over} names. Clang describes a C++
   * class only in some of the units that use it.
   */
  public Optional<SourceType.Struct> struct(UnitCode user, String irName) {
    return user.struct(irName)
        .or(() ->
            irName.startsWith("class.")
                ? classes.computeIfAbsent(irName, this::findClass)
                : Optional.empty());
  }

  private Optional<SourceType.Struct> findClass(String irName) {
    return units().stream().flatMap(unit -> unit.struct(irName).stream()).findFirst();
  }

  private UnitCode read(Unit unit) {
    UnitCode known = read.get(UnitCode.keyOf(unit));
    if (known != null) {
      return known;
    }
    UnitCode code = parse(unit);
    return read.computeIfAbsent(code.key(), _ -> code);
  }

  private UnitCode parse(Unit unit) {
    try (IrModule module = new IrModule(Llvm.load(program.clang().libLlvm()), unit.bitcode())) {
      return UnitCode.read(unit, module);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
