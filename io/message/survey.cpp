#include "io/message/survey.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "io/file/limits.h"
#include "io/file/suggest.h"
#include "io/file/text.h"
#include "io/message/reflection.h"
#include "io/message/scalar_check.h"

namespace projsim {
namespace {

using Type = google::protobuf::Descriptor;

/// One message being walked. With no type, its fields are passed over.
struct Scope {
  const Type* type = nullptr;
  std::string path;
  std::uint64_t depth = 0;
  const Field* map_value = nullptr;  ///< Set if this is a JSON object that stands for a map.
  std::map<const Field*, int> counts{};
  std::set<std::string_view> keys{};
};

const Field* find_field(const Type& type, std::string_view name, Format format) {
  for (int i = 0; i < type.field_count(); ++i) {
    const Field* field = type.field(i);
    if (field->name() == name || (format == Format::kJson && field->json_name() == name)) {
      return field;
    }
  }
  return nullptr;
}

/// The field already in `scope` that leaves no room for `field`.
const Field* find_rival(const Scope& scope, const Field& field, Format format) {
  for (const auto& [other, count] : scope.counts) {
    const bool repeats = other == &field && (!field.is_repeated() || format == Format::kJson);
    if (repeats || (field.containing_oneof() != nullptr &&
                    field.containing_oneof() == other->containing_oneof())) {
      return other;
    }
  }
  return nullptr;
}

class Surveyor {
 public:
  Surveyor(std::string_view text, Format format, FieldOffsets* offsets)
      : text_(text), format_(format), tokens_({}, format), offsets_(offsets) {}

  Survey run(const Type& type) {
    result_.sound_text = text_;
    try {
      tokens_ = Tokens(text_, format_);
      Scope top{&type, "", 0};
      if (format_ == Format::kText) {
        walk_fields(top, nullptr);
      } else if (tokens_.peek().is('{')) {
        walk_block(top);
      } else {
        throw unexpected("\"{\"");
      }
      if (tokens_.peek().kind != Token::Kind::kEnd) {
        throw unexpected("the end of the file");
      }
    } catch (const TextFault& fault) {
      result_.faults.push_back(fault);
      result_.sound_text.clear();
    }
    return result_;
  }

 private:
  TextFault unexpected(std::string_view wanted) const {
    return {tokens_.peek().offset,
            fmt::format("expected {}, but found {}", wanted, tokens_.peek().described())};
  }

  /// Notes a fault that the walk can go on from, unless it is one too many. Always false.
  bool reject(TextFault fault) {
    if (result_.faults.size() >= most(Limit::kErrors)) {
      throw std::move(fault);
    }
    result_.faults.push_back(std::move(fault));
    return false;
  }

  void blank(std::size_t start, std::size_t end) {
    std::fill_n(&result_.sound_text[start], end - start, ' ');
  }

  void walk_block(Scope& scope) {
    const Token open = tokens_.take();
    if (scope.depth > most(Limit::kNesting)) {
      const Problem problem = past_limit(Limit::kNesting, "the depth of this bracket");
      throw TextFault{open.offset, problem.message, problem.hint};
    }
    walk_fields(scope, &open);
  }

  void walk_fields(Scope& scope, const Token* open) {
    const char close = open != nullptr && open->is('<') ? '>' : '}';
    std::optional<std::size_t> last_comma;  // After the last field that was kept.
    while (open == nullptr || !tokens_.take_if(close)) {
      if (tokens_.peek().kind == Token::Kind::kEnd) {
        if (open == nullptr) {
          return;
        }
        throw TextFault{open->offset, fmt::format("this {} is never closed", open->described())};
      }
      const std::size_t start = tokens_.peek().offset;
      const bool sound = walk_field(scope);
      const std::size_t separator = tokens_.peek().offset;
      const bool separated =
          tokens_.take_if(',') || (format_ == Format::kText && tokens_.take_if(';'));
      if (format_ == Format::kJson && !separated && !tokens_.peek().is(close) &&
          tokens_.peek().kind != Token::Kind::kEnd) {
        throw unexpected(R"("," or "}")");
      }
      if (sound) {
        last_comma = separated ? std::optional(separator) : std::nullopt;
      } else {
        blank(start, tokens_.taken_end());
        if (!separated && last_comma) {
          blank(*last_comma, *last_comma + 1);
        }
      }
    }
  }

  bool walk_field(Scope& scope) {
    const Token name = tokens_.peek();
    const bool is_quoted = name.kind == Token::Kind::kString && format_ == Format::kJson;
    if (!is_quoted && (name.kind != Token::Kind::kWord || name.text[0] <= '9')) {
      TextFault fault = unexpected("the name of a field");
      if (name.kind == Token::Kind::kWord && name.offset > 0 && text_[name.offset - 1] == ',') {
        fault.hint = "write numbers with a decimal point, and no comma";
      }
      throw TextFault(fault);
    }
    tokens_.take();
    const Field* field =
        identify(scope, is_quoted ? name.text.substr(1, name.text.size() - 2) : name.text, name);
    const bool sound = field != nullptr || scope.type == nullptr;

    const Token& next = tokens_.peek();
    const bool opens = next.is('{') || next.is('<') || next.is('[');
    if (!tokens_.take_if(':') && (format_ == Format::kJson || !opens)) {
      throw unexpected(fmt::format("\":\" after {}", name.described()));
    }
    return (tokens_.peek().is('[') ? walk_list(scope, field) : walk_value(scope, field, name)) &&
           sound;
  }

  /// The field that `name` stands for, if it may stand here.
  const Field* identify(Scope& scope, std::string_view name, const Token& token) {
    if (scope.map_value != nullptr) {
      if (!scope.keys.insert(name).second) {
        reject({token.offset, fmt::format("the key {} is given twice", quote(name))});
        return nullptr;
      }
      return scope.map_value;
    }
    if (scope.type == nullptr) {
      return nullptr;
    }
    const Field* field = find_field(*scope.type, name, format_);
    if (field == nullptr) {
      reject({token.offset,
              fmt::format("unknown field {} in {}", quote(name), std::string(scope.type->name())),
              suggest(name, field_names(*scope.type))});
    } else if (const Field* rival = find_rival(scope, *field, format_);
               rival != nullptr && (rival == field || !is_null_next())) {
      reject({token.offset, rival == field ? fmt::format("{} is given twice", name)
                                           : fmt::format("give either {} or {}, not both",
                                                         std::string(rival->name()), name)});
      return nullptr;
    }
    return field;
  }

  /// In JSON, a field that is null is not there.
  bool is_null_next() const {
    Tokens ahead = tokens_;
    return format_ == Format::kJson && ahead.take_if(':') && ahead.peek().text == "null";
  }

  bool walk_list(Scope& scope, const Field* field) {
    const Token open = tokens_.take();
    bool sound = true;
    if (field != nullptr && (!field->is_repeated() || is_json_map(*field))) {
      sound = reject(
          {open.offset, std::string(field->name()) + " does not take a list", example_of(field)});
      field = nullptr;
    }
    while (!tokens_.take_if(']')) {
      if (tokens_.peek().is('[')) {
        throw TextFault{tokens_.peek().offset, "a list cannot hold a list", example_of(field)};
      }
      if (format_ == Format::kJson && tokens_.peek().text == "null") {
        throw TextFault{tokens_.peek().offset, "a list cannot hold null"};
      }
      sound = walk_value(scope, field, Token(tokens_.peek())) && sound;
      if (!tokens_.take_if(',') && !tokens_.peek().is(']')) {
        throw unexpected(R"("," or "]")");
      }
    }
    return sound;
  }

  /// A message is placed at `label`: its name, or its own start in a list.
  bool walk_value(Scope& scope, const Field* field, const Token& label) {
    const Token first = tokens_.peek();
    if (format_ == Format::kJson && first.text == "null" && scope.map_value == nullptr) {
      tokens_.take();
      return true;
    }
    const bool is_block = first.is('{') || first.is('<');
    Scope inner{field != nullptr ? field->message_type() : nullptr,
                note(scope, field, is_block ? label.offset : first.offset), scope.depth + 1};
    if (is_block) {
      inner.map_value = field != nullptr && is_json_map(*field) ? inner.type->map_value() : nullptr;
      walk_block(inner);
      return field == nullptr || inner.type != nullptr ||
             reject({first.offset, std::string(field->name()) + " takes one value, not a block"});
    }
    const std::string_view value = take_scalar();
    if (inner.type != nullptr) {
      return reject({first.offset,
                     fmt::format("{} takes a block, not {}", std::string(field->name()), value),
                     example_of(field)});
    }
    auto fault =
        field != nullptr ? check_scalar(*field, value, first.offset, format_) : std::nullopt;
    return !fault || reject(std::move(*fault));
  }

  std::string_view take_scalar() {
    const Token first = tokens_.peek();
    if (first.kind != Token::Kind::kWord && first.kind != Token::Kind::kString) {
      throw unexpected("a value");
    }
    tokens_.take();
    // The text format joins neighbouring strings, and lets a minus sign stand apart.
    while (format_ == Format::kText && tokens_.peek().kind == first.kind &&
           (first.kind == Token::Kind::kString || text_[tokens_.taken_end() - 1] == '-')) {
      tokens_.take();
    }
    return text_.substr(first.offset, tokens_.taken_end() - first.offset);
  }

  /// Counts one value of `field`, and returns its path if places are wanted.
  std::string note(Scope& scope, const Field* field, std::size_t offset) {
    if (field == nullptr) {
      return {};
    }
    const int index = scope.counts[field]++;
    if (offsets_ == nullptr) {
      return {};
    }
    std::string path = scope.path + (scope.path.empty() ? "" : ".") + std::string(field->name());
    offsets_->emplace(path, offset);
    if (field->is_repeated()) {
      path += fmt::format("[{}]", index);
      offsets_->emplace(path, offset);
    }
    return path;
  }

  bool is_json_map(const Field& field) const { return format_ == Format::kJson && field.is_map(); }

  /// How to write a field that is a message.
  std::string example_of(const Field* field) const {
    if (field == nullptr || field->message_type() == nullptr) {
      return {};
    }
    if (field->message_type()->name() == "Vec3") {
      return format_ == Format::kJson ? R"(write it as {"x": 1, "y": 2, "z": 3})"
                                      : "write it as { x: 1 y: 2 z: 3 }";
    }
    return "put its fields between { and }";
  }

  std::string_view text_;
  Format format_;
  Tokens tokens_;
  FieldOffsets* offsets_;
  Survey result_;
};

}  // namespace

Survey survey(std::string_view text, Format format, const Type& type) {
  return Surveyor(text, format, nullptr).run(type);
}

FieldOffsets find_fields(std::string_view text, Format format, const Type& type) {
  FieldOffsets offsets;
  Surveyor(text, format, &offsets).run(type);
  return offsets;
}

}  // namespace projsim
