package faultline.syntax;

import java.util.List;

/**
 * The functions that one file defines, without templates.
 *
 * @param functionsInHeaders how many more its project's headers define
 */
public record SyntaxTree(List<Function> functions, int functionsInHeaders) {
  /**
   * One definition.
   *
   * @param outerStart where the file-scope declaration that holds it starts
   */
  public record Function(String name, int outerStart, Node body) {}
}
