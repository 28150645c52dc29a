// Writes a trace for projsim, and reads the scenario that projsim asks the game to play.
// Outside Unreal it is plain C++17.
#pragma once

#if __has_include("CoreMinimal.h")
#include "CoreMinimal.h"
#endif

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <initializer_list>
#include <locale>
#include <map>
#include <sstream>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace ProjsimTrace {

inline std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

/// The members of a JSON object. Text is unquoted, and any other value stays as it was written.
using Row = std::map<std::string, std::string>;

/// Reads the JSON text that starts at `at`, and leaves `at` on its closing quote.
inline std::string Unquote(const std::string& json, size_t& at) {
  std::string text;
  while (++at < json.size() && json[at] != '"') {
    if (json[at] != '\\') {
      text += json[at];
    } else if (json[++at] != 'u') {
      const size_t escape = std::string("bfnrt").find(json[at]);
      text += escape == std::string::npos ? json[at] : "\b\f\n\r\t"[escape];
    } else {
      unsigned long code = std::stoul(json.substr(at + 1, 4), nullptr, 16);
      at += 4;
      if (code >> 10 == 0x36) {  // This is the first half of a surrogate pair.
        code =
            0x10000 + (code % 1024 << 10) + std::stoul(json.substr(at + 3, 4), nullptr, 16) % 1024;
        at += 6;
      }
      int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);  // UTF-8's further bytes.
      text += static_cast<char>("\x00\xC0\xE0\xF0"[tail] | code >> 6 * tail);
      while (tail-- > 0) text += static_cast<char>(0x80 | (code >> 6 * tail & 0x3F));
    }
  }
  return text;
}

inline Row Parse(const std::string& json) {
  Row row;
  std::string name, value;
  int depth = 0;
  for (size_t at = json.find('{') + 1; at < json.size() && depth >= 0; ++at) {
    const char letter = json[at];
    if (letter == '"') {
      const size_t start = at;
      const std::string text = Unquote(json, at);
      value += depth == 0 ? text : json.substr(start, at + 1 - start);
    } else if (depth == 0 && letter == ':') {
      name = std::exchange(value, "");
    } else if (depth == 0 && (letter == ',' || letter == '}')) {
      if (!name.empty()) row[name] = std::exchange(value, "");
    } else if (letter > ' ') {
      value += letter;
    }
    depth += (letter == '{' || letter == '[') - (letter == '}' || letter == ']');
  }
  return row;
}

struct Scenario {
  Row Params;
  std::uint64_t Seed = 0;
  std::map<std::int64_t, std::vector<Row>> Inputs;  ///< The rows of each tick.

  Scenario() {
    std::string line;
    if (std::getline(std::ifstream(Variable("PROJSIM_PARAMS")), line, '\0')) {
      Row scenario = Parse(line);
      Params = Parse(scenario["params"]);
      Seed = std::stoull(scenario["seed"]);
    }
    for (std::ifstream inputs(Variable("PROJSIM_INPUTS")); std::getline(inputs, line);) {
      Row row = Parse(line);
      if (!row.empty()) Inputs[std::stoll(row["tick"])].push_back(row);
    }
  }
};

/// A number, text or list, as JSON.
struct Value {
  std::string Json;

  template <class Number, std::enable_if_t<std::is_integral_v<Number>, int> = 0>
  Value(Number number) : Json(std::to_string(number)) {}
  Value(bool flag) : Json(flag ? "true" : "false") {}
  Value(double number) {
    // This tests the bits, because fast floating point may assume that there is no NaN.
    std::uint64_t bits;
    std::memcpy(&bits, &number, sizeof bits);
    const std::uint64_t size = bits << 1, infinity = 0xFFEULL << 52;
    const std::string minus = bits >> 63 ? "-" : "";
    if (size == 0 || size >= infinity) {
      Json = size > infinity ? "NaN" : minus + (size == 0 ? "0.0" : "Infinity");
      return;
    }
    std::ostringstream digits;
    digits.imbue(std::locale::classic());
    // A whole number of up to 64 bits is read exactly, so it needs every digit.
    digits.precision(std::abs(number) > 1e16 && -0x1p63 <= number && number < 0x1p64 ? 20 : 17);
    digits << number;
    Json = digits.str();
  }
  Value(const char* text) : Value(std::string(text)) {}
  Value(const std::string& text) : Json("\"") {
    for (const char letter : text) {
      if (static_cast<unsigned char>(letter) < ' ' || letter == '"' || letter == '\\') {
        Json += {'\\', 'u', '0', '0', "012345"[letter / 16], "0123456789abcdef"[letter % 16]};
      } else {
        Json += letter;
      }
    }
    Json += '"';
  }
  Value(std::initializer_list<Value> items) {
    for (const Value& item : items) Json += (Json.empty() ? "" : ",") + item.Json;
    Json = '[' + Json + ']';
  }
#if __has_include("CoreMinimal.h")
  Value(const TCHAR* text) : Value(std::string(TCHAR_TO_UTF8(text))) {}
  Value(const FString& text) : Value(*text) {}
  Value(const FName& name) : Value(name.ToString()) {}
  Value(const FVector2D& v) : Value({v.X, v.Y}) {}
  Value(const FVector& v) : Value({v.X, v.Y, v.Z}) {}
  Value(const FQuat& q) : Value({q.X, q.Y, q.Z, q.W}) {}
  Value(const FRotator& r) : Value({r.Pitch, r.Yaw, r.Roll}) {}
#endif
};

/// With no path and no PROJSIM_TRACE, every call does nothing.
class Trace {
 public:
  using Fields = std::initializer_list<std::pair<const char*, Value>>;

  explicit Trace(const std::string& path = Variable("PROJSIM_TRACE")) {
    if (!path.empty()) file_.open(path, std::ios::binary);
  }

  /// Starts a tick, or starts it again after a rollback. Earlier rows are flushed.
  void Tick(std::int64_t tick) {
    tick_ = tick;
    Write({}, {});
    file_.flush();
  }
  void Input(const Value& source, Fields fields = {}) { Write({{"input", source}}, fields); }
  void Event(const Value& name, const Value& entity, Fields fields = {}) {
    Write({{"event", name}, {"entity", entity}}, fields);
  }
  void State(const Value& entity, Fields fields) { Write({{"entity", entity}}, fields); }
  void Close() { file_.close(); }

 private:
  void Write(Fields names, Fields fields) {
    if (!file_.is_open()) return;
    file_ << "{\"tick\":" << std::to_string(tick_);
    for (const Fields& part : {names, fields}) {
      for (const auto& [name, value] : part) file_ << ',' << Value(name).Json << ':' << value.Json;
    }
    file_ << "}\n";
  }

  std::ofstream file_;
  std::int64_t tick_ = 0;
};

}  // namespace ProjsimTrace
