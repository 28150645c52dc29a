#include "bindings/cpp/files.h"

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

namespace projsim {
namespace {

namespace fs = std::filesystem;

std::runtime_error file_error(const Path& path, const char* verb,
                              const std::error_code& cause = {errno, std::generic_category()}) {
  return std::runtime_error(to_string(path) + ": error: cannot " + verb +
                            " the file: " + cause.message());
}

void write_all(std::ofstream& file, std::string_view bytes, const Path& name) {
  if (!file.write(bytes.data(), std::ssize(bytes)).flush()) {
    throw file_error(name, "write");
  }
}

}  // namespace

std::string read_if_it_starts_with(std::string_view magic, const Path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) {
    throw file_error(path, "read", error);
  }
  if (!fs::is_regular_file(status)) {
    return {};  // Looking at the start of a pipe would use it up.
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw file_error(path, "read");
  }
  std::string bytes(magic.size(), '\0');
  if (!file.read(bytes.data(), std::ssize(bytes)) || bytes != magic) {
    return {};
  }
  bytes.resize(static_cast<std::size_t>(fs::file_size(path)));
  if (!file.seekg(0).read(bytes.data(), std::ssize(bytes))) {
    throw file_error(path, "read");
  }
  return bytes;
}

void replace_file(const Path& path, std::string_view bytes) {
  std::error_code error;
  if (const fs::file_status status = fs::status(path, error);
      fs::exists(status) && !fs::is_regular_file(status)) {
    file_writer(path)(0, bytes);
    return;
  }
  const Path resolved =
      fs::weakly_canonical(path, error);  // Replacing a link's target keeps the link.
  const Path& target = error ? path : resolved;
  const Path temporary =
      target.parent_path() / (".projsim-" + std::to_string(std::random_device()()));
  try {
    std::ofstream file(temporary, std::ios::binary);
    write_all(file, bytes, path);
    file.close();
    if (fs::rename(temporary, target, error); error) {
      throw file_error(path, "write", error);
    }
  } catch (const std::exception&) {
    fs::remove(temporary, error);
    throw;
  }
}

void require_writable(const Path& path) {
  // Opening a pipe and closing it again would end it for its reader.
  if (std::error_code error; !fs::is_fifo(path, error) && !std::ofstream(path, std::ios::app)) {
    throw file_error(path, "write");
  }
}

RecordingCallback file_writer(const Path& path) {
  const auto file = std::make_shared<std::ofstream>(path, std::ios::binary);
  if (!*file) {
    throw file_error(path, "write");
  }
  // The game may change its working folder later.
  return [file, path = fs::absolute(path), size = std::uint64_t{0}](
             std::uint64_t offset, std::string_view bytes) mutable {
    if (std::error_code error; offset < size) {
      if (fs::resize_file(path, offset, error); error) {
        throw file_error(path, "write", error);
      }
      file->seekp(static_cast<std::streamoff>(offset));
    }
    write_all(*file, bytes, path);
    size = offset + bytes.size();
  };
}

}  // namespace projsim
