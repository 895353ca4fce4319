#include "config.h"

#include "readers/esp-child.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* How often a busy child is looked at. In this time it can outgrow its limit by some 40 MB. */
#define WATCH_INTERVAL_MS 20

/* A child that uses no processor is given up after this many times its allowance on the clock. It
 * is large so that a loaded machine fails no file. */
#define PATIENCE 60

/* A child that has grown past this part of its limit is not used for another file. */
#define IDLE_SHARE 4

#define BACKGROUND_PRIORITY 10

struct _EspChild
{
  pid_t pid; /* 0 once reaped. */
  int socket;
  clockid_t clock;
  gsize memory;
  double allowance, seconds_limit;
  gint64 deadline;
};

/* The child gets a process group of its own. Ctrl+C would otherwise kill it first, and a good file
 * would be recorded as one that crashes its reader. */
static int
spawn (pid_t *pid, const char *const *argv, const char *const *environment, int socket)
{
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  int fault;

  posix_spawn_file_actions_init (&actions);
  posix_spawn_file_actions_adddup2 (&actions, socket, STDIN_FILENO);
  posix_spawn_file_actions_adddup2 (&actions, socket, STDOUT_FILENO);
  posix_spawn_file_actions_addopen (&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawnattr_init (&attributes);
  posix_spawnattr_setflags (&attributes, POSIX_SPAWN_SETPGROUP);

  fault = posix_spawn (pid, argv[0], &actions, &attributes, (char *const *) argv,
                       environment != NULL ? (char *const *) environment : environ);

  posix_spawnattr_destroy (&attributes);
  posix_spawn_file_actions_destroy (&actions);

  return fault;
}

EspChild *
esp_child_new (const char *const *argv, const char *const *environment, gsize memory,
               GError **error)
{
  static const struct rlimit no_core = { 0, 0 }; /* A core file would hold the document. */
  EspChild *self;
  int sockets[2], fault;
  pid_t pid;

  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
    {
      esp_error_from_errno (error, argv[0]);
      return NULL;
    }

  fault = spawn (&pid, argv, environment, sockets[1]);
  close (sockets[1]);
  if (fault != 0)
    {
      close (sockets[0]);
      errno = fault;
      esp_error_from_errno (error, argv[0]);
      return NULL;
    }

  self = g_new0 (EspChild, 1);
  self->pid = pid;
  self->socket = sockets[0];
  self->memory = memory;
  clock_getcpuclockid (pid, &self->clock);
  prlimit (pid, RLIMIT_CORE, &no_core, NULL);

  return self;
}

static int
reap (EspChild *self)
{
  int status = -1;

  TEMP_FAILURE_RETRY (waitpid (self->pid, &status, 0));
  self->pid = 0;

  return status;
}

void
esp_child_free (EspChild *self)
{
  close (self->socket);
  if (self->pid != 0)
    {
      kill (self->pid, SIGKILL);
      reap (self);
    }
  g_free (self);
}

double
esp_child_get_seconds (EspChild *self)
{
  struct timespec used = { 0 };

  clock_gettime (self->clock, &used);

  return (double) used.tv_sec + (double) used.tv_nsec / 1e9;
}

void
esp_child_allow (EspChild *self, double seconds)
{
  self->allowance = seconds;
  self->seconds_limit = esp_child_get_seconds (self) + seconds;
  self->deadline = g_get_monotonic_time () + (gint64) (seconds * PATIENCE * G_USEC_PER_SEC);
}

void
esp_child_lower_priority (EspChild *self)
{
  setpriority (PRIO_PROCESS, self->pid, BACKGROUND_PRIORITY);
}

static gsize
get_resident_size (EspChild *self)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/statm", self->pid);
  g_autofree char *counts = NULL;
  const char *second;

  if (!g_file_get_contents (path, &counts, NULL, NULL) || (second = strchr (counts, ' ')) == NULL)
    return 0;

  return g_ascii_strtoull (second, NULL, 10) * sysconf (_SC_PAGESIZE);
}

gboolean
esp_child_is_idle (EspChild *self)
{
  struct pollfd watched = { .fd = self->socket, .events = POLLIN };

  return poll (&watched, 1, 0) == 0 && get_resident_size (self) < self->memory / IDLE_SHARE;
}

static gboolean
check_limits (EspChild *self, GError **error)
{
  if (get_resident_size (self) > self->memory)
    g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT,
                 _ ("needs more than the limit of %d MB to read"), (int) (self->memory >> 20));
  else if (esp_child_get_seconds (self) > self->seconds_limit
           || g_get_monotonic_time () > self->deadline)
    g_set_error (error, ESP_ERROR, ESP_ERROR_LIMIT,
                 _ ("takes more than the limit of %g s to read one page"), self->allowance);
  else
    return TRUE;

  return FALSE;
}

static gboolean
wait_for (EspChild *self, short events, GCancellable *cancellable, GError **error)
{
  struct pollfd watched = { .fd = self->socket, .events = events };

  while (poll (&watched, 1, WATCH_INTERVAL_MS) <= 0)
    if (esp_cancelled (cancellable, error) || !check_limits (self, error))
      return FALSE;

  return TRUE;
}

static gboolean
fail_died (GError **error)
{
  g_set_error_literal (error, ESP_ERROR, ESP_ERROR_UNREADABLE,
                       _ ("made the program that was reading it stop"));

  return FALSE;
}

gboolean
esp_child_send (EspChild *self, const void *bytes, gsize length, GCancellable *cancellable,
                GError **error)
{
  for (gsize done = 0; done < length;)
    {
      gssize sent = send (self->socket, (const char *) bytes + done, length - done,
                          MSG_NOSIGNAL | MSG_DONTWAIT);

      if (sent >= 0)
        done += sent;
      else if (errno != EAGAIN)
        return fail_died (error);
      else if (!wait_for (self, POLLOUT, cancellable, error))
        return FALSE;
    }

  return TRUE;
}

/* Returns 0 once the child has closed its end, and -1 with an error. */
static gssize
receive_some (EspChild *self, char *bytes, gsize size, GCancellable *cancellable, GError **error)
{
  gssize length;

  if (!wait_for (self, POLLIN, cancellable, error))
    return -1;

  length = recv (self->socket, bytes, size, MSG_DONTWAIT);

  return MAX (length, 0);
}

gboolean
esp_child_receive (EspChild *self, void *bytes, gsize length, GCancellable *cancellable,
                   GError **error)
{
  for (gsize done = 0; done < length;)
    {
      gssize got = receive_some (self, (char *) bytes + done, length - done, cancellable, error);

      if (got <= 0)
        return got == 0 ? fail_died (error) : FALSE;
      done += got;
    }

  return TRUE;
}

gboolean
esp_child_finish (EspChild *self, GString *output, GCancellable *cancellable, GError **error)
{
  char buffer[4096];
  gssize got;

  shutdown (self->socket, SHUT_WR);
  while ((got = receive_some (self, buffer, sizeof buffer, cancellable, error)) > 0)
    g_string_append_len (output, buffer, got);

  return got == 0 && (reap (self) == 0 || fail_died (error));
}
