#include "io/file/platform.h"

#include <fcntl.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace projsim {
namespace {

int close_file(std::FILE* file) { return std::fclose(file); }
int leave_open(std::FILE* stream) { return stream == stdin ? 0 : std::fflush(stream); }

}  // namespace

#ifdef _WIN32

CFile open_file(const Path& path, const char* mode) {
  return {_wfopen(path.c_str(), std::wstring(mode, mode + std::strlen(mode)).c_str()), close_file};
}

CFile borrow_stream(std::FILE* stream) {
  _setmode(_fileno(stream), _O_BINARY);
  return {stream, leave_open};
}

bool sync_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
void reserve_standard_streams() {}

bool is_terminal(std::FILE* stream) { return _isatty(_fileno(stream)) != 0; }

#else

CFile open_file(const Path& path, const char* mode) {
  return {std::fopen(path.c_str(), mode), close_file};
}

CFile borrow_stream(std::FILE* stream) { return {stream, leave_open}; }

// EINVAL means that the file system has nothing to wait for.
bool sync_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }

// Each stream is opened in the wrong direction, so that using it still fails.
void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) == -1) {
      static_cast<void>(open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY));
    }
  }
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

#endif

std::string last_system_error() { return std::generic_category().message(errno); }

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace projsim
