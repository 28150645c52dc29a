// Proves at compile time that a struct's `rows` or `fields` name each of its members exactly once.
#pragma once

#include <projsim/rows.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

namespace projsim::row_check {

/// Converts to any type, so it can initialise any one member of an aggregate.
struct AnyMember {
  template <class T>
  operator T() const;  // NOLINT(google-explicit-constructor)
};

template <class T, std::size_t... Index>
constexpr bool takes_initialisers(std::index_sequence<Index...> /*count*/) {
  return requires { T{(void(Index), AnyMember{})...}; };
}

/// Gives the members of a `T` addresses, though a `T` cannot be constructed at compile time.
template <class T>
union Unconstructed {
  constexpr Unconstructed() : none() {}
  ~Unconstructed() {}  // NOLINT(modernize-use-equals-default): that would delete it.
  char none;
  T value;
};
template <class T>
inline const Unconstructed<T> kUnconstructed;

struct RowCounter {
  constexpr void operator()(const auto& /*field*/, const auto& member, const auto&... /*rule*/) {
    const void* address = &member;
    has_repeats = has_repeats || std::count(seen.begin(), seen.begin() + count, address) > 0;
    seen[count++] = address;
  }

  std::array<const void*, 128> seen{};
  std::size_t count = 0;
  bool has_repeats = false;
};

/// The number of rows, or 0 if two are for the same member.
template <class T>
consteval std::size_t count_rows() {
  RowCounter counter;
  if constexpr (HasRows<T>) {
    T::rows(kUnconstructed<T>.value, counter);
  } else {
    T::fields(kUnconstructed<T>.value, counter);
  }
  return counter.has_repeats ? 0 : counter.count;
}

/// An aggregate has N members if it accepts N initialisers but not N + 1.
template <class T>
inline constexpr bool kHasRowForEachMember =
    takes_initialisers<T>(std::make_index_sequence<count_rows<T>()>()) &&
    !takes_initialisers<T>(std::make_index_sequence<count_rows<T>() + 1>());

}  // namespace projsim::row_check
