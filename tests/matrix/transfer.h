// Carries plain structs between platforms, with no protobuf. It takes a struct's members from its
// `rows`, or else counts them, so a member that is added to a scenario needs nothing here.
#pragma once

#include <projsim/encoding.h>

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace projsim::test {

struct Anything {
  template <class T>
  operator T&() const;  // NOLINT(google-explicit-constructor)
};

template <class Struct, class... Members>
constexpr std::size_t count_members() {
  if constexpr (requires { Struct{Members{}..., Anything{}}; }) {
    return count_members<Struct, Members..., Anything>();
  } else {
    return sizeof...(Members);
  }
}

template <class Struct>
auto members_of(Struct& value) {
  constexpr std::size_t kCount = count_members<Struct>();
#define PROJSIM_IF_COUNT(count, ...) \
  if constexpr (kCount == (count)) { \
    auto& [__VA_ARGS__] = value;     \
    return std::tie(__VA_ARGS__);    \
  }
  PROJSIM_IF_COUNT(1, a)
  PROJSIM_IF_COUNT(2, a, b)
  PROJSIM_IF_COUNT(3, a, b, c)
  PROJSIM_IF_COUNT(4, a, b, c, d)
  PROJSIM_IF_COUNT(5, a, b, c, d, e)
  PROJSIM_IF_COUNT(6, a, b, c, d, e, f)
  PROJSIM_IF_COUNT(7, a, b, c, d, e, f, g)
#undef PROJSIM_IF_COUNT
  static_assert(0 < kCount && kCount <= 7, "add a line for this number of members");
}

/// Writes a value if it has an encoder, and reads it if it has a decoder.
class Transfer {
 public:
  explicit Transfer(Encoder& out) : out_(&out) {}
  explicit Transfer(Decoder& in) : in_(&in) {}

  template <class T>
  void operator()(T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      value = static_cast<T>(number(static_cast<std::uint64_t>(value)));
    } else if constexpr (HasRows<T>) {
      const auto row = [&](const auto& /*field*/, auto& member, const auto&... /*rule*/) {
        (*this)(member);
      };
      T::rows(value, row);
    } else if constexpr (!std::is_empty_v<T>) {
      std::apply([&](auto&... members) { ((*this)(members), ...); }, members_of(value));
    }
  }

  void operator()(std::string& text) {
    if (in_ != nullptr) {
      text = in_->text();
    } else {
      out_->add(std::string_view(text));
    }
  }

  template <class T>
  void operator()(std::vector<T>& list) {
    list.resize(static_cast<std::size_t>(number(list.size())));
    for (T& item : list) {
      (*this)(item);
    }
  }

  template <class T, std::size_t Size>
  void operator()(std::array<T, Size>& list) {
    for (T& item : list) {
      (*this)(item);
    }
  }

  template <class Key, class T>
  void operator()(std::map<Key, T>& map) {
    std::vector<std::pair<Key, T>> entries(map.begin(), map.end());
    (*this)(entries);
    map = {entries.begin(), entries.end()};
  }

  template <class A, class B>
  void operator()(std::pair<A, B>& pair) {
    (*this)(pair.first);
    (*this)(pair.second);
  }

  template <class T>
  void operator()(std::optional<T>& value) {
    if (number(value.has_value()) != 0) {
      (*this)(value ? *value : value.emplace());
    }
  }

  template <class T>
  void operator()(std::shared_ptr<const T>& pointer) {
    T value = pointer ? *pointer : T{};
    (*this)(value);
    pointer = std::make_shared<const T>(std::move(value));
  }

  template <class... Kinds>
  void operator()(std::variant<Kinds...>& value) {
    const std::array<std::variant<Kinds...>, sizeof...(Kinds)> blanks{Kinds{}...};
    if (const auto kind = static_cast<std::size_t>(number(value.index())); kind != value.index()) {
      value = blanks.at(kind);
    }
    std::visit(*this, value);
  }

 private:
  std::uint64_t number(std::uint64_t value) {
    if (in_ != nullptr) {
      return in_->number();
    }
    out_->add(value);
    return value;
  }

  Encoder* out_ = nullptr;
  Decoder* in_ = nullptr;
};

}  // namespace projsim::test
