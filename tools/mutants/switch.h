// What a planted copy of sim/ calls at each fault. PROJSIM_MUTANT numbers the one that is on.
// At exit, the file PROJSIM_MUTANTS_STIRRED gets the number of each that would have changed a
// value. A run that does not stir a fault is the same with it on, so it need not be tried.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <type_traits>

namespace mutants {

inline int chosen = -1;
inline bool stirred[PROJSIM_MUTANT_COUNT];

[[gnu::constructor(101)]] static void choose() {
  if (const char* number = std::getenv("PROJSIM_MUTANT")) {
    chosen = std::atoi(number);
  }
}

[[gnu::destructor(101)]] static void write_stirred() {
  const char* path = std::getenv("PROJSIM_MUTANTS_STIRRED");
  if (std::FILE* file = path != nullptr ? std::fopen(path, "a") : nullptr) {
    for (int id = 0; id < PROJSIM_MUTANT_COUNT; ++id) {
      if (stirred[id]) {
        std::fprintf(file, "%d\n", id);
      }
    }
    std::fclose(file);
  }
}

/// Call it only where the fault would change a value.
[[gnu::always_inline]] constexpr bool strikes(int id) {
  if (std::is_constant_evaluated()) {
    return false;
  }
  stirred[id] = true;
  return id == chosen;
}

constexpr bool flip(int id, bool comparison) { return comparison != strikes(id); }
constexpr bool drop_and(int id, bool operand) { return operand || strikes(id); }
constexpr bool drop_or(int id, bool operand) { return operand && !strikes(id); }

template <class T>
constexpr T add_one(int id, T literal) {
  return strikes(id) ? literal + 1 : literal;
}

template <class T>
constexpr T drop_term(int id, T term) {
  // By its bytes, since the type's own == may subtract, and so come back here.
  const T zero{};
  if (std::is_constant_evaluated() || std::memcmp(&term, &zero, sizeof(T)) == 0) {
    return term;
  }
  return strikes(id) ? zero : term;
}

/// The left side of a comparison whose fault is to give the other answer for equals.
template <class T>
struct Edge {
  int id;
  T left;

  constexpr bool slips(const auto& right) const { return left == right && strikes(id); }
  constexpr bool operator<(const auto& right) const { return (left < right) != slips(right); }
  constexpr bool operator<=(const auto& right) const { return (left <= right) != slips(right); }
  constexpr bool operator>(const auto& right) const { return (left > right) != slips(right); }
  constexpr bool operator>=(const auto& right) const { return (left >= right) != slips(right); }
};

template <class T>
constexpr Edge<T> move_edge(int id, T left) {
  return {id, left};
}

}  // namespace mutants
