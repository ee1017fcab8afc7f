/** Reads and edits LLVM IR through the LLVM C API. */
@NullMarked
package faultline.llvm;

import org.jspecify.annotations.NullMarked;
