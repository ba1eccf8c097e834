// The module has no file system. The linker sends the few calls that read files here, and JavaScript answers them.

#include <dirent.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstddef>
#include <cstdio>

#include "imports.hpp"

// NOLINTBEGIN(readability-identifier-naming): the linker chooses the names that start with __wrap_.
extern "C" {

int __wrap_stat(const char* path, struct stat* status) {
  *status = {};
  status->st_mode = S_IFREG;
  status->st_size = size_of_file(path);
  errno = ENOENT;
  return status->st_size < 0 ? -1 : 0;
}

std::FILE* __wrap_fopen(const char* path, const char* mode) {
  void* bytes = bytes_of_file(path);
  errno = ENOENT;
  return bytes != nullptr ? fmemopen(bytes, static_cast<std::size_t>(size_of_file(path)), mode) : nullptr;
}

char* __wrap_realpath(const char* /*path*/, char* /*resolved*/) {
  errno = ENOSYS;
  return nullptr;
}

char* __wrap_getcwd(char* /*path*/, std::size_t /*size*/) {
  errno = ENOSYS;
  return nullptr;
}

DIR* __wrap_opendir(const char* /*path*/) {
  errno = ENOSYS;
  return nullptr;
}

dirent* __wrap_readdir(DIR* /*folder*/) { return nullptr; }
}
// NOLINTEND(readability-identifier-naming)
