package faultline.options.machine;

import faultline.program.Code;
import faultline.program.Constant;
import faultline.program.Global;
import faultline.program.Symbol;
import faultline.program.UnitCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each procedure and global one address, as a linker would. */
final class Symbols {
  private final Code code;
  private final List<@Nullable Symbol> numbered = new ArrayList<>();
  private final Map<Symbol, Long> addresses = new HashMap<>();
  private final Map<String, Long> external = new HashMap<>();
  private final Map<String, Global> globals = new HashMap<>();

  Symbols(Code code) {
    this.code = code;
    for (UnitCode unit : code.units()) {
      unit.globals().stream()
          .filter(global -> !global.isLocal())
          .forEach(global -> globals.putIfAbsent(global.name(), global));
    }
  }

  Value valueOf(Constant constant) {
    return switch (constant) {
      case Constant.Int(long value, _) -> Value.of(value);
      case Constant.Zero _ -> Value.ZERO;
      case Constant.Address(Symbol symbol, long offset) -> Value.of(address(symbol) + offset);
      case Constant.Bytes _, Constant.Aggregate _, Constant.Opaque _ -> Value.UNKNOWN;
    };
  }

  /** Whether there is such a variable that all units can see. */
  boolean has(String name) {
    return globals.containsKey(name);
  }

  /** Of a library's variable, whether or not the program names it. */
  long addressOrScratch(String name) {
    Global global = globals.get(name);
    return global == null ? scratch(name) : address(global);
  }

  /** Of a block of zeros that a model keeps its state in. */
  long scratch(String name) {
    return external.computeIfAbsent(" " + name, _ -> number(null));
  }

  boolean isInUse(long address) {
    return Memory.region(address) > 0 && Memory.region(address) <= numbered.size();
  }

  long address(Symbol symbol) {
    Long known = addresses.get(symbol);
    if (known == null) {
      known =
          symbol.isLocal()
              ? number(symbol)
              : external.computeIfAbsent(symbol.name(), _ -> number(code.definition(symbol)));
      addresses.put(symbol, known);
    }
    return known;
  }

  @Nullable Symbol at(long address) {
    return isInUse(address) ? numbered.get(Memory.region(address) - 1) : null;
  }

  private long number(@Nullable Symbol symbol) {
    numbered.add(symbol);
    return Memory.address(numbered.size());
  }
}
