#include "io/file/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

namespace projsim {
namespace {

unsigned char byte_of(char c) { return static_cast<unsigned char>(c); }
bool is_continuation(char c) { return (byte_of(c) & 0xc0) == 0x80; }
bool is_surrogate(char32_t unit) { return 0xd800 <= unit && unit < 0xe000; }

std::string from_utf16(std::string_view bytes, std::endian order) {
  const std::size_t high = order == std::endian::big ? 0 : 1;
  const auto unit_at = [&](std::size_t i) -> char32_t {
    return i + 1 < bytes.size() ? byte_of(bytes[i + high]) * 256U + byte_of(bytes[i + 1 - high])
                                : 0;
  };
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 2) {
    char32_t character = unit_at(i);
    if (character >> 10 == 0xd800 >> 10 && unit_at(i + 2) >> 10 == 0xdc00 >> 10) {
      i += 2;
      character = 0x10000 + ((character - 0xd800) << 10) + (unit_at(i) - 0xdc00);
    }
    append_utf8(text, character);
  }
  return text;
}

}  // namespace

std::string decode_text(std::string bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    bytes = from_utf16(bytes, bytes[0] == '\xfe' ? std::endian::big : std::endian::little);
  }
  constexpr std::string_view kMark = "\xef\xbb\xbf";
  while (bytes.starts_with(kMark)) {
    bytes.erase(0, kMark.size());
  }
  return bytes;
}

std::string with_line_feeds(std::string text) {
  if (text.find('\n') == std::string::npos) {
    std::replace(text.begin(), text.end(), '\r', '\n');
  }
  return text;
}

std::string printable(std::string_view text) {
  const bool is_plain =
      std::none_of(text.begin(), text.end(), [](char c) { return byte_of(c) < ' '; });
  return is_plain ? std::string(text) : quote(text);
}

bool looks_like_text(std::string_view bytes) {
  return std::none_of(bytes.begin(), bytes.end(),
                      [](char c) { return byte_of(c) < ' ' && (c < '\t' || c > '\r'); });
}

bool is_wide_text(std::string_view text) {
  constexpr std::size_t kSample = 16;
  std::string start(text.substr(0, kSample));
  const std::size_t zeros = std::erase(start, '\0');
  return zeros >= kSample / 2 && zeros < kSample && looks_like_text(start);
}

std::optional<std::size_t> find_invalid_utf8(std::string_view text) {
  constexpr std::array<char32_t, 5> kLowest{0, 0, 0x80, 0x800, 0x10000};  // For each length.
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto length = static_cast<std::size_t>(std::countl_one(byte_of(text[i])));
    if (length == 0) {
      continue;
    }
    if (length == 1 || length > 4 || i + length > text.size()) {
      return i;
    }
    char32_t character = byte_of(text[i]) & (0x7fU >> length);
    for (const char c : text.substr(i + 1, length - 1)) {
      if (!is_continuation(c)) {
        return i;
      }
      character = character << 6 | (byte_of(c) & 0x3fU);
    }
    if (character < kLowest[length] || character > 0x10ffff || is_surrogate(character)) {
      return i;
    }
    i += length - 1;
  }
  return std::nullopt;
}

void append_utf8(std::string& out, char32_t character) {
  if (character < 0x80) {
    out += static_cast<char>(character);
    return;
  }
  int rest = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  out += static_cast<char>((0xff80U >> rest) | (character >> (6 * rest)));
  while (rest-- > 0) {
    out += static_cast<char>(0x80U | ((character >> (6 * rest)) & 0x3fU));
  }
}

void append_quoted(std::string& out, std::string_view text) {
  out += '"';
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      out += '\\';
      out += c;
    } else if (c == '\n') {
      out += "\\n";
    } else if (byte_of(c) < ' ' || c == '\x7f') {
      out += fmt::format("\\u{:04x}", byte_of(c));
    } else {
      out += c;
    }
  }
  out += '"';
}

std::string quote(std::string_view text) {
  std::string out;
  append_quoted(out, text);
  return out;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    c = 'A' <= c && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return lower;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  while (line.ends_with('\r')) {
    line.remove_suffix(1);
  }
  return line;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

LineIndex::LineIndex(std::string_view text) : text_(text), starts_{0} {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n') {
      starts_.push_back(i + 1);
    }
  }
}

LineIndex::Position LineIndex::position_of(std::size_t offset) const {
  const auto next = std::upper_bound(starts_.begin(), starts_.end(), offset);
  const std::string_view before = text_.substr(*(next - 1), offset - *(next - 1));
  const auto continuations = std::count_if(before.begin(), before.end(), is_continuation);
  return {static_cast<std::size_t>(next - starts_.begin()),
          before.size() - static_cast<std::size_t>(continuations) + 1};
}

}  // namespace projsim
