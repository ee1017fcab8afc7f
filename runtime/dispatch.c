/* Brings every system call of the program, libc's own included, to faultline_model.
 *
 * Linux's syscall user dispatch turns each one into a SIGSYS. That costs microseconds, so the
 * first time a place traps, it is rewritten to jump here directly:
 *
 *     mov $N, %eax      =>   jmp stub        stub:  mov $N, %eax
 *     syscall                syscall                lea back, %rcx
 *                     back:                         jmp entry
 *
 * Either way `entry` gets the registers of the call, and in %rcx, which `syscall` overwrites
 * anyway, the address just after a real `syscall` instruction. When the model gives up, everything
 * held in memory is made real and the program goes back to that instruction: it has escaped, and
 * runs to its end as an ordinary process. */
#include "runtime.h"

#include <sys/prctl.h>
#include <ucontext.h>

enum { STUB_BYTES = 48, STUB_AREA = 4 * PAGE, SYSCALL_BYTES = 2, JUMP_BYTES = 5 };

bool faultline_dispatching KEPT;
static uint8_t *next_stub KEPT, *stubs_end KEPT;

extern char faultline_exempt_start[], faultline_exempt_end[], faultline_entry[];

__asm__(
    ".pushsection .text\n"
    /* Only these two reach the kernel while dispatch is on. */
    ".globl faultline_syscall, faultline_signal_return\n"
    ".hidden faultline_syscall, faultline_signal_return\n"
    "faultline_exempt_start:\n"
    "faultline_syscall:\n"
    "  .cfi_startproc\n"
    "  mov %rdi, %rax; mov %rsi, %rdi; mov %rdx, %rsi; mov %rcx, %rdx\n"
    "  mov %r8, %r10; mov %r9, %r8; mov 8(%rsp), %r9\n"
    "  syscall\n"
    "  ret\n"
    "  .cfi_endproc\n"
    "  nop\n" /* the unwinder knows a signal frame by these bytes, outside any function */
    "faultline_signal_return:\n"
    "  movq $15, %rax\n"
    "  syscall\n"
    "  ud2\n"
    "faultline_exempt_end:\n"

    "faultline_entry:\n"
    "  .cfi_startproc\n"
    "  cmpb $0, faultline_dispatching(%rip)\n"
    "  je 1f\n"
    "  lea -128(%rsp), %rsp\n" /* past the red zone */
    "  push %rcx; push %rbp; mov %rsp, %rbp\n"
    "  .cfi_def_cfa %rbp, 144; .cfi_offset %rip, -136; .cfi_offset %rbp, -144\n"
    "  push %rax; push %r9; push %r8; push %r10; push %rdx; push %rsi; push %rdi\n"
    "  mov %rsp, %rsi\n"
    "  sub $256, %rsp; and $-16, %rsp\n"
    "  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n"
    "  movaps %xmm\\n, 16*\\n(%rsp)\n"
    "  .endr\n"
    "  mov %rax, %rdi; mov %rcx, %rdx\n"
    "  call faultline_intercept\n"
    "  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n"
    "  movaps 16*\\n(%rsp), %xmm\\n\n"
    "  .endr\n"
    "  lea -56(%rbp), %rsp\n"
    "  pop %rdi; pop %rsi; pop %rdx; pop %r10; pop %r8; pop %r9; pop %r11; pop %rbp; pop %rcx\n"
    "  lea 128(%rsp), %rsp\n"
    "  cmp $-4096, %rax\n" /* ESCAPE */
    "  jne 2f\n"
    "  mov %r11, %rax\n"
    "1:sub $2, %rcx\n"
    "2:jmp *%rcx\n"
    "  .cfi_endproc\n"
    ".popsection\n");

__attribute__((used)) static long faultline_intercept(long number, const long *argument,
                                                      uintptr_t site) {
  long result = faultline_model(number, argument, site);
  if (result != ESCAPE) return result;
  faultline_snapshot_once(); /* later runs can at least be forked from here */
  faultline_channel->escape_call = number + 1;
  faultline_dispatching = false;
  KERNEL(prctl, PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_OFF);
  faultline_files_make_real();
  faultline_descriptors_make_real();
  faultline_signals_make_real();
  return ESCAPE;
}

static uint8_t *emit(uint8_t *at, const void *code, size_t count) {
  copy_bytes(at, code, count);
  return at + count;
}

/* An instruction that ends in the distance to `target`. */
static uint8_t *emit_relative(uint8_t *at, const char *opcode, const uint8_t *target) {
  at = emit(at, opcode, text_length(opcode));
  int32_t distance = target - (at + sizeof distance);
  return emit(at, &distance, sizeof distance);
}

static uint8_t *emit_entry(uint8_t *at, const uint8_t *back) {
  void *entry = faultline_entry;
  at = emit_relative(at, "\x48\x8d\x0d", back); /* lea back(%rip), %rcx */
  at = emit(at, "\xff\x25\0\0\0\0", 6);         /* jmp *0(%rip) */
  return emit(at, &entry, sizeof entry);
}

static int32_t int_at(const uint8_t *bytes) {
  int32_t value;
  __builtin_memcpy(&value, bytes, sizeof value);
  return value;
}

/* Whether anything nearby looks like a jump to `target`. */
static bool may_be_jumped_to(const uint8_t *target) {
  for (const uint8_t *at = target - 1024; at < target + 1024; at++) {
    bool is_short = at[0] == 0xeb || (at[0] & 0xf0) == 0x70;
    bool is_near = at[0] == 0xe9 || (at[-1] == 0x0f && (at[0] & 0xf0) == 0x80);
    if ((is_short && at + 2 + (int8_t)at[1] == target) ||
        (is_near && at + 5 + int_at(at + 1) == target))
      return true;
  }
  return false;
}

/* Returns where this first call goes back to. Places of another shape go on trapping. */
static uint8_t *rewrite(uint8_t *after, long number) {
  enum { COMPARE_BYTES = 6 };
  uint8_t *stub = next_stub, *move = after - SYSCALL_BYTES - JUMP_BYTES, *patched, *back = after;
  if (stub + STUB_BYTES > stubs_end || __builtin_labs(stub - after) > INT32_MAX / 2) return after;
  if (move[0] == 0xb8 && int_at(move + 1) == number && (move[-1] & 0xf0) != 0x40) {
    patched = move;
    emit_entry(emit(stub, move, JUMP_BYTES), after);
  } else if (after[0] == 0x48 && after[1] == 0x3d && !may_be_jumped_to(after)) {
    /* `syscall; cmp $-4096, %rax`: both move to the end of the stub. */
    patched = after - SYSCALL_BYTES;
    back = stub + STUB_BYTES - COMPARE_BYTES - JUMP_BYTES;
    emit_entry(stub, back);
    emit_relative(emit(back - SYSCALL_BYTES, patched, SYSCALL_BYTES + COMPARE_BYTES), "\xe9",
                  after + COMPARE_BYTES);
  } else {
    return after;
  }
  uintptr_t page = (uintptr_t)patched & -PAGE, length = (uintptr_t)patched + JUMP_BYTES - page;
  if (KERNEL(mprotect, page, length, PROT_READ | PROT_WRITE | PROT_EXEC)) return after;
  emit_relative(patched, "\xe9", stub);
  KERNEL(mprotect, page, length, PROT_READ | PROT_EXEC);
  next_stub += STUB_BYTES;
  return back;
}

static void on_system_call(int signal, siginfo_t *info, void *context) {
  (void)signal;
  greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  registers[REG_RCX] = (greg_t)rewrite((uint8_t *)registers[REG_RIP], info->si_syscall);
  registers[REG_RIP] = (greg_t)faultline_entry;
}

/* A child process starts with dispatch off. */
void faultline_dispatch_resume(void) {
  faultline_dispatching =
      KERNEL(prctl, PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_ON, faultline_exempt_start,
             faultline_exempt_end - faultline_exempt_start) == 0;
}

bool faultline_dispatch_start(void) {
  /* New mappings land beside libc, within reach of a 32-bit jump. */
  long stubs = KERNEL(mmap, NULL, STUB_AREA, PROT_READ | PROT_WRITE | PROT_EXEC,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1);
  if (!failed(stubs)) next_stub = (uint8_t *)stubs, stubs_end = next_stub + STUB_AREA;
  faultline_files_start();
  faultline_descriptors_start();
  faultline_handle(SIGSYS, on_system_call);
  faultline_dispatch_resume();
  return faultline_dispatching;
}
