package faultline.program;

/** What an instruction works on. */
public sealed interface Operand permits Instruction, Parameter, Constant {}
