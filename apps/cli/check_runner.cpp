#include "cli/check_runner.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <memory>
#include <mutex>
#include <new>
#include <thread>
#include <utility>

#include "cli/check_inputs.hpp"
#include "viewer/gameplay/interrupt.hpp"

namespace surefoot::cli {
namespace {

constexpr std::chrono::milliseconds poll_interval{50};
/// How long to wait for the workers after Ctrl-C. The other half of the time is for writing the reports.
constexpr auto time_for_workers = viewer::time_to_stop / 2;

/// What the workers and the thread that prints share.
struct SharedProgress {
  std::vector<ListedLevel> levels;
  CheckBatch batch;

  std::mutex mutex;
  std::condition_variable changed;
  std::size_t next = 0;
  std::size_t done = 0;
  std::vector<std::optional<CheckBatchResult>> results;
  /// Used in place of a result if Ctrl-C leaves no time to wait for it.
  std::vector<CheckBatchResult> drafts;
  std::vector<CheckProgress> progress;
  /// Set once Ctrl-C has been noticed.
  std::optional<std::chrono::steady_clock::time_point> deadline;
};

CheckBatchResult failed(const std::string& file, const std::string& cause) {
  return {{file, Error{file + ": " + cause}}};
}

CheckBatchResult check_one(std::size_t index, SharedProgress& shared) {
  const ListedLevel& listed = shared.levels[index];
  const CheckBatch& batch = shared.batch;
  if (viewer::is_interrupted()) return failed(listed.file, "stopped before this level was opened");
  const Level level = open_level({listed.file, batch.player.spawn, batch.player.height});
  CheckBatchResult result;
  CheckOptions options = batch.options;
  options.saved = load_routes(listed.stem, result.warnings);
  Checker running = value_or_throw(Checker::start(level, options));
  while (!viewer::is_interrupted() && running.advance(ticks_per_slice)) {
    const std::lock_guard lock(shared.mutex);
    shared.progress[index] = running.progress();
  }

  checker::CheckedLevel& checked = result.level = checker::checked_level(listed.file, level, running);
  const bool is_unmodified = !options.goal && !batch.player.spawn && !batch.player.height;
  const checker::InputFiles files = name_input_files(checked.report, listed.stem, options.saved, is_unmodified);
  result.save_error = save_input_files(checked, files, batch.saves_inputs);
  // The places take much memory and only the map needs them, so neither the draft nor the result keeps them.
  std::vector<SurveyPlace> places = std::exchange(checked.report.places, {});
  const checker::HtmlSectionSource source{checked, level, running.game(), files, options.goal, index};
  if (batch.wants_html) checked.html = checker::html_section(source, false);
  {
    const std::lock_guard lock(shared.mutex);
    shared.drafts[index] = result;
  }
  if (batch.wants_html) {
    checked.report.places = std::move(places);
    checked.html = checker::html_section(source, true);
    checked.report.places = std::vector<SurveyPlace>();
  }
  return result;
}

void work(SharedProgress& shared) {
  std::unique_lock lock(shared.mutex);
  while (shared.next < shared.levels.size()) {
    const std::size_t index = shared.next++;
    lock.unlock();
    const std::string& file = shared.levels[index].file;
    CheckBatchResult checked;
    try {
      checked = check_one(index, shared);
    } catch (const Error& error) {
      checked = {{file, error}};
    } catch (const std::bad_alloc&) {
      checked = failed(file, "there is not enough memory for this level");
    } catch (const std::exception& error) {
      checked = failed(file, error.what());
    }
    lock.lock();
    shared.results[index] = std::move(checked);
    ++shared.done;
    shared.changed.notify_one();
  }
}

/// It names no level, so that it always fits on one line.
std::string progress_line(const SharedProgress& shared, std::size_t index) {
  std::string line = checker::progress_text(shared.progress[index]);
  if (shared.results.size() == 1) return line;
  return std::to_string(shared.done) + " of " + std::to_string(shared.results.size()) + " levels checked; " + line;
}

void show(const std::string& line) {
  static_cast<void>(std::fflush(stdout));
  static_cast<void>(std::fputs(("\r\x1b[K" + line).c_str(), stderr));
}

CheckBatchResult wait_for(SharedProgress& shared, std::size_t index) {
  const bool is_watched = isatty(STDERR_FILENO) != 0;
  bool has_shown = false;
  std::unique_lock lock(shared.mutex);
  using Clock = std::chrono::steady_clock;
  while (!shared.results[index] && !(shared.deadline && Clock::now() >= *shared.deadline)) {
    if (viewer::is_interrupted() && !shared.deadline) shared.deadline = Clock::now() + time_for_workers;
    if (shared.changed.wait_for(lock, poll_interval) == std::cv_status::no_timeout || !is_watched) continue;
    show(progress_line(shared, index));
    has_shown = true;
  }
  if (has_shown) show("");
  return std::move(shared.results[index]).value_or(std::exchange(shared.drafts[index], {}));
}

}  // namespace

void check_all(const std::vector<ListedLevel>& levels, const CheckBatch& batch,
               const std::function<void(CheckBatchResult)>& on_checked) {
  if (levels.empty()) return;
  const unsigned threads =
      std::max(batch.options.threads > 0 ? batch.options.threads : std::thread::hardware_concurrency(), 1U);
  const auto worker_count = static_cast<unsigned>(std::min<std::size_t>(threads, levels.size()));

  // Shared, since after Ctrl-C the workers may outlive this call.
  const auto shared = std::make_shared<SharedProgress>();
  shared->levels = levels;
  shared->batch = batch;
  shared->batch.options.threads = threads / worker_count;
  shared->results.resize(levels.size());
  shared->progress.resize(levels.size());
  for (const ListedLevel& level : levels)
    shared->drafts.push_back(failed(level.file, "stopped before there was a result"));
  viewer::catch_interrupts({SIGINT, SIGTERM}, static_cast<int>(Exit::refused));
  std::vector<std::jthread> workers;
  for (unsigned i = 0; i < worker_count; ++i) workers.emplace_back([shared] { work(*shared); });
  for (std::size_t i = 0; i < levels.size(); ++i) on_checked(wait_for(*shared, i));
  if (viewer::is_interrupted()) {
    for (std::jthread& worker : workers) worker.detach();
  }
}

}  // namespace surefoot::cli
