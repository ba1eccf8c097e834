// Has games play themselves with no display, and times their frames.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <numeric>
#include <span>
#include <thread>

#include "games/bundled_games.hpp"
#include "io/text.hpp"
#include "viewer/render/offscreen.hpp"

namespace surefoot::bench {
namespace {

constexpr int too_slow = 1;
constexpr int bad_usage = 2;
constexpr int width = 1280;
constexpr int height = 720;
constexpr int wanted_rate = 30;
constexpr int most_frames = 60 * wanted_rate;
constexpr int frames_between_pictures = 5 * wanted_rate;
constexpr std::string_view usage =
    "usage: surefoot_frame_bench [--high] [--every N] [--pictures FOLDER] [GAME | FILE]...";

struct Options {
  viewer::Quality quality = viewer::Quality::low;
  /// One frame in this many is drawn and timed.
  std::int64_t every = 1;
  std::filesystem::path pictures;
  std::vector<std::string> games;
};

struct Timings {
  std::vector<double> seconds;
  double processor_seconds = 0;
  std::size_t triangles = 0;
};

int refuse(const Error& error) {
  fmt::print(stderr, "surefoot_frame_bench: {}\n", error.message);
  return bad_usage;
}

Result<Options> read_options(std::span<char*> words) {
  Options options;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string_view word = words[index];
    const bool has_value = index + 1 < words.size();
    if (word == "--high") {
      options.quality = viewer::Quality::high;
    } else if (word == "--every" && has_value) {
      options.every = io::parse_integer(words[++index]).value_or(0);
      if (options.every < 1) return Error{"--every needs a whole number from 1"};
    } else if (word == "--pictures" && has_value) {
      options.pictures = words[++index];
    } else if (word.starts_with('-')) {
      return Error{std::string(usage)};
    } else {
      options.games.emplace_back(word);
    }
  }
  if (options.games.empty()) {
    for (const viewer::BundledGame& bundled : games::bundled_games) options.games.emplace_back(bundled.name);
  }
  return options;
}

/// Gives the number of frames to play. A level with no route stands still while the camera goes once round.
int start_playing(const viewer::OpenGame& open) {
  open.playable->set_autoplay(true);
  if (open.level == nullptr) return most_frames;
  while (open.level->planning()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    open.playable->advance(0);
  }
  const double seconds = static_cast<double>(open.level->last_tick().value_or(0)) / open.level->game().tick_rate();
  return std::min(most_frames, static_cast<int>(seconds * wanted_rate));
}

Result<Timings> play(const viewer::OpenGame& open, const Options& options, viewer::Offscreen& offscreen) {
  constexpr int frames_of_a_turn = 10 * wanted_rate;
  const int played = start_playing(open);
  CameraInput turn;
  if (played == 0) turn.yaw = 360.0 / frames_of_a_turn;
  Timings timings;
  // The frame before the first compiles shaders and uploads the level, and is not counted.
  for (int frame = -1; frame < (played > 0 ? played : frames_of_a_turn); ++frame) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t processor_start = std::clock();
    viewer::RenderScene picture;
    open.playable->advance(1.0 / wanted_rate);
    open.playable->show(turn, 1.0 / wanted_rate, double{width} / height, {}, picture);
    if (frame >= 0 && frame % options.every != 0) continue;
    const auto image = offscreen.draw(picture, width, height, options.quality);
    if (!image) return image.error();
    if (frame < 0) continue;
    timings.seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    timings.processor_seconds += static_cast<double>(std::clock() - processor_start) / CLOCKS_PER_SEC;
    timings.triangles += offscreen.counts().triangles;
    if (!options.pictures.empty() && frame % frames_between_pictures < options.every) {
      const auto file = options.pictures / fmt::format("{}-{:04}.png", io::lower_case(open.title), frame);
      if (auto error = viewer::save_png(*image, file)) return *error;
    }
  }
  return timings;
}

double rate_of(std::span<const double> seconds) {
  return static_cast<double>(seconds.size()) / std::accumulate(seconds.begin(), seconds.end(), 0.0);
}

int time_games(const Options& options) {
  auto offscreen = viewer::Offscreen::create();
  if (!offscreen) return refuse(offscreen.error());
  fmt::print("{}, {} x {}, {} quality\n", (*offscreen)->driver(), width, height,
             options.quality == viewer::Quality::low ? "low" : "high");
  fmt::print("{:<24}{:>8}{:>11}{:>10}{:>10}{:>8}\n", "game", "frames", "triangles", "mean fps", "worst 5%", "CPU ms");
  int status = 0;
  for (const std::string& name : options.games) {
    const viewer::BundledGame* bundled = viewer::find_bundled(games::bundled_games, name);
    const auto open = bundled != nullptr ? viewer::open_game(*bundled, 1) : viewer::open_game_file(name);
    if (!open) return refuse(open.error());
    auto timings = play(*open, options, **offscreen);
    if (!timings) return refuse(timings.error());
    std::vector<double>& seconds = timings->seconds;
    std::sort(seconds.begin(), seconds.end());
    const std::size_t count = seconds.size();
    fmt::print("{:<24.23}{:8}{:11}{:10.1f}{:10.1f}{:8.1f}\n", open->title, count, timings->triangles / count,
               rate_of(seconds), rate_of(std::span(seconds).last((count + 19) / 20)),
               1000 * timings->processor_seconds / static_cast<double>(count));
    std::fflush(stdout);
    if (rate_of(seconds) < wanted_rate) status = too_slow;
  }
  return status;
}

}  // namespace
}  // namespace surefoot::bench

int main(int count, char** words) {
  using namespace surefoot::bench;
  const auto options = read_options(std::span(words, count).subspan(1));
  return options ? time_games(*options) : refuse(options.error());
}
