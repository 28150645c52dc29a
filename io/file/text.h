#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace projsim {

/// UTF-8 with no byte-order mark, from that or from UTF-16 with one, as PowerShell writes it.
std::string decode_text(std::string bytes);

/// Changes only a text whose lines all end in a bare CR, as on the classic Macintosh.
std::string with_line_feeds(std::string text);

/// As it is; or quoted, if it has a character that would break a line or steer a terminal.
std::string printable(std::string_view text);

/// Whether it has no control character that text would not.
bool looks_like_text(std::string_view bytes);

/// Whether what `decode_text` gave is ASCII with zeros between, and what to say of it.
bool is_wide_text(std::string_view text);
inline constexpr std::string_view kWideText =
    "this looks like UTF-32, or UTF-16 with no byte-order mark";

/// What a clone holds in a large file's place until `git lfs pull`.
inline bool is_lfs_pointer(std::string_view bytes) {
  return bytes.starts_with("version https://git-lfs");
}

/// The offset of the first byte that is not part of a well-formed UTF-8 character.
std::optional<std::size_t> find_invalid_utf8(std::string_view text);

void append_utf8(std::string& out, char32_t character);

/// Appends `text` as a JSON string, which is how names are quoted in logs and messages too.
void append_quoted(std::string& out, std::string_view text);
std::string quote(std::string_view text);

/// Changes only ASCII letters, whatever the locale.
std::string lower_case(std::string_view text);

std::string_view trim(std::string_view text);

/// Removes the first line from `text`, and returns it without its LF or CRLF.
std::string_view take_line(std::string_view& text);

/// "1 shot", "2 shots".
std::string counted(std::size_t count, std::string_view noun);

/// The line and column, both from 1, of offsets in a text.
class LineIndex {
 public:
  struct Position {
    std::size_t line;
    std::size_t column;
  };

  /// `text` must outlast the index.
  explicit LineIndex(std::string_view text);

  Position position_of(std::size_t offset) const;

 private:
  std::string_view text_;
  std::vector<std::size_t> starts_;
};

}  // namespace projsim
