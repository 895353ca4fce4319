#include "store/esp-lock.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* How soon a wait that can be cancelled notices, against waking for nothing. */
#define RETRY_MICROSECONDS 10000

struct _EspLock
{
  int fd;
};

static struct flock
byte_of (EspLockName name)
{
  return (struct flock){ .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = name, .l_len = 1 };
}

EspLock *
esp_lock_take (const char *archive, EspLockName name, GCancellable *cancellable, GError **error)
{
  g_autofree char *path = g_strconcat (archive, "-lock", NULL);
  g_autoptr (EspLock) self = g_new (EspLock, 1);
  struct flock range = byte_of (name);

  self->fd = open (path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);

  while (self->fd < 0
         || fcntl (self->fd, cancellable != NULL ? F_OFD_SETLK : F_OFD_SETLKW, &range) != 0)
    {
      if (self->fd < 0 || (errno != EAGAIN && errno != EINTR))
        {
          esp_error_from_errno (error, path);
          return NULL;
        }
      if (esp_cancelled (cancellable, error))
        return NULL;
      g_usleep (RETRY_MICROSECONDS);
    }

  return g_steal_pointer (&self);
}

void
esp_lock_free (EspLock *self)
{
  if (self->fd >= 0)
    close (self->fd);
  g_free (self);
}

gboolean
esp_lock_sees_taken (const EspLock *self, EspLockName name)
{
  struct flock range = byte_of (name);

  return fcntl (self->fd, F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
}

void
esp_lock_read (const EspLock *self, void *bytes, gsize size)
{
  if (pread (self->fd, bytes, size, 0) != (gssize) size)
    memset (bytes, 0, size);
}

void
esp_lock_write (const EspLock *self, const void *bytes, gsize size)
{
  if (pwrite (self->fd, bytes, size, 0) < 0)
    g_debug ("The lock file took no hint: %s", g_strerror (errno));
}
