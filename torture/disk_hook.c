/* Preloaded, it asks `disk_hook` before each write, sync and rename of a file, LMDB's included.
 * The hook returns how many bytes may be written, or an errno as a negative number. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

enum { WRITE, SYNC, TRUNCATE, RENAME };

long (*disk_hook)(int kind, int fd, const void *data, long size, long offset);

static long ask(int kind, int fd, const void *data, long size, long offset) {
    long answer = disk_hook ? disk_hook(kind, fd, data, size, offset) : size;
    if (answer >= 0) return answer;
    errno = -answer;
    return -1;
}

ssize_t pwrite(int fd, const void *data, size_t size, off_t offset) {
    long allowed = ask(WRITE, fd, data, size, offset);
    return allowed < 0 ? -1 : syscall(SYS_pwrite64, fd, data, allowed, offset);
}

ssize_t pwritev(int fd, const struct iovec *parts, int count, off_t offset) {
    ssize_t total = 0;
    for (int i = 0; i < count; i++) {
        ssize_t written = pwrite(fd, parts[i].iov_base, parts[i].iov_len, offset + total);
        if (written < 0) return total ? total : -1;
        total += written;
        if ((size_t)written < parts[i].iov_len) break;
    }
    return total;
}

ssize_t writev(int fd, const struct iovec *parts, int count) {
    off_t offset = disk_hook ? lseek(fd, 0, SEEK_CUR) : -1;
    if (offset < 0) return syscall(SYS_writev, fd, parts, count);
    ssize_t written = pwritev(fd, parts, count, offset);
    if (written > 0) lseek(fd, written, SEEK_CUR);
    return written;
}

int fsync(int fd) { return ask(SYNC, fd, 0, 0, 0) < 0 ? -1 : syscall(SYS_fsync, fd); }

int fdatasync(int fd) { return ask(SYNC, fd, 0, 0, 0) < 0 ? -1 : syscall(SYS_fdatasync, fd); }

int ftruncate(int fd, off_t size) {
    return ask(TRUNCATE, fd, 0, 0, size) < 0 ? -1 : syscall(SYS_ftruncate, fd, size);
}

int rename(const char *from, const char *to) {
    if (ask(RENAME, -1, 0, 0, 0) < 0) return -1;
    return syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0);
}

ssize_t pwrite64(int, const void *, size_t, off_t) __attribute__((alias("pwrite")));
ssize_t pwritev64(int, const struct iovec *, int, off_t) __attribute__((alias("pwritev")));
int ftruncate64(int, off_t) __attribute__((alias("ftruncate")));
