#include "viewer/gameplay/playable_level.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/text.hpp"

namespace surefoot::viewer {
namespace {

/// Far above 1, so that even dark clothes come out pale.
constexpr Color ghost_tint{1.2F, 4, 9, 0.6F};

/// "carrot 12" and "carrot_3" are both a carrot.
std::string kind_of(std::string_view name) {
  std::string kind(name.substr(0, name.find_last_not_of("0123456789 _-.") + 1));
  std::replace(kind.begin(), kind.end(), '_', ' ');
  return kind;
}

std::string with_capital(std::string words) {
  if (!words.empty() && words[0] >= 'a' && words[0] <= 'z') words[0] = static_cast<char>(words[0] - 'a' + 'A');
  return words;
}

std::string words_for(const GameEvent& event) {
  const std::string kind = kind_of(event.name);
  switch (event.type) {
    case GameEventType::pickup:
      return kind.empty() ? "Pickup" : with_capital(kind);
    case GameEventType::near_miss:
      return "Near miss";
    case GameEventType::hit:
      return "Ouch!";
    case GameEventType::crushed:
      return "Crushed!";
    case GameEventType::stuck:
      return "Stuck";
    case GameEventType::checkpoint:
      return "Checkpoint";
    case GameEventType::respawn:
      return "Try again";
    case GameEventType::use:
      return with_capital(kind);
    case GameEventType::swap:
      return "You are the " + kind;
    default:
      return "";
  }
}

bool has_role(const Level& level, Role role) {
  return std::any_of(level.objects.begin(), level.objects.end(),
                     [&](const LevelObject& object) { return role_of(object) == role; });
}

/// A trace does not name its character.
std::size_t character_of_height(const Level& level, double height) {
  for (std::size_t index = 0; index < level.characters.size(); ++index) {
    if (settings_of(level.characters[index]).height == height) return index;
  }
  return 0;
}

/// The first of the pickups that the player lacks.
std::optional<std::string> first_lacking(const Game& game, const std::vector<std::string>& needs) {
  for (const std::string& name : needs) {
    if (const auto pickup = game.find(name); pickup && !game.holds(*pickup)) return name;
  }
  return std::nullopt;
}

}  // namespace

Result<std::unique_ptr<PlayableLevel>> PlayableLevel::start(const Level& level) {
  auto run = Run::start(level);
  if (!run) return run.error();
  auto stage = SceneBuilder::load(level, run->game());
  if (!stage) return stage.error();
  return std::make_unique<PlayableLevel>(level, std::move(*run), std::move(*stage));
}

// A level's tick rate is always one that a clock takes.
PlayableLevel::PlayableLevel(Level level, Run run, SceneBuilder stage)
    : level_(std::move(level)),
      run_(std::move(run)),
      stage_(std::move(stage)),
      start_(game().clone()),
      trial_(game().clone()),
      clock_(Clock::create({.tick_rate = game().tick_rate()}).value()) {
  for (std::vector<Avatar>* figures : {&figures_, &ghost_figures_}) {
    for (const LevelCharacter& character : level_.characters) figures->emplace_back(character);
    if (figures->empty()) figures->emplace_back();
  }
  run_.keep_notes(true);
  reset_camera();
}

void PlayableLevel::gather(const Controls& controls) { latch_.gather(controls); }

bool PlayableLevel::can_tick() const { return !planner_ && (!tape_ || game().ticks() < tape_->last_tick); }

PlayerInput PlayableLevel::next_input() {
  const Controls controls = latch_.take();
  if (tape_) return input_at(tape_->inputs, game().ticks() + 1);
  const Vec3& up = game().player().up;
  const Vec3 ahead = normalized(camera_.heading - up * dot(camera_.heading, up));
  // Adding zero turns -0 into 0, so that a turn of the camera alone adds no row to a recording.
  const Vec3 move = ahead * controls.forward + cross(ahead, up) * controls.right + Vec3{};
  return {{.move = move, .jump = controls.jump, .crouch = controls.crouch, .walk = controls.walk}, controls.use};
}

bool PlayableLevel::play_tick(const PlayerInput& input) {
  const std::int64_t old_score = game().score();
  const std::size_t old_flashes = flashes_.size();
  const TickResult result = run_.tick(input);
  if (result.status == StepStatus::bad_argument) {
    if (tape_) tape_->last_tick = game().ticks();
    flashes_.assign(1, "A number is too large to play");
    return false;
  }
  last_input_ = input;
  footprints_.add(game(), result);
  for (const GameEvent& event : result.events) announce(event);
  if (const std::int64_t points = game().score() - old_score; points != 0) {
    const std::string number = (points > 0 ? "+" : "") + std::to_string(points);
    if (flashes_.size() == old_flashes) {
      flashes_.push_back(number);
    } else {
      flashes_[old_flashes] += ' ' + number;
    }
  }
  const std::uint64_t tick = game().ticks();
  if (tape_ && !first_difference_ && tick < tape_->hashes.size() && run_.hash() != tape_->hashes[tick]) {
    first_difference_ = tick;
  }
  return true;
}

void PlayableLevel::announce(const GameEvent& event) {
  if (event.type == GameEventType::respawn) reset_camera();
  std::string words = words_for(event);
  for (const LevelRule& rule : level_.rules) {
    if (event.type != GameEventType::use || rule.on != event.type || rule.object != event.name) continue;
    if (const auto lacking = first_lacking(game(), rule.needs)) words = "It needs the " + kind_of(*lacking);
  }
  if (!words.empty()) flashes_.push_back(std::move(words));
}

void PlayableLevel::advance(double seconds) {
  take_route();
  for (int due = clock_.advance(seconds); due > 0; --due) {
    if (!can_tick() || !play_tick(next_input())) break;
  }
  fraction_ = can_tick() ? clock_.fraction() : 1;
}

void PlayableLevel::step_once() {
  take_route();
  if (can_tick()) play_tick(next_input());
  fraction_ = 1;
}

void PlayableLevel::seek(std::uint64_t tick) {
  tick = std::min(tick, last_tick().value_or(game().ticks()));
  if (tick == game().ticks()) return;
  const std::vector<InputRow> inputs = tape_ ? tape_->inputs : run_.recording().inputs;
  if (tick < game().ticks()) {
    // The overlays show the last few seconds, so those are played again.
    const auto remembered = static_cast<std::uint64_t>(Footprints::memory * game().tick_rate());
    run_.wind_back(tick - std::min(tick, remembered));
    footprints_.clear();
  }
  const CameraState camera = camera_;
  while (game().ticks() < tick && play_tick(input_at(inputs, game().ticks() + 1))) flashes_.clear();
  camera_ = {camera.heading, camera.pitch, {}};
  fraction_ = 1;
}

void PlayableLevel::restart() {
  planner_.reset();
  seek(0);
  reset_camera();
  flashes_.clear();
  if (driver_ == InputSource::planner && (!tape_ || own_ticks_ > 0)) start_planning();
}

void PlayableLevel::reset_camera() {
  camera_.heading = game().player().forward;
  camera_.memory = {};
}

void PlayableLevel::look_along(const Vec3& direction) {
  const Vec3& up = game().player().up;
  const Vec3 level = direction - up * dot(direction, up);
  if (length(level) > length(direction) / 1024) camera_.heading = normalized(level);
}

void PlayableLevel::set_autoplay(bool on) {
  planner_.reset();
  tape_.reset();
  first_difference_.reset();
  driver_ = InputSource::player;
  if (!on) return;
  if (game().has_reached_goal()) restart();
  start_planning();
}

void PlayableLevel::start_planning() {
  tape_.reset();
  auto planner = Planner::start(game());
  driver_ = planner ? InputSource::planner : InputSource::player;
  if (planner) {
    planner_ = std::make_unique<BackgroundPlanner>(std::move(*planner));
  } else {
    flashes_.push_back(has_role(level_, Role::goal) ? planner.error().message : "There is no goal to plan for");
  }
}

void PlayableLevel::take_route() {
  const auto route = planner_ ? planner_->route() : std::nullopt;
  if (!route) return;
  planner_.reset();
  if (!route->found) flashes_.push_back("No route found: " + route->obstacle.description);
  own_ticks_ = game().ticks();
  tape_ = InputTrack{run_.recording().inputs, own_ticks_, {}};
  for (const InputRow& row : route->inputs) {
    if (row.tick <= own_ticks_) continue;
    // Nothing is pressed before the route's first row, whatever the player was holding.
    if (tape_->last_tick == own_ticks_ && row.tick > own_ticks_ + 1) tape_->inputs.push_back({own_ticks_ + 1, {}});
    tape_->inputs.push_back(row);
    tape_->last_tick = row.tick;
  }
}

void PlayableLevel::replay(InputTrack tape, InputSource driver) {
  set_autoplay(false);
  restart();
  driver_ = driver;
  tape_ = std::move(tape);
  own_ticks_ = 0;
}

void PlayableLevel::replay_own_run() {
  replay(tape_of(recording()));
  own_ticks_ = tape_->last_tick;
}

std::optional<Error> PlayableLevel::load_ghost(const std::filesystem::path& file) {
  auto ghost = viewer::load_ghost(file, level_, start_);
  if (!ghost) return ghost.error();
  ghost_ = std::move(*ghost);
  return std::nullopt;
}

void PlayableLevel::race_own_run() {
  ghost_ = ghost_of(start_, tape_ ? *tape_ : tape_of(recording()));
  set_autoplay(false);
  restart();
}

void PlayableLevel::set_overrides(const std::optional<Vec3>& spawn, std::optional<double> height) {
  changed_spawn_ = spawn;
  changed_height_ = height;
}

Recording PlayableLevel::recording() {
  const std::uint64_t now = game().ticks();
  seek(std::max(now, own_ticks_));
  Recording recording = run_.recording();
  seek(now);
  recording.spawn = changed_spawn_;
  recording.height = changed_height_;
  return recording;
}

std::string PlayableLevel::trace() {
  const std::uint64_t now = game().ticks();
  seek(std::max(now, own_ticks_));
  std::string trace = run_.trace();
  seek(now);
  return trace;
}

std::optional<std::uint64_t> PlayableLevel::last_tick() const {
  return tape_ ? std::optional(tape_->last_tick) : std::nullopt;
}

std::optional<PlanningStatus> PlayableLevel::planning() const {
  return planner_ ? std::optional(planner_->progress()) : std::nullopt;
}

std::size_t PlayableLevel::character_index() const {
  for (std::size_t index = 0; index < level_.characters.size(); ++index) {
    if (level_.characters[index].name == game().character()) return index;
  }
  return 0;
}

void PlayableLevel::move_camera(const AvatarPose& figure, CameraInput turn, double seconds, double aspect,
                                RenderScene& picture) {
  const PlayerPose& pose = figure.pose;
  camera_rest_ = turn.yaw != 0 || turn.pitch != 0 ? 2 : std::max(camera_rest_ - seconds, 0.0);
  if (tape_ && camera_rest_ == 0) {
    // With nobody at the controls, the camera is drawn round by the body as a trailer is.
    constexpr double degrees_a_second = 70;
    const double sideways = dot(figure.velocity, cross(pose.up, camera_.heading));
    const double share = sideways / std::max(game().player_settings().run_speed, length(figure.velocity));
    if (std::isfinite(share))
      turn.yaw = share * degrees_a_second * std::clamp(picture.seconds - shown_seconds_, 0.0, seconds);
  }
  CameraSettings settings = game().camera_settings();
  settings.aspect = std::clamp(aspect, 0.01, 100.0);
  const CameraTarget target{pose.position, pose.up, pose.height, fraction_};
  const auto view = follow(game().world(), settings, camera_, target, turn, seconds);
  if (view) view_ = *view;
  picture.view = view_;
  picture.field_of_view = settings.field_of_view;
}

void PlayableLevel::show(const CameraInput& turn, double seconds, double aspect, const Overlays& overlays,
                         RenderScene& picture) {
  take_route();
  const double ticks = std::max(static_cast<double>(game().ticks()) - 1 + fraction_, 0.0);
  const AvatarPose figure = figure_pose(game(), fraction_);
  picture.seconds = ticks / game().tick_rate();
  picture.focus = figure.pose.position;
  picture.up = figure.pose.up;
  picture.body_height = figure.full_height;
  if (overlays.slopes) picture.slope_limit = game().player_settings().max_slope;
  move_camera(figure, turn, seconds, aspect, picture);
  stage_.show(game(), fraction_, picture);

  const double played = std::clamp(picture.seconds - shown_seconds_, 0.0, clock_.settings().max_frame_time);
  shown_seconds_ = picture.seconds;
  // A wall behind the player pushes the eye into the body, which would hide all else.
  const double room = std::min(figure.full_height, game().camera_settings().distance / 2);
  const auto alpha = static_cast<float>(room > 0 ? std::clamp(2.5 * view_.distance / room - 1, 0.0, 1.0) : 0);
  if (alpha > 0) figures_[character_index()].show(game().world(), figure, played, {1, 1, 1, alpha}, picture);
  if (ghost_) {
    const AvatarPose ghost = ghost_at(*ghost_, ticks);
    Avatar& look = ghost_figures_[character_of_height(level_, ghost.full_height)];
    look.show(game().world(), ghost, played, ghost_tint, picture);
  }

  footprints_.show(game(), overlays, picture);
  if (!overlays.hit_shapes) return;
  stage_.show_hit_shapes(game(), fraction_, picture);
  const bool is_stated = !level_.characters.empty();
  show_player_shapes(game(), figure.pose, is_stated ? level_.characters[character_index()].hit_shape : std::nullopt,
                     picture);
}

std::string PlayableLevel::goal_text() const {
  if (run_.goal_tick()) return "";
  if (!level_.instructions.empty()) return level_.instructions;
  for (const LevelObject& object : level_.objects) {
    if (role_of(object) != Role::goal) continue;
    const std::string kind = kind_of(object.name);
    const std::string goal = "reach the " + (kind.empty() ? "goal" : kind);
    const auto lacking = first_lacking(game(), object.needs);
    return with_capital(lacking ? "find the " + kind_of(*lacking) + ", then " + goal : goal);
  }
  return "";
}

std::string PlayableLevel::usable() {
  const auto is_on_use = [](const LevelRule& rule) { return rule.on == GameEventType::use; };
  if (driver_ != InputSource::player || std::none_of(level_.rules.begin(), level_.rules.end(), is_on_use)) return "";
  game().save(present_);
  trial_.restore(present_);
  PlayerInput input = last_input_;
  input.use = true;
  for (const GameEvent& event : trial_.tick(input).events) {
    if (event.type == GameEventType::use) return std::string(event.name);
  }
  return "";
}

HudStatus PlayableLevel::take_status() {
  HudStatus status{.score = game().score(), .tick = game().ticks(), .goal = goal_text(), .usable = usable()};
  status.flashes = std::exchange(flashes_, {});
  std::size_t pickups = 0;
  std::size_t held = 0;
  bool has_near_misses = false;
  for (ObjectIndex index = 0; index < level_.objects.size(); ++index) {
    pickups += role_of(level_.objects[index]) == Role::pickup ? 1 : 0;
    held += game().holds(index) ? 1 : 0;
    has_near_misses = has_near_misses || level_.objects[index].near_miss.value_or(0) > 0;
  }
  if (pickups > 0) status.counters.push_back("Pickups " + std::to_string(held) + " of " + std::to_string(pickups));
  if (has_near_misses) status.counters.push_back("Near misses " + std::to_string(run_.near_misses()));

  // The banner makes way again for a player who goes on exploring.
  constexpr double banner_seconds = 5;
  const auto seconds_at = [&](std::uint64_t tick) { return static_cast<double>(tick) / game().tick_rate(); };
  if (const auto tick = run_.goal_tick()) {
    const std::string words = "Finished in " + io::format_number(std::round(seconds_at(*tick) * 10) / 10) + " s";
    (seconds_at(game().ticks() - *tick) < banner_seconds ? status.banner : status.goal) = words;
  }
  return status;
}

}  // namespace surefoot::viewer
