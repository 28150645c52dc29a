#include "io/message/outline.h"

#include <projsim/v1/scenario.pb.h>

#include <algorithm>
#include <utility>

#include "io/message/wire_sieve.h"

namespace projsim {
namespace {

/// Calls `visit(number, bytes)` for each field that has a length.
void for_each_delimited(std::string_view message, const auto& visit) {
  for (WireField field; take_wire_field(message, field);) {
    if (field.wire_type == kDelimitedWireType) {
      visit(field.number, field.value.bytes);
    }
  }
}

Outline outline_of_binary(std::string_view content) {
  Outline outline;
  for_each_delimited(content, [&](std::uint64_t number, std::string_view value) {
    if (number == v1::Scenario::kWorldFieldNumber) {
      for_each_delimited(value, [&](auto... /*field*/) { ++outline.objects; });
    } else if (number == v1::Scenario::kTimelineFieldNumber) {
      ++outline.commands;
    } else if (number != v1::Scenario::kImportsFieldNumber) {
      ++outline.objects;
    }
  });
  return outline;
}

/// The offset of the last character of the string, comment or word at `start`.
std::size_t end_of_piece(std::string_view text, std::size_t start) {
  const char first = text[start];
  std::size_t i = start + 1;
  if (first == '#') {
    return std::min(text.find_first_of("\r\n", i), text.size()) - 1;
  }
  if (first == '"' || first == '\'') {
    for (; i < text.size() && text[i] != first && text[i] != '\n'; ++i) {
      i += text[i] == '\\' ? 1U : 0U;
    }
    return std::min(i, text.size() - 1);
  }
  while (i < text.size() && text[i] >= '_' && text[i] <= 'z') {
    ++i;
  }
  return i - 1;
}

Outline outline_of_text(std::string_view text, std::int64_t top) {
  Outline outline;
  std::int64_t blocks = -top;  // That are open, within the scenario.
  std::int64_t lists = 0;
  std::string_view field;  // Of the scenario.
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '{' || c == '<') {
      const bool is_object = blocks == (field == "world" ? 1 : 0);
      (field == "timeline" ? outline.commands : outline.objects) += is_object ? 1 : 0;
      ++blocks;
    } else if (c == '}' || c == '>') {
      blocks = std::max(blocks - 1, -top);
    } else if (c == '[' || c == ']') {
      lists = std::max<std::int64_t>(lists + (c == '[' ? 1 : -1), 0);
    } else if (c == '"' || c == '\'' || c == '#' || (blocks == 0 && c >= 'a' && c <= 'z')) {
      const std::size_t start = std::exchange(i, end_of_piece(text, i));
      if (blocks == 0 && c != '#') {
        field =
            c >= 'a' ? text.substr(start, i + 1 - start) : text.substr(start + 1, i - start - 1);
      }
    }
    outline.depth = std::max(outline.depth, static_cast<std::uint64_t>(top + blocks + lists));
  }
  return outline;
}

}  // namespace

Outline outline_of(std::string_view content, Format format) {
  return format == Format::kBinary ? outline_of_binary(content)
                                   : outline_of_text(content, format == Format::kJson ? 1 : 0);
}

}  // namespace projsim
