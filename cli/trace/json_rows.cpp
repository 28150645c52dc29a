#include "cli/trace/json_rows.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <bitset>

#include "cli/trace/plain_file.h"
#include "cli/trace/values.h"
#include "io/file/limits.h"
#include "io/file/text.h"

namespace projsim {
namespace {

namespace json = simdjson::ondemand;

static_assert(LineReader::kPadding >= simdjson::SIMDJSON_PADDING);

/// This leaves room to add and subtract ticks.
constexpr std::int64_t kMaxTick = 1'000'000'000'000'000'000;
/// Each value below a member repeats the member's name, so a long name would multiply a row's size.
constexpr std::size_t kMaxNameLength = 1000;

std::string_view without_trailing_space(std::string_view token) {
  while (!token.empty() && static_cast<unsigned char>(token.back()) <= ' ') {
    token.remove_suffix(1);
  }
  return token;
}

[[noreturn, gnu::noinline]] void refuse_token(std::string_view name, std::string_view token) {
  constexpr std::size_t kMostShown = 40;
  throw BadRow(fmt::format("{} is {}, which is not a JSON value", spell_name(name),
                           quote(trim(token.substr(0, kMostShown)))));
}

}  // namespace

class JsonRowParser::Walker {
 public:
  explicit Walker(const Columns& columns) {
    for (const auto& [name, header] : columns) {
      const auto* known = std::find_if(kRoles.begin(), kRoles.end(), [&, &wanted = name](auto one) {
        return compare_names(one.name, wanted) == 0;
      });
      names_.push_back({header, name, known != kRoles.end() ? known->role : std::optional<Role>()});
      is_tick_renamed_ = is_tick_renamed_ || names_.back().role == Role::kTick;
    }
    mapped_ = names_.size();
    for (const auto& [name, role] : kRoles) {
      names_.push_back({std::string(name), "", role});
    }
    for (const Name& name : names_) {
      initials_.set(initial_of(name.key));
    }
  }

  Tick parse_tick(std::string_view line) {
    if (const std::optional<Tick> tick = is_tick_renamed_ ? std::nullopt : leading_tick(line)) {
      return *tick;
    }
    read_members(line, [&](std::string_view key, json::value& value) {
      if (const std::size_t rank = rank_of(key);
          names_.size() > rank && names_[rank].role == Role::kTick) {
        offer(rank, key, value);
      }
    });
    return take_tick();
  }

  /// This and `add_parts` are flattened, since calls would otherwise take a third of their time.
  [[gnu::flatten]] Tick parse(std::string_view line, TraceRow& row) {
    fields_ = &row.fields;
    count_ = 0;
    read_members(line, [&](std::string_view key, json::value& value) {
      const std::size_t rank = rank_of(key);
      if (rank < mapped_) {
        names_[rank].is_found = true;
      }
      if (rank == names_.size() || !names_[rank].role || !offer(rank, key, value)) {
        add_fields(value, extend_path(0, rank < mapped_ ? names_[rank].new_name : key), 1);
      }
    });
    fields_ = nullptr;
    row.fields.resize(count_);

    // An input is about its source, so any event or entity that it has is one of its fields.
    row.kind = slot(Role::kInput).is_set()   ? RowKind::kInput
               : slot(Role::kEvent).is_set() ? RowKind::kEvent
                                             : RowKind::kState;
    for (const Role role : {Role::kEvent, Role::kEntity}) {
      if (row.kind == RowKind::kInput && slot(role).is_set()) {
        row.fields.push_back({std::string(slot(role).key), std::move(slot(role).value)});
      }
    }
    row.entity = take_name(row.kind == RowKind::kInput ? Role::kInput : Role::kEntity);
    row.event = row.kind == RowKind::kEvent ? take_name(Role::kEvent) : "";
    return take_tick();
  }

  std::vector<std::string> columns_found() const {
    std::vector<std::string> found;
    for (const Name& name : names_) {
      if (name.is_found) {
        found.push_back(name.key);
      }
    }
    return found;
  }

 private:
  /// A member that has a role, or that is renamed.
  struct Name {
    std::string key;
    std::string new_name;
    std::optional<Role> role;
    bool is_found = false;
  };

  /// The member of this row that has the best claim to a role so far.
  struct Slot {
    std::size_t rank = SIZE_MAX;
    std::string_view key{};
    RowValue value{};

    bool is_set() const { return rank != SIZE_MAX; }
  };

  Slot& slot(Role role) { return slots_[static_cast<std::size_t>(role)]; }

  /// Returns a number that is the same for a first letter in either case.
  static std::size_t initial_of(std::string_view key) {
    return key.empty() ? 0 : static_cast<unsigned char>(key[0]) % 32U;
  }

  /// Returns the index of `key` in `names_`, or their count.
  std::size_t rank_of(std::string_view key) const {
    std::size_t rank = initials_[initial_of(key)] ? 0 : names_.size();
    while (rank < names_.size() &&
           (names_[rank].key.size() != key.size() || compare_names(names_[rank].key, key) != 0)) {
      ++rank;
    }
    return rank;
  }

  void read_members(std::string_view line, const auto& visit) {
    for (Slot& one : slots_) {
      one.rank = SIZE_MAX;
    }
    try {
      json::document document =
          parser_.iterate(line.data(), line.size(), line.size() + LineReader::kPadding);
      for (json::field member : document.get_object()) {
        const std::string_view key = member.unescaped_key();
        visit(key, member.value());
      }
      if (document.current_location().error() == simdjson::SUCCESS) {
        throw BadRow("there is more on this line after its row", "write one row to a line");
      }
    } catch (const simdjson::simdjson_error& error) {
      fields_ = nullptr;
      throw BadRow(error.error() == simdjson::UTF8_ERROR ? "this line is not UTF-8 text"
                   : !trim(line).starts_with('{')        ? "this line is not a JSON object"
                   : is_unclosed_object(line)            ? "this line ends in the middle of its row"
                                                         : "this line is not valid JSON",
                   R"(a trace has one row to a line, such as {"tick":12,"entity":"ball","x":1.5})");
    }
  }

  /// Gives a role to a member, unless one of a better rank has it. Returns false if the member is
  /// left to be read as a field. Null, or an empty text, is the same as no member.
  bool offer(std::size_t rank, std::string_view key, json::value& value) {
    Slot& best = slot(*names_[rank].role);
    const std::string_view token = value.raw_json_token();
    if (best.rank <= rank || token.starts_with('{') || token.starts_with('[')) {
      return false;
    }
    if (token.starts_with("null") || token.starts_with(R"("")")) {
      return true;
    }
    if (best.is_set() && fields_ != nullptr) {
      next_field(best.key) = std::move(best.value);
    }
    best.rank = rank;
    best.key = key;
    read_scalar(value, token, key, best.value);
    return true;
  }

  /// simdjson's own numbers have no NaN, no minus zero and no more than 64 bits, so each token is
  /// parsed here.
  static void read_scalar(json::value& value, std::string_view token, std::string_view name,
                          RowValue& result) {
    if (token.starts_with('"')) {
      result.emplace<std::string>(std::string_view(value.get_string()));
    } else if (!parse_scalar(without_trailing_space(token), result)) {
      refuse_token(name, token);
    }
  }

  /// Adds a field, and returns its value. It reuses a field that the row had before, which most
  /// often has this very name.
  RowValue& next_field(std::string_view name) {
    TraceField& field = count_ < fields_->size() ? (*fields_)[count_] : fields_->emplace_back();
    ++count_;
    if (!same_bytes(field.name, name)) {
      field.name = name;
    }
    return field.value;
  }

  /// Adds `text` to the first `length` bytes of `path_`, and returns the new length.
  std::size_t extend_path(std::size_t length, std::string_view text) {
    if (length + text.size() > path_.size()) {
      throw BadRow(fmt::format("the name of a field is longer than {} bytes", path_.size()));
    }
    for (const char c : text) {
      path_[length++] = c;
    }
    return length;
  }

  /// Adds a field for each scalar in `value`, whose name is the first `length` bytes of `path_`.
  void add_fields(json::value& value, std::size_t length, std::uint64_t depth) {
    const std::string_view token = value.raw_json_token();
    const std::string_view name(path_.data(), length);
    if (token.starts_with('{') || token.starts_with('[')) {
      add_parts(value, token, length, depth);
    } else {
      read_scalar(value, token, name, next_field(name));
    }
  }

  [[gnu::flatten, gnu::noinline]] void add_parts(json::value& value, std::string_view token,
                                                 std::size_t length, std::uint64_t depth) {
    if (depth >= max_depth_) {
      const Problem problem = past_limit(Limit::kNesting, "the nesting depth of the brackets");
      throw BadRow(problem.message, problem.hint);
    }
    const std::size_t count = count_;
    if (token.starts_with('{')) {
      const std::size_t start = extend_path(length, ".");
      for (json::field member : value.get_object()) {
        const std::size_t end = extend_path(start, member.unescaped_key());
        add_fields(member.value(), end, depth + 1);
      }
    } else {
      const std::size_t start = extend_path(length, "[");
      unsigned index = 0;
      for (json::value item : value.get_array()) {
        const fmt::format_int digits(index++);
        add_fields(item, extend_path(extend_path(start, {digits.data(), digits.size()}), "]"),
                   depth + 1);
      }
    }
    if (count_ == count) {
      next_field({path_.data(), length}) =
          token.starts_with('{') ? Literal::kEmptyObject : Literal::kEmptyList;
    }
  }

  std::string take_name(Role role) {
    Slot& named = slot(role);
    auto* text = std::get_if<std::string>(&named.value);
    return !named.is_set() ? "" : text != nullptr ? std::move(*text) : value_text(named.value);
  }

  Tick take_tick() {
    Slot& found = slot(Role::kTick);
    if (!found.is_set()) {
      throw BadRow("this row has no tick",
                   "if the tick has another name, give it as in --columns tick=Step");
    }
    if (const auto* text = std::get_if<std::string>(&found.value)) {
      // Protobuf's JSON, among others, puts a 64-bit integer in quotes.
      found.value = parse_scalar(*text).value_or(found.value);
    }
    const auto* count = std::get_if<std::int64_t>(&found.value);
    if (count == nullptr || *count > kMaxTick || *count < -kMaxTick) {
      throw BadRow(fmt::format("{} is {}, which is not a whole number of up to 18 digits",
                               spell_name(found.key), spell_value(found.value)));
    }
    return {*count};
  }

  std::vector<Name> names_;   ///< The user's come first, since they outrank the standard ones.
  std::size_t mapped_ = 0;    ///< How many of the names are the user's.
  std::bitset<32> initials_;  ///< Those of the names, which rule out most keys at once.
  bool is_tick_renamed_ = false;
  std::uint64_t max_depth_ = limit_value(Limit::kNesting);
  json::parser parser_;
  std::array<Slot, 4> slots_;
  std::array<char, kMaxNameLength> path_{};
  std::vector<TraceField>* fields_ = nullptr;  ///< This is null while only a tick is sought.
  std::size_t count_ = 0;                      ///< How many of those fields are this row's.
};

JsonRowParser::JsonRowParser(const Columns& columns) : walker_(std::make_unique<Walker>(columns)) {}
JsonRowParser::~JsonRowParser() = default;

Tick JsonRowParser::parse_tick(std::string_view line) { return walker_->parse_tick(line); }
Tick JsonRowParser::parse(std::string_view line, TraceRow& row) {
  return walker_->parse(line, row);
}
std::vector<std::string> JsonRowParser::columns_found() const { return walker_->columns_found(); }

bool is_unclosed_object(std::string_view line) {
  std::int64_t depth = 0;
  bool is_quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') {
      is_quoted = !is_quoted;
    } else if (is_quoted) {
      i += line[i] == '\\' ? 1U : 0U;
    } else {
      depth += line[i] == '{' ? 1 : line[i] == '}' ? -1 : 0;
    }
  }
  return trim(line).starts_with('{') && depth > 0;
}

std::optional<Tick> leading_tick(std::string_view line) {
  constexpr std::string_view kStart = R"({"tick":)";
  constexpr std::size_t kMostDigits = 18;
  if (!line.starts_with(kStart)) {
    return std::nullopt;
  }
  line.remove_prefix(kStart.size() + (line.substr(kStart.size()).starts_with(' ') ? 1 : 0));
  const std::size_t end = line.substr(0, kMostDigits + 1).find(',');
  const auto count = end != std::string_view::npos
                         ? parse_integer<std::int64_t>(line.substr(0, end))
                         : std::nullopt;
  return count ? std::optional(Tick{*count}) : std::nullopt;
}

}  // namespace projsim
