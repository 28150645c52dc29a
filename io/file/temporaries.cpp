#include "io/file/temporaries.h"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <csignal>
#include <random>

#include "io/file/platform.h"
#include "io/file/problem.h"

#ifndef _WIN32
#include <unistd.h>
#endif

namespace projsim {
namespace {

// A signal handler may neither lock nor allocate, so this is a fixed table. Files that do not
// fit in it are left behind.
std::array<std::atomic<const Path::value_type*>, 256> files_to_remove;

std::atomic<int> scratch_folder_count;
std::atomic<int> delayed_signal;

void replace_first(const Path::value_type* old_name, const Path::value_type* new_name) {
  for (auto& slot : files_to_remove) {
    const Path::value_type* expected = old_name;
    if (slot.compare_exchange_strong(expected, new_name)) {
      return;
    }
  }
}

void clean_up_and_exit(int signal_number) {
#ifndef _WIN32  // Windows cannot remove a file that is open.
  for (const auto& slot : files_to_remove) {
    if (const char* name = slot.load()) {
      unlink(name);
    }
  }
#endif
  static_cast<void>(std::signal(signal_number, SIG_DFL));
  static_cast<void>(std::raise(signal_number));
}

extern "C" void on_signal(int signal_number) {
  if (scratch_folder_count == 0) {
    clean_up_and_exit(signal_number);
  } else {
    delayed_signal = signal_number;
    static_cast<void>(std::signal(signal_number, on_signal));  // Some systems reset the handler.
  }
}

}  // namespace

void clean_up_on_signals() {
#ifdef _WIN32
  constexpr std::array kSignals{SIGINT, SIGBREAK};
#else
  constexpr std::array kSignals{SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGPIPE};
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // A size limit is then an ordinary error.
#endif
  for (const int signal_number : kSignals) {
    if (std::signal(signal_number, on_signal) == SIG_IGN) {  // It stays ignored, as for nohup.
      static_cast<void>(std::signal(signal_number, SIG_IGN));
    }
  }
}

void remove_on_signal(const Path& path) { replace_first(nullptr, path.c_str()); }
void keep_on_signal(const Path& path) { replace_first(path.c_str(), nullptr); }

void stop_if_interrupted() {
  if (delayed_signal != 0) {
    throw Interrupted();
  }
}

ScratchFolder::ScratchFolder() {
  namespace fs = std::filesystem;
  std::error_code error;
  const Path parent = fs::temp_directory_path(error);
  ++scratch_folder_count;
  if (!error) {
    path_ = canonical_path(parent) / ("projsim-" + random_name());
    fs::create_directory(path_, error);
  }
  if (error) {
    --scratch_folder_count;
    throw FileError({.file = path_.empty() ? "TMPDIR" : to_string(path_),
                     .message = "cannot make a temporary folder: " + error.message()});
  }
  fs::permissions(path_, fs::perms::owner_all, error);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
  if (--scratch_folder_count == 0 && delayed_signal != 0) {
    clean_up_and_exit(delayed_signal);
  }
}

Path write_scratch_file(const Path& path, std::string_view bytes) {
  const CFile file = open_file(path, "wb");
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fflush(file.get()) != 0) {
    const std::string cause = last_system_error();
    throw FileError({.file = to_string(path), .message = "cannot write the file: " + cause});
  }
  return path;
}

std::string random_name() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

}  // namespace projsim
