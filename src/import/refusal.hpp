#pragma once

#include <stdexcept>
#include <string>

namespace surefoot::import {

/// Why a file cannot be read. Nearly every step of a reader can fail, so readers throw this, and `read_model` turns it
/// into an `Error`. It never leaves the library.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(const std::string& cause) : std::runtime_error(cause) {}
  Refusal(const std::string& place, const std::string& cause) : std::runtime_error(place + ": " + cause) {}
};

}  // namespace surefoot::import
