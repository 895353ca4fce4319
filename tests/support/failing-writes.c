/* Preloaded by tests: from the write numbered $ESPALIER_FAIL_FROM on, the disk is full. SQLite
 * writes with pwrite() alone. */

#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

ssize_t
pwrite64 (int fd, const void *buf, size_t n, off64_t offset)
{
  static long n_writes;
  const char *first_failure = getenv ("ESPALIER_FAIL_FROM");

  if (first_failure != NULL && ++n_writes >= strtol (first_failure, NULL, 10))
    {
      errno = ENOSPC;
      return -1;
    }

  return syscall (SYS_pwrite64, fd, buf, n, offset);
}
