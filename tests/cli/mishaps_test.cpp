// Whatever befalls `accept`, each golden is whole, and success is reported only if it is true.
#include <fmt/format.h>

#include <csignal>

#include "tests/support/catch.h"
#include "tests/support/project.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

/// Twelve goldens of 100 KB, all out of date. Their folders "old" and "new" are as before and
/// after.
struct Stale : Workspace {
  static constexpr int kCount = 12;

  Stale() {
    for (const std::string speed : {"7", "9"}) {
      for (int i = 0; i < kCount; ++i) {
        write(fmt::format("scenarios/{}.txtpb", i),
              one_shot("lifetime: 0.1 speed: " + speed, fmt::format("count: {}", 700 + i)));
      }
      run(std::string("projsim accept --golden-dir ") + (speed == "7" ? "old" : "new"));
    }
    reset();
  }

  void reset() const { run("rm -rf golden; cp -r old golden"); }

  /// Fails unless each of the others is as it was.
  int count_new() const {
    int count = 0;
    for (int i = 0; i < kCount; ++i) {
      const auto in = [&](std::string_view folder) {
        return read(fmt::format("{}/{}.log", folder, i));
      };
      const bool is_new = in("golden") == in("new");
      REQUIRE((is_new || in("golden") == in("old")));
      count += is_new ? 1 : 0;
    }
    return count;
  }

  bool has_litter() const { return !run("find golden -name '.*'").out.empty(); }

  /// With `mishap` set up for the call that it names, as in tests/faults/mishaps.cpp.
  Outcome accept_with(const std::string& mishap) const {
    reset();
    return run(
        fmt::format("ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD='{}' {} env --default-signal "
                    "projsim accept",
                    PROJSIM_MISHAPS, mishap));
  }
};

TEST_CASE("a full disk, at any call, fails accept and leaves each golden whole") {
  const Stale here;
  for (const std::string call : {"fopen", "fwrite", "fflush", "fsync", "fclose", "rename"}) {
    CAPTURE(call);
    const Outcome outcome = here.accept_with("FROM=4 CALL=" + call);
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.out,
               has("No space left on device") && has("3 written, 0 unchanged, 9 left failing"));
    CHECK(here.count_new() == 3);
    CHECK_FALSE(here.has_litter());
  }
}

TEST_CASE("Ctrl-C or a kill, at any call, leaves each golden whole, and accept can be run again") {
  const Stale here;
  for (const std::string call : {"fwrite", "fsync", "rename"}) {
    for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
      CAPTURE(call, signal);
      const Outcome outcome =
          here.accept_with(fmt::format("FROM=4 CALL={} SIGNAL={}", call, signal));
      CHECK(outcome.code != 0);
      CHECK_THAT(outcome.out, !has("written"));
      CHECK(here.count_new() == 3);
      CHECK(here.has_litter() == (signal == SIGKILL));
    }
  }
  CHECK(here.run("projsim check").code == 1);
  CHECK(here.run("projsim accept && projsim check").code == 0);
}

/// Opens descriptor 3 on a pipe whose reader is gone, as `head` is once it has its line.
const std::string kClosedPipe = "mkfifo p; (exec <p) & exec 3>p; wait; rm p; ";

TEST_CASE("accept finishes when its report cannot be written, and says so") {
  const Stale here;
  for (const std::string& command :
       {kClosedPipe + "env --default-signal projsim accept >&3",
        kClosedPipe + "trap '' PIPE; projsim accept >&3", std::string("projsim accept >/dev/full"),
        std::string("projsim accept >&-")}) {
    CAPTURE(command);
    here.reset();
    const Outcome outcome = here.run(command);
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err, has("<stdout>: error: cannot write the file") && has("ran to its end"));
    CHECK(here.count_new() == Stale::kCount);
    CHECK_FALSE(here.has_litter());
  }
  here.reset();
  const Outcome unseen = here.run(kClosedPipe + "yes | projsim accept --review >&3");
  CHECK(unseen.code == 2);
  CHECK_THAT(unseen.err, has("accept stopped before the end"));
  CHECK(here.count_new() == 0);
}

TEST_CASE("a closed pipe stops no command from writing its files") {
  const Project here;
  here.change("amount: 40", "amount: 30");
  here.write("library.txtpb", "tick_rate: 60");  // Running it prints a warning first.
  for (const auto& [command, file] : std::map<std::string, std::string>{
           {"check --junit junit.xml", "junit.xml"},
           {"check --markdown summary.md", "summary.md"},
           {"check --html pages", "pages/index.html"},
           {"check --actual-dir actual", "actual/duel.log"},
           {"init game", "game/.github/workflows/projsim.yml"},
           {"run library.txtpb -o library.log", "library.log"},
           {"shrink scenarios/duel.txtpb --test false -o small.txtpb", "small.txtpb"}}) {
    CAPTURE(command);
    here.run(fmt::format("{}env --default-signal projsim {} >&3 2>&3", kClosedPipe, command));
    CHECK(here.exists(file));
  }
}

TEST_CASE("several accepts at once all succeed, and a check beside them meets no damaged golden") {
  const Stale here;
  const Outcome outcome = here.run(
      "for i in 1 2 3; do (projsim accept >/dev/null; echo accept $?) & done; projsim check; wait");
  CHECK_THAT(outcome.out, has("accept 0") && !has("accept 1") && !has("accept 2") && !has("ERROR"));
  CHECK(here.count_new() == Stale::kCount);
  CHECK_FALSE(here.has_litter());
}

TEST_CASE("nothing in a checkout makes accept write or remove outside the goldens") {
  const Project here;
  here.write("outside/duel.log", here.read("golden/duel.log"));
  here.write("scenarios/named.txtpb", "name: '../../outside/named'" + kDuel);
  here.write("scenarios/...txtpb", kDuel);
  here.write("scenarios/linked/a.txtpb", kDuel);
  here.run("ln -sf ../outside/duel.log golden/duel.log; ln -s ../outside golden/linked");
  here.change("speed: 48", "speed: 50");
  const std::string before = here.run("cksum outside/*").out;
  const Outcome outcome = here.run("projsim accept --prune scenarios scenarios/...txtpb");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.out, has("outside the goldens") && has("created golden/named.log") &&
                              has("2 written, 0 unchanged, 3 left"));
  CHECK(here.run("cksum outside/*").out == before);

  // The folder itself may be a link.
  CHECK(here.run("rm -r golden; ln -s outside golden; projsim accept").code == 0);
}

}  // namespace
}  // namespace projsim::test
