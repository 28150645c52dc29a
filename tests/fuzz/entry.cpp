// What libFuzzer calls. TARGET in the environment names the target, and its seeds are written into
// the folder SEEDS. With no target, it lists them.
#include <cstdint>
#include <cstdlib>

#include "cli/console.h"
#include "io/file/limits.h"
#include "io/file/platform.h"
#include "io/file/temporaries.h"
#include "tests/fuzz/targets.h"

namespace {

const projsim::test::FuzzTarget* chosen = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer gives the names.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  using namespace projsim;
  std::string names;
  for (const test::FuzzTarget& target : test::fuzz_targets()) {
    chosen = target.name == environment("TARGET") ? &target : chosen;
    names.append(target.name).append("\n");
  }
  if (chosen == nullptr) {
    print(names);
    std::exit(environment("TARGET").empty() ? 0 : 2);
  }
  const test::Inputs seeds = chosen->seeds();
  const Path folder = environment("SEEDS");
  for (std::size_t i = 0; i < seeds.size() && !folder.empty(); ++i) {
    write_scratch_file(folder / std::to_string(i), seeds[i]);
  }
  // So that an input which is only large does not pass for a hang.
  set_limits("cells=300000,commands=3000,errors=20,triangles=20000,face_corners=100");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->takes({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
