#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include "surefoot/character.hpp"
#include "surefoot/result.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

struct MemberOptions {
  /// The layers that the body is on. Two members block one another only if each one's filter meets the other.
  Layers layers = 1;
  /// Room is reserved for so many legs, contacts and events. A tick that has more allocates. From 16 to 16,384.
  std::size_t capacity = 64;
};

struct CrowdData;

/// Characters that block one another, stepped together. Each has a capsule in the world, which queries meet too. Give
/// every call the same world, or a copy of it. Members are numbered from 0, and lower numbers have the right of way.
class Crowd {
 public:
  /// Steps the members from `begin` up to `end`. Threads may call it at once, each with a scratch of its own.
  class Job {
   public:
    void operator()(std::size_t begin, std::size_t end, Scratch& scratch) const;

   private:
    friend class Crowd;
    enum class Stage : bool { rides, moves };

    Job(CrowdData& crowd, const World& world, double dt, Stage stage)
        : crowd_(&crowd), world_(&world), dt_(dt), stage_(stage) {}

    CrowdData* crowd_;
    const World* world_;
    double dt_;
    Stage stage_;
  };

  Crowd();
  Crowd(Crowd&& other) noexcept;
  Crowd& operator=(Crowd&& other) noexcept;
  ~Crowd();

  /// Places a character as `place` does, and returns its number. The crowd takes over `settings.filter.ignore`.
  /// Members are capsules: a box body is refused.
  Result<std::size_t> add(World& world, const CharacterSettings& settings, const Vec3& position,
                          const Vec3& up = {0, 1, 0}, const MemberOptions& options = {});
  /// Takes a member out of the crowd and the world. Later members move down by one. False if there is no such member.
  bool remove(World& world, std::size_t member);
  /// Gives a member another body or other abilities. An error changes nothing.
  std::optional<Error> set_settings(World& world, std::size_t member, const CharacterSettings& settings);

  /// Plays one tick on this thread, after the world's solids have been given their movements.
  void step(World& world, double dt);

  /// The same, with the same bits, on the caller's threads. `parallel_for(count, job)` calls the job for ranges that
  /// cover 0 to `count`, of any size and in any order, and returns when all are done. It is called once or twice.
  template <class ParallelFor>
  void step(World& world, double dt, ParallelFor&& parallel_for) {
    if (const std::optional<Job> rides = begin_rides(world, dt)) parallel_for(size(), *rides);
    const Job moves = begin_moves(world, dt);
    parallel_for(size(), moves);
    finish_tick(world, dt);
  }

  [[nodiscard]] std::size_t size() const;
  /// One for each member. An input holds until it is changed.
  [[nodiscard]] std::span<Input> inputs();
  /// One for each member. They may be changed between ticks, and a copy of them is a snapshot of the crowd.
  [[nodiscard]] std::span<CharacterState> states();
  [[nodiscard]] std::span<const CharacterState> states() const;

  /// What happened to a member in the last tick. The spans last until the crowd is next changed. The status is
  /// `cut_short` if it stopped early to give way, and `bad_argument` if there is no such member.
  [[nodiscard]] StepResult result(std::size_t member) const;
  /// The member's capsule in the world, or nothing.
  [[nodiscard]] ObjectId object_of(std::size_t member) const;
  /// Whose capsule an object is, as for a contact or a ray's hit.
  [[nodiscard]] std::optional<std::size_t> member_of(ObjectId object) const;

 private:
  /// Nothing if no member can be carried or pushed.
  std::optional<Job> begin_rides(World& world, double dt);
  Job begin_moves(World& world, double dt);
  void finish_tick(World& world, double dt);

  std::unique_ptr<CrowdData> data_;
};

}  // namespace surefoot
