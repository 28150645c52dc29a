// Rollback netcode. Red's inputs reach blue's machine late, so it guesses them, and corrects itself
// when they come. It ends with the digest of a server that had them all on time.
//
// Usage: rollback duel.txtpb RECORDING
#include <projsim/live.h>

#include <cstddef>
#include <exception>
#include <iomanip>
#include <iostream>
#include <vector>

namespace {

constexpr std::size_t kTicks = 240;
constexpr std::size_t kLag = 6;

struct Input {
  double x = 0;
  bool fires = false;

  friend bool operator==(const Input&, const Input&) = default;
};

Input blue_input(std::size_t tick) { return {0, tick % 60 == 0}; }

/// Red steps aside just before every other shot arrives.
Input red_input(std::size_t tick) { return {(tick + 95) % 120 < 30 ? 2.0 : 0.0, tick % 100 == 10}; }

void play_tick(projsim::LiveSimulation& game, const Input& blue, const Input& red) {
  game.set_pose("blue", {.position = {{blue.x, 0, 0}}});
  game.set_pose("red", {.position = {{red.x, 0, 30}}});
  if (blue.fires) {
    game.fire("blue_gun");
  }
  if (red.fires) {
    game.fire("red_gun");
  }
  game.step();
}

class Client {
 public:
  explicit Client(projsim::LiveSimulation& game) : game_(game) {}

  /// It guesses that red stays where it was, and holds its fire.
  void advance() {
    red_.push_back({red_.empty() ? 0 : red_.back().x, false});
    saved_.emplace_back();
    play(red_.size() - 1);
  }

  /// Returns whether the guess was wrong.
  bool receive(std::size_t tick, const Input& red) {
    if (red == red_[tick]) {
      return false;
    }
    game_.restore(saved_[tick]);
    for (std::size_t again = tick; again < red_.size(); ++again) {
      red_[again] = {red.x, again == tick && red.fires};
      play(again);
    }
    return true;
  }

 private:
  void play(std::size_t tick) {
    saved_[tick] = game_.simulation().save();
    play_tick(game_, blue_input(tick), red_[tick]);
  }

  projsim::LiveSimulation& game_;
  std::vector<Input> red_;                     // Known or guessed, for each tick so far.
  std::vector<std::vector<std::byte>> saved_;  // The state before each.
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) {
    std::cerr << "usage: rollback duel.txtpb RECORDING\n";
    return 2;
  }
  auto server = projsim::LiveSimulation::from_file(argv[1]);
  auto game = projsim::LiveSimulation::from_file(argv[1]);
  game.record();
  Client client(game);

  int rollbacks = 0;
  for (std::size_t tick = 0; tick < kTicks + kLag; ++tick) {
    if (tick < kTicks) {
      play_tick(server, blue_input(tick), red_input(tick));
      client.advance();
    }
    if (tick >= kLag && client.receive(tick - kLag, red_input(tick - kLag))) {
      ++rollbacks;
    }
  }

  game.write_recording(argv[2]);
  std::cout << rollbacks << " rollbacks\n"
            << std::hex << std::setfill('0') << "server " << std::setw(16)
            << server.simulation().digest() << '\n'
            << "client " << std::setw(16) << game.simulation().digest() << '\n';
  return server.simulation().digest() == game.simulation().digest() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
