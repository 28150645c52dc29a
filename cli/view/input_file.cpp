#include "cli/view/input_file.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/trace/columns.h"
#include "io/file/limits.h"
#include "io/file/platform.h"
#include "io/file/text.h"
#include "io/message/format.h"

namespace projsim {
namespace {

constexpr std::size_t kInputBlock = 1 << 16;

bool names_the_tick(std::string_view name) {
  const std::string key = header_key(name);
  return key == "tick" || key == "frame";
}

/// A scenario in JSON is one object, and has no tick at its top level.
bool starts_with_a_json_row(std::string_view text) {
  const std::string_view line = trim(take_line(text));
  if (line.ends_with('}') && trim(text).starts_with('{')) {
    return true;
  }
  // The members are seen as they are parsed, since a row may be cut off or have a NaN.
  bool has_tick = false;
  using Event = nlohmann::json::parse_event_t;
  const auto see = [&](int depth, Event event, const nlohmann::json& parsed) {
    has_tick = has_tick ||
               (depth == 1 && event == Event::key && names_the_tick(parsed.get<std::string>()));
    return true;
  };
  std::ignore = nlohmann::json::parse(line, see, false);
  return has_tick;
}

bool has_a_csv_header(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (line.starts_with('#') || line.find_first_of("{:") != std::string_view::npos) {
      continue;
    }
    for (const char separator : {',', ';', '\t', '|'}) {
      const std::vector<std::string_view> cells = split_trimmed(line, separator);
      if (cells.size() > 1 && std::any_of(cells.begin(), cells.end(), names_the_tick)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

InputFile::InputFile(const Path& path)
    : path_(path), rest_(open_source(path)), head_(rest_(kInputBlock)) {}

bool InputFile::has_a_scenario_extension() const { return format_named_by(path_).has_value(); }

bool InputFile::is_trace() const {
  const std::string extension = extension_of(path_);
  if (is_recording() || (has_a_scenario_extension() && extension != ".json")) {
    return false;
  }
  const std::string decoded = with_line_feeds(decode_text(head_));
  const std::string_view text = trim(decoded);
  constexpr std::array kExtensions{".jsonl", ".ndjson", ".csv", ".tsv", ".log"};
  return std::count(kExtensions.begin(), kExtensions.end(), extension) > 0 ||
         head_.starts_with("\x1f\x8b") || text.starts_with(kLogMagic) ||
         (text.starts_with('{') ? starts_with_a_json_row(text)
                                : looks_like_text(text) && has_a_csv_header(text));
}

bool InputFile::is_pipe() const {
  std::error_code ignored;
  return is_standard_stream(path_) || !std::filesystem::is_regular_file(path_, ignored);
}

std::string InputFile::next_bytes(std::size_t count) {
  std::string bytes = head_.substr(head_used_, count);
  head_used_ += bytes.size();
  if (bytes.size() < count) {
    bytes += rest_(count - bytes.size());
  }
  return bytes;
}

std::string InputFile::read() {
  const auto source = [this](std::size_t count) { return next_bytes(count); };
  return is_pipe() ? read_rest(source, input_name(path_)) : read_file(path_);
}

PlainFile InputFile::open() {
  const std::string name = input_name(path_);
  if (!copy_ && is_pipe()) {
    copy_ = std::make_unique<ScratchFolder>();
    std::ofstream out(copy_->path() / "piped", std::ios::binary);
    std::uint64_t size = 0;
    for (std::string block; out && !(block = next_bytes(kInputBlock)).empty();) {
      stop_if_interrupted();
      require_within(Limit::kLogSize, size += block.size(), "its size", name);
      out << block;
    }
    if (!out.flush()) {
      throw FileError({.file = name,
                       .message = "cannot write a temporary copy of it: " + last_system_error(),
                       .hint = "set TMPDIR to a folder with more room"});
    }
  }
  return {copy_ ? copy_->path() / "piped" : path_, name};
}

}  // namespace projsim
