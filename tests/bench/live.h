#pragma once

namespace projsim::bench {

/// What a tick, a save and a restore cost a game of 64 players.
void live_game(int runs);

}  // namespace projsim::bench
