#pragma once

namespace everygrad {

/// Whether ops record what `backward` needs.
bool is_grad_enabled();
void set_grad_enabled(bool enabled);

/// Turns recording off while it lives.
class NoGradGuard {
 public:
  NoGradGuard() : previous_(is_grad_enabled()) { set_grad_enabled(false); }
  ~NoGradGuard() { set_grad_enabled(previous_); }
  NoGradGuard(const NoGradGuard&) = delete;
  NoGradGuard& operator=(const NoGradGuard&) = delete;

 private:
  bool previous_;
};

}  // namespace everygrad
