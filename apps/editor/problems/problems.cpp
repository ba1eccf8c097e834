#include "editor/problems/problems.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <future>
#include <mutex>
#include <utility>

#include "editor/model/mirror.hpp"
#include "editor/problems/findings.hpp"

namespace surefoot::editor {
namespace {

/// In ticks: less than a frame's time, which is how long a cancelled check may go on.
constexpr std::uint64_t checking_slice = 4000;
/// Enough for the route through most levels, and so little that a goal which is cut off does not delay the survey.
constexpr std::uint64_t quick_budget = 400'000;
constexpr double seconds_to_settle = 0.3;
constexpr std::size_t most_alike_findings = 40;

/// One check of one state, from its start to its end or its cancelling.
class Examination {
 public:
  /// It has the mirror to itself until it has ended.
  Examination(const Document& document, std::shared_ptr<Mirror> mirror, std::optional<std::uint64_t> budget,
              std::vector<std::vector<InputRow>> routes)
      : mirror_(std::move(mirror)), state_(document.state()), budget_(budget), routes_(std::move(routes)) {
    mirror_->note_changes(document);
    for (const Stamps& stamps : document.object_stamps()) identities_.push_back(stamps.identity);
    work_ = std::async(std::launch::async, [this] { work(); });
  }
  Examination(const Examination&) = delete;
  Examination& operator=(const Examination&) = delete;
  ~Examination() { cancel(); }

  void cancel() { is_cancelled_ = true; }
  [[nodiscard]] bool is_cancelled() const { return is_cancelled_; }
  [[nodiscard]] bool has_ended() const { return work_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
  [[nodiscard]] std::uint64_t state() const { return state_; }

  [[nodiscard]] std::optional<Diagnosis> take_news() {
    const std::lock_guard lock(mutex_);
    return std::exchange(news_, std::nullopt);
  }
  [[nodiscard]] CheckProgress progress() const {
    const std::lock_guard lock(mutex_);
    return progress_;
  }

 private:
  void work() {
    try {
      level_ = &mirror_->catch_up();
      const std::uint64_t quick = std::min(quick_budget, budget_.value_or(quick_budget));
      if (run({.skip = {"leak", "pit"}, .budget = quick}, true)) run({.budget = budget_}, false);
    } catch (const std::exception& error) {
      publish({.error = Error{std::string("the check failed: ") + error.what()}});
    }
  }

  /// Returns false if there is no use in going on.
  bool run(CheckOptions options, bool is_quick) {
    if (is_cancelled_) return false;
    options.saved = routes_;
    options.most_alike = most_alike_findings;
    auto checker = Checker::start(*level_, options);
    if (!checker) {
      publish({.error = checker.error()});
      return false;
    }
    // A report costs more as the survey grows, so each waits for twice the work of the last.
    std::uint64_t next_report = is_quick ? 0 : quick_budget;
    while (!is_cancelled_ && checker->advance(checking_slice)) {
      const CheckProgress progress = checker->progress();
      if (progress.stage != CheckProgress::Stage::measuring && progress.spent >= next_report) {
        publish(diagnosis_of(*checker, is_quick));
        next_report = std::max(2 * progress.spent, 2 * quick_budget);
      }
      const std::lock_guard lock(mutex_);
      if (!is_quick) progress_ = progress;
    }
    if (is_cancelled_) return false;
    Diagnosis diagnosis = diagnosis_of(*checker, is_quick);
    routes_.clear();
    for (const CheckRoute& route : diagnosis.report.routes) routes_.push_back(route.inputs);
    publish(std::move(diagnosis));
    return true;
  }

  [[nodiscard]] Diagnosis diagnosis_of(const Checker& checker, bool is_quick) const {
    Diagnosis diagnosis{.report = checker.report()};
    CheckReport& report = diagnosis.report;
    if (is_quick) {
      // What so short a search misses is not yet a problem.
      std::erase_if(report.findings,
                    [](const Finding& found) { return found.rule == "goal" || found.rule == "pickup"; });
      report.is_finished = false;
    }
    diagnosis.ground = tiles_of(std::exchange(report.places, {}), *level_, checker.game().world());
    if (!report.routes.empty() && report.routes[0].goal_tick) {
      diagnosis.route = path_of_input(checker.game(), report.routes[0].inputs);
    }
    for (const Finding& finding : report.findings) {
      diagnosis.paths.push_back(is_cancelled_ ? std::vector<Vec3>{} : path_of_input(checker.game(), finding.inputs));
    }
    return diagnosis;
  }

  void publish(Diagnosis diagnosis) {
    diagnosis.state = state_;
    diagnosis.identities = identities_;
    const std::lock_guard lock(mutex_);
    if (!is_cancelled_) news_ = std::move(diagnosis);
  }

  std::shared_ptr<Mirror> mirror_;
  const Level* level_ = nullptr;
  std::uint64_t state_;
  std::optional<std::uint64_t> budget_;
  std::vector<std::vector<InputRow>> routes_;
  std::vector<std::uint64_t> identities_;

  std::atomic<bool> is_cancelled_ = false;
  mutable std::mutex mutex_;
  std::optional<Diagnosis> news_;
  CheckProgress progress_;
  /// It is last, so that its destructor waits for the thread while the rest is whole.
  std::future<void> work_;
};

}  // namespace

struct Problems::Data {
  std::optional<std::uint64_t> budget;
  Diagnosis diagnosis;
  /// Whether the diagnosis holds for its state, and whether it is all that there is to find.
  bool is_trusted = false;
  bool is_whole = false;
  bool has_work = true;
  /// The last that were found. Most still work after an edit, which saves the search.
  std::vector<std::vector<InputRow>> routes;
  std::optional<std::uint64_t> revision;
  double seconds_at_rest = seconds_to_settle;
  std::shared_ptr<Mirror> mirror;
  std::unique_ptr<Examination> examination;

  void take_news();
};

Problems::Problems(std::optional<std::uint64_t> budget) : data_(std::make_unique<Data>()) { data_->budget = budget; }

Problems::~Problems() = default;

void Problems::Data::take_news() {
  // What it published just before its end must not be missed.
  const bool has_ended = examination->has_ended();
  if (auto news = examination->take_news(); news && !examination->is_cancelled()) {
    diagnosis = std::move(*news);
    is_trusted = true;
    is_whole = diagnosis.report.is_finished || diagnosis.error;
    if (!diagnosis.report.routes.empty()) routes.clear();
    for (const CheckRoute& route : diagnosis.report.routes) routes.push_back(route.inputs);
  }
  if (has_ended) examination.reset();
}

void Problems::tend(const Document& document, double seconds) {
  Data& data = *data_;
  const bool is_edited = data.revision.value_or(document.revision()) != document.revision();
  data.revision = document.revision();
  data.seconds_at_rest = is_edited || document.is_in_gesture() ? 0 : data.seconds_at_rest + seconds;
  if (data.examination && data.examination->state() != document.state()) data.examination->cancel();
  if (data.examination) data.take_news();
  data.has_work = is_stale(document) || !data.is_whole;
  if (data.has_work && !data.examination && data.seconds_at_rest >= seconds_to_settle) {
    if (!data.mirror) data.mirror = std::make_shared<Mirror>(document);
    data.examination = std::make_unique<Examination>(document, data.mirror, data.budget, data.routes);
  }
}

void Problems::check_again() {
  if (data_->examination) data_->examination->cancel();
  data_->is_trusted = false;
  data_->has_work = true;
}

void Problems::start_over() {
  check_again();
  *data_ = {.budget = data_->budget, .examination = std::move(data_->examination)};
}

const Diagnosis& Problems::diagnosis() const { return data_->diagnosis; }

bool Problems::is_stale(const Document& document) const {
  return !data_->is_trusted || data_->diagnosis.state != document.state();
}

std::optional<CheckProgress> Problems::progress() const {
  if (!data_->has_work) return std::nullopt;
  return data_->examination && !data_->examination->is_cancelled() ? data_->examination->progress() : CheckProgress{};
}

std::string Problems::tally(std::size_t broken) const {
  const Diagnosis& found = data_->diagnosis;
  // A level that cannot be checked is most often one with a broken item, which must not count twice.
  const std::size_t count =
      count_of(found.report, Finding::Status::problem) + std::max<std::size_t>(broken, found.error ? 1 : 0);
  if (count > 0) return std::to_string(count);
  // Leaks are found late, so that none has been found yet must not read as good news.
  if (progress()) return "...";
  return passes(found.report) ? "0" : "unfinished";
}

std::optional<Item> Problems::item_of(const Finding& finding, const Document& document) const {
  const std::vector<std::uint64_t>& identities = data_->diagnosis.identities;
  if (!finding.object || *finding.object >= identities.size()) return std::nullopt;
  const std::span<const Stamps> stamps = document.object_stamps();
  for (std::size_t index = 0; index < stamps.size(); ++index) {
    if (stamps[index].identity == identities[*finding.object]) return Item{ItemKind::object, index};
  }
  return std::nullopt;
}

std::optional<Error> Problems::mark_as_intended(const Finding& finding, Document& document) const {
  if (!can_be_intended(finding)) return Error{"only a single problem can be marked as intended"};
  const Level& level = document.level();
  const std::optional<Item> item = item_of(finding, document);
  std::vector<LevelIntent> intents =
      intents_for(finding, item ? &level.objects[item->index] : nullptr, settings_of(player_character(level)).height);
  const std::size_t index = level.intended.size();
  std::vector<Item> added;
  for (std::size_t i = 0; i < intents.size(); ++i) added.push_back({ItemKind::intent, index + i});
  return document.apply("Mark as intended", {Splice<LevelIntent>{index, 0, std::move(intents)}}, std::move(added));
}

}  // namespace surefoot::editor
