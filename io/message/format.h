#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/file/files.h"

namespace google::protobuf {
class Message;
}

namespace projsim {

/// The three forms of a protobuf message.
enum class Format : std::uint8_t { kBinary, kText, kJson };

struct NamedFormat {
  std::string_view extension;
  Format format;
};

inline constexpr std::array<NamedFormat, 8> kNamedFormats{{{".txtpb", Format::kText},
                                                           {".textproto", Format::kText},
                                                           {".textpb", Format::kText},
                                                           {".pbtxt", Format::kText},
                                                           {".prototxt", Format::kText},
                                                           {".json", Format::kJson},
                                                           {".pb", Format::kBinary},
                                                           {".binpb", Format::kBinary}}};

/// By extension, in either case.
std::optional<Format> format_named_by(const Path& path);

/// By content. Text is given as UTF-8.
Format format_of(std::string_view content);

/// Why the library refused some input. The line and column count from 1, and are 0 if unknown.
struct ParseFailure {
  std::string message;
  std::size_t line = 0;
  std::size_t column = 0;
};

/// Replaces `message`. The library stops at the first fault.
std::optional<ParseFailure> parse(const std::string& content, Format format,
                                  google::protobuf::Message& message);

/// The same message always gives the same bytes.
std::string serialize(const google::protobuf::Message& message, Format format);

}  // namespace projsim
