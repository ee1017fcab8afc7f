package faultline.symbolic;

import faultline.model.TestCase;
import faultline.program.Code;
import faultline.trace.History;

/** A recorded run, with the program that made it and the input that it was given. */
public record Run(Code code, TestCase input, History history) {}
