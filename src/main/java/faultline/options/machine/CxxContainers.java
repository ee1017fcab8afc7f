package faultline.options.machine;

import org.jspecify.annotations.Nullable;

/**
 * The parts of libstdc++'s containers that are compiled into the library. Trees are not balanced,
 * and hash tables have one bucket, so that a look-up compares its key with all that could be meant.
 */
final class CxxContainers {
  // A tree's node. Its header is the only red one: the root is its parent, the ends its children.
  private static final int PARENT = 8;
  private static final int LEFT = 16;
  private static final int RIGHT = 24;
  private static final int BLACK = 1;

  // A list's node.
  private static final int PREVIOUS = 8;

  /** Bounds a walk through a tree that unknown values have spoilt. */
  private static final int DEEPEST_TREE = 10_000;

  private CxxContainers() {}

  static @Nullable Model model(String name) {
    if (name.startsWith("_ZSt18_Rb_tree_increment")) {
      return call -> Value.of(neighbour(call.memory(), call.arg(0), RIGHT, LEFT));
    }
    if (name.startsWith("_ZSt18_Rb_tree_decrement")) {
      return call ->
          Value.of(
              call.memory().integer(call.arg(0)) == BLACK
                  ? neighbour(call.memory(), call.arg(0), LEFT, RIGHT)
                  : call.memory().word(call.arg(0) + RIGHT));
    }
    return switch (name) {
      case "_ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_" ->
          CxxContainers::insert;
      case "_ZNSt8__detail15_List_node_base7_M_hookEPS0_" -> CxxContainers::hook;
      case "_ZNSt8__detail15_List_node_base9_M_unhookEv" ->
          call ->
              link(
                  call.memory(),
                  call.memory().word(call.arg(0) + PREVIOUS),
                  call.memory().word(call.arg(0)));
      case "_ZSt11_Hash_bytesPKvmm" -> _ -> Value.ZERO;
      case "_ZNKSt8__detail20_Prime_rehash_policy11_M_next_bktEm" -> _ -> Value.of(1);
      case "_ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm" ->
          call -> Value.of(call.memory().allocate());
      // Right for single inheritance, if the cast succeeds.
      case "__dynamic_cast" -> call -> call.value(0);
      default -> null;
    };
  }

  private static Value insert(Call call) {
    Memory memory = call.memory();
    long node = call.arg(1);
    long parent = call.arg(2);
    long header = call.arg(3);
    int side = call.arg(0) != 0 ? LEFT : RIGHT;
    memory.fill(node, RIGHT + Long.BYTES, Value.ZERO);
    memory.store(node, Integer.BYTES, Value.of(BLACK));
    memory.storeWord(node + PARENT, parent);
    if (parent == header) {
      memory.storeWord(header + PARENT, node);
      memory.storeWord(header + RIGHT, node);
    } else if (memory.word(header + side) == parent) {
      memory.storeWord(header + side, node);
    }
    memory.storeWord(parent + side, node);
    return Value.UNKNOWN;
  }

  private static long neighbour(Memory memory, long start, int onward, int back) {
    long node = memory.word(start + onward);
    if (node != 0) {
      for (int depth = 0; depth < DEEPEST_TREE && memory.word(node + back) != 0; depth++) {
        node = memory.word(node + back);
      }
      return node;
    }
    node = start;
    long parent = memory.word(node + PARENT);
    for (int depth = 0;
        depth < DEEPEST_TREE
            && memory.integer(parent) == BLACK
            && memory.word(parent + onward) == node;
        depth++) {
      node = parent;
      parent = memory.word(node + PARENT);
    }
    return parent;
  }

  private static Value hook(Call call) {
    link(call.memory(), call.memory().word(call.arg(1) + PREVIOUS), call.arg(0));
    return link(call.memory(), call.arg(0), call.arg(1));
  }

  private static Value link(Memory memory, long first, long second) {
    memory.storeWord(first, second);
    memory.storeWord(second + PREVIOUS, first);
    return Value.UNKNOWN;
  }
}
