#include "io/message/tokens.h"

#include <algorithm>
#include <utility>

#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::string_view kSymbols = "{}[]<>:,;";
constexpr std::string_view kSpace = " \t\r\n\v\f";

bool is_in_word(char c) {
  return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') || ('0' <= c && c <= '9') || c == '_' ||
         c == '.' || c == '-' || c == '+';
}

TextFault stray_character(std::string_view text, std::size_t offset, Format format) {
  const std::string_view rest = text.substr(offset);
  if (rest.starts_with("<<<<<<<") || rest.starts_with("=======") || rest.starts_with(">>>>>>>")) {
    return {offset, "this is the marker of a merge conflict", "resolve the conflict"};
  }
  if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#')) {
    return {offset, "unexpected comment",
            format == Format::kJson ? "JSON has no comments" : "a comment starts with #"};
  }
  if (static_cast<unsigned char>(rest[0]) >= 0x80) {
    return {offset, "unexpected character outside ASCII",
            "look for a curly quote, a long dash or a non-breaking space"};
  }
  return {offset, "unexpected " + quote(rest.substr(0, 1)),
          rest[0] == '=' ? "a colon goes between a field and its value" : ""};
}

}  // namespace

std::string Token::described() const {
  if (kind == Kind::kEnd) {
    return "the end of the file";
  }
  return kind == Kind::kString ? std::string(text) : quote(text);
}

Tokens::Tokens(std::string_view text, Format format)
    : text_(text), format_(format), next_(scan()) {}

Token Tokens::take() {
  taken_end_ = offset_;
  return std::exchange(next_, scan());
}

bool Tokens::take_if(char symbol) {
  const bool found = next_.is(symbol);
  if (found) {
    take();
  }
  return found;
}

void Tokens::skip_space() {
  while (true) {
    offset_ = std::min(text_.find_first_not_of(kSpace, offset_), text_.size());
    if (format_ != Format::kText || !text_.substr(offset_).starts_with('#')) {
      return;
    }
    offset_ = std::min(text_.find('\n', offset_), text_.size());
  }
}

std::size_t Tokens::string_end() const {
  for (std::size_t i = offset_ + 1; i < text_.size() && text_[i] != '\n'; ++i) {
    if (text_[i] == text_[offset_]) {
      return i + 1;
    }
    if (text_[i] == '\\') {
      ++i;
    }
  }
  throw TextFault{offset_, "this string has no closing quote"};
}

Token Tokens::scan() {
  skip_space();
  const std::size_t start = offset_;
  if (start == text_.size()) {
    return {Token::Kind::kEnd, {}, start};
  }
  const char first = text_[start];
  Token::Kind kind = Token::Kind::kWord;
  if (first == '"' || first == '\'') {
    kind = Token::Kind::kString;
    offset_ = string_end();
  } else if (kSymbols.find(first) != std::string_view::npos &&
             !text_.substr(start).starts_with("<<")) {
    kind = Token::Kind::kSymbol;
    ++offset_;
  } else if (is_in_word(first)) {
    while (offset_ < text_.size() && is_in_word(text_[offset_])) {
      ++offset_;
    }
  } else {
    throw stray_character(text_, start, format_);
  }
  return {kind, text_.substr(start, offset_ - start), start};
}

}  // namespace projsim
