package faultline.harness;

import static java.util.Comparator.comparingInt;

import faultline.harness.CType.Sort;
import faultline.llvm.DebugInfo;
import faultline.llvm.IrModule;
import faultline.llvm.Llvm;
import faultline.llvm.Value;
import faultline.model.Place;
import faultline.program.Constant;
import faultline.program.Procedure;
import faultline.program.UnitCode;
import faultline.store.Parallel;
import faultline.toolchain.Clang;
import faultline.toolchain.Library;
import faultline.toolchain.Unit;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The functions that some libraries offer, and which of them make and release their objects. */
public final class Api {
  private static final Pattern MAKING =
      Pattern.compile("new|create|alloc(ate)?|make|open|init(iali[sz]e)?");
  private static final Pattern RELEASING =
      Pattern.compile("free|destroy|delete|close|release|dispose|clean(up)?|deinit|fini|unref|end");

  private final Map<String, Function> functions = new LinkedHashMap<>();

  /** For each defined function, those that it calls or takes the address of. */
  private final Map<String, List<String>> references = new HashMap<>();

  private record Part(List<Function> functions, Map<String, List<String>> references) {}

  private Api() {}

  public static Api of(List<Library> libraries, Clang clang) throws IOException {
    Api api = new Api();
    Llvm llvm = Llvm.load(clang.libLlvm());
    for (Library library : libraries) {
      for (Part part : Parallel.map(library.units(), unit -> read(unit, library, llvm))) {
        part.functions.forEach(function -> api.functions.putIfAbsent(function.symbol(), function));
        api.references.putAll(part.references);
      }
    }
    return api;
  }

  private static Part read(Unit unit, Library library, Llvm llvm) throws IOException {
    try (IrModule module = new IrModule(llvm, unit.bitcode())) {
      DebugInfo debug = new DebugInfo(module);
      List<Function> offered = new ArrayList<>();
      for (Value value : module.functions()) {
        if (!value.isDeclaration()
            && !value.isLocal()
            && library.functions().contains(value.name())) {
          debug
              .ofFunction(value)
              .ifPresent(node -> {
                Place place = new Place(debug.file(value), debug.line(value), node.qualifiedName());
                offered.add(Function.of(node, value.name(), place, unit));
              });
        }
      }
      Map<String, List<String>> references = new HashMap<>();
      for (Procedure procedure : UnitCode.read(unit, module).procedures()) {
        if (procedure.isDefined()) {
          references.put(key(procedure), referencedBy(procedure));
        }
      }
      return new Part(offered, references);
    }
  }

  private static List<String> referencedBy(Procedure procedure) {
    return procedure
        .instructions()
        .flatMap(instruction -> instruction.operands().stream())
        .flatMap(operand ->
            operand instanceof Constant.Address(Procedure other, _)
                ? Stream.of(key(other))
                : Stream.empty())
        .distinct()
        .toList();
  }

  /** A complete-object constructor, C1, is mostly an alias for C2, which has the code. */
  private static String key(Procedure procedure) {
    String name = procedure.name().replaceFirst("^(_ZN.*?)C1E", "$1C2E");
    return procedure.isLocal() ? procedure.unit().key() + ":" + name : name;
  }

  /** Those that take a buffer or a file. The ones that reach most of the library come first. */
  public List<EntryPoint> entryPoints() {
    List<EntryPoint> found = new ArrayList<>();
    for (Function function : functions.values()) {
      Optional<Role> input = Role.of(function).stream().filter(Role::carriesInput).findFirst();
      if (input.isPresent() && function.shortName().matches("\\w+")) {
        long reach = reach(function).stream().filter(references::containsKey).count();
        found.add(new EntryPoint(function, input.get(), (int) reach));
      }
    }
    found.sort(comparingInt(EntryPoint::reach).reversed().thenComparing(EntryPoint::signature));
    return found;
  }

  boolean mayCall(Function function, String symbol) {
    return reach(function).contains(symbol);
  }

  private Set<String> reach(Function start) {
    Set<String> reached = new HashSet<>(List.of(start.symbol()));
    for (Deque<String> open = new ArrayDeque<>(reached); !open.isEmpty(); ) {
      references.getOrDefault(open.pop(), List.of()).stream()
          .filter(reached::add)
          .forEach(open::push);
    }
    return reached;
  }

  /** One that returns a new {@code structure} and needs nothing but numbers for it. */
  Optional<Function> maker(CType structure, Function user) {
    return best(
        user,
        MAKING,
        it ->
            leadsTo(it.result(), structure)
                && it.parameters().stream().noneMatch(one -> one.type().is(Sort.POINTER)));
  }

  /** One that sets up a {@code structure} that the caller has made room for. */
  Optional<Function> initialiser(CType structure, Function user) {
    return best(user, MAKING, it -> it.parameters().size() == 1 && worksOn(it, structure));
  }

  /** One that ends the life of a {@code structure}. It may also take room for a status. */
  Optional<Function> releaser(CType structure, Function user) {
    return best(
        user,
        RELEASING,
        it ->
            worksOn(it, structure)
                && it.parameters().stream()
                    .skip(1)
                    .allMatch(
                        one -> one.type().pointsTo(Sort.NUMBER) && !one.type().pointsToBytes()));
  }

  /** Of several, the one that is named like its user, and then the plainest. */
  private Optional<Function> best(Function user, Pattern words, Predicate<Function> fits) {
    return functions.values().stream()
        .filter(it -> it.owner().isEmpty() && it.says(words) && fits.test(it))
        .min(
            comparingInt((Function it) ->
                    -Arrays.mismatch(it.name().toCharArray(), user.name().toCharArray()))
                .thenComparingInt(it -> it.parameters().size())
                .thenComparingInt(it -> it.name().length()));
  }

  private static boolean worksOn(Function function, CType structure) {
    return !function.parameters().isEmpty()
        && leadsTo(function.parameters().getFirst().type(), structure);
  }

  private static boolean leadsTo(CType pointer, CType structure) {
    return pointer.pointsTo(Sort.STRUCTURE) && pointer.pointee().name().equals(structure.name());
  }
}
