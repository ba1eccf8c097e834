#include "viewer/window/session.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <exception>
#include <system_error>
#include <utility>

#include "io/text.hpp"

namespace surefoot::viewer {
namespace {

void age(std::deque<Notice>& notices, double seconds, std::size_t most) {
  for (Notice& notice : notices) notice.seconds_left -= seconds;
  std::erase_if(notices, [](const Notice& notice) { return notice.seconds_left <= 0; });
  while (notices.size() > most) notices.pop_front();
}

/// A slow frame must not use up the time that there is to read a message.
double reading_time(double seconds) { return std::min(seconds, 0.1); }

std::uint64_t fresh_seed() {
  return static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch().count());
}

constexpr std::array overlay_actions{
    std::pair{Action::hit_shapes, &Overlays::hit_shapes}, std::pair{Action::contacts, &Overlays::contacts},
    std::pair{Action::probes, &Overlays::probes}, std::pair{Action::path, &Overlays::path},
    std::pair{Action::slopes, &Overlays::slopes}};

Result<OpenGame> outcome_of(std::future<Result<OpenGame>>& game, const std::string& name) {
  try {
    return game.get();
  } catch (const std::exception& error) {
    return Error{name + ": could not be loaded: " + error.what()};
  }
}

}  // namespace

Session::Session(GameList games, Quality quality, std::function<void(const std::string&)> log)
    : games_(games), log_(std::move(log)), quality_(quality), attract_games_(games.size()) {}

void Session::notify(const std::string& message, bool is_failure) {
  log_(message);
  constexpr double characters_a_second = 15;
  const double reading = static_cast<double>(message.size()) / characters_a_second;
  notices_.push_back({message, is_failure, std::clamp(reading, is_failure ? 9.0 : 4.0, 15.0)});
  // Capitalizes the first word, unless it may be a file name, as it is in every failure.
  std::string& shown = notices_.back().text;
  const bool starts_with_a_word = shown.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == shown.find(' ');
  if (!is_failure && starts_with_a_word && shown[0] >= 'a') shown[0] = static_cast<char>(shown[0] - 'a' + 'A');
}

void Session::age_notices(double seconds) { age(notices_, reading_time(seconds), 3); }

void Session::report(const SaveReport& saved) {
  for (const std::string& message : saved.messages) notify(message, saved.has_failed);
}

void Session::play(OpenGame game, RunFiles files) {
  end_game();
  for (std::optional<OpenGame>& attract_game : attract_games_) attract_game.reset();
  game_ = std::move(game);
  files_ = std::move(files);
  go_to(Screen::playing);
  if (game_.level == nullptr) return;
  for (const std::string& warning : game_.level->warnings()) notify(warning);
  if (game_.level->game().player().stuck) notify("the player starts stuck in a solid", true);
}

bool Session::end_game() {
  if (game_.level != nullptr) {
    const SaveReport saved = save_run(*game_.level, std::exchange(files_, {}));
    report(saved);
    has_failed_to_save_ = has_failed_to_save_ || saved.has_failed;
  }
  game_ = {};
  status_ = {};
  popups_.clear();
  is_paused_ = is_autoplay_ = false;
  seconds_in_game_ = 0;
  go_to(Screen::games);
  return !has_failed_to_save_;
}

void Session::go_to(Screen screen) {
  if (screen == Screen::help) screen_before_help_ = screen_;
  if (screen != Screen::help && screen_ != Screen::help) selected_ = 0;
  screen_ = screen;
}

InputSource Session::input_source() const {
  if (game_.level != nullptr) return game_.level->input_source();
  return is_autoplay_ ? InputSource::planner : InputSource::player;
}

bool Session::can_seek() const { return game_.level != nullptr && game_.level->last_tick(); }

std::vector<MenuItem> Session::menu() const {
  std::vector<MenuItem> items;
  if (screen_ == Screen::games) {
    for (const BundledGame& game : games_) {
      items.push_back({std::string(game.title), std::string(game.summary), Action::confirm, &game});
    }
  } else if (screen_ == Screen::menu) {
    items.push_back({"Resume", "", Action::back});
    items.push_back({"Restart", "", Action::restart});
    items.push_back({input_source() == InputSource::player ? "Watch it play" : "Take over", "", Action::watch});
    if (game_.level != nullptr && input_source() == InputSource::player)
      items.push_back({"Replay this run", "", Action::replay});
    items.push_back({"Other games", "", Action::show_games});
  } else {
    return items;
  }
  items.push_back({"Controls", "", Action::help});
  items.push_back({quality_ == Quality::low ? "Quality: low" : "Quality: high", "", Action::quality});
  items.push_back({"Quit", "", Action::quit});
  return items;
}

Action Session::choose() {
  const MenuItem item = menu()[selected_];
  if (item.game != nullptr && loading().empty()) load(*item.game, std::nullopt);
  const Action action = item.action;
  if (action == Action::restart || action == Action::watch || action == Action::replay) go_to(Screen::playing);
  return action;
}

void Session::act(Action action) {
  if (action == Action::confirm && selected_ < menu().size()) action = choose();
  if (action == Action::quit) {
    wants_to_quit_ = true;
  } else if (action == Action::quality) {
    quality_ = quality_ == Quality::low ? Quality::high : Quality::low;
    const char* message = quality_ == Quality::low ? "Low quality" : "High quality";
    if (screen_ == Screen::playing) popups_.push_back({message, false, popup_seconds});
  } else if (action == Action::full_screen || action == Action::screenshot) {
    requests_.push_back(action);
  } else if (screen_ == Screen::help) {
    if (action == Action::help || action == Action::back || action == Action::confirm) go_to(screen_before_help_);
  } else if (action == Action::help) {
    go_to(Screen::help);
  } else if (screen_ == Screen::playing) {
    act_in_game(action);
  } else {
    act_in_menu(action);
  }
}

bool Session::take_request(Action action) { return std::erase(requests_, action) > 0; }

void Session::act_in_menu(Action action) {
  const std::size_t count = menu().size();
  if (action == Action::up) selected_ = (selected_ + count - 1) % count;
  if (action == Action::down) selected_ = (selected_ + 1) % count;
  if (action == Action::show_games) end_game();
  if (action != Action::back) return;
  if (screen_ == Screen::menu) {
    go_to(Screen::playing);
  } else {
    selected_ = count - 1;
  }
}

void Session::act_in_game(Action action) {
  for (const auto& [toggle, is_on] : overlay_actions) {
    if (action == toggle) overlays_.*is_on = !(overlays_.*is_on);
  }
  if (action == Action::back) {
    go_to(Screen::menu);
  } else if (action == Action::pause) {
    is_paused_ = !is_paused_;
  } else if (action == Action::step) {
    is_paused_ = true;
    game_.playable->step_once();
  } else if (action == Action::restart) {
    popups_.clear();
    game_.playable->restart();
  } else if (action == Action::watch) {
    is_autoplay_ = input_source() == InputSource::player;
    is_paused_ = is_paused_ && !is_autoplay_;
    game_.playable->set_autoplay(is_autoplay_);
  } else if (game_.level != nullptr) {
    act_in_level(action, *game_.level);
  } else if (action == Action::replay || action == Action::race || action == Action::save) {
    notify(game_.title + " is not a level, so it cannot be recorded");
  }
}

void Session::act_in_level(Action action, PlayableLevel& level) {
  const std::uint64_t now = level.game().ticks();
  const auto second = static_cast<std::uint64_t>(level.game().tick_rate());
  if (action == Action::step_back) {
    is_paused_ = true;
    seek(now - std::min<std::uint64_t>(now, 1));
  } else if (action == Action::replay && input_source() != InputSource::player) {
    level.set_autoplay(false);
  } else if ((action == Action::replay || action == Action::race) && now == 0 && !can_seek()) {
    notify("nothing has been played yet");
  } else if (action == Action::replay) {
    level.replay_own_run();
  } else if (action == Action::race) {
    level.race_own_run();
  } else if (action == Action::save) {
    const std::string name = level.level().file.filename().string();
    const std::filesystem::path file = name.substr(0, name.find('.', 1)) + ".recording";
    report(save_run(level, {.recording = unused_name(file)}));
  } else if (can_seek()) {
    if (action == Action::skip_back) seek(now - std::min(now, second));
    if (action == Action::skip_ahead) seek(now + second);
    if (action == Action::go_to_start) seek(0);
    if (action == Action::go_to_end) seek(*level.last_tick());
  }
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the game, which the session owns.
void Session::seek(std::uint64_t tick) {
  // Seeking is blocked during a search, since the route will continue from where the search began.
  if (game_.level != nullptr && !game_.level->planning()) game_.level->seek(tick);
}

// NOLINTNEXTLINE(readability-make-member-function-const): the same.
void Session::gather(const Controls& controls) {
  if (game_.playable) game_.playable->gather(controls);
}

void Session::drop(const std::filesystem::path& file) {
  std::error_code ignored;
  if (std::filesystem::equivalent(file, files_.recording, ignored) ||
      std::filesystem::equivalent(file, files_.trace, ignored)) {
    notify(file.string() + ": this run will be saved in that file, so it cannot be played as well", true);
  } else if (io::lower_case(file.extension().string()) != ".csv") {
    loads_.push_back({file.filename().string(), std::nullopt, std::async(std::launch::async, open_game_file, file)});
  } else if (game_.level == nullptr) {
    notify(file.string() + ": an input or a trace needs a level; open that first", true);
  } else if (is_trace(file)) {
    if (const auto error = game_.level->load_ghost(file)) notify(error->message, true);
  } else if (auto track = load_input_track(file)) {
    game_.level->replay(std::move(*track));
  } else {
    notify(track.error().message, true);
  }
}

void Session::load(const BundledGame& bundled, std::optional<std::size_t> attract_index) {
  const auto open = [&bundled] { return open_game(bundled, fresh_seed()); };
  loads_.push_back({std::string(bundled.title), attract_index, std::async(std::launch::async, open)});
}

std::string Session::loading() const {
  const auto found =
      std::find_if(loads_.begin(), loads_.end(), [](const PendingLoad& load) { return !load.attract_index; });
  return found != loads_.end() ? found->name : "";
}

void Session::finish_loads() {
  while (!loads_.empty() && loads_.front().game.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    auto game = outcome_of(loads_.front().game, loads_.front().name);
    const std::optional<std::size_t> attract_index = loads_.front().attract_index;
    loads_.pop_front();
    if (!attract_index) {
      game ? play(std::move(*game)) : notify(game.error().message, true);
    } else if (game && !game_.playable) {
      game->playable->set_autoplay(true);
      attract_games_[*attract_index] = std::move(*game);
    }
  }
}

bool Session::play_attract_mode(double seconds, double aspect, RenderScene& scene) {
  if (games_.empty()) return false;
  const std::size_t wanted = selected_ < attract_games_.size() ? selected_ : shown_attract_;
  if (!attract_games_[wanted] && loads_.empty()) {
    attract_games_[wanted].emplace();  // One that fails to load stays empty, and is not tried again.
    load(games_[wanted], wanted);
  }
  const auto is_ready = [&](std::size_t index) { return attract_games_[index] && attract_games_[index]->playable; };
  if (is_ready(wanted)) shown_attract_ = wanted;
  if (!is_ready(shown_attract_)) return false;

  const OpenGame& game = *attract_games_[shown_attract_];
  game.playable->advance(seconds);
  const HudStatus status = game.playable->take_status();
  const bool has_ended = game.level != nullptr ? game.level->last_tick() == status.tick : !status.banner.empty();
  attract_idle_seconds_ = has_ended ? attract_idle_seconds_ + seconds : 0;
  if (attract_idle_seconds_ > 1.5) game.playable->restart();
  game.playable->show({}, seconds, aspect, {}, scene);

  // The menu covers the left of the window, so the camera turns to center the player in the rest.
  const Rotation aside = Rotation::about(scene.up, 21);
  for (Vec3* axis : {&scene.view.forward, &scene.view.right, &scene.view.up}) *axis = rotate(aside, *axis);
  return true;
}

bool Session::play_frame(const CameraInput& turn, double seconds, double aspect, RenderScene& scene) {
  const double reading = reading_time(seconds);
  age_notices(seconds);
  finish_loads();
  if (!game_.playable) return play_attract_mode(seconds, aspect, scene);
  if (screen_ == Screen::playing) {
    if (!is_paused_) game_.playable->advance(seconds);
    seconds_in_game_ += reading;
  }
  game_.playable->show(turn, seconds, aspect, overlays_, scene);
  status_ = game_.playable->take_status();
  for (const std::string& message : status_.popups) {
    constexpr std::size_t max_popup_length = 32;
    if (message.size() > max_popup_length) {
      notify(message);
    } else {
      popups_.push_back({message, false, popup_seconds});
    }
  }
  age(popups_, reading, 3);
  return true;
}

}  // namespace surefoot::viewer
