// Preloaded into the program, this makes the C function CALL fail with a full disk for each of its
// temporary files from number FROM on. With SIGNAL, it raises that instead. All three are in the
// environment.
#include <dlfcn.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

// One thread writes all the files, one at a time.
thread_local std::FILE* temporary = nullptr;
thread_local long temporaries = 0;

long number_in(const char* variable) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::strtol(text, nullptr, 10) : 0;
}

bool befalls(std::string_view call) {
  const char* chosen = std::getenv("CALL");
  if (chosen == nullptr || call != chosen || temporaries < number_in("FROM")) {
    return false;
  }
  static_cast<void>(std::raise(static_cast<int>(number_in("SIGNAL"))));
  errno = ENOSPC;
  return true;
}

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved.
#pragma GCC visibility push(default)
extern "C" {

std::FILE* fopen(const char* path, const char* mode) {
  const auto open = real<std::FILE*(const char*, const char*)>("fopen");
  if (std::string_view(mode) != "wbx") {
    return open(path, mode);
  }
  ++temporaries;
  return temporary = befalls("fopen") ? nullptr : open(path, mode);
}

std::size_t fwrite(const void* bytes, std::size_t size, std::size_t count, std::FILE* file) {
  const auto write = real<std::size_t(const void*, std::size_t, std::size_t, std::FILE*)>("fwrite");
  if (file != temporary) {
    return write(bytes, size, count, file);
  }
  const std::size_t half = write(bytes, size, count / 2, file);
  return befalls("fwrite") ? half
                           : half + write(static_cast<const char*>(bytes) + half * size, size,
                                          count - half, file);
}

int fflush(std::FILE* file) {
  return file == temporary && befalls("fflush") ? EOF : real<int(std::FILE*)>("fflush")(file);
}

int fsync(int file) { return befalls("fsync") ? -1 : real<int(int)>("fsync")(file); }

int fclose(std::FILE* file) {
  const bool is_temporary = file == temporary;
  temporary = is_temporary ? nullptr : temporary;
  const int result = real<int(std::FILE*)>("fclose")(file);
  return is_temporary && befalls("fclose") ? EOF : result;
}

int rename(const char* from, const char* to) noexcept {
  return befalls("rename") ? -1 : real<int(const char*, const char*)>("rename")(from, to);
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
