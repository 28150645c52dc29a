#include "io/log/log_lines.h"

#include <fmt/format.h>

#include "io/file/files.h"
#include "io/file/text.h"
#include "io/log/values.h"

namespace projsim {

void LogLines::read_version() {
  if (is_wide_text(text_)) {
    fail(std::string(kWideText), "save it as UTF-8");
  }
  std::string_view line = next();
  if (take_token(line) != kLogMagic) {
    fail(fmt::format("this is not a log: it does not start with \"{}\"", kLogMagic),
         text_.starts_with("{\"tick\"") ? "it is a trace, which projsim diff and projsim view take"
                                        : "projsim run SCENARIO -o FILE writes one");
  }
  const auto version = required(parse_integer<std::uint32_t>(line), "it has no format version");
  if (version != kLogFormatVersion) {
    throw UnsupportedFormat(name_, version);
  }
}

std::string_view LogLines::next() {
  while (!rest_.empty()) {
    ++line_number_;
    const std::string_view line = trim(take_line(rest_));
    if (line.starts_with("<<<<<<<") || line.starts_with("=======") || line.starts_with(">>>>>>>")) {
      damaged("it has the marker of a merge conflict");
    }
    if (!line.empty()) {
      return line;
    }
  }
  damaged(line_number_ == 0 ? "it is empty" : "it is cut short, before its digest");
}

void LogLines::read_fingerprint(std::string_view line, Fingerprints& inputs) const {
  const std::size_t space = line.rfind(' ');
  inputs[std::string(line.substr(0, space))] =
      required(parse_hash(line.substr(space + 1)), "this is not a fingerprint");
}

Hash LogLines::read_digest(std::string_view line) {
  const Hash digest = required(parse_hash(line), "its digest is not 16 hexadecimal digits");
  if (!trim(rest_).empty()) {
    next();
    damaged("there is more after its digest");
  }
  return digest;
}

void LogLines::fail(const std::string& message, const std::string& hint) const {
  throw FileError({.file = name_, .line = line_number_, .message = message, .hint = hint});
}

void LogLines::damaged(std::string_view cause) const {
  fail(fmt::format("the log is damaged: {}", cause));
}

}  // namespace projsim
