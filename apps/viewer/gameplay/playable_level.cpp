#include "viewer/gameplay/playable_level.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/heading.hpp"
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

std::string capitalized(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string popup_text(const GameEvent& event) {
  const std::string kind = kind_of(event.name);
  switch (event.type) {
    case GameEventType::pickup:
      return kind.empty() ? "Pickup" : capitalized(kind);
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
      return capitalized(kind);
    case GameEventType::swap:
      return "You are the " + kind;
    default:
      return "";
  }
}

/// A trace does not name its character, so the ghost's is found by its height.
std::size_t character_of_height(const Level& level, double height) {
  for (std::size_t index = 0; index < level.characters.size(); ++index) {
    if (settings_of(level.characters[index]).height == height) return index;
  }
  return 0;
}

Abilities abilities_of(const CharacterSettings& settings) {
  return {settings.sprint_speed > 0, settings.dash.has_value(), settings.air_jumps > 0, settings.wall_jump.has_value(),
          settings.mantle_height > 0};
}

Abilities abilities_gained(const Abilities& before, const Abilities& after) {
  return {after.sprint && !before.sprint, after.dash && !before.dash, after.air_jump && !before.air_jump,
          after.wall_jump && !before.wall_jump, after.mantle && !before.mantle};
}

/// The first pickup in `needs` that the player does not hold.
std::optional<std::string> first_missing(const Game& game, const std::vector<std::string>& needs) {
  for (const std::string& name : needs) {
    if (const auto pickup = game.find(name); pickup && !game.holds(*pickup)) return name;
  }
  return std::nullopt;
}

}  // namespace

Result<std::unique_ptr<PlayableLevel>> PlayableLevel::start(const Level& level) {
  auto run = Playthrough::start(level);
  if (!run) return run.error();
  auto scene_builder = SceneBuilder::load(level, run->game());
  if (!scene_builder) return scene_builder.error();
  return std::make_unique<PlayableLevel>(level, std::move(*run), std::move(*scene_builder));
}

// Creating the clock cannot fail, since a level's tick rate has been validated.
PlayableLevel::PlayableLevel(Level level, Playthrough run, SceneBuilder scene_builder)
    : level_(std::move(level)),
      run_(std::move(run)),
      scene_builder_(std::move(scene_builder)),
      start_(game().clone()),
      preview_game_(game().clone()),
      clock_(Clock::create({.tick_rate = game().tick_rate()}).value()) {
  for (std::vector<Avatar>* avatars : {&avatars_, &ghost_avatars_}) {
    for (const LevelCharacter& character : level_.characters) avatars->emplace_back(character);
    if (avatars->empty()) avatars->emplace_back();
  }
  run_.keep_notes(true);
  reset_camera();
}

void PlayableLevel::gather(const Controls& controls) { latch_.gather(controls); }

bool PlayableLevel::can_tick() const { return !planner_ && (!track_ || game().ticks() < track_->last_tick); }

PlayerInput PlayableLevel::next_input() {
  const Controls controls = latch_.take();
  if (track_) return input_at(track_->inputs, game().ticks() + 1);
  const Vec3& up = game().player().up;
  const Vec3 ahead = normalized(camera_.heading - up * dot(camera_.heading, up));
  // Adding zero turns -0 into 0, so that a turn of the camera alone adds no row to a recording.
  const Vec3 move = ahead * controls.forward + cross(ahead, up) * controls.right + Vec3{};
  const Abilities abilities = abilities_of(game().player_settings());
  PlayerInput input{{.move = move, .jump = controls.jump, .crouch = controls.crouch}, controls.use};
  input.sprint = controls.sprint && abilities.sprint;
  input.dash = controls.dash && abilities.dash;
  input.walk = controls.walk && !input.sprint;
  if (is_first_person()) {
    CharacterState turned = game().player();
    turned.forward = leveled(camera_.heading, up);
    input.facing = facing_of(turned);
  }
  return input;
}

bool PlayableLevel::play_tick(const PlayerInput& input) {
  const std::int64_t old_score = game().score();
  const std::size_t old_popups = popups_.size();
  const Abilities old_abilities = abilities_of(game().player_settings());
  const TickResult result = run_.tick(input);
  if (result.status == StepStatus::bad_argument) {
    if (track_) track_->last_tick = game().ticks();
    popups_.assign(1, "A number is too large to play");
    return false;
  }
  last_input_ = input;
  if (const Abilities abilities = abilities_of(game().player_settings()); abilities != old_abilities) {
    new_abilities_ = abilities_gained(old_abilities, abilities);
    swap_tick_ = game().ticks();
  }
  debug_overlay_.add(game(), result);
  for (const GameEvent& event : result.events) announce(event);
  if (const std::int64_t points = game().score() - old_score; points != 0) {
    const std::string number = (points > 0 ? "+" : "") + std::to_string(points);
    if (popups_.size() == old_popups) {
      popups_.push_back(number);
    } else {
      popups_[old_popups] += ' ' + number;
    }
  }
  const std::uint64_t tick = game().ticks();
  if (track_ && !first_difference_ && tick < track_->hashes.size() && run_.hash() != track_->hashes[tick]) {
    first_difference_ = tick;
  }
  return true;
}

void PlayableLevel::announce(const GameEvent& event) {
  if (event.type == GameEventType::respawn) reset_camera();
  std::string text = popup_text(event);
  for (const LevelRule& rule : level_.rules) {
    if (event.type != GameEventType::use || rule.on != event.type || rule.object != event.name) continue;
    if (const auto missing = first_missing(game(), rule.needs)) text = "It needs the " + kind_of(*missing);
  }
  if (!text.empty()) popups_.push_back(std::move(text));
}

void PlayableLevel::advance(double seconds) {
  poll_planner();
  for (int due = clock_.advance(seconds); due > 0; --due) {
    if (!can_tick() || !play_tick(next_input())) break;
  }
  fraction_ = can_tick() ? clock_.fraction() : 1;
}

void PlayableLevel::step_once() {
  poll_planner();
  if (can_tick()) play_tick(next_input());
  fraction_ = 1;
}

void PlayableLevel::seek(std::uint64_t tick) {
  tick = std::min(tick, last_tick().value_or(game().ticks()));
  if (tick == game().ticks()) return;
  const std::vector<InputRow> inputs = track_ ? track_->inputs : run_.recording().inputs;
  if (tick < game().ticks()) {
    // The overlays show the last few seconds, so those are simulated again.
    const auto remembered = static_cast<std::uint64_t>(DebugOverlay::history_seconds * game().tick_rate());
    run_.rewind(tick - std::min(tick, remembered));
    debug_overlay_.clear();
    if (tick < swap_tick_) new_abilities_ = {};
  }
  const CameraState camera = camera_;
  while (game().ticks() < tick && play_tick(input_at(inputs, game().ticks() + 1))) popups_.clear();
  camera_ = camera;
  cut(camera_);
  fraction_ = 1;
}

void PlayableLevel::restart() {
  planner_.reset();
  seek(0);
  reset_camera();
  popups_.clear();
  if (input_source_ == InputSource::planner && (!track_ || player_ticks_ > 0)) start_planning();
}

void PlayableLevel::reset_camera() {
  camera_.heading = game().player().forward;
  if (is_first_person()) camera_.pitch = 0;
  camera_hold_seconds_ = 0;
  cut(camera_);
}

void PlayableLevel::look_along(const Vec3& direction) {
  const Vec3& up = game().player().up;
  const Vec3 level = direction - up * dot(direction, up);
  if (length(level) > length(direction) / 1024) camera_.heading = normalized(level);
}

void PlayableLevel::set_autoplay(bool on) {
  planner_.reset();
  track_.reset();
  first_difference_.reset();
  input_source_ = InputSource::player;
  if (!on) return;
  if (game().has_reached_goal()) restart();
  start_planning();
}

void PlayableLevel::start_planning() {
  track_.reset();
  auto planner = Planner::start(game());
  input_source_ = planner ? InputSource::planner : InputSource::player;
  if (planner) {
    planner_ = std::make_unique<BackgroundPlanner>(std::move(*planner));
  } else {
    const auto is_goal = [](const LevelObject& object) { return role_of(object) == Role::goal; };
    popups_.push_back(std::ranges::any_of(level_.objects, is_goal) ? planner.error().message
                                                                   : "There is no goal to plan for");
  }
}

void PlayableLevel::poll_planner() {
  const auto route = planner_ ? planner_->route() : std::nullopt;
  if (!route) return;
  planner_.reset();
  if (!route->found) popups_.push_back("No route found: " + route->obstacle.description);
  player_ticks_ = game().ticks();
  track_ = InputTrack{run_.recording().inputs, player_ticks_, {}};
  for (const InputRow& row : route->inputs) {
    if (row.tick <= player_ticks_) continue;
    // Nothing is pressed before the route's first row, whatever the player was holding.
    if (track_->last_tick == player_ticks_ && row.tick > player_ticks_ + 1)
      track_->inputs.push_back({player_ticks_ + 1, {}});
    track_->inputs.push_back(row);
    track_->last_tick = row.tick;
  }
}

void PlayableLevel::replay(InputTrack track, InputSource input_source) {
  set_autoplay(false);
  restart();
  input_source_ = input_source;
  track_ = std::move(track);
  player_ticks_ = 0;
}

void PlayableLevel::replay_own_run() {
  replay(input_track_of(recording()));
  player_ticks_ = track_->last_tick;
}

std::optional<Error> PlayableLevel::load_ghost(const std::filesystem::path& file) {
  auto ghost = viewer::load_ghost(file, level_, start_);
  if (!ghost) return ghost.error();
  ghost_ = std::move(*ghost);
  return std::nullopt;
}

void PlayableLevel::race_own_run() {
  ghost_ = ghost_of(start_, track_ ? *track_ : input_track_of(recording()));
  set_autoplay(false);
  restart();
}

void PlayableLevel::set_overrides(const std::optional<Vec3>& spawn, std::optional<double> height) {
  spawn_override_ = spawn;
  height_override_ = height;
}

Recording PlayableLevel::recording() {
  const std::uint64_t now = game().ticks();
  seek(std::max(now, player_ticks_));
  Recording recording = run_.recording();
  seek(now);
  recording.spawn = spawn_override_;
  recording.height = height_override_;
  return recording;
}

std::string PlayableLevel::trace() {
  const std::uint64_t now = game().ticks();
  seek(std::max(now, player_ticks_));
  std::string trace = run_.trace();
  seek(now);
  return trace;
}

std::optional<std::uint64_t> PlayableLevel::last_tick() const {
  return track_ ? std::optional(track_->last_tick) : std::nullopt;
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

bool PlayableLevel::is_first_person() const {
  return !level_.characters.empty() && level_.characters[character_index()].camera.first_person.value_or(false);
}

void PlayableLevel::move_camera(const AvatarPose& avatar, CameraInput turn, double seconds, double aspect,
                                RenderScene& scene) {
  const PlayerPose& pose = avatar.pose;
  camera_hold_seconds_ = turn.yaw != 0 || turn.pitch != 0 ? 2 : std::max(camera_hold_seconds_ - seconds, 0.0);
  const double played = std::clamp(scene.seconds - shown_seconds_, 0.0, seconds);
  if (track_ && camera_hold_seconds_ == 0 && is_first_person()) {
    // A replay is seen the way that the body faces. The easing hides the planner's sudden turns.
    constexpr double turn_time = 0.08;
    const Vec3 forward = game().player_pose(fraction_).forward;
    const double left = atan2_degrees(dot(cross(camera_.heading, forward), pose.up), dot(camera_.heading, forward));
    turn.yaw = left * (1 - std::exp(-played / turn_time));
  } else if (track_ && camera_hold_seconds_ == 0) {
    // During a replay the camera turns gradually to follow behind the player.
    constexpr double degrees_a_second = 70;
    const double sideways = dot(avatar.velocity, cross(pose.up, camera_.heading));
    const double share = sideways / std::max(game().player_settings().run_speed, length(avatar.velocity));
    if (std::isfinite(share)) turn.yaw = share * degrees_a_second * played;
  }
  CameraSettings settings = game().camera_settings();
  settings.aspect = std::clamp(aspect, 0.01, 100.0);
  const CameraTarget target{pose.position, pose.up, pose.height, fraction_, pose.stepped};
  const auto view = follow(game().world(), settings, camera_, target, turn, seconds);
  if (view) view_ = *view;
  scene.view = view_;
  scene.field_of_view = settings.field_of_view;
}

void PlayableLevel::show(const CameraInput& turn, double seconds, double aspect, const Overlays& overlays,
                         RenderScene& scene) {
  poll_planner();
  const double ticks = std::max(static_cast<double>(game().ticks()) - 1 + fraction_, 0.0);
  const AvatarPose avatar = avatar_pose(game(), fraction_);
  scene.seconds = ticks / game().tick_rate();
  scene.focus = avatar.pose.position;
  scene.up = avatar.pose.up;
  scene.body_height = avatar.full_height;
  if (overlays.slopes) scene.slope_limit = game().player_settings().max_slope;
  move_camera(avatar, turn, seconds, aspect, scene);
  scene_builder_.show(game(), fraction_, scene);

  const double played = std::clamp(scene.seconds - shown_seconds_, 0.0, clock_.settings().max_frame_time);
  shown_seconds_ = scene.seconds;
  // A wall behind the player pushes the camera into the avatar, which then fades out so as not to block the view.
  const double room = std::min(avatar.full_height, game().camera_settings().distance / 2);
  const auto alpha = static_cast<float>(room > 0 ? std::clamp(2.5 * view_.distance / room - 1, 0.0, 1.0) : 0);
  if (alpha > 0) avatars_[character_index()].show(game().world(), avatar, played, {1, 1, 1, alpha}, scene);
  if (ghost_) {
    const AvatarPose ghost = ghost_at(*ghost_, ticks);
    Avatar& look = ghost_avatars_[character_of_height(level_, ghost.full_height)];
    const Vec3 middle = ghost.pose.position + ghost.pose.up * (ghost.pose.height / 2);
    const bool blocks_the_view = is_first_person() && length(view_.eye - middle) < 0.6 * ghost.full_height;
    if (!blocks_the_view) look.show(game().world(), ghost, played, ghost_tint, scene);
  }

  debug_overlay_.show(game(), overlays, scene);
  if (!overlays.hit_shapes) return;
  scene_builder_.show_hit_shapes(game(), fraction_, scene);
  show_model_triggers(level_, game(), fraction_, scene.lines);
  const bool is_stated = !level_.characters.empty();
  show_player_shapes(game(), avatar.pose, is_stated ? level_.characters[character_index()].hit_shape : std::nullopt,
                     scene);
}

std::string PlayableLevel::goal_text() const {
  if (run_.goal_tick()) return "";
  if (!level_.instructions.empty()) return level_.instructions;
  for (const LevelObject& object : level_.objects) {
    if (role_of(object) != Role::goal) continue;
    const std::string kind = kind_of(object.name);
    const std::string goal = "reach the " + (kind.empty() ? "goal" : kind);
    const auto missing = first_missing(game(), object.needs);
    return capitalized(missing ? "find the " + kind_of(*missing) + ", then " + goal : goal);
  }
  return "";
}

std::string PlayableLevel::usable() {
  const auto is_on_use = [](const LevelRule& rule) { return rule.on == GameEventType::use; };
  if (input_source_ != InputSource::player || std::none_of(level_.rules.begin(), level_.rules.end(), is_on_use))
    return "";
  game().save(preview_snapshot_);
  preview_game_.restore(preview_snapshot_);
  PlayerInput input = last_input_;
  input.use = true;
  for (const GameEvent& event : preview_game_.tick(input).events) {
    if (event.type == GameEventType::use) return std::string(event.name);
  }
  return "";
}

HudStatus PlayableLevel::take_status() {
  HudStatus status{.score = game().score(), .tick = game().ticks(), .goal = goal_text(), .usable = usable()};
  status.popups = std::exchange(popups_, {});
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

  // The banner goes after a while, for a player who keeps exploring.
  constexpr double banner_seconds = 5;
  const auto seconds_at = [&](std::uint64_t tick) { return static_cast<double>(tick) / game().tick_rate(); };
  constexpr double lesson_seconds = 10;
  status.abilities = abilities_of(game().player_settings());
  if (seconds_at(game().ticks() - swap_tick_) < lesson_seconds) status.new_abilities = new_abilities_;
  status.is_swimming = avatar_mode_of(game().mode()) == AvatarMode::swim;
  if (const auto tick = run_.goal_tick()) {
    const std::string text = "Finished in " + io::format_number(std::round(seconds_at(*tick) * 10) / 10) + " s";
    (seconds_at(game().ticks() - *tick) < banner_seconds ? status.banner : status.goal) = text;
  }
  return status;
}

}  // namespace surefoot::viewer
