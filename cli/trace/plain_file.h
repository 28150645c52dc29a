// Opens a large input as plain UTF-8 that can be read from any offset, and reads it by lines.
#pragma once

#include <cstdint>
#include <fstream>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/file/temporaries.h"

namespace projsim {

/// A pipe, a gzipped file, UTF-16 and text with CR for line ends are first copied to a temporary
/// file. Every member throws `FileError`, as it does past the limit `log_size`.
class PlainFile {
 public:
  using Write = std::function<void(std::string_view)>;

  /// `name` is what messages call the file.
  PlainFile(const Path& path, std::string name);

  const std::string& name() const { return name_; }
  std::uint64_t size() const { return size_; }
  /// Returns whether the file was gzip that stopped before its end.
  bool is_cut_short() const { return is_cut_short_; }

  /// Reads exactly `count` bytes, which must be in the file.
  void read(std::uint64_t offset, char* bytes, std::size_t count);
  /// Returns the first bytes, or all of them if there are no more than `most`.
  std::string head(std::uint64_t most = UINT64_MAX);

  /// Replaces the content with what `produce` writes, which may read the old content meanwhile.
  /// The user's own file is not changed.
  void rewrite(const std::function<void(const Write&)>& produce);

 private:
  void open(const Path& path);
  void copy_from(const ByteSource& source);

  std::string name_;
  std::unique_ptr<ScratchFolder> copy_;
  std::ifstream stream_;
  std::uint64_t size_ = 0;
  bool is_cut_short_ = false;
};

/// Reads the lines of a part of a file. It skips a byte-order mark.
class LineReader {
 public:
  /// This many bytes can be read past the end of each line, as simdjson needs.
  static constexpr std::size_t kPadding = 64;

  /// A place at which a line starts, and that line's number.
  struct Start {
    std::uint64_t offset = 0;
    std::uint64_t line = 1;
  };

  LineReader(PlainFile& file, Start start, std::uint64_t end, std::size_t block_size)
      : file_(file), next_(start), read_to_(start.offset), end_(end), block_size_(block_size) {}

  /// Returns the next line without its LF. It is valid until the next call.
  std::optional<std::string_view> next();
  /// Returns where the line that `next` last gave starts.
  Start start() const { return last_; }
  /// Returns whether that line is the last, and has no line end.
  bool is_unended() const { return next_.offset > end_; }

 private:
  PlainFile& file_;
  Start last_;
  Start next_;
  std::uint64_t read_to_;
  std::uint64_t end_;
  std::size_t block_size_;
  std::string buffer_;
  std::string_view rest_;
};

}  // namespace projsim
