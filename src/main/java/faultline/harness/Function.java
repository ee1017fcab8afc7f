package faultline.harness;

import static java.util.stream.Collectors.joining;

import faultline.llvm.DebugNode;
import faultline.model.Place;
import faultline.toolchain.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A function that a library offers.
 *
 * @param name as the source has it, such as {@code Parser::next}
 * @param symbol as the linker knows it
 * @param owner the class, for a C++ member that is called on an object
 */
record Function(
    String name,
    String symbol,
    CType result,
    Optional<CType> owner,
    List<Parameter> parameters,
    Place place,
    Unit unit) {
  private static final Pattern WORD_BOUNDARY =
      Pattern.compile("_+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");

  /** One that the source leaves unnamed has the empty name. */
  record Parameter(String name, CType type) {
    boolean isNamed(Pattern pattern) {
      return pattern.matcher(name.toLowerCase(Locale.ROOT)).find();
    }
  }

  static Function of(DebugNode node, String symbol, Place place, Unit unit) {
    List<Optional<DebugNode>> types = node.signature();
    List<DebugNode> variables = node.variables();
    List<Parameter> parameters = new ArrayList<>();
    // A last type that is empty stands for "...".
    for (int i = 1; i < types.size() && types.get(i).isPresent(); i++) {
      String name = i <= variables.size() ? variables.get(i - 1).name() : "";
      parameters.add(new Parameter(name, CType.of(types.get(i), unit.cxx())));
    }
    Optional<CType> owner = Optional.empty();
    if (unit.cxx() && !parameters.isEmpty() && parameters.getFirst().name.equals("this")) {
      owner = Optional.of(parameters.removeFirst().type.pointee().mutable());
    }
    CType result = types.isEmpty() ? CType.VOID : CType.of(types.getFirst(), unit.cxx());
    return new Function(
        node.qualifiedName(), symbol, result, owner, List.copyOf(parameters), place, unit);
  }

  /** Without its class or namespace. */
  String shortName() {
    return name.substring(name.lastIndexOf(':') + 1);
  }

  boolean isConstructor() {
    return owner.filter(type -> ("::" + type.name()).endsWith("::" + shortName())).isPresent();
  }

  /** Whether a word of its name, as in {@code gif_close} or {@code GifClose}, is one of these. */
  boolean says(Pattern words) {
    return WORD_BOUNDARY
        .splitAsStream(shortName())
        .anyMatch(word -> words.matcher(word.toLowerCase(Locale.ROOT)).matches());
  }

  String signature() {
    String list = parameters.stream().map(it -> it.type.declaring(it.name)).collect(joining(", "));
    String head = name + "(" + (list.isEmpty() && !unit.cxx() ? "void" : list) + ")";
    return isConstructor() ? head : result.declaring(head);
  }

  /** A declaration that needs no header. None if a structure is passed by value. */
  Optional<String> prototype() {
    List<Parameter> erased = new ArrayList<>();
    for (Parameter parameter : parameters) {
      parameter.type.erased().ifPresent(type -> erased.add(new Parameter(parameter.name, type)));
    }
    return result
        .erased()
        .filter(_ -> erased.size() == parameters.size())
        .map(
            type -> new Function(name, symbol, type, owner, erased, place, unit).signature() + ";");
  }
}
