/* Real files, for the runs that have a process to themselves. */
#include "runtime.h"

#include <dirent.h>

void faultline_scratch_write(const char *path, const void *bytes, long count, unsigned mode) {
  const struct timespec times[2] = {{EPOCH_SECONDS, 0}, {EPOCH_SECONDS, 0}};
  long file = KERNEL(open, path, O_WRONLY | O_CREAT | O_TRUNC, mode & 07777);
  KERNEL(write, file, bytes, count);
  KERNEL(utimensat, file, NULL, times);
  KERNEL(close, file);
}

/* Whatever is mounted inside, such as a project under /tmp, is on another mount and is skipped. */
static bool is_mount_point(long folder, const char *name) {
  struct statx facts;
  return KERNEL(statx, folder, name, AT_SYMLINK_NOFOLLOW, 0, &facts) != 0 ||
         facts.stx_attributes & STATX_ATTR_MOUNT_ROOT;
}

static void empty(long parent, const char *path, int depth_left) {
  long folder = KERNEL(openat, parent, path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
  _Alignas(struct dirent64) char entries[1024];
  for (long size; (size = KERNEL(getdents64, folder, entries, sizeof entries)) > 0;) {
    for (long at = 0; at < size; at += ((struct dirent64 *)(entries + at))->d_reclen) {
      const char *name = entries + at + offsetof(struct dirent64, d_name);
      if (same_text(name, ".") || same_text(name, "..") ||
          KERNEL(unlinkat, folder, name) != -EISDIR || is_mount_point(folder, name) || !depth_left)
        continue;
      KERNEL(fchmodat, folder, name, 0755);
      empty(folder, name, depth_left - 1);
      KERNEL(unlinkat, folder, name, AT_REMOVEDIR);
    }
  }
  KERNEL(close, folder);
}

/* A file left by one run would change the next: bzip2 refuses to overwrite its own output. */
void faultline_scratch_wipe(void) {
  enum { MAX_DEPTH = 64 };
  empty(AT_FDCWD, faultline_channel->scratch, MAX_DEPTH);
  if (faultline_channel->owns_tmp) empty(AT_FDCWD, "/tmp", MAX_DEPTH);
}
