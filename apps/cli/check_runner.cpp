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

/// In ticks: short enough for Ctrl-C to feel immediate, even where a tick is slow.
constexpr std::uint64_t slice = 1000;
constexpr std::chrono::milliseconds between_looks{50};
/// After Ctrl-C, how long the workers are waited for. The rest of the time to stop is for writing the reports.
constexpr auto time_for_workers = viewer::time_to_stop / 2;

/// What the workers and the thread that prints share.
struct Board {
  std::vector<ListedLevel> levels;
  CheckJob job;

  std::mutex mutex;
  std::condition_variable changed;
  std::size_t next = 0;
  std::size_t done = 0;
  std::vector<std::optional<CheckJobResult>> results;
  /// What stands for a result if Ctrl-C leaves no time to wait for it.
  std::vector<CheckJobResult> drafts;
  std::vector<CheckProgress> progress;
  /// Is set once Ctrl-C has been noticed.
  std::optional<std::chrono::steady_clock::time_point> deadline;
};

CheckJobResult failed(const std::string& file, const std::string& cause) {
  return {{file, Error{file + ": " + cause}}};
}

CheckJobResult check_one(std::size_t index, Board& board) {
  const ListedLevel& listed = board.levels[index];
  const CheckJob& job = board.job;
  if (viewer::is_interrupted()) return failed(listed.file, "stopped before this level was opened");
  const auto level = open_level({listed.file, job.player.spawn, job.player.height});
  if (!level) return {{listed.file, level.error()}};
  CheckJobResult result;
  CheckOptions options = job.options;
  options.saved = load_routes(listed.stem, result.warnings);
  auto running = Checker::start(*level, options);
  if (!running) return {{listed.file, running.error()}};
  while (!viewer::is_interrupted() && running->advance(slice)) {
    const std::lock_guard lock(board.mutex);
    board.progress[index] = running->progress();
  }

  checker::CheckedLevel& checked = result.level = checker::checked_level(listed.file, *level, *running);
  const bool is_unmodified = !options.goal && !job.player.spawn && !job.player.height;
  const checker::InputFiles files = name_input_files(checked.report, listed.stem, options.saved, is_unmodified);
  result.save_error = save_input_files(checked, files, job.saves_inputs);
  // The places take much memory and only the map needs them, so neither the draft nor the result keeps them.
  std::vector<SurveyPlace> places = std::exchange(checked.report.places, {});
  const checker::HtmlSectionSource source{checked, *level, running->game(), files, options.goal, index};
  if (job.wants_html) checked.html = checker::html_section(source, false);
  {
    const std::lock_guard lock(board.mutex);
    board.drafts[index] = result;
  }
  if (job.wants_html) {
    checked.report.places = std::move(places);
    checked.html = checker::html_section(source, true);
    checked.report.places = std::vector<SurveyPlace>();
  }
  return result;
}

void work(Board& board) {
  std::unique_lock lock(board.mutex);
  while (board.next < board.levels.size()) {
    const std::size_t index = board.next++;
    lock.unlock();
    const std::string& file = board.levels[index].file;
    CheckJobResult checked;
    try {
      checked = check_one(index, board);
    } catch (const std::bad_alloc&) {
      checked = failed(file, "there is not enough memory for this level");
    } catch (const std::exception& error) {
      checked = failed(file, error.what());
    }
    lock.lock();
    board.results[index] = std::move(checked);
    ++board.done;
    board.changed.notify_one();
  }
}

/// It names no level, so that it always fits on one line.
std::string progress_line(const Board& board, std::size_t index) {
  std::string line = checker::progress_text(board.progress[index]);
  if (board.results.size() == 1) return line;
  return std::to_string(board.done) + " of " + std::to_string(board.results.size()) + " levels checked; " + line;
}

void show(const std::string& line) {
  static_cast<void>(std::fflush(stdout));
  static_cast<void>(std::fputs(("\r\x1b[K" + line).c_str(), stderr));
}

CheckJobResult wait_for(Board& board, std::size_t index) {
  const bool is_watched = isatty(STDERR_FILENO) != 0;
  bool has_shown = false;
  std::unique_lock lock(board.mutex);
  using Clock = std::chrono::steady_clock;
  while (!board.results[index] && !(board.deadline && Clock::now() >= *board.deadline)) {
    if (viewer::is_interrupted() && !board.deadline) board.deadline = Clock::now() + time_for_workers;
    if (board.changed.wait_for(lock, between_looks) == std::cv_status::no_timeout || !is_watched) continue;
    show(progress_line(board, index));
    has_shown = true;
  }
  if (has_shown) show("");
  return std::move(board.results[index]).value_or(std::exchange(board.drafts[index], {}));
}

}  // namespace

void check_all(const std::vector<ListedLevel>& levels, const CheckJob& job,
               const std::function<void(CheckJobResult)>& on_checked) {
  if (levels.empty()) return;
  const unsigned threads =
      std::max(job.options.threads > 0 ? job.options.threads : std::thread::hardware_concurrency(), 1U);
  const auto worker_count = static_cast<unsigned>(std::min<std::size_t>(threads, levels.size()));

  // The workers share it, since they may outlive this call.
  const auto board = std::make_shared<Board>();
  board->levels = levels;
  board->job = job;
  board->job.options.threads = threads / worker_count;
  board->results.resize(levels.size());
  board->progress.resize(levels.size());
  for (const ListedLevel& level : levels)
    board->drafts.push_back(failed(level.file, "stopped before there was a result"));
  viewer::catch_interrupts({SIGINT, SIGTERM}, static_cast<int>(Exit::refused));
  std::vector<std::jthread> workers;
  for (unsigned i = 0; i < worker_count; ++i) workers.emplace_back([board] { work(*board); });
  for (std::size_t i = 0; i < levels.size(); ++i) on_checked(wait_for(*board, i));
  if (viewer::is_interrupted()) {
    for (std::jthread& worker : workers) worker.detach();
  }
}

}  // namespace surefoot::cli
