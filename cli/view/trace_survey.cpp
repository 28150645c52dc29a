#include "cli/view/trace_survey.h"

#include <algorithm>

#include "cli/diff/log_report.h"
#include "cli/diff/trace_report.h"
#include "cli/trace/trace_log.h"
#include "cli/trace/trace_reader.h"
#include "io/file/text.h"

namespace projsim {
namespace {

/// Passes on the ticks of a trace, and adds their size to a survey.
class MeasuredSource : public TraceSource {
 public:
  MeasuredSource(std::unique_ptr<TraceSource> source, TraceSurvey& survey, std::size_t index)
      : TraceSource(source->name()), source_(std::move(source)), survey_(survey), index_(index) {}

  TraceTick* next() override {
    TraceTick* tick = source_->next();
    if (tick != nullptr && !(survey_.are_peers && tick->is_unfinished)) {
      survey_.ticks[index_].add(tick->tick);
      for (const TraceRow& row : tick->rows) {
        measure(row);
      }
    }
    return tick;
  }

  TraceFacts facts() const override { return source_->facts(); }

 private:
  void measure(const TraceRow& row) {
    constexpr std::size_t kEventWeight = 3;  // An event's fields are not packed, as state is.
    const bool is_state = row.kind == RowKind::kState;
    survey_.weight += (row.fields.size() + 1) * (is_state ? 1 : kEventWeight);
    auto& counts = survey_.event_counts;
    if (!is_state && (counts.size() < TraceSurvey::kMostEventNames || counts.contains(row.event))) {
      ++counts[row.event];
    }
  }

  std::unique_ptr<TraceSource> source_;
  TraceSurvey& survey_;
  std::size_t index_;
};

using Sources = std::vector<std::unique_ptr<TraceSource>>;

void survey_pair(const Sources& sources, const std::vector<std::string>& names,
                 const std::vector<Fingerprints>& inputs, TraceSurvey& survey) {
  survey.difference = compare_traces(*sources[0], *sources[1], survey.rules);
  Difference difference = classify(survey.difference);
  if (!inputs[0].empty() && !inputs[1].empty()) {
    difference.inputs = compare_hashes(inputs[0], inputs[1]);
  }
  survey.report = narrate_pair(difference, names[0] + " and " + names[1], {names[0], names[1]});
}

void survey_peers(const Sources& sources, const std::vector<std::string>& names,
                  TraceSurvey& survey) {
  const PeerComparison peers = compare_peers(sources, survey.rules);
  survey.difference = peers.difference;
  survey.reference = peers.pair[0];
  survey.odd_ones = peers.odd_ones;
  survey.report = narrate_peers(peers, names, facts_of(sources));
}

}  // namespace

ViewedTrace trace_of_log(const std::string& name, const std::string& log) {
  return {name, [name, &log] { return read_log_as_trace(log, name); }};
}

TraceSurvey survey_traces(TraceSet set) {
  TraceSurvey survey{std::move(set)};
  survey.ticks.resize(survey.traces.size());
  Sources sources;
  std::vector<std::string> names;
  std::vector<Fingerprints> inputs;
  for (const ViewedTrace& trace : survey.traces) {
    std::unique_ptr<TraceSource> source = trace.open();
    const auto* log = dynamic_cast<const LogSource*>(source.get());
    inputs.push_back(log != nullptr ? log->header.inputs : Fingerprints());
    sources.push_back(std::make_unique<MeasuredSource>(std::move(source), survey, names.size()));
    names.push_back(printable(trace.name));
  }
  if (sources.size() == 1) {
    while (TraceTick* tick = sources[0]->next()) {
      survey.rules.remove_ignored(*tick);
    }
  } else if (survey.are_peers) {
    survey_peers(sources, names, survey);
  } else {
    survey_pair(sources, names, inputs, survey);
  }
  for (std::size_t i = 0; i < sources.size(); ++i) {
    append(survey.report, describe_facts(names[i], survey.facts.emplace_back(sources[i]->facts())));
    const TickSet& own = survey.ticks[i];
    if (TickSet& all = survey.all_ticks; own.count > 0) {
      all = all.count == 0 ? own
                           : TickSet{std::max(all.count, own.count), std::min(all.first, own.first),
                                     std::max(all.last, own.last)};
    }
  }
  return survey;
}

}  // namespace projsim
