#pragma once

namespace projsim::bench {

/// What a tick, a save and a restore cost a game of 64 players.
void live_game(int runs);

/// Times a tick of 64 skeletons, whose 15 bones are each an actor that is posed in every tick.
void skeletons(int runs);

}  // namespace projsim::bench
