#include "io/file/files.h"

#include <algorithm>

#include "io/file/limits.h"
#include "io/file/platform.h"
#include "io/file/text.h"

namespace projsim {

std::string input_name(const Path& path) {
  return is_standard_stream(path) ? "<stdin>" : to_string(path);
}

std::string extension_of(const Path& path) { return lower_case(to_string(path.extension())); }

Path canonical_path(const Path& path) {
  std::error_code error;
  const Path absolute = std::filesystem::absolute(path, error);
  const Path resolved = std::filesystem::weakly_canonical(absolute, error);
  return error ? absolute.lexically_normal() : resolved;
}

ByteSource source_of(std::string_view bytes) {
  return [bytes](std::size_t count) mutable {
    const std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(taken.size());
    return std::string(taken);
  };
}

ByteSource open_source(const Path& path) {
  const auto failure = [path] {
    const std::string cause = last_system_error();
    // A control character probably comes from an escape, such as the \r of "lib\rifles.txtpb".
    const bool has_escape = printable(to_string(path)) != to_string(path);
    return FileError(
        {.file = input_name(path),
         .message = "cannot read the file: " + cause,
         .hint = has_escape ? "a backslash starts an escape, so use / in a path" : ""});
  };
  CFile opened = is_standard_stream(path) ? borrow_stream(stdin) : open_file(path, "rb");
  if (!opened) {
    throw failure();
  }
  return [failure, file = std::shared_ptr<std::FILE>(std::move(opened))](std::size_t count) {
    constexpr std::size_t kBlock = 1 << 14;  // Reading in blocks keeps a huge count harmless.
    std::string bytes;
    while (bytes.size() < count && std::feof(file.get()) == 0) {
      const std::size_t size = bytes.size();
      bytes.resize(size + std::min(count - size, kBlock));
      bytes.resize(size + std::fread(&bytes[size], 1, bytes.size() - size, file.get()));
      if (std::ferror(file.get()) != 0) {
        throw failure();
      }
    }
    return bytes;
  };
}

std::string read_rest(const ByteSource& source, const std::string& name, std::uint64_t known_size) {
  constexpr std::size_t kLongestByteOrderMark = 3;
  constexpr std::size_t kMagicSampleSize = 32;  // This holds either magic, or a log's in UTF-16.
  const std::string start = source(kMagicSampleSize);
  std::string magic = start;
  std::erase(magic, '\0');  // A log may be in UTF-16.
  const bool is_log =
      magic.starts_with(kRecordingMagic) || magic.find(kLogMagic) <= kLongestByteOrderMark;
  const std::string extension = lower_case(name.substr(std::min(name.rfind('.'), name.size())));
  const bool is_level =
      extension == ".obj" || extension == ".glb" || extension == ".gltf" || extension == ".bin";
  const Limit limit = is_log ? Limit::kLogSize : is_level ? Limit::kLevelSize : Limit::kFileSize;
  require_within(limit, std::max<std::uint64_t>(known_size, start.size()), "the file's size", name);
  constexpr std::size_t kBlock = 1 << 20;
  std::string bytes;
  bytes.reserve(static_cast<std::size_t>(known_size));
  for (std::string block = start; !block.empty(); block = source(kBlock)) {
    require_within(limit, std::uint64_t{bytes.size()} + block.size(), "the file's size", name);
    bytes += block;
  }
  return bytes;
}

std::string read_file(const Path& path) {
  std::error_code unknown;
  const std::uintmax_t size = std::filesystem::file_size(path, unknown);
  return read_rest(open_source(path), input_name(path),
                   unknown || is_standard_stream(path) ? 0 : size);
}

}  // namespace projsim
