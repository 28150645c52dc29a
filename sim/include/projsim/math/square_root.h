#pragma once

#include <projsim/math/int.h>

#include <bit>

namespace projsim {

/// Within 1 of √n, for any n > 0.
///
/// Newton's method with the precision doubled at each round, which keeps the estimate within 1
/// of the root of n's leading bits. The method is Mark Dickinson's, from Python's `math.isqrt`.
template <int Bits>
Int<Bits / 2 + 1> long_root(const Int<Bits>& n) {
  using Root = Int<Bits / 2 + 1>;
  const int top = (bit_width(n) - 1) / 2;  // The root's highest bit.
  Root root(1);
  int known = 0;
  for (auto round = static_cast<int>(std::bit_width(static_cast<unsigned>(top))); round-- > 0;) {
    const int next = top >> round;
    const Int<Bits> leading(words::shift_right(n.words, 2 * top - known - next + 1));
    if (next < kWordBits / 2) {
      root.words[0] = (root.words[0] << (next - known - 1)) + leading.words[0] / root.words[0];
    } else {
      const Root scaled(words::shift_left(root.words, next - known - 1));
      root = narrow<Root::kBits>(scaled + divide_down(leading, root));
    }
    known = next;
  }
  return root;
}

/// √n to the nearest integer, for any n ≥ 0.
template <int Bits>
Int<Bits / 2 + 1> square_root(const Int<Bits>& n) {
  using Root = Int<Bits / 2 + 1>;
  assert(!n.negative());
  if (n.zero()) {
    return {};
  }
  const Root root =
      Bits <= words::kMostQuickRootBits || bit_width(n) <= words::kMostQuickRootBits
          ? Root(static_cast<std::int64_t>(words::rough_root(words::resize<2>(n.words))))
          : long_root(n);
  // The nearest root r has r² - r < n ≤ r² + r.
  const auto excess = n - square(root);
  const Int<1> correction(excess > root ? 1 : excess <= -root ? -1 : 0);
  return narrow<Root::kBits>(root + correction);
}

}  // namespace projsim
