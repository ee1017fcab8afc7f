package faultline.fuzz;

/** Puts {@code bytes} in place of the {@code length} bytes at {@code position}. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Replacement(int position, int length, byte[] bytes) {
  void applyTo(Mutant mutant) {
    if (position + length <= mutant.length()) {
      mutant.replace(position, length, bytes, 0, bytes.length);
    }
  }
}
