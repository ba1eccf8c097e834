#include "editor/problems/background_checker.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <future>
#include <mutex>
#include <utility>

#include "editor/problems/findings.hpp"
#include "io/rounding.hpp"

namespace surefoot::editor {
namespace {

/// In ticks. A cancelled check stops within one slice, which takes less than a frame.
constexpr std::uint64_t checking_slice = 4000;
/// Enough to find the route in most levels, yet so small that an unreachable goal does not delay the survey.
constexpr std::uint64_t quick_budget = 400'000;
constexpr double debounce_seconds = 0.3;
constexpr std::size_t max_alike_findings = 40;

std::string millions_of(std::uint64_t ticks) { return io::format_rounded(static_cast<double>(ticks) / 1e6, 1); }

}  // namespace

/// One background check of one state of the document.
class BackgroundCheck {
 public:
  /// Nothing else may use the snapshot until the job has ended.
  BackgroundCheck(const EditorDocument& document, std::shared_ptr<LevelSnapshot> snapshot,
                  std::optional<std::uint64_t> budget, std::vector<std::vector<InputRow>> routes)
      : snapshot_(std::move(snapshot)), state_(document.state()), budget_(budget), routes_(std::move(routes)) {
    snapshot_->capture_changes(document);
    for (const Revisions& revisions : document.object_revisions()) uids_.push_back(revisions.uid);
    work_ = std::async(std::launch::async, [this] { work(); });
  }
  ~BackgroundCheck() { cancel(); }

  void cancel() { is_cancelled_ = true; }
  [[nodiscard]] bool is_cancelled() const { return is_cancelled_; }
  [[nodiscard]] bool has_ended() const { return work_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
  [[nodiscard]] std::uint64_t state() const { return state_; }

  [[nodiscard]] std::optional<CheckResult> take_result() {
    const std::lock_guard lock(mutex_);
    return std::exchange(fresh_, std::nullopt);
  }
  [[nodiscard]] CheckProgress progress() const {
    const std::lock_guard lock(mutex_);
    return progress_;
  }

 private:
  void work() {
    try {
      level_ = &snapshot_->apply_changes();
      const std::uint64_t quick = std::min(quick_budget, budget_.value_or(quick_budget));
      if (run({.skip = {"leak", "pit"}, .budget = quick}, true)) run({.budget = budget_}, false);
    } catch (const std::exception& error) {
      publish({.error = Error{std::string("the check failed: ") + error.what()}});
    }
  }

  /// Returns false if the check was cancelled or could not start.
  bool run(CheckOptions options, bool is_quick) {
    if (is_cancelled_) return false;
    options.saved = routes_;
    options.most_alike = max_alike_findings;
    auto checker = Checker::start(*level_, options);
    if (!checker) {
      publish({.error = checker.error()});
      return false;
    }
    // A report costs more as the survey grows, so the interval between reports doubles.
    std::uint64_t next_report = is_quick ? 0 : quick_budget;
    while (!is_cancelled_ && checker->advance(checking_slice)) {
      const CheckProgress progress = checker->progress();
      if (progress.stage != CheckProgress::Stage::measuring && progress.spent >= next_report) {
        publish(result_of(*checker, is_quick));
        next_report = std::max(2 * progress.spent, 2 * quick_budget);
      }
      const std::lock_guard lock(mutex_);
      progress_ = is_quick ? CheckProgress{progress.stage} : progress;
    }
    if (is_cancelled_) return false;
    CheckResult result = result_of(*checker, is_quick);
    routes_.clear();
    for (const CheckRoute& route : result.report.routes) routes_.push_back(route.inputs);
    publish(std::move(result));
    return true;
  }

  [[nodiscard]] CheckResult result_of(const Checker& checker, bool is_quick) const {
    CheckResult result{.report = checker.report()};
    CheckReport& report = result.report;
    if (is_quick) {
      // A goal or pickup that the quick search misses may still be reachable.
      std::erase_if(report.findings,
                    [](const Finding& found) { return found.rule == "goal" || found.rule == "pickup"; });
      report.is_finished = false;
    }
    result.ground = tiles_of(std::exchange(report.places, {}), *level_, checker.game().world());
    if (!report.routes.empty() && report.routes[0].goal_tick) {
      result.route = path_of_input(checker.game(), report.routes[0].inputs);
    }
    for (const Finding& finding : report.findings) {
      result.paths.push_back(is_cancelled_ ? std::vector<Vec3>{} : path_of_input(checker.game(), finding.inputs));
    }
    return result;
  }

  void publish(CheckResult result) {
    result.state = state_;
    result.uids = uids_;
    const std::lock_guard lock(mutex_);
    if (!is_cancelled_) fresh_ = std::move(result);
  }

  std::shared_ptr<LevelSnapshot> snapshot_;
  const Level* level_ = nullptr;
  std::uint64_t state_;
  std::optional<std::uint64_t> budget_;
  std::vector<std::vector<InputRow>> routes_;
  std::vector<std::uint64_t> uids_;

  std::atomic<bool> is_cancelled_ = false;
  mutable std::mutex mutex_;
  std::optional<CheckResult> fresh_;
  CheckProgress progress_;
  /// Declared last, so that its destructor joins the thread before the other members are destroyed.
  std::future<void> work_;
};

BackgroundChecker::BackgroundChecker(std::optional<std::uint64_t> budget) : budget_(budget) {}
BackgroundChecker::~BackgroundChecker() = default;

void BackgroundChecker::take_result() {
  // Test for the end first, or a result that is published just before the end could be missed.
  const bool has_ended = job_->has_ended();
  if (auto fresh = job_->take_result(); fresh && !job_->is_cancelled()) {
    result_ = std::move(*fresh);
    is_valid_ = true;
    is_complete_ = result_.report.is_finished || result_.error;
    if (!result_.report.routes.empty()) routes_.clear();
    for (const CheckRoute& route : result_.report.routes) routes_.push_back(route.inputs);
  }
  if (has_ended) job_.reset();
}

void BackgroundChecker::update(const EditorDocument& document, double seconds) {
  const bool is_edited = revision_.value_or(document.revision()) != document.revision();
  revision_ = document.revision();
  idle_seconds_ = is_edited || document.is_in_transaction() ? 0 : idle_seconds_ + seconds;
  if (job_ && job_->state() != document.state()) job_->cancel();
  checking_seconds_ = job_ && !job_->is_cancelled() ? checking_seconds_ + seconds : 0;
  if (job_) take_result();
  has_work_ = is_stale(document) || !is_complete_;
  if (has_work_ && !job_ && idle_seconds_ >= debounce_seconds) {
    if (!snapshot_) snapshot_ = std::make_shared<LevelSnapshot>(document);
    job_ = std::make_unique<BackgroundCheck>(document, snapshot_, budget_, routes_);
  }
}

void BackgroundChecker::invalidate() {
  if (job_) job_->cancel();
  is_valid_ = false;
  has_work_ = true;
}

void BackgroundChecker::reset() {
  invalidate();
  result_ = {};
  routes_.clear();
  revision_.reset();
  idle_seconds_ = infinity;
  snapshot_.reset();
}

bool BackgroundChecker::is_stale(const EditorDocument& document) const {
  return !is_valid_ || result_.state != document.state();
}

std::optional<CheckProgress> BackgroundChecker::progress() const {
  if (!has_work_) return std::nullopt;
  return job_ && !job_->is_cancelled() ? job_->progress() : CheckProgress{};
}

std::string BackgroundChecker::progress_text() const {
  const std::optional<CheckProgress> now = progress();
  if (!now) return {};
  std::string text = now->stage == CheckProgress::Stage::surveying  ? "Checking the ground"
                     : now->stage == CheckProgress::Stage::planning ? "Looking for a route"
                                                                    : "Checking";
  text += ": " + std::to_string(static_cast<std::uint64_t>(checking_seconds_)) + " s";
  if (now->spent == 0) return text;
  return text + ", " + millions_of(now->spent) + " of at most " + millions_of(now->budget) + " million ticks";
}

std::string BackgroundChecker::count_text(std::size_t broken) const {
  // A level that cannot be checked usually has a broken item, which must not count twice.
  const std::size_t count =
      count_of(result_.report, Finding::Status::problem) + std::max<std::size_t>(broken, result_.error ? 1 : 0);
  if (count > 0) return std::to_string(count);
  // Leaks are found late, so "0" would mislead while the check is running.
  if (progress()) return "...";
  return passes(result_.report) ? "0" : "unfinished";
}

std::optional<Item> BackgroundChecker::item_of(const Finding& finding, const EditorDocument& document) const {
  const std::vector<std::uint64_t>& uids = result_.uids;
  if (!finding.object || *finding.object >= uids.size()) return std::nullopt;
  const std::span<const Revisions> revisions = document.object_revisions();
  for (std::size_t index = 0; index < revisions.size(); ++index) {
    if (revisions[index].uid == uids[*finding.object]) return Item{ItemKind::object, index};
  }
  return std::nullopt;
}

std::optional<Error> BackgroundChecker::mark_as_intended(const Finding& finding, EditorDocument& document,
                                                         const World& world) const {
  if (!can_be_intended(finding)) return Error{"only a single problem can be marked as intended"};
  const Level& level = document.level();
  const std::optional<Item> item = item_of(finding, document);
  std::vector<LevelIntent> intents = intents_for(finding, item ? &level.objects[item->index] : nullptr, level, world);
  const std::size_t index = level.intended.size();
  std::vector<Item> added;
  for (std::size_t i = 0; i < intents.size(); ++i) added.push_back({ItemKind::intent, index + i});
  return document.apply("Mark as intended", {Splice<LevelIntent>{index, 0, std::move(intents)}}, std::move(added));
}

}  // namespace surefoot::editor
