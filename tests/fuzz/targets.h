// A fuzz target for each parser. libFuzzer drives them, and the tests run each on its seeds.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace projsim::test {

using Inputs = std::vector<std::string>;

struct FuzzTarget {
  std::string_view name;
  /// False if the parser refuses the input as it says it will. Any exception is a fault.
  bool (*takes)(const std::string& input);
  /// Sound inputs to start from.
  Inputs (*seeds)();
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace projsim::test
