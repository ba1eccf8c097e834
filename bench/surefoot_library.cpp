#include <array>
#include <optional>
#include <vector>

#include "bench/library.hpp"
#include "bench/thread_pair.hpp"

namespace surefoot::bench {
namespace {

/// One thread or two, each with its scratch.
class Workers {
 public:
  Workers(Threads threads, std::size_t characters) : scratches_{Scratch(characters), Scratch(characters)} {
    if (threads == Threads::two) pair_.emplace();
  }

  template <class Job>
  void operator()(std::size_t count, const Job& job) {
    if (!pair_) return job(0, count, scratch());
    pair_->share(count,
                 [&](std::size_t begin, std::size_t end, std::size_t thread) { job(begin, end, scratches_[thread]); });
  }

  Scratch& scratch() { return scratches_[0]; }

 private:
  std::array<Scratch, 2> scratches_;
  std::optional<ThreadPair> pair_;
};

class LoneRunners final : public Runners {
 public:
  LoneRunners(const World& world, const CharacterSettings& settings, std::span<const Vec3> spawns, Threads threads)
      : world_(world), settings_(settings), workers_(threads, spawns.size()) {
    for (const Vec3& spawn : spawns) states_.push_back(surefoot::place(world, settings, spawn));
  }

  void step(std::size_t character, const Vec3& direction, double dt) override {
    surefoot::step(world_, settings_, states_[character], {.move = direction}, dt, workers_.scratch());
  }

  void step_all(std::span<const Vec3> directions, double dt) override {
    workers_(states_.size(), [&](std::size_t begin, std::size_t end, Scratch& scratch) {
      for (std::size_t character = begin; character < end; ++character) {
        surefoot::step(world_, settings_, states_[character], {.move = directions[character]}, dt, scratch);
      }
    });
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
  Workers workers_;
};

class CrowdRunners final : public Runners {
 public:
  CrowdRunners(World& world, const CharacterSettings& settings, std::span<const Vec3> spawns, Threads threads)
      : world_(world), settings_(settings), workers_(threads, 2 * spawns.size()) {
    for (const Vec3& spawn : spawns) crowd_.add(world, settings, spawn).value();
  }

  void step(std::size_t character, const Vec3& direction, double /*dt*/) override {
    crowd_.inputs()[character].move = direction;
  }

  void step_all(std::span<const Vec3> directions, double dt) override {
    Runners::step_all(directions, dt);
    crowd_.step(world_, dt, workers_);
  }

  void place(std::size_t character, const Vec3& position) override {
    settings_.filter.ignore = crowd_.object_of(character);
    crowd_.states()[character] = surefoot::place(world_, settings_, position);
  }

  [[nodiscard]] Vec3 position(std::size_t character) const override { return crowd_.states()[character].position; }
  [[nodiscard]] bool grounded(std::size_t character) const override { return crowd_.states()[character].grounded; }

 private:
  World& world_;
  CharacterSettings settings_;
  Crowd crowd_;
  Workers workers_;
};

class SurefootStage final : public Stage {
 public:
  SurefootStage(const Subject& subject, Threads threads)
      : world_(scenes::build_world(subject.scene)), company_(subject.company), threads_(threads) {
    const std::vector<ObjectId> objects = world_.objects();
    for (const scenes::Mover& mover : subject.movers) movers_.push_back(objects[mover.solid]);
  }

  std::unique_ptr<Runners> runners(const CharacterSettings& settings, std::span<const Vec3> spawns) override {
    if (company_ == Company::blocking) return std::make_unique<CrowdRunners>(world_, settings, spawns, threads_);
    return std::make_unique<LoneRunners>(world_, settings, spawns, threads_);
  }

  void begin_tick(std::span<const Transform> poses, double /*dt*/) override {
    world_.next_tick();
    for (std::size_t index = 0; index < poses.size(); ++index) world_.move_to(movers_[index], poses[index]);
  }

  void cast_rays(std::span<const Query> queries, std::span<double> fractions) override {
    for (std::size_t index = 0; index < queries.size(); ++index) {
      const auto hit = world_.cast_ray(queries[index].from, queries[index].displacement);
      fractions[index] = hit ? hit->fraction : no_hit;
    }
  }

  void cast_bodies(const CharacterSettings& body, std::span<const Query> queries,
                   std::span<double> fractions) override {
    const Vec3 half{0, body.height / 2 - body.radius, 0};
    const Vec3 size = box_of(body, {.height = body.height}).size;
    for (std::size_t index = 0; index < queries.size(); ++index) {
      const auto& [from, displacement] = queries[index];
      const auto hit = body.box ? world_.cast(Box{size, from}, displacement)
                                : world_.cast(Capsule{from - half, from + half, body.radius}, displacement);
      fractions[index] = hit ? hit->fraction : no_hit;
    }
  }

 private:
  World world_;
  Company company_;
  Threads threads_;
  std::vector<ObjectId> movers_;
};

template <class Make>
Result<Built> time_making(Clock clock, const Make& make) {
  const double start = microseconds_now(clock);
  const auto made = make();
  const double end = microseconds_now(clock);
  if (!made) return made.error();
  return Built{end - start, made->memory_bytes()};
}

Result<Built> build_ours(const scenes::Solid& solid, Clock clock) {
  const auto& list = std::get<scenes::TriangleList>(solid.shape);
  if (!solid.terrain) return time_making(clock, [&] { return Mesh::build(list.vertices, list.triangles); });
  const std::vector<float> heights = heights_of(*solid.terrain);
  return time_making(clock, [&] { return Terrain::from_heights(solid.terrain->grid(), heights); });
}

}  // namespace

Setup surefoot_setup(Threads threads) {
  const auto load = [threads](const Subject& subject) -> Result<std::unique_ptr<Stage>> {
    return {std::make_unique<SurefootStage>(subject, threads)};
  };
  return {"surefoot", "", load, build_ours};
}

const Library surefoot_library{"surefoot", [](Work, const Subject&) { return std::vector{surefoot_setup()}; }};

}  // namespace surefoot::bench
