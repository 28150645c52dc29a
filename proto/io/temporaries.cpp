#include "proto/io/temporaries.h"

#include <array>
#include <atomic>
#include <csignal>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace projsim {
namespace {

// A signal handler may neither lock nor allocate, so this is a fixed table. With more files open
// than it holds, the rest are only left behind.
std::array<std::atomic<const Path::value_type*>, 256> noted;

void replace_first(const Path::value_type* old_name, const Path::value_type* new_name) {
  for (auto& slot : noted) {
    const Path::value_type* expected = old_name;
    if (slot.compare_exchange_strong(expected, new_name)) {
      return;
    }
  }
}

#ifndef _WIN32
extern "C" void remove_and_end(int signal_number) {
  for (const auto& slot : noted) {
    if (const char* name = slot.load()) {
      unlink(name);
    }
  }
  static_cast<void>(std::signal(signal_number, SIG_DFL));
  static_cast<void>(std::raise(signal_number));
}
#endif

}  // namespace

void clean_up_on_signals() {
#ifndef _WIN32  // Windows cannot remove a file that is open.
  for (const int signal_number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal_number, remove_and_end) == SIG_IGN) {
      static_cast<void>(std::signal(signal_number, SIG_IGN));  // As under nohup.
    }
  }
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // A size limit is then an ordinary error.
#endif
}

void remove_on_signal(const Path& path) { replace_first(nullptr, path.c_str()); }
void keep_on_signal(const Path& path) { replace_first(path.c_str(), nullptr); }

}  // namespace projsim
