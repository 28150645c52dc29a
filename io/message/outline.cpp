// Counts the brackets, objects and commands of a scenario without parsing it.
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>
#include <projsim/v1/scenario.pb.h>

#include <algorithm>
#include <climits>
#include <utility>

#include "io/file/limits.h"
#include "io/message/format.h"

namespace projsim {
namespace {

Outline outline_of_binary(std::string_view content) {
  using Wire = google::protobuf::internal::WireFormatLite;
  google::protobuf::io::CodedInputStream input(
      reinterpret_cast<const std::uint8_t*>(content.data()),
      static_cast<int>(std::min<std::size_t>(content.size(), INT_MAX)));
  Outline outline;
  std::int64_t world_end = 0;
  while (const std::uint32_t tag = input.ReadTag()) {
    const bool has_length = Wire::GetTagWireType(tag) == Wire::WIRETYPE_LENGTH_DELIMITED;
    // The number of the scenario's field, or 0 for a field of its world.
    const int number = input.CurrentPosition() > world_end ? Wire::GetTagFieldNumber(tag) : 0;
    if (int size = 0; has_length && number == v1::Scenario::kWorldFieldNumber &&
                      input.ReadVarintSizeAsInt(&size)) {
      world_end = std::int64_t{input.CurrentPosition()} + size;
    } else if (!Wire::SkipField(&input, tag)) {
      break;
    } else if (has_length && number != v1::Scenario::kImportsFieldNumber) {
      ++(number == v1::Scenario::kTimelineFieldNumber ? outline.commands : outline.objects);
    }
  }
  return outline;
}

/// The offset of the last character of the string, comment or word at `start`.
std::size_t end_of_token(std::string_view text, std::size_t start) {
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

/// `outer_braces` is 1 for JSON, which has braces around the whole scenario, and 0 for text.
Outline outline_of_text(std::string_view text, std::int64_t outer_braces) {
  const std::uint64_t max_depth = limit_value(Limit::kNesting);
  Outline outline;
  std::int64_t open_blocks = -outer_braces;
  std::int64_t open_lists = 0;
  std::string_view top_field;
  for (std::size_t i = 0; i < text.size() && !outline.too_deep_at; ++i) {
    const char c = text[i];
    if (c == '{' || c == '<') {
      const bool is_object = open_blocks == (top_field == "world" ? 1 : 0);
      (top_field == "timeline" ? outline.commands : outline.objects) += is_object ? 1 : 0;
      ++open_blocks;
    } else if (c == '}' || c == '>') {
      open_blocks = std::max(open_blocks - 1, -outer_braces);
    } else if (c == '[' || c == ']') {
      open_lists = std::max<std::int64_t>(open_lists + (c == '[' ? 1 : -1), 0);
    } else if (c == '"' || c == '\'' || c == '#' || (open_blocks == 0 && c >= 'a' && c <= 'z')) {
      const std::size_t start = std::exchange(i, end_of_token(text, i));
      if (open_blocks == 0 && c != '#') {
        top_field =
            c >= 'a' ? text.substr(start, i + 1 - start) : text.substr(start + 1, i - start - 1);
      }
    }
    const auto depth = static_cast<std::uint64_t>(outer_braces + open_blocks + open_lists);
    outline.depth = std::max(outline.depth, depth);
    if (depth > max_depth) {
      outline.too_deep_at = i;
    }
  }
  return outline;
}

}  // namespace

Outline outline_of(std::string_view content, Format format) {
  return format == Format::kBinary ? outline_of_binary(content)
                                   : outline_of_text(content, format == Format::kJson ? 1 : 0);
}

}  // namespace projsim
