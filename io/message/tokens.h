#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "io/message/format.h"

namespace projsim {

/// A fault at an offset in a text.
struct TextFault {
  std::size_t offset = 0;
  std::string message{};
  std::string hint{};
};

struct Token {
  enum class Kind : std::uint8_t { kEnd, kWord, kString, kSymbol };

  Kind kind = Kind::kEnd;
  std::string_view text;  ///< As written. A word is a name or a number.
  std::size_t offset = 0;

  bool is(char symbol) const { return kind == Kind::kSymbol && text[0] == symbol; }
  /// For a message: `"speed"`, or `the end of the file`.
  std::string described() const;
};

/// Splits protobuf's text format, or JSON, into tokens. Throws `TextFault`.
class Tokens {
 public:
  Tokens(std::string_view text, Format format);

  const Token& peek() const { return next_; }
  Token take();
  bool take_if(char symbol);

  /// Where the last token taken ends.
  std::size_t taken_end() const { return taken_end_; }

 private:
  void skip_space();
  Token scan();
  std::size_t string_end() const;

  std::string_view text_;
  Format format_;
  std::size_t offset_ = 0;
  std::size_t taken_end_ = 0;
  Token next_;
};

}  // namespace projsim
