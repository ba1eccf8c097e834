#include <vector>

#include "bench/library.hpp"

namespace surefoot::bench {
namespace {

class SurefootCrowd final : public Crowd {
 public:
  SurefootCrowd(const World& world, const CharacterSettings& settings, std::span<const Vec3> spawns)
      : world_(world), settings_(settings) {
    for (const Vec3& spawn : spawns) states_.push_back(surefoot::place(world, settings, spawn));
  }

  void step(std::size_t character, const Vec3& direction, double dt) override {
    surefoot::step(world_, settings_, states_[character], {.move = direction}, dt, scratch_);
  }

  void place(std::size_t character, const Vec3& position) override {
    states_[character] = surefoot::place(world_, settings_, position);
  }

  [[nodiscard]] Vec3 position(std::size_t character) const override { return states_[character].position; }
  [[nodiscard]] bool grounded(std::size_t character) const override { return states_[character].grounded; }

 private:
  const World& world_;
  CharacterSettings settings_;
  std::vector<CharacterState> states_;
  Scratch scratch_;
};

class SurefootStage final : public Stage {
 public:
  explicit SurefootStage(const scenes::Scene& scene) : world_(scenes::build_world(scene)) {}

  std::unique_ptr<Crowd> crowd(const CharacterSettings& settings, std::span<const Vec3> spawns) override {
    return std::make_unique<SurefootCrowd>(world_, settings, spawns);
  }

 private:
  World world_;
};

Result<std::unique_ptr<Stage>> load(const scenes::Scene& scene) { return {std::make_unique<SurefootStage>(scene)}; }

}  // namespace

const Library surefoot_library{"surefoot", load};

}  // namespace surefoot::bench
