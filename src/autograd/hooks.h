#pragma once

#include <map>
#include <memory>

#include "base/check.h"
#include "everygrad/tensor.h"

namespace everygrad::autograd {

/// A list of a user's functions, each of which a handle can remove. It allocates nothing while it is unused.
template <class Signature>
class Hooks {
 public:
  using Map = std::map<uint64_t, std::function<Signature>>;

  RemovableHandle add(std::function<Signature> hook) {
    static uint64_t last_id = 0;
    check(hook != nullptr, "a hook must be a function");
    if (hooks_ == nullptr) hooks_ = std::make_shared<Map>();
    hooks_->emplace(++last_id, std::move(hook));
    return RemovableHandle([list = std::weak_ptr(hooks_), id = last_id] {
      if (const std::shared_ptr<Map> hooks = list.lock()) hooks->erase(id);
    });
  }

  /// Returns a copy, in the order of registration, since a hook may add or remove hooks.
  Map all() const { return hooks_ != nullptr ? *hooks_ : Map(); }

 private:
  std::shared_ptr<Map> hooks_;
};

}  // namespace everygrad::autograd
