#include "io/file/output.h"

#include "io/file/problem.h"
#include "io/file/temporaries.h"

namespace projsim {

namespace fs = std::filesystem;

Output::Output(const Path& path) : name_(is_standard_stream(path) ? "<stdout>" : to_string(path)) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (is_standard_stream(path)) {
    file_ = borrow_stream(stdout);
  } else if (fs::exists(status) && !fs::is_regular_file(status)) {
    file_ = open_file(path, "wb");
  } else {
    target_ = canonical_path(path);  // Replacing a link's target keeps the link.
    temporary_ = target_.parent_path() / (".projsim-" + random_name());
    remove_on_signal(temporary_);
    file_ = open_file(temporary_, "wbx");
  }
  if (!file_) {
    const std::string cause = last_system_error();
    keep_on_signal(temporary_);
    fail(cause);
  }
  if (!temporary_.empty() && fs::exists(status)) {
    fs::permissions(temporary_, status.permissions(), ignored);
  }
}

Output::~Output() {
  file_.reset();
  if (!temporary_.empty()) {
    std::error_code ignored;
    fs::remove(temporary_, ignored);
    keep_on_signal(temporary_);
  }
}

void Output::flush() {
  if (!file_) {
    return;
  }
  if (std::fwrite(buffer_.data(), 1, buffer_.size(), file_.get()) != buffer_.size()) {
    fail(last_system_error());
  }
  buffer_.clear();
}

void Output::commit() {
  if (!file_) {
    return;
  }
  flush();
  if (std::fflush(file_.get()) != 0 || (!temporary_.empty() && !sync_to_disk(file_.get())) ||
      file_.get_deleter()(file_.release()) != 0) {
    fail(last_system_error());
  }
  if (!temporary_.empty()) {
    std::error_code error;
    fs::rename(temporary_, target_, error);
    if (error) {
      fail(error.message());
    }
  }
}

void Output::fail(const std::string& cause) const {
  throw FileError({.file = name_, .message = "cannot write the file: " + cause});
}

void write_file(const Path& path, std::string_view bytes) {
  Output output(path);
  output.buffer() = bytes;
  output.commit();
}

void make_folders(const Path& folder) {
  std::error_code error;
  if (!folder.empty()) {
    fs::create_directories(folder, error);
  }
  if (error) {
    throw FileError(
        {.file = to_string(folder), .message = "cannot make this folder: " + error.message()});
  }
}

}  // namespace projsim
