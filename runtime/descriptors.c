/* The program's file descriptors, as a table in ordinary memory that the snapshot restores.
 *
 * Even a real file's position is kept here, so a run moves nothing in the kernel. */
#include "runtime.h"

#include <sys/ioctl.h>
#include <sys/uio.h>
#include <unistd.h>

/* What the kernel calls an open file description. */
static struct file {
  uint8_t kind, references;
  bool this_run; /* opened after the snapshot */
  int real, flags;
  long position;
  struct node *node;
} files[MAX_DESCRIPTORS];

static struct descriptor {
  struct file *file;
  bool close_on_exec;
} descriptors[MAX_DESCRIPTORS];

static uint64_t random_state;
static struct stat sink_facts KEPT;

static void release(struct descriptor *descriptor) {
  struct file *file = descriptor->file;
  descriptor->file = NULL;
  if (!file || --file->references) return;
  if (file->kind == REAL && (file->this_run || !faultline_snapshot_taken)) KERNEL(close, file->real);
  file->kind = CLOSED;
}

static long assign(long number, struct file *file, bool close_on_exec) {
  if (number < 0 || number >= MAX_DESCRIPTORS) return ESCAPE;
  file->references++;
  release(&descriptors[number]);
  descriptors[number] = (struct descriptor){file, close_on_exec};
  return number;
}

static long first_free(long from) {
  while (from >= 0 && from < MAX_DESCRIPTORS && descriptors[from].file) from++;
  return from;
}

static long add_as(long number, enum file_kind kind, struct node *node, int real, int flags) {
  if (number >= MAX_DESCRIPTORS) {
    if (kind == REAL) KERNEL(close, real);
    return ESCAPE;
  }
  struct file *file = files;
  while (file->kind != CLOSED) file++;
  *file = (struct file){kind, 0, faultline_snapshot_taken, real, flags, 0, node};
  return assign(number, file, flags & O_CLOEXEC);
}

long faultline_descriptor_add(enum file_kind kind, struct node *node, int real, int flags) {
  return add_as(first_free(0), kind, node, real, flags);
}

void faultline_descriptors_start(void) {
  KERNEL(fstat, NULL_DEVICE, &sink_facts);
  if (faultline_channel->input_on_stdin)
    add_as(0, IN_MEMORY, faultline_input_node(), -1, O_RDONLY);
  while (first_free(0) <= 2) faultline_descriptor_add(SINK, NULL, NULL_DEVICE, O_RDWR);
  for (int number = 3; number < MAX_DESCRIPTORS; number++) { /* left open by a constructor */
    long flags = KERNEL(fcntl, number, F_GETFL);
    if (failed(flags)) continue;
    add_as(number, REAL, NULL, number, flags);
    descriptors[number].file->position = greater(0, KERNEL(lseek, number, 0, SEEK_CUR));
  }
}

void faultline_descriptors_reset(void) {
  for (struct file *file = files; file < files + MAX_DESCRIPTORS; file++)
    if (file->kind == REAL && file->this_run) KERNEL(close, file->real);
}

void faultline_descriptors_make_real(void) {
  int spare[MAX_DESCRIPTORS];
  for (struct file *file = files; file < files + MAX_DESCRIPTORS; file++) {
    if (file->kind == CLOSED) continue;
    long real = file->kind == IN_MEMORY ? faultline_node_open_real(file->node, file->flags)
                : file->kind == RANDOM  ? KERNEL(open, "/dev/urandom", O_RDONLY)
                                        : file->real;
    KERNEL(lseek, real, file->position, SEEK_SET);
    spare[file - files] = KERNEL(fcntl, real, F_DUPFD_CLOEXEC, FIRST_SPARE);
  }
  KERNEL(close_range, 0, BELL_IN - 1);
  for (struct descriptor *it = descriptors; it < descriptors + MAX_DESCRIPTORS; it++)
    if (it->file)
      KERNEL(dup3, spare[it->file - files], it - descriptors, it->close_on_exec ? O_CLOEXEC : 0);
  KERNEL(close_range, BELL_IN, ~0U);
}

/* The same bytes in every run, so that a run depends on its input alone. */
long faultline_random(char *buffer, long count) {
  for (long i = 0; i < count; i++) buffer[i] = mix(0, ++random_state);
  return count;
}

static long read_at(struct file *file, char *buffer, long count, long position) {
  if ((file->flags & O_ACCMODE) == O_WRONLY) return -EBADF;
  if (position < 0) return -EINVAL;
  if (count < 0) return -EFAULT;
  switch (file->kind) {
    case IN_MEMORY:
      count = greater(0, lesser(count, file->node->size - position));
      copy_bytes(buffer, file->node->data + position, count);
      return count;
    case REAL:
      count = KERNEL(pread64, file->real, buffer, count, position);
      return count == -ESPIPE ? ESCAPE : count;
    case RANDOM:
      return faultline_random(buffer, count);
    default:
      return 0;
  }
}

static long write_at(struct file *file, const char *buffer, long count, long position) {
  if ((file->flags & O_ACCMODE) == O_RDONLY) return -EBADF;
  if (count < 0) return -EFAULT;
  if (file->kind == REAL) return ESCAPE;
  if (file->kind != IN_MEMORY || count == 0) return count;
  if (position < 0 || position > INT32_MAX ||
      !faultline_node_resize(file->node, greater(file->node->size, position + count)))
    return ESCAPE;
  copy_bytes(file->node->data + position, buffer, count);
  return count;
}

static long transfer(struct file *file, bool writing, const struct iovec *parts, long count) {
  if (writing && file->node && file->flags & O_APPEND) file->position = file->node->size;
  long total = 0;
  for (const struct iovec *part = parts; part < parts + count; part++) {
    long moved = writing ? write_at(file, part->iov_base, part->iov_len, file->position)
                         : read_at(file, part->iov_base, part->iov_len, file->position);
    if (moved < 0) return total ? total : moved;
    file->position += moved, total += moved;
  }
  return total;
}

static long seek(struct file *file, long offset, int whence) {
  if (file->kind == REAL) {
    if (whence == SEEK_CUR) offset += file->position, whence = SEEK_SET;
    offset = KERNEL(lseek, file->real, offset, whence);
    return offset < 0 ? offset : (file->position = offset);
  }
  if (!file->node) return 0;
  if (whence < SEEK_SET || whence > SEEK_END) return ESCAPE;
  long base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? file->position : file->node->size;
  if (__builtin_add_overflow(base, offset, &offset) || offset < 0) return -EINVAL;
  return file->position = offset;
}

static long control(struct descriptor *descriptor, int command, long value) {
  struct file *file = descriptor->file;
  switch (command) {
    case F_DUPFD: case F_DUPFD_CLOEXEC:
      return assign(first_free(value), file, command == F_DUPFD_CLOEXEC);
    case F_GETFD:
      return descriptor->close_on_exec;
    case F_SETFD:
      descriptor->close_on_exec = value & FD_CLOEXEC;
      return 0;
    case F_GETFL:
      return file->flags & (O_ACCMODE | O_APPEND | O_NONBLOCK);
    case F_SETFL:
      file->flags = (file->flags & O_ACCMODE) | (value & (O_APPEND | O_NONBLOCK));
      return 0;
    default:
      return ESCAPE;
  }
}

static struct descriptor *look_up(int number) {
  bool open = number >= 0 && number < MAX_DESCRIPTORS && descriptors[number].file;
  return open ? &descriptors[number] : NULL;
}

enum file_kind faultline_descriptor_kind(int number) {
  struct descriptor *descriptor = look_up(number);
  return descriptor ? descriptor->file->kind : CLOSED;
}

/* The path of a folder in memory, or NULL if the descriptor is for anything else. */
const char *faultline_descriptor_folder(int number) {
  struct descriptor *descriptor = look_up(number);
  struct node *node = descriptor ? descriptor->file->node : NULL;
  return node && S_ISDIR(node->mode) ? node->path : NULL;
}

/* The calls that depend on what a file holds. */
static long content_call(long number, struct file *file, const long *argument) {
  struct node *node = file->node;
  /* A folder's listing would have to join real files with those in memory. */
  if (node && S_ISDIR(node->mode)) return number == SYS_fsync || number == SYS_fdatasync ? 0 : ESCAPE;
  if (node) faultline_node_touch(node);
  switch (number) {
    case SYS_read: case SYS_write:
      return transfer(file, number == SYS_write, &(struct iovec){(void *)argument[1], argument[2]}, 1);
    case SYS_readv: case SYS_writev:
      return transfer(file, number == SYS_writev, (struct iovec *)argument[1], (int)argument[2]);
    case SYS_pread64:
      return read_at(file, (char *)argument[1], argument[2], argument[3]);
    case SYS_pwrite64:
      return write_at(file, (char *)argument[1], argument[2], argument[3]);
    case SYS_lseek:
      return seek(file, argument[1], argument[2]);
    case SYS_fstat:
      if (file->kind == REAL) return KERNEL(fstat, file->real, argument[1]);
      if (node)
        faultline_node_stat(node, (struct stat *)argument[1]);
      else
        copy_bytes((void *)argument[1], &sink_facts, sizeof sink_facts);
      return 0;
    case SYS_getdents64: {
      if (file->kind != REAL) return -ENOTDIR;
      KERNEL(lseek, file->real, file->position, SEEK_SET);
      long count = KERNEL(getdents64, file->real, argument[1], argument[2]);
      file->position = KERNEL(lseek, file->real, 0, SEEK_CUR);
      return count;
    }
    case SYS_ftruncate:
      return node && file->flags & O_ACCMODE && faultline_node_resize(node, argument[1]) ? 0 : ESCAPE;
    case SYS_fchmod:
      if (node) node->mode = S_IFREG | (argument[1] & 07777);
      return node ? 0 : ESCAPE;
    default: /* owners and times are not kept, and memory needs no flushing */
      return node ? 0 : ESCAPE;
  }
}

long faultline_descriptor_call(long number, const long *argument) {
  struct descriptor *descriptor = look_up(argument[0]);
  if (!descriptor) return -EBADF;
  switch (number) {
    case SYS_close:
      release(descriptor);
      return 0;
    case SYS_dup:
      return control(descriptor, F_DUPFD, 0);
    case SYS_dup2: case SYS_dup3:
      return assign((int)argument[1], descriptor->file, number == SYS_dup3 && argument[2]);
    case SYS_fcntl:
      return control(descriptor, argument[1], (int)argument[2]);
    case SYS_ioctl: /* only "is this a terminal?" */
      return _IOC_TYPE(argument[1]) == 'T' && (unsigned)argument[1] != FIONREAD ? -ENOTTY : ESCAPE;
    case SYS_fadvise64:
      return 0;
    default:
      return content_call(number, descriptor->file, argument);
  }
}

/* Where there is no sanitizer to watch the edges of a real mapping, file data is quicker. */
static char *room_without_system_call(long length, long flags) {
  struct arena *arena = &faultline_file_data;
  char *start = (char *)page_up((uintptr_t)arena->top);
  if (faultline_sanitized || flags & MAP_FIXED || length <= 0 || length > (arena->end - start) / 8)
    return NULL;
  arena->top = start + page_up(length + 1);
  zero_bytes(start, arena->top - start);
  return start;
}

/* A file in memory is mapped as a private copy. */
long faultline_descriptor_map(const long *argument) {
  struct descriptor *descriptor = look_up(argument[4]);
  if (!descriptor) return -EBADF;
  struct file *file = descriptor->file;
  long length = argument[1], protection = argument[2], flags = argument[3], offset = argument[5];
  if (file->kind == REAL)
    return KERNEL(mmap, argument[0], length, protection, flags, file->real, offset);
  if (!file->node || offset % PAGE || (flags & MAP_SHARED && file->flags & O_ACCMODE)) return ESCAPE;
  faultline_node_touch(file->node);
  /* Reading a page past the end of the file must raise SIGBUS. */
  if (length > (long)page_up(file->node->size) - offset) return ESCAPE;
  char *room = room_without_system_call(length, flags);
  if (room) return read_at(file, room, page_up(length), offset), (long)room;
  long mapped = KERNEL(mmap, argument[0], length, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | (flags & MAP_FIXED), -1);
  if (failed(mapped)) return mapped;
  read_at(file, (char *)mapped, page_up(length), offset);
  if (!(protection & PROT_WRITE)) KERNEL(mprotect, mapped, length, protection);
  return mapped;
}
