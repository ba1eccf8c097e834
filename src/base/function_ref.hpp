#pragma once

namespace surefoot {

template <class Signature>
class FunctionRef;

/// A callback that is borrowed for the length of a call, as C++26's `std::function_ref` is. It never allocates.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
 public:
  template <class Function>
  FunctionRef(const Function& function)  // NOLINT(google-explicit-constructor): it stands for the function.
      : function_(&function), call_([](const void* erased, Arguments... arguments) -> Return {
          return (*static_cast<const Function*>(erased))(arguments...);
        }) {}

  Return operator()(Arguments... arguments) const { return call_(function_, arguments...); }

 private:
  const void* function_;
  Return (*call_)(const void*, Arguments...);
};

}  // namespace surefoot
