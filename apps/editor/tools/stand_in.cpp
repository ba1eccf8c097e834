#include "editor/tools/stand_in.hpp"

#include <algorithm>
#include <utility>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/tidy.hpp"
#include "viewer/scene/outlines.hpp"

namespace surefoot::editor {
namespace {

LevelShape shape_of(const CharacterSettings& hero) {
  if (!hero.probes) return CapsuleShape{hero.radius, hero.height, unit_y * (hero.height / 2)};
  const ProbeSettings& box = *hero.probes;
  return BoxShape{{2 * box.half_width, hero.height, box.front + box.back},
                  Vec3{0, hero.height / 2, (box.front - box.back) / 2}};
}

/// What to say of a jump's end, and whether that is good.
std::pair<std::string, bool> verdict_on(const Workshop& shop, const Jump& jump, const std::optional<Vec3>& target) {
  if (!jump.lands) return {"falls", false};
  const double body = shop.hero.height;
  const Vec3 up = shop.up_at(jump.path.front());
  const Vec3 way = jump.path.back() - jump.path.front();
  if (!target) return {"lands after " + in_units(length(way - up * dot(way, up)), body), true};
  // It is enough to pass over the target, since a jump can be cut short.
  const Vec3 ahead = across(*target - jump.path.front(), up);
  const auto gets_there = [&](const Vec3& feet) {
    return dot(feet - *target, ahead) > -shop.hero.radius && dot(feet - *target, up) > -body / 50;
  };
  const double spare = dot(jump.path.back() - *target, ahead);
  if (std::ranges::any_of(jump.path, gets_there)) {
    return {spare > 0 ? "gets there with " + in_units(spare, body) + " to spare" : "just gets there", true};
  }
  return {spare < 0 ? in_units(-spare, body) + " short" : "too low", false};
}

}  // namespace

void StandIn::stand(const Workshop& shop, const Vec3& place, const Vec3& heading) {
  const std::tuple wanted{shop.document.revision(), place, heading};
  if (std::exchange(stood_for_, wanted) == wanted) return;
  body_ = stand_at(shop, place, heading);
  trouble_ = nullptr;
  if (!body_.grounded) trouble_ = "no footing";
  if (body_.stuck) trouble_ = "no room";
  jump_.reset();
  props_.clear();
}

void StandIn::show_figure(const Workshop& shop, Overlay& overlay) {
  if (overlay.is_for_labels()) return;
  if (props_.empty()) {
    const LevelCharacter character = player_character(shop.level());
    if (std::exchange(character_, character) != character) figure_ = viewer::Avatar(character);
    // Long enough for it to turn round and come to rest.
    constexpr double seconds = 4;
    const PlayerPose pose{body_.position, body_.up, body_.forward, shop.hero.height, body_.ground.foot_drop};
    viewer::RenderScene own;
    figure_.show(shop.scene.world(), {pose, shop.hero.height}, seconds,
                 trouble_ != nullptr ? viewer::Color{1, 0.25F, 0.2F} : viewer::Color{}, own);
    props_ = std::move(own.props);
  }
  std::vector<viewer::Prop>& props = overlay.picture().props;
  props.insert(props.end(), props_.begin(), props_.end());
}

void StandIn::show_measures(const Workshop& shop, Overlay& overlay) const {
  const CharacterSettings& hero = shop.hero;
  const Vec3& up = body_.up;
  const Transform pose{body_.position, rotation_of({cross(up, body_.forward), up, body_.forward})};
  viewer::add_outline(shape_of(hero), pose, faded(trouble_ != nullptr ? ink::bad : ink::plain, 0.5F),
                      overlay.picture().lines);
  // Wider than the body, so that it sinks into a kerb that is too high and lies over one that is not.
  const Vec3 step = body_.position + up * (hero.step_height - body_.ground.foot_drop);
  overlay.ring(step, up, hero.radius + hero.height / 6, ink::path);
  const std::string sizes = in_units(hero.height, hero.height) + ", steps " + in_units(hero.step_height, hero.height);
  overlay.label(body_.position + up * hero.height, trouble_ != nullptr ? trouble_ : sizes);
}

void StandIn::show_jump(const Workshop& shop, const std::optional<Vec3>& target, Overlay& overlay) {
  if (trouble_ != nullptr) {
    if (target) overlay.label(body_.position, std::string(trouble_) + " to jump from");
    return;
  }
  if (!jump_) jump_ = running_jump(shop, body_);
  const auto [words, is_good] = verdict_on(shop, *jump_, target);
  const viewer::Color color = is_good ? ink::good : ink::bad;
  const Vec3& end = jump_->path.back();
  overlay.deep_line(jump_->path, color);
  const double rise = dot(jump_->apex - body_.position, body_.up);
  overlay.deep_line(jump_->apex, jump_->apex - body_.up * rise, faded(color, 0.4F));
  overlay.label(jump_->apex, in_units(rise, shop.hero.height) + " high");
  if (jump_->lands) overlay.ring(end, shop.up_at(end), shop.hero.radius, color);
  overlay.label(jump_->lands ? end : jump_->path[jump_->path.size() / 2], words, 2);
}

}  // namespace surefoot::editor
