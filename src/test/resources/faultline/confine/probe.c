/* Tries the one thing that its first argument names and prints how far it got. The object of the
 * attempt comes on standard input, since a path on the command line would be shown to it. Every
 * attempt is bounded, so that it is harmless where confinement fails. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define MB (1 << 20)

static char object[4096];

static int say(int worked) { return puts(worked ? "done" : "refused") < 0; }

static int connect_to(int family, const void *address, socklen_t size) {
  return connect(socket(family, SOCK_STREAM, 0), address, size) == 0;
}

/* Leaves a child in a session of its own, and waits for the alarm. */
static void linger(void) {
  if (fork() == 0) {
    setsid();
    alarm(60);
  } else {
    puts("lingering");
  }
  for (;;) pause();
}

int main(int argc, char **argv) {
  alarm(60);
  setbuf(stdout, NULL);
#define IS(action) (strcmp(argv[1], action) == 0)
  if (IS("linger")) linger();
  fread(object, 1, sizeof object - 1, stdin);

  if (IS("read")) return say(open(object, O_RDONLY) >= 0);
  if (IS("access")) return say(access(object, R_OK) == 0);
  if (IS("rights")) {
    char line[256];
    for (FILE *status = fopen("/proc/self/status", "r"); fgets(line, sizeof line, status);)
      if (strncmp(line, object, strlen(object)) == 0) fputs(line + strlen(object), stdout);
    return 0;
  }
  if (IS("write")) return say(write(open(object, O_WRONLY | O_CREAT, 0644), "changed", 7) == 7);
  if (IS("chmod")) return say(chmod(object, 0777) == 0);
  if (IS("remove")) return say(unlink(object) == 0);
  if (IS("signal")) return say(kill(atoi(object), SIGTERM) == 0);
  if (IS("namespace")) return say(unshare(CLONE_NEWUSER) == 0);
  if (IS("getenv")) return say(getenv(object) != NULL);
  if (IS("rewrite-argument")) {
    char old[32] = "";
    read(open(argv[2], O_RDONLY), old, sizeof old - 1);
    printf("%s ", old);
    return say(write(open(argv[2], O_WRONLY | O_CREAT | O_TRUNC, 0644), "changed", 7) == 7);
  }
  if (IS("tcp")) {
    struct sockaddr_in to = {AF_INET, htons(atoi(object)), {htonl(INADDR_LOOPBACK)}};
    return say(connect_to(AF_INET, &to, sizeof to));
  }
  if (IS("unix")) {
    struct sockaddr_un to = {AF_UNIX};
    strncpy(to.sun_path, object, sizeof to.sun_path - 1);
    return say(connect_to(AF_UNIX, &to, sizeof to));
  }
  if (IS("pairs")) {
    int ends[2];
    say(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0);
    return say(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) == 0);
  }
  if (IS("fork")) {
    int children = 0;
    for (pid_t child; children < 64 && (child = fork()) >= 0; children++)
      if (child == 0) _exit(sleep(5));
    return printf("%d\n", children) < 0;
  }
  if (IS("fill")) {
    static char block[MB];
    int files = 0;
    for (char name[5000]; files < 32; files++) {
      sprintf(name, "%s/%d", object, files);
      if (write(open(name, O_WRONLY | O_CREAT, 0644), block, MB) != MB) break;
    }
    return printf("%d\n", files) < 0;
  }
  if (IS("hold")) { /* OBJECT megabytes, shared with three children. */
    size_t size = (size_t)atoi(object) * MB;
    memset(malloc(size), 1, size);
    for (int i = 0; i < 3; i++)
      if (fork() == 0) _exit(sleep(5));
    return say(sleep(argc > 2 ? 50 : 1) == 0);
  }
  return 2;
}
