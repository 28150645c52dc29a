#include "proto/io/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "proto/io/c_file.h"
#include "proto/io/problem.h"
#include "proto/io/text.h"

namespace projsim {

std::string to_string(const Path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

Path written_path(std::string_view text) {
  std::u8string path(text.begin(), text.end());
  std::replace(path.begin(), path.end(), u8'\\', u8'/');
  return path;
}

std::string input_name(const Path& path) {
  return is_standard_stream(path) ? "<stdin>" : to_string(path);
}

std::string extension_of(const Path& path) { return lower_case(to_string(path.extension())); }

Path identity_of(const Path& path) {
  std::error_code error;
  const Path absolute = std::filesystem::absolute(path, error);
  const Path resolved = std::filesystem::weakly_canonical(absolute, error);
  return error ? absolute.lexically_normal() : resolved;
}

std::string read_file(const Path& path) {
  const auto fail = [&] {
    const std::string cause = last_system_error();
    return FileError({.file = input_name(path), .message = "cannot read it: " + cause});
  };
  const CFile file = is_standard_stream(path) ? borrow_stream(stdin) : open_file(path, "rb");
  if (!file) {
    throw fail();
  }
  std::string bytes;
  std::array<char, 1 << 14> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0) {
    throw fail();
  }
  return bytes;
}

}  // namespace projsim
