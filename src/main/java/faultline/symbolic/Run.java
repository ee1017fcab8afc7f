package faultline.symbolic;

import faultline.model.TestCase;
import faultline.trace.History;

/** A recorded run, and the input that it was given. */
public record Run(TestCase input, History history) {}
