#include "io/message/field_locator.h"

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <algorithm>
#include <climits>

#include "io/file/text.h"

namespace projsim {
namespace {

using google::protobuf::io::Tokenizer;

class FieldLocator {
 public:
  using Visit = std::function<void(const WrittenField&)>;
  using Leave = std::function<void(std::string_view)>;

  FieldLocator(std::string_view text, Format format, std::size_t end, const Visit& visit,
               const Leave& leave)
      : text_(text), is_json_(format == Format::kJson), end_(end), visit_(visit), leave_(leave) {}

  LastTokens run(const MessageType& type) {
    tokenizer_.set_comment_style(Tokenizer::SH_COMMENT_STYLE);
    tokenizer_.Next();
    read_block(is_json_ ? next() : "", &type, "");
    next();  // A token after the last brace is an error, which should be able to quote it.
    return last_;
  }

 private:
  std::size_t token_start() {
    return lines_.offset_of(tokenizer_.current().line, tokenizer_.current().column);
  }

  /// Returns the next name, value or bracket, or an empty view at the end. One value may be several
  /// of the tokenizer's tokens, as in `-1`, `10m` or `"a" "b"`.
  std::string_view next() {
    const Tokenizer::Token& token = tokenizer_.current();
    while (token.type != Tokenizer::TYPE_END && token_start() <= end_) {
      const std::size_t start = token_start();
      const auto continues = [&](std::string_view value) {
        return is_string_token(value) ? !is_json_ && is_string_token(token.text)
                                      : is_word_token(value) && is_word_token(token.text) &&
                                            (value == "-" || token_start() == start + value.size());
      };
      do {
        last_.token = text_.substr(start, token_start() + token.text.size() - start);
      } while (tokenizer_.Next() && continues(last_.token));
      if (!starts_with_any(last_.token, ":,;")) {
        return last_.token;
      }
    }
    return {};
  }

  const Field* find_field(const MessageType& type, std::string_view name) const {
    if (is_json_ && type.map_value() != nullptr) {
      return type.map_value();  // The name is a key of the map.
    }
    for (int i = 0; i < type.field_count(); ++i) {
      if (type.field(i)->name() == name || (is_json_ && type.field(i)->json_name() == name)) {
        return type.field(i);
      }
    }
    return nullptr;
  }

  /// Reads fields up to a closing bracket. `type` is null inside an unknown field.
  void read_block(std::string_view brace, const MessageType* type, const std::string& path) {
    std::map<const Field*, int> counts;
    std::string_view name;
    while (!(name = next()).empty() && !starts_with_any(name, "}>]")) {
      last_.name = name;
      const Field* field = type != nullptr ? find_field(*type, without_quotes(name)) : nullptr;
      int open_lists = 0;
      std::string_view value;
      do {
        value = next();
        if (type != nullptr && value != "]") {
          visit_({*type, path, field, name, value, open_lists > 0, counts[field], counts});
        }
        if (starts_with_any(value, "{<")) {
          read_block(value, field != nullptr ? field->message_type() : nullptr,
                     field != nullptr ? path + path_step(*field, counts[field]) + '.' : "");
        }
        open_lists += value == "[" ? 1 : value == "]" ? -1 : 0;
        counts[field] += starts_with_any(value, "[]") || value == "null" ? 0 : 1;
      } while (open_lists > 0 && !value.empty());
      if (leave_) {
        leave_({name.data(), last_.token.data() + last_.token.size()});
      }
    }
    if (name.empty() && last_.open_brace.empty()) {
      last_.open_brace = brace;
    }
  }

  std::string_view text_;
  bool is_json_;
  std::size_t end_;
  const Visit& visit_;
  const Leave& leave_;
  std::string spaced_text_ = tabs_to_spaces(text_);
  LineIndex lines_{text_};
  google::protobuf::io::ArrayInputStream stream_{
      spaced_text_.data(), static_cast<int>(std::min<std::size_t>(text_.size(), INT_MAX))};
  FirstError ignored_errors_;
  Tokenizer tokenizer_{&stream_, &ignored_errors_};
  LastTokens last_;
};

}  // namespace

LastTokens locate_fields(std::string_view text, Format format, const MessageType& type,
                         std::size_t end, const FieldLocator::Visit& visit,
                         const FieldLocator::Leave& leave) {
  return FieldLocator(text, format, end, visit, leave).run(type);
}

}  // namespace projsim
