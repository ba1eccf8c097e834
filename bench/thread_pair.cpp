#include "bench/thread_pair.hpp"

#include <algorithm>

#include "bench/timing.hpp"

namespace surefoot::bench {
namespace {

constexpr std::size_t range_length = 16;
/// Waking a thread takes tens of microseconds, so job systems look for work for a while before they sleep.
constexpr double wakeful_microseconds = 500;

void wait_until(const std::atomic<bool>& flag, bool wanted) {
  const double bedtime = microseconds_now(Clock::wall) + wakeful_microseconds;
  while (flag != wanted && microseconds_now(Clock::wall) < bedtime) std::this_thread::yield();
  flag.wait(!wanted);
}

void announce(std::atomic<bool>& flag, bool value) {
  flag = value;
  flag.notify_all();
}

}  // namespace

ThreadPair::ThreadPair() : helper_([this] { help(); }) {}

ThreadPair::~ThreadPair() {
  job_ = nullptr;
  announce(helping_, true);
  helper_.join();
}

void ThreadPair::share(std::size_t count, const Job& job) {
  job_ = &job;
  count_ = count;
  next_ = 0;
  announce(helping_, true);
  take_ranges(0);
  wait_until(helping_, false);
}

void ThreadPair::help() {
  for (wait_until(helping_, true); job_ != nullptr; wait_until(helping_, true)) {
    take_ranges(1);
    announce(helping_, false);
  }
}

void ThreadPair::take_ranges(std::size_t thread) {
  for (std::size_t begin = next_.fetch_add(range_length); begin < count_; begin = next_.fetch_add(range_length)) {
    (*job_)(begin, std::min(begin + range_length, count_), thread);
  }
}

}  // namespace surefoot::bench
