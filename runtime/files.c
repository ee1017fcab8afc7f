/* The input, and every file that the program makes, held in memory.
 *
 * The table of them is ordinary memory, so restoring the snapshot restores the files too. A path
 * that is not in the table is looked up for real, and can only be read. */
#include "runtime.h"

#include <unistd.h>

enum { MAX_NODES = 32, DATA_BYTES = 64 << 20 };

unsigned faultline_umask;

static struct node nodes[MAX_NODES]; /* the input first */
static int node_count = 1;
static struct node roots[2]; /* scratch and /tmp, only for descriptors to refer to */
static struct stat scratch_facts KEPT;

struct node *faultline_input_node(void) { return nodes; }

void faultline_files_start(void) {
  char *data = faultline_reserve(DATA_BYTES);
  faultline_file_data = (struct arena){.base = data, .top = data, .end = data + DATA_BYTES};
  faultline_umask = KERNEL(umask, 0);
  KERNEL(stat, faultline_channel->scratch, &scratch_facts);
  copy_bytes(nodes->path, faultline_channel->input, sizeof nodes->path - 1);
  nodes->mode = S_IFREG | 0644;
}

void faultline_files_load_input(void) {
  nodes->data = (char *)faultline_channel->inputs + faultline_run()->input_offset;
  nodes->size = faultline_run()->input_length;
}

/* To be called before anything about `node` is revealed or changed. */
void faultline_node_touch(struct node *node) {
  if (node == nodes) faultline_snapshot_once();
  node->touched = true;
}

/* Makes the node's data its own to change. False if there is no room. */
bool faultline_node_resize(struct node *node, long size) {
  struct arena *arena = &faultline_file_data;
  if (size < 0 || size > DATA_BYTES) return false;
  if (size > node->capacity) {
    long capacity = greater(2 * size, PAGE);
    if (capacity > arena->end - arena->top) return false;
    copy_bytes(arena->top, node->data, lesser(node->size, size));
    node->data = arena->top, node->capacity = capacity;
    arena->top += capacity;
  }
  if (size > node->size) zero_bytes(node->data + node->size, size - node->size);
  node->size = size;
  return true;
}

void faultline_node_stat(struct node *node, struct stat *facts) {
  copy_bytes(facts, &scratch_facts, sizeof *facts);
  facts->st_ino = (1 << 30) + (node - nodes);
  facts->st_mode = node->mode;
  facts->st_nlink = *node->path != 0;
  facts->st_size = node->size;
  facts->st_blocks = page_up(node->size) / 512;
  facts->st_atim = facts->st_mtim = facts->st_ctim = (struct timespec){EPOCH_SECONDS, 0};
}

void faultline_files_make_real(void) {
  for (struct node *node = nodes; node < nodes + node_count; node++)
    if (*node->path && S_ISDIR(node->mode)) KERNEL(mkdir, node->path, node->mode);
  for (struct node *node = nodes; node < nodes + node_count; node++)
    if (*node->path && S_ISREG(node->mode))
      faultline_scratch_write(node->path, node->data, node->size, node->mode);
  KERNEL(umask, faultline_umask);
}

long faultline_node_open_real(struct node *node, int flags) {
  flags &= O_ACCMODE | O_APPEND;
  if (*node->path) return KERNEL(open, node->path, flags);
  long file = KERNEL(open, faultline_channel->scratch, O_TMPFILE | O_RDWR | (flags & O_APPEND), 0600);
  KERNEL(write, file, node->data, node->size);
  return file;
}

/* Where a path leads. */
struct location {
  enum { KNOWN, TOO_LONG, UNCLEAR } how;
  struct node *node;
  const char *kernel_path; /* how to name it without the program's descriptors */
  char path[sizeof nodes->path];
  long name_start;
};

static void locate(struct location *it, int folder, const char *path) {
  it->node = NULL, it->how = UNCLEAR, it->kernel_path = path;
  if (!path) return;
  bool from_descriptor = folder != AT_FDCWD && *path != '/';
  const char *start = from_descriptor ? faultline_descriptor_folder(folder)
                      : *path == '/'  ? ""
                                      : faultline_channel->scratch;
  if (!start) return;
  if (!from_descriptor) it->how = TOO_LONG; /* as good as any path that no node can have */
  long length = text_length(start);
  if (!*path || length + text_length(path) + 2 > sizeof it->path) return;
  copy_bytes(it->path, start, length);
  it->name_start = 0;
  while (*path) {
    long size = 0;
    while (path[size] && path[size] != '/') size++;
    if (size == 2 && after_prefix(path, "..")) {
      /* Only the kernel knows where this leads, but from a system folder it leads to no node. */
      it->path[length] = 0;
      if (!after_prefix(it->path, "/usr/") && !after_prefix(it->path, "/lib")) it->how = UNCLEAR;
      return;
    }
    if (size > 1 || (size == 1 && *path != '.')) {
      it->path[length++] = '/';
      copy_bytes(it->path + (it->name_start = length), path, size);
      length += size;
    }
    path += size + (path[size] == '/');
  }
  it->path[length] = 0;
  bool by_descriptor = after_prefix(it->path, "/dev/fd") || after_prefix(it->path, "/proc/self/fd");
  it->how = by_descriptor ? UNCLEAR : KNOWN;
  for (struct node *node = nodes; length && node < nodes + node_count; node++)
    if (same_text(node->path, it->path)) it->node = node;
  if (it->node)
    faultline_node_touch(it->node);
  else if (from_descriptor)
    it->kernel_path = it->path;
}

static bool is_writable_root(const char *path) {
  return same_text(path, faultline_channel->scratch) || same_text(path, "/tmp");
}

/* 0 if a node can be made here, else the error that the kernel would give. */
static long check_parent(struct location *it) {
  if (it->how != KNOWN || it->name_start < 2 || node_count == MAX_NODES) return ESCAPE;
  struct location parent;
  it->path[it->name_start - 1] = 0;
  locate(&parent, AT_FDCWD, it->path);
  it->path[it->name_start - 1] = '/';
  if (parent.node) return S_ISDIR(parent.node->mode) ? 0 : -ENOTDIR;
  if (is_writable_root(parent.path)) return 0;
  long error = KERNEL(access, parent.path, F_OK);
  return error ? error : ESCAPE;
}

static long add_node(struct location *it, unsigned mode) {
  long error = check_parent(it);
  if (error) return error;
  it->node = &nodes[node_count++];
  copy_bytes(it->node->path, it->path, sizeof it->path);
  it->node->mode = mode & ~faultline_umask;
  return 0;
}

static long open_node(struct node *node, int flags) {
  if (S_ISDIR(node->mode) && flags & (O_ACCMODE | O_CREAT | O_TRUNC)) return -EISDIR;
  if (!S_ISDIR(node->mode) && flags & O_DIRECTORY) return -ENOTDIR;
  if (flags & O_TRUNC) node->size = 0;
  return faultline_descriptor_add(IN_MEMORY, node, -1, flags);
}

static long open_root(const char *path, int flags) {
  struct node *root = &roots[same_text(path, "/tmp")];
  copy_bytes(root->path, path, text_length(path) + 1);
  root->mode = S_IFDIR;
  return open_node(root, flags);
}

long faultline_open(int folder, const char *path, int flags, int mode) {
  struct location it;
  locate(&it, folder, path);
  if (it.how == UNCLEAR || flags & O_PATH) return ESCAPE;
  path = it.kernel_path;
  bool exclusive = flags & O_CREAT && flags & O_EXCL;
  if (it.node) return exclusive ? -EEXIST : open_node(it.node, flags);
  if (it.how == KNOWN) {
    if (same_text(it.path, "/dev/stdin") && faultline_channel->input_on_stdin)
      return open_node(nodes, flags & ~O_TRUNC);
    if (same_text(it.path, "/dev/null") || after_prefix(it.path, "/dev/std"))
      return faultline_descriptor_add(SINK, NULL, NULL_DEVICE, flags);
    if (same_text(it.path, "/dev/urandom") || same_text(it.path, "/dev/random"))
      return faultline_descriptor_add(RANDOM, NULL, NULL_DEVICE, flags);
    if ((flags & O_TMPFILE) == O_TMPFILE && node_count < MAX_NODES) {
      nodes[node_count].mode = S_IFREG | 0600;
      return open_node(&nodes[node_count++], flags & O_ACCMODE);
    }
    if (is_writable_root(it.path)) return open_root(it.path, flags);
  }
  if (!(flags & (O_ACCMODE | O_CREAT | O_TRUNC))) {
    long real = KERNEL(open, path, flags);
    return failed(real) ? real : faultline_descriptor_add(REAL, NULL, real, flags);
  }
  struct stat real;
  long error = KERNEL(stat, path, &real);
  if (error && (error != -ENOENT || !(flags & O_CREAT) || !*path)) return error;
  /* A real file that is about to be emptied can simply be hidden behind a node. */
  if (!error && (exclusive || !(flags & O_TRUNC) || !S_ISREG(real.st_mode))) return ESCAPE;
  error = add_node(&it, S_IFREG | (mode & 0777));
  return error ? error : open_node(it.node, flags);
}

static long rename_node(struct node *node, int folder, const char *path) {
  struct location to;
  locate(&to, folder, path);
  bool replaces_real = !to.node && KERNEL(access, to.kernel_path, F_OK) == 0;
  if (S_ISDIR(node->mode) || replaces_real || (to.node && S_ISDIR(to.node->mode))) return ESCAPE;
  long error = check_parent(&to);
  if (error) return error;
  if (to.node) *to.node->path = 0;
  copy_bytes(node->path, to.path, sizeof to.path);
  return 0;
}

/* `rest` is the arguments after the path. */
static long node_call(long number, struct node *node, const long *rest) {
  switch (number) {
    case SYS_stat: case SYS_lstat: case SYS_newfstatat:
      faultline_node_stat(node, (struct stat *)rest[0]);
      return 0;
    case SYS_access: case SYS_faccessat: case SYS_faccessat2:
      return rest[0] & X_OK && !(node->mode & 0111) ? -EACCES : 0;
    case SYS_readlink: case SYS_readlinkat:
      return -EINVAL;
    case SYS_mkdir: case SYS_mkdirat:
      return -EEXIST;
    case SYS_unlink: case SYS_unlinkat:
      if (S_ISDIR(node->mode) || (number == SYS_unlinkat && rest[0])) return ESCAPE;
      return *node->path = 0;
    case SYS_rename:
      return rename_node(node, AT_FDCWD, (char *)rest[0]);
    case SYS_renameat:
      return rename_node(node, rest[0], (char *)rest[1]);
    case SYS_chmod: case SYS_fchmodat:
      node->mode = (node->mode & S_IFMT) | (rest[0] & 07777);
      return 0;
    default: /* owners and times are not kept */
      return 0;
  }
}

static bool starts_with_folder(long number) {
  return (number >= SYS_openat && number <= SYS_faccessat) || number == SYS_utimensat ||
         number == SYS_faccessat2;
}

long faultline_path_call(long number, const long *argument) {
  bool has_folder = starts_with_folder(number);
  const char *path = (char *)argument[has_folder];
  const long *rest = argument + has_folder + 1;
  /* These are how libc asks for fstat and futimens. */
  if (number == SYS_newfstatat && rest[1] & AT_EMPTY_PATH && (!path || !*path))
    return faultline_descriptor_call(SYS_fstat, (long[6]){argument[0], rest[0]});
  if (number == SYS_utimensat && !path) return faultline_descriptor_call(number, argument);

  struct location it;
  locate(&it, has_folder ? argument[0] : AT_FDCWD, path);
  if (it.how == UNCLEAR) return ESCAPE;
  if (it.node) return node_call(number, it.node, rest);
  switch (number) {
    case SYS_stat: case SYS_lstat: case SYS_newfstatat:
    case SYS_access: case SYS_faccessat: case SYS_faccessat2:
    case SYS_readlink: case SYS_readlinkat:
      return has_folder ? SYSCALL(number, AT_FDCWD, it.kernel_path, rest[0], rest[1], 0, 0)
                        : pass_on(number, argument);
  }
  long error = KERNEL(access, it.kernel_path, F_OK);
  if (number != SYS_mkdir && number != SYS_mkdirat) return error ? error : ESCAPE;
  if (error != -ENOENT) return error ? error : -EEXIST;
  return add_node(&it, S_IFDIR | (rest[0] & 0777));
}
