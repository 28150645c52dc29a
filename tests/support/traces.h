#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "tests/support/workspace.h"

namespace projsim::test {

/// Turns ' into ", and | into a line end, so that a test can write rows briefly.
inline std::string json_lines(std::string rows) {
  std::replace(rows.begin(), rows.end(), '\'', '"');
  std::replace(rows.begin(), rows.end(), '|', '\n');
  return rows;
}

/// The state of the entities "a" and "b" in each of these ticks. Each has x = its tick, plus
/// `error` for "b" from the tick `wrong_from` on.
inline std::string walk(int first, int last, int wrong_from = 1 << 30, int error = 1) {
  std::string rows;
  for (int tick = first; tick <= last; ++tick) {
    rows += fmt::format("{{'tick':{0},'entity':'a','x':{0}}}|{{'tick':{0},'entity':'b','x':{1}}}|",
                        tick, tick + (tick >= wrong_from ? error : 0));
  }
  return rows;
}

/// Runs `diff` on the files "a", "b" and so on, which hold these rows.
inline Outcome diff_traces(const std::vector<std::string>& traces, std::string options = {}) {
  const Workspace here;
  for (std::size_t i = 0; i < traces.size(); ++i) {
    const std::string name(1, static_cast<char>('a' + i));
    here.write(name, json_lines(traces[i]));
    options.insert(options.find(" |") == std::string::npos ? options.size() : options.find(" |"),
                   ' ' + name);
  }
  return here.run("projsim diff " + options);
}

}  // namespace projsim::test
