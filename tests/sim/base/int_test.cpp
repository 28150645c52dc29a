#include <projsim/math/int.h>

#include "tests/support/big.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace projsim::test {
namespace {

/// Often at the edge of a carry, where long arithmetic goes wrong.
Word awkward_word(Random& random) {
  constexpr std::array<Word, 7> kEdges{0,          1,          ~Word{0},        ~Word{0} - 1,
                                       1ULL << 63, 0xffffffff, (1ULL << 63) - 1};
  return random.below(2) == 0 ? random.bits() : kEdges[random.below(kEdges.size())];
}

template <int Bits>
Int<Bits> any_int(Random& random) {
  const std::uint64_t width = random.below(4) == 0 ? Bits : random.below(Bits + 1);
  Int<Bits> value;
  for (std::size_t i = 0; i * 64 < width; ++i) {
    const std::uint64_t left = width - i * 64;
    value.words[i] = awkward_word(random) & (left >= 64 ? ~Word{0} : (Word{1} << left) - 1);
  }
  return random.below(2) == 0 ? value : -value;
}

template <int A, int B>
void check_against_gmp() {
  Random random(A * 1000 + B);
  for (int round = 0; round < 5000; ++round) {
    const Int<A> a = any_int<A>(random);
    const Int<B> b = any_int<B>(random);
    const Big x = big(a);
    const Big y = big(b);
    const int shift = static_cast<int>(random.below(A)) + 1;
    CAPTURE(x, y, shift);
    REQUIRE(big(a + b) == Big(x + y));
    REQUIRE(big(a - b) == Big(x - y));
    REQUIRE(big(a * b) == Big(x * y));
    REQUIRE((a < b) == (x < y));
    REQUIRE((a == b) == (x == y));
    REQUIRE(big(shift_up<B>(a)) == Big(x * power_of_two(B)));
    REQUIRE(big(shift_down(a, shift)) == rounded_quotient(x, power_of_two(shift)));
    REQUIRE(big(square_root(abs(a))) == rounded_root(abs(x)));
    if (y != 0) {
      REQUIRE(big(divide(a, b)) == rounded_quotient(x, y));
    }
  }
}

TEST_CASE("wide integers agree with GMP at every width in use") {
  check_against_gmp<55, 63>();
  check_against_gmp<63, 64>();
  check_against_gmp<125, 63>();
  check_against_gmp<127, 56>();
  check_against_gmp<128, 127>();
  check_against_gmp<233, 171>();
  check_against_gmp<455, 228>();
}

TEST_CASE("a square root rounds the right way on each side of a half") {
  Random random(1);
  for (int round = 0; round < 20000; ++round) {
    const auto root = abs(round % 4 == 0 ? any_int<200>(random) : any_int<63>(random)) + Int<1>(1);
    const auto below_half = square(root) + root;  // (r + ½)² is r² + r + ¼.
    REQUIRE(big(square_root(square(root))) == big(root));
    REQUIRE(big(square_root(square(root) - root + Int<1>(1))) == big(root));
    REQUIRE(big(square_root(below_half)) == big(root));
    REQUIRE(big(square_root(below_half + Int<1>(1))) == Big(big(root) + 1));
  }
}

TEST_CASE("the portable word operations give the same bits as the native ones and as GMP") {
  Random random(2);
  const auto whole = [](WordPair pair) { return big(Int<130>({pair.low, pair.high, 0})); };
  for (int round = 0; round < 50000; ++round) {
    const Word a = awkward_word(random);
    const Word b = awkward_word(random);
    REQUIRE(whole(portable::multiply(a, b)) == Big(whole({a, 0}) * whole({b, 0})));
    REQUIRE(portable::multiply(a, b) == multiply_words(a, b));
    REQUIRE(portable::multiply_signed(a, b) == multiply_signed_words(a, b));

    const Word divisor = std::max(b >> random.below(64), Word{1});
    const WordPair dividend{a, random.below(2) == 0 ? divisor - 1 : awkward_word(random) % divisor};
    REQUIRE(whole({portable::divide(dividend, divisor), 0}) ==
            Big(whole(dividend) / whole({divisor, 0})));
    REQUIRE(portable::divide(dividend, divisor) == divide_words(dividend, divisor));
  }
}

}  // namespace
}  // namespace projsim::test
