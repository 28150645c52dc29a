// Parses and writes a protobuf message as binary, text or JSON.
#pragma once

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/stubs/common.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/file/files.h"
#include "io/file/problem.h"
#include "io/message/reflection.h"

namespace projsim {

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

/// The format that a path's extension names, in upper or lower case.
std::optional<Format> format_named_by(const Path& path);

/// Content with a control character is binary, content that starts with "{" is JSON, and any other
/// content is text.
Format format_of(std::string_view content);

/// Protobuf's own words for why it refused some input. Only its text parser gives a position, which
/// counts from 0, and in which a tab is up to eight columns.
struct ParseFailure {
  std::string message;
  int line = 0;
  int column = 0;
};

/// Keeps the first error that protobuf's text parser or tokenizer reports.
struct FirstError : google::protobuf::io::ErrorCollector {
#if GOOGLE_PROTOBUF_VERSION < 4022000
  void AddError(int line, int column, const std::string& message) override {
#else
  void RecordError(int line, int column, absl::string_view message) override {
#endif
    if (failure.message.empty()) {
      failure = {std::string(message), line, column};
    }
  }

  ParseFailure failure;
};

/// What a parser of text or JSON does with a field that the schema lacks.
enum class UnknownFields : std::uint8_t { kRefuse, kSkip };

/// Replaces `message` with what `content` holds. Returns nothing on success.
std::optional<ParseFailure> parse(const std::string& content, Format format, Message& message,
                                  UnknownFields unknown = UnknownFields::kRefuse);

/// Parses text or JSON from `file`, with errors that are fit for users. Returns an error for each
/// field that is unknown, repeated or of the wrong type, and blanks out of `text` those that it
/// left out of `message`. Throws `FileError` at a fault of syntax.
std::vector<Problem> parse_and_diagnose(std::string& text, Format format, const std::string& file,
                                        Message& message);

/// Parses a piece of text that is from no file, and returns its first error, if any.
std::optional<Problem> parse_fragment(std::string text, Message& message);

/// The same message always gives the same bytes.
std::string serialize(const Message& message, Format format);

/// The counts that limits apply to. They are only estimates for input that would not parse.
struct Outline {
  /// The deepest nesting of brackets, in text or JSON of any schema. It is 0 for binary.
  std::uint64_t depth = 0;
  /// The offset of the first bracket that is past the limit `nesting`. Counting stops there.
  std::optional<std::size_t> too_deep_at{};
  /// The messages directly in a scenario or its world, other than commands.
  std::uint64_t objects = 0;
  std::uint64_t commands = 0;
};

/// Counts without parsing or allocating, so that input past a limit is refused quickly.
Outline outline_of(std::string_view content, Format format);

}  // namespace projsim
