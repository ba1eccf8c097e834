#include "checker/subject.hpp"

#include <utility>

#include "checker/words.hpp"
#include "io/rounding.hpp"
#include "io/text.hpp"

namespace surefoot::checker {

Subject::Subject(Level level, Game game)
    : level_(std::move(level)), game_(std::move(game)), trial_(game_.clone()), figures_(level_) {
  game_.save(first_tick_);
  solids_.resize(level_.objects.size());
  for (const ObjectId id : game_.world().objects()) {
    if (const auto owner = owner_of(id); owner && !solids_[*owner]) solids_[*owner] = id;
  }
}

const MoverStages& Subject::mover_stages() {
  if (!mover_stages_) mover_stages_.emplace(level_, game_);
  return *mover_stages_;
}

std::vector<LevelCharacter> Subject::characters() const {
  return level_.characters.empty() ? std::vector{player_character(level_)} : level_.characters;
}

Vec3 Subject::up_at(const Vec3& point) const {
  const Vec3 stated = level_.up ? surefoot::up_at(*level_.up, point) : Vec3{};
  return stated != Vec3{} ? stated : Vec3{0, 1, 0};
}

Game& Subject::trial() {
  trial_.restore(first_tick_);
  return trial_;
}

std::optional<ObjectIndex> Subject::owner_of(ObjectId solid) const {
  const Object* object = game_.world().find(solid);
  if (object == nullptr) return std::nullopt;
  return static_cast<ObjectIndex>(object->options.user_data);
}

const Object* Subject::solid_of(ObjectIndex object) const { return game_.world().find(solids_[object]); }

Finding Subject::about(ObjectIndex object) const { return {.subject = object_words(level_, object), .object = object}; }

Finding Subject::about(const LevelCharacter& character) const {
  return {.subject = level_.characters.empty() ? "the player" : "the character " + io::quote(character.name)};
}

std::string Subject::words_for(const Vec3& point) const { return io::format_rounded(point, height()); }

Vec3 middle_of(const LevelObject& object) {
  const auto center = [](const auto& shape) {
    if constexpr (requires { shape.center; }) return shape.center.value_or(Vec3{});
    if constexpr (requires { shape.tunnel_radius; }) return Vec3{0, shape.clearance / 2 - shape.tunnel_radius, 0};
    return Vec3{};
  };
  return transform_point(transform_of(object), std::visit(center, object.shape));
}

}  // namespace surefoot::checker
