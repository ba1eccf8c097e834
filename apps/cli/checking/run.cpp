#include "checking/run.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <new>
#include <thread>
#include <utility>

#include "check/words.hpp"
#include "checking/page.hpp"
#include "checking/saved.hpp"

namespace surefoot::cli {
namespace {

/// A tenth of a second or so.
constexpr std::uint64_t slice = 100'000;
constexpr std::chrono::milliseconds between_updates{200};

std::atomic<bool> interrupted = false;

void interrupt(int signal) {
  interrupted = true;
  static_cast<void>(std::signal(signal, SIG_DFL));
}

/// What the workers and the thread that prints share.
struct Board {
  std::mutex mutex;
  std::condition_variable changed;
  std::size_t next = 0;
  std::size_t done = 0;
  std::vector<std::optional<CheckedLevel>> results;
  std::vector<CheckProgress> progress;
};

CheckedLevel check_one(const ListedLevel& listed, std::size_t index, const CheckJob& job, Board& board) {
  CheckedLevel checked{.file = listed.file};
  if (interrupted) return {listed.file, Error{listed.file + ": stopped before this level was opened"}};
  const auto level = open_level({listed.file, job.player.spawn, job.player.height});
  if (!level) return {listed.file, level.error()};
  CheckOptions options = job.options;
  options.saved = load_routes(listed.stem, checked.messages);
  auto checker = Checker::start(*level, options);
  if (!checker) return {listed.file, checker.error()};
  while (!interrupted && checker->advance(slice)) {
    const std::lock_guard lock(board.mutex);
    board.progress[index] = checker->progress();
  }
  checked.report = checker->report();
  checked.place_count = checked.report.places.size();
  checked.height = checker->game().player_settings().height;
  checked.tick_rate = checker->game().tick_rate();
  for (const LevelObject& object : level->objects) checked.object_names.push_back(object.name);
  const bool as_it_is = !options.goal && !job.player.spawn && !job.player.height;
  const InputFiles files = files_for(checked.report, listed.stem, options.saved, as_it_is);
  keep_inputs(checked, files, job.saves);
  if (job.draws) checked.section = section_of({checked, *level, checker->game(), files, options.goal, index});
  checked.report.places = std::vector<SurveyPlace>();
  return checked;
}

void work(const std::vector<ListedLevel>& levels, const CheckJob& job, Board& board) {
  std::unique_lock lock(board.mutex);
  while (board.next < levels.size()) {
    const std::size_t index = board.next++;
    lock.unlock();
    const std::string& file = levels[index].file;
    CheckedLevel checked;
    try {
      checked = check_one(levels[index], index, job, board);
    } catch (const std::bad_alloc&) {
      checked = {file, Error{file + ": there is not enough memory for this level"}};
    } catch (const std::exception& error) {
      checked = {file, Error{file + ": " + error.what()}};
    }
    lock.lock();
    board.results[index] = std::move(checked);
    ++board.done;
    board.changed.notify_one();
  }
}

/// It names no level, so that it always fits on one line.
std::string progress_line(const Board& board, std::size_t index) {
  constexpr std::array stages{"drawing", "measuring", "replaying", "surveying", "planning"};
  const CheckProgress& progress = board.progress[index];
  std::string line = stages.at(static_cast<std::size_t>(progress.stage));
  if (progress.spent > 0) line += ", " + checking::counted(progress.spent, "tick") + " played";
  if (board.results.size() == 1) return line;
  return std::to_string(board.done) + " of " + std::to_string(board.results.size()) + " levels checked; " + line;
}

void show(const std::string& line) {
  static_cast<void>(std::fflush(stdout));
  static_cast<void>(std::fputs(("\r\x1b[K" + line).c_str(), stderr));
}

CheckedLevel wait_for(Board& board, std::size_t index) {
  const bool is_watched = isatty(STDERR_FILENO) != 0;
  bool has_shown = false;
  std::unique_lock lock(board.mutex);
  while (!board.changed.wait_for(lock, between_updates, [&] { return board.results[index].has_value(); })) {
    if (is_watched) show(progress_line(board, index));
    has_shown = is_watched;
  }
  if (has_shown) show("");
  return std::move(board.results[index]).value_or(CheckedLevel{});
}

}  // namespace

std::vector<CheckedLevel> check_all(const std::vector<ListedLevel>& levels, const CheckJob& job,
                                    const std::function<void(const CheckedLevel&)>& on_checked) {
  if (levels.empty()) return {};
  const unsigned threads =
      std::max(job.options.threads > 0 ? job.options.threads : std::thread::hardware_concurrency(), 1U);
  const auto worker_count = static_cast<unsigned>(std::min<std::size_t>(threads, levels.size()));
  CheckJob each = job;
  each.options.threads = threads / worker_count;

  Board board;
  board.results.resize(levels.size());
  board.progress.resize(levels.size());
  const auto old_handler = std::signal(SIGINT, interrupt);
  std::vector<CheckedLevel> checked;
  {
    std::vector<std::jthread> workers;
    for (unsigned i = 0; i < worker_count; ++i) workers.emplace_back([&] { work(levels, each, board); });
    for (std::size_t i = 0; i < levels.size(); ++i) on_checked(checked.emplace_back(wait_for(board, i)));
  }
  static_cast<void>(std::signal(SIGINT, old_handler));
  return checked;
}

}  // namespace surefoot::cli
