/* Sorts the program's system calls by what they do to the snapshot. A call not listed here could
 * leave something behind for the next run, so it escapes: being incomplete only costs speed. */
#include "runtime.h"

#include <linux/futex.h>

long faultline_model(long number, const long *argument, uintptr_t site) {
  switch (number) {
    case SYS_exit_group:
      faultline_end_run(EXITED, argument[0] & 0xff);

    case SYS_read: case SYS_readv: case SYS_pread64:
    case SYS_write: case SYS_writev: case SYS_pwrite64:
    case SYS_lseek: case SYS_close: case SYS_fstat: case SYS_fcntl: case SYS_ioctl:
    case SYS_dup: case SYS_dup2: case SYS_dup3: case SYS_getdents64:
    case SYS_ftruncate: case SYS_fchmod: case SYS_fchown:
    case SYS_fsync: case SYS_fdatasync: case SYS_fadvise64:
      return faultline_descriptor_call(number, argument);

    case SYS_open:
      return faultline_open(AT_FDCWD, (char *)argument[0], argument[1], argument[2]);
    case SYS_openat:
      return faultline_open(argument[0], (char *)argument[1], argument[2], argument[3]);
    case SYS_creat:
      return faultline_open(AT_FDCWD, (char *)argument[0], O_CREAT | O_WRONLY | O_TRUNC,
                            argument[1]);

    case SYS_stat: case SYS_lstat: case SYS_newfstatat:
    case SYS_access: case SYS_faccessat: case SYS_faccessat2:
    case SYS_readlink: case SYS_readlinkat: case SYS_unlink: case SYS_unlinkat:
    case SYS_rename: case SYS_renameat: case SYS_mkdir: case SYS_mkdirat:
    case SYS_chmod: case SYS_fchmodat: case SYS_chown: case SYS_lchown: case SYS_fchownat:
    case SYS_utime: case SYS_utimes: case SYS_utimensat:
      return faultline_path_call(number, argument);

    case SYS_umask: {
      long previous = faultline_umask;
      faultline_umask = argument[0] & 0777;
      return previous;
    }

    case SYS_getrandom:
      return faultline_random((char *)argument[0], argument[1]);

    case SYS_mmap:
      return faultline_map(argument);
    case SYS_munmap: case SYS_mremap: case SYS_mprotect: case SYS_madvise:
      return faultline_change_mapping(number, argument);

    case SYS_rt_sigaction: case SYS_rt_sigprocmask: case SYS_sigaltstack:
    case SYS_tgkill: case SYS_alarm:
      return faultline_signal_call(number, argument, site);

    /* These change nothing. */
    case SYS_getpid: case SYS_gettid: case SYS_getppid: case SYS_getpgrp:
    case SYS_getuid: case SYS_geteuid: case SYS_getgid: case SYS_getegid: case SYS_getgroups:
    case SYS_uname: case SYS_sysinfo: case SYS_getcwd: case SYS_getrlimit: case SYS_getrusage:
    case SYS_times: case SYS_time: case SYS_gettimeofday: case SYS_clock_gettime:
    case SYS_clock_getres: case SYS_nanosleep: case SYS_clock_nanosleep:
    case SYS_sched_yield: case SYS_sched_getaffinity: case SYS_getpriority:
      return pass_on(number, argument);
    case SYS_socket: /* refused as the confinement refuses it; libc tries it to look up a user */
      return -EACCES;
    case SYS_futex: /* with one thread, nobody waits */
      return (argument[1] & FUTEX_CMD_MASK) == FUTEX_WAKE ? 0 : ESCAPE;
    case SYS_setuid: /* dropping privileges that it never had */
      return argument[0] == KERNEL(getuid, 0) ? 0 : -EPERM;
    case SYS_setgid:
      return argument[0] == KERNEL(getgid, 0) ? 0 : -EPERM;
    case SYS_brk: /* some programs ask where it is, to report their memory use */
      return argument[0] ? ESCAPE : pass_on(number, argument);
    case SYS_prlimit64:
      return argument[2] && faultline_snapshot_taken ? ESCAPE : pass_on(number, argument);

    default:
      return ESCAPE;
  }
}
