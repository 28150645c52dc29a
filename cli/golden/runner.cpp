#include "cli/golden/runner.h"

#include <set>

#include "cli/console.h"
#include "cli/system/in_order.h"
#include "cli/terminal.h"

namespace projsim {

void judge_all(const std::vector<Case>& cases, const JudgeOptions& options, std::size_t jobs,
               const TakeVerdict& take) {
  Workers<Verdict> workers(cases.size(), jobs,
                           [&](std::size_t index) { return judge(cases[index], options); });
  Progress progress(cases.size());
  std::set<std::string> warned;  // A library's warning would come with each scenario that uses it.
  for (const Case& subject : cases) {
    Verdict verdict = workers.take(progress);
    if (verdict.kind > Verdict::Kind::kLibrary || !verdict.unmet.empty() ||
        !verdict.problems.empty()) {
      progress.erase();
    }
    for (const Problem& problem : verdict.problems) {
      if (verdict.kind != Verdict::Kind::kBadScenario && warned.insert(to_string(problem)).second) {
        print_problems({problem});
      }
    }
    if (!take(subject, verdict)) {
      return;
    }
  }
}

}  // namespace projsim
