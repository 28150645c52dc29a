#include "tests/random/draw/grammar.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "tests/random/draw/numbers.h"

namespace projsim::test {
namespace {

/// Takes the text before the first `stop` that is in no brackets, and drops that.
std::string_view take_until(std::string_view& text, char stop) {
  std::size_t end = 0;
  for (int depth = 0; end < text.size() && (depth > 0 || text[end] != stop); ++end) {
    const char c = text[end];
    depth += c == '(' || c == '[' ? 1 : 0;
    depth -= c == ')' || c == ']' ? 1 : 0;
    end += c == '\\' ? 1U : 0U;
  }
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return taken;
}

std::string_view take_name(std::string_view& text) {
  const std::string_view name =
      text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"));
  text.remove_prefix(name.size());
  return name;
}

class Expander {
 public:
  Expander(const Rules& own, const Rules& common, const Style& style, Random& random)
      : own_(own), common_(common), style_(style), random_(random) {}

  void write(std::string_view text) {
    while (!text.empty()) {
      const char c = text.front();
      text.remove_prefix(1);
      if (c == '$') {
        write(rule(take_name(text)));
      } else if (c == '(') {
        write_choice(take_until(text, ')'));
      } else if (c == '[') {
        write_option(take_until(text, ']'));
      } else if (c == '<') {
        out_ += draw_number(take_until(text, '>'), style_, random_).text();
      } else if (c == '\\') {
        put(text.front());
        text.remove_prefix(1);
      } else {
        put(c);
      }
    }
  }

  std::string release() { return std::move(out_); }

 private:
  std::string_view rule(std::string_view name) const {
    for (const Rules* rules : {&own_, &common_}) {
      if (const auto found = rules->find(name); found != rules->end()) {
        return found->second;
      }
    }
    throw std::logic_error("no rule is named " + std::string(name));
  }

  void write_choice(std::string_view text) {
    std::vector<std::string_view> choices;
    if (text.ends_with('|')) {
      choices.emplace_back();
    }
    while (!text.empty()) {
      choices.push_back(take_until(text, '|'));
    }
    write(choices[static_cast<std::size_t>(random_.below(choices.size()))]);
  }

  void write_option(std::string_view text) {
    if (const char sign = text.front(); sign == '+' || sign == '-') {
      text.remove_prefix(1);
      if (style_.has(take_name(text)) == (sign == '+')) {
        write(text.substr(text.starts_with(' ') ? 1 : 0));
      }
    } else if (style_.uses(text) && random_.below(4) != 0) {
      write(text);
    }
  }

  /// Each definition, command and body gets a line.
  void put(char c) {
    if (c == ' ' && (out_.empty() || out_.back() == ' ' || out_.back() == '\n')) {
      return;
    }
    if (c == '{' && depth_++ == 0) {
      line_depth_ = out_.ends_with("world ") ? 1 : 0;
    }
    out_ += c;
    if (c == '}' && --depth_ <= line_depth_) {
      out_ += '\n';
    }
  }

  const Rules& own_;
  const Rules& common_;
  const Style& style_;
  Random& random_;
  std::string out_;
  int depth_ = 0;
  int line_depth_ = 0;
};

}  // namespace

Rules parse_rules(std::string_view text) {
  Rules rules;
  std::string* latest = nullptr;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.empty() || line.starts_with('#')) {
      continue;
    }
    if (latest != nullptr && line.starts_with(' ')) {
      *latest += line.substr(line.find_first_not_of(' ') - 1);
      continue;
    }
    const std::string name(take_name(line));
    const auto [entry, is_new] = rules.emplace(name, line.substr(std::string_view(" = ").size()));
    if (!is_new) {
      throw std::logic_error("two rules are named " + name);
    }
    latest = &entry->second;
  }
  return rules;
}

std::string expand(std::string_view text, const Rules& own, const Rules& common, const Style& style,
                   Random& random) {
  Expander expander(own, common, style, random);
  expander.write(text);
  return expander.release();
}

}  // namespace projsim::test
