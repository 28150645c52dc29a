// Turns a parser's failure into errors that name the field, the position and the fix.
#include <fmt/format.h>
#include <google/protobuf/dynamic_message.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <nlohmann/json.hpp>
#include <set>
#include <span>
#include <tuple>

#include "io/file/limits.h"
#include "io/file/text.h"
#include "io/message/field_locator.h"

namespace projsim {
namespace {

/// What a parser expected, going by the first known phrase in its error. In the result, {0} stands
/// for the last field's name. The result is empty for any other error.
std::string_view expected_syntax(std::string_view error) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 11> kPhrases{{
      {"Expected identifier", "the name of a field"},
      {"parsing object key", "the name of a field"},
      {R"(Expected ":")", R"(":" after {0})"},
      {R"(Expected "{")", R"("{{" after {0})"},
      {"parsing object separator", R"(":" after {0})"},
      {R"(Expected ",")", R"("," or "]")"},
      {"parsing array", R"("," or "]")"},
      {"parsing object", R"("," or "}}")"},
      {"expected end of input", "the end of the file"},
      {", got: ", "a value"},
      {"parsing value", "a value"},
  }};
  for (const auto& [phrase, expected] : kPhrases) {
    if (error.find(phrase) != std::string_view::npos) {
      return expected;
    }
  }
  return {};
}

std::string quote_token(std::string_view token) {
  return is_string_token(token) ? std::string(token) : quote(token);
}

std::string_view expected_value(const Field& field) {
  switch (field.cpp_type()) {
    case Field::CPPTYPE_MESSAGE:
      return "a block";
    case Field::CPPTYPE_STRING:
      return "text in quotes";
    case Field::CPPTYPE_BOOL:
      return "true or false";
    case Field::CPPTYPE_UINT32:
      return "a whole number from 0 to 4294967295";
    case Field::CPPTYPE_UINT64:
      return "a whole number from 0 to 18446744073709551615";
    case Field::CPPTYPE_ENUM:
      return "one of its named values";
    default:
      return "a number";
  }
}

std::string value_hint(const Field& field, std::string_view value, Format format) {
  if (const MessageType* type = field.message_type()) {
    return type->name() != "Vec3"    ? "put its fields between { and }"
           : format == Format::kJson ? R"(write it as {"x": 1, "y": 2, "z": 3})"
                                     : "write it as { x: 1 y: 2 z: 3 }";
  }
  if (const auto* type = field.enum_type(); type != nullptr && value != "[") {
    if (format == Format::kJson && type->FindValueByName(std::string(value)) != nullptr) {
      return "write it in quotes";
    }
    return is_string_token(value) && format == Format::kText
               ? "write it without quotes"
               : suggest(without_quotes(value), choice_names(*type));
  }
  const bool has_backslash = value.find('\\') != std::string_view::npos;
  return has_backslash ? "a backslash starts an escape: use / in a path, or write \\\\" : "";
}

/// Recognises the usual spellings of values, for which asking protobuf would only be slow.
bool is_plainly_valid(const Field& field, std::string_view value) {
  if (field.type() == Field::TYPE_STRING) {
    return value.starts_with('"') && value.find('\\') == std::string_view::npos;
  }
  return field.type() == Field::TYPE_DOUBLE
             ? starts_with_any(value, "-0123456789") &&
                   std::isfinite(parse_double(value).value_or(NAN))
             : field.type() == Field::TYPE_UINT32 && parse_integer<std::uint32_t>(value);
}

/// Replaces a field and one separator beside it with spaces. Every other byte keeps its position.
void blank_out(std::string& text, std::size_t start, std::size_t size) {
  constexpr std::string_view kSpaces = " \t\n";
  for (char& byte : std::span(text).subspan(start, size)) {
    byte = byte == '\n' ? byte : ' ';
  }
  for (const std::size_t beside :
       {text.find_first_not_of(kSpaces, start), text.find_last_not_of(kSpaces, start)}) {
    if (beside != std::string::npos && (text[beside] == ',' || text[beside] == ';')) {
      text[beside] = ' ';
      return;
    }
  }
}

class ParseErrors {
 public:
  /// `failure` is the parser's, if it failed.
  ParseErrors(const std::string& text, Format format, const std::string& file,
              const std::optional<ParseFailure>& failure)
      : text_(text), format_(format), file_(file), has_failed_(failure.has_value()) {}

  /// Checks each field up to where the parser stopped, and passes `leave` to `locate_fields`.
  LastTokens check_fields(const MessageType& type,
                          const std::function<void(std::string_view)>& leave = {}) {
    return locate_fields(
        text_, format_, type, end_, [&](const WrittenField& written) { check(written); }, leave);
  }

  /// Checks every field, and returns the text with the wrong ones blanked out, so that the parser
  /// can read the rest. The errors may be false if the text has a fault of syntax.
  std::string without_wrong_fields(const MessageType& type) {
    std::string rest = text_;
    check_fields(type, [&](std::string_view field) {
      // A number in place of a name is a fault of syntax, which the parser must find.
      if (wrong_fields_.contains(field.data()) && !starts_with_any(field, "0123456789.+-")) {
        blank_out(rest, offset_of(field), field.size());
      }
    });
    return rest;
  }

  /// Checks the fields up to the first fault of syntax, and then describes that fault. `strict` is
  /// the failure of a parse that refused unknown fields.
  void find_syntax_error(const ParseFailure& strict, Message& message) {
    // Skipping unknown fields makes the text parser take numbers for names, so it is a last resort.
    const bool skips =
        format_ == Format::kJson || matches_pattern("*no field named*", strict.message);
    std::optional<ParseFailure> failure =
        parse(tabs_to_spaces(text_), format_, message,
              skips ? UnknownFields::kSkip : UnknownFields::kRefuse);
    end_ = failure ? locate(*failure) : text_.size();
    const LastTokens last = check_fields(*message.GetDescriptor());
    if (failure && !has_wrong_value_) {
      add_syntax_error(failure->message, last);
    }
    if (problems_.empty()) {
      problems_.push_back({.file = file_, .message = strict.message});
    }
  }

  /// Throws `FileError` if there are more than the limit.
  std::vector<Problem> problems() const {
    std::vector<Problem> reported;
    for (const Problem& problem : problems_) {
      reported.push_back(problem);
      stop_if_too_many(reported);
    }
    return reported;
  }

 private:
  /// Returns the offset of a failure. Protobuf gives none for JSON, so this parses the text again
  /// with nlohmann, and replaces `failure.message` too.
  std::size_t locate(ParseFailure& failure) const {
    if (format_ == Format::kText) {
      return lines_.offset_of(failure.line, failure.column);
    }
    try {
      std::ignore = nlohmann::json::parse(text_, [](auto&&... /*discarded*/) { return false; });
      return text_.size();
    } catch (const nlohmann::json::parse_error& error) {
      failure.message = error.what();
      return std::min(error.byte - 1, text_.size());
    } catch (const nlohmann::json::out_of_range&) {
      return text_.size();  // A number is too large, which `check` finds.
    }
  }

  std::size_t offset_of(std::string_view token) const {
    return static_cast<std::size_t>(token.data() - text_.data());
  }

  bool ends_before_failure(std::string_view token) const {
    return token.data() + token.size() <= text_.data() + end_;
  }

  void add(std::string_view token, const std::string& message, const std::string& hint = {}) {
    const auto [line, column] = lines_.position_of(offset_of(token));
    problems_.push_back({file_, line, column, {}, message, hint});
  }

  /// Reports at most one error for a field, even if it has a list of values.
  void check(const WrittenField& written) {
    const std::string_view name = written.name;
    if (wrong_fields_.contains(name.data()) || !(is_word_token(name) || is_string_token(name)) ||
        problems_.size() > limit_value(Limit::kErrors)) {
      return;
    }
    const std::size_t before = problems_.size();
    if (!written.is_list_item && ends_before_failure(name)) {
      check_name(written);
    }
    if (written.field != nullptr && problems_.size() == before) {
      check_value(*written.field, written);
    }
    if (problems_.size() > before) {
      wrong_fields_.insert(name.data());
      has_wrong_value_ = has_wrong_value_ || written.field != nullptr;
    }
  }

  void check_name(const WrittenField& written) {
    const Field* field = written.field;
    const std::string_view name = without_quotes(written.name);
    if (field == nullptr) {
      add(written.name,
          fmt::format("unknown field {} in {}", quote(name), std::string(written.owner.name())),
          suggest(name, field_names(written.owner)));
    } else if (format_ == Format::kJson && field == written.owner.map_value()) {
      if (!map_keys_.emplace(written.owner_path, name).second) {
        add(written.name, fmt::format("the key {} is given twice", quote(name)));
      }
    } else if (written.index > 0 && (!field->is_repeated() || format_ == Format::kJson)) {
      add(written.name, fmt::format("{} is given twice", name));
    } else if (field->containing_oneof() != nullptr && written.value != "null") {
      for (const auto& [other, count] : written.counts) {
        if (count > 0 && other != nullptr &&
            other->containing_oneof() == field->containing_oneof()) {
          add(written.name,
              fmt::format("give either {} or {}, not both", std::string(other->name()), name));
        }
      }
    }
  }

  void check_value(const Field& field, const WrittenField& written) {
    const std::string_view value = written.value;
    const std::string_view name = field.name();
    const bool is_json = format_ == Format::kJson;
    if (value == "[") {
      if (written.is_list_item || !field.is_repeated() || (is_json && field.is_map())) {
        add(value,
            written.is_list_item ? "a list cannot hold a list"
                                 : fmt::format("{} does not take a list", name),
            value_hint(field, value, format_));
      }
    } else if (starts_with_any(value, "{<")) {
      if (field.message_type() == nullptr) {
        add(value, fmt::format("{} takes one value, not a block", name));
      }
    } else if (is_json && value == "null" && written.owner.map_value() == nullptr) {
      if (written.is_list_item) {  // Anywhere else, null means that the field is not set.
        add(value, "a list cannot hold null");
      }
    } else if (is_string_token(value) &&
               (value.size() < 2 || !starts_with_any(value.substr(value.size() - 1), "\"'"))) {
      add(value, "this string has no closing quote");
    } else if (const auto invalid =
                   is_string_token(value) ? find_invalid_utf8(value) : std::nullopt;
               invalid && is_json) {
      add(value.substr(*invalid), "this is not UTF-8 text");
    } else if ((is_string_token(value) || is_word_token(value)) && !accepts(field, value)) {
      add(value, fmt::format("{} takes {}, not {}", name, expected_value(field), value),
          value_hint(field, value, format_));
    }
  }

  /// Asks protobuf whether a scalar suits a field.
  bool accepts(const Field& field, std::string_view value) {
    if (value == "null" || field.message_type() != nullptr) {
      return false;
    }
    if (!has_failed_ || (ends_before_failure(value) && is_plainly_valid(field, value))) {
      return true;
    }
    const std::unique_ptr<Message> owner(factory_.GetPrototype(field.containing_type())->New());
    const std::string_view name = field.name();
    const std::string values =
        field.is_repeated() ? fmt::format("[{}]", value) : std::string(value);
    return !parse(format_ == Format::kJson ? fmt::format(R"({{"{}": {}}})", name, values)
                                           : fmt::format("{}: {}", name, values),
                  format_, *owner);
  }

  void add_syntax_error(std::string_view cause, const LastTokens& last) {
    const std::string_view text = text_;
    const std::string_view found =
        last.token.empty() || ends_before_failure(last.token) ? text.substr(end_, 1) : last.token;
    const std::string_view rest = text.substr(offset_of(found));
    if (rest.empty() && !last.open_brace.empty()) {
      // The fields after a missing brace seem to be in the wrong block, so they are unknown there.
      const std::string hint =
          problems_.empty()
              ? ""
              : fmt::format("a brace may be missing before line {}", problems_.front().line);
      problems_.clear();
      add(last.open_brace, fmt::format("this {} is never closed", quote(last.open_brace)), hint);
    } else if (rest.starts_with("<<<<<<<") || rest.starts_with("=======")) {
      add(found, "this is the marker of a merge conflict", "resolve the conflict");
    } else if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#')) {
      add(found, "unexpected comment",
          format_ == Format::kJson ? "JSON has no comments" : "a comment starts with #");
    } else if (rest.starts_with('=')) {
      add(found, R"(unexpected "=")", "a colon goes between a field and its value");
    } else if (!rest.empty() && static_cast<unsigned char>(rest.front()) >= 0x80) {
      add(found, "unexpected character outside ASCII",
          "look for a curly quote, a long dash or a non-breaking space");
    } else if (const auto invalid = find_invalid_utf8(found)) {
      add(found.substr(*invalid), "this is not UTF-8 text");
    } else if (const std::string_view expected = expected_syntax(cause); !expected.empty()) {
      const bool has_decimal_comma = starts_with_any(found, "0123456789") &&
                                     text.substr(0, text.size() - rest.size()).ends_with(',');
      add(found,
          fmt::format("expected {}, but found {}",
                      fmt::format(fmt::runtime(expected), quote_token(last.name)),
                      found.empty() ? "the end of the file" : quote_token(found)),
          has_decimal_comma ? "write numbers with a decimal point, and no comma" : "");
    } else if (problems_.empty()) {  // Otherwise it is probably from skipping an unknown field.
      add(found, std::string(take_line(cause)));
    }
  }

  const std::string& text_;
  Format format_;
  const std::string& file_;
  LineIndex lines_{text_};
  std::size_t end_ = text_.size();  ///< Where the parser stopped.
  bool has_failed_;
  bool has_wrong_value_ = false;        ///< A known field has an error, at which the parser stops.
  std::set<const char*> wrong_fields_;  ///< Where the name of each field with an error starts.
  std::vector<Problem> problems_;
  std::set<std::pair<std::string, std::string_view>> map_keys_;
  google::protobuf::DynamicMessageFactory factory_;
};

}  // namespace

std::vector<Problem> parse_and_diagnose(std::string& text, Format format, const std::string& file,
                                        Message& message) {
  const std::optional<ParseFailure> failure = parse(text, format, message);
  // JSON is checked even if it parses, since its parser accepts duplicate fields and null items.
  if (!failure && format == Format::kText) {
    return {};
  }
  if (!failure) {
    ParseErrors errors(text, format, file, failure);
    errors.check_fields(*message.GetDescriptor());
    return errors.problems();
  }
  if (!outline_of(text, format).too_deep_at) {
    ParseErrors errors(text, format, file, failure);
    std::string rest = errors.without_wrong_fields(*message.GetDescriptor());
    if (!parse(rest, format, message)) {
      std::vector<Problem> problems = errors.problems();
      text = std::move(rest);
      return problems;
    }
  }
  ParseErrors errors(text, format, file, failure);
  errors.find_syntax_error(*failure, message);
  throw FileError(errors.problems());
}

std::optional<Problem> parse_fragment(std::string text, Message& message) {
  try {
    const std::vector<Problem> problems = parse_and_diagnose(text, Format::kText, {}, message);
    return problems.empty() ? std::nullopt : std::optional(problems.front());
  } catch (const FileError& error) {
    return error.problems().front();
  }
}

}  // namespace projsim
