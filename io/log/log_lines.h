// Reads the lines that every text log has, and reports damage with the number of its line.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/log/header.h"

namespace projsim {

/// Every member throws `FileError`.
class LogLines {
 public:
  /// `text` and `name`, which is what errors call the file, must outlast the reader.
  LogLines(std::string_view text, const std::string& name)
      : text_(text), rest_(text), name_(name) {}

  /// Reads the first line, and checks that it is that of a log which this release can read.
  void read_version();
  /// Returns the next line that is not blank.
  std::string_view next();
  // Each of these takes the rest of a line, after its first word.
  void read_fingerprint(std::string_view line, Fingerprints& inputs) const;
  /// Also checks that no line follows.
  Hash read_digest(std::string_view line);

  [[noreturn]] void fail(const std::string& message, const std::string& hint = {}) const;
  [[noreturn]] void damaged(std::string_view cause) const;

  template <class T>
  T required(std::optional<T> value, std::string_view cause) const {
    if (!value) {
      damaged(rest_.empty() && !text_.ends_with('\n') ? "it is cut short" : cause);
    }
    return std::move(*value);
  }

 private:
  std::string_view text_;
  std::string_view rest_;
  const std::string& name_;
  std::size_t line_number_ = 0;
};

}  // namespace projsim
