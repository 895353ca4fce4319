/* Makes SQLite's locks outlast other uses of its files.
 *
 * A process loses all its POSIX locks on a file when it closes any descriptor of that file, as a
 * file chooser does when it looks at the archive. Another process would then take the log for
 * unused, and delete it. So the locks are turned into those of an open file description; and since
 * SQLite takes and drops a lock through any of its descriptors, all those of one file share one
 * description. */

#include "store/esp-sql.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct
{
  int fd;
  dev_t device;
  ino_t inode;
} Descriptor;

static GMutex mutex;
static GArray *descriptors;

static int
open_shared (const char *path, int flags, int mode)
{
  int fd = open (path, flags, mode);
  g_autoptr (GMutexLocker) locker = NULL;
  struct stat status;

  if (fd < 0 || (flags & O_ACCMODE) != O_RDWR || fstat (fd, &status) != 0)
    return fd;

  locker = g_mutex_locker_new (&mutex);
  for (guint i = 0; i < descriptors->len; i++)
    {
      const Descriptor *other = &g_array_index (descriptors, Descriptor, i);

      if (other->device == status.st_dev && other->inode == status.st_ino)
        {
          dup3 (other->fd, fd, O_CLOEXEC);
          break;
        }
    }
  g_array_append_vals (descriptors, &(Descriptor){ fd, status.st_dev, status.st_ino }, 1);

  return fd;
}

static int
close_shared (int fd)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  for (guint i = descriptors->len; i-- > 0;)
    if (g_array_index (descriptors, Descriptor, i).fd == fd)
      g_array_remove_index_fast (descriptors, i);

  return close (fd);
}

static int
control (int fd, int command, ...)
{
  va_list arguments;
  struct flock *range;

  va_start (arguments, command);
  range = va_arg (arguments, void *);
  va_end (arguments);

  if (command != F_GETLK && command != F_SETLK && command != F_SETLKW)
    return fcntl (fd, command, range);

  range->l_pid = 0;

  return fcntl (fd,
                command == F_GETLK   ? F_OFD_GETLK
                : command == F_SETLK ? F_OFD_SETLK
                                     : F_OFD_SETLKW,
                range);
}

void
esp_vfs_init (void)
{
  sqlite3_vfs *vfs;

  if (!g_once_init_enter (&descriptors))
    return;

  /* Counting its memory takes SQLite a lock, shared by all threads, at each allocation. */
  sqlite3_config (SQLITE_CONFIG_MEMSTATUS, 0);
  vfs = sqlite3_vfs_find (NULL);
  vfs->xSetSystemCall (vfs, "open", (sqlite3_syscall_ptr) open_shared);
  vfs->xSetSystemCall (vfs, "close", (sqlite3_syscall_ptr) close_shared);
  vfs->xSetSystemCall (vfs, "fcntl", (sqlite3_syscall_ptr) control);
  g_once_init_leave (&descriptors, g_array_new (FALSE, FALSE, sizeof (Descriptor)));
}
