/* Real files, for the runs that have a process to themselves. */
#include "runtime.h"

#include <dirent.h>
#include <limits.h>

enum { MAX_DEPTH = 64 };

/* A file, folder or link that was there before the first run: the command line names it. */
struct original {
  struct original *next; /* a folder comes before what is in it */
  unsigned mode;
  long size;
  char path[PATH_MAX];
  char content[]; /* of a link: where it leads */
};

static struct original *originals, **originals_end = &originals;

/* Where a walk has got to. `path` is absolute, and cut short if it does not fit. */
struct entry {
  long folder;
  const char *name;
  char *path;
  int depth;
};

void faultline_scratch_write(const char *path, const void *bytes, long count, unsigned mode) {
  const struct timespec times[2] = {{EPOCH_SECONDS, 0}, {EPOCH_SECONDS, 0}};
  long file = KERNEL(open, path, O_WRONLY | O_CREAT | O_TRUNC, mode & 07777);
  KERNEL(write, file, bytes, count);
  KERNEL(utimensat, file, NULL, times);
  KERNEL(close, file);
}

/* False for what is mounted here, such as a project under /tmp: that is never touched. */
static bool is_ours(struct entry it, struct statx *facts) {
  return KERNEL(statx, it.folder, it.name, AT_SYMLINK_NOFOLLOW, STATX_BASIC_STATS, facts) == 0 &&
         !(facts->stx_attributes & STATX_ATTR_MOUNT_ROOT);
}

static void visit_children(struct entry parent, void (*visit)(struct entry)) {
  if (parent.depth == MAX_DEPTH) return;
  long folder = KERNEL(openat, parent.folder, parent.name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
  size_t length = text_length(parent.path);
  _Alignas(struct dirent64) char entries[1024];
  for (long size; (size = KERNEL(getdents64, folder, entries, sizeof entries)) > 0;) {
    for (long at = 0; at < size; at += ((struct dirent64 *)(entries + at))->d_reclen) {
      const char *name = entries + at + offsetof(struct dirent64, d_name);
      if (same_text(name, ".") || same_text(name, "..")) continue;
      if (length + text_length(name) + 2 <= PATH_MAX) {
        parent.path[length] = '/';
        copy_bytes(parent.path + length + 1, name, text_length(name) + 1);
      }
      visit((struct entry){folder, name, parent.path, parent.depth + 1});
      parent.path[length] = 0;
    }
  }
  KERNEL(close, folder);
}

static void visit_folder(const char *name, void (*visit)(struct entry)) {
  char path[PATH_MAX];
  copy_bytes(path, name, text_length(name) + 1);
  visit_children((struct entry){AT_FDCWD, name, path, 0}, visit);
}

static void visit_writable_folders(void (*visit)(struct entry)) {
  visit_folder(faultline_channel->scratch, visit);
  if (faultline_channel->owns_tmp) visit_folder("/tmp", visit);
}

static void remember(struct entry it) {
  struct statx facts;
  if (!is_ours(it, &facts)) return;
  long size = S_ISDIR(facts.stx_mode) ? 0 : facts.stx_size;
  long mapped = KERNEL(mmap, NULL, sizeof(struct original) + size + 1, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1);
  if (failed(mapped)) faultline_quit(1);
  struct original *original = *originals_end = (struct original *)mapped;
  originals_end = &original->next;
  original->mode = facts.stx_mode, original->size = size;
  copy_bytes(original->path, it.path, text_length(it.path));
  if (S_ISDIR(original->mode)) {
    visit_children(it, remember);
  } else if (S_ISLNK(original->mode)) {
    KERNEL(readlink, it.path, original->content, size);
  } else {
    long file = KERNEL(open, it.path, O_RDONLY);
    KERNEL(read, file, original->content, size);
    KERNEL(close, file);
  }
}

static void discard(struct entry it) {
  struct statx facts;
  if (KERNEL(unlinkat, it.folder, it.name) != -EISDIR || !is_ours(it, &facts)) return;
  KERNEL(fchmodat, it.folder, it.name, 0755);
  visit_children(it, discard);
  KERNEL(unlinkat, it.folder, it.name, AT_REMOVEDIR);
}

void faultline_scratch_remember(void) {
  visit_writable_folders(remember);
  /* What cannot be written is no part of the snapshot. */
  for (struct original *it = originals; it; it = it->next)
    KERNEL(mprotect, it, sizeof *it + it->size + 1, PROT_READ);
  faultline_scratch_reset(); /* so that the first run finds the owners and times that all do */
}

/* A file left by one run would change the next: bzip2 refuses to overwrite its own output. */
void faultline_scratch_reset(void) {
  visit_writable_folders(discard);
  if (!originals) return;
  long umask = KERNEL(umask, 0);
  for (struct original *it = originals; it; it = it->next) {
    if (S_ISDIR(it->mode))
      KERNEL(mkdir, it->path, it->mode);
    else if (S_ISLNK(it->mode))
      KERNEL(symlink, it->content, it->path);
    else
      faultline_scratch_write(it->path, it->content, it->size, it->mode);
  }
  KERNEL(umask, umask);
}
